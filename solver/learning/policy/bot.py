"""A policy as a bot: one pass of its network for a move, and no search."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.certificate import BotSpec
from tilewright.engine.encoding.swaps import numbered_swap
from tilewright.engine.grid import Swap
from tilewright.engine.level import Level
from tilewright.engine.refill_hash import DICE, MASK, pick
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.view import View
from tilewright.solver.learning import warmup
from tilewright.solver.learning.env.compiled import Numbers
from tilewright.solver.learning.env.observer import Observer
from tilewright.solver.learning.policy.file import Policy, load_policy
from tilewright.solver.learning.policy.inference import ArrayLayers
from tilewright.solver.learning.policy.networks import scores

_observer = lru_cache(maxsize=32)(Observer)


class PolicyBot(Bot):
    """It takes the action with the best score, or if `sampled`, draws one as in training."""

    least_batch = 32  # a pass of the network costs much the same for one board as for ten

    def __init__(self, policy: Policy, *, sampled: bool = False) -> None:
        self._policy, self._sampled = policy, sampled
        self._layers = ArrayLayers(policy.weights)

    @classmethod
    def load(cls, spec: BotSpec) -> "PolicyBot":
        policy = load_policy(Path(spec.name))
        warmup.prepare()
        return cls(policy)

    def check_level(self, level: Level) -> None:
        self._policy.layout_for(level)

    def choose(self, view: View) -> Swap:
        return numbered_swap(int(self.choose_many(view.boards())[0]))

    def choose_many(self, boards: Boards) -> Numbers:
        network, playing = self._policy.settings.network, boards.playing
        observer = _observer(self._policy.layout_for(boards.level), network.flat)
        states = boards.memory.reshape(len(playing), -1)[playing].ravel()
        charts = observer.charts([boards.level])
        seen = observer.see(boards.table, charts, states, np.zeros(playing.sum(), np.int64))
        masks = observer.masks(states, len(seen))
        with np.errstate(all="ignore"):  # weights that overflow still choose a legal swap
            scored = np.nan_to_num(scores(network, self._layers, observer.layout, seen, masks))
        if self._sampled:
            scored = scored + _gumbel_noise(boards.states[playing], len(observer.swaps))
        swaps = np.zeros(len(playing), np.int64)
        swaps[playing] = observer.swaps[np.where(masks, scored, -np.inf).argmax(axis=1)]
        return swaps


def _gumbel_noise(states: NDArray[np.void], actions: int) -> NDArray[np.float64]:
    """Added to scores, it makes the best one a draw from their softmax. Each play has its own."""
    dice = pick(states["seed"], DICE, states["moves_played"])  # type: ignore[arg-type]
    bits = pick(np.reshape(dice, (-1, 1)), DICE, np.arange(actions))  # type: ignore[arg-type]
    uniform = (np.asarray(bits, np.float64) + 0.5) / (MASK + 1)
    return -np.log(-np.log(uniform))
