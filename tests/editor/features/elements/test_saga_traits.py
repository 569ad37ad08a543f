"""The Elements editor on the traits of the `saga` preset."""

from dataclasses import replace

import pytest

from tilewright.editor.features.elements import changes, charge_changes, steering
from tilewright.editor.features.elements.trial import samples
from tilewright.engine.elements import Habit, Layer, Made, Making
from tilewright.engine.presets import PRESETS
from tilewright.levels.level_file import validate

SAGA = PRESETS["saga"]


@pytest.mark.parametrize("it", SAGA.elements, ids=lambda it: it.id)
def test_an_element_keeps_its_traits_when_renamed_and_has_a_sound_sample(it):
    assert steering.steer(it, SAGA, name="other").rules() == it.rules()
    assert not validate(samples.of_element(it, SAGA))


@pytest.mark.parametrize("it", SAGA.elements[6:], ids=lambda it: it.id)
def test_another_habit_or_layer_leaves_no_trait_that_the_form_cannot_reach(it):
    edits = [{"after_move": each} for each in steering.habits(it)]
    for edit in edits + [{"layer": each} for each in Layer]:
        new = steering.steer(it, SAGA, **edit)
        assert steering.faults(new, SAGA, "layer").keys() <= steering.applies(new), edit


def test_a_maker_turned_feeder_feeds_what_spreads():
    feeder = steering.steer(SAGA["workshop"], SAGA, after_move=Habit.FEEDS)
    assert (feeder.makes, feeder.every, feeder.restarts) == (Making("moss"), 1, False)


def test_what_grows_back_gets_hits_to_regain_and_keeps_within_them():
    def steered(it, **changes):
        return steering.steer(it, SAGA, **changes)

    it = steered(replace(SAGA["bale"], hits=1), after_move=Habit.REGROWS)
    assert (it.hits, it.regrows_to, steered(it, hits=5).regrows_to) == (3, 3, 5)
    partly = steered(steered(it, hits=6), regrows_to=4)
    assert [steered(partly, hits=hits).regrows_to for hits in (8, 3)] == [4, 3]
    for change in ({"permanent": True}, {"layer": Layer.MARK}, {"after_move": None}):
        assert (steered(it, **change).after_move, steered(it, **change).regrows_to) == (None, 0)
    assert Habit.REGROWS not in steering.habits(SAGA["arsenal"])


def test_a_new_id_reaches_lists_and_namesakes():
    listing = replace(SAGA["workshop"], makes=Making("bale", then=(Made("parcel", 2),)))
    book = changes.with_id(SAGA.with_elements(listing), "parcel", "packet")
    assert book["workshop"].makes.then == (Made("packet", 2),)
    assert book["row_parcel"].counts_as == "packet"


def test_a_charge_is_needed_by_what_releases_it_or_counts_as_it():
    assert {"the small fish", "the fish parcel"} <= set(charge_changes.needing(SAGA, "fish"))
