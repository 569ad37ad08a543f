"""Patches as JSON, for the clipboard and for the stamps kept in the user's data folder."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from tilewright.editor.edits.patches import Patch, place
from tilewright.editor.edits.shapes import Area
from tilewright.editor.folders import data_dir
from tilewright.engine.grid import Cell
from tilewright.engine.identity import plays_classic
from tilewright.engine.level import DEALT, MAX_SIDE, MIN_KINDS, MIN_SIDE, Level, Refill
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, Source
from tilewright.levels.level_file import from_data, to_data
from tilewright.levels.schema import Record
from tilewright.levels.text import check_version, convert, dump_json, parse_json, read_bytes

# Format 2 is format 1 with a level that embeds its rules.
FORMAT = 2

_Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class _Fields(Record):
    format: int
    name: str
    rows: _Side
    columns: _Side
    level: dict[str, Any]  # with the patch at its top left, so that a level's checks apply


@dataclass(frozen=True)
class Stamp:
    name: str
    patch: Patch

    @property
    def path(self) -> Path:
        """Named by a digest, as a stamp's name may hold what no file's name can."""
        return _folder() / f"{hashlib.sha256(self.name.encode()).hexdigest()[:16]}.json"


def _folder() -> Path:
    return data_dir() / "stamps"


def dumps(stamp: Stamp) -> str:
    patch = stamp.patch
    spare = "".join(kind for kind in Level.kinds if kind not in patch.kinds)
    rulebook = patch.level.rulebook.only(each.id for each in patch.elements)
    blank = Level(
        (DEALT * max(patch.cols, MIN_SIDE),) * max(patch.rows, MIN_SIDE),
        moves=1,
        kinds=patch.kinds + spare[: max(0, MIN_KINDS - len(patch.kinds))],
        palette=patch.level.palette,
        rulebook=rulebook,
        rules=replace(rulebook.rules, boosters=()),
    )
    # Its flow is kept as it is, since what is a default here need not be where it lands.
    level = replace(place(blank, patch, Cell(0, 0)).level, flow=patch.level.flow, refill=Refill())
    if plays_classic(level):
        level = replace(level, rulebook=CLASSIC)
    fields = {"name": stamp.name, "rows": patch.rows, "columns": patch.cols}
    return dump_json(
        {"format": 1 if plays_classic(level) else FORMAT, **fields, "level": to_data(level)}
    )


def loads(text: bytes | str, source: Source) -> Stamp:
    data = parse_json(text, source)
    check_version(data, source, FORMAT)
    fields = convert(data, _Fields, source)
    level = from_data(fields.level, source)
    if fields.rows > level.rows or fields.columns > level.cols:
        raise FileError.at(source, "rows, columns", "the stamp is larger than its board")
    return Stamp(fields.name, Patch(level).part(Area.at(Cell(0, 0), fields.rows, fields.columns)))


def save(stamp: Stamp) -> Path:
    """Takes the place of a stamp of the same name, unless a newer Tilewright wrote that one."""
    if stamp.path.exists():
        loads(read_bytes(stamp.path), stamp.path)
    stamp.path.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(stamp.path, dumps(stamp))
    return stamp.path


def load_all() -> tuple[dict[Path, Stamp], list[FileError]]:
    """The stamps by name, and the faults of the files that could not be read."""
    stamps, faults = {}, []
    for path in _folder().glob("[!.]*.json"):
        try:
            stamps[path] = loads(read_bytes(path), path)
        except FileError as fault:
            faults.append(fault)
    return dict(sorted(stamps.items(), key=lambda item: item[1].name.casefold())), faults
