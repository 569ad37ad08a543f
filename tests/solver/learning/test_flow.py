from dataclasses import replace

import numpy as np
import pytest

from tilewright.engine import Cell, Objective, Spawn, Supply
from tilewright.solver import simulate
from tilewright.solver.learning.env import flow
from tilewright.solver.learning.env.actions import swap_of
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.policy.bot import PolicyBot
from tilewright.solver.learning.policy.networks import Network
from tilewright.solver.learning.rewards import Reward

from support.lab import TINY, untrained
from support.paper import belt, cells
from support.random_flows import random_flow
from support.streams import SCORE, each, flowing, portals, walls

WORKS = flowing(
    "????? ????? ????? ????? ?????",
    *walls("fence", "r1c1-r1c2 r4c4-r5c4", hits=2),
    *walls("wall", "r2c2-r3c2"),
    kinds="RGBY",
    goals=[Objective("destroy", element="fence")],
    currents=each("r5c1", "right"),
    spawns=each("r1c3", Spawn(supplies=(Supply("acorn", every=9),))),
    exits=cells("r5c5"),
    portals=portals("r5c2>r3c2"),
    conveyors=belt("r3c3 r3c4 r3c5"),
)


def episodes(levels, flat=False, count=1):
    return Episodes(levels, count, ObservationLayout.of(levels), Reward.PROGRESS, flat)


def lit(games, board=0):
    """The cells of each of the flow's planes."""
    layout, seen = games.layout, games.observe()[0][board]
    if games.flat:
        seen = seen[: -len(layout.gauges)].reshape(layout.rows, layout.cols, -1)
    planes = ((name, np.argwhere(seen[..., at])) for at, name in enumerate(layout.planes))
    return {name: [Cell(*at) for at in on.tolist()] for name, on in planes if name in flow.PLANES}


@pytest.mark.parametrize("flat", [True, False])
def test_a_flow_and_its_walls_are_seen(flat):
    seen = lit(episodes([WORKS], flat))
    assert len(seen.pop("gravity down")) == 24
    fence = ("", ": wanted", ": stops runs", ": 2 hits or more")
    expected = {f"wall right{what}": "r1c1" for what in fence}
    expected |= {f"wall below{what}": "r4c4" for what in fence}
    expected |= dict.fromkeys(["wall below", "wall below: stops runs"], "r2c2 r4c4")
    expected |= {
        "wall below: permanent": "r2c2",
        "gravity right": "r5c1",
        "spawn point": "r1c1 r1c2 r1c3 r1c4 r1c5",
        "dispenser": "r1c3",
        "exit": "r5c5",
        "portal entry": "r5c2",
        "portal exit": "r3c2",
        "conveyor right": "r3c3 r3c4",
        "conveyor jump": "r3c5",
    }
    assert seen == {name: list(cells(names)) for name, names in expected.items()}


def test_levels_with_no_flow_get_none_of_its_planes_unless_they_are_with_one_that_has():
    for layout in ObservationLayout.of([TINY]), ObservationLayout.colour_blind([TINY]):
        assert set(layout.planes).isdisjoint(flow.PLANES)
    games = episodes([TINY, WORKS], count=8)
    assert set(games.level_of) == {0, 1}
    for board, index in enumerate(games.level_of):
        assert len(lit(games, board)["exit"]) == (5, 1)[index]


def test_episodes_follow_random_flows():
    for seed in range(20):
        level = random_flow(seed)
        games = episodes([replace(level, objectives=(SCORE,))])
        for _ in range(3):
            seen, standing = lit(games), games.position(0).placed
            for name, side in (("wall right", "right"), ("wall below", "down")):
                assert seen.get(name, []) == [one.cell for one in standing if one.side == side]
            games.step(games.masks().argmax(1))


def test_a_settled_opening_is_played_before_the_first_observation():
    games = episodes([flowing("_____ _____ _____ _____", rules={"opening": "settled"})])
    assert "_" not in "".join(games.position(0).board) and games.masks().any()


def test_labels_give_credit_for_cargo_that_nears_its_exit():
    """The one legal swap lets the core fall three of the six cells of its row."""
    level = flowing(
        "*RRGOY ...R.. ...B..", goals=[Objective("cores", 1)], gravity="right", exits=cells("r1c6")
    )
    games = episodes([level])
    (action,) = np.flatnonzero(games.masks()[0])
    assert str(swap_of(action, 3, 6)) == "r1c4-r2c4"
    assert games.labels(1)[0, action] == pytest.approx(3 / 6)


def test_policies_play_a_flow_or_say_what_they_cannot_see():
    for policy in (untrained(Network.CONV), *(untrained(it, [WORKS]) for it in Network)):
        assert simulate(WORKS, plays=4, bot=PolicyBot(policy)).moves_played > 4
    with pytest.raises(ValueError, match=r"no input for: .*portal entry"):
        simulate(WORKS, plays=1, bot=PolicyBot(untrained(Network.VECTOR)))
