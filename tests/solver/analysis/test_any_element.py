"""Analysis and Balance under rulebooks other than the classic one."""

from collections import Counter
from dataclasses import replace

import pytest

from tilewright.engine import Game, Outcome
from tilewright.engine.level import Goal, Objective
from tilewright.levels.catalogue import templates
from tilewright.solver import balance, simulate
from tilewright.solver.analysis.analyse import analyse
from tilewright.solver.analysis.findings import findings
from tilewright.solver.analysis.places import Heat
from tilewright.solver.batch import play_seed, replay

from support.random_rulebooks import random_game
from support.small_levels import with_timers

PLAYS = 30
EXAMPLES = {template.name: template.example for template in templates()}


def losses_of(level, plays=PLAYS):
    """How the solver's lost plays end, one game at a time."""
    for index in range(plays):
        game = Game(level, play_seed(0, index))
        for swap in replay(level, "solver", game.seed):
            game.advance(swap)
        if game.outcome in (Outcome.LOST, Outcome.EXPIRED):
            yield game.position


def said(level):
    return [finding.text for finding in findings(analyse(level, plays=PLAYS, others=()))]


@pytest.mark.parametrize("seed", range(8))
def test_what_is_left_is_what_the_lost_games_end_with(seed):
    level = replace(random_game(seed, moves=6), objectives=(Objective(Goal.SCORE, 10**8),))
    analysis, ends = analyse(level, plays=6, others=()), list(losses_of(level, 6))
    assert analysis.losses == len(ends)
    for element in (each for each in level.sorts if not level.rulebook[each].extends):
        own = [[one for one in end.placed if one.element == element] for end in ends]
        cells = Counter(cell for left in own for one in left for cell in one.cells)
        if level.rulebook[element].permanent or not cells:
            assert element not in analysis.left
            continue
        left = analysis.left[element]
        assert left.share == sum(map(bool, own)) / len(ends)
        assert {
            cell: round(share * len(ends)) for cell, share in left.cells.items() if share
        } == cells
    assert findings(analysis)


def test_findings_name_the_element_that_losses_leave():
    def first_left(name):
        return next(text for text in said(EXAMPLES[name].with_budget(1)) if "losses left" in text)

    # Eight hits, and 44 cells, are more than one move brings.
    assert first_left("Cupboard") == (
        "100% of losses left cupboards on the board, most often at r6c1, r6c2, r7c1, r7c2."
    )
    assert first_left("Carpet").startswith("100% of losses left cells without carpet")
    assert "left statues" in first_left("Statue")


def test_losses_to_a_countdown_are_their_own_cause_and_get_no_offer_of_moves():
    level = with_timers(4).with_budget(40)
    analysis = analyse(level, plays=PLAYS, others=())
    zeros = [{o.cell for o in end.placed if o.hits == 0} for end in losses_of(level)]
    assert analysis.expired == analysis.losses == sum(map(bool, zeros)) > 0
    cells = Counter(cell for each in zeros for cell in each)
    assert analysis.heat[Heat.EXPIRED] == {cell: count / PLAYS for cell, count in cells.items()}
    assert analysis.notable["nearest miss"].outcome is Outcome.EXPIRED
    texts = said(level)
    assert texts[0].startswith("Every loss came when a timer ran out")
    assert any(text.startswith("Moves are not what loses") for text in texts)
    assert not any("would rescue" in text for text in texts)


def test_moves_are_offered_where_they_do_lose():
    assert any("would rescue" in text for text in said(with_timers(30).with_budget(8)))


@pytest.mark.parametrize("level", [with_timers(), EXAMPLES["Spring"]], ids=["timers", "spring"])
def test_balances_rate_at_each_budget_is_simulates(level):
    curve = balance(level, 0.2, plays=40).curve
    for budget in (6, 7, 8, 13, 30):
        assert curve.rate_at(budget) == simulate(level, plays=40, budget=budget).win_rate
    assert curve.rate_at(6) < curve.rate_at(30)


def test_balance_says_when_timers_cap_the_rate():
    found = balance(with_timers(), 0.95, plays=40)
    expired = simulate(with_timers(), plays=40, budget=200).outcomes[Outcome.EXPIRED] / 40
    assert (found.budget, found.expired) == (None, expired)
    assert found.reason.endswith(f": {expired:.0%} of plays end when a timer runs out")
