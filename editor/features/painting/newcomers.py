"""Elements that come from elsewhere, on the clipboard or in a stamp."""

from collections.abc import Sequence

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.elements import Element
from tilewright.levels.errors import name_some
from tilewright.resources.sentences import listed

_ADD, _LEAVE, _CANCEL = "Add", "Leave Out", "Cancel"


def admit(bench: Workbench, document: LevelDocument, elements: Sequence[Element]) -> bool:
    """Offer to add those that the level's rulebook lacks. False if all is called off."""
    rulebook = bench.rulebook_for(document)
    if not (unknown := [each for each in elements if each.id not in rulebook]):
        return True
    it = "it" if len(unknown) == 1 else "them"
    question = (
        f"The rulebook has no {_named(unknown, 'or')}. Add {it}, with the rules that came too?"
    )
    answer = widgets.ask(bench.window, "New Elements", question, [_ADD, _LEAVE, _CANCEL])
    return bench.add_elements(document, unknown) if answer == _ADD else answer == _LEAVE


def differences(bench: Workbench, document: LevelDocument, elements: Sequence[Element]) -> str:
    """A warning of those whose namesakes here play otherwise, or nothing."""
    own, offered = document.level.rulebook, bench.rulebook_for(document)
    here = {each.id: each for each in (*offered, *own)}
    other = [here[e.id] for e in elements if e.id in here and here[e.id].rules() != e.rules()]
    if not other:
        return ""
    has = "has" if len(other) == 1 else "have"
    return f"Here, {_named(other, 'and')} {has} other rules, and those apply."


def _named(elements: Sequence[Element], last: str) -> str:
    names = [each.called() for each in elements]
    return listed(names, last) if len(names) <= 6 else name_some(names, 5)
