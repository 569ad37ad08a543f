"""Pairs what players did with the levels that they did it on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.levels import attempts
from tilewright.levels.errors import FileError, name_some, quote
from tilewright.levels.pack import Pack
from tilewright.solver.calibration.columns import Chosen, Layout, has_heading, named
from tilewright.solver.calibration.naming import Names, Numbering
from tilewright.solver.calibration.telemetry import Telemetry, read_telemetry
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_MOST_NAMED = 8


@dataclass(frozen=True)
class Sample:
    name: str
    level: Level
    attempts: int = 0  # none for a level of the pack that nobody has played
    wins: int = 0
    path: Path | None = None
    file: str = ""  # in the pack


@dataclass
class Samples:
    samples: list[Sample] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)  # of each table
    numbering: Numbering | None = None  # if the tables number their levels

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
    *,
    columns: Chosen | None = None,
    on_layout: Callable[[Layout], object] = lambda _: None,
) -> Samples:
    """From tables, which name the pack's levels, and attempt logs, which hold their own.

    A chosen heading holds for every table that has it.
    """
    sources = list({path.resolve(): path for path in sources}.values())
    logs = [p for p in sources if p.suffix.lower() == attempts.SUFFIX or attempts.is_log(p)]
    watch, found, columns = watch or Watch(), Samples(), columns or {}
    paths = [path for path in sources if path not in logs]

    def hear(layout: Layout) -> None:
        found.layouts.append(layout)
        on_layout(layout)
        if len(found.layouts) == len(paths):
            _check_chosen(paths[-1], found.layouts, columns)

    tables = {path: read_telemetry(path, watch.part(0, 0.5), columns, hear) for path in paths}
    if pack is not None:
        indexes = _add_pack(pack, found, watch.part(0.5, 1))
        _add_tables(tables, pack, indexes, numbering, found)
    elif tables:
        raise FileError(paths[0], "a table only names its levels; give the pack that holds them")
    if logs:
        _add_logs(logs, found, watch)
    return found


def _check_chosen(path: Path, layouts: Sequence[Layout], columns: Chosen) -> None:
    headings = list(dict.fromkeys(heading for each in layouts for heading in each.headings))
    for heading in filter(None, columns.values()):
        if not has_heading(headings, heading):
            cause = f"no column is headed {quote(heading)}; there are {named(headings)}"
            raise FileError(path, cause)


def _add_pack(pack: Pack, found: Samples, watch: Watch) -> dict[int, int]:
    """The sample of each place in the pack whose level can be read."""
    indexes = {}
    for place, entry in enumerate(pack.entries):
        watch.report(place / len(pack.entries), "Reading the pack")
        try:
            level = pack.level(place)
        except FileError as error:
            found.notes.append(f"{entry.file} was left out: {error.problems[0]}")
            continue
        indexes[place] = len(found.samples)
        name = level.name or PurePath(entry.file).stem
        path = None if pack.read_only else pack.path_of(place)
        found.samples.append(Sample(name, level, path=path, file=entry.file))
    return indexes


def _add_tables(
    tables: Mapping[Path, Telemetry],
    pack: Pack,
    indexes: Mapping[int, int],
    numbering: Numbering | None,
    found: Samples,
) -> None:
    if not tables:
        return
    files = [entry.file for entry in pack.entries]
    called = {place: found.samples[index].level.name for place, index in indexes.items()}
    names = Names(files, [called.get(place, "") for place in range(len(files))])
    labels = (result.level for table in tables.values() for result in table.results)
    found.numbering = numbering or names.numbering(next(iter(tables)), labels)
    for path, table in tables.items():
        found.notes += table.notes
        unknown, shared = [], []
        for result in table.results:
            places = names.places(result.level, found.numbering)
            if not places:
                unknown.append(quote(result.level))
            elif len(places) > 1:
                both = name_some([files[place] for place in places], 3)
                shared.append(f"{quote(result.level)} ({both})")
            elif places[0] in indexes:
                found.add(indexes[places[0]], result.attempts, result.wins)
        listed = name_some(unknown, _MOST_NAMED)
        if len(unknown) == len(table.results):
            cause = "name each level by its file, its name or its number"
            raise FileError(path, f"none of its levels ({listed}) is in the pack; {cause}")
        if unknown:
            found.notes.append(f"{path.name}: not in the pack, so left out: {listed}")
        if shared:
            cause = "could be more than one level, so left out until they are named by file"
            found.notes.append(f"{path.name}: {cause}: {name_some(shared, _MOST_NAMED)}")


def _add_logs(paths: Sequence[Path], found: Samples, watch: Watch) -> None:
    logs = []
    for path in paths:
        watch.report(1, f"Reading {path.name}")
        logs.append(log := attempts.read_log(path))
        if log.skipped:
            found.notes.append(f"{path.name}: {log.damage}")
    by_hash = {play_hash(sample.level): index for index, sample in enumerate(found.samples)}
    tallies = attempts.tally(logs)
    for tally in tallies:
        if tally.level_hash in by_hash:
            found.add(by_hash[tally.level_hash], tally.attempts, tally.wins)
        else:
            name = f"{tally.level.name or 'Level'} ({tally.level_hash[:6]})"
            found.samples.append(Sample(name, tally.level, tally.attempts, tally.wins))
    if extra := sum(tally.wins_with_extra_moves for tally in tallies):
        found.notes.append(f"counted as lost: {counted(extra, 'win')} with extra moves")
    if others := {one.id for log in logs for one in log.attempts if one.mode is not Mode.CAMPAIGN}:
        found.notes.append(f"left out: {counted(len(others), 'attempt')} outside Campaign mode")
