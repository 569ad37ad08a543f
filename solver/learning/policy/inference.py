"""A network's layers without torch.

Sums run in one fixed order, so a board's scores do not depend on its batch, on the number of
threads or on the machine's linear algebra library. A certificate relies on that.
"""

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.kernel.machine.compiler import array_entry
from tilewright.solver.learning.policy.arrays import Arrays

Floats = NDArray[np.float32]


@array_entry
def _apply(inputs: Floats, weight: Floats, bias: Floats, outputs: Floats) -> None:
    active = np.empty(inputs.shape[1] + 1, np.int64)
    for row in range(len(inputs)):
        # Most inputs are zero. Listing the others first avoids a branch that cannot be predicted.
        found = 0
        for index in range(inputs.shape[1]):
            active[found] = index
            found += inputs[row, index] != 0
        for out in range(len(bias)):
            outputs[row, out] = bias[out]
        for place in range(found):
            index = active[place]
            value = inputs[row, index]
            for out in range(len(bias)):
                outputs[row, out] += value * weight[index, out]


class ArrayLayers:
    def __init__(self, weights: Arrays) -> None:
        self._weights = weights

    def dense(self, name: str, x: Floats) -> Floats:
        weight, bias = self._weights[f"{name}_weight"], self._weights[f"{name}_bias"]
        inputs = np.ascontiguousarray(x).reshape(-1, len(weight))
        outputs = np.empty((len(inputs), len(bias)), np.float32)
        _apply(inputs, weight, bias, outputs)
        return outputs.reshape(*x.shape[:-1], len(bias))

    def convolve(self, name: str, x: Floats) -> Floats:
        patches = np.lib.stride_tricks.sliding_window_view(x, (3, 3), axis=(1, 2))
        by_row_column_channel = patches.transpose(0, 1, 2, 4, 5, 3).copy()
        return self.dense(name, by_row_column_channel.reshape(*patches.shape[:3], -1))

    def relu(self, x: Floats) -> Floats:
        return np.maximum(x, 0)

    def take(self, x: Floats, rows: NDArray[np.int64]) -> Floats:
        return np.pad(x, ((0, 1), (0, 0))).take(rows, axis=0)

    def join(self, parts: list[Floats]) -> Floats:
        return np.concatenate(parts)
