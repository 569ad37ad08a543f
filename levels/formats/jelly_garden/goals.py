"""The kit's mode, counts and first star, to and from objectives."""

from collections.abc import Sequence
from dataclasses import replace

from tilewright.engine.level import Goal, Level, Objective
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.formats.jelly_garden.lines import (
    CARGO,
    COLLECT,
    JELLY,
    SCORE,
    Header,
    wanted,
)

SORTS = ("acorn", "berry")  # of cargo, by their places in the header
_MOST_GOALS = 2


def read(header: Header, colours: str, level: Level, buried: int) -> tuple[Objective, ...]:
    """The objectives on the level's board, which has `buried` layers of jelly out of reach."""
    mode, found = header.get("MODE"), list[Objective]()
    if mode == [COLLECT]:
        found = [Objective(Goal.COLLECT, n, colours[it - 1 : it]) for _, n, it in wanted(header)]
    elif mode == [CARGO]:
        found = cargo(header)
    elif mode == [JELLY]:
        found = [all_jelly(level, buried)]
    if (star := first_star(header)) > 0:
        found.append(Objective(Goal.SCORE, star))
    return tuple(found) or (kits.ANY_MOVE,)


def cargo(header: Header) -> list[Objective]:
    counts = ((place, n) for place, n, _ in wanted(header) if place < len(SORTS))
    return [Objective.on(SORTS[place], Goal.DELIVER, n) for place, n in counts]


def unknown(header: Header) -> list[str]:
    places = (place for place, _, _ in wanted(header)) if header["MODE"] == [CARGO] else ()
    return [f"cargo {place + 1}" for place in places if place >= len(SORTS)]


def all_jelly(level: Level, buried: int) -> Objective:
    return Objective(Goal.JELLY, sum(level.jelly.values()) + buried if buried else None)


def first_star(header: Header) -> int:
    return next(iter(header.get("STARS", ())), 0)


def stars(level: Level, kept: Sequence[int], warnings: list[str]) -> list[int]:
    """The kit wins no level without its first star, so that is the score that a win needs here."""
    scores = [level.needed(one) for one in level.objectives if one.type is Goal.SCORE]
    given = kits.write_stars(level, kept, warnings, step=max(scores, default=1))
    first = max(scores) if scores else min(given[0], _least_score(level))
    if first == given[0] or (level.objectives == (kits.ANY_MOVE,) and given[0] < 1):
        return given
    why = "the level's score goal" if scores else "which every win reaches"
    warnings.append(
        f"The kit needs its first star for a win, so that is written as {first:,}, {why}, and "
        f"not as {given[0]:,}."
    )
    return [first, *(max(score, first) for score in given[1:])]


def _least_score(level: Level) -> int:
    book = level.rulebook

    def points(one: Objective) -> int:
        if one.subject is None:
            return book.scoring.tile
        return book[one.subject].hit_points + book[one.subject].points

    earned = {replace(one, count=None): level.needed(one) * points(one) for one in level.objectives}
    return max(book.scoring.tile, sum(earned.values()))


def write(level: Level, colours: str, asked: str, warnings: list[str]) -> Header:
    """The lines that say what is asked for besides the score. Raises CannotHold."""
    aims = [one for one in level.objectives if one.type is not Goal.SCORE]
    types, counts = {one.measure for one in aims}, [level.needed(one) for one in aims]
    if level.objectives and not aims:
        return {"MODE": [SCORE]}
    if [one.type for one in aims] == [Goal.JELLY] and counts[0] >= sum(level.jelly.values()):
        if counts[0] > sum(level.jelly.values()):
            warnings.append("The goal asks for more jelly than there is, and is written as all.")
        return {"MODE": [JELLY]}
    if types == {Goal.DELIVER}:
        by_sort = {one.subject: level.needed(one) for one in aims}
        mode, counts = CARGO, [by_sort.get(it, 0) for it in SORTS]
        items = [place * bool(count) for place, count in enumerate(counts, 1)]
    elif types == {Goal.COLLECT} and len(aims) <= _MOST_GOALS:
        mode, items = COLLECT, [colours.index(one.kind or "") + 1 for one in aims]
    else:
        raise CannotHold(
            "the kit's goal is a score, one or two colours, cargo or all the jelly, and this "
            f"level's is {asked or 'nothing'}"
        )
    unused = [0] * (_MOST_GOALS - len(items))
    return {"MODE": [mode], "COLLECT COUNT": counts + unused, "COLLECT ITEMS": items + unused}
