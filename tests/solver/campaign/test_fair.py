"""The Road to the Fair.

After a change to the rules or the solver: tilewright certify levels/fair --all --fit
"""

from itertools import pairwise

import pytest

from tilewright.levels import load_pack
from tilewright.levels.bundled import campaigns
from tilewright.levels.flow_parts import flow_parts
from tilewright.levels.pack.tiers import Tier
from tilewright.solver import simulate
from tilewright.solver.campaign.rows import State, read_rows
from tilewright.solver.checks import check

PACK = load_pack(campaigns()[0].folder)
ROWS = read_rows(PACK)


def test_sixty_levels_in_four_episodes_are_certified_by_the_crowd():
    assert (len(ROWS), len(PACK.episodes), PACK.rulebook.preset) == (60, 4, "modern")
    assert [row.file for row in ROWS if row.state is not State.FRESH] == []
    assert {row.level.certificate.bot.name for row in ROWS} == {"crowd"}
    assert [row.file for row in ROWS if abs(row.rate.win_rate - row.target) > 0.035] == []


def test_targets_fall_from_95_to_35_with_a_rest_after_each_hard_level():
    assert (ROWS[0].target, ROWS[-1].target) == (0.95, 0.35)
    hard = Tier.HARD, Tier.VERY_HARD
    rests = [(row, after) for row, after in pairwise(ROWS) if row.slot.tier in hard]
    assert len(rests) == 10
    assert all(it.slot.tier is Tier.EASY and it.target > row.target + 0.2 for row, it in rests)


def test_each_element_and_part_of_flow_comes_alone_with_a_tutorial_and_comes_again():
    met, again = set(), set()
    for row in ROWS:
        # A key means nothing without its chest.
        here = {*row.level.sorts, *flow_parts(row.level)} - {"key"}
        if new := here - met:
            assert len(new) == 1 and row.level.tutorial, (row.file, new)
        again |= here & met
        met |= here
    assert met == again
    assert met >= {each.id for each in PACK.rulebook} - {"key"}


def test_every_level_is_sound_and_of_a_fair_length():
    for row in ROWS:
        level = row.level
        assert 15 <= level.moves <= 35 and level.notes and level.stars, row.file
        assert all(step.caption for step in level.tutorial), row.file
        assert check(level, plays=0).problems == (), row.file


def test_a_certificate_is_what_the_crowd_still_scores():
    """Catches a change to the crowd that did not raise the solver's version."""
    level = ROWS[8].level
    plays, bot = level.certificate.plays, level.certificate.bot
    again = simulate(level, plays=plays, first=plays, seed=level.certificate.seed, bot=bot)
    assert again.win_rate == pytest.approx(level.certificate.win_rate, abs=1e-6)
