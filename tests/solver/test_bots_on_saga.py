"""The solver against the greedy bot, where the way to an order is through another element."""

import pytest

from tilewright.engine import Goal, Objective, Refill
from tilewright.engine.elements import Making
from tilewright.engine.flow import Flow, Spawn, Supply
from tilewright.solver import simulate

from support.paper import at, one
from support.saga_paper import saga


def level(goal, *placed, **more):
    refill = Refill(weights=dict.fromkeys("PTV", 0))
    return saga(*placed, board=("?" * 8,) * 8, refill=refill, goals=[goal], moves=60, **more)


def order(element, count=None, measure=Goal.DESTROY):
    return Objective(measure, count, element=element)


_CLOVERS = Spawn(supplies=(Supply("clover", keep=3, shared=True),))
_TOP = Flow(spawns={at(f"r1c{col}"): _CLOVERS for col in range(1, 9)})
LEVELS = {
    "parcels": level(
        order("parcel", measure=Goal.LAYERS),
        one("row_parcel", "r1c1", 3),
        one("fish_parcel", "r8c8", 3),
    ),
    "an arsenal": level(order("arsenal"), one("arsenal", "r6c2", 2, size=(2, 2))),
    "pots": level(Objective(Goal.JELLY), one("jelly_pot", "r2c2", 2), one("jelly_pot", "r7c7", 2)),
    "clovers": level(order("barrel", 6), flow=_TOP),
    "a well": level(order("moss", 6), one("well", "r4c4")),
    "a workshop": level(
        order("amber", 9), one("workshop", "r4c4", 5), makes={"workshop": Making("amber", 1, 3, 9)}
    ),
}


@pytest.mark.parametrize("name", LEVELS)
def test_the_solver_needs_far_fewer_moves_than_the_greedy_bot(name):
    solver, greedy = (
        simulate(LEVELS[name], plays=40, bot=bot, threads=1).moves_played
        for bot in ("solver", "greedy")
    )
    assert solver < 0.8 * greedy
