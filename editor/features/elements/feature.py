"""The command that opens the Elements editor on the right rulebook."""

from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.elements.service import Elements
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.rulebook import RulebookDocument
from tilewright.editor.frame.workbench import Command, Menu, Workbench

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

    def open_at(element: str | None) -> None:
        if (book := wanted()) is None:
            return
        if (
            (view := shown()) is not None
            and view.book is not book
            and not bench.tabs.close_view(KEY)
        ):
            return
        bench.tabs.show_view(KEY, "Elements", lambda: _build(bench, book), ICON, book.undo_stack)
        if element is not None and (view := shown()) is not None:
            view.show_element(element)

    def new() -> None:
        open_at(None)
        if (view := shown()) is not None and view.isVisible() and not view.book.fault:
            view.show_element(view.elements.key)
            view.new_element()

    def close_if_orphaned() -> None:
        """Its level or pack was closed, or its level has joined a pack's rulebook."""
        if (view := shown()) is not None and not bench.rulebooks.is_open(view.book):
            view.elements.drafts.clear()
            bench.tabs.close_view(KEY)

    def follow(document: LevelDocument) -> None:
        document.saved.connect(close_if_orphaned)

    service = bench.service(Elements)
    service.asked.connect(open_at)
    service.asked_for_new.connect(new)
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
            tip="Define your game's elements, and give its kinds and charges names and pictures.",
            enabled=lambda: bench.pack is not None or bool(bench.documents),
            toolbar=True,
        )
    )


def _build(bench: Workbench, book: RulebookDocument) -> QWidget:
    from tilewright.editor.features.elements.view import ElementsView

    return ElementsView(bench, book)
