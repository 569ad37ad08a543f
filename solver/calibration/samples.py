"""Pairs what players did with the levels that they did it on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path, PurePath

from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels import attempts
from tilewright.levels.errors import FileError, name_some, quote
from tilewright.levels.pack import Pack
from tilewright.levels.text import parse_int
from tilewright.solver.calibration.telemetry import Results, read_telemetry
from tilewright.solver.watch import Watch

_BEFORE_NUMBER = re.compile(r"^(level|lvl|stage|l)?[\s_#-]*", re.IGNORECASE)
_MOST_NAMED = 8


class Numbering(StrEnum):
    """What a level's number in a table refers to."""

    FILE = "file"  # the number in its file's name
    POSITION = "position"  # its place in the pack, from 1


class AmbiguousNumbers(FileError):
    """The table's numbers could be read either way, and the two disagree."""


@dataclass(frozen=True)
class Sample:
    name: str
    level: Level
    attempts: int = 0  # none for a level of the pack that nobody has played
    wins: int = 0
    path: Path | None = None


@dataclass
class Samples:
    samples: list[Sample] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, index: int, tried: int, won: int) -> None:
        sample = self.samples[index]
        self.samples[index] = replace(
            sample, attempts=sample.attempts + tried, wins=sample.wins + won
        )


def gather(
    sources: Sequence[Path],
    pack: Pack | None,
    numbering: Numbering | None = None,
    watch: Watch | None = None,
) -> Samples:
    """From tables, which name the pack's levels, and attempt logs, which hold their own."""
    sources = list({path.resolve(): path for path in sources}.values())
    logs = [path for path in sources if attempts.is_log(path)]
    watch = watch or Watch()
    tables = {
        path: read_telemetry(path, watch.part(0, 0.5)) for path in sources if path not in logs
    }
    found = Samples()
    names = None if pack is None else _Names(pack, found, watch.part(0.5, 1))
    for path, telemetry in tables.items():
        if names is None:
            raise FileError(path, "a table only names its levels; give the pack that holds them")
        found.notes += telemetry.notes
        names.add(path, telemetry.results, numbering)
    if logs:
        _add_logs(logs, found)
    return found


def _add_logs(paths: Sequence[Path], found: Samples) -> None:
    by_hash = {play_hash(sample.level): index for index, sample in enumerate(found.samples)}
    for tally in attempts.tally(map(attempts.read_log, paths)):
        if tally.level_hash in by_hash:
            found.add(by_hash[tally.level_hash], tally.attempts, tally.wins)
        else:
            name = f"{tally.level.name or 'Level'} ({tally.level_hash[:6]})"
            found.samples.append(Sample(name, tally.level, tally.attempts, tally.wins))


class _Names:
    """The ways in which a table may name a pack's levels. Each leads to a sample's index."""

    def __init__(self, pack: Pack, found: Samples, watch: Watch) -> None:
        self._found = found
        self._by_file: dict[str, int] = {}
        self._by_name: dict[str, list[int]] = {}
        self._by_number: dict[Numbering, dict[int, int]] = {way: {} for way in Numbering}
        numbers = []
        for place, entry in enumerate(pack.entries):
            watch.report(place / len(pack.entries), "Reading the pack")
            try:
                level = pack.level(place)
            except FileError as error:
                found.notes.append(f"{entry.file} was left out: {error.problems[0]}")
                continue
            index, stem = len(found.samples), PurePath(entry.file).stem
            path = None if pack.read_only else pack.path_of(place)
            found.samples.append(Sample(level.name or stem, level, path=path))
            self._by_file |= {_fold(entry.file): index, _fold(stem): index}
            self._by_name.setdefault(_fold(level.name), []).append(index)
            self._by_number[Numbering.POSITION][place + 1] = index
            if digits := re.findall(r"\d{1,9}", stem, re.ASCII):
                numbers.append((int(digits[0]), index))
        if len(dict(numbers)) == len(numbers):
            self._by_number[Numbering.FILE] = dict(numbers)

    def add(self, path: Path, results: Sequence[Results], numbering: Numbering | None) -> None:
        numbers = {r.level: n for r in results if (n := _number(r.level)) is not None}
        by_number = self._by_number[numbering or self._numbering(path, set(numbers.values()))]
        unknown = []
        for result in results:
            index = by_number.get(numbers.get(result.level, -1))
            if index is None and not result.level.isdigit():
                index = self._named(path, result.level)
            if index is None:
                unknown.append(result.level)
            else:
                self._found.add(index, result.attempts, result.wins)
        listed = name_some([quote(name) for name in unknown], _MOST_NAMED)
        if len(unknown) == len(results):
            cause = "name each level by its file, its name or its number"
            raise FileError(path, f"none of its levels ({listed}) is in the pack; {cause}")
        if unknown:
            self._found.notes.append(f"{path.name}: not in the pack, so left out: {listed}")

    def _named(self, path: Path, name: str) -> int | None:
        if (index := self._by_file.get(_fold(name))) is not None:
            return index
        named = self._by_name.get(_fold(name), [])
        if len(named) > 1:
            cause = f"{len(named)} levels of the pack are called {quote(name)}; use file names"
            raise FileError(path, cause)
        return named[0] if named else None

    def _numbering(self, path: Path, numbers: set[int]) -> Numbering:
        """The reading of the numbers that fits, where only one does or both agree."""
        by_file, by_position = (
            {n: index for n, index in self._by_number[way].items() if n in numbers}
            for way in Numbering
        )
        if 0 in numbers and 0 not in by_file:
            cause = "its levels count from 0, and the pack's from 1; renumber them or use names"
            raise FileError(path, cause)
        if by_file.items() <= by_position.items():
            return Numbering.POSITION
        if by_file.keys() > by_position.keys():
            return Numbering.FILE
        raise AmbiguousNumbers(
            path,
            "its level numbers could be those in the files' names or positions in the pack, "
            "and the two differ; say which with --numbering",
        )


def _number(name: str) -> int | None:
    """Of a level that is called 12, "Level 12" or "L012"."""
    try:
        return parse_int(_BEFORE_NUMBER.sub("", name))
    except ValueError:
        return None


def _fold(name: str) -> str:
    return " ".join(name.casefold().split())
