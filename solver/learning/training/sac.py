"""Soft actor-critic for discrete actions, with every expectation taken over the legal ones."""

import copy
import math

import numpy as np
import torch
from torch import Tensor, nn

from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.policy.arrays import Arrays
from tilewright.solver.learning.policy.networks import Network, latent, layer_sizes
from tilewright.solver.learning.training.layers import (
    TorchLayers,
    entropy,
    log_chances,
    sample,
    weights_of,
)
from tilewright.solver.learning.training.learner import Learner

RATE, GAMMA, BATCH = 1e-3, 0.5, 256
TRACKING = 0.02  # how fast the target critics follow the critics
FIRST_TEMPERATURE = 0.01
ENTROPY_SHARE = 0.3  # the temperature steers to this share of a uniform legal choice's entropy
MEMORY_BYTES, MEMORY_STEPS = 256 * 2**20, 100_000


class _Head(TorchLayers):
    def forward(self, seen: Tensor) -> Tensor:
        return self.dense("scores", latent(Network.VECTOR, self, seen))


class _Model(nn.Module):
    def __init__(self, sizes: dict[str, tuple[int, int]]) -> None:
        super().__init__()
        self.actor = _Head(sizes)
        self.critics = nn.ModuleList(_Head(sizes) for _ in range(2))
        self.targets = copy.deepcopy(self.critics).requires_grad_(False)
        self.log_temperature = nn.Parameter(torch.tensor(math.log(FIRST_TEMPERATURE)))


class _Memory:
    """The latest transitions, one tensor a field. Observations are kept at half precision."""

    def __init__(self, inputs: int) -> None:
        self._size = min(MEMORY_STEPS, MEMORY_BYTES // (4 * inputs))
        self._fields: list[Tensor] = []
        self._added = 0

    def add(self, *fields: Tensor) -> None:
        if not self._fields:
            self._fields = [field.new_empty(self._size, *field.shape[1:]) for field in fields]
        places = (self._added + torch.arange(len(fields[0]))) % self._size
        for kept, field in zip(self._fields, fields, strict=True):
            kept[places] = field
        self._added += len(places)

    def draw(self, count: int) -> list[Tensor]:
        places = torch.randint(min(self._added, self._size), (count,))
        return [kept.index_select(0, places) for kept in self._fields]


class SacLearner(Learner):
    BOARDS = 128
    model: _Model

    def __init__(self, episodes: Episodes) -> None:
        super().__init__(episodes)
        self.model = _Model(layer_sizes(Network.VECTOR, episodes.layout))
        learned = [values for values in self.model.parameters() if values.requires_grad]
        self.optimiser = torch.optim.Adam(learned, fused=True)
        self._memory = _Memory(episodes.layout.shape(flat=True)[0])

    def learn(self, spent: float) -> float:
        played_entropy = self._play()
        self.descend(self._loss(), RATE * (1 - spent))
        with torch.no_grad():
            pairs = zip(
                self.model.targets.parameters(), self.model.critics.parameters(), strict=True
            )
            for target, critic in pairs:
                target.lerp_(critic, TRACKING)
        return played_entropy

    def weights(self) -> Arrays:
        return weights_of(dict(self.model.actor.linear.items()))

    @torch.no_grad()
    def _play(self) -> float:
        seen, masks = map(torch.from_numpy, self.episodes.observe())
        log_chance = log_chances(self.model.actor(seen), masks)
        actions = sample(log_chance)
        rewards, terminated, _ = self.episodes.step(actions)
        after, masks_after = map(torch.from_numpy, self.episodes.observe())
        self.episodes.restart_ended()
        outcome = map(torch.from_numpy, (actions, rewards.astype(np.float32), ~terminated))
        self._memory.add(seen.half(), masks, after.half(), masks_after, *outcome)
        return float(entropy(log_chance).mean())

    def _loss(self) -> Tensor:
        model = self.model
        seen, masks, after, masks_after, actions, rewards, goes_on = self._memory.draw(BATCH)
        seen, after = seen.float(), after.float()
        temperature = model.log_temperature.detach().exp()
        with torch.no_grad():
            later = _soft_value(
                log_chances(model.actor(after), masks_after),
                torch.minimum(*(target(after) for target in model.targets)),
                temperature,
            )
            wanted = rewards + GAMMA * goes_on * later

        values = torch.stack([critic(seen) for critic in model.critics])
        critics_loss = (values[:, torch.arange(BATCH), actions] - wanted).square().mean()
        log_chance = log_chances(model.actor(seen), masks)
        actor_loss = -_soft_value(log_chance, values.detach().amin(0), temperature).mean()
        excess = entropy(log_chance).detach() - ENTROPY_SHARE * masks.sum(1).log()
        return critics_loss + actor_loss + model.log_temperature * excess.mean()


def _soft_value(log_chance: Tensor, values: Tensor, temperature: Tensor) -> Tensor:
    return (log_chance.exp() * values).sum(1) + temperature * entropy(log_chance)
