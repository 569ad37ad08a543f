"""A pack's manifest: its fields, and how they are read."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta

from tilewright.levels.errors import FileError, Problem, Source, quote
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack.tiers import Tiers
from tilewright.levels.schema import BotFields, Plays, Record, Seed, Share
from tilewright.levels.text.records import check_version, convert, item_place
from tilewright.levels.text.tolerant_json import parse_json

MANIFEST = "pack.json"
FORMAT = 2
PLAYS, TOLERANCE = 1000, 0.03

_FILE_NAME = re.compile(r"(?![a-zA-Z]:)[^/\\\0]{1,255}")
_PYTHON_FILE = re.compile(r"\.py\w?\s*(:|$)|^custom ", re.IGNORECASE)
_EASIEST = 0.99

MAX_BOUND = 999
Bound = Annotated[float, Meta(ge=-MAX_BOUND, le=MAX_BOUND)]


@dataclass(frozen=True)
class Entry:
    file: str  # its name in the pack's folder
    target: float | None = None  # in place of the curve's


@dataclass(frozen=True)
class TargetCurve:
    """Win rates on a straight line from the first level to the last, with regular breathers."""

    start: float = 0.92
    end: float = 0.5
    easier_every: int = 5  # 0 for none
    easier_by: float = 0.06

    def at(self, index: int, count: int) -> float:
        target = self.start + (self.end - self.start) * index / max(count - 1, 1)
        if self.is_breather(index):
            target = max(target, min(target + self.easier_by, _EASIEST))
        return round(target, 4)

    def is_breather(self, index: int) -> bool:
        return self.easier_every > 0 and (index + 1) % self.easier_every == 0


class EntryFields(Record):
    file: str
    target: Share | None = None


class CurveFields(Record):
    start: Share
    end: Share
    easier_every: Annotated[int, Meta(ge=0, le=MAX_PACK_LEVELS)] = 0
    easier_by: Share = TargetCurve.easier_by


class TierFields(Record):
    normal: Bound = Tiers().normal
    hard: Bound = Tiers().hard
    very_hard: Bound = Tiers().very_hard


class ManifestFields(Record):
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = 1
    name: str = ""
    curve: CurveFields | None = None
    bot: BotFields | None = None
    plays: Plays = PLAYS
    seed: Seed = 0
    tolerance: Share = TOLERANCE
    tiers: TierFields | None = None
    levels: Annotated[tuple[EntryFields, ...], Meta(max_length=MAX_PACK_LEVELS)] = ()


EMPTY = ManifestFields()


def is_level_name(name: str) -> bool:
    """Whether a file of this name in a pack's folder is taken for a level."""
    lower = name.lower()
    other = lower == MANIFEST or lower.startswith(".") or lower.endswith(".schema.json")
    return lower.endswith(".json") and not other


def parse(data: bytes, source: Source) -> ManifestFields:
    given = parse_json(data, source)
    check_version(given, source, FORMAT)
    if isinstance(given, dict):  # a level, or a bot, may be given by its name alone
        for key, value in given.items():
            if key.lower() == "levels" and isinstance(value, list):
                given[key] = [{"file": one} if isinstance(one, str) else one for one in value]
            elif key.lower() == "bot" and isinstance(value, str):
                given[key] = {"name": value}
    fields = convert(given, ManifestFields, source)
    if problems := list(_problems(fields)):
        raise FileError(source, problems)
    return fields


def _problems(fields: ManifestFields) -> Iterator[Problem]:
    if fields.bot is not None and _PYTHON_FILE.search(fields.bot.name):
        cause = "a pack names a built-in bot or a policy file, never Python code"
        yield Problem("bot.name", cause)
    if not (bounds := tiers(fields)).rise:
        given = ", ".join(f"{name} {bound:g}" for name, bound in bounds._asdict().items())
        yield Problem("tiers", f"each tier must begin above the one before, not {given}")
    seen: set[str] = set()
    for index, entry in enumerate(fields.levels):
        if not _FILE_NAME.fullmatch(entry.file) or not is_level_name(entry.file):
            cause = f"{quote(entry.file)} is not the name of a level file in the pack's own folder"
            yield Problem(item_place("levels", index), cause)
        elif entry.file in seen:
            yield Problem(item_place("levels", index), f"{quote(entry.file)} is listed twice")
        seen.add(entry.file)


def entries(fields: ManifestFields, present: Collection[str]) -> list[Entry]:
    """The listed levels, each under the name that its file has on this disk.

    Windows and macOS ignore case, and macOS stores an accent apart from its letter.
    """
    listed = {entry.file for entry in fields.levels}
    unclaimed = {_caseless(name): name for name in sorted(present) if name not in listed}
    return [
        Entry(
            one.file if one.file in present else unclaimed.pop(_caseless(one.file), one.file),
            one.target,
        )
        for one in fields.levels
    ]


def curve(fields: ManifestFields) -> TargetCurve | None:
    return TargetCurve(**msgspec.structs.asdict(fields.curve)) if fields.curve else None


def tiers(fields: ManifestFields) -> Tiers:
    return Tiers(*msgspec.structs.astuple(fields.tiers)) if fields.tiers else Tiers()


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
