"""What flies about in an animation."""

from functools import lru_cache

from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    Sprite,
    box,
    disc,
    fill,
    hex_colour,
    lit,
    polar,
    rounded,
    star,
    stroke,
    tag,
)


@lru_cache(maxsize=128)
def shards(colours: tuple[str, ...]) -> Sprite:
    """A ring of splinters. Drawn ever larger and fainter, it is a piece that shatters."""
    colours = tuple(map(hex_colour, colours))
    parts = []
    for i in range(9):
        colour = colours[i // 2 % len(colours) if i % 2 else 0]
        centre = polar((41, 31, 37)[i % 3], 40 * i + 7 * (i % 2))
        size = (7, 5, 6, 4)[i % 4]
        if i % 3 == 1:
            parts.append(fill(rounded(star(4, size + 2, 2, centre), 1), lit(colour, 0.7)))
        else:
            splinter = [polar(size, 53 * i + turn, centre) for turn in (0, 130, 220)]
            parts.append(fill(rounded(splinter, 1.5), lit(colour, 0.25 * (i % 2))))
    return Sprite("shards" + "".join(colours).replace("#", "-"), "".join(parts))


@lru_cache(maxsize=64)
def glow(colour: str | None) -> Sprite:
    colour = hex_colour(colour)
    name = f"glow-{colour[1:]}"
    stops = "".join(
        tag("stop", offset=offset, stop_color=shade, stop_opacity=opacity)
        for offset, shade, opacity in ((0, WHITE, 1), (0.45, lit(colour, 0.4), 0.8), (1, colour, 0))
    )
    gradient = tag("radialGradient", stops, id=f"{name}-fade")
    return Sprite(name, gradient + fill(disc(50, 50, 50), f"url(#{name}-fade)"))


@lru_cache(maxsize=64)
def ember(colour: str) -> Sprite:
    """A whole cell alight."""
    colour, cell = hex_colour(colour), box(4, 4, 96, 96, 13)
    return Sprite(f"ember-{colour[1:]}", fill(cell, lit(colour, 0.55)) + stroke(cell, colour, 5))


_CROSSHAIRS = disc(50, 50, 36) + "M50 6V24M50 76V94M6 50H24M76 50H94"
SIGHTS = Sprite("sights", stroke(_CROSSHAIRS, INK, 10, 0.8) + stroke(_CROSSHAIRS, WHITE, 5))
