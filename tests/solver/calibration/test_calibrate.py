"""All on simulated players."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tilewright.engine.level import Goal, Level, Objective
from tilewright.levels.errors import FileError, NewerVersion
from tilewright.solver import simulate
from tilewright.solver.batch.results import Curve
from tilewright.solver.calibration import model
from tilewright.solver.calibration.aim import balance_for_players
from tilewright.solver.calibration.calibrate import Measured, Refusal, calibrate, fit_measured
from tilewright.solver.calibration.efforts import effort_of
from tilewright.solver.calibration.samples import Sample, Samples
from tilewright.solver.calibration.stored import load_calibration, save_calibration
from tilewright.solver.certificates import Standing, standing

from support.attempts import DATA
from support.players import play_sessions
from support.small_levels import COLLECT, graded_levels, with_timers

SAMPLE = DATA / "formats" / "players-1.calibration"


def played(level, seed, players=100):
    attempts, wins = map(sum, zip(*play_sessions(level, players, seed), strict=True))
    return Sample(level.name, level, attempts, wins)


@pytest.fixture(scope="module")
def samples():
    return [played(level, 500 + 10 * index) for index, level in enumerate(graded_levels())]


@pytest.fixture(scope="module")
def fit(samples):
    return calibrate(Samples(samples), plays=100)


def test_the_fit_recovers_known_coefficients():
    random = np.random.default_rng(0)
    figures, attempts = random.normal(size=(200, 4)), np.full(200, 5000.0)
    wins = random.binomial(5000, 1 / (1 + np.exp(1 - figures @ [0.8, 0, 0.3, 0]))).astype(float)
    found = model.fit(figures, attempts, wins)
    assert (found.intercept, *found.coefficients) == pytest.approx((-1, 0.8, 0, 0.3, 0), abs=0.03)
    assert not any(model.fit(-figures[:, :1], attempts, wins).coefficients)


def test_a_level_is_never_predicted_from_itself():
    figures, attempts = np.linspace(-1, 1, 12)[:, None], np.full(12, 100.0)
    wins = np.linspace(20, 80, 12)
    altered = np.where(np.arange(12) == 3, 99, wins)
    before, after = (np.array(model.cross_validate(figures, attempts, w)) for w in (wins, altered))
    assert np.flatnonzero((before == after).all(axis=0)).tolist() == [3]


def test_effort_is_read_from_the_quartiles():
    effort = effort_of(Curve(100, (10, 20, 30, 40), (25, 50, 60, 75)))
    assert (effort.typical, effort.spread) == pytest.approx((20, np.log(4) / 1.349))
    assert effort_of(Curve(100, (1, 2), (0, 0))).typical > 2


def test_it_predicts_players_far_better_than_their_average(fit):
    assert fit.calibration.error < min(0.08, fit.calibration.error_of_average / 2)


def test_a_level_that_players_find_odd_fits_worst(samples):
    easiest = max(samples, key=lambda sample: sample.wins / sample.attempts)
    data = [replace(s, wins=s.attempts // 4) if s is easiest else s for s in samples]
    unplayed, broken = Sample("new", COLLECT), Sample("aimless", replace(COLLECT, objectives=()))
    fit = calibrate(Samples([unplayed, broken, *data]), plays=60)
    worst, last = fit.predictions[0], fit.predictions[-1]
    assert (worst.sample.name, worst.miss > 0.2) == (easiest.name, True)
    assert (last.sample, last.miss) == (unplayed, None)
    assert fit.notes == ("aimless was left out: it has no objectives",)


def test_too_little_data_is_refused(samples):
    thin = [replace(sample, attempts=29, wins=5) for sample in samples[9:]]
    with pytest.raises(Refusal, match="covers 14 levels, 9 of them"):
        calibrate(Samples([*samples[:9], *thin]))


def test_data_that_the_bots_do_not_explain_is_refused(samples):
    random = Random(1)
    noise = [replace(sample, attempts=100, wins=random.randint(10, 90)) for sample in samples]
    with pytest.raises(Refusal, match="do not predict these players"):
        calibrate(Samples(noise), plays=30)


def test_chance_is_the_share_of_orders_that_fit_as_well():
    figures, attempts = np.arange(4.0)[:, None], np.full(4, 100.0)
    rising = np.array([30.0, 45, 55, 70])
    assert model.chance_of(figures, attempts, rising) == pytest.approx(1 / 24, abs=0.012)
    assert model.chance_of(figures, attempts, rising[::-1]) == 1


def test_shuffled_data_seldom_passes_though_it_often_beats_the_average():
    random, figures = Random(0), np.linspace(-1, 1, 10)[:, None].repeat(4, axis=1)
    measured, reasons = Measured(figures, np.ones(10)), []
    wins = [10, 20, 70, 160, 40, 50, 120, 210, 70, 80]
    for _ in range(100):
        dealt = [Sample("", COLLECT, 1000, won) for won in random.sample(wins, 10)]
        try:
            fit_measured(dealt, measured)
        except Refusal as refusal:
            reasons.append(str(refusal))
    assert len(reasons) >= 95
    assert any("better than chance" in reason for reason in reasons)


def test_a_calibration_from_the_release_gives_the_answer_that_it_gave_there():
    level = Level(("?????",) * 5, 15, kinds="ROYGB", objectives=(Objective("collect", 12, "R"),))
    found = balance_for_players(level, 0.3, load_calibration(SAMPLE), plays=100)
    assert (found.budget, found.win_rate) == (9, pytest.approx(0.29487254673586627))


def test_balance_meets_a_player_win_rate_on_a_new_level(fit):
    level = replace(COLLECT, objectives=(Objective(Goal.COLLECT, 27, "G"),))
    found = balance_for_players(level, 0.4, fit.calibration, plays=300)
    balanced = found.apply(level)
    sample = played(balanced, 9000, players=400)
    assert sample.wins / sample.attempts == pytest.approx(0.4, abs=0.1)
    assert found.certificate.win_rate > 0.6
    assert standing(balanced, balanced.target) is Standing.FRESH
    assert (np.diff(found.rates) >= 0).all()


def test_balance_refuses_what_it_cannot_predict(fit):
    hopeless = replace(COLLECT, objectives=(Objective(Goal.COLLECT, 90_000, "G"),))
    found = balance_for_players(hopeless, 0.4, fit.calibration, plays=4)
    assert found.budget is None
    with pytest.raises(ValueError, match="no bot wins half"):
        found.apply(hopeless)
    with pytest.raises(ValueError, match="calibrate again"):
        balance_for_players(COLLECT, 0.4, replace(fit.calibration, solver_version=0))


def test_the_file_comes_back_and_the_sample_opens(fit, tmp_path):
    save_calibration(fit.calibration, tmp_path / "a.calibration")
    assert load_calibration(tmp_path / "a.calibration") == fit.calibration
    assert [term.bot.name for term in fit.calibration.terms] == ["crowd", "player"]
    assert load_calibration(DATA / "formats" / "players-2.calibration").chance == 0.0005
    save_calibration(load_calibration(SAMPLE), tmp_path / "b.calibration")
    assert (tmp_path / "b.calibration").read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"format": 3}, NewerVersion, "newer"),
        ({"error": 7}, FileError, "error"),
        ({"terms": [{"bot": {"name": "a.py:B"}, "slack": 1, "margin": 1}]}, FileError, "only the"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, change, error, cause):
    path = tmp_path / "bad.calibration"
    path.write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | change), encoding="utf-8")
    with pytest.raises(error, match=cause):
        load_calibration(path)


def test_no_budget_is_predicted_to_get_players_past_the_timers(fit):
    level = with_timers()
    found = balance_for_players(level, 0.95, fit.calibration, plays=60)
    assert found.rates.max() <= simulate(level, plays=60, budget=200).win_rate + 0.05 < 0.95
    assert found.budget is None and found.remark.endswith("of plays end when a timer runs out")
