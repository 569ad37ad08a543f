"""The elements and the flow that a pack uses, explained for the report."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tilewright.engine.elements import Element
from tilewright.levels.flow_legend import TEXTS, part_svg
from tilewright.levels.flow_parts import Part, flow_parts
from tilewright.resources import art
from tilewright.resources.sentences import explain
from tilewright.solver.campaign.rows import Row
from tilewright.solver.campaign.traits import elements_met


@dataclass
class Entry:
    name: str
    svg: str | None
    text: str
    rows: list[Row] = field(default_factory=list)  # the levels that have it


def legend(rows: Sequence[Row]) -> list[Entry]:
    """In the order in which they are met. One that has two rules in the pack is there twice."""
    entries: dict[Element | Part, Entry] = {}
    for row in rows:
        if (level := row.level) is None:
            continue
        for element in elements_met(level):
            if element not in entries:
                look = level.look(level.kinds[0]) if element.by_kind else None
                svg, text = art.element_svg(element, look), explain(element, level.rulebook)
                entries[element] = Entry(element.called(), svg, text)
            entries[element].rows.append(row)
        for part in flow_parts(level):
            if part not in entries:
                entries[part] = Entry(part.value, part_svg(part, level), TEXTS[part])
            entries[part].rows.append(row)
    return list(entries.values())
