"""The elements and the flow that a pack uses, explained for the report."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tilewright.engine.elements import Element
from tilewright.engine.grid import Direction
from tilewright.engine.level import Level
from tilewright.levels.flow_parts import Part, flow_parts
from tilewright.resources import art
from tilewright.resources.art import flow_signs as signs
from tilewright.resources.art.drawing import BOX, Sprite, moved
from tilewright.resources.art.flow_scene import supply_sprite
from tilewright.resources.art.pictures import sprites_svg
from tilewright.resources.sentences import explain
from tilewright.solver.campaign.rows import Row
from tilewright.solver.campaign.traits import elements_met

_GROUND = signs.wash("#343b55", 1)
_TEXTS = {
    Part.GRAVITY: "Pieces fall up or sideways, as the arrowheads point.",
    Part.CURRENTS: "In these cells, pieces fall as the arrowheads point.",
    Part.PORTALS: "A piece falls into the dark end, and out of the bright one of that number.",
    Part.CONVEYORS: "After each move, a belt carries what is on it one cell along.",
    Part.DISPENSERS: "A spawn point that also gives what its window shows.",
    Part.ADDED_SPAWNS: "New pieces enter here too.",
    Part.NO_TILES: "It gives only its queue and its supplies, and with neither it is closed.",
    Part.SPAWN_QUEUES: "The first pieces to enter here are scripted.",
    Part.SPAWN_WEIGHTS: "Some kinds enter here more often than they do elsewhere.",
    Part.EXITS: "Cargo leaves here, and nowhere else.",
    Part.FALL_REST: "Pieces rest on obstacles, and do not slide round them.",
    Part.HOLES_REST: "Pieces do not fall across holes.",
    Part.SETTLED_OPENING: "Pieces fall, and runs are cleared, before the first move.",
    Part.NO_RUNS: "A new tile makes no run where it lands, if any kind can avoid one.",
}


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
                entries[part] = Entry(part.value, _picture(part, level), _TEXTS[part])
            entries[part].rows.append(row)
    return list(entries.values())


def _picture(part: Part, level: Level) -> str | None:
    """Its sign on a board, if it has one."""
    up, down, right = Direction.UP, Direction.DOWN, Direction.RIGHT
    given = tuple(filter(None, (supply_sprite(level, each) for each in level.supplies[:1])))
    spawn = [signs.spawn_point(up, True)]
    drawn = {
        Part.GRAVITY: [signs.gravity(level.flow.gravity, False)],
        Part.CURRENTS: [signs.wash(signs.CURRENT, 0.36), signs.gravity(right, True)],
        Part.PORTALS: [signs.portal(down, 1, True)],
        Part.CONVEYORS: [signs.belt(right, right), signs.belt_arrow(right, True)],
        Part.DISPENSERS: [signs.dispenser(up, given)],
        Part.NO_TILES: [signs.closed_spawn_point(up)],
        Part.EXITS: [signs.exit_sign(down, True)],
        **dict.fromkeys((Part.ADDED_SPAWNS, Part.SPAWN_QUEUES, Part.SPAWN_WEIGHTS), spawn),
    }
    return sprites_svg([_GROUND, *map(_centred, drawn[part])]) if part in drawn else None


def _centred(sign: Sprite) -> Sprite:
    """One that lies on an edge takes two cells."""
    rows, cols = sign.size
    return Sprite(sign.name, moved(sign.markup, (1 - cols) * BOX / 2, (1 - rows) * BOX / 2))
