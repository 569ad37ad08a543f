"""A tutorial in a level's file, and in other programs' files."""

from dataclasses import replace

import pytest

from tilewright.engine import Cell, Swap, TutorialStep
from tilewright.levels import formats, validate
from tilewright.levels.converting import convert
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import dumps, from_data, loads, to_data

from support.tutorials import FIRST, LESSON


def test_steps_are_written_in_format_2_and_read_back():
    top = frozenset(Cell(0, col) for col in range(3))
    level = replace(
        LESSON, tutorial=(TutorialStep(FIRST, "Go", top), TutorialStep(Swap.parse("r4c4")))
    )
    data = to_data(level)
    assert data["format"] == 2
    assert data["tutorial"] == [
        {"action": "r2c3-r1c3", "caption": "Go", "bright": ["r1c1:r1c3", "r2c3"]},
        {"action": "r4c4"},
    ]
    assert loads(dumps(level)) == level and not validate(level)


@pytest.mark.parametrize(
    ("step", "place", "cause"),
    [
        ({"action": "left"}, "action", "is not a swap"),
        ({"action": "r1c1-r1c3"}, "action", "not neighbours"),
        ({"action": "r6c6-r7c6"}, "action", "off the board"),
        ({"action": "r1c1", "bright": ["r1c6:r1c7"]}, "bright r1c7", "off the board"),
        ({"action": "r1c1", "bright": ["top"]}, "bright", "is not a cell"),
        ({"action": "r1c1", "caption": "a" * 301}, "caption", "300"),
        ({"caption": "Go"}, "action", ""),
    ],
)
def test_a_malformed_step_is_named(step, place, cause):
    data = to_data(LESSON)
    with pytest.raises(FileError) as refusal:
        from_data(data | {"tutorial": [data["tutorial"][0], step]})
    (problem,) = refusal.value.problems
    assert problem.place.startswith("tutorial") and "2" in problem.place
    assert place in str(problem) and cause in problem.cause


def test_format_1_has_no_tutorials():
    with pytest.raises(FileError, match='tutorial: this needs "format": 2'):
        from_data(to_data(LESSON) | {"format": 1})


@pytest.mark.parametrize("key", formats.WRITABLE)
def test_another_format_keeps_the_tutorial_or_says_that_it_is_lost(key, tmp_path):
    to = formats.WRITABLE[key]
    target = tmp_path / f"1{to.suffixes[0]}"
    warned = any("tutorial is lost" in it for it in convert(LESSON, to, target, "lesson").warnings)
    (back,) = formats.read_file(target)
    assert back.level.tutorial == (() if warned else LESSON.tutorial)
    assert warned == (key not in ("tmx", "tmj"))
