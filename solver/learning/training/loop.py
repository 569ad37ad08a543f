"""One sitting of a run: from its checkpoint, until its budget is spent or it is asked to stop."""

import threading
import time
from statistics import fmean

import numpy as np
import torch
from filelock import Timeout
from torch.utils.tensorboard import SummaryWriter

from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.text.decoding import read_bytes
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.policy.arrays import MAX_BYTES, decode_arrays, write_arrays
from tilewright.solver.learning.policy.file import Policy, Settings, save_policy
from tilewright.solver.learning.policy.networks import Network
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.runs import START, Experiment, Point, Run, curve_line
from tilewright.solver.learning.training.conv import ConvLearner
from tilewright.solver.learning.training.learner import Learner
from tilewright.solver.learning.training.ppo import PpoLearner
from tilewright.solver.learning.training.sac import SacLearner

LEARNERS: dict[str, type[Learner]] = {
    "conv": ConvLearner,
    "ppo-vector": PpoLearner,
    "ppo-visual": PpoLearner,
    "sac": SacLearner,
}
POINTS = 200  # on a curve; more if they would be over POINT_SECONDS apart
POINT_SECONDS, CHECKPOINT_SECONDS = 5, 30
_LOCK_SECONDS = 2  # a watcher holds the lock for an instant when it looks


class Training:
    def __init__(self, run: Run) -> None:
        # Networks this small gain little from threads, and sums would depend on their number.
        torch.set_num_threads(1)
        torch.distributions.Distribution.set_default_validate_args(False)
        self._run = run
        self._began, self._began_cpu = time.monotonic(), time.process_time()
        self._before, state = START, None
        if (path := run.checkpoint_path).exists():
            data = read_bytes(path, MAX_BYTES)
            self._before, state = decode_arrays(data, path, "checkpoint", Point)

        experiment = Experiment.open(run.folder.parent)
        levels, kind = experiment.levels(), LEARNERS[run.method.name]
        assert run.method.network is not None
        self._network = run.method.network
        layout = (
            ObservationLayout.colour_blind(levels)
            if self._network is Network.CONV
            else ObservationLayout.of(levels, moves_left=False)
        )
        chance = np.random.default_rng([run.seed, self._before.steps])
        seed = int(chance.integers(2**32))
        torch.manual_seed(seed)
        np.random.seed(seed)  # MaskablePPO shuffles with it
        self._episodes = Episodes(
            levels, kind.BOARDS, layout, experiment.reward, self._network.flat
        )
        self._episodes.restart(chance)
        self._learner, self._earnings = kind(self._episodes), _Earnings(self._episodes)
        if state is not None:
            try:
                self._learner.restore(state)
            except (KeyError, RuntimeError, ValueError):
                raise FileError(path, "this checkpoint is from another run") from None

    def go_on(self, stop: threading.Event) -> None:
        try:
            lock = self._run.lock().acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            raise FileError(self._run.folder, "another process is training this run") from None
        with lock, _Curve(self._run, self._before.steps) as curve:
            saved = time.monotonic()
            while True:
                point = self._stretch(stop)
                over = stop.is_set() or self._run.budget.spent(point.steps, point.seconds) == 1
                # The checkpoint comes first: a run counts as finished once its curve says so.
                if over or time.monotonic() - saved > CHECKPOINT_SECONDS:
                    self._save(point)
                    saved = time.monotonic()
                curve.add(point)
                if over:
                    return

    def _stretch(self, stop: threading.Event) -> Point:
        """Learn up to the curve's next point."""
        budget = self._run.budget
        spent = budget.spent(self._steps(), self._seconds())
        until_spent, until_seconds = min(1, spent + 1 / POINTS), self._seconds() + POINT_SECONDS
        entropies = []
        while True:
            entropies.append(self._learner.learn(spent))
            seconds = self._seconds()
            spent = budget.spent(self._steps(), seconds)
            due = spent >= until_spent and (spent == 1 or self._earnings.known)
            if due or seconds >= until_seconds or stop.is_set():
                break
        cpu_seconds = self._before.cpu_seconds + time.process_time() - self._began_cpu
        reward = self._earnings.take()
        figures = (round(value, 5) for value in (cpu_seconds, reward, fmean(entropies)))
        return Point(self._steps(), seconds, *figures)

    def _steps(self) -> int:
        return self._before.steps + self._episodes.steps

    def _seconds(self) -> float:
        return round(self._before.seconds + time.monotonic() - self._began, 3)

    def _save(self, point: Point) -> None:
        run, episodes = self._run, self._episodes
        weights = self._learner.weights()
        if not all(np.isfinite(values).all() for values in weights.values()):
            raise ValueError("training diverged; the last checkpoint is kept")
        settings = Settings(
            self._network, episodes.layout, run.method.name, episodes.reward, run.seed, point.steps
        )
        write_arrays(run.checkpoint_path, "checkpoint", point, self._learner.state())
        save_policy(Policy(settings, weights), run.policy_path)


class _Earnings:
    """The mean reward of an episode, as it stands now.

    Worth comes evenly, and in long episodes, so it is the rate earned since the last point.
    Progress does not, so it is the mean of each board's last whole episode.
    """

    def __init__(self, episodes: Episodes) -> None:
        self._episodes, self._by_rate = episodes, episodes.reward is Reward.WORTH
        self._earned = self._played = 0.0

    @property
    def known(self) -> bool:
        return self._by_rate or not np.isnan(self._episodes.finished).any()

    def take(self) -> float:
        episodes = self._episodes
        if not self._by_rate:
            unfinished = np.isnan(episodes.finished)
            return float(np.where(unfinished, episodes.running, episodes.finished).mean())
        rate = (episodes.earned - self._earned) / (episodes.played - self._played)
        self._earned, self._played = episodes.earned, episodes.played
        return rate


class _Curve:
    """Writes the points for the lab and for TensorBoard, dropping any past the checkpoint."""

    def __init__(self, run: Run, steps: int) -> None:
        kept = [point for point in run.report().curve if point.steps <= steps]
        write_atomic(run.curve_path, "".join(map(curve_line, [Point._fields, *kept])))
        self._path = run.curve_path
        self._board = SummaryWriter(str(run.folder), purge_step=steps + 1, flush_secs=POINT_SECONDS)

    def add(self, point: Point) -> None:
        with self._path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(curve_line(point))
        self._board.add_scalar("reward", point.reward, point.steps)
        self._board.add_scalar("entropy", point.entropy, point.steps)

    def __enter__(self) -> "_Curve":
        return self

    def __exit__(self, *_: object) -> None:
        self._board.close()
