"""The preset against an independent model of the kit, whose random player won at these rates."""

import json

import pytest

from tilewright.solver import simulate

from support.files import DATA, read

CASES = json.loads((DATA / "candy-kit-cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_random_play_wins_as_often_as_in_the_kit(case):
    level = read(json.dumps(case["level"])).level
    won = simulate(level, plays=1000, bot="random").win_rate
    assert won == pytest.approx(case["random_win_rate"], abs=0.08)
