import copy
import pickle
import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tilewright.engine.game import Game
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Charge, Goal, Level, Objective, Refill
from tilewright.levels import load
from tilewright.solver.learning import ENVIRONMENT_ID, sources
from tilewright.solver.learning.env.actions import swap_of
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import (
    GAUGES,
    OFFSETS,
    PLANES,
    SAME_KIND,
    ObservationLayout,
)
from tilewright.solver.learning.rewards import Reward

from support.lab import BENCHMARK, DATA, TINY

EVERYTHING = Level(
    ("RGBY*", "GRR.2", "RB#Y%", "YGBGB"),
    moves=10,
    kinds="RGBY",
    charges={Cell(0, 1): Charge.BURST, Cell(3, 0): Charge.ROW_BEAM},
    jelly={Cell(1, 0): 2, Cell(3, 4): 1},
    locks=frozenset({Cell(3, 2)}),
    objectives=(Objective(Goal.COLLECT, 30, "R"), Objective(Goal.JELLY), Objective(Goal.CORES, 1)),
)


def make(level, **options):
    return gymnasium.make(ENVIRONMENT_ID, level=level, **options).unwrapped


def opened(level, layout=None, reward=Reward.PROGRESS):
    return Episodes([level], 1, layout or ObservationLayout.of([level]), reward, flat=False)


def action_for(name, level):
    swaps = [
        swap_of(n, level.rows, level.cols) for n in range(ObservationLayout.of([level]).actions)
    ]
    return swaps.index(Swap.parse(name))


@pytest.mark.parametrize("observation", ["vector", "visual"])
@pytest.mark.parametrize("level", [BENCHMARK, EVERYTHING, [TINY, EVERYTHING]])
@pytest.mark.filterwarnings("error")
def test_passes_gymnasiums_checks(level, observation):
    check_env(make(level, observation=observation))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself_to_the_same_ends(clone):
    def play(env):
        steps = []
        for _ in range(25):
            seen, *rest, _ = env.step(env.action_masks().argmax())
            steps.append((seen.tobytes(), *rest))
            if rest[1]:
                env.reset()
        return steps

    env = make([TINY, EVERYTHING])
    env.reset(seed=1)
    twin = clone(env)
    steps = play(env)
    assert play(twin) == steps and sum(step[2] for step in steps) > 1


def test_the_mask_in_info_suits_the_action_space():
    env = make(BENCHMARK)
    _, info = env.reset(seed=0)
    assert env.action_masks()[env.action_space.sample(info["action_mask"])]

    batch = gymnasium.make_vec(ENVIRONMENT_ID, 2, level=BENCHMARK, render_mode="ansi")
    _, info = batch.reset(seed=0)
    assert batch.step(batch.action_space.sample(tuple(info["action_mask"])))[1].all()
    assert [len(board.split()) for board in batch.render()] == [9, 9]


def test_the_benchmark_has_the_published_shapes():
    assert load(BENCHMARK) == sources.BENCHMARK
    assert make(str(BENCHMARK), reward="worth").observation_space.shape == (648,)
    env = make(BENCHMARK, observation="visual")
    seen, _ = env.reset(seed=0)
    assert (seen.shape, env.action_space.n) == ((9, 8, 9), 127)
    assert (seen[..., :6].sum(axis=2) == 1).all() and (seen[..., 6:].sum(axis=2) == 1).all()


def test_masks_match_the_ml_agents_example():
    rows = ("0105", "1024", "0203", "2022")
    board = tuple("".join("ROYGBP"[int(digit)] for digit in row) for row in rows)
    env = make(Level(board, moves=5))
    env.reset(seed=0)
    assert np.flatnonzero(env.action_masks()).tolist() == [0, 3, 4, 6, 7, 13, 17, 21]


def test_every_element_is_seen_where_it_is():
    seen = opened(EVERYTHING, ObservationLayout(4, 5, PLANES, GAUGES)).observe()[0][0]

    def where(name):
        return {str(Cell(*at)) for at in np.argwhere(seen[..., PLANES.index(name)]).tolist()}

    reds = {"r1c1", "r2c2", "r2c3", "r3c1"}
    expected = {
        **{"kind 1": reds, "wanted kind": reds, "kind 5": set(), "prism": set()},
        **{"burst": {"r1c2"}, "row_beam": {"r4c1"}, "core": {"r1c5"}, "hole": {"r2c4"}},
        **{"stone": {"r3c3"}, "moss": {"r3c5"}, "lock": {"r4c3"}},
        **{"crate layer 2": {"r2c5"}, "crate layer 3": set()},
        **{"jelly layer 1": {"r2c1", "r4c5"}, "jelly layer 2": {"r2c1"}},
    }
    assert {name: where(name) for name in expected} == expected
    legal = {f"{swap.a}" for swap in Game(EVERYTHING).legal_swaps()}
    assert where("swaps right") | where("swaps down") == legal
    tiles = set(EVERYTHING.cells(EVERYTHING.kinds))
    for (down, right), name in zip(OFFSETS, SAME_KIND, strict=True):
        pairs = ((cell, Cell(cell.row + down, cell.col + right)) for cell in tiles)
        alike = {str(a) for a, b in pairs if b in tiles and EVERYTHING[a] == EVERYTHING[b]}
        assert where(name) == alike
    lit = {name for name, value in zip(GAUGES, seen[2, 3, len(PLANES) :], strict=True) if value}
    assert lit == {
        "moves left",
        *(f"{n} objective" for n in ("collect", "kind 1", "jelly", "cores")),
        *(f"{n} objective" for n in ("layers", "deliver")),
    }


def test_a_scripted_step_agrees_with_the_game():
    level = replace(EVERYTHING, refill=Refill(dict.fromkeys(range(5), "BYGYBGYBGBYG")))
    env, game = make(level), Game(level)
    env.reset(seed=0)
    seen, reward, *_ = env.step(action_for("r2c1-r2c2", level))
    assert game.advance("r2c1-r2c2")
    left = np.divide(game.position.remaining, (30, 3, 1))
    assert reward == pytest.approx(1 - left.mean()) and reward > 0
    assert seen[-4:] == pytest.approx([left[2], left[1], left[0], 0.9])


def test_neither_observations_nor_labels_show_the_future():
    queued = replace(EVERYTHING, refill=Refill(dict.fromkeys(range(5), "RRRRRRRR")))
    plain, other = opened(EVERYTHING), opened(queued)
    assert (plain.labels(4) == other.labels(4)).all()
    other.restart(np.random.default_rng(99))
    assert (plain.observe()[0] == other.observe()[0]).all()


def test_a_masked_action_changes_nothing():
    env, twin = make(BENCHMARK), make(BENCHMARK)
    before, _ = env.reset(seed=3)
    twin.reset(seed=3)
    for action in np.flatnonzero(~env.action_masks()):
        seen, *rest, _ = env.step(action)
        assert (seen == before).all() and rest == [0, False, False]
    legal = env.action_masks().argmax()
    assert (env.step(legal)[0] == twin.step(legal)[0]).all()


@pytest.mark.parametrize(
    ("objectives", "moves", "ending"),
    [
        ((), 3, (False, True, "playing")),
        ((Objective(Goal.SCORE, 10**9),), 3, (True, False, "lost")),
        ((Objective(Goal.SCORE, 60),), 1, (True, False, "won")),
    ],
)
def test_truncation_and_termination_are_kept_apart(objectives, moves, ending):
    env = make(Level(("??????",) * 6, moves=3, objectives=objectives))
    env.reset(seed=1)
    steps = [env.step(env.action_masks().argmax()) for _ in range(moves)]
    assert [step[2:4] for step in steps[:-1]] == [(False, False)] * (moves - 1)
    last, _, terminated, truncated, info = steps[-1]
    assert (terminated, truncated, info["outcome"]) == ending
    seen, reward, *_ = env.step(env.action_masks().argmax())
    assert reward == 0 and (seen == last).all()


def test_random_play_in_a_batch_earns_the_published_reward():
    env = gymnasium.make_vec(ENVIRONMENT_ID, 200, level=BENCHMARK, reward="worth")
    _, info = env.reset(seed=0)
    chance, earned = np.random.default_rng(0), 0
    for _ in range(500):
        assert "final_obs" not in info
        masks = info["action_mask"]
        seen, rewards, _, truncated, info = env.step((chance.random(masks.shape) * masks).argmax(1))
        earned += rewards.mean()
    assert earned == pytest.approx(34.2, abs=0.25)
    assert truncated.all() and (info["final_obs"][0] != seen[0]).any()


@pytest.mark.parametrize(
    ("level", "options", "message"),
    [
        (BENCHMARK, {"reward": "progress"}, "has no objectives"),
        (BENCHMARK, {"reward": "wroth"}, "did you mean 'worth'"),
        (BENCHMARK, {"observation": "pixels"}, "'vector' or 'visual'"),
        (DATA / "absent.json", {}, "no such file"),
        (Level(("RRR", "???", "???"), moves=1, name="Row"), {}, "Row: a run stands"),
        (Level(("RGB", "YOP", "RGB"), moves=1), {}, "opens stuck"),
    ],
)
def test_refusals_give_the_cause(level, options, message):
    with pytest.raises(ValueError, match=message):
        make(level, **options)


@pytest.mark.parametrize("action", [-1, 127, 0.5])
def test_an_action_outside_the_space_is_refused(action):
    with pytest.raises(ValueError, match="number"):
        make(BENCHMARK).step(action)


def test_the_environment_and_a_policy_need_neither_qt_nor_torch():
    script = f"""
import sys
sys.modules["torch"] = sys.modules["PySide6"] = None
import gymnasium, tilewright.solver.learning
from tilewright import levels, solver
env = gymnasium.make("tilewright/Match3-v0", level={str(BENCHMARK)!r}, reward="worth")
env.reset()
assert env.step(env.unwrapped.action_masks().argmax())[1] >= 0.03
level = levels.load({str(BENCHMARK)!r})
bot = {str(DATA / "formats" / "conv.policy")!r}
assert solver.simulate(level, plays=1, budget=3, bot=bot).moves_played == 3
"""
    subprocess.run([sys.executable, "-c", script], check=True)
