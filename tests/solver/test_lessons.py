from dataclasses import replace

from tilewright.engine import Cell, Game, Level, Swap, TutorialStep
from tilewright.solver import lessons
from tilewright.solver.lessons import Lesson, find_deal, find_seed_for_steps
from tilewright.solver.watch import Watch

from support.tutorials import LESSON, with_actions

DEALT = Level(("??????",) * 6, 8, kinds="ROYGB")


def test_a_deal_is_found_whose_move_earns_the_charge_and_does_no_more():
    seed, swap = find_deal(DEALT, Lesson("row_beam"), 40, Watch())
    move = Game(DEALT, seed).play(swap)
    assert seed > 40
    assert list(move.end.charges.values()) == ["row_beam"]
    assert [len(wave.matched) for wave in move.waves] == [4]


def test_a_deal_is_found_whose_move_hits_the_element(monkeypatch):
    level = replace(DEALT, jelly={Cell(5, 0): 1})
    seed, swap = find_deal(level, Lesson(hits="jelly"), 0, Watch())
    assert not Game(level, seed).play(swap).end.placed
    monkeypatch.setattr(lessons, "DEALS_TRIED", 5)
    assert find_deal(DEALT, Lesson(hits="jelly"), 0, Watch()) is None


def test_a_seed_is_found_on_which_the_step_makes_the_bright_shape(monkeypatch):
    swap = Swap.parse("r2c3-r1c3")
    top = frozenset(cell for cell in DEALT.cells() if cell.row == 0 and cell.col < 3)
    level = replace(DEALT, tutorial=(TutorialStep(swap, bright=top),))
    seed = find_seed_for_steps(level, Watch())
    assert Game(DEALT, seed).play(swap).waves[0].matched == top
    monkeypatch.setattr(lessons, "SEEDS_TRIED", 20)
    assert find_seed_for_steps(with_actions(LESSON, Swap.parse("r6c3-r6c4")), Watch()) is None
