"""The networks, written once over a few operations that both torch and plain arrays provide.

Each gives every action a score. The best action has the highest; a sampled one is drawn from
their softmax.
"""

from enum import StrEnum
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tilewright.solver.learning.env.actions import ACROSS, DOWN, TAP, action_table
from tilewright.solver.learning.env.layout import ObservationLayout

Tensor = Any  # torch's or numpy's

LATENT = 128  # what the vector and visual networks reduce a board to
_VISUAL_CHANNELS = 32
_CELL_CHANNELS, _WINDOW_CHANNELS, _SWAP_CHANNELS = 48, 16, 128
_REACH = 2  # a swap's runs lie within this many cells of it
_SIDE = 2 * _REACH + 1
# For each sort of action, its layer and the rows and columns of the window that it sees.
_WINDOWS = {
    ACROSS: ("across", _SIDE, _SIDE + 1),
    DOWN: ("down", _SIDE + 1, _SIDE),
    TAP: ("tap", _SIDE, _SIDE),
}


class Network(StrEnum):
    VECTOR = "vector"
    VISUAL = "visual"
    CONV = "conv"

    @property
    def flat(self) -> bool:
        return self is Network.VECTOR


class Layers(Protocol):
    """Named layers, and the operations that torch and numpy spell differently."""

    def dense(self, name: str, x: Tensor) -> Tensor:
        """Apply a layer along the last axis."""

    def convolve(self, name: str, x: Tensor) -> Tensor:
        """Apply a layer to each 3x3 patch of boards x rows x columns x channels."""

    def relu(self, x: Tensor) -> Tensor: ...

    def take(self, x: Tensor, rows: NDArray[np.int64]) -> Tensor:
        """These rows of a matrix, where -1 is a row of zeros."""

    def join(self, parts: list[Tensor]) -> Tensor: ...


def layer_sizes(network: Network, layout: ObservationLayout) -> dict[str, tuple[int, int]]:
    """Each layer's inputs and outputs. The last is always `scores`."""
    inputs = layout.shape(network.flat)[-1]
    match network:
        case Network.VECTOR:
            return {
                "first": (inputs, LATENT),
                "second": (LATENT, LATENT),
                "scores": (LATENT, layout.actions),
            }
        case Network.VISUAL:
            shrink = 4 if min(layout.rows, layout.cols) > 4 else 2
            cells = (layout.rows - shrink) * (layout.cols - shrink)
            return {
                "first": (9 * inputs, _VISUAL_CHANNELS),
                "second": ((9 if shrink == 4 else 1) * _VISUAL_CHANNELS, _VISUAL_CHANNELS),
                "third": (cells * _VISUAL_CHANNELS, LATENT),
                "scores": (LATENT, layout.actions),
            }
        case Network.CONV:
            return {
                "cells": (inputs, _CELL_CHANNELS),
                "here": (_CELL_CHANNELS, _WINDOW_CHANNELS),
                "above": (_CELL_CHANNELS, _WINDOW_CHANNELS),
                **{
                    name: (rows * cols * _WINDOW_CHANNELS, _SWAP_CHANNELS)
                    for name, rows, cols in _windows(layout).values()
                },
                "mix": (_SWAP_CHANNELS, _SWAP_CHANNELS),
                "scores": (_SWAP_CHANNELS, 1),
            }


def _windows(layout: ObservationLayout) -> dict[int, tuple[str, int, int]]:
    return {way: window for way, window in _WINDOWS.items() if way != TAP or layout.taps}


def latent(network: Network, layers: Layers, seen: Tensor) -> Tensor:
    """The vector or the visual network, up to its last layer."""
    if network is Network.VECTOR:
        return layers.relu(layers.dense("second", layers.relu(layers.dense("first", seen))))
    x = layers.relu(layers.convolve("first", seen))
    # A board under five cells wide has no room for a second 3x3 layer.
    second = layers.convolve if min(x.shape[1:3]) >= 3 else layers.dense
    x = layers.relu(second("second", x))
    return layers.relu(layers.dense("third", x.reshape(len(x), -1)))


def scores(
    network: Network,
    layers: Layers,
    layout: ObservationLayout,
    seen: Tensor,
    masks: NDArray[np.bool_],
) -> Tensor:
    """Boards x actions. The scores of masked actions mean nothing."""
    if network is Network.CONV:
        return _convolved_scores(layers, layout, seen, masks)
    return layers.dense("scores", latent(network, layers, seen))


def _convolved_scores(
    layers: Layers, layout: ObservationLayout, seen: Tensor, masks: NDArray[np.bool_]
) -> Tensor:
    cells = layers.relu(layers.dense("cells", seen))
    # A match drops everything above it, so each cell also hears from the column over it.
    cells = layers.dense("here", cells) + 0.5 * layers.dense("above", cells).cumsum(1)
    cells = cells.reshape(-1, _WINDOW_CHANNELS)

    # The remaining layers are convolutions too, worked out only where a swap is legal.
    holes = np.asarray(seen)[..., layout.planes.index("hole")] > 0
    numbered = np.where(holes, -1, np.arange(holes.size).reshape(holes.shape))
    margin = (_REACH, _REACH + 1)
    numbered = np.pad(numbered, ((0, 0), margin, margin), constant_values=-1)
    rows, cols, ways = action_table(layout.rows, layout.cols, layout.taps).T
    swap_at = np.full(masks.shape, -1)
    swaps: list[Tensor] = []
    for way, (name, high, wide) in _windows(layout).items():
        boards, actions = np.nonzero(masks & (ways == way))
        swap_at[boards, actions] = sum(map(len, swaps)) + np.arange(len(boards))
        windows = np.lib.stride_tricks.sliding_window_view(numbered, (high, wide), axis=(1, 2))
        around = layers.take(cells, windows[boards, rows[actions], cols[actions]].ravel())
        swaps.append(layers.dense(name, around.reshape(-1, high * wide * _WINDOW_CHANNELS)))

    x = layers.relu(layers.join(swaps))
    x = x + layers.relu(layers.dense("mix", x))
    return layers.take(layers.dense("scores", x), swap_at.ravel()).reshape(masks.shape)
