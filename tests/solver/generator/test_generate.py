from dataclasses import replace
from itertools import combinations, islice

import pytest

from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal
from tilewright.engine.objectives import ELEMENT_GOALS
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.level_file import dumps, loads
from tilewright.solver import simulate
from tilewright.solver.certificates import Standing, standing
from tilewright.solver.checks import check, static_problems
from tilewright.solver.generator.drafts import draft, varied_drafts
from tilewright.solver.generator.generate import GaveUp, generate, vary
from tilewright.solver.generator.recipe import SCORE, Aim, Recipe
from tilewright.solver.generator.variations import variation

from support.small_levels import MIXED

SMALL = Recipe(6, 6, moves=(8, 14), target=0.6)
TURNS = {
    Symmetry.LEFT_RIGHT: [lambda grid: [line[::-1] for line in grid]],
    Symmetry.UP_DOWN: [lambda grid: grid[::-1]],
    Symmetry.ROTATIONAL: [lambda grid: [line[::-1] for line in grid[::-1]]],
}
TURNS[Symmetry.BOTH] = TURNS[Symmetry.LEFT_RIGHT] + TURNS[Symmetry.UP_DOWN]


def content(level, cell):
    return level[cell], level.jelly.get(cell), cell in level.locks, level.charges.get(cell)


def grid(level):
    coreless = replace(level, board=tuple(line.replace("*", "?") for line in level.board))
    return [[content(coreless, Cell(r, c)) for c in range(level.cols)] for r in range(level.rows)]


@pytest.mark.parametrize("symmetry", TURNS)
@pytest.mark.parametrize("size", [(5, 5), (8, 9), (16, 10)])
def test_drafts_have_the_size_and_symmetry_asked_for(size, symmetry):
    for seed in range(6):
        level = draft(Recipe.everything(rows=size[0], cols=size[1], symmetry=symmetry), seed)
        assert (level.rows, level.cols) == size
        assert all(turn(grid(level)) == grid(level) for turn in TURNS[symmetry])
        assert loads(dumps(level), "draft") == level


def test_drafts_hold_only_what_was_allowed():
    recipe = Recipe(
        elements=frozenset({"stone"}), aims=frozenset({Aim(Goal.DESTROY, "moss")}), kinds=7
    )
    for seed in range(10):
        level = draft(recipe, seed)
        assert set("?%") <= set("".join(level.board)) <= set("?#%")
        assert [objective.type for objective in level.objectives] == [Goal.MOSS]
        assert (len(level.kinds), level.jelly, level.locks) == (7, {}, frozenset())


def test_varied_drafts_are_varied_and_mostly_sound():
    levels = list(islice(varied_drafts(0), 60))
    assert levels == list(islice(varied_drafts(0), 60))
    assert len({str(grid(level)) for level in levels}) >= 57
    assert {objective.type for level in levels for objective in level.objectives} == set(Goal) - {
        *ELEMENT_GOALS,
        Goal.FIRED,
        Goal.PAIRS,
    }
    assert sum(not static_problems(level) for level in levels) >= 40


def test_generated_levels_are_checked_distinct_and_on_target():
    levels = list(generate(SMALL, 3, plays=600))
    for level in levels:
        assert 8 <= level.moves <= 14
        assert not check(level).problems
        assert standing(loads(dumps(level), "made"), 0.6) is Standing.FRESH
        assert abs(simulate(level, plays=1000, seed=99).win_rate - 0.6) <= 0.07
    assert all(grid(a) != grid(b) and a.name != b.name for a, b in combinations(levels, 2))


def test_the_seed_decides_and_the_threads_do_not():
    one, two, other = (
        next(generate(SMALL, 1, plays=40, seed=seed, threads=threads))
        for seed, threads in ((1, 1), (1, 2), (2, 2))
    )
    assert one == two != other


def test_it_gives_up_when_nothing_new_can_be_made():
    plain = replace(SMALL, elements=frozenset(), aims=frozenset({SCORE}), kinds=5)
    levels = generate(plain, 5, plays=40)
    assert next(levels).board == ("??????",) * 6
    with pytest.raises(GaveUp, match=r"stopped after \d levels?: .* too like the others"):
        list(levels)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": 4}, "5 to 16 cells a side"),
        ({"aims": frozenset()}, "at least one"),
        ({"kinds": 3}, "4 to 8 kinds"),
        ({"moves": (30, 20)}, "lowest first"),
    ],
)
def test_a_bad_recipe_names_the_cause(fields, cause):
    with pytest.raises(ValueError, match=cause):
        Recipe(**fields)


def test_variations_keep_the_chosen_cells():
    level = replace(MIXED, board=("R?*??G", *MIXED.board[1:]))
    keep = {Cell(0, 0), Cell(3, 5), Cell(5, 5), Cell(4, 1), Cell(2, 3)}
    varied = [variation(level, keep, seed) for seed in range(25)]
    for each in varied:
        assert all(content(each, cell) == content(level, cell) for cell in keep)
        assert each.objectives == level.objectives
        assert loads(dumps(each), "variation") == each
    assert len({str(grid(each)) for each in varied}) > 15


def test_variations_are_certified_near_the_budget():
    (varied,) = vary(MIXED, 1, 0.5, keep={Cell(3, 5)}, plays=100)
    assert (varied.name, varied[Cell(3, 5)]) == ("Mixed, variation 1", "2")
    assert 8 <= varied.moves <= 12
    assert grid(varied) != grid(MIXED)
    assert standing(varied, 0.5) is Standing.FRESH


def test_variations_keep_a_locked_budget():
    level = replace(MIXED, moves=14, budget_locked=True)
    assert [each.moves for each in vary(level, 2, 0.5, plays=40)] == [14, 14]


def test_a_board_that_is_all_kept_cannot_vary():
    with pytest.raises(ValueError, match="keep fewer"):
        next(vary(MIXED, 1, 0.5, keep=set(MIXED.cells())))
    with pytest.raises(ValueError, match="r7c1 is not on the 6x6 board"):
        vary(MIXED, 1, 0.5, keep={Cell(6, 0)})
