"""The kit's tiles, to and from what is at a cell."""

from collections.abc import Mapping

from tilewright.engine.classic import CORE, CRATES, STONE
from tilewright.engine.level import DEALT, HOLE, Charge
from tilewright.levels.errors import quote, suggest
from tilewright.levels.formats.candy_kit.names import (
    BLOCKS,
    COLLECTABLES,
    COLOURS,
    ELEMENTS,
    ICE,
    JELLY,
    NOTHING,
    Part,
    new_part,
    type_of,
)
from tilewright.levels.formats.kits import Square

_BOMB = "ColorBomb"
_STRIPES = {
    "HorizontalStriped": Charge.ROW_BEAM,
    "VerticalStriped": Charge.COLUMN_BEAM,
    "Wrapped": Charge.BURST,
}
_Piece = tuple[str, Charge | None]
_PIECES: dict[str, dict[str, _Piece]] = {
    "CandyTile": {
        "RandomCandy": (DEALT, None),
        **{f"{name}Candy": (kind, None) for kind, name in COLOURS.items()},
    },
    "SpecialCandyTile": {
        _BOMB: (DEALT, Charge.PRISM),
        **{
            f"{name}Candy{stripe}": (kind, charge)
            for kind, name in COLOURS.items()
            for stripe, charge in _STRIPES.items()
        },
    },
    "SpecialBlockTile": {name: (symbol, None) for name, symbol in BLOCKS.items()},
    "CollectableTile": dict.fromkeys(COLLECTABLES, (CORE, None)),
}
_NAMES = {
    piece: (tile, name)
    for tile, named in _PIECES.items()
    for name, piece in reversed(named.items())
}

TYPES = {tile: {"type": tuple(named), "elementType": ELEMENTS} for tile, named in _PIECES.items()}
TYPES["HoleTile"] = {"elementType": ELEMENTS}


def read(tile: Part | None) -> tuple[Square, list[str]]:
    """What is at the cell, and what is lost or changed on the way."""
    if tile is None:
        return Square(DEALT), []
    sort, lost = type_of(tile), []
    if sort not in TYPES:
        return Square(DEALT), [f"The unknown tile {quote(sort)} is read as a dealt one"]
    symbol, charge = (HOLE, None) if sort == "HoleTile" else (DEALT, None)
    if sort in _PIECES and tile["type"] in _PIECES[sort]:
        symbol, charge = _PIECES[sort][tile["type"]]
    elif sort in _PIECES:
        guess = suggest(tile["type"], _PIECES[sort])
        lost.append(f"The unknown piece {quote(tile['type'])} is read as a dealt tile; {guess}")
    if charge is Charge.PRISM:
        lost.append("A colour bomb becomes a prism on a dealt tile, and fires when it is matched")

    element = tile["elementType"]
    jelly = JELLY.get(element, 0) if symbol not in (HOLE, STONE) else 0
    locked = element == ICE and (symbol == DEALT or symbol.isalpha())
    if element not in ELEMENTS:
        lost.append(f"The unknown element {quote(element)} is left out")
    elif element != NOTHING and not (jelly or locked):
        lost.append(f"{element} on {tile.get('type', 'a hole')} is left out")
    return Square(symbol, charge, jelly, locked), lost


def write(held: Square, colours: Mapping[str, str], namespace: str) -> tuple[Part, list[str]]:
    """The kit's tile, and what it cannot hold."""
    symbol, charge = held.symbol, held.charge
    losses = {
        "A tile has one element in the kit, so the jelly under a lock is left out": (
            held.locked and held.jelly
        ),
        "The kit's syrup has two layers, so the third is left out": held.jelly > 2,
        "The kit's marshmallows have one layer, so crates lose the others": symbol in CRATES[1:],
        "A prism becomes a colour bomb, which has no colour": (
            charge is Charge.PRISM and symbol != DEALT
        ),
        "The kit's special candies need a colour, so charges on dealt tiles are left out": (
            charge not in (None, Charge.PRISM) and symbol == DEALT
        ),
    }
    lost = [loss for loss, applies in losses.items() if applies]
    element = ICE if held.locked else (NOTHING, "Honey", "Syrup2", "Syrup2")[held.jelly]
    if symbol == HOLE:
        return new_part(namespace, "HoleTile", elementType=element), lost
    if charge is Charge.PRISM:
        symbol = DEALT
    elif symbol in colours:
        symbol = colours[symbol][0]
    else:
        symbol, charge = CRATES[0] if symbol in CRATES else symbol, None
    sort, name = _NAMES[symbol, charge]
    return new_part(namespace, sort, type=name, elementType=element), lost
