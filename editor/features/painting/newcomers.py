"""Elements and charges that come from elsewhere: the clipboard, a stamp or the catalogue."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from tilewright.editor.edits.patches import Patch
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.rulebook import SharedRulebook
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element, playing_traits
from tilewright.engine.identity import plays_classic
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.levels.errors import name_some
from tilewright.resources.sentences import listed

_ADD, _LEAVE, _CANCEL, _LATER = "Add", "Leave Out", "Cancel", "Not Now"
_Thing = Element | ChargeSort


def admit(bench: Workbench, document: LevelDocument, patch: Patch) -> bool:
    """Offer to add what the level's rulebook lacks. False if all is called off."""
    rulebook = bench.rulebook_for(document)
    if not (unknown := _unknown([*patch.elements, *patch.charges], rulebook)):
        return True
    if (answer := _ask(bench, "The rulebook", unknown, [_ADD, _LEAVE, _CANCEL])) == _ADD:
        return bench.add_elements(document, patch.elements, patch.charges)
    return answer == _LEAVE


def add_wall(bench: Workbench, document: LevelDocument) -> bool:
    """The catalogue's. A rulebook that other levels share is not changed without a question."""
    rulebook, wall = bench.rulebook_for(document), catalogue()["wall"]
    if wall.id in rulebook:  # as something else
        free = next(it for n in count(2) if (it := f"{wall.id}_{n}") not in rulebook)
        wall = replace(wall, id=free)
    shared = isinstance(bench.rulebooks.of(document), SharedRulebook)
    if shared and _ask(bench, "The pack's rulebook", [wall], [_ADD, _CANCEL]) != _ADD:
        return False
    return bench.add_elements(document, [wall])


def differences(bench: Workbench, document: LevelDocument, patch: Patch) -> str:
    """A warning of those whose namesakes here play otherwise, or nothing."""
    known = [*_all_in(bench.rulebook_for(document)), *_all_in(document.level.rulebook)]
    return _differences(known, [*patch.elements, *patch.charges], "Here", "those apply")


def offer_to_pack(bench: Workbench, document: LevelDocument) -> None:
    """For a level that came whole, with its rules: offer to add them to the open pack's."""
    level, pack, shared = document.level, bench.pack, bench.rulebooks.of_pack
    if pack is None or shared is None or level.rulebook.path or plays_classic(level):
        return
    own = level.rulebook
    used: list[_Thing] = [own.charges[each] for each in level.charge_sorts]
    used[:0] = own.needed_by(level.sorts)
    unknown, known = _unknown(used, shared.rulebook), _all_in(shared.rulebook)
    if other := _differences(known, used, "In the pack", "the level keeps its own"):
        bench.notify(other, "warning")
    elif not unknown or _ask(bench, "The pack's rulebook", unknown, [_ADD, _LATER]) == _ADD:
        document.edit("Join the pack's rulebook", bench.rulebooks.bound_for(level, pack.folder))


def _all_in(rulebook: Rulebook) -> list[_Thing]:
    return [*rulebook, *rulebook.charges.values()]


def _unknown(things: Iterable[_Thing], rulebook: Rulebook) -> list[_Thing]:
    known = {(type(each), each.id) for each in _all_in(rulebook)}
    return [each for each in things if (type(each), each.id) not in known]


def _ask(bench: Workbench, book: str, unknown: Sequence[_Thing], choices: list[str]) -> str:
    it = "it" if len(unknown) == 1 else "them"
    question = f"{book} has no {_named(unknown, 'or')}. Add {it}?"
    return widgets.ask(bench.window, "New to the Rulebook", question, choices)


def _differences(known: Iterable[_Thing], things: Iterable[_Thing], where: str, so: str) -> str:
    here = {(type(each), each.id): each for each in known}
    met = ((here.get((type(each), each.id), each), each) for each in things)
    other = [ours for ours, theirs in met if playing_traits(ours) != playing_traits(theirs)]
    if not other:
        return ""
    has = "has" if len(other) == 1 else "have"
    return f"{where}, {_named(other, 'and')} {has} other rules, and {so}."


def _named(things: Sequence[_Thing], last: str) -> str:
    names = [each.called() for each in things]
    return listed(names, last) if len(names) <= 6 else name_some(names, 5)
