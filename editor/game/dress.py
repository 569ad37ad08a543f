"""Making every screen and mode look like the pack's own game."""

from dataclasses import replace
from typing import NamedTuple

from tilewright.editor.frame.jobs import JobWatch
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.flow_legend import TEXTS, part_svg
from tilewright.levels.flow_parts import Part, flow_parts
from tilewright.levels.pack import Pack
from tilewright.resources.art import element_svg
from tilewright.resources.sentences import explain

# These only steer the luck, which a player does not see.
_UNSEEN = frozenset({Part.NO_TILES, Part.SPAWN_QUEUES, Part.SPAWN_WEIGHTS, Part.NO_RUNS})


class Sight(NamedTuple):
    name: str
    svg: str | None
    text: str


def rulebook_of(pack: Pack) -> Rulebook:
    """If it cannot be read, each level that needs it says why."""
    try:
        return pack.rulebook
    except FileError:
        return CLASSIC


def dressed(level: Level, like: Rulebook) -> Level:
    """With another rulebook's names and pictures. It plays as before."""
    own = level.rulebook
    elements = (
        replace(
            each,
            name=other.name,
            plural=other.plural,
            product=other.product,
            art=other.art,
            pictures=other.pictures,
        )
        for each in own
        if each.id in like and (other := like[each.id]).rules() == each.rules()
    )
    rulebook = replace(own.with_elements(*elements), kinds=like.kinds, charges=like.charges)
    return replace(level, rulebook=rulebook)


def sights_of(pack: Pack, watch: JobWatch) -> list[Sight]:
    """The elements and the flow that a player of the pack can meet, in the order met."""
    found: dict[tuple[bool, str], Sight] = {}
    for index in range(len(pack.entries)):
        watch.report(index / len(pack.entries))
        try:
            level = pack.level(index)
        except FileError:
            continue
        for it in (level.rulebook[each] for each in level.sorts if (False, each) not in found):
            found[False, it.id] = Sight(it.called(), element_svg(it), explain(it, level.rulebook))
        for part in flow_parts(level):
            if part not in _UNSEEN and (True, part) not in found:
                found[True, part] = Sight(part.value, part_svg(part, level), TEXTS[part])
    return list(found.values())
