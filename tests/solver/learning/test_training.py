import shutil
import threading
from dataclasses import replace

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from tilewright.engine.grid import Cell
from tilewright.levels.errors import FileError, NewerVersion
from tilewright.solver.learning import processes, warmup
from tilewright.solver.learning.methods import METHODS
from tilewright.solver.learning.policy.file import load_policy
from tilewright.solver.learning.results import comparison
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.runs import Budget, Experiment, State
from tilewright.solver.learning.training.loop import Training
from tilewright.solver.watch import Cancelled, Watch

from support.lab import DATA, TINY


def planned(folder, method, budget, seed=0, levels=(TINY,)):
    return Experiment.begin(folder, levels, Reward.PROGRESS).plan(METHODS[method], seed, budget)


def trained(*plan, **options):
    run = planned(*plan, **options)
    Training(run).go_on(threading.Event())
    return run


@pytest.mark.parametrize(
    ("method", "steps"),
    [("ppo-vector", 12_000), ("ppo-visual", 12_000), ("sac", 10_000), ("conv", 4_000)],
)
def test_a_brief_training_beats_random_play(tmp_path, method, steps):
    trained(tmp_path, method, Budget(steps))
    entrants = comparison.read_entrants([tmp_path])[0] + [comparison.reference_entrant("simple")]
    first, second = comparison.compare(entrants, [TINY], Reward.PROGRESS, episodes=300).standings
    assert first.entrant.method.name == method
    assert first.best.interval[0] > second.best.interval[1]


@pytest.mark.parametrize("method", ["conv", "ppo-vector", "sac"])
def test_a_seed_decides_the_policy_and_a_checkpoint_holds_it(tmp_path, method):
    pack = (TINY, replace(TINY, board=("??????",) * 6))
    first, again, other = (
        trained(tmp_path / name, method, Budget(200), seed=seed, levels=pack)
        for name, seed in (("a", 0), ("b", 0), ("c", 1))
    )
    assert first.policy_path.read_bytes() == again.policy_path.read_bytes()
    before, apart = (load_policy(run.policy_path) for run in (first, other))

    steps = first.report().last.steps
    longer = trained(tmp_path / "a", method, Budget(steps + 1), levels=pack)
    after = load_policy(longer.policy_path)
    assert after.settings.steps > before.settings.steps == steps

    def distance(policy):
        return abs(policy.weights["scores_weight"] - before.weights["scores_weight"]).mean()

    assert 0 < distance(after) < distance(apart) / 20


def test_tensorboard_reads_the_same_curves(tmp_path):
    run = trained(tmp_path, "conv", Budget(1000))
    events, curve = EventAccumulator(str(run.folder)).Reload(), run.report().curve
    for measure in ("reward", "entropy"):
        expected = [(point.steps, pytest.approx(getattr(point, measure))) for point in curve]
        assert [(event.step, event.value) for event in events.Scalars(measure)] == expected
    assert len(curve) > 3


def test_the_reward_curve_is_of_whole_episodes_though_the_first_move_earns_most(tmp_path):
    # Its one opening swap clears three of the four cells' jelly. Move by move, that is 7.5.
    board = ("RRGR", "GBYB", "BYGY", "YGBG")
    jelly = {Cell(0, 0): 1, Cell(0, 1): 1, Cell(0, 2): 1, Cell(3, 3): 1}
    level = replace(TINY, board=board, jelly=jelly, moves=10)
    curve = trained(tmp_path, "sac", Budget(3000), levels=[level]).report().curve
    assert len(curve) > 5 and all(0.5 < point.reward <= 1 for point in curve)


def test_a_budget_in_minutes_ends_the_run(tmp_path):
    report = trained(tmp_path, "sac", Budget(0.002, in_minutes=True)).report()
    assert report.state is State.FINISHED and report.last.seconds >= 0.12


def test_a_crash_is_reported_and_a_stop_leaves_a_checkpoint(tmp_path):
    doomed, endless = (planned(tmp_path, "conv", Budget(10**9), seed) for seed in (0, 1))
    doomed.checkpoint_path.write_bytes(b"torn")

    def stop_when_both_have_spoken(*_):
        if doomed.failure_path.exists() and endless.report().curve:
            with pytest.raises(FileError, match="another process is training"):
                planned(tmp_path, "conv", Budget(5), 1)
            watch.cancel()

    watch = Watch(stop_when_both_have_spoken)
    with pytest.raises(Cancelled):
        processes.train([doomed, endless], at_once=2, watch=watch)
    failed, stopped = doomed.report(), endless.report()
    assert failed.state is State.FAILED and "not a Tilewright checkpoint" in failed.failure
    assert stopped.state is State.STOPPED
    assert load_policy(endless.policy_path).settings.steps == stopped.last.steps


def test_the_first_compiling_says_so_and_can_be_cancelled(tmp_path, monkeypatch):
    monkeypatch.setattr(warmup, "_tried", threading.Event())
    monkeypatch.setattr(warmup, "is_ready", lambda _: False)
    steps = []
    watch = Watch(lambda _, step: (steps.append(step), watch.cancel()))
    with pytest.raises(Cancelled):
        processes.train([planned(tmp_path, "sac", Budget(5))], watch=watch)
    assert steps == ["compiling, this once"]


def test_the_sample_experiment_resumes_and_drops_points_past_its_checkpoint(tmp_path):
    shutil.copytree(DATA / "formats" / "experiment", tmp_path / "runs")
    experiment = Experiment.open(tmp_path / "runs")
    (run,) = experiment.runs()
    kept = run.report().curve
    with run.curve_path.open("a") as curve:
        curve.write("900000,9,9,9,9\n901000,9")
    run = experiment.plan(run.method, run.seed, Budget(kept[-1].steps + 1))
    Training(run).go_on(threading.Event())
    assert run.report().curve[:-1] == kept


def test_a_folder_keeps_to_its_levels_and_its_version(tmp_path):
    run = planned(tmp_path, "sac", Budget(5))
    assert planned(tmp_path, "sac", Budget(5), levels=[replace(TINY, name="Renamed")]) == run
    with pytest.raises(FileError, match="train into another folder"):
        planned(tmp_path, "sac", Budget(5), levels=[replace(TINY, moves=5)])
    (run.folder / "run.json").write_text('{"format": 2}')
    with pytest.raises(NewerVersion):
        planned(tmp_path, "sac", Budget(5))
