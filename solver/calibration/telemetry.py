"""Reads a studio's table of attempts and wins, by player and level or as totals by level."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

import numpy as np

from tilewright.levels.errors import FileError, Problem, quote
from tilewright.levels.text import Row, parse_number, stream_sheets
from tilewright.solver.calibration.columns import Chosen, Column, Header, Layout, named
from tilewright.solver.calibration.counts import Counts, Impossible
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_HEADER_WITHIN = 30  # rows of a sheet
_ENOUGH_PROBLEMS = 100
_ROWS_A_REPORT = 1000
_MOST_IMPOSSIBLE = 0.1  # of the rows. Real exports have about a hundredth
_CELLS_TO_JUDGE = 20  # whether a column holds numbers
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|all levels|average|overall):?", re.IGNORECASE)


@dataclass(frozen=True)
class Results:
    """What all players together did on one level, which is named as the table names it."""

    level: str
    attempts: int
    wins: int


@dataclass(frozen=True)
class Telemetry:
    results: tuple[Results, ...]
    notes: tuple[str, ...]  # on whatever was left out or looks odd


def read_telemetry(
    path: Path,
    watch: Watch | None = None,
    chosen: Chosen | None = None,
    on_layout: Callable[[Layout], object] = lambda _: None,
) -> Telemetry:
    """CSV, TSV or xlsx. Raises FileError with every row that cannot be read.

    `on_layout` hears of the columns first, so that others can be chosen if these are refused.
    """
    watch = watch or Watch()
    sheets = stream_sheets(path, on_row=lambda n: watch.report(0, f"Reading row {n:,}"))
    headed = [(name, *_headed(rows, chosen or {})) for name, rows in sheets]
    header = _likeliest([each for _, each, _ in headed])
    on_layout(header.layout(path.name))
    if not header.columns:
        cause = "no row of headings was found; the table needs level, num_attempts, num_success"
        raise FileError(path, f"{cause}, or its columns chosen (--column level=HEADING)")
    sums = _Sums()
    for name, own, rows in headed:
        # A sheet with other columns is likely a summary of the same attempts.
        if own.columns.keys() != header.columns.keys():
            sums.notes.append(f"sheet {quote(name)} was not read")
        elif problems := own.problems():
            raise FileError(path, problems)
        else:
            sums.add(f"sheet {quote(name)}, " if name else "", own, rows, watch)
    notes = sums.checked(path)
    results = tuple(Results(level, n, sums.wins[level]) for level, n in sums.attempts.items())
    return Telemetry(results, tuple(f"{path.name}: {note}" for note in notes))


def _headed(rows: Iterator[Row], chosen: Chosen) -> tuple[Header, Iterable[Row]]:
    """A sheet's headings, and the rows below them."""
    top = list(islice(rows, _HEADER_WITHIN))
    headers = [Header(row, chosen) for row in top]
    header = _likeliest(headers)
    return header, chain(top[headers.index(header) + 1 :], rows)


def _likeliest(headers: Sequence[Header]) -> Header:
    """The first that will do, or else the one to complain about."""
    return next((h for h in headers if h.suffices), max(headers, key=lambda h: h.likelihood))


@dataclass
class _Some:
    """Rows of one sort. There may be millions, so only the first few are kept."""

    count: int = 0
    first: list[Problem] = field(default_factory=list)

    def add(self, place: str, cause: str = "") -> None:
        self.count += 1
        if len(self.first) <= _ENOUGH_PROBLEMS:
            self.first.append(Problem(place, cause))

    def note(self, what: str) -> list[str]:
        more = f" and {self.count - 1:,} more" * (self.count > 1)
        return [f"{self.first[0].place}{more}: {what}"] if self.count else []


class _Sums:
    """The sheets of one file, added up a row at a time."""

    def __init__(self) -> None:
        self.attempts: Counter[str] = Counter()
        self.wins: Counter[str] = Counter()
        self.notes: list[str] = []
        self._unreadable, self._impossible, self._skipped = _Some(), _Some(), _Some()
        self._rows = self._extra_wins = 0
        self._episodes: dict[str, str] = {}  # by level
        self._restarts = False  # which is said once

    def add(self, sheet: str, header: Header, rows: Iterable[Row], watch: Watch) -> None:
        columns = header.columns
        if Column.RATE in columns:  # its scale is judged from the whole column
            rows = list(rows)
        counts, unread = Counts(header, rows), _Unread(header)
        unique = {Column.PLAYER, Column.DAY, Column.ATTEMPTS} <= columns.keys()
        hashes, numbers = array("q"), array("q")
        for done, row in enumerate(rows):
            if done % _ROWS_A_REPORT == 0:
                watch.report(0, f"Counting row {row.number:,}")
            level, place = counts.cell(row, Column.LEVEL), f"{sheet}row {row.number}"
            if row.cells == header.row.cells:  # exports joined end to end
                continue
            if _TOTAL.fullmatch(level) or _TOTAL.fullmatch(row.cells[0]) or _is_remark(row):
                self._skipped.add(place)
                continue
            self._rows += 1
            try:
                attempts, wins, extra = counts.of(row)
                if Column.EPISODE in columns:
                    self._check_episode(level, counts.cell(row, Column.EPISODE))
            except Impossible as error:
                self._impossible.add(place, str(error))
                continue
            except ValueError as error:
                self._unreadable.add(place, str(error))
                if self._unreadable.count > _ENOUGH_PROBLEMS:
                    return
                continue
            self.attempts[level] += attempts
            self.wins[level] += wins - extra
            self._extra_wins += extra
            unread.see(row)
            if unique:
                hashes.append(hash(row.cells))
                numbers.append(row.number)
        self.notes += unread.notes()
        repeats = np.delete(numbers, np.unique(hashes, return_index=True)[1])
        if len(repeats):
            some = _Some(len(repeats), [Problem(f"{sheet}row {repeats[0]}", "")])
            self.notes += some.note("counted, though the same as an earlier row")

    def _check_episode(self, level: str, episode: str) -> None:
        if not episode or self._restarts:
            return
        first = self._episodes.setdefault(level, episode)
        if first != episode:
            where = f"in episodes {quote(first)} and {quote(episode)}"
        elif level.lstrip("0") == "1" and episode.isdecimal() and float(episode) > 1:
            where = f"in episode {quote(episode)}"
        else:
            return
        self._restarts = True
        raise ValueError(
            f"level {quote(level)} is {where}, so the numbers seem to start again in each. Name "
            "the levels by their files, or choose no episode column (--column episode=)"
        )

    def checked(self, path: Path) -> list[str]:
        """The notes, or a FileError if the file will not do."""
        impossible, problems = self._impossible, self._unreadable.first
        how_many = f"{impossible.count:,} of {counted(self._rows, 'row')}"
        if impossible.count > _MOST_IMPOSSIBLE * self._rows:
            cause = f"{how_many} cannot be true, too many to leave out; are the columns right?"
            problems = [Problem("", cause), *impossible.first, *problems]
        if problems:
            raise FileError(path, problems)
        if not self.attempts:
            raise FileError(path, "there are no rows below the headings")
        notes = self.notes + self._skipped.note("left out as a total or a remark")
        if impossible.count:
            notes.append(f"left out {how_many} as impossible, such as {impossible.first[0]}")
        if self._extra_wins:
            notes.append(f"counted as lost: {counted(self._extra_wins, 'win')} with extra moves")
        return notes


class _Unread:
    """Finds the numbers among the columns that are not read, from their first filled cells."""

    def __init__(self, header: Header) -> None:
        self._header = header
        unread = set(range(len(header.headings))) - set(header.columns.values())
        self._cells: dict[int, list[str]] = {at: [] for at in sorted(unread)}
        self._wanted = list(self._cells)

    def see(self, row: Row) -> None:
        for at in self._wanted:
            if at < len(row.cells) and row.cells[at]:
                self._cells[at].append(row.cells[at])
                if len(self._cells[at]) == _CELLS_TO_JUDGE:
                    self._wanted = [other for other in self._wanted if other != at]

    def notes(self) -> list[str]:
        header = self._header
        numbers = [header.headings[at] for at, cells in self._cells.items() if _has_number(cells)]
        if not numbers:
            return []
        note = f"the numbers under {named(numbers)} were not read"
        if not {Column.ATTEMPTS, Column.LOSSES} & header.columns.keys():
            note += ", and each row was taken as one attempt (--column attempts=HEADING)"
        return [note]


def _has_number(cells: Iterable[str]) -> bool:
    for cell in cells:
        try:
            parse_number(cell.replace(",", "."))
        except ValueError:
            continue
        return True
    return False


def _is_remark(row: Row) -> bool:
    """A lone cell, such as a footnote. A lone number is a row that was cut short."""
    return len(row.cells) == 1 and not row.cells[0].isdigit()
