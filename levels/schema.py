"""The level file's fields. These types check a file, and they are its published JSON Schema."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from tilewright.engine import classic
from tilewright.engine import flow as limits
from tilewright.engine import level as model
from tilewright.engine.grid import Direction
from tilewright.engine.level import Charge, Goal
from tilewright.engine.objectives import ELEMENT_GOALS
from tilewright.engine.palette import SHAPES
from tilewright.engine.position import Outcome
from tilewright.engine.rules import MAX_BOOSTERS
from tilewright.engine.tutorial import MAX_CAPTION, MAX_STEPS
from tilewright.levels.limits import MAX_LIST
from tilewright.levels.text.records import ID_PATTERN

FORMAT = 2
MAX_WEIGHT = 1_000_000
MAX_PLAYS = 2_000_000_000
MAX_PLACED = model.MAX_SORTS * model.MAX_SIDE**2
DIALECT = "https://json-schema.org/draft/2020-12/schema"

# Format 1's own words for what a cell holds, but for a tile.
SYMBOL_NAMES = {
    model.HOLE: "a hole",
    classic.CORE: "a core",
    classic.STONE: "a stone",
    classic.MOSS: "moss",
    **dict.fromkeys(classic.CRATES, "a crate"),
}
SYMBOLS_HELP = "? (dealt), . (hole), * (core), 1-5 (crate), # (stone) or % (moss)"


def _less(words: type[StrEnum], *later: StrEnum) -> Any:
    """An enum as format 1 knows it."""
    kept = {word.name: word.value for word in words if word not in later}
    older: Any = StrEnum(words.__name__, kept)  # type: ignore[misc]
    older.__doc__ = words.__doc__
    return older


if TYPE_CHECKING:
    Charge1 = Charge
    Goal1 = Goal
    Outcome1 = Outcome
else:
    Charge1 = StrEnum("Charge", {each.name: each.value for each in Charge})
    Goal1 = _less(Goal, *ELEMENT_GOALS, Goal.FIRED, Goal.PAIRS)
    Outcome1 = _less(Outcome, Outcome.EXPIRED)


def about(description: str) -> Meta:
    return Meta(description=description)


def _written(pattern: str) -> Meta:
    """How we write a string. Reading is kinder, and its errors name the cell at fault."""
    return Meta(extra_json_schema={"pattern": f"^{pattern}$"})


def _keys(pattern: str) -> Meta:
    return Meta(extra_json_schema={"propertyNames": {"pattern": f"^{pattern}$"}})


_CELL = "r[0-9]+c[0-9]+"
_SPAN = f"{_CELL}(:{_CELL})?"
_EDGE = f"{_CELL}-{_CELL}"
_END = f"({_CELL}|[?])"
_SIDE = f"{{{model.MIN_SIDE},{model.MAX_SIDE}}}"
_ONE_A_CELL = Meta(max_length=model.MAX_SIDE**2)
ONE_A_LETTER = Meta(max_length=26)
_ROWS = Meta(extra_json_schema={"minItems": model.MIN_SIDE, "maxItems": model.MAX_SIDE})

Share = Annotated[float, Meta(ge=0, le=1)]
Seed = Annotated[int, Meta(ge=0, le=model.MAX_SEED)]
Plays = Annotated[int, Meta(ge=1, le=MAX_PLAYS)]
ChargeId = Annotated[str, Meta(pattern=ID_PATTERN)]
_Points = Annotated[int, Meta(ge=0, le=model.MAX_COUNT)]
_Count = Annotated[int, Meta(ge=1, le=model.MAX_COUNT)]
_Side = Annotated[int, Meta(ge=1, le=model.MAX_SIDE)]
_Weight = Annotated[float, Meta(ge=0, le=MAX_WEIGHT)]
_Queue = Annotated[str, _written(f"[A-Z*]{{0,{model.MAX_QUEUE}}}")]
_Area = Annotated[list[Annotated[str, _written(f"{_SPAN}( {_SPAN})*")]], _ONE_A_CELL]


class Record(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A part of a file, in which a misspelt field is an error and a default is left out."""


class LookFields(Record):
    """How a kind looks. A part left out is the built-in one."""

    name: str | None = None
    shape: Annotated[str, Meta(extra_json_schema={"enum": list(SHAPES)})] | None = None
    colour: Annotated[str, _written("#([0-9a-fA-F]{3}){1,2}")] | None = None


class RefillFields(Record):
    """What falls into the board."""

    queues: Annotated[
        dict[str, _Queue],
        Meta(max_length=model.MAX_SIDE),
        _keys("c[0-9]+"),
        about('Scripted pieces for each column, first drawn first: {"c1": "RT*"}.'),
    ] = {}
    then: Annotated[
        Literal["random", "stop"], about("What a column does once its queue is spent.")
    ] = "random"
    weights: Annotated[
        dict[str, _Weight],
        ONE_A_LETTER,
        _keys("[A-Z]"),
        about("How often each kind is drawn. A kind that is not named weighs 1."),
    ] = {}
    worth: Annotated[
        tuple[Share, Share, Share] | None,
        about("The chances that a new tile is worth 1, 2 or 3 times its points."),
    ] = None


class CoresFields(Record):
    """Cores that enter with the refill."""

    total: Annotated[_Points, about("How many appear in all, painted and queued ones included.")]
    at_once: Annotated[_Count, about("None enters while this many are on the board.")] = 3
    columns: Annotated[
        Annotated[list[int], Meta(max_length=model.MAX_SIDE)] | None,
        about("Where they may enter, from 1; default all."),
    ] = None


_Earns = Annotated[bool, about("Whether shapes earn charges.")]
_SwapsCores = Annotated[bool, about("Whether a core may be swapped.")]
_Pace = Annotated[
    float, Meta(ge=0.01, le=model.MAX_SECONDS), about("What a bot's move costs on the clock.")
]


class RulesFields(Record):
    """Variations on the rules."""

    charges: _Earns = True
    swap_cores: _SwapsCores = True
    fall: Annotated[
        Literal["slide", "through"], about("Whether pieces slide round obstacles or pass them.")
    ] = "slide"
    seconds_per_move: _Pace = 3


_Fall = Annotated[
    Literal["slide", "through", "rest"],
    about("Whether pieces slide round obstacles, pass them or rest on them."),
]
_Holes = Annotated[
    Literal["cross", "rest"], about("Whether pieces fall across holes or rest on them.")
]
_Opening = Annotated[
    Literal["painted", "settled"], about("Whether the board settles before the first move.")
]
_Draws = Annotated[
    Literal["weighted", "no_runs", "no_third", "no_repeats"],
    about("Which kinds a tile that is drawn at random avoids."),
]
_Slides = Annotated[Literal["either", "right"], about("The side to which pieces slide first.")]
_Clears = Annotated[
    Literal["settled", "sliding"], about("Whether a shape clears before pieces slide on.")
]
_Exits = Annotated[
    Literal["open", "clear"], about("Whether an exit waits until nothing is left below it.")
]
_Dead = Annotated[Literal["reshuffle", "deal"], about("What a board with no legal move gets.")]
_Ends = Annotated[
    Literal["met", "limit"], about("Whether a game is won at once, or when no move is left.")
]
_Hits = Annotated[
    Literal["round", "each"], about("Whether an element loses a hit to each shape and effect.")
]
_Portals = Annotated[
    Literal["shared", "own"], about("Whether only its portal feeds a portal's exit.")
]
_Dispenses = Annotated[
    Literal["first", "random"], about("Which of the supplies that are due a spawn point gives.")
]
_Boosters = Annotated[
    list[ChargeId], Meta(max_length=MAX_BOOSTERS), about("The charges that play starts with.")
]


class Rules2Fields(Record):
    """Variations on the rules. One that is left out is the rulebook's, or in that the preset's."""

    charges: _Earns | UnsetType = UNSET
    swap_cores: _SwapsCores | UnsetType = UNSET
    fall: _Fall | UnsetType = UNSET
    seconds_per_move: _Pace | UnsetType = UNSET
    holes: _Holes | UnsetType = UNSET
    opening: _Opening | UnsetType = UNSET
    draws: _Draws | UnsetType = UNSET
    slides: _Slides | UnsetType = UNSET
    clears: _Clears | UnsetType = UNSET
    exits: _Exits | UnsetType = UNSET
    dead: _Dead | UnsetType = UNSET
    ends: _Ends | UnsetType = UNSET
    hits: _Hits | UnsetType = UNSET
    portals: _Portals | UnsetType = UNSET
    dispenses: _Dispenses | UnsetType = UNSET
    boosters: _Boosters | UnsetType = UNSET


class MadeFields(Record):
    """An element that a maker makes."""

    element: Annotated[str, about("Its id in the rulebook.")]
    hits: Annotated[int, about("For a countdown, the moves left.")] = 1


class MakingFields(MadeFields, kw_only=True):
    """What a maker puts on tiles nearby."""

    amount: Annotated[int, about("How many at a time.")] = 1
    reach: Annotated[int, about("In steps. The nearest tiles are taken first.")] = 1
    then: Annotated[
        list[MadeFields], Meta(max_length=MAX_LIST), about("More to make in turn, round and round.")
    ] = []


class SupplyFields(Record):
    """What a dispenser gives, an element or a charge, and when."""

    element: Annotated[str | None, about("Its id in the rulebook.")] = None
    charge: ChargeId | None = None
    hits: Annotated[_Count, about("For a countdown, the moves left.")] = 1
    either_way: Annotated[bool, about("A charge comes as itself or as its twin.")] = False
    wraps: Annotated[bool, about("A cover comes on whatever else is given.")] = False
    every: Annotated[
        Annotated[int, Meta(ge=1, le=limits.MAX_SUPPLY_EVERY)] | None,
        about("It is due once in this many moves."),
    ] = None
    restarts: Annotated[bool, about("Those moves count from when it last gave one.")] = False
    chance: Annotated[Share, about("It is due in this share of draws.")] = 0
    rising: Annotated[bool, about("Its chance is one in the moves that are left.")] = False
    dealt: Annotated[bool, about("Its chance also holds for each dealt tile.")] = False
    keep: Annotated[
        int, Meta(ge=0, le=limits.MAX_ON_BOARD), about("It is due while fewer are on the board.")
    ] = 0
    most: Annotated[
        Annotated[int, Meta(ge=1, le=limits.MAX_ON_BOARD)] | None,
        about("None enters while this many are on the board."),
    ] = None
    total: Annotated[
        Annotated[int, Meta(ge=1, le=limits.MAX_SUPPLY_TOTAL)] | None,
        about("The most that it gives in a game."),
    ] = None
    shared: Annotated[bool, about("Whether equal supplies keep count together.")] = False


class SpawnFields(Record, kw_only=True):
    """A spawn point in each of some cells."""

    cells: Annotated[_Area, about('Cells and rectangles: ["r1c1 r1c4:r1c9"].')]
    queue: Annotated[_Queue, about("Scripted pieces, first drawn first.")] = ""
    weights: Annotated[
        Annotated[dict[str, _Weight], Meta(max_length=model.MAX_KINDS), _keys("[A-Z]")] | None,
        about("In place of the level's. A kind that is not named weighs 1."),
    ] = None
    tiles: Annotated[bool, about("Whether it draws at random once its queue is spent.")] = True
    supplies: Annotated[list[SupplyFields], Meta(max_length=limits.MAX_SUPPLIES_AT_A_POINT)] = []


class CurrentsFields(Record):
    """The cells with a gravity of their own, as cells and rectangles."""

    up: _Area = []
    right: _Area = []
    down: _Area = []
    left: _Area = []


class FlowFields(Record):
    """Where pieces enter, go and leave, if not down from the top."""

    gravity: Direction = Direction.DOWN
    currents: CurrentsFields | None = None
    spawns: Annotated[
        list[SpawnFields], _ONE_A_CELL, about("Added spawn points, and default ones that differ.")
    ] = []
    exits: Annotated[_Area | None, about("In place of the default ones.")] = None
    portals: Annotated[
        list[Annotated[str, _written(f"{_END} > {_END}")]],
        Meta(max_length=limits.MAX_PORTALS),
        about('From the entry to the exit: ["r4c1 > r1c6"]. ? is an end that it still lacks.'),
    ] = []
    conveyors: Annotated[
        list[Annotated[str, _written(f"{_CELL}((:| > ){_CELL})+")]],
        _ONE_A_CELL,
        about('Paths, on which : leads along a line and > jumps: ["r5c1:r5c9 > r5c1"].'),
    ] = []


class ObjectiveFields(Record):
    """Something to achieve. A level is won when all of its objectives are met."""

    type: Goal1
    kind: Annotated[str | None, about("The letter to collect.")] = None
    count: Annotated[
        _Count | None, about("Left out for jelly, crates, locks or moss, it means all.")
    ] = None


class Objective2Fields(ObjectiveFields):
    """Something to achieve. A level is won when all of its objectives are met."""

    type: Goal
    count: Annotated[_Count | None, about("Left out for an element, it means all.")] = None
    element: Annotated[
        str | None, about("The id of what destroy, layers, deliver, yield or cover counts.")
    ] = None
    charge: Annotated[
        ChargeId | None, about("What charges, fired or pairs counts, with its twin; default any.")
    ] = None
    partner: Annotated[ChargeId | None, about("The other half of a pair; default any.")] = None


class PlacedFields(Record, kw_only=True):
    """An element, and all the cells in which it lies in the same way."""

    element: Annotated[str, about("Its id in the rulebook.")]
    hits: Annotated[_Count, about("For a countdown, the moves left.")] = 1
    kind: Annotated[str | None, about("The letter that it is tied to.")] = None
    size: Annotated[
        tuple[_Side, _Side] | None, about("Rows and columns; default the element's own.")
    ] = None
    until: Annotated[Objective2Fields | None, about("The count that opens it.")] = None
    cells: Annotated[
        _Area | None,
        about('Cells and rectangles: ["r1c1 r1c4:r2c9"]. A big one lies from its top left.'),
    ] = None
    between: Annotated[
        Annotated[
            list[Annotated[str, _written(f"{_EDGE}( {_EDGE})*")]],
            Meta(max_length=2 * model.MAX_SIDE**2),
        ]
        | None,
        about('For a wall, the pairs of cells that it parts: ["r1c1-r1c2 r1c1-r2c1"].'),
    ] = None


class StepFields(Record, kw_only=True):
    """One scripted move at the start of a level."""

    action: Annotated[
        str, _written(f"{_CELL}(-{_CELL})?"), about('The one move allowed: "r3c3-r3c4", or "r2c5".')
    ]
    caption: Annotated[str, Meta(max_length=MAX_CAPTION), about("Plain text.")] = ""
    bright: Annotated[
        _Area, about('The cells that are not dimmed, beside the action\'s: ["r1c1 r1c4:r2c9"].')
    ] = []


FieldValue = bool | int | float | Annotated[str, Meta(max_length=model.MAX_FIELD_TEXT)]
FieldValues = Annotated[dict[str, FieldValue], Meta(max_length=model.MAX_FIELDS)]


class BotFields(Record):
    """A bot and its strength."""

    name: str
    futures: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    skill: Share | None = None
    rollouts: Annotated[int, Meta(ge=1, le=10_000_000)] | None = None
    digest: Annotated[str | None, about("The SHA-256 of the file that it came from.")] = None


class CertificateFields(Record):
    """The measurement behind the budget. Tilewright writes it."""

    play_hash: Annotated[str, about("Of everything that affects play.")]
    rules_version: _Points
    solver_version: _Points
    bot: BotFields
    seed: Annotated[int, Meta(ge=0)]
    plays: Plays
    target: Share
    budget: _Count
    win_rate: Share
    interval: Annotated[tuple[Share, Share], about("The win rate's 95% interval.")]
    novice_rate: Share | None = None


class LevelFields(Record, kw_only=True):
    """A Tilewright level. It needs either moves or seconds."""

    schema: str | None = msgspec.field(default=None, name="$schema")
    format: Annotated[int, Meta(ge=1, le=1), about("The version of this file format.")]
    name: str = ""
    notes: str = ""
    kinds: Annotated[
        str,
        _written(f"[A-Z]{{{model.MIN_KINDS},{model.MAX_KINDS}}}"),
        about("The letters in play. R, O, Y, G, B, P, T and V have a built-in look."),
    ] = "ROYGBP"
    palette: Annotated[dict[str, LookFields], ONE_A_LETTER, _keys("[A-Z]")] = {}
    board: Annotated[
        list[Annotated[str, _written(f"[A-Z?.*#%1-{classic.MAX_CRATE}]{_SIDE}")]],
        _ROWS,
        about("Rows, top first: a kind, ? dealt, . hole, * core, 1-5 crate, # stone, % moss."),
    ]
    charges: Annotated[
        dict[str, Charge1], _ONE_A_CELL, _keys(_CELL), about('{"r2c3": "row_beam"}')
    ] = {}
    jelly: Annotated[
        list[Annotated[str, _written(f"[0-{classic.MAX_JELLY}]{_SIDE}")]],
        about("The layers under each cell, as rows of digits."),
    ] = []
    locks: Annotated[list[Annotated[str, _written(_CELL)]], _ONE_A_CELL, about('["r2c3"]')] = []
    refill: RefillFields | None = None
    cores: CoresFields | None = None
    rules: RulesFields | None = None
    objectives: Annotated[list[ObjectiveFields], Meta(max_length=model.MAX_OBJECTIVES)] = []
    moves: Annotated[int, Meta(ge=1, le=model.MAX_MOVES)] | None = None
    seconds: Annotated[int, Meta(ge=1, le=model.MAX_SECONDS)] | None = None
    stars: Annotated[tuple[_Points, _Points, _Points] | None, about("Score thresholds.")] = None
    seed: Annotated[Seed, about("For a playtest or a trace.")] = 0
    route: Annotated[
        list[Annotated[str, _written(_EDGE)]],
        Meta(max_length=model.MAX_ROUTE),
        about('Pinned swaps, replayed as a fixture: ["r3c3-r3c4"].'),
    ] = []
    route_outcome: Annotated[Outcome1 | None, about("What the route is expected to give.")] = None
    target: Annotated[Share | None, about("The win rate aimed at, if no pack sets one.")] = None
    certificate: CertificateFields | None = None
    foreign: Annotated[
        dict[str, Any], about("What an imported file held that we do not use, by format.")
    ] = {}


class Level2Fields(LevelFields, kw_only=True):
    """A Tilewright level. It needs either moves or seconds."""

    format: Annotated[int, Meta(ge=1, le=FORMAT), about("The version of this file format.")]
    board: Annotated[
        list[Annotated[str, _written(f"[A-Z?.*#%@_1-{classic.MAX_CRATE}]{_SIDE}")]],
        _ROWS,
        about(f"Rows, top first: a kind, _ (empty), @ (a listed block or piece), {SYMBOLS_HELP}."),
    ]
    charges: Annotated[
        dict[str, ChargeId], _ONE_A_CELL, _keys(_CELL), about('Their ids: {"r2c3": "row_beam"}')
    ] = {}  # type: ignore[assignment]
    route: Annotated[
        list[Annotated[str, _written(f"{_CELL}(-{_CELL})?")]],
        Meta(max_length=model.MAX_ROUTE),
        about('Pinned swaps and taps, replayed as a fixture: ["r3c3-r3c4", "r2c5"].'),
    ] = []
    objectives: Annotated[list[Objective2Fields], Meta(max_length=model.MAX_OBJECTIVES)] = []  # type: ignore[assignment]
    route_outcome: Annotated[Outcome | None, about("What the route is expected to give.")] = None
    rulebook: Annotated[
        Any,  # checked as it is resolved
        Meta(extra_json_schema={"type": ["string", "object"]}),
        about("A preset's name, a path from this file's folder, or a rulebook itself."),
    ] = "classic"
    elements: Annotated[list[PlacedFields], Meta(max_length=MAX_PLACED)] = []
    flow: FlowFields | None = None
    makes: Annotated[
        dict[str, MakingFields],
        Meta(max_length=model.MAX_SORTS),
        about("For a maker's id, what it makes in this level."),
    ] = {}
    lost: Annotated[
        list[Annotated[str, Meta(max_length=200)]],
        Meta(max_length=100),
        about("What affected play in the file that it was imported from, and is missing here."),
    ] = []
    rules: Rules2Fields | None = None  # type: ignore[assignment]
    budget_locked: Annotated[bool, about("Whether certifying must keep the budget.")] = False
    fields: Annotated[FieldValues, about("A studio's own, which its pack defines.")] = {}
    tutorial: Annotated[
        list[StepFields],
        Meta(max_length=MAX_STEPS),
        about("The level's first moves. The deal and their refills come from its own seed."),
    ] = []


FIELDS: dict[int, type[LevelFields]] = {1: LevelFields, 2: Level2Fields}
LATER_FIELDS = tuple(
    name for name in Level2Fields.__struct_fields__ if name not in LevelFields.__struct_fields__
)


def schema_of(record: type, title: str) -> dict[str, Any]:
    _, parts = msgspec.json.schema_components([record], ref_template="#/$defs/{name}")
    return {"$schema": DIALECT, **parts.pop(record.__name__), "title": title, "$defs": parts}


def json_schema(version: int = FORMAT) -> dict[str, Any]:
    """It accepts this format and the earlier ones."""
    schema = schema_of(FIELDS[version], "Tilewright level")
    schema["oneOf"] = [
        {"required": [unit], "properties": {unit: {"type": "integer"}}}
        for unit in ("moves", "seconds")
    ]
    if version > 1:
        schema["if"] = {"properties": {"format": {"const": 1}}}
        schema["then"] = {"properties": dict.fromkeys(LATER_FIELDS, False)}
        placed = schema["$defs"][PlacedFields.__name__]
        placed["anyOf"] = [{"required": [spots]} for spots in ("cells", "between")]
    schema["$defs"] = schema.pop("$defs")
    return schema
