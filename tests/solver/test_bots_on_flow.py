import pytest

from tilewright.engine import (
    Cell,
    Flow,
    Game,
    Level,
    Objective,
    Outcome,
    Refill,
    Spawn,
    Supply,
    Swap,
)
from tilewright.solver import Bot, balance, simulate
from tilewright.solver.analysis.analyse import analyse
from tilewright.solver.analysis.findings import findings
from tilewright.solver.analysis.places import Heat
from tilewright.solver.batch.play import play_seed, replay
from tilewright.solver.bots.advice import hint, next_swap, rank_swaps
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.view import View
from tilewright.solver.tuner.ranking import rank_edits

from support.paper import belt, cells
from support.random_flows import random_flow
from support.streams import each, flowing, portals, walls

TWO_CORES = {"goals": [Objective("cores", 2)], "kinds": "RGBYP", "moves": 200}
UPRIGHT = ["??*?*??", *["???????"] * 6]


def turned(rows):
    return " ".join(map("".join, zip(*rows, strict=True)))


def twins():
    """The same two cores with the same way to go, in each flow and falling straight."""
    gap = " ".join([*UPRIGHT[:4], ".......", *UPRIGHT[4:]])
    # The lower part lies above the upper, and portals lead from the one's foot to the other's top.
    swapped = " ".join([*UPRIGHT[4:], ".......", *UPRIGHT[:4]])
    ends = portals(" ".join(f"r8c{col}>r1c{col}" for col in range(1, 8)))
    through = flowing(
        swapped,
        portals=ends,
        spawns=each(" ".join(f"r5c{col}" for col in range(1, 8)), Spawn()),
        exits=cells(" ".join(f"r3c{col}" for col in range(1, 8))),
        rules={"holes": "rest"},
        **TWO_CORES,
    )
    straight = flowing(" ".join(UPRIGHT), **TWO_CORES)
    return {
        "right": (flowing(turned(UPRIGHT), gravity="right", **TWO_CORES), straight),
        "left": (flowing(turned(UPRIGHT[::-1]), gravity="left", **TWO_CORES), straight),
        "up": (flowing(" ".join(UPRIGHT[::-1]), gravity="up", **TWO_CORES), straight),
        "portals": (through, flowing(gap, **TWO_CORES)),
    }


def mean_moves(level, bot="solver", plays=300):
    return simulate(level, plays=plays, bot=bot, threads=1).moves_played / plays


@pytest.mark.parametrize("name", ["right", "left", "up", "portals"])
def test_the_solver_delivers_along_a_flow_as_well_as_straight_down(name):
    level, straight = twins()[name]
    moves = mean_moves(level)
    assert moves == pytest.approx(mean_moves(straight), rel=0.15)
    assert moves < mean_moves(level, "greedy") / 1.5


@pytest.mark.parametrize(("onto", "swap"), [("r4c1", "r4c1-r4c2"), ("r4c7", "r4c6-r4c7")])
def test_the_solver_takes_the_one_swap_that_the_coming_step_of_a_belt_turns_into_a_win(onto, swap):
    """The board mirrors itself. Each swap drops its core to the foot, and one foot is on a belt."""
    level = flowing(
        "*O.Y.O* RY.B.YR RB.O.BR GR.P.RG",
        moves=1,
        goals=[Objective("cores", 1)],
        exits=cells("r4c4"),
        conveyors=belt(f"{onto} r4c4"),
        rules={"fall": "rest", "swap_cores": False},
    )
    assert len(Game(level).legal_swaps()) == 2
    assert hint(Game(level)) == Swap.parse(swap)
    assert simulate(level, plays=50).win_rate == 1
    assert simulate(level, plays=200, bot="random").win_rate == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize("element", ["egg", "bubble"])
def test_the_solver_destroys_what_a_dispenser_replaces(element):
    spawns = each("r1c2", Spawn(supplies=(Supply(element, keep=2),)))
    level = flowing(
        spawns=spawns, **TWO_CORES | {"goals": [Objective("destroy", 8, element=element)]}
    )
    assert mean_moves(level, plays=100) < mean_moves(level, "greedy", plays=100)


class Keen(Bot):
    def choose(self, view):
        return min(view.legal_swaps, key=lambda swap: sum(view.imagine(swap).position.remaining))


def view_of(game):
    return View.of_boards(Boards.of_game(game))[0]


@pytest.mark.parametrize("tiles", [True, False])
def test_no_blind_bot_sees_a_spawn_points_queue(tiles):
    def game(queue, seed):
        spawns = each("r2c1 r3c1 r4c1", Spawn(queue * 9, tiles=tiles))
        level = flowing(
            kinds="RGBY", gravity="right", spawns=spawns, goals=[Objective("collect", 30, "R")]
        )
        return Game(level, seed)

    peeked = 0
    for seed in range(12):
        one, other = game("RR*G", seed), game("GBY*", seed)
        for bot in ("solver", "greedy", Keen()):
            assert next_swap(bot, one) == next_swap(bot, other)
        peeked += next_swap("peek", one) != next_swap("peek", other)
        assert not any(spawn.queue for spawn in view_of(one).level.routes.spawns.values())
    assert peeked


def test_a_view_and_a_hint_hold_on_any_flow():
    compared = 0
    for seed in range(40):
        game = Game(random_flow(seed), seed)
        while game.outcome is Outcome.PLAYING and game.moves_played < 3:
            view, swap = view_of(game), game.legal_swaps()[0]
            assert (view.position, view.legal_swaps) == (game.position, game.legal_swaps()), seed
            assert hint(game) == rank_swaps(game)[0][0]
            game.advance(swap)
            compared += 1
    assert compared > 60


def test_a_view_knows_what_a_dispenser_has_left_to_give():
    supply = Supply("acorn", keep=9, total=2, shared=True)
    spawns = each("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", Spawn(supplies=(supply,)))
    goals = [Objective("deliver", 3, element="acorn")]
    game = Game(flowing(spawns=spawns, refill=Refill({0: "RG", 1: "GR"}), goals=goals, exits=()))
    for _ in range(3):
        swap = game.legal_swaps()[0]
        assert len(view_of(game).imagine(swap).position.placed) == 2
        game.advance(swap)


def test_a_batch_plays_a_flow_as_single_games_do():
    for seed in range(12):
        level = random_flow(seed)
        game = Game(level, play_seed(0, 0))
        for swap in replay(level, "solver", game.seed):
            game.advance(swap)
        batch = simulate(level, plays=1)
        assert (batch.outcomes, batch.moves_played) == ({game.outcome: 1}, game.moves_played), seed


@pytest.mark.parametrize(
    "measure", [simulate, analyse, rank_edits, lambda level: balance(level, 0.5)]
)
def test_a_broken_flow_is_refused_with_its_cause(measure):
    with pytest.raises(ValueError, match="the portal at r2c2 has no exit"):
        measure(flowing(portals=portals("r2c2>")))


def test_an_analysis_finds_a_wall_in_the_cells_on_both_sides():
    near, far = walls("fence", "r2c2-r2c3 r1c6-r2c6")
    level = flowing(
        "????.? ????.? ????.. ????..",
        near,
        far,
        kinds="RGBY",
        goals=[Objective("destroy", element="fence")],
        rules={"charges": False},
    )
    analysis = analyse(level, plays=20, others=())
    left = analysis.left["fence"]
    assert set(left.cells) == set(cells("r2c2 r2c3 r1c6 r2c6"))
    assert left.cells[Cell(0, 5)] == left.cells[Cell(1, 5)] == left.share == 1
    assert analysis.heat[Heat.OBSTACLES][Cell(1, 1)] < 0.5
    assert any("most often beside r1c6, r2c6." in one.text for one in findings(analysis))


def test_what_a_settled_opening_clears_is_progress_at_move_0():
    goals = [Objective("collect", 30, "R")]
    level = flowing("RRR??? ?????? ?????? ??????", goals=goals, rules={"opening": "settled"})
    assert analyse(level, plays=10, others=()).objectives[0].progress[0] >= 3


def test_the_solver_breaks_what_a_dispenser_replaces_no_slower_than_the_greedy_bot():
    eggs = Spawn(supplies=(Supply("egg", keep=5, shared=True),))
    goals = [Objective.on("egg", "destroy", 50)]
    spawns = each("r1c2 r1c4 r1c6", eggs)
    level = flowing(" ".join(["???????"] * 8), spawns=spawns, goals=goals, kinds="RGBYP", moves=16)
    solver, greedy = (simulate(level, bot=bot, plays=60).win_rate for bot in ("solver", "greedy"))
    assert solver > greedy


def test_the_solver_prepares_the_swaps_that_take_cargo_to_its_exit():
    # Three swaps along the floor. Waiting for each to become legal takes some thirty moves.
    board, goal = ("???*???", *("?" * 7,) * 6), Objective("cores", 1)
    level = Level(board, 40, kinds="RGBYP", objectives=(goal,), flow=Flow(exits={Cell(6, 0)}))
    assert simulate(level, plays=100).win_rate > 0.7
