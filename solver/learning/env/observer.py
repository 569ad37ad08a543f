"""From the resolver's states to observations and masks, for training and for play alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.encoding.swaps import swap_number
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.level import Level
from tilewright.solver.learning.env import charges, compiled, flow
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

_IN_SIGHT = tuple(dict.fromkeys((*KINDS, *WORTHS, *CHARGES, *charges.PLANES, *SEEN, *PLANES)))
_BLANK = _IN_SIGHT.index(flow.FIXED[0])  # those planes are filled in from a chart


class Charts(NamedTuple):
    """What `Observer.see` needs to know of each level beside its table."""

    cells: NDArray[np.bool_]  # the planes that no game changes
    code_sets: Numbers


class Observer:
    def __init__(self, layout: ObservationLayout, flat: bool) -> None:
        self.layout, self._flat, self._general = layout, flat, layout.general
        places = np.array([_IN_SIGHT.index(name) for name in layout.planes], np.int64)
        self._planes = np.minimum(places, _BLANK)
        self._charted = np.flatnonzero(self._planes == _BLANK)
        self._gauges = np.array([GAUGES.index(name) for name in layout.gauges], np.int64)
        swaps = (swap_of(action, layout.rows, layout.cols) for action in range(layout.actions))
        self.swaps = np.array([swap_number(swap) for swap in swaps], np.int64)  # by action

    def charts(self, levels: Sequence[Level]) -> Charts:
        layout = self.layout
        names = [layout.planes[index] for index in self._charted]
        shown = not set(charges.PLANES).isdisjoint(layout.planes)
        return Charts(
            np.stack([flow.chart(level, names, layout.rows, layout.cols) for level in levels]),
            np.array([charges.code_sets(level) if shown else [] for level in levels], np.int64),
        )

    def see(
        self, tables: Memory, charts: Charts, states: Memory, level_of: Numbers
    ) -> NDArray[np.float32]:
        layout = self.layout
        seen = np.zeros((len(level_of), *layout.shape(self._flat)), np.float32)
        view = (self._planes, self._gauges, layout.rows, layout.cols, self._flat, self._general)
        compiled.observe(
            tables, states, level_of, charts.code_sets, *view, seen.reshape(len(seen), -1)
        )
        if len(self._charted):
            grid = (len(seen), layout.rows, layout.cols, -1)
            cells = seen[:, : seen.shape[1] - len(layout.gauges)] if self._flat else seen
            cells.reshape(grid)[..., self._charted] = charts.cells[level_of]
        return seen

    def masks(self, states: Memory, boards: int) -> NDArray[np.bool_]:
        masks = np.empty((boards, len(self.swaps)), np.bool_)
        compiled.find_masks(states, self.swaps, masks)
        return masks
