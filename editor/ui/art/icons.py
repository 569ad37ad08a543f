"""Icons of pieces, charges and objectives."""

from functools import lru_cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QImage, QPixmap

from tilewright.editor.ui.art.raster import svg_image
from tilewright.engine.level import Charge, Level, Objective
from tilewright.resources import art

# QIcon takes the nearest larger one, which covers lists, buttons and headings at 1x to 3x.
_SIZES = (16, 24, 32, 48, 64, 128)


def svg_icon(svg: str) -> QIcon:
    icon = QIcon()
    for size in _SIZES:
        icon.addPixmap(QPixmap.fromImage(_image(svg, size)))
    return icon


@lru_cache(maxsize=512)
def _image(svg: str, size: int) -> QImage:
    return svg_image(svg, QSize(size, size))


def piece_icon(level: Level, symbol: str, charge: Charge | None = None) -> QIcon:
    return svg_icon(art.piece_svg(symbol, level.palette.get(symbol), charge=charge))


def charge_icon(charge: Charge) -> QIcon:
    return svg_icon(art.charge_svg(charge))


def objective_icon(level: Level, objective: Objective) -> QIcon:
    return svg_icon(art.objective_svg(level, objective))
