"""An experiment on disk: a folder with the levels, and a sub-folder for each run.

The files are all that passes from a training process to whoever watches it.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple, Self, TypeVar

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, NewerVersion, quote, suggest
from tilewright.levels.level_file import loads, to_data
from tilewright.levels.pack import natural_key
from tilewright.levels.text.decoding import read_bytes
from tilewright.solver.learning.methods import LEARNERS, METHODS, Method
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.sources import describe

FORMAT = 1
EXPERIMENT, _LEVELS, _RUN = "experiment.json", "levels.jsonl", "run.json"


class Point(NamedTuple):
    """A row of a run's curve. Steps and times count from the run's start, over all sittings."""

    steps: int
    seconds: float
    cpu_seconds: float
    reward: float  # of an episode, lately
    entropy: float  # of the choice of swap, in nats


START = Point(0, 0, 0, 0, 0)


class Budget(msgspec.Struct, frozen=True):
    amount: Annotated[float, msgspec.Meta(gt=0)]
    in_minutes: bool = False  # otherwise in steps

    def spent(self, steps: int, seconds: float) -> float:
        return min(1, (seconds / 60 if self.in_minutes else steps) / self.amount)


class State(StrEnum):
    WAITING = "waiting"
    TRAINING = "training"
    STOPPED = "stopped"
    FINISHED = "finished"
    FAILED = "failed"


class _Versioned(msgspec.Struct):
    format: int


class _ExperimentFile(_Versioned):
    about: str
    reward: Reward
    levels_hash: str


class _RunFile(_Versioned):
    method: str
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    budget: Budget


@dataclass(frozen=True)
class Run:
    """One method trained from one seed."""

    folder: Path
    method: Method
    seed: int
    budget: Budget

    @classmethod
    def open(cls, folder: Path) -> Self:
        file = _read(folder / _RUN, _RunFile)
        if file.method not in LEARNERS:
            cause = f"{quote(file.method)} does not learn; {suggest(file.method, LEARNERS)}"
            raise FileError.at(folder / _RUN, "method", cause)
        return cls(folder, METHODS[file.method], file.seed, file.budget)

    @property
    def policy_path(self) -> Path:
        return self.folder / "trained.policy"

    @property
    def checkpoint_path(self) -> Path:
        return self.folder / "checkpoint"

    @property
    def curve_path(self) -> Path:
        return self.folder / "curve.csv"

    @property
    def failure_path(self) -> Path:
        return self.folder / "failure.txt"

    def lock(self) -> BaseFileLock:
        """Held by the process that trains this run, and freed even if that one is killed."""
        return FileLock(self.folder / "lock")

    def is_training(self) -> bool:
        try:
            with self.lock().acquire(blocking=False):
                return False
        except Timeout:
            return True
        except OSError:
            return False  # nobody trains in a read-only folder

    def report(self) -> "Report":
        training = self.is_training()  # first, so that a run seen to be over has its whole curve
        curve = _read_curve(self.curve_path)
        last = curve[-1] if curve else START
        spent = self.budget.spent(last.steps, last.seconds)
        state, failure = State.STOPPED if curve else State.WAITING, ""
        if training or spent == 1:
            state = State.TRAINING if training else State.FINISHED
        elif failure := _read_text(self.failure_path).strip():
            state = State.FAILED
        return Report(self, state, spent, curve, self.policy_path.exists(), failure)


@dataclass(frozen=True)
class Report:
    """How a run stood at one moment."""

    run: Run
    state: State
    spent: float
    curve: tuple[Point, ...]
    has_policy: bool
    failure: str

    @property
    def last(self) -> Point:
        return self.curve[-1] if self.curve else START


@dataclass(frozen=True)
class Experiment:
    """Runs that share their levels and reward, so that their curves can be compared."""

    folder: Path
    about: str
    reward: Reward
    levels_hash: str

    @classmethod
    def open(cls, folder: Path) -> Self:
        if (folder / _RUN).is_file():
            raise FileError(folder, "this is one run; choose the experiment's folder, above it")
        if not (folder / EXPERIMENT).is_file():
            raise FileError(folder, f"nothing has been trained here: there is no {EXPERIMENT}")
        file = _read(folder / EXPERIMENT, _ExperimentFile)
        return cls(folder, file.about, file.reward, file.levels_hash)

    @classmethod
    def begin(cls, folder: Path, levels: Sequence[Level], reward: Reward) -> Self:
        """Make the folder, or go on with it if it is for the same levels and reward."""
        if not (folder / EXPERIMENT).exists():
            _check_playable(levels, reward)
            folder.mkdir(parents=True, exist_ok=True)
            # A copy, so that a run can be resumed whatever becomes of the originals.
            lines = (json.dumps(to_data(level)) + "\n" for level in levels)
            write_atomic(folder / _LEVELS, "".join(lines))
            file = _ExperimentFile(FORMAT, describe(levels), reward, _hash(levels))
            _write(folder / EXPERIMENT, file)
        experiment = cls.open(folder)
        if not experiment.is_on(levels, reward):
            raise FileError(
                folder,
                f"it holds runs on other levels or with another reward ({experiment.about}, "
                f"{experiment.reward}); train into another folder",
            )
        return experiment

    def is_on(self, levels: Sequence[Level], reward: Reward) -> bool:
        return (self.levels_hash, self.reward) == (_hash(levels), reward)

    def levels(self) -> list[Level]:
        path = self.folder / _LEVELS
        return [loads(line, path) for line in path.read_bytes().splitlines()]

    def runs(self) -> list[Run]:
        files = self.folder.glob(f"*/{_RUN}")
        folders = sorted((file.parent for file in files), key=lambda f: natural_key(f.name))
        return [Run.open(folder) for folder in folders]

    def plan(self, method: Method, seed: int, budget: Budget) -> Run:
        """A new run; or the one that is there already, to be continued up to this budget."""
        run = Run(self.folder / f"{method.name}-seed{seed}", method, seed, budget)
        run.folder.mkdir(exist_ok=True)
        if (run.folder / _RUN).exists():
            Run.open(run.folder)  # one from a newer version is never written over
        if run.is_training():
            raise FileError(run.folder, "another process is training this run")
        _write(run.folder / _RUN, _RunFile(FORMAT, method.name, seed, budget))
        return run


def _hash(levels: Sequence[Level]) -> str:
    return hashlib.sha256("".join(map(play_hash, levels)).encode()).hexdigest()


def _check_playable(levels: Sequence[Level], reward: Reward) -> None:
    from tilewright.solver.learning.env.episodes import Episodes
    from tilewright.solver.learning.env.layout import ObservationLayout

    for level in levels:
        Episodes([level], 1, ObservationLayout.of([level]), reward, flat=True)


def curve_line(values: Sequence[object]) -> str:
    return ",".join(map(str, values)) + "\n"


def _read_curve(path: Path) -> tuple[Point, ...]:
    # What follows the last line break is a row still being written.
    rows = [line.split(",") for line in _read_text(path).split("\n")[1:-1]]
    try:
        return tuple(Point(int(steps), *map(float, rest)) for steps, *rest in rows)
    except (TypeError, ValueError):
        raise FileError(path, f"each row must hold {', '.join(Point._fields)}") from None


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""


_File = TypeVar("_File", bound=_Versioned)


def _read(path: Path, kind: type[_File]) -> _File:
    data = read_bytes(path)
    try:
        if (version := msgspec.json.decode(data, type=_Versioned).format) > FORMAT:
            raise NewerVersion(path, f"it is in format {version}, from a newer Tilewright")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FileError(path, f"it is damaged: {error}") from None


def _write(path: Path, file: _Versioned) -> None:
    write_atomic(path, msgspec.json.format(msgspec.json.encode(file)) + b"\n")
