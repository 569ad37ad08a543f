"""A pack's manifest: its fields, and how they are read."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, astuple

from tilewright.engine import level as model
from tilewright.engine.certificate import BotSpec
from tilewright.levels.errors import FileError, Problem, Source, quote
from tilewright.levels.level_file.data import bot_spec
from tilewright.levels.limits import MAX_EPISODES, MAX_PACK_LEVELS
from tilewright.levels.pack import studio_fields
from tilewright.levels.pack.parts import Budgets, Defaults, Entry, Episode, TargetCurve
from tilewright.levels.pack.studio_fields import FieldType, StudioField
from tilewright.levels.pack.tiers import Tier, Tiers, TierTargets
from tilewright.levels.schema import BotFields, FieldValue, Plays, Record, Seed, Share
from tilewright.levels.text.records import check_version, convert, item_place
from tilewright.levels.text.tolerant_json import parse_json

MANIFEST = "pack.json"
FORMAT = 2
PLAYS, TOLERANCE = 1000, 0.03
MAX_BOUND = 999
MAX_EPISODE_NAME = 100
MAX_PATTERN = 200

_FILE_NAME = re.compile(r"(?![a-zA-Z]:)[^/\\\0]{1,255}")
_PYTHON_FILE = re.compile(r"\.py\w?\s*(:|$)|^custom ", re.IGNORECASE)
_KINDS = re.compile(rf"(?!.*(.).*\1)[A-Z]{{{model.MIN_KINDS},{model.MAX_KINDS}}}")

_Bound = Annotated[float, Meta(ge=-MAX_BOUND, le=MAX_BOUND)]
_Target = Annotated[float, Meta(gt=0, le=1)]
_Moves = Annotated[int, Meta(ge=1, le=model.MAX_MOVES)]
_Side = Annotated[int, Meta(ge=model.MIN_SIDE, le=model.MAX_SIDE)]
_Name = Annotated[str, Meta(max_length=studio_fields.MAX_NAME)]


class MarkFields(Record, kw_only=True):
    """What the pack says of one level."""

    target: Share | None = None
    tier: Tier | None = None
    released: Annotated[str, Meta(max_length=100)] = ""


class EntryFields(MarkFields, kw_only=True):
    file: str


_Levels = Annotated[tuple[EntryFields, ...], Meta(max_length=MAX_PACK_LEVELS)]


class CurveFields(Record):
    start: Share
    end: Share
    easier_every: Annotated[int, Meta(ge=0, le=MAX_PACK_LEVELS)] = 0
    easier_by: Share = TargetCurve.easier_by


class TierFields(Record):
    normal: _Bound = Tiers().normal
    hard: _Bound = Tiers().hard
    very_hard: _Bound = Tiers().very_hard


class TierTargetFields(Record):
    easy: _Target = TierTargets().easy
    normal: _Target = TierTargets().normal
    hard: _Target = TierTargets().hard
    very_hard: _Target = TierTargets().very_hard


class EpisodeFields(Record):
    name: Annotated[str, Meta(max_length=MAX_EPISODE_NAME)]
    curve: CurveFields | None = None
    length: Annotated[int, Meta(ge=1, le=MAX_PACK_LEVELS)] = Episode.length
    pattern: Annotated[tuple[Tier, ...], Meta(max_length=MAX_PATTERN)] = ()
    budgets: tuple[_Moves, _Moves] | None = None
    levels: _Levels = ()


class DefaultFields(Record):
    rows: _Side | None = None
    columns: _Side | None = None
    kinds: str | None = None
    moves: _Moves | None = None
    budget_locked: bool = False


class DefinitionFields(Record):
    name: _Name
    type: FieldType
    choices: Annotated[tuple[_Name, ...], Meta(max_length=studio_fields.MAX_CHOICES)] = ()
    default: FieldValue | None = None


class ManifestFields(Record):
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = 1
    name: str = ""
    curve: CurveFields | None = None
    bot: BotFields | None = None
    plays: Plays = PLAYS
    seed: Seed = 0
    tolerance: Share = TOLERANCE
    tiers: TierFields | None = None
    tier_targets: TierTargetFields | None = None
    budgets: tuple[_Moves, _Moves] | None = None
    defaults: DefaultFields | None = None
    fields: Annotated[tuple[DefinitionFields, ...], Meta(max_length=model.MAX_FIELDS)] = ()
    episodes: Annotated[tuple[EpisodeFields, ...], Meta(max_length=MAX_EPISODES)] = ()
    levels: _Levels = ()


EMPTY = ManifestFields()


def is_level_name(name: str) -> bool:
    """Whether a file of this name in a pack's folder is taken for a level."""
    lower = name.lower()
    other = lower == MANIFEST or lower.startswith(".") or lower.endswith(".schema.json")
    return lower.endswith(".json") and not other


def parse(data: bytes, source: Source) -> ManifestFields:
    given = parse_json(data, source)
    check_version(given, source, FORMAT)
    _spell_out(given)
    fields = convert(given, ManifestFields, source)
    if problems := [
        *_setting_problems(fields),
        *_episode_problems(fields),
        *_list_problems(fields),
    ]:
        raise FileError(source, problems)
    return fields


def _spell_out(given: object) -> None:
    """A level, or a bot, may be given by its name alone."""
    if not isinstance(given, dict):
        return
    for key, value in given.items():
        if key.lower() == "levels" and isinstance(value, list):
            given[key] = [{"file": one} if isinstance(one, str) else one for one in value]
        elif key.lower() == "bot" and isinstance(value, str):
            given[key] = {"name": value}
        elif key.lower() == "episodes" and isinstance(value, list):
            for episode in value:
                _spell_out(episode)


def _setting_problems(fields: ManifestFields) -> Iterator[Problem]:
    if fields.bot is not None and _PYTHON_FILE.search(fields.bot.name):
        cause = "a pack names a built-in bot or a policy file, never Python code"
        yield Problem("bot.name", cause)
    if not (bounds := _tiers(fields)).rise:
        given = ", ".join(f"{name} {bound:g}" for name, bound in bounds._asdict().items())
        yield Problem("tiers", f"each tier must begin above the one before, not {given}")
    yield from _range_problems("budgets", fields.budgets)
    if (kinds := fields.defaults and fields.defaults.kinds) and not _KINDS.fullmatch(kinds):
        cause = f'give {model.MIN_KINDS} to {model.MAX_KINDS} different capitals, like "ROYGB"'
        yield Problem("defaults.kinds", cause)
    for index, cause in studio_fields.definition_faults(_definitions(fields)):
        yield Problem(item_place("fields", index), cause)


def _range_problems(place: str, budgets: tuple[int, int] | None) -> Iterator[Problem]:
    if budgets and budgets[0] > budgets[1]:
        yield Problem(place, f"the fewest moves come first, like {sorted(budgets)}")


def _episode_problems(fields: ManifestFields) -> Iterator[Problem]:
    if fields.episodes and fields.levels:
        yield Problem("levels", "a pack with episodes lists each level in its episode")
    seen: set[str] = set()
    for index, episode in enumerate(fields.episodes):
        place = item_place("episodes", index)
        if not episode.name.strip():
            yield Problem(place, "an episode needs a name")
        elif episode.name in seen:
            yield Problem(place, f"there are two episodes called {quote(episode.name)}")
        seen.add(episode.name)
        if episode.curve and episode.pattern:
            yield Problem(place, "it has both a curve and a pattern; keep one")
        yield from _range_problems(f"{place}.budgets", episode.budgets)


def _list_problems(fields: ManifestFields) -> Iterator[Problem]:
    lists = {"levels": fields.levels} | {
        f"{item_place('episodes', index)}.levels": episode.levels
        for index, episode in enumerate(fields.episodes)
    }
    seen: set[str] = set()
    for place, levels in lists.items():
        for index, one in enumerate(levels):
            if not _FILE_NAME.fullmatch(one.file) or not is_level_name(one.file):
                cause = (
                    f"{quote(one.file)} is not the name of a level file in the pack's own folder"
                )
                yield Problem(item_place(place, index), cause)
            elif one.file in seen:
                yield Problem(item_place(place, index), f"{quote(one.file)} is listed twice")
            seen.add(one.file)


def entry(file: str, marks: MarkFields, episode: str) -> Entry:
    return Entry(file, marks.target, episode=episode, tier=marks.tier, released=marks.released)


def entries(fields: ManifestFields) -> list[Entry]:
    lists = [("", fields.levels), *((episode.name, episode.levels) for episode in fields.episodes)]
    return [entry(one.file, one, episode) for episode, levels in lists for one in levels]


def as_on_disk(listed: Sequence[Entry], present: Collection[str]) -> list[Entry]:
    """Each under the name that its file has on this disk.

    Windows and macOS ignore case, and macOS stores an accent apart from its letter.
    """
    files = {one.file for one in listed}
    unclaimed = {_caseless(name): name for name in sorted(present) if name not in files}
    return [
        one
        if one.file in present
        else replace(one, file=unclaimed.pop(_caseless(one.file), one.file))
        for one in listed
    ]


def settings(fields: ManifestFields) -> dict[str, Any]:
    """A Pack's arguments, but for its folder, name and entries."""
    targets = fields.tier_targets
    return {
        "curve": _curve(fields.curve),
        "bot": bot_spec(fields.bot) if fields.bot else BotSpec(),
        "plays": fields.plays,
        "seed": fields.seed,
        "tolerance": fields.tolerance,
        "tiers": _tiers(fields),
        "tier_targets": TierTargets(*astuple(targets)) if targets else TierTargets(),
        "budgets": _budgets(fields.budgets),
        "defaults": Defaults(**asdict(fields.defaults)) if fields.defaults else Defaults(),
        "fields": _definitions(fields),
        "episodes": tuple(
            Episode(it.name, _curve(it.curve), it.length, it.pattern, _budgets(it.budgets))
            for it in fields.episodes
        ),
    }


def _curve(given: CurveFields | None) -> TargetCurve | None:
    return TargetCurve(**asdict(given)) if given else None


def _budgets(given: tuple[int, int] | None) -> Budgets | None:
    return Budgets(*given) if given else None


def _tiers(fields: ManifestFields) -> Tiers:
    return Tiers(*astuple(fields.tiers)) if fields.tiers else Tiers()


def _definitions(fields: ManifestFields) -> tuple[StudioField, ...]:
    return tuple(StudioField(**asdict(each)) for each in fields.fields)


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
