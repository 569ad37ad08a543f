"""What fills a cell and is no tile: cores, dealt cells, crates, stones, moss and holes."""

from collections.abc import Callable
from functools import cache, partial

from tilewright.engine.level import CORE, CRATES, DEALT, HOLE, MOSS, STONE
from tilewright.resources.art.drawing import (
    Sprite,
    box,
    disc,
    fill,
    glyph,
    stroke,
    tag,
)
from tilewright.resources.art.elements import drawing

_QUIET = "#8791a8"  # reads on the light ground and on the dark


def _dealt() -> str:
    return fill(disc(50, 50, 27), "#737f9e", 0.6) + glyph("?", 50, 50, 1.5, "#f2f5fb")


def _hole() -> str:
    """Boards leave a hole blank. This stands for one in palettes and tilesets."""
    edge = box(14, 14, 86, 86, 14)
    dashes = tag("g", stroke(edge, _QUIET, 4.5), stroke_dasharray="9 10.2")
    return dashes + stroke("M38 38L62 62M62 38L38 62", _QUIET, 5)


def _element(name: str, hits: int = 1) -> str:
    return drawing(name, hits=hits).markup


_BLOCKS: dict[str, tuple[str, Callable[[], str]]] = {
    CORE: ("core", partial(_element, "core")),
    DEALT: ("dealt", _dealt),
    HOLE: ("hole", _hole),
    STONE: ("stone", partial(_element, "stone")),
    MOSS: ("moss", partial(_element, "moss")),
    **{symbol: (f"crate-{symbol}", partial(_element, "crate", int(symbol))) for symbol in CRATES},
}


@cache
def block(symbol: str) -> Sprite | None:
    """None for a symbol that is a kind's letter."""
    if symbol not in _BLOCKS:
        return None
    name, draw = _BLOCKS[symbol]
    return Sprite(name, draw())
