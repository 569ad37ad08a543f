"""The elements, the flow and the charges that a pack uses, explained for the report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tilewright.engine.elements import Element
from tilewright.engine.identity import own_charges
from tilewright.engine.level import Level
from tilewright.levels.flow_legend import TEXTS, part_svg
from tilewright.levels.flow_parts import Part, flow_parts
from tilewright.resources import art, sentences
from tilewright.solver.campaign.rows import Row
from tilewright.solver.campaign.traits import elements_met


@dataclass
class Entry:
    name: str
    svg: str | None
    text: str
    rows: list[Row] = field(default_factory=list)  # the levels that have it
    lines: Sequence[str] = ()  # of a table


def charge_legend(rows: Sequence[Row]) -> list[Entry]:
    """Of the levels that do not play by the classic charges and scoring. The tables come last."""
    entries: dict[tuple[str, ...], Entry] = {}
    told: dict[tuple[object, ...], list[Entry]] = {}  # a pack's levels mostly share theirs
    for row in rows:
        if (level := row.level) is None or not own_charges(level):
            continue
        alike = id(level.rulebook), level.charge_sorts, level.bonus, level.rules.charges
        if alike not in told:
            found = charge_entries(level)
            told[alike] = [entries.setdefault((it.name, it.text, *it.lines), it) for it in found]
        for entry in told[alike]:
            entry.rows.append(row)
    return sorted(entries.values(), key=lambda entry: entry.svg is None)


def charge_entries(level: Level) -> Iterator[Entry]:
    book = level.rulebook
    for each in level.charge_sorts:
        text = sentences.explain_charge(book.charges[each], book)
        yield Entry(book.charge_name(each), art.charge_svg(each, rulebook=book), text)
    if book.shapes and level.rules.charges:
        lines = [sentences.explain_reward(each, book) for each in book.shapes]
        yield Entry("shapes", None, sentences.explain_earning(book.earning), lines=lines)
    if level.pairs:
        pairs = [sentences.explain_pair(each, book) for each in book.pairs]
        yield Entry(
            "pairs", None, "Any other two charges that are swapped both go off.", lines=pairs
        )
    bonus = [sentences.explain_bonus(level.bonus, book)] if level.bonus else []
    yield Entry("scoring", None, sentences.explain_scoring(book.scoring), lines=bonus)


def legend(rows: Sequence[Row]) -> list[Entry]:
    """In the order in which they are met. One that has two rules in the pack is there twice."""
    entries: dict[Element | Part, Entry] = {}
    for row in rows:
        if (level := row.level) is None:
            continue
        for element in elements_met(level):
            if element not in entries:
                look = level.look(level.kinds[0]) if element.by_kind else None
                svg, text = (
                    art.element_svg(element, look),
                    sentences.explain(element, level.rulebook),
                )
                entries[element] = Entry(element.called(), svg, text)
            entries[element].rows.append(row)
        for part in flow_parts(level):
            if part not in entries:
                entries[part] = Entry(part.value, part_svg(part, level), TEXTS[part])
            entries[part].rows.append(row)
    return list(entries.values())
