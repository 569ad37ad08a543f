"""The colours of a sprite, read off its pixels, so that a studio's picture has them too."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

from PySide6.QtGui import QColor

from tilewright.editor.ui.art.raster import sprite_image
from tilewright.resources.art.drawing import Sprite

_SAMPLES = 12  # along a cell's side
_PLAIN = "#aeb8ca"


@lru_cache(maxsize=256)
def hues(sprite: Sprite) -> tuple[str, ...]:
    """Up to three, the commonest first. Outlines and shadows do not count."""
    image, alike = sprite_image(sprite, _SAMPLES), defaultdict[object, list[QColor]](list)
    for x, y in product(*(range(0, cells * _SAMPLES, cells) for cells in reversed(sprite.size))):
        colour = image.pixelColor(x, y)
        if colour.alpha() > 100 and colour.value() > 70:
            alike[colour.hue() // 40 if colour.saturation() > 60 else None].append(colour)
    groups = sorted(alike.values(), key=len, reverse=True)[:3]
    # The lighter part of a group is its own colour; the rest is shade.
    picks = (sorted(group, key=QColor.value)[len(group) * 2 // 3] for group in groups)
    return tuple(colour.name() for colour in picks) or (_PLAIN,)
