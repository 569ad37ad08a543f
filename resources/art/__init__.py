"""The game's art, defined once as SVG that QtSvg, browsers and Tiled all render. No Qt here."""

from tilewright.resources.art.charges import CHARGE_DRAWINGS
from tilewright.resources.art.pictures import (
    board_svg,
    charge_svg,
    element_svg,
    objective_svg,
    piece_svg,
)
from tilewright.resources.art.words import describe

__all__ = [
    "CHARGE_DRAWINGS",
    "board_svg",
    "charge_svg",
    "describe",
    "element_svg",
    "objective_svg",
    "piece_svg",
]
