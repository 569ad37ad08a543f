"""From the resolver's states to observations and masks, for training and for play alike."""

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.encoding.swaps import swap_number
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.solver.learning.env import compiled
from tilewright.solver.learning.env.actions import swap_of
from tilewright.solver.learning.env.compiled import Numbers
from tilewright.solver.learning.env.layout import (
    CHARGES,
    GAUGES,
    KINDS,
    PLANES,
    SEEN,
    WORTHS,
    ObservationLayout,
)

_IN_SIGHT = tuple(dict.fromkeys((*KINDS, *WORTHS, *CHARGES, *SEEN, *PLANES)))


class Observer:
    def __init__(self, layout: ObservationLayout, flat: bool) -> None:
        self.layout, self._flat, self._general = layout, flat, layout.general
        self._planes = np.array([_IN_SIGHT.index(name) for name in layout.planes], np.int64)
        self._gauges = np.array([GAUGES.index(name) for name in layout.gauges], np.int64)
        swaps = (swap_of(action, layout.rows, layout.cols) for action in range(layout.actions))
        self.swaps = np.array([swap_number(swap) for swap in swaps], np.int64)  # by action

    def see(self, tables: Memory, states: Memory, level_of: Numbers) -> NDArray[np.float32]:
        layout = self.layout
        seen = np.zeros((len(level_of), *layout.shape(self._flat)), np.float32)
        view = (self._planes, self._gauges, layout.rows, layout.cols, self._flat, self._general)
        compiled.observe(tables, states, level_of, *view, seen.reshape(len(seen), -1))
        return seen

    def masks(self, states: Memory, boards: int) -> NDArray[np.bool_]:
        masks = np.empty((boards, len(self.swaps)), np.bool_)
        compiled.find_masks(states, self.swaps, masks)
        return masks
