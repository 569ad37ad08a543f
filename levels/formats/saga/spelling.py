"""A level in the game's codes and fields, as it is written when nothing was kept."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tilewright.engine.elements import Placed
from tilewright.engine.flow import Spawn, Supply
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import DEALT, HOLE, Level
from tilewright.levels.formats.saga import codes, goals, inflow
from tilewright.levels.formats.saga.codes import Slot
from tilewright.levels.formats.saga.fields import Data

# A wall is written on one of its two cells. The other has its code negated, to show the edit.
Slots = dict[Slot | Direction, list[int]]

STARS, MIXED = "scoreTargets", "evilSpawnerElements"
FUSE_FIELD = codes.HITS[codes.TIMER][0]

_TABLES = codes.GROUNDS, codes.PIECES, codes.COATS, codes.COVERS, codes.GLASS
_THINGS = {thing: code for table in _TABLES for code, thing in table.items()}
_WALLS = {wall: code for code, wall in codes.WALLS.items()}
_TILES: dict[str, list[int]] = {DEALT: []} | {kind: [code] for code, kind in codes.KINDS.items()}
_CHARGES = {charge: code for code, charge in codes.CHARGES.items()}
_MADE = {thing: item for item, thing in codes.MADE.items()}
_DROPS = {(it.element, it.charge, it.either_way): code for code, it in codes.DROPS.items()}
_DROPS |= {
    (codes.CORE, None, False): codes.CARGO,
    (None, codes.COLUMN, True): _DROPS[None, codes.ROW, True],
}
_ORDER = {slot: place for place, slot in enumerate([*Slot, *Direction])}
_WAYS = {way: number for number, way in enumerate(Direction)}
_PORTAL_LOOK = 14
_NO_STARS = (10_000, 20_000, 30_000)

THINGS = frozenset({*_THINGS, *(thing for thing, _ in _WALLS)})  # all that have a code


class Spelling(NamedTuple):
    cells: dict[Cell, Slots]  # without the holes
    fields: Data  # all but the tile map, and none that is 0 or empty


def spell(level: Level) -> Spelling:
    """The level has only the game's elements and kinds."""
    palette = [kind for kind in codes.COLOURS if kind in level.kinds and level.refill.weight(kind)]
    usual = palette == list(codes.COLOURS[: len(palette)])
    fields = {
        "moveLimit": level.moves,
        "numberOfColours": len(palette),
        "preferredColors": [] if usual else list(map(codes.COLOURS.index, palette)),
        STARS: list(level.stars or _NO_STARS),
        **goals.write(level),
        "portals": [
            [[end.col, end.row, _PORTAL_LOOK] for end in ends if end] for ends in level.flow.portals
        ],
        "gates": [_belt_step(a, b) for a, b in level.flow.conveyors.items()],
        "orlocks": list(_order_locks(level)),
        **_mixing(level),
        FUSE_FIELD: _fuse(level),
    }
    for supply in reversed(level.supplies):
        fields |= _rates(supply)
    return Spelling(_cells(level, palette), {name: it for name, it in fields.items() if it})


def written(slots: Slots | None, fuse: int) -> list[int]:
    """A cell's codes, in a level whose bombs have this fuse unless they say otherwise."""
    if slots is None:
        return [codes.NO_CELL]
    in_order, implied = sorted(slots, key=_ORDER.__getitem__), codes.FUSE + fuse
    return [code for slot in in_order for code in slots[slot] if 0 < code != implied]


def _cells(level: Level, palette: list[str]) -> dict[Cell, Slots]:
    found: dict[Cell, Slots] = {}
    for cell, symbol in zip(level.cells(), "".join(level.board).replace(HOLE, ""), strict=True):
        tile = _CHARGES[level.charges[cell]] if cell in level.charges else codes.TILE
        found[cell] = {Slot.PIECE: [tile, *_TILES[symbol]]} if symbol in _TILES else {}
    for one in level.placed:
        if one.side:
            _add_wall(one, one.side, level, found)
            continue
        own = _codes_of(one)
        slot = codes.SLOTS[own[0]]
        for cell in one.cells:
            found[cell][slot] = own + found[cell].get(slot, [])[1:]  # a mark keeps its tile's kind
    flow = level.flow
    spawns = dict.fromkeys(inflow.default_spawns(flow, found), Spawn()) | dict(flow.spawns)
    for cell, spawn in spawns.items():
        if drops := _drops(spawn, level.kinds, palette):
            found[cell][Slot.SPAWNER] = [codes.SPAWNER, *drops]
    for cell in flow.exits or ():
        found[cell][Slot.EXIT] = [codes.EXIT]
    for end, code in enumerate((codes.PORTAL_ENTRY, codes.PORTAL_EXIT)):
        for cell in filter(None, {ends[end] for ends in flow.portals}):
            found[cell].setdefault(Slot.PORTAL, [codes.PORTAL]).append(code)
    return found


def _codes_of(one: Placed) -> list[int]:
    if one.element == codes.GATE:
        return [codes.ORDER_LOCK]
    if one.element == codes.TIMER:
        return [_THINGS[one.element, 1], codes.FUSE + one.hits]
    return [_THINGS[one.element, one.hits]]


def _add_wall(one: Placed, side: Direction, level: Level, found: dict[Cell, Slots]) -> None:
    sign = 1
    for cell, way in ((one.cell, side), (one.cell.towards(side), side.opposite)):
        if level[cell] != HOLE:
            found[cell][way] = [sign * _WALLS[(one.element, one.hits), way]]
            sign = -1


def _drop(supply: Supply) -> int | None:
    return _DROPS.get((supply.element, supply.charge, supply.either_way))


def _drops(spawn: Spawn, kinds: str, palette: list[str]) -> list[int]:
    own = spawn.weights
    drawn = set(palette if own is None else (kind for kind in kinds if own.get(kind, 1)))
    drawn = drawn if spawn.tiles else set()
    plain = drawn.issuperset(palette)
    drawn.difference_update(palette if plain else ())
    return [
        *[codes.PLAIN] * plain,
        *sorted(set(filter(None, map(_drop, spawn.supplies)))),
        *(code for code, kind in codes.DROPPED_KINDS.items() if kind in drawn),
    ]


def _rates(supply: Supply) -> Data:
    """The game has no chances, so what comes by chance is kept up at one."""
    if (code := _drop(supply)) is None:
        return {}
    keep = supply.keep or int(supply.ever_due and not supply.every)
    if code == codes.CARGO:
        return {
            "numIngredientsOnScreen": keep,
            "maxNumIngredientsOnScreen": supply.every and supply.most,
            "ingredientSpawnDensity": supply.every,
        }
    stem = codes.DROPS[code].stem
    hits = {codes.HITS[it][0]: supply.hits for it in codes.HITS if it == supply.element}
    return {f"{stem}Spawn": supply.every, f"{stem}Max": keep, **hits}


def _belt_step(a: Cell, b: Cell) -> list[list[int]]:
    way = a.direction_to(b)
    if way is None:  # a jump most often leads back to the start of its row or column
        backwards = Cell(a.row + (a.row > b.row) - (a.row < b.row), a.col)
        way = a.direction_to(backwards) or (Direction.RIGHT if a.col > b.col else Direction.LEFT)
    return [[a.col, a.row], [b.col, b.row], [_WAYS[way]], [0]]


def _order_locks(level: Level) -> Iterator[list[int]]:
    for one in level.elements:
        if one.until and (order := goals.order_for(one.until, level)):
            yield [one.cell.col, one.cell.row, one.size[1], one.size[0], *order]


def _has(level: Level, element: str) -> bool:
    return any(one.element == element for one in level.elements)


def _mixing(level: Level) -> Data:
    maker = level.element(codes.MAKER) if _has(level, codes.MAKER) else None
    if maker is None or maker.makes is None:
        return {}
    things = (
        (it.element, 1 if it.element == codes.TIMER else it.hits) for it in maker.makes.in_turn
    )
    return {
        MIXED: [_MADE[thing] for thing in things if thing in _MADE],
        "evilSpawnerAmount": maker.makes.amount,
        "evilSpawnerInterval": maker.every,
    }


def _fuse(level: Level) -> int:
    """That of the bombs that mixers make, or else the commonest."""
    making = level.makes.get(codes.MAKER)
    made = [it.hits for it in making.in_turn if it.element == codes.TIMER] if making else []
    fuses = Counter(made or (one.hits for one in level.elements if one.element == codes.TIMER))
    return max(fuses, key=fuses.__getitem__, default=0)
