"""Our own method: regress what every legal swap earns, on blindly imagined refills.

PPO learns from the one swap that it took, through the noise of the moves after it. The resolver is
a hundred times cheaper than the network, so here it labels all the swaps of each position played.
"""

import torch

from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.policy.arrays import Arrays
from tilewright.solver.learning.policy.networks import Network, layer_sizes, scores
from tilewright.solver.learning.training.layers import (
    TorchLayers,
    entropy,
    log_chances,
    sample,
    weights_of,
)
from tilewright.solver.learning.training.learner import Learner

FUTURES = 8
RATE = 3e-3
SHARPNESS = 8  # from the regression's units, a level's spread of rewards, to a softmax's
SPREAD_MEMORY = 0.99


class ConvLearner(Learner):
    BOARDS = 128
    model: TorchLayers

    def __init__(self, episodes: Episodes) -> None:
        super().__init__(episodes)
        self.model = TorchLayers(layer_sizes(Network.CONV, episodes.layout))
        self.optimiser = torch.optim.Adam(self.model.parameters(), fused=True)
        # For each level, running sums of its squared labels and of their number.
        self._squares = torch.zeros(len(episodes.levels))
        self._labels = torch.zeros(len(episodes.levels))

    def learn(self, spent: float) -> float:
        episodes = self.episodes
        seen, legal = episodes.observe()
        masks = torch.from_numpy(legal)
        predicted = scores(Network.CONV, self.model, episodes.layout, torch.from_numpy(seen), legal)
        labels = self._scaled(_centred(torch.from_numpy(episodes.labels(FUTURES)), masks), masks)
        loss = (_centred(predicted, masks) - labels).square().sum() / masks.sum()
        self.descend(loss, RATE * min(1, 2 * (1 - spent)))

        log_chance = log_chances(SHARPNESS * predicted.detach(), masks)
        episodes.step(sample(log_chance))
        episodes.restart_ended()
        return float(entropy(log_chance).mean())

    def weights(self) -> Arrays:
        return {
            name: values * SHARPNESS if name.startswith("scores") else values
            for name, values in weights_of(dict(self.model.linear.items())).items()
        }

    def _scaled(self, labels: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        """In units of each level's own spread, so that all levels weigh the same."""
        level = torch.from_numpy(self.episodes.level_of)
        self._squares.mul_(SPREAD_MEMORY).index_add_(0, level, labels.square().sum(1))
        self._labels.mul_(SPREAD_MEMORY).index_add_(0, level, masks.sum(1).float())
        spread = (self._squares[level] / self._labels[level].clamp(min=1)).sqrt()
        return labels / spread.clamp(min=1e-6)[:, None]


def _centred(values: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
    """Only the differences between a position's swaps decide the choice."""
    mean = (values * masks).sum(1, keepdim=True) / masks.sum(1, keepdim=True).clamp(min=1)
    return (values - mean) * masks
