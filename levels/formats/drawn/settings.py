"""The rows beside a drawn board that are not part of it: `moves 20`, `goal collect R 30`."""

import itertools
import re
from typing import Any

from tilewright.engine.level import CLEARING_GOALS, Goal
from tilewright.levels.errors import is_typo, quote, suggest
from tilewright.levels.formats.words import symbol_of
from tilewright.levels.text import Row, parse_int, parse_number
from tilewright.levels.text.records import choose

_GOAL = "goal"
_FIELDS = {
    **{field: field for field in ("name", "notes", "kinds", "moves", "seconds", "stars", "seed")},
    **{"title": "name", "time": "seconds", "target": "target"},
    **dict.fromkeys(("goal", "goals", "objective", "objectives"), _GOAL),
}
_GOALS = [goal.value for goal in list(Goal)[:8]]
_FILLERS = ("clear", "all", "the", "deliver", "reach", "earn", "tiles", "layers", "and", "x", "×")
# "moves 20", "Time limit: 60", "Goal 2: jelly"
_LABEL = re.compile(r"([a-z]{4,}+)(?:[ _]limit| ?\d(?=:))?[\s:=]*+(.*)", re.I | re.S)
_BUDGET_LAST = re.compile(r"(\d[\d.,]*+)\s*(moves|seconds)", re.IGNORECASE)
_NUMBER = re.compile(r"[x×]?('?[-+]?\d[\d.,]*)")


class Settings:
    """The level's fields as these rows give them, in the level file's own terms."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}

    def take(self, row: Row) -> bool:
        """Whether the row is a setting. Raises ValueError for one that cannot be read."""
        cells = [cell for cell in row.cells if cell]
        if last := _BUDGET_LAST.fullmatch(" ".join(cells)):
            cells = [last[2], last[1]]
        if not (found := _LABEL.fullmatch(cells[0])):
            return False
        label, values = found[1].lower(), [*filter(None, [found[2].strip(" ,;")]), *cells[1:]]
        has_number = any(map(_NUMBER.fullmatch, _words(values)))
        if label in _GOALS and (has_number or not values) and _is_one_goal(label, _words(values)):
            label, values = _GOAL, [label, *values]
        if label not in _FIELDS:
            if has_number and label not in _GOALS and is_typo(label, [*_FIELDS, *_GOALS]):
                raise ValueError(
                    f"{quote(label)} is unknown; {suggest(label, [*_FIELDS, *_GOALS])}"
                )
            return False
        if _FIELDS[label] in ("seconds", "stars", "target", "seed") and not has_number:
            return False  # a title, such as "Time for tea"
        if _FIELDS[label] == "name" and not values:
            return False  # a title that is just "Title"
        if not values:
            raise ValueError(f"{label} needs its value beside it, on the same row")
        self._set(_FIELDS[label], values)
        return True

    def _set(self, field: str, values: list[str]) -> None:
        if field == _GOAL:
            self.fields.setdefault("objectives", []).extend(_objectives(_words(values)))
            return
        if field in self.fields:
            raise ValueError(f"{field} is given twice; keep one")
        text = " ".join(values)
        match field:
            case "kinds":
                self.fields[field] = "".join(symbol_of(word) or word for word in _words(values))
            case "stars":
                parts = values if len(values) > 1 else re.split(r"[/;\s]+|,\s", text)
                parts = text.split(",") if len(parts) == 1 else parts
                self.fields[field] = [parse_int(part) for part in parts]
            case "target":
                self.fields[field] = parse_number(text)
            case "moves" | "seconds" | "seed":
                if len(values) > 1 and values[1].lower() != field:
                    raise ValueError(f"{field} needs one number, not {quote(', '.join(values))}")
                self.fields[field] = parse_int(re.sub(r"(?i)\s*(moves|seconds|s)$", "", text))
            case _:
                self.fields[field] = text


def _words(values: list[str]) -> list[str]:
    text = " ".join(re.sub(r"(?<=\d)\s(?=\d{3}\b)", ",", value) for value in values)
    return [word for word in re.split(r"[\s:;=]+|,(?!\d)|(?<!\d),", text) if word]


def _is_one_goal(label: str, words: list[str]) -> bool:
    """Not a title such as "Jelly ring 2", nor a board's row that begins with moss."""
    return label == Goal.COLLECT or len({*map(str.lower, words)} - {*_FILLERS, "points"}) <= 1


def _objectives(words: list[str]) -> list[dict[str, Any]]:
    """One or more of `collect R 30`, `30 red`, `score 5000` and `jelly`, in any order of words."""
    objectives: list[dict[str, Any]] = [{}]
    for word in words:
        if word.lower() in _FILLERS:
            continue
        field, value = _meaning(word)
        last = objectives[-1]
        if last.get(field) == value and field != "count":
            continue  # "red hexagon", "score 500 points"
        if field in last or (
            {field, *last} >= {"type", "kind"} and "collect" not in (value, last.get("type"))
        ):
            objectives.append(last := {})
        last[field] = value
    for before, after in itertools.pairwise(objectives):
        if "kind" in after and "count" not in after and before.get("type") in CLEARING_GOALS:
            after |= {"count": before.pop("count")} if "count" in before else {}  # jelly, 6 R
    if not all(objective.keys() & {"type", "kind"} for objective in objectives):
        raise ValueError(f"{quote(' '.join(words))} is not a goal; write it like: collect R 30")
    return [{"type": Goal.COLLECT.value} | objective for objective in objectives]


def _meaning(word: str) -> tuple[str, object]:
    if number := _NUMBER.fullmatch(word):
        return "count", parse_int(number[1])
    name = {"points": "score"}.get(word.lower(), word.lower())
    if name in _GOALS or f"{name}s" in _GOALS:
        return "type", name if name in _GOALS else f"{name}s"
    kind = word.upper() if len(word) == 1 else symbol_of(word) or symbol_of(name.removesuffix("s"))
    if kind and kind.isalpha():
        return "kind", kind
    return "type", choose(word, _GOALS, "a goal or a kind")
