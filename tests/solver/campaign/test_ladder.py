from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Level, Objective, Refill
from tilewright.levels import Pack
from tilewright.levels.pack.parts import Slot
from tilewright.levels.pack.tiers import Tier
from tilewright.solver.batch.stats import wilson
from tilewright.solver.campaign.ladder import Concern, ladder_of
from tilewright.solver.campaign.rows import Rate, Row, State
from tilewright.solver.campaign.traits import elements_of, layout_of, near_duplicates
from tilewright.solver.campaign.verdict import judge

OPEN = Level(("??????",) * 6, moves=9, objectives=(Objective(Goal.SCORE, 100),))


def flagged(concern, targets, rates, plays=1000, tolerance=0.03, tier=None):
    """The numbers of the levels that get this flag."""
    rows = [
        Row(index, f"{index}.json", State.FRESH, target=target, rate=rate and measured(rate, plays))
        for index, (target, rate) in enumerate(zip(targets, rates, strict=True))
    ]
    rows = [replace(row, level=OPEN, slot=Slot(tier=tier)) for row in rows]
    flags = judge(Pack(Path(), "", tolerance=tolerance), rows, {}).flags
    return [i + 1 for i in sorted(flags) if concern in [flag.concern for flag in flags[i]]]


def measured(rate, plays):
    return Rate(rate, wilson(round(rate * plays), plays), plays)


def test_off_target_takes_both_the_tolerance_and_the_interval():
    # On 1,000 plays the interval is about 3 points each way, and on 40 about 15.
    targets, rates = [0.6] * 4, [0.65, 0.675, 0.55, 0.525]
    assert flagged(Concern.OFF_TARGET, targets, rates) == [2, 4]
    assert flagged(Concern.OFF_TARGET, targets, rates, plays=40) == []


@pytest.mark.parametrize(
    ("targets", "rates", "plays", "inverted"),
    [
        ([0.7, 0.6], [0.6, 0.7], 1000, [2]),
        ([0.7, 0.6], [0.6, 0.7], 40, []),
        ([0.7, 0.6], [0.65, 0.67], 1000, []),
        ([0.7, 0.7], [0.7, 0.8], 1000, [2]),
        ([0.7, 0.7], [0.6, 0.7], 1000, [1]),  # the second is on target, so the first is at fault
        ([0.6846, 0.6744], [0.66, 0.7], 8000, []),  # both are within the tolerance
        ([0.6, 0.7], [0.6, 0.7], 1000, []),  # a breather is meant to be easier
        ([0.6, 0.7], [0.7, 0.6], 1000, [2]),
        ([0.7, 0.65, 0.6], [0.6, None, 0.7], 1000, [3]),
        ([0.9, 0.8], [1.0, 1.0], 1000, []),
    ],
)
def test_an_inversion_goes_against_the_targets_beyond_sampling_error(
    targets, rates, plays, inverted
):
    assert flagged(Concern.INVERTED, targets, rates, plays) == inverted


def test_a_long_pack_is_not_inverted_by_noise_alone():
    # Two standard errors, which a thousand pairs are bound to show somewhere.
    rates = [0.5, 0.545] * 500
    assert flagged(Concern.INVERTED, [0.5] * 2, rates[:2], tolerance=0) == [2]
    assert flagged(Concern.INVERTED, [0.5] * 1000, rates, tolerance=0) == []


def test_a_spike_is_far_below_both_neighbours():
    rates = [0.8, 0.5, 0.75, 0.5, 0.48, 0.4, 0.5]
    assert flagged(Concern.SPIKE, rates, rates) == [2]
    assert flagged(Concern.SPIKE, rates, rates, tier=Tier.HARD) == []


def with_rows(level, *rows):
    return replace(level, board=(*rows, *level.board[len(rows) :]))


def duplicates(*levels):
    return near_duplicates([layout_of(level) for level in levels])


def test_near_duplicates_ignore_colours_counts_and_mirroring():
    first = with_rows(OPEN, "..1???", ".#????")
    repainted = replace(with_rows(first, "..1RGB"), moves=30)
    two_cells = replace(with_rows(first, "..2???"), jelly={Cell(5, 5): 1})
    mirrored = with_rows(OPEN, "???1..", "????#.")
    assert duplicates(first, repainted, two_cells, mirrored) == {1: 0, 2: 0, 3: 0}


def test_other_layouts_goals_and_puzzles_are_no_duplicates():
    three_cells = replace(OPEN, locks=frozenset({Cell(0, 0), Cell(0, 1), Cell(0, 2)}))
    other_goal = replace(OPEN, objectives=(Objective(Goal.CHARGES, 3),))
    assert duplicates(OPEN, three_cells, other_goal) == {}
    puzzle = Level(("RGB", "GBR", "BRG"), moves=1, refill=Refill(then="stop"))
    assert duplicates(puzzle, with_rows(puzzle, "YOP")) == {}


def test_an_element_is_introduced_once():
    levels = [OPEN, with_rows(OPEN, "1?????"), with_rows(OPEN, "12%???"), with_rows(OPEN, "%?????")]
    rows = [Row(i, "", State.FRESH, elements=elements_of(one)) for i, one in enumerate(levels)]
    assert ladder_of(rows, 0).introduced == {1: ["crates"], 2: ["layered crates", "moss"]}
