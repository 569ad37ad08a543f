"""A level's goals, from a file's fields, lists and dictionaries or from its board, and back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tilewright.engine.level import Level
from tilewright.engine.objectives import COUNTED_GOALS, Objective
from tilewright.levels.errors import quote
from tilewright.levels.formats.drawn.settings import Settings
from tilewright.levels.formats.mapping.codes import NO_MEANING, code_of, lost_name, with_code
from tilewright.levels.formats.mapping.fields import GoalRule
from tilewright.levels.formats.mapping.paths import (
    MISSING,
    Misfit,
    below,
    change,
    get,
    holds,
    listed,
    number,
    put,
)
from tilewright.levels.formats.words import Words
from tilewright.levels.limits import MAX_WORDS
from tilewright.levels.text import Row
from tilewright.levels.text.records import item_place

_MOST_LISTED = 500  # a game may list every goal that it has, most with a count of 0


class Entry(NamedTuple):
    code: str
    value: Any  # what holds its count
    place: str


def goal_of(text: str | None, known: Words) -> Objective | None:
    """With no count. None for words that ask for nothing. Raises ValueError."""
    if not text or text.strip().lower() in NO_MEANING or lost_name(text, "?"):
        return None
    if len(text) > MAX_WORDS:
        raise ValueError(f"{quote(text)} is too long: the limit is {MAX_WORDS} characters")
    settings = Settings(known)
    settings.take(Row(1, ("goal", text, "1")))
    if len(found := settings.fields["objectives"]) > 1:
        raise ValueError(f"{quote(text)} is more than one goal")
    return replace(Objective(**found[0]), count=None)


def aim(goal: Objective) -> tuple[object, ...]:
    return goal.measure, goal.subject, goal.kind, goal.charge, goal.partner


def entries(data: Any, rule: GoalRule) -> Iterator[Entry]:
    if rule.path is None:
        yield Entry(code_of(data, rule.fields) if rule.fields else "", data, "")
        return
    given = get(data, rule.path)
    if isinstance(given, dict | list) and len(given) > _MOST_LISTED:
        raise Misfit(rule.path, f"has {len(given):,} goals: the limit is {_MOST_LISTED}")
    if rule.fields:
        for index, one in enumerate(listed(given)):
            yield Entry(code_of(one, rule.fields), one, item_place(rule.path, index))
    elif isinstance(given, dict):
        yield from (Entry(key, one, below(rule.path, key)) for key, one in given.items())
    elif listed(given):
        raise Misfit(rule.path, "expected a dictionary of goals; for a list, name its `fields`")


def _count_path(rule: GoalRule) -> str | None:
    return rule.count or ("" if rule.path is not None and not rule.fields else None)


def _asked(entry: Entry, rule: GoalRule, known: Words, present: set[str]) -> Objective | None:
    if (goal := goal_of(rule.goal or rule.codes.get(entry.code), known)) is None:
        return None
    count = number(entry.value, _count_path(rule), entry.place)
    if count is not None and count > 0:
        return replace(goal, count=count)
    all_of_it = _count_path(rule) is None or (bool(rule.fields) and goal.type not in COUNTED_GOALS)
    return goal if all_of_it and goal.subject in present else None


def read_goals(
    data: Any, rules: list[GoalRule], known: Words, present: set[str], lost: list[str]
) -> Iterator[Objective | Misfit]:
    """`present` is the elements on the board. A code with no meaning gives a Misfit."""
    for rule in rules:
        for entry in entries(data, rule) if holds(data, rule.when) else ():
            if not (text := rule.goal or rule.codes.get(entry.code)):
                cause = f"the goal's code {quote(entry.code)} has no meaning in the mapping"
                yield Misfit(entry.place or "".join(rule.fields[:1]), cause)
            elif name := lost_name(text, entry.code):
                lost += [name] * (number(entry.value, _count_path(rule), entry.place) != 0)
            elif goal := _asked(entry, rule, known, present):
                yield goal


def write_goals(data: Any, rules: list[GoalRule], known: Words, level: Level) -> Any:
    """Each goal goes to the first rule that can say it."""
    waiting = list(level.objectives)
    for rule in sorted(rules, key=lambda rule: not holds(data, rule.when)):
        texts = {"": rule.goal} if rule.goal else rule.codes
        goals = {code: goal for code, text in texts.items() if (goal := goal_of(text, known))}
        aims = {code: aim(goal) for code, goal in goals.items()}
        mine = [one for one in waiting if aim(one) in aims.values()]
        mine = mine[:1] if rule.path is None else mine
        waiting = [one for one in waiting if one not in mine]
        for path, value in rule.when.items() if mine else ():
            data = change(data, path, value)
        if holds(data, rule.when):
            data = _write_rule(data, rule, aims, mine, level)
    return data


def _write_rule(
    data: Any, rule: GoalRule, aims: dict[str, Any], goals: list[Objective], level: Level
) -> Any:
    olds, at = list(entries(data, rule)), _count_path(rule)
    examples, free = [one.value for one in olds], [one for one in olds if one.code in aims]
    written: list[Entry] = []
    for goal in goals:
        twin = next((one for one in free if aims[one.code] == aim(goal)), None)
        if twin is not None:
            free.remove(twin)
            code, value, place = twin
        else:
            code, place = next(code for code in aims if aims[code] == aim(goal)), ""
            value = examples[-1] if examples else MISSING
            value = with_code(value, code, rule.fields, examples) if rule.fields else value
        said_all = twin and rule.fields and goal.count is None and (number(value, at) or 0) <= 0
        value = value if said_all else change(value, at, level.needed(goal))
        written.append(Entry(code, value, place))
    if rule.path is None:
        return written[0].value if written else change(data, at, 0) if free else data
    if rule.fields:
        for index, one in enumerate(olds):  # those that are not carried over keep their places
            if one.code not in aims or (one in free and number(one.value, at) == 0):
                written.insert(index, one)
        return put(data, rule.path, [one.value for one in written])
    unused = {one.code: change(one.value, at, 0) for one in free}
    kept = {one.code: one.value for one in olds} | unused
    return put(data, rule.path, kept | {one.code: one.value for one in written})
