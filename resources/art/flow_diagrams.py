"""Pictures of the rules of falling that leave no sign on a board."""

from tilewright.resources.art.drawing import WHITE, Sprite, box, disc, fill, stroke

_RED, _BLUE, _YELLOW, _WOOD = "#f2545b", "#5b93ff", "#ffc933", "#c98f4e"


def _tile(x: float, y: float, colour: str) -> str:
    return fill(disc(x, y, 12), colour)


def _falling(x: float, y: float) -> str:
    return stroke(f"M{x} {y - 16}V{y}M{x - 7} {y - 7}L{x} {y}L{x + 7} {y - 7}", WHITE, 5)


_RESTING = _falling(50, 28) + _tile(50, 47, _RED)

RESTS_ON_A_BLOCK = Sprite("rests on a block", _RESTING + fill(box(35, 62, 65, 90, 4), _WOOD))
RESTS_ON_A_HOLE = Sprite(
    "rests on a hole",
    _RESTING + stroke("M30 63H70", WHITE, 4) + stroke("M41 72L59 90M59 72L41 90", WHITE, 4, 0.5),
)
SETTLES = Sprite(
    "settles",
    "".join(
        _falling(x, y - 20) + _tile(x, y, colour)
        for x, y, colour in ((22, 78, _RED), (50, 64, _YELLOW), (78, 50, _BLUE))
    ),
)
MAKES_NO_RUN = Sprite(
    "makes no run",
    _tile(22, 70, _RED) + _tile(50, 70, _RED) + _falling(78, 48) + _tile(78, 70, _BLUE),
)
