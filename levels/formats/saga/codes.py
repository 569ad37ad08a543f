"""The game's numbers, and what each stands for in the `saga` preset."""

from enum import StrEnum
from typing import NamedTuple

from tilewright.engine.charge import Charge
from tilewright.engine.grid import Direction
from tilewright.engine.objectives import Goal, Objective

Thing = tuple[str, int]  # an element and its hits

ROW, COLUMN, BURST, PRISM = Charge
CORE, TIMER, MAKER, GATE, CAKE = "core", "timer", "workshop", "gate", "arsenal"
FROG, RAPIDS, SKULL = "frog", "rainbow rapids", "skull"

COLOURS = "BGOPRY"  # as the palette numbers them
NO_CELL, BARE, TILE, SPAWNER, EXIT, ORDER_LOCK = 0, 1, 2, 5, 10, 181
PORTAL, PORTAL_ENTRY, PORTAL_EXIT = 11, 12, 13
PLAIN, CARGO = 26, 27  # what a spawner drops
FIXED = 6  # only repeats that a block does not move
FUSE = 900  # plus a bomb's own moves
CAKE_SIZE = (2, 2)


def _layers(element: str, first: int, most: int) -> dict[int, Thing]:
    return {first + index: (element, index + 1) for index in range(most)}


def _parcels(first: int) -> dict[int, Thing]:
    held = enumerate(("prism", "row", "column", "fish", "burst"))
    return {k: v for n, it in held for k, v in _layers(f"{it}_parcel", first + 4 * n, 4).items()}


KINDS = dict(zip(range(55, 61), "RYBGOP", strict=True))
DROPPED_KINDS = dict(enumerate(COLOURS, 214))
CHARGES = {45: ROW, 46: COLUMN, 47: BURST, 44: PRISM, 49: "fish", 43: "wheel", 61: "saucer"}
GROUNDS = _layers("jelly", 3, 2)
# Where several numbers mean the same, the last is the one written.
PIECES: dict[int, Thing] = {
    7: ("crate", 1),
    **_layers("crate", 19, 5),
    9: ("moss", 1),
    **_layers("bramble", 94, 3),
    24: ("well", 1),
    **{code: (name, 1) for code, name in enumerate(("stump", "thick_stump", "old_stump"), 211)},
    62: (MAKER, 5),
    35: (CAKE, 2),
    **{code: ("clam", hits) for hits, code in enumerate((157, 158, 54), 1)},
    66: ("pond", 1),
    **_layers("bale", 129, 5),
    **_layers("puffball", 159, 5),
    **_parcels(182),
    **_layers("jelly_pot", 220, 2),
    17: ("sponge", 1),
    **_layers("barrel", 79, 5),
    **dict.fromkeys((48, 126, 125), (CORE, 1)),
    18: (TIMER, 1),
    51: ("key", 1),
    52: ("clover", 1),
}
COATS = _layers("husk", 134, 3)
COVERS = {8: ("lock", 1), 25: ("amber", 1), **_layers("chest", 38, 5)}
GLASS = _layers("glass", 122, 3)
WALLS: dict[int, tuple[Thing, Direction]] = {
    first + 4 * layer + index: ((element, layer + 1), side)
    for element, first, most in (
        ("wall", 86, 1),
        ("fence", 109, 3),
        ("iron_wall", 164, 1),
        ("iron_fence", 168, 3),
    )
    for layer in range(most)
    for index, side in enumerate((Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT))
}
_FROGS = dict.fromkeys((36, 53), FROG)
UNPLAYED = _FROGS | dict.fromkeys(range(140, 157), RAPIDS) | {180: SKULL}

MADE: dict[int, Thing] = {
    1: (TIMER, 1),
    2: ("sponge", 1),
    **_layers("crate", 3, 5),
    8: ("moss", 1),
    9: ("lock", 1),
    10: ("amber", 1),
    **_layers("bramble", 11, 3),
    **_layers("glass", 14, 3),
    **_layers("barrel", 17, 5),
    **_layers("bale", 22, 5),
    **_layers("husk", 27, 3),
    **_layers("puffball", 30, 5),
    **_parcels(35),
}


class Drop(NamedTuple):
    """What a spawner can list. `<stem>Spawn` and `<stem>Max` say when it comes."""

    stem: str
    element: str | None = None
    charge: str | None = None
    either_way: bool = False


DROPS = {
    28: Drop("licorice", "sponge"),
    29: Drop("pepperCandy", TIMER),
    30: Drop("mulockCandy", "key"),
    68: Drop("luckyCandy", "clover"),
    90: Drop("fallingIcing", "barrel"),
    71: Drop("stripedCandy", charge=ROW, either_way=True),
    107: Drop("stripedRowCandy", charge=ROW),
    108: Drop("stripedColumnCandy", charge=COLUMN),
    72: Drop("wrappedCandy", charge=BURST),
    127: Drop("colorBomb", charge=PRISM),
    128: Drop("fish", charge="fish"),
    137: Drop("shield", "husk"),
}
# The field that gives a new one its hits, and what 0 there stands for.
HITS = {
    TIMER: ("pepperCandyExplosionTurns", 10),
    "barrel": ("fallingIcingLevel", 3),
    "husk": ("shieldLevel", 1),
}
# Fields that mean something only together, so that an edit of one writes them all.
FIELD_GROUPS = (
    ("numberOfColours", "preferredColors"),
    ("numIngredientsOnScreen", "maxNumIngredientsOnScreen", "ingredientSpawnDensity"),
)

_PAIRS = (ROW, ROW), (ROW, BURST), (ROW, PRISM), (PRISM, PRISM), (BURST, PRISM), (BURST, BURST)
_BY_LAYER = {17: "crate", 25: "barrel", 26: "bramble", 27: "fence", 28: "glass", 29: "bale"}
_BY_LAYER |= {31: "husk", 32: "puffball", 33: "iron_fence", 35: "parcel"}
_WHOLE = {16: "moss", 18: "clam", 19: "sponge", 20: TIMER, 22: CAKE, 24: MAKER, 36: "jelly_pot"}
_FIRED = {7: BURST, 8: ROW, 9: PRISM, 21: "fish"}
ORDERS = {
    **{item: Objective(Goal.COLLECT, kind=kind) for item, kind in enumerate("RBYOPG", 1)},
    **{item: Objective(Goal.FIRED, charge=it) for item, it in _FIRED.items()},
    **{item: Objective(Goal.PAIRS, charge=a, partner=b) for item, (a, b) in enumerate(_PAIRS, 10)},
    **{item: Objective.on(it, Goal.LAYERS) for item, it in _BY_LAYER.items()},
    **{item: Objective.on(it, Goal.DESTROY) for item, it in _WHOLE.items()},
}
UNPLAYED_ORDERS = {30: FROG, 34: SKULL}


class Slot(StrEnum):
    """A part of a cell that can be edited by itself. Each of its sides is another."""

    GROUND = "ground"
    PIECE = "piece"
    COAT = "coat"
    COVER = "cover"
    GLASS = "glass"
    SPAWNER = "spawner"
    EXIT = "exit"
    PORTAL = "portal"


SLOTS: dict[int, Slot | Direction] = {
    **dict.fromkeys(GROUNDS, Slot.GROUND),
    **dict.fromkeys((TILE, *KINDS, *CHARGES, *PIECES, *_FROGS), Slot.PIECE),
    **dict.fromkeys(range(FUSE, FUSE + 100), Slot.PIECE),
    **dict.fromkeys(COATS, Slot.COAT),
    **dict.fromkeys((*COVERS, ORDER_LOCK), Slot.COVER),
    **dict.fromkeys(GLASS, Slot.GLASS),
    **dict.fromkeys((SPAWNER, PLAIN, CARGO, *DROPS, *DROPPED_KINDS), Slot.SPAWNER),
    EXIT: Slot.EXIT,
    **dict.fromkeys((PORTAL, PORTAL_ENTRY, PORTAL_EXIT), Slot.PORTAL),
    **{code: side for code, (_, side) in WALLS.items()},
}
KNOWN = frozenset({NO_CELL, BARE, FIXED, *SLOTS, *UNPLAYED})


def split(cell: str) -> list[int]:
    return [int(cell[at : at + 3]) for at in range(0, len(cell), 3)]


def joined(codes: list[int]) -> str:
    return "%03d" * (len(codes) or 1) % tuple(codes or [BARE])
