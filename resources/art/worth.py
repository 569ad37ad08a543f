"""The badge of a tile that is worth more than one."""

from functools import cache

from tilewright.resources.art.drawing import INK, Sprite, box, glyph, graded, stroke


@cache
def worth_mark(worth: int) -> Sprite:
    badge = box(60, 3, 97, 29, 13)
    light, deep = ("#ffffff", "#ccd5e4") if worth == 2 else ("#fff0a6", "#ffb81f")
    return Sprite(
        f"worth-{worth}",
        stroke(badge, INK, 4)
        + graded(badge, light, deep)
        + glyph("x", 71, 17.5, 0.85, INK)
        + glyph(str(worth), 85, 16, 0.9, INK),
    )
