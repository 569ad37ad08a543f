"""Fits the bots' figures to observed win rates, and says how far to trust the fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tilewright.engine.certificate import RULES_VERSION, BotSpec
from tilewright.solver import wording
from tilewright.solver.bots.crowd import CROWD
from tilewright.solver.calibration import model
from tilewright.solver.calibration.efforts import measure_efforts
from tilewright.solver.calibration.model import Floats
from tilewright.solver.calibration.samples import Sample, Samples
from tilewright.solver.calibration.stored import FORMAT, Calibration, Term
from tilewright.solver.certificates import SOLVER_VERSION
from tilewright.solver.checks import static_errors
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.watch import Watch

LEAST_LEVELS, LEAST_ATTEMPTS = 10, 30
PLAYS = 300
MOST_CHANCE = 0.02  # so noise passes at most one time in fifty
_BOTS = (CROWD, BotSpec("player", skill=0.0))  # the second, for players weaker than the crowd
_LEAST_GAIN = 0.1  # the share of the average's error that a fit must take away
_ADVICE = (
    "Check that the data is from these versions of the levels, and include more of them, "
    "both easy and hard"
)


class Refusal(ValueError):
    """The data cannot support a calibration."""

    def __init__(self, reason: str, notes: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.notes = tuple(notes)  # on what was left out, which may be the cause


@dataclass(frozen=True)
class Prediction:
    sample: Sample
    win_rate: float  # of players; for a level in the fit, as predicted without it
    fitted: bool

    @property
    def observed(self) -> float | None:
        return self.sample.wins / self.sample.attempts if self.sample.attempts else None

    @property
    def miss(self) -> float | None:
        """Above zero where players did worse than predicted."""
        return self.win_rate - self.sample.wins / self.sample.attempts if self.fitted else None


@dataclass(frozen=True)
class Fit:
    calibration: Calibration
    predictions: tuple[Prediction, ...]  # the worst fit first, and last the levels not in the fit
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Measured:
    """What the bots make of some levels. It holds whatever the players did on them."""

    figures: Floats  # a row for each level
    ceilings: Floats


def calibrate(
    data: Samples,
    *,
    plays: int = PLAYS,
    seed: int = 0,
    threads: int | None = None,
    watch: Watch | None = None,
) -> Fit:
    """Raises Refusal if there is too little data, or if the bots do not explain it."""
    watch = watch or Watch()
    notes = list(data.notes)
    samples = []
    for sample in data.samples:
        watch.check()
        if fault := _fault(sample):
            notes.append(f"{sample.name} was left out: {fault}")
        else:
            samples.append(sample)
    if sum(sample.attempts >= LEAST_ATTEMPTS for sample in samples) < LEAST_LEVELS:
        raise Refusal(_too_little(samples), notes)
    return fit_measured(samples, measure(samples, plays, seed, threads, watch), notes)


def measure(
    samples: Sequence[Sample], plays: int, seed: int, threads: int | None, watch: Watch
) -> Measured:
    rows, ceilings = [], []
    for index, sample in enumerate(samples):
        part = watch.part(index / len(samples), (index + 1) / len(samples), sample.name)
        efforts = measure_efforts(sample.level, _BOTS, plays, seed, threads, part)
        rows.append(model.figures_of(efforts, sample.level.budget))
        ceilings.append(model.ceiling_of(efforts))
    return Measured(np.array(rows), np.array(ceilings))


def fit_measured(samples: Sequence[Sample], measured: Measured, notes: Sequence[str] = ()) -> Fit:
    """Raises Refusal if the bots do not explain the players."""
    fitted = np.array([sample.attempts >= LEAST_ATTEMPTS for sample in samples], dtype=bool)
    attempts, wins = np.array([(s.attempts, s.wins) for s in samples], dtype=float)[fitted].T
    figures, observed = measured.figures[fitted], wins / attempts

    whole = model.fit(figures, attempts, wins)
    predicted = whole.predict(measured.figures)
    predicted[fitted], average = model.cross_validate(figures, attempts, wins)
    predicted = np.minimum(predicted, measured.ceilings)
    error, error_of_average = (
        float(np.abs(guess - observed).mean()) for guess in (predicted[fitted], average)
    )
    if error >= (1 - _LEAST_GAIN) * error_of_average or not any(whole.coefficients):
        raise Refusal(
            f"the bots do not predict these players: the fit misses by {wording.points(error)} "
            f"on levels that it has not seen, and guessing the average by "
            f"{wording.points(error_of_average)}. {_ADVICE}",
            notes,
        )
    if (chance := model.chance_of(figures, attempts, wins)) > MOST_CHANCE:
        raise Refusal(
            f"the bots do not predict these players better than chance: dealt to the levels at "
            f"random, the same results fit as well {chance:.1%} of the time, and a calibration "
            f"allows {MOST_CHANCE:.0%}. {_ADVICE}",
            notes,
        )
    slacks, margins = whole.coefficients[0::2], whole.coefficients[1::2]
    calibration = Calibration(
        FORMAT,
        RULES_VERSION,
        SOLVER_VERSION,
        whole.intercept,
        tuple(map(Term, _BOTS, slacks, margins)),
        levels=len(observed),
        attempts=int(attempts.sum()),
        seen=(float(observed.min()), float(observed.max())),
        error=error,
        error_of_average=error_of_average,
        chance=chance,
    )
    predictions = map(Prediction, samples, predicted.tolist(), fitted.tolist())
    ranked = sorted(predictions, key=lambda p: 1 if p.miss is None else -abs(p.miss))
    return Fit(calibration, tuple(ranked), tuple(notes))


def _fault(sample: Sample) -> str | None:
    if not sample.level.objectives:
        return "it has no objectives"
    if is_scripted(sample.level):
        return "it is fully scripted, so a blind bot says nothing about it"
    return next((error.cause for error in static_errors(sample.level)), None)


def _too_little(samples: Sequence[Sample]) -> str:
    played = [sample for sample in samples if sample.attempts]
    enough = sum(sample.attempts >= LEAST_ATTEMPTS for sample in played)
    return (
        f"too little data: a calibration needs {LEAST_LEVELS} levels with at least "
        f"{LEAST_ATTEMPTS} attempts each. The data covers "
        f"{wording.counted(len(played), 'level')}, {enough} of them with that many"
    )


def summary(calibration: Calibration) -> str:
    chance = calibration.chance
    tested = "" if chance is None else f" Shuffled, the data fits as well {_often(chance)}."
    return (
        f"Fitted to {wording.counted(calibration.attempts, 'attempt')} on {calibration.levels} "
        f"levels. On a level left out of the fit it misses by {wording.points(calibration.error)} "
        f"on average; guessing the average misses by "
        f"{wording.points(calibration.error_of_average)}.{tested}"
    )


def _often(chance: float) -> str:
    return f"{chance:.1%} of the time" if chance >= 0.001 else "under 0.1% of the time"
