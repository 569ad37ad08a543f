"""Each part of flow in a sentence and a picture, for a pack's report and the game's guide."""

from tilewright.engine.grid import Direction
from tilewright.engine.level import Level
from tilewright.levels.flow_parts import Part
from tilewright.resources.art import flow_diagrams as diagrams
from tilewright.resources.art import flow_signs as signs
from tilewright.resources.art.drawing import BOX, Sprite, moved
from tilewright.resources.art.flow_scene import supply_sprite
from tilewright.resources.art.pictures import sprites_svg

_GROUND = signs.wash("#343b55", 1)
TEXTS = {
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


def part_svg(part: Part, level: Level) -> str:
    """Its sign on a board, or for a rule that has none, a diagram."""
    up, down, right = Direction.UP, Direction.DOWN, Direction.RIGHT
    given = tuple(filter(None, (supply_sprite(level, each) for each in level.supplies[:1])))
    gravity, spawn = level.flow.gravity, [signs.spawn_point(up, True)]
    drawn = {
        Part.GRAVITY: [signs.gravity(gravity, False), signs.pull(gravity)],
        Part.CURRENTS: [
            signs.wash(signs.CURRENT, 0.36),
            signs.gravity(right, True),
            signs.pull(right),
        ],
        Part.PORTALS: [signs.portal(down, 1, True)],
        Part.CONVEYORS: [signs.belt(right, right), signs.belt_arrow(right, True)],
        Part.DISPENSERS: [signs.dispenser(up, given)],
        Part.NO_TILES: [signs.closed_spawn_point(up)],
        Part.FALL_REST: [diagrams.RESTS_ON_A_BLOCK],
        Part.HOLES_REST: [diagrams.RESTS_ON_A_HOLE],
        Part.SETTLED_OPENING: [diagrams.SETTLES],
        Part.NO_RUNS: [diagrams.MAKES_NO_RUN],
        Part.EXITS: [signs.exit_sign(down, True)],
        **dict.fromkeys((Part.ADDED_SPAWNS, Part.SPAWN_QUEUES, Part.SPAWN_WEIGHTS), spawn),
    }
    return sprites_svg([_GROUND, *map(_centred, drawn[part])])


def _centred(sign: Sprite) -> Sprite:
    """One that lies on an edge takes two cells."""
    rows, cols = sign.size
    return Sprite(sign.name, moved(sign.markup, (1 - cols) * BOX / 2, (1 - rows) * BOX / 2))
