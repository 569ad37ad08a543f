from dataclasses import replace

import numpy as np
import pytest

from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.presets import PRESETS
from tilewright.solver import Bot, simulate
from tilewright.solver.learning.env.actions import swap_of
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.policy.bot import PolicyBot
from tilewright.solver.learning.policy.file import load_policy, save_policy
from tilewright.solver.learning.policy.networks import Network
from tilewright.solver.learning.rewards import Reward

from support.lab import DATA, untrained

ROCKET, PROPELLER = Cell(0, 1), Cell(3, 3)
LEVEL = Level(
    ("?????",) * 4,
    6,
    rulebook=PRESETS["modern"],
    charges={ROCKET: "row_beam", PROPELLER: "propeller"},
    objectives=(Objective(Goal.FIRED, 4, charge="row_beam"),),
)
SWAPS = 4 * 4 + 3 * 5


def test_charges_are_seen_by_what_they_do_and_taps_follow_the_swaps():
    layout = ObservationLayout.of([LEVEL])
    episodes = Episodes([LEVEL], 1, layout, Reward.PROGRESS, flat=False)
    (seen,), (mask,) = episodes.observe()

    def lit(plane):
        return {Cell(*at) for at in np.argwhere(seen[..., layout.planes.index(plane)]).tolist()}

    assert lit("charge: no kind") == lit("charge: fired by a tap") == {ROCKET, PROPELLER}
    assert (lit("row_beam"), lit("charge: rows")) == ({ROCKET}, {ROCKET})
    assert (lit("column_beam"), lit("charge: seeks")) == (set(), {PROPELLER})
    assert layout.actions == SWAPS + 20
    taps = SWAPS + np.flatnonzero(mask[SWAPS:])
    assert taps.tolist() == [SWAPS + 3, SWAPS + 3 * 5 + 1]
    assert swap_of(taps[1], 4, 5) == Swap.tap(ROCKET)
    assert episodes.step(taps[1:])[0][0] == 0.25
    gauges = episodes.observe()[0][0, 0, 0, len(layout.planes) :]
    assert dict(zip(layout.gauges, gauges.tolist(), strict=True)) == pytest.approx(
        {"fired objective": 0.75, "moves left": 5 / 6}
    )
    assert (
        ObservationLayout.of([replace(LEVEL, rulebook=PRESETS["saga"], charges={})]).actions == 31
    )


@pytest.mark.parametrize("network", list(Network))
def test_a_policy_that_knows_taps_plays_where_nothing_else_is_legal(network, tmp_path):
    level = replace(LEVEL, board=("?.?.?", ".....", "?.?.?"), moves=1)
    level = replace(level, charges={Cell(0, 0): "row_beam"})
    save_policy(untrained(network, [level]), tmp_path / "taps.policy")
    bot = PolicyBot(load_policy(tmp_path / "taps.policy"))
    assert simulate(level, plays=2, bot=bot).moves_played == 2


def test_a_released_policy_refuses_charges_that_it_cannot_see():
    bot = PolicyBot(load_policy(DATA / "formats" / "conv.policy"))
    with pytest.raises(ValueError, match="cannot see all that its charges do"):
        simulate(LEVEL, plays=1, bot=bot)


def test_a_python_bot_sees_taps_among_its_legal_swaps():
    class Tapper(Bot):
        def choose(self, view):
            assert Swap.tap(ROCKET) in view.legal_swaps
            assert view.imagine("r1c2").position.progress[0] >= 1
            return "r1c2"

    assert simulate(replace(LEVEL, moves=1), plays=2, bot=Tapper()).moves_played == 2
