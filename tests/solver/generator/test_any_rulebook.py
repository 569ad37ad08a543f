import hashlib
from dataclasses import replace
from itertools import islice

import pytest

from tilewright.engine.elements import Cause, Element, Layer
from tilewright.engine.grid import Cell
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Goal, Objective
from tilewright.engine.symmetry import Symmetry
from tilewright.levels import validate
from tilewright.levels.catalogue import catalogue, templates
from tilewright.solver.certificates import Standing, standing
from tilewright.solver.checks import check
from tilewright.solver.generator.drafts import Length, draft, varied_drafts
from tilewright.solver.generator.generate import generate
from tilewright.solver.generator.recipe import COLLECT, OUTLINE, Aim, Recipe
from tilewright.solver.generator.variations import symmetry_of, variation

from support.random_rulebooks import random_rulebook


def recipe_for(element, *others, rulebook=None, **fields):
    rulebook = rulebook or catalogue()
    aims = frozenset({Aim.at(rulebook[element])})
    return Recipe(elements=frozenset({OUTLINE, *others}), aims=aims, rulebook=rulebook, **fields)


def drafts(element, *others, **fields):
    return [draft(recipe_for(element, *others, **fields), seed) for seed in range(4)]


def of(level, element):
    return [one for one in level.placed if one.element == element]


def cells(level, element):
    return {cell for one in of(level, element) for cell in one.cells}


def test_the_classic_rulebook_gives_what_it_always_gave():
    """Recorded before there were rulebooks. `train --generated` resumes only on the same drafts."""

    def digest(levels):
        return hashlib.sha256("".join(map(play_hash, levels)).encode()).hexdigest()[:16]

    levels = list(islice(varied_drafts(0), 30))
    assert digest(levels) == "e2a96e10972bd49d"
    assert digest(variation(one, (), n) for n, one in enumerate(levels)) == "acc84e2246f5f25f"


@pytest.mark.parametrize("seed", range(12))
def test_drafts_under_a_random_rulebook_are_valid_and_symmetric(seed):
    rulebook = random_rulebook(seed)
    element = next(it for it in reversed(rulebook.elements) if it.measures)
    level = draft(recipe_for(element.id, rulebook=rulebook, symmetry=Symmetry.LEFT_RIGHT), seed)
    assert not validate(level)
    assert of(level, element.id) and level.objectives[0].subject == element.id
    assert symmetry_of(level) in (Symmetry.LEFT_RIGHT, Symmetry.BOTH)


def test_what_an_element_depends_on_comes_with_it():
    for level in drafts("chest"):
        assert 1 < max(one.hits for one in of(level, "chest")) <= len(of(level, "key"))
    for level in drafts("statue"):
        assert cells(level, "turf") == cells(level, "statue") != set()
    for level in drafts("carpet"):
        assert 0 < len(of(level, "carpet")) < 16
        assert level.objectives == (Objective(Goal.COVER, element="carpet"),)
    for level in drafts("crate", "padlock"):
        assert cells(level, "padlock") <= cells(level, "crate")


def test_a_count_that_opens_an_element_can_be_reached():
    counts = Objective.on("egg", Goal.DESTROY, 500), Objective(Goal.COLLECT, 9, "V")
    by_eggs, by_tiles = (
        catalogue().with_elements(Element("gate", Layer.BLOCK, hurt_by={Cause.COUNT}, until=count))
        for count in counts
    )
    for level in drafts("gate", rulebook=by_eggs):
        assert {one.until.count for one in of(level, "gate")} == {len(of(level, "egg"))}
    assert all("V" in level.kinds for level in drafts("gate", rulebook=by_tiles))


def test_each_is_painted_as_its_traits_ask():
    for level in drafts("colour_box", kinds=4, symmetry=Symmetry.LEFT_RIGHT):
        kinds = {one.cell: one.kind for one in of(level, "colour_box")}
        assert set(kinds.values()) < set(level.kinds)
        assert all(kinds[Cell(row, 7 - col)] == kind for (row, col), kind in kinds.items())
    for level in drafts("cupboard"):
        assert {one.size for one in of(level, "cupboard")} == {(2, 2)}
    for level in drafts("timer"):
        assert all(level.moves * 0.45 < one.hits < level.moves for one in of(level, "timer"))
    for level in drafts("acorn"):
        tops = {min(c for c in level.cells() if c.col == col) for col in range(level.cols)}
        assert tops > cells(level, "acorn") != set() and level.cores is None
    for level in drafts("mailbox"):
        assert level.objectives[0].measure is Goal.YIELD and level.objectives[0].count


def test_a_level_on_a_new_element_is_certified():
    recipe = recipe_for("mailbox", "colour_box", rows=6, cols=6, moves=(8, 14), target=0.6)
    (level,) = generate(recipe, 1, plays=60)
    assert level.describe(level.objectives[0]) == "letters"
    assert not check(level).problems and standing(level, 0.6) is Standing.FRESH


@pytest.mark.parametrize("seed", range(12))
def test_crowded_drafts_are_valid_and_hold_at_least_as_much(seed):
    rulebook = random_rulebook(seed)
    element = next(it for it in reversed(rulebook.elements) if it.measures)
    recipe = recipe_for(element.id, rulebook=rulebook)
    plain, crowded = (draft(recipe, seed, each) for each in (Length.PLAIN, Length.CROWDED))
    assert not validate(crowded)
    assert len(of(crowded, element.id)) >= len(of(plain, element.id))


@pytest.mark.parametrize(
    ("element", "also"), [("timer", set()), ("fireworks_crate", {Goal.COLLECT})]
)
def test_an_element_that_goes_quickly_can_be_the_only_objective(element, also):
    (level,) = generate(recipe_for(element), 1, plays=60)
    assert {each.subject or each.measure for each in level.objectives} == {element} | also
    assert 18 <= level.moves <= 32 and standing(level, level.target) is Standing.FRESH


@pytest.mark.parametrize("template", templates()[6:], ids=lambda template: template.name)
def test_variations_keep_the_elements_and_move_them(template):
    level = template.example
    kept = level.placed[0]
    varied = [variation(level, {(kept.edge or kept.cells)[-1]}, seed) for seed in range(5)]
    for each in varied:
        assert not validate(each) and kept in each.placed
        assert {one.element for one in each.placed} >= {one.element for one in level.placed}
    assert any(each.placed != level.placed or each.board != level.board for each in varied)
    assert any(variation(level, (), seed).placed != level.placed for seed in range(5))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"elements": frozenset({"egg"})}, "no element 'egg'"),
        ({"aims": frozenset({COLLECT, Aim(Goal.YIELD, "crate")})}, "cannot be counted by 'yield'"),
    ],
)
def test_a_recipe_keeps_to_its_rulebook(fields, cause):
    with pytest.raises(ValueError, match=cause):
        replace(Recipe(), **fields)
