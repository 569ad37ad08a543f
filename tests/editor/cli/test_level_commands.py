import json

import pytest

from tilewright import levels
from tilewright.solver.certificates import Standing, standing

from support.conservatory import PATH as CONSERVATORY
from support.conservatory import conservatory

SMALL = {
    "format": 1,
    "board": ["??????"] * 6,
    "kinds": "ROYGB",
    "objectives": [{"type": "collect", "kind": "R", "count": 25}],
}


@pytest.fixture
def write(tmp_path):
    def write(name="level.json", **fields):
        budget = {} if "seconds" in fields else {"moves": 10}
        (tmp_path / name).write_text(json.dumps(SMALL | budget | fields), encoding="utf-8")
        return tmp_path / name

    return write


def test_trace_takes_its_route_and_seed_from_flags(cli, write):
    done = cli("trace", CONSERVATORY, "--route", "r2c2-r3c2", "--json")
    (step,) = done.line["steps"]
    assert (done.status, step["queue_empty"]) == (0, {"column": 4, "wave": 1})
    own, same, other = (
        cli("trace", write(seed=5), "--json", *flags).line["start"]
        for flags in ((), ("--seed", 5), ("--seed", 0))
    )
    assert own == same != other


def test_trace_for_people(cli):
    out = cli("trace", CONSERVATORY).out
    assert "r1c1-r1c2: rejected" in out and "won, score 180, red leaf 6/6" in out
    assert "column 4 ran out in wave 1" in cli("trace", CONSERVATORY, "--route", "r2c2-r3c2").out


def test_a_standing_run_is_refused_by_trace_and_found_by_check(cli, write):
    path = write(board=["RRR", "???", "???"])
    traced, checked = cli("trace", path, "--json"), cli("check", path, "--json")
    assert (traced.status, checked.status) == (2, 1)
    assert "r1c1, r1c2, r1c3" in traced.line["error"]
    assert checked.line["problems"][0]["cells"] == ["r1c1", "r1c2", "r1c3"]


def test_check_lists_legal_swaps_and_warnings_alone_give_0(cli, write):
    done = cli("check", CONSERVATORY, write(board=["RGB", "GBR", "BRG"]), "--plays", 0, "--json")
    example, dead = done.lines
    assert (done.status, example["problems"], len(example["legal_swaps"])) == (0, [], 4)
    assert "r3c3-r3c4" in example["legal_swaps"]
    assert (dead["legal_swaps"], dead["problems"][0]["severity"]) == ([], "warning")


def test_a_goal_outside_the_kinds_is_a_finding_and_changes_no_draw(cli, write):
    goal = [{"type": "collect", "kind": "V", "count": 3}]
    path = write(objectives=goal)
    done = cli("check", path, "--plays", 0, "--json")
    assert (done.status, [p["code"] for p in done.line["problems"]]) == (1, ["goal_kind_missing"])
    with_it, without = cli("trace", path, write("plain.json"), "--json").lines
    assert with_it["start"]["board"] == without["start"]["board"]
    painted = write(objectives=goal, board=["V??", "???", "???"])
    assert "'V' is not one of the level's kinds" in cli("check", painted).err


def test_simulate_is_the_same_on_any_threads_and_flags_override_the_file(cli, write):
    path = write(objectives=[])
    flags = "--plays", 30, "--moves", 4, "--bot", "random", "--json"
    one, two = (cli("simulate", path, *flags, "--threads", n).line for n in (1, 2))
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert (one["plays"], one["moves_played"]) == (30, 120)
    assert one["outcomes"] == {"won": 0, "lost": 30, "stuck": 0, "runaway": 0, "queue_empty": 0}
    assert one["mean_score"] != cli("simulate", path, *flags, "--seed", 1).line["mean_score"]


def test_simulate_under_other_limits(cli, write):
    def moves(path, *flags):
        done = cli("simulate", path, "--plays", 5, "--bot", "random", "--json", *flags)
        return done.line["moves_played"] / 5

    assert moves(write(), "--mode", "timed") == 90 / 3
    assert moves(write(), "--mode", "endless") > 20
    assert moves(write(seconds=60, objectives=[]), "--moves", 2) == 2


def test_peek_is_labelled(cli, write):
    assert "sees what will fall" in cli("simulate", write(), "--plays", 2, "--bot", "peek").out


def test_balance_writes_only_when_asked(cli, write):
    path, flags = write(), ("--target", "60%", "--plays", 40, "--json")
    before = path.read_bytes()
    found = cli("balance", path, *flags).line
    assert path.read_bytes() == before and found["reachable"]
    assert cli("balance", path, *flags, "--write").status == 0
    level = levels.load(path)
    assert (level.moves, standing(level, 0.6)) == (found["moves"], Standing.FRESH)


def test_balance_finds_seconds_and_reports_a_target_out_of_reach(cli, write):
    hopeless = write("hard.json", objectives=[{"type": "score", "count": 10**9}])
    before = hopeless.read_bytes()
    flags = "--target", 0.5, "--plays", 20, "--bot", "greedy", "--write", "--json"
    done = cli("balance", write(seconds=5), hopeless, *flags)
    timed, missed = done.lines
    assert (done.status, "moves" in timed, timed["seconds"] % 3) == (1, False, 0)
    assert (missed["reachable"], missed["moves"], hopeless.read_bytes()) == (False, None, before)


def test_prove(cli, tmp_path):
    levels.save(conservatory(leaves=7), seven := tmp_path / "seven.json")
    done = cli("prove", CONSERVATORY, seven, "--json")
    six, lost = done.lines
    assert (six["verdict"], six["fewest_moves"], six["routes"]) == ("winnable", 1, [["r3c3-r3c4"]])
    assert [each["column"] for each in six["queue_empty"]] == [4, 4]
    assert six["outcomes"] == {"won": 1, "lost": 1, "stuck": 0, "runaway": 0, "queue_empty": 2}
    assert (done.status, lost["verdict"], lost["routes"]) == (1, "unwinnable", [])
    assert "Unknown" in cli("prove", seven, "--nodes", 1).out


def test_a_booster_is_a_condition_of_a_measurement(cli, write):
    path, quick = write(), ("--plays", 40, "--bot", "greedy")
    plain, boosted = (
        cli("simulate", write("other.json", format=2, rules={"boosters": each}), *quick, "--json")
        for each in ([], ["burst", "burst", "prism"])
    )
    boosters = "--booster", "burst", "--booster", "Burst", "--booster", "prism"
    rates = f"{boosted.line['win_rate']:.0%}, not {plain.line['win_rate']:.0%}"
    said = f"With 2 bursts and a prism at the start this is {rates}."
    assert said in cli("simulate", path, *quick, *boosters).out
    found = cli("balance", path, "--target", 0.5, *quick, *boosters, "--json").line
    assert found["boosters"] == ["burst", "burst", "prism"]
    assert found["without_boosters"]["win_rate"] < found["win_rate"]
    assert cli("balance", path, "--target", 0.5, "--write", *boosters).status == 2
    assert "no charge 'bomb'" in cli("simulate", path, "--booster", "bomb").err


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"refill": {"weights": {"R": 10**6}}}, "run away because the weights make"),
        ({"refill": {"then": "stop"}}, "100% of plays end when a queue runs out"),
    ],
)
def test_balance_says_how_plays_end_that_no_budget_saves(cli, write, fields, said):
    level = write(**fields, objectives=[{"type": "collect", "kind": "G", "count": 500}])
    (line,) = cli(
        "balance", level, "--target", 0.5, "--plays", 8, "--bot", "greedy", "--json"
    ).lines
    assert said in line["reason"]


def test_trace_says_that_a_dead_opening_was_reshuffled(cli, write):
    dead = write("dead.json", board=["RYGB", "GBRY"] * 2)
    first, second = cli("trace", dead, write(), "--json").lines
    assert first["start"]["reshuffled"] is True
    assert "reshuffled" not in second["start"]
    assert "no legal swap, so it was reshuffled" in cli("trace", dead).out
