"""A painter that knows the board: it draws in cells, where QPainter draws in points."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen

from tilewright.editor.ui.art.raster import blank_image, sprite_image
from tilewright.editor.ui.board.layout import BoardLayout
from tilewright.editor.ui.theme import Colours
from tilewright.engine.grid import Cell
from tilewright.engine.level import EMPTY, HOLE, Charge, Level
from tilewright.engine.position import Position
from tilewright.resources.art import marks
from tilewright.resources.art.drawing import INK, WHITE, Sprite
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.pictures import piece_sprites, trappings

T = TypeVar("T", bound=Hashable)
Place = tuple[float, float]  # a row and a column, which may lie between cells


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(max(0.0, min(1.0, opacity)))
    return result


def pen(colour: str | QColor, width: float) -> QPen:
    cap, join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap, join)


@dataclass(frozen=True)
class Stage:
    painter: QPainter
    layout: BoardLayout
    level: Level
    hidden: Collection[Layer]
    colours: Colours

    def sprites(
        self, sprites: Iterable[Sprite], place: Place, scale: float = 1, opacity: float = 1
    ) -> None:
        if scale <= 0 or opacity <= 0:
            return
        layout = self.layout
        side, inset = layout.cell * scale, (1 - scale) / 2
        left = layout.left + (place[1] + inset) * layout.cell
        top = layout.top + (place[0] + inset) * layout.cell
        if scale == 1:  # on whole pixels, Qt copies the sprite and need not resample it
            left, top = layout.snap(left), layout.snap(top)
        target, pixels = QRectF(left, top, side, side), round(layout.cell * layout.ratio)
        for sprite in sprites:
            if scale == opacity == 1:
                self.painter.drawImage(target, sprite_image(sprite, pixels))
            else:
                self._blend(sprite_image(sprite, pixels), target, opacity)

    def _blend(self, image: QImage, target: QRectF, opacity: float) -> None:
        # An image's edges are clear anyway, and smoothing them makes scaling nine times slower.
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setOpacity(opacity)
        self.painter.drawImage(target, image)
        self.painter.setOpacity(1)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dressed(
        self,
        symbol: str,
        charge: Charge | None = None,
        worth: int = 1,
        locked: bool = False,
        on_jelly: bool = False,
    ) -> tuple[Sprite, ...]:
        """A piece's sprites, without those of hidden layers."""
        if symbol in (EMPTY, HOLE):
            return ()
        look = self.level.palette.get(symbol)
        if not self.hidden:
            return piece_sprites(symbol, look, charge, worth, locked, on_jelly)
        bare = Layer.of(symbol) in self.hidden
        charge = None if Layer.CHARGES in self.hidden else charge
        locked = locked and Layer.OBSTACLES not in self.hidden
        on_jelly = on_jelly and Layer.JELLY not in self.hidden
        return piece_sprites(symbol, look, charge, 1 if bare else worth, locked, on_jelly)[bare:]

    def piece(
        self,
        position: Position,
        cell: Cell,
        place: Place | None = None,
        scale: float = 1,
        opacity: float = 1,
    ) -> None:
        """What a cell holds, drawn in that cell or at another place."""
        self.sprites(
            self.dressed(position[cell], *trappings(position, cell)), place or cell, scale, opacity
        )

    def jelly(self, cell: Cell, layers: int, scale: float = 1, opacity: float = 1) -> None:
        if layers and Layer.JELLY not in self.hidden:
            self.sprites([marks.jelly(layers)], cell, scale, opacity)

    def _lay(self, held: Mapping[Cell, T], sprites: Callable[[T], Iterable[Sprite]]) -> None:
        """Many cells at rest, with places and images worked out once for all."""
        layout, draw = self.layout, self.painter.drawImage
        side, pixels = layout.cell, round(layout.cell * layout.ratio)
        lefts = [layout.snap(layout.left + col * side) for col in range(layout.cols)]
        tops = [layout.snap(layout.top + row * side) for row in range(layout.rows)]
        images = {
            each: [sprite_image(sprite, pixels) for sprite in sprites(each)]
            for each in set(held.values())
        }
        for (row, col), each in held.items():
            for image in images[each]:
                draw(QRectF(lefts[col], tops[row], side, side), image)

    def floor(self, position: Position) -> None:
        if Layer.JELLY not in self.hidden:
            self._lay(position.jelly, lambda layers: [marks.jelly(layers)] if layers else [])

    def pieces(self, position: Position, but: Collection[Cell] = ()) -> None:
        cells = (cell for cell in self.level.cells() if cell not in but)
        held = {cell: (position[cell], trappings(position, cell)) for cell in cells}
        self._lay(held, lambda each: self.dressed(each[0], *each[1]))

    def standing(self, position: Position, but: Collection[Cell] = ()) -> None:
        """A position's jelly and pieces, but for the pieces that the caller draws in motion."""
        self.floor(position)
        self.pieces(position, but)

    def frame(self, rect: QRectF, colour: str, width: float = 2, wash: float = 0) -> None:
        """A rounded outline just inside the rectangle, with the inside washed in its colour."""
        inset, radius = width / 2 + 0.5, self.layout.cell * 0.13
        self.painter.setPen(pen(colour, width) if width else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(faded(colour, wash) if wash > 0 else Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)

    def caption(
        self,
        text: str,
        centre: QPointF,
        height: float,
        colour: str = WHITE,
        scale: float = 1,
        opacity: float = 1,
    ) -> None:
        """Bold text with a dark edge, which reads over any piece. It stays inside the view."""
        ratio = self.layout.ratio
        image = _caption_image(text, max(6, round(height * ratio)), colour)
        target = QRectF(0, 0, image.width() * scale / ratio, image.height() * scale / ratio)
        target.moveCenter(centre)
        left, top, room = target.left(), target.top(), self.painter.device().width()
        if 0 <= centre.x() <= room and centre.y() > -self.layout.cell:
            left, top = max(0, min(left, room - target.width())), max(0, top)
        target.moveTo(self.layout.snap(left), self.layout.snap(top))
        self._blend(image, target, opacity)


@lru_cache(maxsize=512)
def _caption_image(text: str, pixels: int, colour: str) -> QImage:
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.ExtraBold)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    edge = max(2.5, pixels * 0.22)
    area = path.boundingRect().adjusted(-edge, -edge, edge, edge).toAlignedRect()
    image = blank_image(area.size())
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-area.topLeft())
        painter.strokePath(path, pen(INK, edge))
        painter.fillPath(path, QColor(colour))
    return image
