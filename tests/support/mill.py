"""A level with every part of a flow. tests/data/formats/level-2-flow.json holds it."""

from tilewright.engine import (
    Cell,
    Charge,
    Element,
    Flow,
    Goal,
    Level,
    Objective,
    Placed,
    Portal,
    Spawn,
    Supply,
)
from tilewright.engine.level import Refill, Rules
from tilewright.engine.rulebook import CLASSIC

WALLS = CLASSIC.with_elements(
    Element("wall", "wall", art="wall", permanent=True, stops_runs=True, stops_spreading=True),
    Element("fence", "wall", art="fence", hits=3, hurt_by={"shape_beside", "beam"}),
    Element("sack", "piece", art="acorn", cargo=True),
)
_SACKS = Spawn(supplies=(Supply("sack", every=2, keep=1, most=2, total=3, shared=True),))

MILL = Level(
    ("______", "??????", "???...", "??????", "??????", "??????"),
    20,
    name="Mill",
    kinds="RGBY",
    rulebook=WALLS,
    elements=(
        Placed.between("wall", Cell(0, 2), Cell(0, 3)),
        Placed.between("wall", Cell(1, 2), Cell(1, 3)),
        Placed.between("fence", Cell(3, 0), Cell(4, 0), 2),
    ),
    flow=Flow(
        currents={Cell(5, col): "right" for col in range(3)},
        spawns={
            Cell(0, 1): _SACKS,
            Cell(0, 4): _SACKS,
            Cell(0, 5): Spawn(tiles=False),
            Cell(3, 5): Spawn(
                "RG",
                weights={"R": 2, "Y": 0.5},
                supplies=(Supply(charge=Charge.BURST, chance=0.1),),
            ),
        },
        exits=frozenset(Cell(5, col) for col in range(3, 6)),
        portals=(Portal(Cell(1, 3), Cell(3, 4)), Portal(Cell(1, 4), Cell(3, 3))),
        conveyors={Cell(4, col): Cell(4, (col + 1) % 6) for col in range(6)},
    ),
    refill=Refill({0: "BBY"}),
    rules=Rules(holes="rest", opening="settled", draws="no_runs"),
    objectives=(Objective(Goal.DELIVER, element="sack"),),
)
