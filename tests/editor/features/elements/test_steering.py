import random
from dataclasses import replace

import pytest

from tilewright.editor.features.elements import changes, steering
from tilewright.editor.features.elements.trial import samples
from tilewright.editor.frame.documents.fitting import fit, named_by, refit
from tilewright.engine import Cell, Game
from tilewright.engine.elements import BLASTS, Cause, Grip, Habit, Layer, Placed
from tilewright.engine.flow import Spawn, Supply
from tilewright.engine.level import Level
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.catalogue import catalogue
from tilewright.levels.level_file import validate

from support.random_rulebooks import random_game
from support.waterworks import flowing, wall

BOOK = catalogue()
OWN = [each for each in BOOK if each.id not in CLASSIC]


def test_a_block_that_becomes_a_floor_is_hit_from_above_and_stops_no_beam():
    block = replace(BOOK["cupboard"], stops_beams=True)
    floor = steering.steer(block, BOOK, layer=Layer.FLOOR)
    assert floor.hurt_by == BLASTS | {Cause.SHAPE_ON}
    assert (floor.stops_beams, floor.size, floor.hits, floor.art) == (False, (2, 2), 8, "")
    mark = steering.steer(block, BOOK, layer=Layer.MARK)
    assert (mark.hurt_by, mark.size, mark.hits) == (frozenset(), (1, 1), 1)


def test_what_a_choice_needs_is_filled_in_and_goes_with_it():
    box = BOOK["steel_box"]
    keyed = steering.steer(box, BOOK, hurt_by={Cause.KEY})
    assert keyed.key == "key"
    assert steering.steer(keyed, BOOK, hurt_by=BLASTS) == box
    maker = steering.steer(box, BOOK, after_move=Habit.MAKES)
    assert not steering.faults(maker, BOOK, "")
    assert steering.steer(replace(maker, every=3), BOOK, after_move=None) == box


@pytest.mark.parametrize("it", OWN, ids=lambda it: it.id)
def test_a_template_stays_as_it_is_when_only_renamed(it):
    plural = "x" if it.id in ("carpet", "turf", "ice") else ""
    assert steering.steer(it, BOOK, name="x") == replace(it, name="x", plural=plural)


def test_any_template_on_any_layer_is_sound_and_can_be_tried():
    choices = [{"layer": layer} for layer in Layer]
    choices += [{"permanent": True}, {"cargo": True}, {"extends": True}, {"grip": Grip.TRAVELS}]
    for it in OWN:
        for change in (each for each in choices if each.keys() <= steering.applies(it)):
            new = steering.steer(it, BOOK, **change)
            faults = steering.faults(new, BOOK, "other")
            assert faults.keys() <= {"other", "in_runs"}, (it.id, change, faults)
            if not faults:
                level = samples.of_element(new, BOOK.with_elements(new))
                assert not validate(level), (it.id, change)
                assert new.id in level.sorts


def test_the_trial_brings_what_the_element_needs():
    def tried(element):
        return samples.of_element(BOOK[element], BOOK)

    chest = tried("chest").placed
    assert sum(one.element == "key" for one in chest) >= max(one.hits for one in chest)
    padlock, statue = tried("padlock"), tried("statue")
    assert [one.element for one in padlock.at(Cell(6, 1))] == ["crate", "padlock"]
    buried = [cell for one in statue.placed if one.element == "statue" for cell in one.cells]
    assert buried and all(statue.at(cell)[-1].element != "statue" for cell in buried)
    assert tried("steel_box").charges and not tried("egg").charges
    assert tried("mailbox").objectives[0].measure is Goal.YIELD


def test_the_elements_of_random_rulebooks_can_be_tried():
    for seed in range(10):
        rulebook = random_game(seed).rulebook
        for it in rulebook:
            level = samples.of_element(it, rulebook)
            assert not validate(level), (seed, it.id)
            assert any(one.element == it.id for one in Game(level).position.placed), (seed, it.id)


def test_a_fault_in_another_element_is_shown_at_what_was_changed():
    assert (
        "spring" in steering.faults(replace(BOOK["moss"], by_kind=True), BOOK, "by_kind")["by_kind"]
    )


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("Crème Brûlée!", "creme_brulee"),
        ("2 eggs", "element_2_eggs"),
        ("箱", "element"),
        ("Crate", "crate_2"),
    ],
)
def test_any_name_gives_a_free_id(name, made):
    assert changes.free_id(name, CLASSIC) == made


def painted(*placed, objectives=()):
    return place(Level(("?????",) * 5, 9, rulebook=BOOK, objectives=objectives), *placed)


def test_fitting_changes_no_more_than_it_must():
    level = painted(
        Placed("cupboard", Cell(0, 0), 8, size=(1, 2)),
        Placed("egg", Cell(3, 3)),
        objectives=(Objective.on("cupboard", Goal.DESTROY), Objective.on("egg", Goal.DESTROY)),
    )
    small = replace(BOOK["cupboard"], size=(1, 1), hits=2, by_kind=True)
    fitted = fit(level, BOOK.with_elements(small).without("egg"))
    assert fitted.placed == tuple(Placed("cupboard", Cell(0, col), 2, "R") for col in (0, 1))
    assert fitted.board == ("@@???", *("?????",) * 4)
    assert fitted.objectives == level.objectives[:1]
    later = place(fitted, Placed("stone", Cell(4, 4)))
    assert refit(later, level, fitted) == place(level, Placed("stone", Cell(4, 4)))


def test_a_level_is_sound_after_any_sound_change_of_its_rulebook():
    chance, changed = random.Random(1), 0
    for seed in range(40):
        level = random_game(seed)
        it = level.rulebook[chance.choice(list(level.sorts))]
        other = chance.choice(level.rulebook.elements)
        trait = chance.choice(["layer", "hits", "size", "by_kind", "permanent", "cargo", "grip"])
        new = steering.steer(it, level.rulebook, **{trait: getattr(other, trait)})
        if not steering.faults(new, level.rulebook, trait):
            fitted = fit(level, level.rulebook.with_elements(new))
            assert not validate(fitted), (seed, trait)
            changed += fitted.placed != level.placed
    assert changed >= 3


def test_a_block_that_becomes_a_wall_stops_runs_and_does_nothing_in_a_cell():
    made = steering.steer(BOOK["present"], BOOK, layer=Layer.WALL)
    assert (made.stops_runs, made.stops_spreading, made.leaves) == (True, True, None)
    assert Cause.SHAPE_ON not in steering.causes(made)
    assert {"stops_runs", "stops_spreading", "stops_beams"} <= steering.applies(made)
    assert made not in steering.addable(BOOK.with_elements(made))
    assert len(samples.of_element(made, BOOK.with_elements(made)).walls) == 5


def test_fitting_keeps_walls_and_follows_an_element_into_dispensers():
    egg, bubble, burst = Supply("egg", keep=1), Supply("bubble", hits=2), Supply(charge="burst")
    top, fence = Cell(0, 0), wall("fence", "r2c2", "r2c3", 3)
    level = flowing(("?????",) * 5, fence, spawns={top: Spawn("R", supplies=(egg, bubble, burst))})
    assert named_by(level) == {"fence", "egg", "bubble"}
    weaker = BOOK.with_elements(*(replace(BOOK[each], hits=1) for each in ("fence", "bubble")))
    fixed = steering.steer(BOOK["egg"], BOOK, layer=Layer.BLOCK)
    for rulebook in (weaker.without("egg"), weaker.with_elements(fixed)):
        fitted = fit(level, rulebook)
        assert fitted.flow.spawns == {top: Spawn("R", supplies=(Supply("bubble"), burst))}
        assert fitted.walls == (replace(fence, hits=1),)
        stone = Placed("stone", Cell(4, 4))
        assert refit(place(fitted, stone), level, fitted) == place(level, stone)
    assert fit(level, BOOK.without("egg")).supplies == [bubble, burst]
