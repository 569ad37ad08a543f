"""Flow and walls on their way to the kits."""

import contextlib
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Flow, Goal, Level, Objective, Spawn, Supply
from tilewright.engine.presets import PRESETS
from tilewright.levels.formats import WRITABLE, read_data
from tilewright.levels.formats.base import CannotHold

from support.files import read, refusal, warned
from support.mill import MILL, WALLS
from support.random_flows import random_flow

KITS = ("candy-kit", "jelly-garden")
PLAIN = Level(("????",) * 4, 9, objectives=(Objective(Goal.SCORE, 500),), stars=(500, 600, 700))


def written(level, key):
    return WRITABLE[key].write(level, 1)


@pytest.mark.parametrize("key", KITS)
def test_a_kit_names_every_part_that_it_loses(key):
    result = written(MILL, key)
    for words in [
        ("currents", "r6c1, r6c2, r6c3"),
        ("portals", "r2c4, r2c5, r4c4, r4c5"),
        ("conveyors", "r5c1"),
        ("dispensers", "r1c2, r1c5, r4c6"),
        ("no random tiles", "r1c6"),
        ("spawn points' queues", "r4c6"),
        ("spawn points' weights", "r4c6"),
        ("added spawn points", "r4c6"),
        ("exits", "r6c4, r6c5, r6c6"),
        ("resting on holes",),
        ("settled opening",),
        ("draws without runs",),
        ("walls", "r1c3-r1c4, r2c3-r2c4"),
        ("sacks", "its own cargo in their place"),
        ("fences", "r4c1-r5c1"),
    ]:
        assert warned(result, *words), words
    back = read(result.data).level
    assert (back.objectives[0].measure, back.objectives[0].count) == (Goal.DELIVER, 3)
    assert back.supplies[0].total == 3  # the sacks' total


@pytest.mark.parametrize("key", KITS)
@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"gravity": "left"}, "turned gravity"),
        ({"exits": frozenset()}, "placed exits"),
        ({"holes": "rest"}, "resting on holes"),
    ],
)
def test_one_loss_gives_one_warning(key, change, said):
    level = PLAIN.under(PRESETS[key])
    if key == "jelly-garden":  # whose score levels play to their last move
        level = replace(level, rules=replace(level.rules, ends="limit"))
    part = "rules" if "holes" in change else "flow"
    level = replace(level, **{part: replace(getattr(level, part), **change)})
    (warning,) = written(level, key).warnings
    assert said in warning


def test_a_goal_of_all_the_cores_keeps_those_that_were_dispensed():
    flow = Flow(spawns={Cell(0, 0): Spawn(supplies=(Supply("core", every=1, total=4),))})
    level = replace(PLAIN, flow=flow, objectives=(Objective(Goal.DELIVER, element="core"),))
    back = read(written(level, "candy-kit").data).level
    assert back.objectives == (Objective(Goal.DELIVER, 4, element="cherry"),)


@pytest.mark.parametrize("key", KITS)
def test_what_a_kit_is_given_of_any_flow_opens(key):
    opened = []
    for seed in range(40):
        with contextlib.suppress(CannotHold):
            opened.append(read(written(random_flow(seed), key).data).level)
    assert opened
    assert not any(level.flow.currents or level.flow.portals or level.walls for level in opened)


def test_a_drawing_cannot_put_a_wall_in_a_cell():
    text = "R,G,B\nG,wall,R\nB,R,G\n"
    assert "r2c2: wall lies on an edge" in refusal(read_data, text, "a.csv", None, WALLS)
