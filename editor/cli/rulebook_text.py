"""A rulebook's parts as `tilewright elements` lists them: as JSON data, and that as text."""

from collections.abc import Iterable, Iterator
from textwrap import fill
from typing import Any

from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element, as_data
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import name_some
from tilewright.resources import sentences
from tilewright.solver.wording import counted

_WIDTH, _LEVELS_NAMED = 100, 6

Entry = dict[str, Any]


def entry(thing: Element | ChargeSort, rulebook: Rulebook) -> Entry:
    sentence = (
        sentences.explain(thing, rulebook)
        if isinstance(thing, Element)
        else sentences.explain_charge(thing, rulebook)
    )
    named = {"id": str(thing.id), "name": thing.called()}
    return named | {"sentence": sentence, "traits": as_data(thing)}


def tables(book: Rulebook) -> dict[str, Any]:
    """Its shapes, pairs and scoring."""

    def told(part: object, sentence: str) -> Entry:
        return {"sentence": sentence, "traits": as_data(part)}

    return {
        "shapes": [told(each, sentences.explain_reward(each, book)) for each in book.shapes],
        "earning": told(book.earning, sentences.explain_earning(book.earning)),
        "pairs": [told(each, sentences.explain_pair(each, book)) for each in book.pairs],
        "scoring": told(book.scoring, sentences.explain_scoring(book.scoring)),
        "bonus": book.bonus and told(book.bonus, sentences.explain_bonus(book.bonus, book)),
        "rules": as_data(book.rules),
    }


def describe(entry: Entry) -> str:
    title = entry["name"] + f" ({entry['id']})" * (entry["name"] != entry["id"])
    if used := entry.get("levels"):
        title += f", in {counted(len(used), 'level')}: {name_some(used, _LEVELS_NAMED)}"
    return f"  {title}\n{_indented(entry['sentence'], 4)}"


def describe_all(data: dict[str, Any]) -> Iterator[str]:
    yield from map(describe, data["elements"])
    yield counted(len(data["charges"]), "charge").capitalize()
    yield from map(describe, data["charges"])
    yield from _section("Shapes", [*data["shapes"], *[data["earning"]] * bool(data["shapes"])])
    yield from _section("Pairs", data["pairs"])
    yield from _section("Scoring", filter(None, (data["scoring"], data["bonus"])))


def _section(title: str, entries: Iterable[Entry]) -> list[str]:
    lines = [_indented(each["sentence"], 2) for each in entries]
    return [title, *lines] if lines else []


def _indented(text: str, first: int) -> str:
    return fill(text, _WIDTH, initial_indent=" " * first, subsequent_indent=" " * 4)
