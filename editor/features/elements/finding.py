"""What the search of commands finds of a rulebook: its elements and charges, and the templates."""

from collections.abc import Callable, Iterator
from functools import partial

from tilewright.editor.features.elements.icons import element_icon
from tilewright.editor.features.elements.service import Elements
from tilewright.editor.frame.workbench import Command, Needs
from tilewright.editor.ui import art, widgets
from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.catalogue import catalogue, templates
from tilewright.resources.art.charges import charge_icon
from tilewright.resources.sentences import explain, explain_charge, trade_words
from tilewright.solver.wording import capitalised


def commands_for(
    book: Rulebook | None, editor: Elements, new: Callable[[str], None]
) -> Iterator[Command]:
    """With no rulebook open they are the classic one's, and wait for a level."""
    rulebook, needs = (CLASSIC, Needs.LEVEL) if book is None else (book, Needs.NOTHING)

    def command(verb: str, it: Element | ChargeSort, run: Callable[[], None], tip: str) -> Command:
        return Command(
            "elements.found",
            widgets.menu_text(f"{verb} {capitalised(it.called())}"),
            run,
            submenu="Elements" if isinstance(it, Element) else "Charges",
            tip=tip,
            needs=needs,
            words=trade_words(it),
            picture=lambda: (
                element_icon(it) if isinstance(it, Element) else art.sprite_icon(charge_icon(it))
            ),
        )

    for element in rulebook:
        run = partial(editor.open, element.id)
        yield command("Edit the Rules of", element, run, explain(element, rulebook))
    for charge in rulebook.charges.values():
        run = partial(editor.open_charge, charge.id)
        yield command("Edit the Rules of", charge, run, explain_charge(charge, rulebook))
    for template in templates():
        if (first := template.elements[0]).id not in rulebook:
            run = partial(new, template.name)
            yield command("New Element:", first, run, explain(first, catalogue()))
