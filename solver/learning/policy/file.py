"""A policy as data: which network, what it observes, and its weights."""

from dataclasses import dataclass, replace
from pathlib import Path

from tilewright.engine.level import MAX_SIDE, MIN_SIDE, Level
from tilewright.levels.errors import FileError
from tilewright.levels.text.decoding import read_bytes
from tilewright.solver.learning.env import charges
from tilewright.solver.learning.env.layout import GAUGES, MOVES_LEFT, PLANES, ObservationLayout
from tilewright.solver.learning.policy.arrays import (
    FORMAT,
    MAX_BYTES,
    Arrays,
    decode_arrays,
    write_arrays,
)
from tilewright.solver.learning.policy.networks import Network, layer_sizes


@dataclass(frozen=True)
class Settings:
    network: Network
    layout: ObservationLayout
    # How it came about. None of these affects play.
    method: str
    reward: str
    seed: int
    steps: int


@dataclass(frozen=True)
class Policy:
    settings: Settings
    weights: Arrays  # for each layer, `<name>_weight` (inputs x outputs) and `<name>_bias`

    def layout_for(self, level: Level) -> ObservationLayout:
        """How this policy observes the level. Raises ValueError, saying why, if it cannot."""
        layout = self.settings.layout
        if unseen := [each for each in charges.occurring(level) if each not in layout.planes]:
            only_taps = unseen == [charges.TAPS]
            raise ValueError(
                f"the policy does not fit this level: it cannot "
                f"{'tap a charge' if only_taps else 'see all that its charges do'}. "
                "Train one on levels with this rulebook"
            )
        if self.settings.network is Network.CONV:
            return replace(layout, rows=level.rows, cols=level.cols)
        spare = (layout.rows - level.rows, layout.cols - level.cols)
        if min(spare) < 0 or (max(spare) > 0 and "hole" not in layout.planes):
            reason = (
                f"it was trained on {layout.rows} rows by {layout.cols} columns, "
                f"and the level has {level.rows} by {level.cols}"
            )
        elif hidden := layout.hidden(level):
            reason = f"it has no input for: {', '.join(hidden).replace('_', ' ')}"
        else:
            return layout
        raise ValueError(
            f"the policy does not fit this level: {reason}. A policy trained by conv fits any board"
        )


def save_policy(policy: Policy, path: Path) -> None:
    version = FORMAT if policy.settings.layout.general else 1
    write_arrays(path, "policy", policy.settings, policy.weights, version)


def load_policy(path: Path) -> Policy:
    policy = Policy(*decode_arrays(read_bytes(path, MAX_BYTES), path, "policy", Settings))
    if fault := _fault(policy):
        raise FileError(path, f"the policy is damaged: {fault}")
    return policy


def _fault(policy: Policy) -> str | None:
    network, layout = policy.settings.network, policy.settings.layout
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (layout.rows, layout.cols)):
        return f"no board has {layout.rows} rows by {layout.cols} columns"
    # Balance reads every budget off one batch of plays, so no bot may see the moves left.
    unknown = (set(layout.planes) - set(PLANES)) | (set(layout.gauges) - set(GAUGES))
    if unknown := unknown | {MOVES_LEFT}.intersection(layout.gauges):
        return f"a bot cannot observe {min(unknown)!r}"
    if len({*layout.planes, *layout.gauges}) != len(layout.planes) + len(layout.gauges):
        return "it lists an input twice"
    if not layout.planes or (network is Network.CONV and "hole" not in layout.planes):
        return "it does not observe the board"
    expected: dict[str, tuple[int, ...]] = {}
    for name, (inputs, outputs) in layer_sizes(network, layout).items():
        expected |= {f"{name}_weight": (inputs, outputs), f"{name}_bias": (outputs,)}
    if expected != {name: array.shape for name, array in policy.weights.items()}:
        return f"its weights are not those of a {network} network"
    return None
