"""A painter that knows the board: it draws in cells, where QPainter draws in points."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen

from tilewright.editor.ui.art.raster import blank_image, sprite_image
from tilewright.editor.ui.board.layout import BoardLayout
from tilewright.editor.ui.theme import Colours
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art.drawing import INK, WHITE, Sprite
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.scene import Figure, Tier, figures, loose_figures

Place = tuple[float, float]  # a row and a column, which may lie between cells


def beyond(cell: Cell, way: Direction, cells: float) -> Place:
    return cell.row + way.shift[0] * cells, cell.col + way.shift[1] * cells


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(max(0.0, min(1.0, opacity)))
    return result


def pen(colour: str | QColor, width: float) -> QPen:
    cap, join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap, join)


class Scenes:
    """The figures of the last position drawn, which the next frame is likely to ask for again."""

    def __init__(self) -> None:
        self.defaults = False  # whether every spawn point and exit shows
        self._key: object = None
        self._figures: list[Figure] = []

    def of(self, level: Level, position: Position, hidden: Collection[Layer]) -> list[Figure]:
        if (key := (level, position, frozenset(hidden), self.defaults)) != self._key:
            self._key, self._figures = key, figures(*key)
        return self._figures


@dataclass(frozen=True)
class Stage:
    painter: QPainter
    layout: BoardLayout
    level: Level
    hidden: Collection[Layer]
    colours: Colours
    scenes: Scenes = field(default_factory=Scenes)

    def sprites(
        self, sprites: Iterable[Sprite], place: Place, scale: float = 1, opacity: float = 1
    ) -> None:
        """`place` is that of the top left cell. They are scaled about their middle."""
        if scale <= 0 or opacity <= 0:
            return
        layout = self.layout
        cell, inset, pixels = layout.cell, (1 - scale) / 2, round(layout.cell * layout.ratio)
        for sprite in sprites:
            rows, cols = sprite.size
            left = layout.left + (place[1] + inset * cols) * cell
            top = layout.top + (place[0] + inset * rows) * cell
            if scale == 1:  # on whole pixels, Qt copies the sprite and need not resample it
                left, top = layout.snap(left), layout.snap(top)
            target = QRectF(left, top, cols * cell * scale, rows * cell * scale)
            if scale == opacity == 1:
                self.painter.drawImage(target, sprite_image(sprite, pixels))
            else:
                self._blend(sprite_image(sprite, pixels), target, opacity)

    def turned(
        self, sprite: Sprite, place: Place, turn: float, flip: bool, scale: float, opacity: float
    ) -> None:
        """One cell's sprite, turned clockwise by so many degrees after any flip of top and foot."""
        if opacity <= 0:
            return
        layout, side = self.layout, self.layout.cell * scale
        image = sprite_image(sprite, round(layout.cell * layout.ratio))
        self.painter.save()
        self.painter.translate(layout.centre(*place))
        self.painter.rotate(turn)
        self.painter.scale(1, -1 if flip else 1)
        self._blend(image, QRectF(-side / 2, -side / 2, side, side), opacity)
        self.painter.restore()

    def _blend(self, image: QImage, target: QRectF, opacity: float) -> None:
        # An image's edges are clear anyway, and smoothing them makes scaling nine times slower.
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setOpacity(opacity)
        self.painter.drawImage(target, image)
        self.painter.setOpacity(1)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dressed(self, symbol: str, charge: str | None = None) -> list[Sprite]:
        """A tile's sprites, without those of hidden layers."""
        worn = loose_figures(self.level, Cell(0, 0), symbol, charge)
        return [each.sprite for each in worn if each.layer not in self.hidden]

    def figures(self, position: Position) -> Sequence[Figure]:
        """Those that show, from the bottom to the top."""
        return self.scenes.of(self.level, position, self.hidden)

    def lay(self, resting: Iterable[Figure]) -> None:
        """Many figures in their own cells, with places worked out once for all."""
        layout, draw = self.layout, self.painter.drawImage
        side, pixels = layout.cell, round(layout.cell * layout.ratio)
        left, top = layout.left, layout.top  # on whole pixels, as is a cell's side
        for each in resting:
            (row, col), (rows, cols) = each.cell, each.sprite.size
            target = QRectF(left + col * side, top + row * side, cols * side, rows * side)
            draw(target, sprite_image(each.sprite, pixels))

    def standing(self, position: Position) -> None:
        self.lay(self.figures(position))

    def floor(self, position: Position) -> None:
        self.lay(each for each in self.figures(position) if each.tier <= Tier.FLOOR)

    def pieces(self, position: Position, but: Collection[Cell] = ()) -> None:
        """What fills the cells, but for those that the caller draws in motion."""
        found = self.figures(position)
        self.lay(each for each in found if each.tier is Tier.PIECE and each.cell not in but)

    def covers(self, position: Position, but: Collection[Cell] = ()) -> None:
        """All that lies over the pieces, but for what those in motion take with them."""
        over = (each for each in self.figures(position) if each.tier > Tier.PIECE)
        self.lay(each for each in over if not (each.loose and each.cell in but))

    def piece(
        self,
        position: Position,
        cell: Cell,
        place: Place | None = None,
        scale: float = 1,
        opacity: float = 1,
    ) -> None:
        """What fills a cell, drawn in that cell or at another place."""
        found = self.figures(position)
        own = [each.sprite for each in found if each.loose and each.cell == cell]
        self.sprites(own, place or cell, scale, opacity)

    def preview(self, position: Position, would_be: Level, opacity: float) -> None:
        """Another level in place of a position, with what is new in it as a ghost."""
        there = {(each.cell, each.sprite) for each in self.figures(position)}
        for each in figures(
            would_be, Position.painted(would_be), self.hidden, self.scenes.defaults
        ):
            if (each.cell, each.sprite) in there:
                self.lay([each])
            else:
                self.sprites([each.sprite], each.cell, opacity=opacity)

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
