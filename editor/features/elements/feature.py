"""The command that opens the Elements editor on the right rulebook."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.elements.service import Elements
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.rulebook import RulebookDocument
from tilewright.editor.frame.workbench import Command, Menu, Needs, Workbench

if TYPE_CHECKING:
    from tilewright.editor.features.elements.view import ElementsView

KEY = "elements"
ICON = "mdi6.shape-plus-outline"


def install(bench: Workbench) -> None:
    def shown() -> "ElementsView | None":
        return cast("ElementsView | None", bench.tabs.view(KEY))

    def wanted() -> RulebookDocument | None:
        if bench.document is not None:
            return bench.rulebooks.of(bench.document)
        if (view := shown()) is not None:
            return view.book
        last = next(map(bench.rulebooks.of, reversed(bench.documents)), None)
        return bench.rulebooks.of_pack or last

    def opened(book: RulebookDocument | None) -> "ElementsView | None":
        if book is None:
            return None
        if (view := shown()) and view.book is not book and not bench.tabs.close_view(KEY):
            return None
        bench.tabs.show_view(KEY, "Elements", lambda: _build(bench, book), ICON, book.undo_stack)
        return shown()

    def open_at(element: str | None) -> None:
        if (view := opened(wanted())) and element is not None:
            view.show_element(element)

    def open_charge(charge: str) -> None:
        if view := opened(wanted()):
            view.show_page(view.charges, charge)

    def new(search: str = "") -> None:
        if (view := opened(wanted())) and not view.book.fault:
            view.show_page(view.elements)
            view.new_element(search)

    def change_game(book: RulebookDocument | None) -> None:
        """In the editor, whose history then holds the step."""
        if (view := opened(book)) and not view.book.fault:
            view.show_page(view.preset)
            view.preset.choose()

    def close_if_orphaned() -> None:
        """Its level or pack was closed, or its level has joined a pack's rulebook."""
        if (view := shown()) is not None and not bench.rulebooks.is_open(view.book):
            view.discard_drafts()
            bench.tabs.close_view(KEY)

    def follow(document: LevelDocument) -> None:
        document.saved.connect(close_if_orphaned)

    def find() -> Iterator[Command]:
        from tilewright.editor.features.elements.finding import commands_for

        book = wanted()
        return commands_for(book.rulebook if book else None, service, new)

    service = bench.service(Elements)
    bench.commands.finders.append(find)
    service.asked.connect(open_at)
    service.asked_for_new.connect(new)
    service.asked_for_charge.connect(open_charge)
    bench.tabs.opened.connect(follow)
    bench.tabs.closed.connect(close_if_orphaned)
    bench.pack_changed.connect(close_if_orphaned)
    bench.commands.add(
        Command(
            "elements.open",
            "&Elements",
            service.open,
            menu=Menu.EDIT,
            section="rulebook",
            shortcut="F4",
            icon=ICON,
            tip="Define your game's elements, charges, shapes, pairs and scoring.",
            enabled=lambda: bench.pack is not None or bool(bench.documents),
            toolbar=True,
        )
    )
    bench.commands.add(
        Command(
            "elements.game",
            "Change the &Game…",
            lambda: change_game(wanted()),
            menu=Menu.EDIT,
            section="rulebook",
            tip="Move the level's rulebook to another preset.",
            enabled=lambda: bench.pack is not None or bool(bench.documents),
        )
    )
    bench.commands.add(
        Command(
            "pack.game",
            "Change the Pack's &Game…",
            lambda: change_game(bench.rulebooks.of_pack),
            menu=Menu.PACK,
            section="pack",
            tip="Move the pack's rulebook and its levels to another preset.",
            needs=Needs.PACK,
        )
    )


def _build(bench: Workbench, book: RulebookDocument) -> QWidget:
    from tilewright.editor.features.elements.view import ElementsView

    return ElementsView(bench, book)
