"""Commands that edit the selection, or else the whole board."""

from collections.abc import Callable
from functools import partial

from tilewright.editor import edits
from tilewright.editor.edits import dealing
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.queues import owners
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting.commands import adder
from tilewright.editor.features.painting.panels.queue_dialog import QueueDialog
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Menu
from tilewright.engine.classic import SUPPLIED
from tilewright.engine.elements import ONE_CELL
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, MAX_SEED, Level
from tilewright.solver.wording import counted

_TURNS = {
    Turn.LEFT_RIGHT: ("X", "mdi6.flip-horizontal"),
    Turn.UP_DOWN: ("Y", "mdi6.flip-vertical"),
    Turn.CLOCKWISE: ("Z", "mdi6.rotate-right"),
    Turn.ANTICLOCKWISE: ("Shift+Z", "mdi6.rotate-left"),
}
_WAYS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}


def _big_ones(level: Level) -> int:
    return sum(one.size != ONE_CELL for one in level.elements)


def _queues(level: Level) -> int:
    return len(level.refill.queues) + sum(bool(it.queue) for it in level.flow.spawns.values())


class BoardCommands:
    def __init__(self, painting: Painting) -> None:
        self._board, self._bench, self._hand = painting.board, painting.bench, painting.hand
        self._last_deal: tuple[Level, Level, int] | None = None  # before, after, and the seed
        self._turned: Level | None = None  # the last that was turned together with its gravity
        self._add_selection()
        self._add_frame()
        self._add_opening()

    def _add_selection(self) -> None:
        add = adder(self._bench, Menu.EDIT, "selection")
        add("edit.select_all", "Select all", "Ctrl+A", self._select_all, icon="mdi6.select-all")
        add("edit.select_none", "Select nothing", "Ctrl+Shift+A", partial(self._select, None))
        add("edit.fill", "Fill the selection", "Shift+F", self._fill, enabled=self._has_selection)
        add = adder(self._bench, Menu.EDIT, "selection", "Move the selection")
        for way, step in _WAYS.items():
            name, title = f"edit.move.{way.lower()}", f"Move {way.lower()}"
            add(name, title, f"Ctrl+{way}", partial(self._move, *step), enabled=self._has_selection)

    def _add_frame(self) -> None:
        add = adder(self._bench, Menu.PAINT, "board", "Flip and rotate")
        tip = "The stamp in hand, or else the selection, or else the board."
        for how, (key, icon) in _TURNS.items():
            name = f"paint.turn.{how.name.lower()}"
            add(name, how.value, key, partial(self._turn, how), icon=icon, tip=tip)
        add = adder(self._bench, Menu.PAINT, "board", "Rows and columns")
        inserts: tuple[tuple[str, str, str, Callable[[Level, Area], Level]], ...] = (
            ("row", "above", "Up", lambda level, at: edits.insert_row(level, at.rows.start)),
            ("row", "below", "Down", lambda level, at: edits.insert_row(level, at.rows.stop)),
            ("column", "left", "Left", lambda level, at: edits.insert_column(level, at.cols.start)),
            (
                "column",
                "right",
                "Right",
                lambda level, at: edits.insert_column(level, at.cols.stop),
            ),
        )
        for line, side, arrow, edit in inserts:
            title = f"Insert a {line} {side}"
            run = partial(self._reline, title, edit)
            add(f"paint.insert.{side}", title, f"Ctrl+Shift+{arrow}", run)
        deletes: tuple[tuple[str, str, Callable[[Level, Area], Level]], ...] = (
            ("rows", "Shift+R", lambda level, at: edits.delete_rows(level, at.rows)),
            ("columns", "Shift+C", lambda level, at: edits.delete_columns(level, at.cols)),
        )
        for lines, key, edit in deletes:
            title = f"Delete {lines}"
            add(f"paint.delete_{lines}", title, key, partial(self._reline, title, edit))

    def _add_opening(self) -> None:
        add = adder(self._bench, Menu.PAINT, "opening")
        tip = "Turn dealt cells into a fixed opening with no run. Again deals another."
        add("paint.deal", "Deal and freeze", "Ctrl+D", self._deal, icon="mdi6.snowflake", tip=tip)
        tip = "Turn painted tiles back into dealt cells."
        add("paint.thaw", "Thaw the tiles", "Shift+D", self._thaw, tip=tip)
        icon = "mdi6.tray-arrow-down"
        add("paint.queues", "Edit the queues as text…", "Q", self._edit_queues, icon=icon)

    def _has_selection(self) -> bool:
        return self._board().selection.area is not None

    def _select(self, area: Area | None) -> None:
        self._board().selection.select(area)

    def _select_all(self) -> None:
        self._select(Area.whole(self._board().level))

    def _cells(self) -> list[Cell]:
        board = self._board()
        return (board.selection.area or Area.whole(board.level)).cells()

    def _fill(self) -> None:
        board, kit = self._board(), self._hand.kit
        filled, refusal = kit.filled(board.level, board.selection.area or Area.whole(board.level))
        board.document.edit(f"Fill with {kit.ink_name(board.level)}", filled)
        board.selection.refused.emit(refusal)

    def _move(self, down: int, right: int) -> None:
        self._board().selection.move(down, right)

    def _turn(self, how: Turn) -> None:
        board, kit = self._board(), self._hand.kit
        if kit.tool is Tool.STAMP and kit.stamp is not None:
            self._hand.change(stamp=kit.stamp.turned(how))
        elif board.selection.area not in (None, Area.whole(board.level)):
            board.selection.turn(how)
        else:
            # Gravity that has come round to "down" goes on turning, so that four turns are none.
            old = board.level
            gravity = old.flow != STRAIGHT or old is self._turned
            self._reshape(how.value, edits.turn(old, how, gravity=gravity))
            self._turned = board.level if gravity else None
            if (way := board.level.flow.gravity) is not old.flow.gravity:
                self._bench.mention(f"Gravity now pulls {way}.")

    def _reline(self, label: str, edit: Callable[[Level, Area], Level]) -> None:
        board = self._board()
        row, col = board.aim or board.caret
        at = board.selection.area or Area.at(
            Cell(max(row, 0), min(col, board.level.cols - 1)), 1, 1
        )
        if not board.by_keys:
            board.caret = at.first  # the board shifts under the pointer, and a repeat goes here
        try:
            level = edit(board.level, at)
        except ValueError as refusal:
            self._bench.notify(str(refusal), "warning")
        else:
            self._reshape(label, level)

    def _reshape(self, label: str, level: Level) -> None:
        """Say what went that the board does not show."""
        board = self._board()
        old = board.level
        board.selection.select(None)
        board.choose_spawn(None)
        board.document.edit(label, level)
        if len(level.route) < len(old.route):
            kept = f"its first {len(level.route)} of {len(old.route)} swaps"
            self._bench.notify(f"The pinned route lost a cell, and keeps {kept}.", "warning")
        if len(level.tutorial) < len(old.tutorial):
            kept = f"{len(level.tutorial)} of its {counted(len(old.tutorial), 'step')}"
            cause = f"Step {len(level.tutorial) + 1} of the tutorial has no place on this board"
            self._bench.notify(f"{cause}, so it keeps {kept}.", "warning")
        if old.cores and old.cores.columns and level.cores and not level.cores.columns:
            cargo = level.rulebook[SUPPLIED].called(2)
            self._bench.notify(f"No column is left for {cargo}, so they may enter any.", "warning")
        if lost := _big_ones(old) - _big_ones(level):
            self._bench.notify(
                f"{counted(lost, 'big element')} lost cells, and went whole.", "warning"
            )
        if (lost := _queues(old) - _queues(level)) > 0:
            self._bench.notify(f"{lost} of the queues went with their columns.", "warning")

    def _deal(self) -> None:
        board = self._board()
        deal = partial(self._deal_now, board.document, board.level, self._cells())
        if not self._bench.jobs.engine.ready:
            self._bench.notify("The deal follows as soon as the rules have loaded.")
        self._bench.jobs.engine.when_ready(deal, board)

    def _deal_now(self, document: LevelDocument, level: Level, cells: list[Cell]) -> None:
        if document.level is not level:  # it was edited while the rules loaded
            return
        seed, last = level.seed, self._last_deal
        if last is not None and last[1] is level and not any(level[c] == DEALT for c in cells):
            level, seed = last[0], (last[2] + 1) % (MAX_SEED + 1)
        if not any(level[cell] == DEALT for cell in cells):
            self._bench.notify("There are no dealt cells to freeze.")
            return
        try:
            frozen = dealing.freeze(level, cells, seed)
        except ValueError as refusal:
            self._bench.notify(f"Nothing was dealt: {refusal}.", "warning")
            return
        document.edit("Deal and freeze", frozen)
        self._last_deal = level, document.level, seed

    def _thaw(self) -> None:
        document = self._board().document
        document.edit("Thaw the tiles", dealing.thaw(document.level, self._cells()))

    def _edit_queues(self) -> None:
        board = self._board()
        spot, level = board.aim or board.caret, board.level
        here = spot in level.routes.spawns and level.flow != STRAIGHT
        owner = spot if here else owners(level).get(spot.col)
        QueueDialog(board.document, board).open_at(owner)
