"""The attempts and wins in one row of a studio's table."""

from collections.abc import Iterable

from tilewright.levels.errors import quote
from tilewright.levels.text import Row, parse_int, parse_number
from tilewright.solver.calibration.columns import Column, Header
from tilewright.solver.wording import counted

_MOST_ATTEMPTS = 10**12
_YES_NO = dict.fromkeys(("1", "true", "yes", "y"), 1) | dict.fromkeys(("0", "false", "no", "n"), 0)
_WON = _YES_NO | dict.fromkeys(("won", "win", "success"), 1)
_WON |= dict.fromkeys(("lost", "loss", "lose", "fail", "failed"), 0)


class Impossible(ValueError):
    """The row can be read, but what it says cannot have happened."""


class Counts:
    def __init__(self, header: Header, rows: Iterable[Row]) -> None:
        """The rows are looked at only if a win rate is read."""
        self._headings, self._columns = header.headings, header.columns
        self._rates_in_percent = Column.RATE in self._columns and self._in_percent(rows)

    def of(self, row: Row) -> tuple[int, int, int]:
        """Its attempts, its wins, and those of them that took extra moves. Raises ValueError."""
        has = self._columns
        if len(row.cells) > len(self._headings):
            raise ValueError(
                f"has {len(row.cells)} cells under {len(self._headings)} headings; "
                "put quotes around a value that holds the separator"
            )
        if not self.cell(row, Column.LEVEL):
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
            raise Impossible(f"{counted(wins, 'win')} in {counted(attempts, 'attempt')}")
        if wins < 0:
            raise Impossible(f"more losses ({attempts - wins:,}) than attempts ({attempts:,})")
        return attempts, wins, self._extra_wins(row, wins)

    def cell(self, row: Row, column: Column) -> str:
        index = self._columns[column]
        return row.cells[index] if index < len(row.cells) else ""

    def _extra_wins(self, row: Row, wins: int) -> int:
        if Column.EXTRA_WINS in self._columns:
            if (extra := self._extra(row, Column.EXTRA_WINS)) > wins:
                raise Impossible(f"more wins with extra moves ({extra:,}) than wins ({wins:,})")
            return extra
        if Column.EXTRA_MOVES not in self._columns or not self._extra(row, Column.EXTRA_MOVES):
            return 0
        if wins > 1:
            raise ValueError(
                f"{self._heading(Column.EXTRA_MOVES)}: it does not say how many of the {wins:,} "
                "wins took extra moves. If it counts them, choose it as the extra wins "
                "(--column extra_wins=HEADING); else choose no extra moves (--column extra_moves=)"
            )
        return wins

    def _extra(self, row: Row, column: Column) -> int:
        """A count or a flag. Exports leave it empty where none were taken."""
        text = self.cell(row, column).casefold() or "0"
        return _YES_NO[text] if text in _YES_NO else self._count(row, column)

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

    def _in_percent(self, rows: Iterable[Row]) -> bool:
        """Whether 45 means 45%. One slip among fractions must not rescale the whole column."""
        bare = [text for row in rows if (text := self.cell(row, Column.RATE))]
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
        if not (text := self.cell(row, column)):
            raise ValueError(f"{self._heading(column)} is empty")
        return text

    def _heading(self, column: Column) -> str:
        return self._headings[self._columns[column]]
