"""The learning environment's steps a second, with observations and masks, on one thread."""

import time
from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np

from benchmarks.figure import LEVELS, Figure
from tilewright.solver.learning import ENVIRONMENT_ID

BOARDS, STEPS = 256, 1_000  # two episodes each, so that restarts are counted too


def _steps_a_second(observation: str) -> float:
    import gymnasium

    level = LEVELS / "unity-match3.json"
    env = gymnasium.make_vec(ENVIRONMENT_ID, BOARDS, level=level, observation=observation)
    _, info = env.reset(seed=0)
    chance, seconds = np.random.default_rng(0), []
    for _ in range(1 + STEPS):
        masks = info["action_mask"]
        actions = (chance.random(masks.shape) * masks).argmax(axis=1)
        began = time.perf_counter()
        *_, info = env.step(actions)
        seconds.append(time.perf_counter() - began)
    return BOARDS * STEPS / sum(seconds[1:])  # the first step loads the compiled code


def measure() -> Iterator[Figure]:
    if find_spec("gymnasium") is None:
        return
    for observation in ("vector", "visual"):
        name = f"Batched environment, {BOARDS} boards, {observation} observations"
        yield Figure(name, _steps_a_second(observation), "steps/s", at_least=200_000)
