"""The drawings of the catalogue's elements, and stand-ins for a designer's own."""

from tilewright.resources.art.elements.gallery import GALLERY
from tilewright.resources.art.elements.sprites import (
    drawing,
    front,
    hits_badge,
    icon,
    kind_badge,
    room,
)

DRAWINGS: tuple[str, ...] = tuple(GALLERY)

__all__ = ["DRAWINGS", "drawing", "front", "hits_badge", "icon", "kind_badge", "room"]
