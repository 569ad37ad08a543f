"""Every way of playing follows a tutorial, and the checks and the export know of it."""

import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from tilewright.engine import Game, Goal, Objective, Outcome, Swap
from tilewright.engine.level import Refill
from tilewright.engine.trace import trace
from tilewright.levels import load_pack, save
from tilewright.solver import Bot, balance, hint, simulate
from tilewright.solver.batch.play import iter_plays, replay
from tilewright.solver.batch.survey import survey
from tilewright.solver.bots.advice import rank_swaps
from tilewright.solver.bots.specs import BOT_NAMES
from tilewright.solver.campaign.diff import _level_edits
from tilewright.solver.campaign.export.archive import export_pack
from tilewright.solver.checks import check
from tilewright.solver.checks.prover import Verdict, prove
from tilewright.solver.checks.tutorial import tutorial_errors
from tilewright.solver.learning.env.actions import swap_of
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import ObservationLayout
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.tuner.ranking import rank_edits

from support.small_levels import with_timers
from support.tutorials import FIRST, ILLEGAL, LESSON, SECOND, taught, with_actions


class Last(Bot):
    def choose(self, view):
        assert not view.level.tutorial and view.level.seed == 0
        view.imagine(view.legal_swaps[-1])
        return view.legal_swaps[-1]


def after_the_steps():
    game = Game(replace(LESSON, tutorial=()))
    assert game.advance(FIRST) and game.advance(SECOND)
    return game


@pytest.mark.parametrize(
    "bot", [*BOT_NAMES, Last()], ids=lambda it: getattr(it, "spec", it).__str__()
)
def test_every_bot_plays_the_steps_and_then_meets_its_own_luck(bot):
    rows = np.concatenate(list(iter_plays(LESSON, plays=4, bot=bot, budget=2)))
    assert set(rows["score"]) == {after_the_steps().position.score}
    rows = np.concatenate(list(iter_plays(LESSON, plays=6, bot=bot, budget=4)))
    assert len(set(rows["score"])) > 1
    game = Game(LESSON, int(rows["seed"][0]))
    route = replay(LESSON, bot, game.seed, 4)
    assert route[:2] == (FIRST, SECOND) and all(map(game.advance, route))
    assert game.position.score == rows["score"][0]


def test_advice_agrees_with_the_step():
    game = Game(LESSON, 4)
    assert hint(game) == FIRST and [swap for swap, _ in rank_swaps(game)] == [FIRST]


def test_a_survey_and_a_settled_opening_follow_it():
    seen = survey(LESSON, plays=10)
    assert seen.choices[1] >= 20 and seen.progress[2, 0] == after_the_steps().position.progress[0]
    settled = replace(LESSON, board=("______",) * 6, rules=replace(LESSON.rules, opening="settled"))
    level = taught(replace(settled, tutorial=(), objectives=(), moves=3), 3)
    end = trace(replace(level, tutorial=()), level.own_route)["steps"][-1]["end"]
    assert simulate(level, plays=10, bot="random").mean_score == end["score"]
    assert len(Game(level).dealt_swaps) > 1 == len(Game(level).legal_swaps())


def test_the_learning_environment_masks_all_but_the_step():
    episodes = Episodes([LESSON], 3, ObservationLayout.of([LESSON]), Reward.PROGRESS, False)
    for action in (FIRST, SECOND):
        boards, allowed = np.nonzero(episodes.masks())
        assert [swap_of(it, 6, 6) for it in allowed] == [action.ordered()] * 3
        episodes.step(allowed)
    assert episodes.position(2) == after_the_steps().position
    assert episodes.masks().sum() > len(boards)


def test_balance_gives_no_budget_that_cuts_the_tutorial_short():
    easy = (Objective(Goal.COLLECT, 3, "R"),)
    level = replace(LESSON, objectives=easy, rules=replace(LESSON.rules, ends="limit"))
    assert balance(level, 1, plays=40).budget == 2


def test_the_prover_takes_what_a_tutorial_deals_and_draws_as_certain():
    needed = after_the_steps().position.score
    level = replace(LESSON, objectives=(Objective(Goal.SCORE, needed),))
    proof = prove(level)
    assert (proof.verdict, proof.routes) == (Verdict.WINNABLE, ((FIRST, SECOND),))
    assert prove(LESSON).verdict is Verdict.UNKNOWN  # the third move draws by the play's seed


@pytest.mark.parametrize(
    ("level", "code", "words"),
    [
        (with_actions(LESSON, FIRST, ILLEGAL), "illegal", "Step 2 of the tutorial (r6c1-r6c2) is"),
        (with_actions(LESSON, Swap.parse("r1c1")), "illegal", "is not a legal tap"),
        (LESSON.with_budget(1), "after_end", "Step 2 of the tutorial (r5c5-r6c5) comes after"),
        (replace(LESSON, moves=None, seconds=3), "after_end", "3 seconds is spent"),
        (replace(LESSON, objectives=(Objective(Goal.SCORE, 1),)), "after_end", "already won"),
        (replace(LESSON, refill=Refill(then="stop")), "after_end", "a queue has run out"),
        (LESSON.with_budget(2), "loses", "Step 2, the tutorial's last, loses"),
    ],
)
def test_a_step_that_cannot_be_played_is_an_error(level, code, words):
    (error,) = [it for it in check(level, plays=0).errors if it.code.startswith("tutorial")]
    assert error.code == f"tutorial_{code}" and words in error.message and error.cells


def test_a_sound_tutorial_has_no_problem_and_may_win_the_level():
    assert not check(LESSON, plays=20).problems
    assert not check(
        with_actions(replace(LESSON, objectives=(Objective(Goal.SCORE, 1),)), FIRST), plays=0
    ).errors
    assert "run out" in tutorial_errors(taught(with_timers(1), 1))[0].cause


def test_the_tuner_offers_no_edit_that_breaks_a_step():
    level = taught(replace(LESSON, tutorial=(), board=("??????",) * 6), 3)
    offered, all_ = (
        rank_edits(it, plays=2, bot="random") for it in (level, replace(level, tutorial=()))
    )
    assert 0 < len(offered) < len(all_)
    assert not any(tutorial_errors(each.edit.level) for each in offered)


def test_an_export_says_what_a_runtime_needs_and_proves_the_change_of_seed(tmp_path):
    save(LESSON, tmp_path / "a.json")
    save(replace(LESSON, tutorial=()), tmp_path / "b.json")
    assert export_pack(load_pack(tmp_path), tmp_path / "out.zip").written
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        manifest, level, replays = (
            json.loads(archive.read(name))
            for name in ("manifest.json", "levels/a.json", "replays/a.json")
        )
    assert manifest["export_format"] == 2
    assert [each.get("tutorial") for each in manifest["levels"]] == [True, None]
    assert level["tutorial"][1] == {"action": "r5c5-r6c5", "caption": "Again!"}
    assert [(each["source"], each["seed"]) for each in replays] == [("solver", 7), ("tutorial", 8)]
    told = [(step["accepted"], step.get("tutorial_step")) for step in replays[1]["steps"][:4]]
    assert told == [(False, 1), (True, 1), (True, 2), (True, None)]
    assert replays[1]["steps"][-1]["outcome"] != Outcome.PLAYING


def test_diff_tells_what_changed_in_a_tutorial():
    first = replace(LESSON.tutorial[0], caption="Hello")
    assert list(_level_edits(LESSON, replace(LESSON, tutorial=(first,)))) == [
        "tutorial: 2 steps → 1 step",
        "tutorial step 1: caption",
    ]
