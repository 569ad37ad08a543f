"""Icons of pieces, elements, charges and objectives."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QIcon, QIconEngine, QImage, QPainter, QPixmap

from tilewright.editor.ui.art.pictures import thumbnail
from tilewright.editor.ui.art.raster import svg_image
from tilewright.engine.elements import Element
from tilewright.engine.level import Level, Objective
from tilewright.engine.palette import Look
from tilewright.engine.position import Position
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.art import pictures
from tilewright.resources.art.drawing import BOX, Sprite, document


class _Drawn(QIconEngine):
    """Draws only the sizes that are asked for."""

    def __init__(self, draw: Callable[[int], QPixmap]) -> None:
        super().__init__()
        self._draw = draw

    def clone(self) -> QIconEngine:
        return _Drawn(self._draw)

    def actualSize(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QSize:
        return size.boundedTo(size.transposed())

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        plain = self._draw(max(1, min(size.width(), size.height())))
        # Only greyed: Qt would also wash a selected row's picture with the selection's colour.
        return (
            QIcon(plain).pixmap(plain.size(), 1.0, mode) if mode is QIcon.Mode.Disabled else plain
        )

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        pixels = rect.size() * painter.device().devicePixelRatio()
        painter.drawPixmap(rect, self.pixmap(pixels, mode, state))


def svg_icon(svg: str) -> QIcon:
    return QIcon(_Drawn(lambda side: QPixmap.fromImage(_image(svg, side))))


def board_icon(level: Level, position: Position) -> QIcon:
    """A thumbnail that is drawn only once it is in view."""
    return QIcon(_Drawn(cache(partial(thumbnail, level, position=position))))


@lru_cache(maxsize=512)
def _image(svg: str, size: int) -> QImage:
    return svg_image(svg, QSize(size, size))


def sprite_icon(sprite: Sprite) -> QIcon:
    """A big one is shrunk into the square."""
    side = max(sprite.size)
    left, top = ((cells - side) * BOX / 2 for cells in reversed(sprite.size))
    return svg_icon(document(sprite.markup, (left, top, side * BOX, side * BOX), 1 / side))


def element_icon(element: Element, look: Look | None = None) -> QIcon:
    return sprite_icon(pictures.element_icon(element, look))


def piece_icon(level: Level, symbol: str, charge: str | None = None) -> QIcon:
    look, rulebook = level.palette.get(symbol), level.rulebook
    return svg_icon(pictures.piece_svg(symbol, look, charge=charge, rulebook=rulebook))


def charge_icon(charge: str, rulebook: Rulebook = CLASSIC) -> QIcon:
    return svg_icon(pictures.charge_svg(charge, rulebook=rulebook))


def objective_icon(level: Level, objective: Objective) -> QIcon:
    return sprite_icon(pictures.objective_sprite(level, objective))
