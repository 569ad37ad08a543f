"""The rows beside a drawn board that are not part of it: `moves 20`, `goal collect R 30`."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from tilewright.engine.elements import as_data
from tilewright.engine.level import MIN_SIDE
from tilewright.engine.objectives import COUNTED_GOALS, ELEMENT_GOALS, Goal, Objective
from tilewright.levels.errors import is_typo, quote, suggest
from tilewright.levels.formats.words import Words
from tilewright.levels.text import Row, parse_int, parse_number
from tilewright.levels.text.records import choose

_GOAL = "goal"
_FIELDS = {
    **{field: field for field in ("name", "notes", "kinds", "moves", "seconds", "stars", "seed")},
    **{"title": "name", "time": "seconds", "target": "target"},
    **dict.fromkeys(("goal", "goals", "objective", "objectives"), _GOAL),
}
_OF_CHARGES = {"fire": Goal.FIRED, "fired": Goal.FIRED, "pair": Goal.PAIRS, "pairs": Goal.PAIRS}
# These need no "goal" label.
_GOALS = [goal.value for goal in Goal if goal not in (*ELEMENT_GOALS, *_OF_CHARGES.values())]
_COLLECT = Objective(Goal.COLLECT)
_LONGEST_NAME = 5  # words
_FILLERS: tuple[str, ...] = ("clear", "all", "the", "tiles", "layers", "and", "x", "×")
_FILLERS += ("deliver", "reach", "earn", "destroy", "break", "yield", "cover", "spread")
# "moves 20", "Time limit: 60", "Goal 2: jelly"
_LABEL = re.compile(r"([a-z]{4,}+)(?:[ _]limit| ?\d(?=:))?[\s:=]*+(.*)", re.I | re.S)
_BUDGET_LAST = re.compile(r"(\d[\d.,]*+)\s*(moves|seconds)", re.IGNORECASE)
_NUMBER = re.compile(r"[x×]?('?[-+]?\d[\d.,]*)")


class Settings:
    """The level's fields as these rows give them, in the level file's own terms."""

    def __init__(self, known: Words) -> None:
        self._known = known
        self.fields: dict[str, Any] = {}

    def take(self, row: Row) -> bool:
        """Whether the row is a setting. Raises ValueError for one that cannot be read."""
        cells = [cell for cell in row.cells if cell]
        if last := _BUDGET_LAST.fullmatch(" ".join(cells)):
            cells = [last[2], last[1]]
        if not (found := _LABEL.fullmatch(cells[0])):
            return False
        label, values = found[1].lower(), [*filter(None, [found[2].strip(" ,;")]), *cells[1:]]
        if label in ("booster", "boosters") and (charges := _charges(_words(values), self._known)):
            self.fields.setdefault("rules", {}).setdefault("boosters", []).extend(charges)
            return True
        has_number = any(map(_NUMBER.fullmatch, _words(values)))
        if label in _GOALS and (has_number or not values) and _is_one_goal(label, _words(values)):
            label, values = _GOAL, [label, *values]
        if label not in _FIELDS:
            is_piece = len(cells) >= MIN_SIDE and self._known.element(cells[0])  # "crate 2"
            if (
                has_number
                and not is_piece
                and label not in _GOALS
                and is_typo(label, [*_FIELDS, *_GOALS])
            ):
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
            words = _words(values)
            asked = _charge_goal(words, self._known) or _objectives(words, self._known)
            self.fields.setdefault("objectives", []).extend(asked)
            return
        if field in self.fields:
            raise ValueError(f"{field} is given twice; keep one")
        text = " ".join(values)
        match field:
            case "kinds":
                named = _phrases(_words(values), self._known)
                self.fields[field] = "".join(self._known.symbol(word) or word for word in named)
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
    """Not a title such as "Jelly ring 2", nor a board's row that begins with an element."""
    return label == Goal.COLLECT or len({*map(str.lower, words)} - {*_FILLERS, "points"}) <= 1


def _phrases(words: list[str], known: Words) -> Iterator[str]:
    """With each name of several words, such as "steel boxes", as one."""
    while words:
        lengths = range(min(_LONGEST_NAME, len(words)), 1, -1)
        starts = (" ".join(words[:length]) for length in lengths)
        names = (it for it in starts if known.counted(it) or known.kind(it) or known.charge(it))
        phrase = next(names, words[0])
        yield phrase
        words = words[phrase.count(" ") + 1 :]


def _charges(words: list[str], known: Words) -> list[str]:
    """None unless every word names one."""
    found = [known.charge(word) for word in _phrases(words, known) if word.lower() != "and"]
    return list(map(str, found)) if all(found) else []


def _charge_goal(words: list[str], known: Words) -> list[dict[str, Any]]:
    """`5 bombs`, `fire 5 bombs` or `2 bomb + rocket pairs`; none for any other goal."""
    phrases = list(_phrases([part for word in words for part in word.split("+") if part], known))
    # A kind or an element that is called "fire" has first claim to the word.
    claimed = {it for it in phrases if known.counted(it) or known.kind(it)}
    phrases = [it for it in phrases if it not in claimed or it.lower() not in _OF_CHARGES]
    charges = [str(it) for it in map(known.charge, phrases) if it]
    ways = {_OF_CHARGES[it.lower()] for it in phrases if it.lower() in _OF_CHARGES}
    if not charges and not ways:
        return []
    said = (*_FILLERS, *_OF_CHARGES, "charge", "charges", "collect", "make", "of")
    rest = [it for it in phrases if it.lower() not in said and not known.charge(it)]
    number = _NUMBER.fullmatch(rest[0]) if len(rest) == 1 else None
    if not number or len(ways) > 1 or len(charges) > 1 + (Goal.PAIRS in ways):
        cause = "write a goal of charges on a row of its own, like: goal fire 5 beams"
        raise ValueError(f"{quote(' '.join(words))} is not a goal; {cause}")
    goal = {"type": str(ways.pop() if ways else Goal.CHARGES), "count": parse_int(number[1])}
    return [goal | dict(zip(("charge", "partner"), charges, strict=False))]


def _objectives(words: list[str], known: Words) -> list[dict[str, Any]]:
    """One or more of `collect R 30`, `30 red`, `score 5000` and `5 eggs`, in any order of words."""
    objectives: list[dict[str, Any]] = [{}]
    whole: list[dict[str, Any]] = []  # those that are asked for as "all"
    for previous, word in itertools.pairwise(["", *_phrases(words, known)]):
        if word.lower() in _FILLERS:
            continue
        field, value = _meaning(word, known)
        last = objectives[-1]
        if last.get(field) == value and field != "count":
            continue  # "red hexagon", "score 500 points"
        names_element = isinstance(value, Objective) and value.subject
        if names_element and last.get("type") == _COLLECT and "kind" not in last:
            del last["type"]  # "collect 5 eggs"
        all_of_it = field == "count" and word != words[-1] and any(last is one for one in whole)
        if (
            all_of_it
            or field in last
            or ({field, *last} >= {"type", "kind"} and _COLLECT not in (value, last.get("type")))
        ):
            objectives.append(last := {})
        last[field] = value
        whole += [last] * (field == "type" and previous.lower() == "all")
    for before, after in itertools.pairwise(objectives):
        clears = "type" in before and before["type"].type not in COUNTED_GOALS
        if "kind" in after and "count" not in after and clears:
            after |= {"count": before.pop("count")} if "count" in before else {}  # jelly, 6 R
    if not all(objective.keys() & {"type", "kind"} for objective in objectives):
        raise ValueError(f"{quote(' '.join(words))} is not a goal; write it like: collect R 30")
    return [one | as_data(one.get("type", _COLLECT)) for one in objectives]


def _meaning(word: str, known: Words) -> tuple[str, object]:
    if number := _NUMBER.fullmatch(word):
        return "count", parse_int(number[1])
    name = {"points": "score"}.get(word.lower(), word.lower())
    if name in _GOALS or f"{name}s" in _GOALS:
        return "type", Objective(Goal(name if name in _GOALS else f"{name}s"))
    if len(word) > 1 and (counted := known.counted(word)):
        return "type", Objective.on(counted[0].id, counted[1])
    if kind := known.kind(word) or (len(name) > 2 and known.kind(name.removesuffix("s"))):
        return "kind", kind
    names = (it.called(2) for it in known.rulebook if it.measures)
    return _meaning(choose(word, [*dict.fromkeys([*_GOALS, *names])], "a goal or a kind"), known)
