"""The process that `warmup.prepare` starts: it calls each of the lab's kernels once."""

import numpy as np

from tilewright.engine.kernel.cache import mark_ready
from tilewright.engine.level import Level
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.policy.inference import ArrayLayers
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.warmup import SOURCES


def _compile() -> None:
    levels = [Level(("???",) * 3, moves=1)]
    episodes = Episodes(levels, 1, ObservationLayout.of(levels), Reward.WORTH, flat=True)
    episodes.observe()
    episodes.labels(1)
    episodes.step([0])
    one = np.ones((1, 1), np.float32)
    ArrayLayers({"one_weight": one, "one_bias": one[0]}).dense("one", one)
    for source in SOURCES:
        mark_ready(source)


if __name__ == "__main__":
    _compile()
