"""Reward and entropy curves, as both the window and the exported picture draw them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tilewright.solver.learning.methods import METHODS, Method
from tilewright.solver.learning.runs import Report

Measure = Literal["reward", "entropy"]
Series = tuple[NDArray[np.float64], NDArray[np.float64]]

LABELS: dict[Measure, str] = {"reward": "Mean episode reward", "entropy": "Policy entropy (nats)"}
SMOOTHING = 0.8


@dataclass(frozen=True)
class Curves:
    raw: list[Series]  # one for each seed
    smoothed: Series  # their mean


def colour_of(method: Method) -> int:
    """A place in a palette, the same wherever the method is drawn."""
    return list(METHODS).index(method.name)


def curves_of(reports: Iterable[Report], measure: Measure, by_minutes: bool = False) -> Curves:
    """At least one of the reports has a curve."""
    raw = [
        (
            np.array([point.seconds / 60 if by_minutes else point.steps for point in report.curve]),
            np.array([getattr(point, measure) for point in report.curve]),
        )
        for report in reports
        if report.curve
    ]
    along = max((x for x, _ in raw), key=lambda x: x[-1])
    each = [np.interp(along, x, smooth(y), right=np.nan) for x, y in raw]
    return Curves(raw, (along, np.nanmean(each, axis=0)))


def smooth(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """A moving average in which older values fade, and the first ones are not drawn toward 0."""
    fading = SMOOTHING ** np.arange(min(len(values), 100))
    sums, weights = (np.convolve(v, fading)[: len(values)] for v in (values, np.ones(len(values))))
    return np.asarray(sums / weights, np.float64)
