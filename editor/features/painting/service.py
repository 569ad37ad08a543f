"""How other features reach the painting page: `bench.service(Painting)`."""

from collections.abc import Collection
from typing import Literal, cast

from PySide6.QtCore import QObject, Signal

from tilewright.editor.features.painting import newcomers
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.page.page import PaintPage
from tilewright.editor.features.painting.page.view import PaintView
from tilewright.editor.features.painting.panels.palette import Palette
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Page, Workbench
from tilewright.editor.ui.board import Highlight, Layer
from tilewright.engine.grid import Cell

__all__ = ["PaintPage", "Painting"]


class Painting(QObject):
    page_built = Signal(object)  # a PaintPage, for others to add to
    spawn_changed = Signal()  # another spawn point is chosen, or none
    spawn_wanted = Signal()  # the keyboard is to go to its settings

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bench = bench
        self.hand = Hand(bench.settings, bench)
        bench.level_changed.connect(self._follow_level)
        bench.rulebook_changed.connect(self._follow_level)

    def build_page(self, document: LevelDocument) -> PaintPage:
        page = PaintPage(self.bench, self.hand, document)
        page.view.spawn_chosen.connect(self.spawn_changed)
        self.page_built.emit(page)
        return page

    @property
    def spawn(self) -> Cell | None:
        """The spawn point that is being set up, if a level is being painted."""
        tab = self.bench.tabs.current
        return self.board().spawn if tab is not None and tab.page is Page.PAINT else None

    def page(self, document: LevelDocument | None = None) -> PaintPage:
        """Of an open level; by default, of the one in front."""
        tab = self.bench.tabs.of(document) if document else self.bench.tabs.current
        assert tab is not None, "no level is in front"
        return cast(PaintPage, tab.widget(Page.PAINT))

    def board(self, document: LevelDocument | None = None) -> PaintView:
        return self.page(document).view

    @property
    def palette(self) -> Palette:
        return cast(Palette, self.bench.panels.widget("palette"))

    def show_cells(
        self,
        cells: Collection[Cell],
        tone: Literal["error", "warning", "accent", "good"] = "accent",
        columns: Collection[int] = (),
    ) -> None:
        """Mark cells and queues of the level in front, until it is next edited."""
        board = self._bring_forward()
        board.set_overlay(PaintView.SHOWN, Highlight(cells, tone, columns))
        if cells:
            board.reveal(min(cells))

    def show_queue(self, column: int) -> None:
        """Put the keyboard's cursor where the next piece of this column's queue goes."""
        self.hand.change(hidden=self.hand.kit.hidden - {Layer.QUEUES})
        self.show_cells((), columns=[column])
        board = self.board()
        board.put_caret(Cell(-1 - len(board.queues.get(column, "")), column))
        board.setFocus()

    def show_spawn(self, cell: Cell) -> None:
        """Choose a spawn point, and put the keyboard in its queue's field."""
        self.hand.change(hidden=self.hand.kit.hidden - {Layer.QUEUES})
        board = self._bring_forward()
        if cell in board.level.routes.cells:
            board.choose_spawn(cell)
            self.spawn_wanted.emit()

    def offer_elements(self, document: LevelDocument) -> None:
        """Offer to add a pasted level's own elements to the open pack's rulebook."""
        newcomers.offer_to_pack(self.bench, document)

    def _follow_level(self) -> None:
        if (document := self.bench.document) is not None:
            self.hand.follow(document.level, self.bench.rulebook_for(document))

    def _bring_forward(self) -> PaintView:
        board = self.board()
        tab = self.bench.tabs.of(board.document)
        if tab.page is not Page.PAINT:
            tab.show_page(Page.PAINT)
        return board
