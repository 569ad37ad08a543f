"""What the training loop asks of a method, and how its state is kept between sittings."""

from abc import ABC, abstractmethod

import torch
from torch import nn

from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.policy.arrays import Arrays


class Learner(ABC):
    BOARDS: int  # how many it plays at once
    model: nn.Module
    optimiser: torch.optim.Optimizer

    def __init__(self, episodes: Episodes) -> None:
        self.episodes = episodes

    @abstractmethod
    def learn(self, spent: float) -> float:
        """Play and learn for a moment, with this share of the budget gone. Returns the entropy."""

    @abstractmethod
    def weights(self) -> Arrays:
        """The part of the model that plays."""

    def descend(self, loss: torch.Tensor, rate: float) -> None:
        for group in self.optimiser.param_groups:
            group["lr"] = rate
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        self.optimiser.step()

    def state(self) -> Arrays:
        state = {f"model/{name}": values for name, values in self.model.state_dict().items()}
        for index, moments in self.optimiser.state_dict()["state"].items():
            state |= {f"{index}/{name}": values for name, values in moments.items()}
        return {name: values.numpy() for name, values in state.items()}

    def restore(self, state: Arrays) -> None:
        parts: dict[str, dict[str, torch.Tensor]] = {}
        for key, values in state.items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = torch.from_numpy(values)
        self.model.load_state_dict(parts.pop("model"))
        moments = {int(index): values for index, values in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
