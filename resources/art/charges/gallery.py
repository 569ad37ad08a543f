"""Every drawing of a charge by its name, and which one a charge gets."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from tilewright.engine.charge import CLASSIC_CHARGES, Call, ChargeSort, Effect
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art import studio
from tilewright.resources.art.charges import marks, pieces
from tilewright.resources.art.drawing import (
    WHITE,
    Sprite,
    disc,
    fill,
    lit,
    rounded,
    star,
    stroke,
    tag,
)
from tilewright.resources.art.elements.plain import seed_of


class _Entry(NamedTuple):
    mark: Callable[[str], str]
    piece: Callable[[str], str]
    colour: str  # of the piece
    flies_as: str | None = None  # the drawing with its nose to the right, if it has a nose
    spins: bool = False


class Missile(NamedTuple):
    """A charge on its way across the board."""

    sprite: Sprite
    points: bool = False  # to the right
    spins: bool = False


_GALLERY = {
    "row_rocket": _Entry(marks.row, pieces.row, "#e8384f", flies_as="row_rocket"),
    "column_rocket": _Entry(marks.column, pieces.column, "#e8384f", flies_as="row_rocket"),
    "cross_rocket": _Entry(marks.cross, pieces.cross, "#e8384f", flies_as="row_rocket"),
    "bomb": _Entry(marks.bomb, pieces.bomb, "#4a5080"),
    "ball": _Entry(marks.ball, pieces.ball, "#d5dbea"),
    "propeller": _Entry(marks.propeller, pieces.propeller, "#14b8b0", spins=True),
    "fish": _Entry(marks.fish, pieces.fish, "#ff7a45", flies_as="fish"),
    "fry": _Entry(marks.fry, pieces.fry, "#ffa04d", flies_as="fry"),
    "wheel": _Entry(marks.wheel, pieces.wheel, "#e0559c", spins=True),
    "saucer": _Entry(marks.saucer, pieces.saucer, "#8d84e8"),
}
CHARGE_DRAWINGS: tuple[str, ...] = tuple(_GALLERY)

_CALLERS = {Call.KIND: "ball", Call.ALL: "ball", Call.PATH: "wheel", Call.RANDOM: "saucer"}
_TINTS = ("#2f9bff", "#2fbf5b", "#ffb01f", "#b45cff", "#ff5fc1", "#17c3d6", "#a3c91c")


def sort_of(rulebook: Rulebook, charge: str) -> ChargeSort:
    """Even a charge that the rulebook has lost must show, for the designer to take it off."""
    return rulebook.charges.get(charge) or ChargeSort(charge, Effect())


def drawing_of(sort: ChargeSort) -> str:
    return sort.art if sort.art in _GALLERY else _suggested(sort.effect)


def _suggested(effect: Effect) -> str:
    if effect.seekers:
        return "propeller"
    if effect.calls:
        return _CALLERS[effect.calls]
    if effect.rows and effect.columns:
        return "cross_rocket"
    return "row_rocket" if effect.rows else "column_rocket" if effect.columns else "bomb"


_CLASSIC_DRAWINGS = set(map(drawing_of, CLASSIC_CHARGES.values()))


@lru_cache(maxsize=256)
def charge_sprite(sort: ChargeSort) -> Sprite:
    """As it lies on a board: a mark to go over its tile, or with no kind a whole piece."""
    # On a tile, a studio's picture leaves the rim in sight, which tells its kind.
    if own := studio.sprite(sort.picture, (17, 17, 66, 66) if sort.has_kind else (4, 4, 92, 92)):
        return own
    name, tint = drawing_of(sort), _tint(sort)
    entry = _GALLERY[name]
    if sort.has_kind:
        colour = lit(tint, 0.5) if tint else WHITE
        return Sprite(f"{name}-mark-{colour[1:]}", entry.mark(colour))
    return _piece(name, tint or entry.colour)


@lru_cache(maxsize=256)
def missile(sort: ChargeSort, colour: str | None = None) -> Missile:
    """`colour` is that of the tile which carried it."""
    if own := studio.sprite(sort.picture, (4, 4, 92, 92)):
        return Missile(own)
    entry = _GALLERY[name := drawing_of(sort)]
    sprite = _piece(entry.flies_as or name, colour or _tint(sort) or entry.colour)
    return Missile(sprite, entry.flies_as is not None, entry.spins)


def charge_piece(sort: ChargeSort) -> Sprite:
    """Whole and upright, as it waits inside an element."""
    name = drawing_of(sort)
    own = studio.sprite(sort.picture, (4, 4, 92, 92))
    return own or _piece(name, _tint(sort) or _GALLERY[name].colour)


def _piece(name: str, colour: str) -> Sprite:
    return Sprite(f"{name}-piece-{colour[1:]}", _GALLERY[name].piece(colour))


def _tint(sort: ChargeSort) -> str | None:
    """Every rulebook has the classic four, so another that is drawn like one needs a colour."""
    if sort.id in CLASSIC_CHARGES or drawing_of(sort) not in _CLASSIC_DRAWINGS:
        return None
    return _TINTS[seed_of(min(sort.id, sort.turned or sort.id)) % len(_TINTS)]


def charge_icon(sort: ChargeSort) -> Sprite:
    """By itself, with no tile under it."""
    return studio.sprite(sort.picture, (2, 2, 96, 96)) or charge_sprite(sort)


def _lit() -> str:
    stops = "".join(
        tag("stop", offset=offset, stop_color=colour, stop_opacity=opacity)
        for offset, colour, opacity in (
            (0, WHITE, 0),
            (0.75, "#fff3b0", 0.1),
            (1, "#ffb01f", 0.6),
        )
    )
    flames = rounded(star(14, 53, 45), 1.5) + disc(50, 50, 42)
    return (
        tag("radialGradient", stops, id="lit-glow")
        + fill(disc(50, 50, 43), "url(#lit-glow)")
        + fill(flames, "#ff7a1f")
        + stroke(disc(50, 50, 42), "#fff6c4", 3.4)
    )


LIT = Sprite("lit", _lit())  # over a charge that is about to go off again
