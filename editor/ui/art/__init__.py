"""The art of tilewright.resources.art as Qt pixmaps and icons, sharp at any size."""

from tilewright.editor.ui.art.icons import (
    board_icon,
    charge_icon,
    element_icon,
    objective_icon,
    piece_icon,
    sprite_icon,
    svg_icon,
)
from tilewright.editor.ui.art.pictures import thumbnail
from tilewright.editor.ui.art.raster import paint_svg

__all__ = [
    "board_icon",
    "charge_icon",
    "element_icon",
    "objective_icon",
    "paint_svg",
    "piece_icon",
    "sprite_icon",
    "svg_icon",
    "thumbnail",
]
