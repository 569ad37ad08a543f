"""Levels with flow, for the tests of how it is shown."""

from dataclasses import replace

from tilewright.engine import Cell, Level
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Flow, Spawn, Supply
from tilewright.engine.level import Goal, Objective
from tilewright.engine.placing import place
from tilewright.levels.catalogue import catalogue

at = Cell.parse


def belt(*names):
    cells = list(map(at, names))
    return dict(zip(cells, cells[1:] + cells[:1], strict=True))


def wall(element, a, b, hits=1):
    return Placed.between(element, at(a), at(b), hits)


def flowing(board=("?????",) * 5, *placed, **flow):
    far_off = (Objective(Goal.SCORE, 10**6),)
    level = Level(board, 30, kinds="ROYGB", objectives=far_off, rulebook=catalogue())
    return place(replace(level, flow=Flow(**flow)), *placed)


def waterworks():
    """Two yards joined by portals, with a bend, two belts, walls and a dispenser of acorns."""
    return flowing(
        ("????.????",) * 7,
        wall("wall", "r2c2", "r2c3"),
        wall("wall", "r3c2", "r3c3"),
        wall("fence", "r2c8", "r3c8", 3),
        wall("fence", "r2c9", "r3c9", 2),
        wall("fence", "r2c6", "r2c7"),
        Placed("acorn", at("r6c2")),
        portals=((at("r7c1"), at("r1c6")), (at("r7c2"), at("r1c7")), (at("r7c4"), at("r1c8"))),
        currents={at("r7c3"): "right", at("r7c6"): "right", at("r7c7"): "right"},
        spawns={at("r1c2"): Spawn(supplies=(Supply("acorn", every=2, most=3),))},
        exits={at("r7c8"), at("r7c9")},
        conveyors=belt("r5c1", "r5c2", "r5c3", "r5c4")
        | belt("r4c7", "r4c8", "r4c9", "r5c9", "r5c8", "r5c7"),
    )
