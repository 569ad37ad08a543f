"""Elements that come from elsewhere: the clipboard, a stamp or the catalogue."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.rulebook import SharedRulebook
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.elements import Element
from tilewright.engine.identity import plays_classic
from tilewright.levels.catalogue import catalogue
from tilewright.levels.errors import name_some
from tilewright.resources.sentences import listed

_ADD, _LEAVE, _CANCEL, _LATER = "Add", "Leave Out", "Cancel", "Not Now"


def admit(bench: Workbench, document: LevelDocument, elements: Sequence[Element]) -> bool:
    """Offer to add those that the level's rulebook lacks. False if all is called off."""
    rulebook = bench.rulebook_for(document)
    if not (unknown := [each for each in elements if each.id not in rulebook]):
        return True
    answer = _ask(bench, "The rulebook", unknown, [_ADD, _LEAVE, _CANCEL])
    return bench.add_elements(document, unknown) if answer == _ADD else answer == _LEAVE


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


def differences(bench: Workbench, document: LevelDocument, elements: Sequence[Element]) -> str:
    """A warning of those whose namesakes here play otherwise, or nothing."""
    return _differences(
        [*bench.rulebook_for(document), *document.level.rulebook], elements, "Here", "those apply"
    )


def offer_to_pack(bench: Workbench, document: LevelDocument) -> None:
    """For a level that came whole, with its rules: offer to add them to the open pack's."""
    level, pack, shared = document.level, bench.pack, bench.rulebooks.of_pack
    if pack is None or shared is None or level.rulebook.path or plays_classic(level):
        return
    used = level.rulebook.needed_by(level.sorts)
    unknown = [each for each in used if each.id not in shared.rulebook]
    if other := _differences(shared.rulebook, used, "In the pack", "the level keeps its own"):
        bench.notify(other, "warning")
    elif not unknown or _ask(bench, "The pack's rulebook", unknown, [_ADD, _LATER]) == _ADD:
        document.edit("Join the pack's rulebook", bench.rulebooks.bound_for(level, pack.folder))


def _ask(bench: Workbench, book: str, unknown: Sequence[Element], choices: list[str]) -> str:
    it = "it" if len(unknown) == 1 else "them"
    question = f"{book} has no {_named(unknown, 'or')}. Add {it}?"
    return widgets.ask(bench.window, "New Elements", question, choices)


def _differences(known: Iterable[Element], elements: Sequence[Element], where: str, so: str) -> str:
    here = {each.id: each for each in known}
    other = [here[e.id] for e in elements if e.id in here and here[e.id].rules() != e.rules()]
    if not other:
        return ""
    has = "has" if len(other) == 1 else "have"
    return f"{where}, {_named(other, 'and')} {has} other rules, and {so}."


def _named(elements: Sequence[Element], last: str) -> str:
    names = [each.called() for each in elements]
    return listed(names, last) if len(names) <= 6 else name_some(names, 5)
