"""The study's PPO, on vector or visual observations, by sb3-contrib's MaskablePPO."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.gym_envs import spaces_of
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.policy.arrays import Arrays
from tilewright.solver.learning.policy.networks import LATENT, Network, latent, layer_sizes
from tilewright.solver.learning.training.layers import TorchLayers, weights_of
from tilewright.solver.learning.training.learner import Learner

# The study's settings.
RATE, CLIP, GAMMA, LAMBDA, EPOCHS = 3e-4, 0.2, 0.99, 0.99, 3
# Ours. Short rollouts keep the luck of later moves out of a swap's advantage.
ROLLOUT, MINIBATCH, ENTROPY_BONUS = 4, 256, 0.005


class PpoLearner(Learner):
    BOARDS = 256

    def __init__(self, episodes: Episodes) -> None:
        super().__init__(episodes)
        network = Network.VECTOR if episodes.flat else Network.VISUAL
        self._spent = 0.0
        self._ppo = MaskablePPO(
            "MlpPolicy",
            _Sb3Episodes(episodes),
            learning_rate=lambda _: RATE * (1 - self._spent),
            n_steps=ROLLOUT,
            batch_size=MINIBATCH,
            n_epochs=EPOCHS,
            gamma=GAMMA,
            gae_lambda=LAMBDA,
            clip_range=CLIP,
            ent_coef=ENTROPY_BONUS,
            policy_kwargs={
                "features_extractor_class": _Extractor,
                "features_extractor_kwargs": {"network": network, "layout": episodes.layout},
                "net_arch": [],
                "optimizer_kwargs": {"eps": 1e-5, "fused": True},
            },
            device="cpu",
        )
        self._ppo.set_logger(Logger(None, []))
        self.model, self.optimiser = self._ppo.policy, self._ppo.policy.optimizer

    def learn(self, spent: float) -> float:
        self._spent = spent
        self._ppo.learn(self.BOARDS * ROLLOUT, reset_num_timesteps=False)
        return -float(self._ppo.logger.name_to_value["train/entropy_loss"])

    def weights(self) -> Arrays:
        policy = self._ppo.policy
        trunk = policy.pi_features_extractor.get_submodule("layers.linear")
        return weights_of({**dict(trunk.named_children()), "scores": policy.action_net})


class _Extractor(BaseFeaturesExtractor):
    def __init__(self, space: spaces.Box, network: Network, layout: ObservationLayout) -> None:
        super().__init__(space, LATENT)
        sizes = layer_sizes(network, layout)
        del sizes["scores"]  # MaskablePPO adds that layer itself
        self.network, self.layers = network, TorchLayers(sizes)

    def forward(self, seen: torch.Tensor) -> torch.Tensor:
        features: torch.Tensor = latent(self.network, self.layers, seen)
        return features


class _Sb3Episodes(VecEnv):
    """Stable-Baselines3 has its own interface for batches, which is not Gymnasium's."""

    render_mode = None

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        super().__init__(len(episodes), *spaces_of(episodes))

    def reset(self) -> np.ndarray:
        seen, self._masks = self._episodes.observe()
        return seen

    def action_masks(self) -> np.ndarray:
        return self._masks

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        rewards, terminated, truncated = self._episodes.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in rewards]
        if truncated.any():
            last, _ = self._episodes.observe()
            for index in np.flatnonzero(truncated):
                infos[index] = {"terminal_observation": last[index], "TimeLimit.truncated": True}
        self._episodes.restart_ended()
        return self.reset(), rewards, terminated | truncated, infos

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        return list(getattr(self, method_name)())

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        """The boards hold nothing but memory."""
