"""A network's layers as a torch module."""

from collections.abc import Mapping

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tilewright.solver.learning.policy.arrays import Arrays

_MASKED = -1e9  # finite, so that a masked action's share of the entropy is 0 and not NaN


class TorchLayers(nn.Module):
    def __init__(self, sizes: Mapping[str, tuple[int, int]]) -> None:
        super().__init__()
        self.linear = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})

    def dense(self, name: str, x: Tensor) -> Tensor:
        result: Tensor = self.linear[name](x)
        return result

    def convolve(self, name: str, x: Tensor) -> Tensor:
        weight, bias = self.linear[name].parameters()
        kernel = weight.view(len(weight), 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(x.permute(0, 3, 1, 2), kernel, bias).permute(0, 2, 3, 1)

    def relu(self, x: Tensor) -> Tensor:
        return x.relu()

    def take(self, x: Tensor, rows: NDArray[np.int64]) -> Tensor:
        return functional.pad(x, (0, 0, 1, 0)).index_select(0, torch.from_numpy(rows + 1))

    def join(self, parts: list[Tensor]) -> Tensor:
        return torch.cat(parts)


def weights_of(layers: Mapping[str, nn.Module]) -> Arrays:
    """Linear layers, as a policy file holds them."""
    return {
        f"{name}_{part}": values.detach().numpy().T.copy()
        for name, layer in layers.items()
        for part, values in layer.named_parameters()
    }


def log_chances(scores: Tensor, masks: Tensor) -> Tensor:
    return scores.masked_fill(~masks, _MASKED).log_softmax(1)


def entropy(log_chance: Tensor) -> Tensor:
    return -(log_chance.exp() * log_chance).sum(1)


def sample(log_chance: Tensor) -> NDArray[np.int64]:
    return torch.multinomial(log_chance.exp(), 1)[:, 0].numpy()
