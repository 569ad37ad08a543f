"""Small levels and policies for the learning lab's tests."""

from pathlib import Path

import numpy as np

from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Level, Objective, Rules
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.policy.file import Policy, Settings
from tilewright.solver.learning.policy.networks import Network, layer_sizes

DATA = Path(__file__).parent.parent / "data"
BENCHMARK = DATA / "levels" / "unity-match3.json"

# Swaps near the jelly pay and the others do not, which a learner picks up in seconds.
TINY = Level(
    ("?????",) * 5,
    moves=4,
    name="Tiny",
    kinds="RGBY",
    jelly={Cell(row, 0): 3 for row in range(2, 5)},
    rules=Rules(charges=False),
    objectives=(Objective(Goal.JELLY),),
)


def untrained(network, levels=(TINY,)):
    """A policy with random weights."""
    blind = network is Network.CONV
    layout = (
        ObservationLayout.colour_blind(levels)
        if blind
        else ObservationLayout.of(levels, moves_left=False)
    )
    chance, weights = np.random.default_rng(1), {}
    for name, (inputs, outputs) in layer_sizes(network, layout).items():
        weights[f"{name}_weight"] = chance.normal(0, inputs**-0.5, (inputs, outputs)).astype("f4")
        weights[f"{name}_bias"] = chance.normal(0, 0.1, outputs).astype("f4")
    return Policy(Settings(network, layout, "none", "progress", 0, 0), weights)
