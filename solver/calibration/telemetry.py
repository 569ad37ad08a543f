"""Reads a studio's table of attempts and wins, by player and level or as totals by level."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum
from pathlib import Path

from tilewright.levels.errors import FileError, Problem, quote
from tilewright.levels.text import Row, Sheet, parse_int, parse_number, read_sheets
from tilewright.solver.watch import Watch

_HEADER_WITHIN = 30  # rows of a sheet
_LIKENESS = 0.75
_ENOUGH_PROBLEMS = 100
_ROWS_A_REPORT = 1000
_MOST_ATTEMPTS = 10**12
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|all levels|average|overall):?", re.IGNORECASE)
_WON = dict.fromkeys(("1", "true", "yes", "y", "won", "win", "success"), 1)
_WON |= dict.fromkeys(("0", "false", "no", "n", "lost", "loss", "lose", "fail", "failed"), 0)


class Column(Enum):
    """The headings that a column may have, the usual one first."""

    LEVEL = ("level", "level_id", "level_name", "level_number", "level_no", "lvl", "stage")
    ATTEMPTS = ("num_attempts", "attempts", "total_attempts", "plays", "tries", "starts")
    WINS = ("num_success", "wins", "num_wins", "total_wins", "successes", "success", "won")
    LOSSES = ("losses", "num_losses", "fails", "num_fails", "failures")
    RATE = ("win_rate", "success_rate", "pass_rate")
    PLAYER = ("player_id", "player", "user_id", "user")
    DAY = ("dt", "date", "day")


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


def read_telemetry(path: Path, watch: Watch | None = None) -> Telemetry:
    """CSV, TSV or xlsx. Raises FileError with every row that cannot be read."""
    watch = watch or Watch()
    sheets = read_sheets(path, on_row=lambda n: watch.report(0, f"Reading row {n:,}"))
    tables = [table for sheet in sheets if (table := _Table.find(sheet, path))]
    if not tables:
        raise _no_header(path, sheets)
    # A sheet with other columns is likely a summary of the same attempts.
    alike = [table for table in tables if table.columns.keys() == tables[0].columns.keys()]
    used = {table.sheet.name for table in alike}
    notes = [f"sheet {quote(s.name)} was not read" for s in sheets if s.name not in used]
    attempts: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for table in alike:
        for level, tried, won in table.counts(watch):
            attempts[level] += tried
            wins[level] += won
        notes += table.notes
    if problems := [problem for table in alike for problem in table.problems]:
        raise FileError(path, problems)
    if not attempts:
        raise FileError(path, "there are no rows below the headings")
    results = tuple(Results(level, attempts[level], wins[level]) for level in attempts)
    return Telemetry(results, tuple(f"{path.name}: {note}" for note in notes))


def _plain(heading: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", heading.casefold())


_MEANING = {_plain(heading): column for column in Column for heading in column.value}


def _places(row: Row) -> dict[Column, list[int]]:
    places: dict[Column, list[int]] = {}
    for index, cell in enumerate(row.cells):
        if column := _MEANING.get(_plain(cell)):
            places.setdefault(column, []).append(index)
    return places


def _suffices(columns: set[Column]) -> bool:
    by_rate = {Column.ATTEMPTS, Column.RATE} <= columns
    by_losses = {Column.ATTEMPTS, Column.LOSSES} <= columns
    return Column.LEVEL in columns and (Column.WINS in columns or by_rate or by_losses)


def _is_remark(row: Row) -> bool:
    """A lone cell, such as a footnote. A lone number is a row that was cut short."""
    return len(row.cells) == 1 and not row.cells[0].isdigit()


def _misspelt(row: Row, column: Column) -> str | None:
    """A hint about an unknown heading that looks like this column's."""
    for cell in row.cells:
        if _plain(cell) not in _MEANING:
            for near in get_close_matches(cell[:60].casefold(), column.value, 1, _LIKENESS):
                return f"for {quote(cell)}, did you mean {near!r}?"
    return None


def _no_header(path: Path, sheets: Sequence[Sheet]) -> FileError:
    rows = [row for sheet in sheets for row in sheet.rows[:_HEADER_WITHIN]]
    # A row that would do but for a misspelt heading is the one that was refused.
    refused = (row for row in rows if _suffices(set(_places(row))))
    row = next(refused, None) or max(rows, key=lambda row: len(_places(row)))
    found = _places(row)
    needed = (Column.LEVEL, Column.ATTEMPTS, Column.WINS)
    if not found:
        headings = ", ".join(column.value[0] for column in needed)
        return FileError(path, f"no row of headings was found; the table needs {headings}")
    problems = []
    for column in (column for column in needed if column not in found):
        remedy = _misspelt(row, column) or f"it may be headed {', '.join(column.value)}"
        problems.append(Problem(f"row {row.number}", f"no {column.name.lower()} column; {remedy}"))
    return FileError(path, problems)


class _Table:
    """The rows of one sheet below its headings."""

    def __init__(self, sheet: Sheet, at: int, columns: dict[Column, int]) -> None:
        self.sheet, self.columns = sheet, columns
        self._header, self._rows = sheet.rows[at], sheet.rows[at + 1 :]
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        self._rates_in_percent = Column.RATE in columns and self._in_percent()

    @classmethod
    def find(cls, sheet: Sheet, path: Path) -> "_Table | None":
        for at, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
            places = _places(row)
            if not _suffices(set(places)):
                continue
            # Or every row would count as one attempt.
            if Column.ATTEMPTS not in places and _misspelt(row, Column.ATTEMPTS):
                return None
            for column in (Column.ATTEMPTS, Column.WINS, Column.LOSSES, Column.RATE):
                if len(places.get(column, ())) > 1:
                    both = " and ".join(quote(row.cells[index]) for index in places[column])
                    cause = f"{both} both seem to hold the {column.name.lower()}; rename one"
                    raise FileError.at(path, f"row {row.number}", cause)
            return cls(sheet, at, {column: found[0] for column, found in places.items()})
        return None

    def counts(self, watch: Watch) -> Iterator[tuple[str, int, int]]:
        """Each row's level, attempts and wins."""
        seen: set[int] = set()
        repeats, skipped = [], []
        unique = {Column.PLAYER, Column.DAY, Column.ATTEMPTS} <= self.columns.keys()
        for done, row in enumerate(self._rows):
            if done % _ROWS_A_REPORT == 0:
                watch.report(done / len(self._rows), f"Counting row {row.number:,}")
            level = self._cell(row, Column.LEVEL)
            if row.cells == self._header.cells:  # exports joined end to end
                continue
            if _TOTAL.fullmatch(level) or _TOTAL.fullmatch(row.cells[0]) or _is_remark(row):
                skipped.append(row)
                continue
            try:
                yield (level, *self._read(row, level))
            except ValueError as error:
                self.problems.append(Problem(self._place(row), str(error)))
                if len(self.problems) > _ENOUGH_PROBLEMS:
                    return
            if unique:
                if hash(row.cells) in seen:
                    repeats.append(row)
                seen.add(hash(row.cells))
        self._note(skipped, "left out as a total or a remark")
        self._note(repeats, "counted, though the same as an earlier row")

    def _read(self, row: Row, level: str) -> tuple[int, int]:
        has = self.columns.keys()
        if len(row.cells) > len(self._header.cells):
            raise ValueError(
                f"has {len(row.cells)} cells under {len(self._header.cells)} headings; "
                "put quotes around a value that holds the separator"
            )
        if not level:
            raise ValueError("the level is missing")
        if Column.ATTEMPTS in has:
            attempts = self._count(row, Column.ATTEMPTS)
            if Column.WINS in has:
                wins = self._count(row, Column.WINS)
            elif Column.LOSSES in has:
                wins = attempts - self._count(row, Column.LOSSES)
            else:
                wins = round(attempts * self._rate(row))
        elif Column.LOSSES in has:
            wins = self._count(row, Column.WINS)
            attempts = wins + self._count(row, Column.LOSSES)
        else:
            attempts, wins = 1, self._won(row)
        if wins > attempts:
            raise ValueError(f"{wins:,} wins in {attempts:,} attempts is not possible")
        if wins < 0:
            raise ValueError(f"{attempts - wins:,} losses in {attempts:,} attempts is not possible")
        return attempts, wins

    def _count(self, row: Row, column: Column) -> int:
        text = self._filled(row, column)
        try:
            count = int(text) if len(text) < 9 and text.isdecimal() else parse_int(text)
        except ValueError as error:
            raise ValueError(f"{self._heading(column)}: {error}") from None
        if not 0 <= count <= _MOST_ATTEMPTS:
            raise ValueError(f"{self._heading(column)}: {quote(text)} cannot be a count")
        return count

    def _rate(self, row: Row) -> float:
        text = self._filled(row, Column.RATE)
        try:
            rate = parse_number(text)
        except ValueError as error:
            raise ValueError(f"{self._heading(Column.RATE)}: {error}") from None
        if self._rates_in_percent and not text.endswith("%"):
            rate /= 100
        if not 0 <= rate <= 1:
            raise ValueError(f"{self._heading(Column.RATE)}: {quote(text)} is not a win rate")
        return rate

    def _in_percent(self) -> bool:
        """Whether 45 means 45%. One slip among fractions must not rescale the whole column."""
        bare = [text for row in self._rows if (text := self._cell(row, Column.RATE))]
        above_one = 0
        for text in bare:
            try:
                above_one += parse_number(text) > 1
            except ValueError:
                continue
        return 2 * above_one > len(bare)

    def _won(self, row: Row) -> int:
        text = self._filled(row, Column.WINS)
        if text.casefold() not in _WON:
            raise ValueError(
                f"{self._heading(Column.WINS)}: without a column of attempts each row is one "
                f"attempt, won (1) or lost (0), not {quote(text)}"
            )
        return _WON[text.casefold()]

    def _filled(self, row: Row, column: Column) -> str:
        if not (text := self._cell(row, column)):
            raise ValueError(f"{self._heading(column)} is empty")
        return text

    def _cell(self, row: Row, column: Column) -> str:
        index = self.columns[column]
        return row.cells[index] if index < len(row.cells) else ""

    def _heading(self, column: Column) -> str:
        return self._cell(self._header, column)

    def _place(self, row: Row) -> str:
        sheet = f"sheet {quote(self.sheet.name)}, " if self.sheet.name else ""
        return f"{sheet}row {row.number}"

    def _note(self, rows: Sequence[Row], what: str) -> None:
        if rows:
            more = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
            self.notes.append(f"{self._place(rows[0])}{more}: {what}")
