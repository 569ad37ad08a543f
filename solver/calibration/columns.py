"""Which column of a studio's table holds what. Between two that could, it never guesses."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum

from tilewright.levels.errors import Problem, name_some, quote
from tilewright.levels.text import Row

_LIKENESS = 0.75
_MOST_NAMED = 12
_AVERAGED = re.compile(r"\b(avg|average|mean|median|per)\b", re.IGNORECASE)


class Column(StrEnum):
    LEVEL = "level"
    ATTEMPTS = "attempts"
    WINS = "wins"
    LOSSES = "losses"
    RATE = "win_rate"
    EXTRA_MOVES = "extra_moves"  # taken in the row's attempts
    EXTRA_WINS = "extra_wins"  # those of the row's wins that took extra moves
    EPISODE = "episode"  # to see that the levels' numbers do not start again in each
    PLAYER = "player"  # with the day, to notice rows that were exported twice
    DAY = "day"

    @property
    def words(self) -> str:
        return self.replace("_", " ")


# The usual one first.
HEADINGS = {
    Column.LEVEL: "level level_id level_name level_number level_no lvl stage",
    Column.ATTEMPTS: "num_attempts attempts total_attempts plays tries starts",
    Column.WINS: "num_success wins num_wins total_wins successes success won",
    Column.LOSSES: "losses num_losses fails num_fails failures",
    Column.RATE: "win_rate success_rate pass_rate",
    Column.EXTRA_MOVES: "extra_moves extra_moves_used used_extra_moves extra_seconds continues",
    Column.EXTRA_WINS: "extra_wins wins_with_extra_moves won_with_extra_moves extra_move_wins",
    Column.EPISODE: "episode episode_id world chapter",
    Column.PLAYER: "player_id player user_id user",
    Column.DAY: "dt date day",
}
_COUNTED_BY = (
    {Column.ATTEMPTS, Column.WINS},
    {Column.ATTEMPTS, Column.LOSSES},
    {Column.ATTEMPTS, Column.RATE},
    {Column.WINS, Column.LOSSES},
    {Column.WINS},
)
_COUNTS = set[Column]().union(*_COUNTED_BY)
_CHECKS = {Column.EPISODE, Column.PLAYER, Column.DAY}  # no figure comes from these

Chosen = Mapping[Column, str]  # the user's choice of headings; an empty one means no such column


@dataclass(frozen=True)
class Layout:
    """A table's headings, and those that are read."""

    file: str
    headings: tuple[str, ...]
    read: Mapping[Column, str] = field(default_factory=dict)

    def __str__(self) -> str:
        told = (f"{column.words} from {quote(heading)}" for column, heading in self.read.items())
        return f"{self.file}: {', '.join(told)}"


def _plain(heading: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", heading.casefold())


_MEANING = {_plain(each): column for column, text in HEADINGS.items() for each in text.split()}


def _meaning(heading: str) -> Column | None:
    column = _MEANING.get(_plain(heading))
    if column is Column.RATE or not ("%" in heading or _AVERAGED.search(heading)):
        return column
    return Column.RATE if column is Column.WINS and "%" in heading else None  # it is no count


def has_heading(headings: Sequence[str], heading: str) -> bool:
    return _place(headings, heading) is not None


def _place(headings: Sequence[str], heading: str) -> int | None:
    alike = (at for at, each in enumerate(headings) if each.casefold() == heading.casefold())
    return headings.index(heading) if heading in headings else next(alike, None)


class Header:
    """A row, taken as the headings."""

    def __init__(self, row: Row, chosen: Chosen) -> None:
        self.row, self.headings = row, _told_apart(row.cells)
        self._off = {column for column, heading in chosen.items() if not heading}
        self._given = {
            column: at
            for column, heading in chosen.items()
            if (at := _place(self.headings, heading)) is not None
        }
        self._could: dict[Column, list[int]] = {column: [at] for column, at in self._given.items()}
        settled = {*self._off, *self._given}
        for at, heading in enumerate(row.cells):
            column = _meaning(heading)
            if column is Column.LEVEL and column in self._given and _plain(heading) == "stage":
                column = Column.EPISODE
            if column and column not in settled and at not in self._given.values():
                self._could.setdefault(column, []).append(at)
        ways = [way for way in _COUNTED_BY if way <= self._could.keys()]
        self._counted_by = max(ways, key=lambda way: len(way & self._given.keys()), default=set())

    @property
    def columns(self) -> dict[Column, int]:
        """Those that are read."""
        unread = _COUNTS - self._counted_by if self._counted_by else set()
        return {c: self._could[c][0] for c in Column if c in self._could and c not in unread}

    @property
    def suffices(self) -> bool:
        return Column.LEVEL in self._could and bool(self._counted_by)

    @property
    def likelihood(self) -> tuple[int, int]:
        """Of being the headings, for a table in which no row will do."""
        return len(self._could), sum(cell[:1].isalpha() for cell in self.row.cells)

    def layout(self, file: str) -> Layout:
        read = {c: self.headings[at] for c, at in self.columns.items() if c not in self._unclear()}
        return Layout(file, self.headings, read)

    def problems(self) -> list[Problem]:
        """What keeps the table from being read."""
        causes = []
        for column in self._unclear():
            both = " and ".join(quote(self.headings[at]) for at in self._could[column])
            causes.append(f"{both} both seem to hold the {column.words}; {_choose(column)}")
        for column in self._missing():
            usual = HEADINGS[column].replace(" ", ", ")
            hint = self._misspelt(column) or f"it may be headed {usual}."
            causes.append(f"no {column.words} column; {hint} Or {_choose(column)}")
        for at, times in Counter(self.columns.values()).items():
            if times > 1:
                causes.append(f"{quote(self.headings[at])} is chosen for more than one thing")
        return [Problem(f"row {self.row.number}", cause) for cause in causes]

    def _unclear(self) -> list[Column]:
        return [c for c in self.columns if len(self._could[c]) > 1 and c not in _CHECKS]

    def _missing(self) -> list[Column]:
        needed = [Column.LEVEL] + [Column.ATTEMPTS, Column.WINS] * (not self._counted_by)
        # Or every row would count as one attempt.
        if self._counted_by == {Column.WINS} and Column.ATTEMPTS not in self._off:
            needed += [Column.ATTEMPTS] * bool(self._misspelt(Column.ATTEMPTS))
        return [column for column in needed if column not in self._could]

    def _misspelt(self, column: Column) -> str | None:
        """A hint about an unknown heading that looks like this column's."""
        for at, cell in enumerate(self.row.cells):
            if _plain(cell) not in _MEANING and at not in self._given.values():
                known = HEADINGS[column].split()
                for near in get_close_matches(cell[:60].casefold(), known, 1, _LIKENESS):
                    return f"for {quote(cell)}, did you mean {near!r}?"
        return None


def _choose(column: Column) -> str:
    return f"choose its column (--column {column}=HEADING)"


def _told_apart(cells: Sequence[str]) -> tuple[str, ...]:
    """An empty or repeated heading gets its column's number, so that each can be chosen."""
    times = Counter(cells)
    return tuple(
        cell if cell and times[cell] == 1 else f"{cell} (column {number})".strip()
        for number, cell in enumerate(cells, 1)
    )


def named(headings: Sequence[str]) -> str:
    return name_some([quote(heading) for heading in headings], _MOST_NAMED)
