from dataclasses import replace

import pytest

from tilewright.levels import save
from tilewright.solver.learning import extra
from tilewright.solver.learning.policy.file import save_policy
from tilewright.solver.learning.policy.networks import Network

from support.lab import BENCHMARK, DATA, TINY, untrained


def test_train_then_compare_then_balance_with_the_policy(cli, tmp_path):
    level, runs = tmp_path / "tiny.json", tmp_path / "my runs"
    save(replace(TINY, name="$ign and $ymbol"), level)
    trained = cli("train", level, "--generated", 3, "--steps", "1k", "-o", runs, "--json")
    assert (trained.status, trained.line["steps"]) == (0, 1024)
    assert cli("train", "--resume", "-o", runs, "--json").line == trained.line

    picture, table = tmp_path / "plots.png", tmp_path / "table.csv"
    done = cli("compare", runs, "--episodes", 12, "--picture", picture, "--csv", table, "--json")
    steps = {row["method"]: row["steps"] for row in done.lines}
    assert (done.status, steps) == (0, {"conv": 1024, "simple": None, "greedy": None})
    assert picture.read_bytes().startswith(b"\x89PNG") and len(table.read_bytes().splitlines()) == 4

    bot = ("--bot", trained.line["policy"])
    assert cli("balance", level, "--target", 0.5, "--plays", 20, *bot, "--json").line["reachable"]


def test_a_policy_that_does_not_fit_is_left_out_with_the_reason(cli, tmp_path):
    save_policy(untrained(Network.VECTOR), tmp_path / "small.policy")
    done = cli("compare", tmp_path / "small.policy", "--on", BENCHMARK, "--with", "random")
    assert done.status == 2 and "Simple heuristic" in done.out
    assert "trained on 5 rows by 5 columns" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train"], "name a level"),
        (["train", "absent.json"], "no such file"),
        (["train", BENCHMARK, "--method", "ppo-vectr"], "ppo-vector"),
        (["train", BENCHMARK, "--method", "greedy"], "does not learn"),
        (["train", BENCHMARK, "--steps", "lots"], "number of steps"),
        (["train", BENCHMARK, "--steps", 5, "--minutes", 5], "one budget"),
        (["train", BENCHMARK, "--reward", "progress"], "no objectives"),
        (["train", "--resume"], "nothing has been trained"),
        (["compare"], "name a folder"),
        (["compare", DATA], "nothing has been trained"),
        (["compare", DATA / "formats" / "experiment" / "ppo-vector-seed0"], "this is one run"),
        (["compare", BENCHMARK], "not a Tilewright policy"),
        (["compare", "--on", BENCHMARK, "--picture", "a.gif"], ".png"),
    ],
)
def test_bad_arguments_are_explained_and_leave_nothing(
    cli, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    done = cli(*arguments)
    assert done.status == 2 and message in done.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["train", "compare"])
def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch, command):
    monkeypatch.setattr(extra, "find_spec", lambda name: None if name == "torch" else name)
    done = cli(command, BENCHMARK)
    assert done.status == 2 and "needs torch" in done.err and extra.INSTALL_COMMAND in done.err
