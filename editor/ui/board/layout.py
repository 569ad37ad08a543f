"""Where cells and queue slots lie on the screen, at a given zoom and pan.

A queue's slots count as rows above the board: row -1 holds its first piece, -2 its second.
The queues of other spawn points lie in lanes on the other three sides.
"""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSizeF

from tilewright.engine.grid import Cell, Direction
from tilewright.resources.art.drawing import BOX
from tilewright.resources.art.ground import MARGIN
from tilewright.resources.art.lanes import BESIDE as BESIDE
from tilewright.resources.art.pictures import QUEUE_SCALE

MIN_CELL, MAX_FITTED_CELL, MAX_CELL = 6, 112, 200
RULER_WIDTH, RULER_HEIGHT = 30, 18
LABEL_WIDTH, LABEL_HEIGHT = 40, 28  # past a lane beside the board, for its name and its count
_RIM = MARGIN / BOX
_PADDING = 6
_KEPT_IN_VIEW = 60


@dataclass(frozen=True)
class BoardLayout:
    rows: int
    cols: int
    queue_rows: int  # how many slots show
    queue_from: int  # the index of the lowest of them
    rulers: bool
    ratio: float  # device pixels to a point
    cell: float = MIN_CELL
    left: float = 0
    top: float = 0
    beside: tuple[int, ...] = (0, 0, 0)  # how many slots show on each side of BESIDE

    def fitted(self, room: QSizeF) -> "BoardLayout":
        ruler_width, ruler_height = (RULER_WIDTH, RULER_HEIGHT) if self.rulers else (0, 0)
        below, before, after = self.beside
        high = self.rows + 2 * _RIM + (self.queue_rows + below) * QUEUE_SCALE
        wide = self.cols + 2 * _RIM + (before + after) * QUEUE_SCALE
        # A label past the queues counts the pieces that do not show.
        fixed_height = (
            ruler_height + RULER_HEIGHT * (self.queue_rows > 0) + LABEL_HEIGHT * (below > 0)
        )
        fixed_width = 2 * ruler_width + LABEL_WIDTH * ((before > 0) + (after > 0))
        cell = self._snap_cell(
            min(
                (room.width() - 2 * _PADDING - fixed_width) / wide,
                (room.height() - 2 * _PADDING - fixed_height) / high,
                MAX_FITTED_CELL,
            )
        )

        def taken(slots: int, label: int) -> float:
            return slots * QUEUE_SCALE * cell + label * (slots > 0)

        bottom = (room.height() + high * cell + fixed_height) / 2 - taken(below, LABEL_HEIGHT)
        shift = taken(before, LABEL_WIDTH) - taken(after, LABEL_WIDTH)
        left, top = (
            (room.width() + shift - self.cols * cell) / 2,
            bottom - (self.rows + _RIM) * cell,
        )
        return self.placed(cell, left, top, room)

    def placed(self, cell: float, left: float, top: float, room: QSizeF) -> "BoardLayout":
        """On whole device pixels, which keeps sprites sharp, and never wholly out of view."""
        cell = self._snap_cell(cell)
        kept = min(_KEPT_IN_VIEW, room.width() / 4, room.height() / 4)
        left = max(kept - self.cols * cell, min(left, room.width() - kept))
        top = max(kept - self.rows * cell, min(top, room.height() - kept))
        return replace(self, cell=cell, left=self.snap(left), top=self.snap(top))

    def zoomed(self, factor: float, about: QPointF, room: QSizeF) -> "BoardLayout":
        step = math.copysign(max(abs(self.cell * (factor - 1)), 1 / self.ratio), factor - 1)
        cell = self._snap_cell(self.cell + step)
        corner = about + (QPointF(self.left, self.top) - about) * (cell / self.cell)
        return self.placed(cell, corner.x(), corner.y(), room)

    def snap(self, length: float) -> float:
        return round(length * self.ratio) / self.ratio

    def _snap_cell(self, cell: float) -> float:
        return math.floor(max(MIN_CELL, min(cell, MAX_CELL)) * self.ratio + 1e-6) / self.ratio

    @property
    def board(self) -> QRectF:
        return QRectF(self.left, self.top, self.cols * self.cell, self.rows * self.cell)

    @property
    def rim(self) -> float:
        return self.cell * _RIM

    @property
    def slot(self) -> float:
        """The height of a queue's slot."""
        return self.snap(self.cell * QUEUE_SCALE)

    @property
    def band(self) -> QRectF:
        """The area of the queues."""
        bottom = self.snap(self.top - self.rim - RULER_HEIGHT * self.rulers)
        height = self.queue_rows * self.slot
        return QRectF(self.left, bottom - height, self.cols * self.cell, height)

    def slots(self, side: Direction) -> int:
        """How many show in each lane on that side."""
        return self.queue_rows if side is Direction.UP else self.beside[BESIDE.index(side)]

    def lane(
        self, side: Direction, line: int, start: float = 0, end: float | None = None
    ) -> QRectF:
        """The area of a lane, or of a stretch of it, in slots from the board."""
        board, gap = self.board, self.snap(self.rim) + 2
        near, far = (n * self.slot for n in (start, self.slots(side) if end is None else end))
        across, down = self.left + line * self.cell, self.top + line * self.cell
        match side:
            case Direction.UP:
                return QRectF(across, self.band.bottom() - far, self.cell, far - near)
            case Direction.DOWN:
                return QRectF(across, board.bottom() + gap + near, self.cell, far - near)
            case Direction.LEFT:
                edge = board.left() - gap - RULER_WIDTH * self.rulers
                return QRectF(edge - far, down, far - near, self.cell)
            case Direction.RIGHT:
                return QRectF(board.right() + gap + near, down, far - near, self.cell)

    def shows(self, cell: Cell) -> bool:
        """Whether this is a cell of the board, or a queue's slot that is not scrolled away."""
        in_band = 0 <= -1 - cell.row - self.queue_from < self.queue_rows
        return 0 <= cell.col < self.cols and (0 <= cell.row < self.rows or in_band)

    def rect(self, cell: Cell) -> QRectF:
        left = self.left + cell.col * self.cell
        if cell.row >= 0:
            return QRectF(left, self.top + cell.row * self.cell, self.cell, self.cell)
        top = self.band.bottom() + (cell.row + self.queue_from) * self.slot
        return QRectF(left, top, self.cell, self.slot)

    def centre(self, row: float, col: float) -> QPointF:
        """Of a cell, or of a place between cells."""
        return QPointF(self.left + (col + 0.5) * self.cell, self.top + (row + 0.5) * self.cell)

    def nearest(self, point: QPointF) -> Cell:
        """The board's cell under a point, as if the grid went on in all directions."""
        return Cell(
            math.floor((point.y() - self.top) / self.cell),
            math.floor((point.x() - self.left) / self.cell),
        )

    def at(self, point: QPointF) -> Cell | None:
        """The cell or slot under a point."""
        cell = self.nearest(point)
        if cell.row < 0:
            above = self.band.bottom() - point.y()
            cell = Cell(-1 - self.queue_from - math.floor(above / self.slot), cell.col)
            if above < 0:
                return None
        return cell if self.shows(cell) else None
