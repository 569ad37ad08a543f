"""What a charge looks like: the studio's picture, the drawing it names, or one that suits it."""

from tilewright.resources.art.charges.gallery import (
    CHARGE_DRAWINGS,
    LIT,
    Missile,
    charge_icon,
    charge_piece,
    charge_sprite,
    drawing_of,
    missile,
    sort_of,
)

__all__ = [
    "CHARGE_DRAWINGS",
    "LIT",
    "Missile",
    "charge_icon",
    "charge_piece",
    "charge_sprite",
    "drawing_of",
    "missile",
    "sort_of",
]
