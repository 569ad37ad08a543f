"""One attempt at a level, and the log of them that a playtester sends to the designer.

The log has one attempt a line, each with its own copy of the level. So it grows without being
rewritten, a crash can tear only its last line, and it replays after the level or its
rulebook has been edited.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.grid import Swap
from tilewright.engine.identity import play_hash
from tilewright.engine.level import MAX_SEED, Level
from tilewright.engine.mode import Mode
from tilewright.engine.position import Outcome
from tilewright.levels import level_file
from tilewright.levels.errors import FileError, NewerVersion, Problem, Source, name_some
from tilewright.levels.level_file.data import embedding
from tilewright.levels.level_file.rules import used_by
from tilewright.levels.limits import MAX_TABLE
from tilewright.levels.rulebook_file.pictures import without_pictures
from tilewright.levels.text import check_version, convert, decode, parse_json, read_text
from tilewright.levels.text.tables import is_workbook

# An attempt is still written as 1 unless its level is of format 2 or it took extra moves, which
# a reader of format 1 could not tell from a win within the budget.
FORMAT = 2
SUFFIX = ".jsonl"

_HEAD = 1024 * 1024  # bytes that show whether a file is a log; a line may hold a whole rulebook
_START = re.compile(r'\s*\{.{0,50}"attempt"\s*:', re.DOTALL)
_KEYS = ('"attempt"', '"level_hash"')
_MOST_NAMED = 20
_MOST_EXTRA = 1_000_000
_Count = Annotated[int, Meta(ge=0, lt=2**62)]
_Seconds = Annotated[float, Meta(ge=0, le=1e9)]


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """The level, mode, seed and route are all that it takes to play it again."""

    id: str
    player: str = ""
    pack: str = ""  # tells one pack's progress from another's
    file: str = ""  # the level's name in that pack
    day: date | None = None  # of a Daily
    level: Level
    level_hash: str
    rules_version: int = RULES_VERSION
    mode: Mode
    seed: int
    started: datetime
    route: tuple[Swap, ...] = ()
    times: tuple[float, ...] = ()  # seconds of play at each swap
    seconds: float = 0  # of play in all; pauses do not count
    outcome: Outcome = Outcome.PLAYING  # in a log: given up
    score: int = 0
    met: int = 0  # objectives
    hints: int = 0
    extra_moves: int = 0  # taken after running out; seconds, on a timed level

    @property
    def won_in_budget(self) -> bool:
        """Only such a win says how hard the level is."""
        return self.outcome is Outcome.WON and not self.extra_moves


class _Fields(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    id: str = msgspec.field(name="attempt")
    player: str = ""
    pack: str = ""
    file: str = ""
    day: date | None = None
    level_hash: str
    rules_version: _Count
    mode: Mode
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    started: Annotated[datetime, Meta(tz=True)]
    outcome: Outcome
    score: _Count
    met: _Count
    hints: _Count
    extra_moves: Annotated[int, Meta(ge=0, le=_MOST_EXTRA)] = 0
    seconds: _Seconds
    route: list[str] = msgspec.field(name="swaps")
    times: tuple[_Seconds, ...]
    level: dict[str, Any]


def dumps(attempt: Attempt) -> str:
    """One line of JSON, with the rules that the level uses, but none of their pictures."""
    rules = used_by(attempt.level)
    level = embedding(attempt.level, without_pictures(rules))
    values = {field.name: getattr(attempt, field.name) for field in fields(attempt)}
    values |= {"route": list(map(str, attempt.route)), "level": level}
    version = FORMAT if attempt.extra_moves else min(level["format"], FORMAT)
    return msgspec.json.encode(_Fields(format=version, **values)).decode() + "\n"


def loads(text: bytes | str, source: Source) -> Attempt:
    data = parse_json(text, source)
    check_version(data, source, FORMAT)
    given = convert(data, _Fields, source)
    level = level_file.from_data(given.level, source)
    if play_hash(level) != given.level_hash:
        raise FileError.at(source, "level", "this is not the level that was played")
    if len(given.times) != len(given.route):
        raise FileError.at(source, "times", "there must be one for each swap")
    try:
        route = tuple(map(Swap.parse, given.route))
    except ValueError as error:
        raise FileError.at(source, "swaps", str(error)) from None
    values = msgspec.structs.asdict(given)
    values.update(level=level, route=route)
    del values["format"]
    return Attempt(**values)


@dataclass(frozen=True)
class AttemptLog:
    attempts: tuple[Attempt, ...]
    skipped: tuple[Problem, ...] = ()  # lines that could not be read

    @property
    def damage(self) -> str:
        """Which lines were left out, and why the first was. Empty if none was."""
        if not self.skipped:
            return ""
        lines = name_some([problem.place for problem in self.skipped], _MOST_NAMED)
        first = self.skipped[0]
        return f"left out as damaged: {lines} ({first if self.skipped[1:] else first.cause})"


def is_log(path: Source) -> bool:
    """Told from its first lines, whatever it is called and however their keys are ordered."""
    try:
        with Path(path).open("rb") as stream:
            head = stream.read(_HEAD)
        text = "" if is_workbook(head) else decode(head, path)
    except (OSError, FileError):
        return False
    lines = (line for line in text.splitlines() if line.lstrip().startswith("{"))
    return bool(_START.match(text)) or any(all(key in line for key in _KEYS) for line in lines)


def read_log(path: Source) -> AttemptLog:
    """A damaged line costs only itself. Raises FileError if no line is an attempt."""
    attempts, skipped = [], []
    for number, line in enumerate(read_text(path, MAX_TABLE).split("\n"), 1):
        try:
            if line.strip():
                attempts.append(loads(line, path))
        except NewerVersion:
            raise
        except FileError as error:
            first = error.problems[0]
            cause = first.cause if first.place.startswith("line ") else str(first)
            skipped.append(Problem(f"line {number}", cause))
    if not attempts:
        raise FileError(path, skipped or "the log holds no attempts")
    return AttemptLog(tuple(distinct(attempts)), tuple(skipped))


def append(attempt: Attempt, path: Path) -> None:
    """Raises OSError."""
    with path.open("a+b") as stream:
        if stream.seek(0, os.SEEK_END):
            stream.seek(-1, os.SEEK_END)
            if stream.read(1) != b"\n":  # torn by a crash
                stream.write(b"\n")
        stream.write(dumps(attempt).encode())
        stream.flush()
        os.fsync(stream.fileno())


def distinct(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Each attempt once: a log that is sent again repeats all that the last one held."""
    return list({attempt.id: attempt for attempt in attempts}.values())


@dataclass(frozen=True)
class Tally:
    """People's results on one version of one level, in one mode."""

    level: Level
    level_hash: str
    mode: Mode
    played: tuple[Attempt, ...]

    @property
    def attempts(self) -> int:
        return len(self.played)

    @property
    def wins(self) -> int:
        """Within the budget."""
        return sum(attempt.won_in_budget for attempt in self.played)

    @property
    def wins_with_extra_moves(self) -> int:
        return sum(attempt.outcome is Outcome.WON for attempt in self.played) - self.wins

    @property
    def players(self) -> int:
        return len({attempt.player for attempt in self.played})

    @property
    def mean_score(self) -> float:
        return sum(attempt.score for attempt in self.played) / self.attempts


def tally(logs: Iterable[AttemptLog], mode: Mode = Mode.CAMPAIGN) -> list[Tally]:
    """In the order first played. An attempt that was given up, or took extra moves, is a loss."""
    groups: defaultdict[str, list[Attempt]] = defaultdict(list)
    for attempt in distinct(attempt for log in logs for attempt in log.attempts):
        if attempt.mode is mode:
            groups[attempt.level_hash].append(attempt)
    return [Tally(group[-1].level, key, mode, tuple(group)) for key, group in groups.items()]
