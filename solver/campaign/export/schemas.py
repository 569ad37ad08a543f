"""A JSON Schema for each sort of file in a zip."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from tilewright.engine.position import Outcome
from tilewright.levels import schema as level_schema
from tilewright.levels.pack.manifest import DefinitionFields, ManifestFields
from tilewright.levels.rulebook_file import schema as rulebook_schema
from tilewright.levels.schema import BotFields, CertificateFields, Seed, about, schema_of

_Cells = list[str]
_Rows = Annotated[list[str], about("A string for each row, and a character for each cell.")]


class Record(msgspec.Struct, forbid_unknown_fields=True):
    """A field with a default is left out where it has that value."""


class Placed(Record):
    """An element on the board."""

    element: str
    cell: str
    hits: int = 1
    kind: str | None = None
    size: tuple[int, int] = (1, 1)
    until: level_schema.Objective2Fields | None = None
    side: Annotated[str | None, about("Of its cell, for a wall.")] = None
    parts: Annotated[list[int] | None, about("The hits in each cell, where they differ.")] = None


class Snapshot(Record, kw_only=True):
    """A position."""

    board: _Rows
    charges: Annotated[dict[str, str], about("By cell.")]
    score: int
    progress: Annotated[list[int], about("For each objective, and not capped.")]
    jelly: _Rows = []
    locks: _Cells = []
    elements: list[Placed] = []
    lit: _Cells = []
    worth: _Rows = []


class SpentQueue(Record):
    column: Annotated[int, about("From 1.")]
    wave: int
    spawn: str | None = None


class Opening(Record):
    dealt: Snapshot
    waves: list[Snapshot]


class Start(Snapshot, kw_only=True):
    outcome: Outcome
    reshuffled: bool = False
    opening: Opening | None = None
    queue_empty: SpentQueue | None = None


class Conveyed(Snapshot, kw_only=True):
    after_waves: int


class BonusRound(Conveyed, kw_only=True):
    moves: int


class Step(Record):
    """One swap or tap of the route."""

    swap: str
    accepted: bool
    waves: Annotated[list[Snapshot], about("After each wave that finished.")]
    reshuffled: bool
    end: Snapshot
    moves_left: Annotated[int | None, about("Null on a timed level.")]
    outcome: Outcome
    tutorial_step: int | None = None
    conveyed: Conveyed | None = None
    bonus: list[BonusRound] = []
    queue_empty: SpentQueue | None = None


class Game(Record):
    seed: Seed
    route: list[str]
    start: Start
    steps: list[Step]


class Replay(Game):
    source: Annotated[str, about("solver, pinned or tutorial.")]


class Case(Game):
    """A short game that shows one rule."""

    name: str
    level: Annotated[dict[str, Any], about("As level.schema.json says.")]


class Earned(Record):
    charge: str
    keeper: str
    shape: _Cells


class Fired(Record):
    charge: str
    cell: str
    link: int
    reached: _Cells
    element: str | None = None
    paired: bool = False
    partner: str | None = None
    again: bool = False
    turned: dict[str, str] = {}
    targets: _Cells = []


class Hit(Record):
    was: Placed
    left: int


class Fall(Record):
    piece: str
    path: _Cells
    drawn: bool = False
    delivered: bool = False


class WaveEvents(Record):
    number: int
    matched: _Cells
    earned: list[Earned]
    fired: list[Fired]
    cleared: _Cells
    hit: list[Hit]
    added: list[Placed]
    after_clear: _Rows
    falls: list[Fall]
    multiplier: int
    points: int


class StepEvents(Record):
    waves: list[WaveEvents]
    ticked: list[Placed]
    added: list[Placed]
    settled: _Rows


class Events(Record):
    """What happened in one game."""

    opening: list[WaveEvents]
    steps: list[StepEvents]


class HashVector(Record):
    seed: Seed
    move: int
    column: int
    drawn: int
    key: Seed
    bits: Seed


class Listing(Record, kw_only=True):
    """A level, and the paths of its files."""

    number: int
    name: str
    moves: int | None = None
    seconds: int | None = None
    target: float | None
    state: str
    play_hash: str
    flow: list[str] = []
    charges: list[str] = []
    tutorial: bool = False
    episode: str = ""
    tier: str | None = None
    released: bool = False
    fields: dict[str, level_schema.FieldValue | None] = {}
    renamed_from: str | None = None
    level: str
    certificate: str | None = None
    thumbnail: str
    replays: str | None = None
    events: str | None = None
    rulebook: str | None = None
    rulebook_in_full: str | None = None


class Overridden(Record):
    file: str
    concern: str
    message: str


class Episode(Record):
    name: str
    first: int
    count: int


class RulesListing(Record):
    """The paths of a rulebook's files."""

    rulebook: str
    page: str
    sprites: str


class CaseListing(Record):
    name: str
    case: str
    events: str


class Manifest(Record, kw_only=True):
    export_format: int
    name: str
    rules_version: int
    solver_version: int
    bot: BotFields
    overridden: list[Overridden]
    episodes: list[Episode] = []
    fields: list[DefinitionFields] = []
    levels: list[Listing]
    rules: list[RulesListing]
    conformance: list[CaseListing]
    not_shown: Annotated[list[str], about("Rules that no game was found to show.")] = []
    sha256: dict[str, str]


def _list_of(record: type, title: str) -> dict[str, Any]:
    item = schema_of(record, title)
    head = {key: item.pop(key) for key in ("$schema", "title", "$defs")}
    return head | {"type": "array", "items": item}


def _pack() -> dict[str, Any]:
    """An entry with nothing else to say is written as its file's name."""
    schema = schema_of(ManifestFields, "Tilewright pack")
    for holder in (schema, schema["$defs"]["EpisodeFields"]):
        levels = holder["properties"]["levels"]
        levels["items"] = {"anyOf": [{"type": "string"}, levels["items"]]}
    return schema


def schemas(level_format: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each after the name of its sort of file."""
    yield "level", level_schema.json_schema(level_format)
    yield "rulebook", rulebook_schema.json_schema()
    yield "pack", _pack()
    records = {"manifest": Manifest, "certificate": CertificateFields, "case": Case}
    for name, record in records.items():
        yield name, schema_of(record, f"Tilewright {name}")
    for name, record in {"replays": Replay, "events": Events, "hash-vectors": HashVector}.items():
        yield name, _list_of(record, f"Tilewright {name}")
