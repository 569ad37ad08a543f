"""The boards behind Gymnasium's interfaces, one at a time and in batches."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tilewright.engine.level import Level
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.sources import choose_reward, read_levels

Seen = NDArray[np.float32]
Source = Level | str | os.PathLike[str]


def spaces_of(episodes: Episodes) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    """One board's observations and actions."""
    seen = spaces.Box(0, 1, episodes.layout.shape(episodes.flat), np.float32)
    return seen, spaces.Discrete(episodes.layout.actions)


class Match3Env(gymnasium.Env[Seen, np.int64]):
    """`level` is a level, its file, a pack, or a list of these; each episode plays one level."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        level: Source | Sequence[Source],
        reward: str | None = None,
        observation: str = "vector",
        render_mode: str | None = None,
    ) -> None:
        self._episodes = _episodes(level, 1, reward, observation)
        self.observation_space, self.action_space = spaces_of(self._episodes)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.restart(self.np_random)
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        rewards, terminated, truncated = self._episodes.step(np.reshape(action, 1))
        seen, info = self._observe()
        return seen, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episodes.masks()[0]  # type: ignore[no-any-return]

    def render(self) -> Any:
        return str(self._episodes.position(0)) if self.render_mode == "ansi" else None

    def _observe(self) -> tuple[Seen, dict[str, Any]]:
        seen, masks = self._episodes.observe()
        mask = masks[0].view(np.int8)  # as `action_space.sample` takes it
        return seen[0], {"action_mask": mask, "outcome": self._episodes.outcome(0).value}


class Match3VectorEnv(VectorEnv[Seen, NDArray[np.int64], NDArray[Any]]):
    """Steps all its boards in one compiled call.

    By default one that ends starts again in the same step.
    """

    metadata = Match3Env.metadata | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        level: Source | Sequence[Source],
        num_envs: int = 1,
        reward: str | None = None,
        observation: str = "vector",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    ) -> None:
        if max_episode_steps == -1:  # as `gymnasium.make` has it
            max_episode_steps = None
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps is at least 1, not {max_episode_steps}")
        self.max_episode_steps = max_episode_steps
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._episodes = _episodes(level, num_envs, reward, observation)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = spaces_of(self._episodes)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps = np.zeros(num_envs, np.int64)  # masked actions too, as `TimeLimit` counts
        self._ended = np.zeros(num_envs, np.bool_)
        self._own_chance: dict[int, np.random.Generator] = {}  # from a list of seeds

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Seen, dict[str, Any]]:
        """One seed serves all the boards. With a list, each plays as a single one on its seed."""
        boards = np.flatnonzero(self._reset_mask(options or {})).tolist()
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            for board in boards if seed is not None else ():
                self._own_chance.pop(board, None)
        elif len(seed) != self.num_envs:
            raise ValueError(f"a list has a seed for each board: {self.num_envs}, not {len(seed)}")
        else:
            given = ((board, seed[board]) for board in boards if seed[board] is not None)
            self._own_chance |= {board: seeding.np_random(own)[0] for board, own in given}
        for board in boards:
            self._episodes.restart(self._own_chance.get(board) or self.np_random, [board])
        self._steps[boards], self._ended[boards] = 0, False
        return self._observe()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Seen, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended.any():
            ended = np.flatnonzero(self._ended).tolist()
            raise ResetNeeded(f"the boards {ended} have ended; reset them with a reset_mask")
        rewards, terminated, truncated = self._episodes.step(actions)
        self._steps += 1
        if self.max_episode_steps is not None:
            truncated |= self._steps >= self.max_episode_steps
        if self._ended.any():  # in the step before, so this one only restarts them
            rewards[self._ended], terminated[self._ended], truncated[self._ended] = 0, False, False
            self._restart_ended()
        self._ended = terminated | truncated
        last = self._tell_of_the_ended() if self._ended.any() else {}
        if last and self.autoreset_mode is AutoresetMode.SAME_STEP:
            self._restart_ended()
        seen, info = self._observe()
        return seen, rewards, terminated, truncated, info | last

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episodes.masks()

    def render(self) -> Any:
        boards = map(self._episodes.position, range(self.num_envs))
        return tuple(map(str, boards)) if self.render_mode == "ansi" else None

    def _reset_mask(self, options: dict[str, Any]) -> NDArray[np.bool_]:
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask has True or False for each board: {self.num_envs} in all")
        return mask

    def _tell_of_the_ended(self) -> dict[str, Any]:
        info: dict[str, Any] = {}
        leaving = self.autoreset_mode is AutoresetMode.SAME_STEP
        final = self._episodes.observe()[0] if leaving else None
        for board in np.flatnonzero(self._ended).tolist():
            about: dict[str, Any] = {"outcome": self._episodes.outcome(board).value}
            if final is not None:
                about = {"final_obs": final[board], "final_info": about}
            self._add_info(info, about, board)
        return info

    def _restart_ended(self) -> None:
        self._episodes.restart_ended(self._ended)
        self._steps[self._ended] = 0
        self._ended[:] = False

    def _observe(self) -> tuple[Seen, dict[str, Any]]:
        seen, masks = self._episodes.observe()
        everywhere = np.ones(self.num_envs, np.bool_)
        return seen, {"action_mask": masks.view(np.int8), "_action_mask": everywhere}


def _episodes(
    given: Source | Sequence[Source], count: int, reward: str | None, observation: str
) -> Episodes:
    if observation not in ("vector", "visual"):
        raise ValueError(f"observation is 'vector' or 'visual', not {observation!r}")
    levels: list[Level] = []
    for source in [given] if isinstance(given, Level | str | os.PathLike) else given:
        levels += [source] if isinstance(source, Level) else read_levels([Path(source)])
    chosen = choose_reward(levels, reward)
    return Episodes(
        levels, count, ObservationLayout.of(levels), chosen, flat=observation == "vector"
    )
