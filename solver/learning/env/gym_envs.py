"""The boards behind Gymnasium's interfaces, one at a time and in batches."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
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
    """Steps all its boards in one compiled call. One that ends starts again in the same step."""

    metadata = Match3Env.metadata | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        level: Source | Sequence[Source],
        num_envs: int = 1,
        reward: str | None = None,
        observation: str = "vector",
        render_mode: str | None = None,
    ) -> None:
        self._episodes = _episodes(level, num_envs, reward, observation)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = spaces_of(self._episodes)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.restart(self.np_random)
        return self._observe()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Seen, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        rewards, terminated, truncated = self._episodes.step(actions)
        ended = terminated | truncated
        last: dict[str, Any] = {}
        if ended.any():
            final, _ = self._episodes.observe()
            for index in np.flatnonzero(ended).tolist():
                about = {"outcome": self._episodes.outcome(index).value}
                self._add_info(last, {"final_obs": final[index], "final_info": about}, index)
            self._episodes.restart_ended()
        seen, info = self._observe()
        return seen, rewards, terminated, truncated, info | last

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episodes.masks()

    def render(self) -> Any:
        boards = map(self._episodes.position, range(self.num_envs))
        return tuple(map(str, boards)) if self.render_mode == "ansi" else None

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
