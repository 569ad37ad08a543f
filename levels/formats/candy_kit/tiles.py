"""The kit's tiles, to and from what is at a cell."""

from collections.abc import Iterator, Mapping

from tilewright.engine.level import DEALT, EMPTY, HOLE, Charge
from tilewright.levels.errors import quote, suggest
from tilewright.levels.formats.candy_kit.names import (
    BLOCKS,
    COLLECTABLES,
    COLOURS,
    ELEMENTS,
    FLOORS,
    NOTHING,
    UNBREAKABLE,
    Part,
    new_part,
    type_of,
)
from tilewright.levels.formats.kits import Square

_STRIPES = {
    "HorizontalStriped": Charge.ROW_BEAM,
    "VerticalStriped": Charge.COLUMN_BEAM,
    "Wrapped": Charge.BURST,
}
_PIECES: dict[str, dict[str, Square]] = {
    "CandyTile": {
        "RandomCandy": Square(),
        **{f"{name}Candy": Square(kind) for kind, name in COLOURS.items()},
    },
    "SpecialCandyTile": {
        "ColorBomb": Square(DEALT, Charge.PRISM),
        **{
            f"{name}Candy{stripe}": Square(kind, charge)
            for kind, name in COLOURS.items()
            for stripe, charge in _STRIPES.items()
        },
    },
    "SpecialBlockTile": {name: Square().holding(it) for name, it in BLOCKS.items()},
    "CollectableTile": {name: Square().holding(it) for name, it in COLLECTABLES.items()},
}
_NAMES = {piece: (tile, name) for tile, named in _PIECES.items() for name, piece in named.items()}

TYPES = {tile: {"type": tuple(named), "elementType": ELEMENTS} for tile, named in _PIECES.items()}
TYPES["HoleTile"] = {"elementType": ELEMENTS}


def read(tile: Part | None) -> tuple[Square, list[str]]:
    """What is at the cell, and what is lost or changed on the way."""
    if tile is None:
        return Square(EMPTY), []
    sort, lost = type_of(tile), []
    if sort not in TYPES:
        return Square(), [f"The unknown tile {quote(sort)} is read as a dealt one"]
    held = Square(HOLE if sort == "HoleTile" else DEALT)
    if sort in _PIECES and tile["type"] in _PIECES[sort]:
        held = _PIECES[sort][tile["type"]]
    elif sort in _PIECES:
        guess = suggest(tile["type"], _PIECES[sort])
        lost.append(f"The unknown piece {quote(tile['type'])} is read as a dealt tile; {guess}")

    element = tile["elementType"]
    if element not in ELEMENTS:
        lost.append(f"The unknown element {quote(element)} is left out")
    elif element != NOTHING and (held.symbol == HOLE or UNBREAKABLE in held.elements):
        lost.append(f"{element} on {tile.get('type', 'a hole')} is never cleared, and is not shown")
    else:
        held = held.holding(FLOORS.get(element))
    return held, lost


def unknown(tile: Part | None) -> Iterator[str]:
    """What a studio added to the kit, and `read` has nothing for."""
    if tile is not None and (sort := type_of(tile)) not in TYPES:
        yield f"tile {quote(sort)}"
    elif tile is not None:
        if sort in _PIECES and tile["type"] not in _PIECES[sort]:
            yield f"piece {quote(tile['type'])}"
        if tile["elementType"] not in ELEMENTS:
            yield f"element {quote(tile['elementType'])}"


def write(
    held: Square, colours: Mapping[str, str], namespace: str
) -> tuple[Part | None, list[str]]:
    """The kit's tile, and what it cannot hold."""
    symbol, charge = held.symbol, held.charge
    floors = [name for name, it in FLOORS.items() if it in held.elements]
    if symbol == EMPTY and not floors:
        return None, []
    colourless = charge not in (None, Charge.PRISM) and symbol == DEALT
    losses = {
        "A tile has one element in the kit, so the others are left out": len(floors) > 1,
        "An empty cell has no element in the kit, so a candy is dealt there": symbol == EMPTY,
        "The kit's special candies need a colour, so charges on dealt tiles are left out": (
            colourless
        ),
    }
    lost = [loss for loss, applies in losses.items() if applies]
    element = next(iter(floors), NOTHING)
    if symbol == HOLE:
        return new_part(namespace, "HoleTile", elementType=element), lost
    piece = Square(
        colours[symbol][0] if symbol in colours else DEALT, None if colourless else charge
    )
    sort, name = _NAMES[piece.holding(*(it for it in held.elements if it not in FLOORS.values()))]
    return new_part(namespace, sort, type=name, elementType=element), lost
