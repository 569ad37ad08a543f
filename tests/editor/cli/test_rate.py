import json
from dataclasses import replace

import pytest

from tilewright.engine import Goal, Level, Objective
from tilewright.levels import save

EASY = Level(("??????",) * 6, 15, kinds="ROYGB", objectives=(Objective(Goal.COLLECT, 3, "R"),))
HOPELESS = replace(EASY, objectives=(Objective(Goal.COLLECT, 900, "R"),))


@pytest.fixture
def pack(tmp_path):
    for name, level in (("1", HOPELESS.with_budget(60)), ("2", EASY), ("3", Level(EASY.board, 5))):
        save(level, tmp_path / f"{name}.json")
    (tmp_path / "4.json").write_text("{")
    return tmp_path


def test_a_line_for_each_level_in_order(cli, pack):
    done = cli("rate", pack, pack / "2.json", "--plays", 40, "--threads", 2, "--json")
    hopeless, easy, aimless, torn, again = done.lines
    assert done.status == 2
    assert [line["file"] for line in done.lines] == [str(pack / f"{n}.json") for n in "12342"]
    figures = "tier", "win_rate", "attempts", "near_misses", "moves"
    assert [hopeless[each] for each in figures] == ["very hard", 0, None, 0, 60]
    assert [easy[each] for each in figures] == ["easy", 1, 1, None, 15]
    assert easy == again
    assert "3.json: the level has no objectives" in aimless["error"]
    assert "4.json" in torn["error"]
    assert done.err.count("an assumption") == 1


def test_the_pack_sets_the_bounds_for_its_files_too(cli, pack):
    bounds = {"normal": -300, "hard": -200, "very_hard": 300}
    (pack / "pack.json").write_text(json.dumps({"tiers": bounds}))
    done = cli("rate", pack / "1.json", pack / "2.json", "--plays", 10)
    assert (done.status, done.out.count(".json: hard, difficulty")) == (0, 2)
    assert "over 10" in done.out
