"""The batch against Gymnasium's own `SyncVectorEnv` of single boards, and under its wrappers."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

from tilewright.engine.level import Goal, Level, Objective
from tilewright.solver.learning import ENVIRONMENT_ID

LEVELS = [
    Level(("?????",) * 5, 3, objectives=(Objective(Goal.COLLECT, 4, "R"),)),
    Level(("?????",) * 4, 9, objectives=(Objective(Goal.COLLECT, 99, "R"),)),
]


def batch(count=3, level=LEVELS, **options):
    return gymnasium.make_vec(ENVIRONMENT_ID, count, level=level, **options)


def first_legal(env):
    return env.unwrapped.action_masks().argmax(1)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_plays_as_gymnasiums_own_batch_of_single_boards(mode):
    ours = batch(max_episode_steps=4, autoreset_mode=mode)
    theirs = batch(
        max_episode_steps=4, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}
    )
    np.testing.assert_equal(ours.reset(seed=[5, 1, 9])[0], theirs.reset(seed=[5, 1, 9])[0])
    ends = np.zeros(2, int)
    for step in range(24):
        actions = first_legal(ours)
        if step % 5 == 4:  # a masked action counts towards the limit
            actions[0] = ours.unwrapped.action_masks()[0].argmin()
        (*own, info), (*expected, told) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(own, expected)
        ended = own[2] | own[3]
        ends += own[2].sum(), own[3].sum()
        if ended.any() and mode is AutoresetMode.SAME_STEP:
            np.testing.assert_equal(list(info["final_obs"]), list(told["final_obs"]))
        elif ended.any():
            assert list(info["outcome"][ended]) == list(told["outcome"][ended])
        if ended.any() and mode is AutoresetMode.DISABLED:
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step(actions)
        if (ended.any() and mode is AutoresetMode.DISABLED) or step == 9:
            mask, seeds = ended | [False, step == 9, False], [None, step, None]
            np.testing.assert_equal(
                *(it.reset(seed=seeds, options={"reset_mask": mask})[0] for it in (ours, theirs))
            )
    assert ends.all()


def test_a_partial_reset_on_one_seed_leaves_the_other_boards_and_their_luck():
    one, other = batch(), batch()
    for env in (one, other):
        env.reset(seed=[1, 2, 3])
    seen, _ = one.reset(seed=7, options={"reset_mask": np.array([True, False, False])})
    assert (seen[0] != batch().reset(seed=[1, 2, 3])[0][0]).any()
    for _ in range(12):
        np.testing.assert_equal(*(env.step(first_legal(env))[0][1:] for env in (one, other)))
    np.testing.assert_equal(one.reset(seed=7)[0], batch().reset(seed=7)[0])


@pytest.mark.parametrize("mode", [None, AutoresetMode.NEXT_STEP])
def test_the_standard_wrappers_take_it(mode):
    env = batch(level=LEVELS[1], max_episode_steps=2, **{"autoreset_mode": mode} if mode else {})
    assert env.metadata["autoreset_mode"] is (mode or AutoresetMode.SAME_STEP)
    env = counted = wrappers.RecordEpisodeStatistics(env)
    if mode:
        env = wrappers.NormalizeObservation(wrappers.FlattenObservation(env))
    env = wrappers.DictInfoToList(wrappers.NormalizeReward(env))
    env.reset(seed=0)
    for _ in range(6):
        env.step(first_legal(env))
    assert list(counted.length_queue) == [2] * (6 if mode else 9)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": [1, 2]}, "a seed for each board: 3, not 2"),
        ({"options": {"reset_mask": np.array([0, 1, 2])}}, "True or False for each board"),
    ],
)
def test_a_wrong_reset_gives_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        batch().reset(**arguments)
