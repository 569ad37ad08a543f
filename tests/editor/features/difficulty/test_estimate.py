from dataclasses import replace

import pytest

from tilewright.editor.features.difficulty.live.estimate import FIRST_PLAYS, TIGHT, readings
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Goal, Objective
from tilewright.solver import balance, simulate
from tilewright.solver.watch import Watch

from support.small_levels import with_a_winning_bonus, with_timers

BOT = BotSpec("greedy")


def measure(level, target=0.7, known=None, before=None):
    return list(readings(level, target, BOT, known, before, Watch()))


@pytest.mark.parametrize("limit", [{}, {"moves": None, "seconds": 20}])
def test_it_tightens_to_what_simulate_and_balance_find(level, limit):
    level = replace(level, **limit)
    (_, first, _), *_, (estimate, last, _) = measure(level)
    assert (len(first.wins), first.final, last.final) == (FIRST_PLAYS, False, True)
    assert last.interval[1] - last.interval[0] <= 2 * TIGHT
    assert last.value == simulate(level, plays=estimate.plays, bot=BOT).win_rate
    assert last.suggested == balance(level, 0.7, plays=estimate.plays, bot=BOT).budget


def test_what_is_known_answers_for_other_budgets_and_is_extended_past_them(level):
    known, _, _ = measure(level)[-1]
    again, rate, _ = measure(level.with_budget(6), known=known)[0]
    assert again is known
    assert rate.value == simulate(level, budget=6, plays=known.plays, bot=BOT).win_rate
    far = level.with_budget(known.horizon + 5)
    estimate, rate, _ = measure(far, known=known)[-1]
    assert rate.value == simulate(far, plays=estimate.plays, bot=BOT).win_rate


def test_where_the_rules_look_at_the_budget_each_is_played():
    level = with_a_winning_bonus()
    known, last, _ = measure(level)[-1]
    assert last.final and last.interval[1] - last.interval[0] <= 2 * TIGHT
    assert last.value == simulate(level, plays=len(last.wins), bot=BOT).win_rate
    assert last.suggested == balance(level, 0.7, plays=400, bot=BOT).budget
    _, rate, _ = measure(level.with_budget(6), known=known)[0]
    assert rate.value == simulate(level, budget=6, plays=len(rate.wins), bot=BOT).win_rate


def test_a_change_is_told_from_noise(level):
    _, before, _ = measure(level)[-1]
    harder = replace(level, objectives=(Objective(Goal.COLLECT, 14, "R"),))
    # By symmetry, another kind is exactly as hard, though other seeds win.
    alike = replace(level, objectives=(Objective(Goal.COLLECT, 12, "G"),))
    changes = [measure(each, before=before)[-1][2] for each in (harder, alike)]
    assert [(c.before, c.is_noise) for c in changes] == [
        (before.value, False),
        (before.value, True),
    ]


def test_a_target_out_of_reach_gets_no_suggestion(level):
    _, rate, _ = measure(replace(level, objectives=(Objective(Goal.SCORE, 10**9),)))[-1]
    assert (rate.value, rate.suggested, rate.out_of_reach, rate.final) == (0, None, True, True)


def test_the_plays_that_timers_end_are_counted():
    estimate, rate, _ = measure(with_timers(), target=0.95)[-1]
    endless = simulate(with_timers(), budget=200, plays=estimate.plays, bot=BOT)
    assert rate.expired == endless.outcomes["expired"] / estimate.plays > 0.1
    assert rate.value == simulate(with_timers(), plays=estimate.plays, bot=BOT).win_rate
    assert rate.out_of_reach and rate.suggested is None
