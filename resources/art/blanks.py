"""The signs for cells that hold no particular thing: dealt cells, empty ones and holes."""

from tilewright.engine.level import DEALT, EMPTY, HOLE
from tilewright.resources.art.drawing import Sprite, box, disc, fill, glyph, stroke, tag

_QUIET = "#8791a8"  # reads on the light ground and on the dark
_DASHED = tag("g", stroke(box(14, 14, 86, 86, 14), _QUIET, 4.5), stroke_dasharray="9 10.2")

# Boards leave holes and empty cells blank. Their signs are for palettes and tilesets.
BLANKS = {
    DEALT: Sprite(
        "dealt", fill(disc(50, 50, 27), "#737f9e", 0.6) + glyph("?", 50, 50, 1.5, "#f2f5fb")
    ),
    HOLE: Sprite("hole", _DASHED + stroke("M38 38L62 62M62 38L38 62", _QUIET, 5)),
    EMPTY: Sprite(
        "empty",
        fill(box(14, 14, 86, 86, 14), _QUIET, 0.25) + stroke(box(14, 14, 86, 86, 14), _QUIET, 4.5),
    ),
}
