"""analyse, tune, generate and calibrate."""

from dataclasses import replace

import pytest

from tilewright.engine.certificate import BotSpec
from tilewright.levels import Pack, load, save, save_pack
from tilewright.levels.catalogue import catalogue
from tilewright.levels.pack.parts import Budgets
from tilewright.levels.rulebook_file import pack_rulebook_path, save_rulebook
from tilewright.solver.certificates import Standing, standing

from support.players import write_telemetry
from support.small_levels import COLLECT, JELLY, MIXED, graded_levels

QUICK = ("--size", "6x6", "--moves", "8-14", "--plays", 40)


@pytest.fixture
def file(tmp_path):
    def write(level, name="level.json"):
        save(level, tmp_path / name)
        return tmp_path / name

    return write


def test_a_replay_from_analyse_plays_out_in_trace(cli, file):
    path = file(MIXED)
    found = cli("analyse", path, "--plays", 40, "--bots", "novice", "--play", 7, "--json").line
    assert found["wins"] == cli("simulate", path, "--plays", 40, "--json").line["wins"]
    assert set(found["replays"]) == {"median", "luckiest", "nearest miss", "play 7"}
    for play in found["replays"].values():
        route = ",".join(play["route"])
        last = cli("trace", path, "--seed", play["seed"], "--route", route, "--json").line["steps"][
            -1
        ]
        assert (last["outcome"], last["end"]["score"]) == (play["outcome"], play["score"])


def test_analyse_writes_stars_and_goes_on_after_a_bad_level(cli, file):
    path, aimless = file(COLLECT), file(replace(COLLECT, objectives=()), "aimless.json")
    done = cli("analyse", aimless, path, "--plays", 60, "--bots", "", "--write-stars")
    assert done.status == 2
    assert "aimless.json: the level has no objectives" in done.err
    assert f"Suggested stars: {' / '.join(f'{s:,}' for s in load(path).stars)} (saved)" in done.out


def test_analyse_compares_two_versions(cli, file):
    old, new = file(COLLECT, "old.json"), file(COLLECT.with_budget(5))
    found = cli("analyse", new, "--against", old, "--plays", 100, "--json").line
    assert found["difference"] == pytest.approx(found["win_rate"] - found["win_rate_before"])
    assert found["interval"][1] < 0
    assert cli("analyse", new, "--against", old, "--plays", 100).out.endswith("harder\n")


def test_tune_writes_only_when_asked_and_only_what_it_reached(cli, file):
    path, hopeless = file(COLLECT), file(JELLY.with_budget(1), "hopeless.json")
    args = ("--target", "80%", "--plays", 100)
    assert "add --write" in cli("tune", path, *args).out
    assert load(path) == COLLECT
    found = cli("tune", path, *args, "--moves", 12, "--write", "--json").line
    tuned = load(path)
    assert (tuned.moves, [tuned.objectives[0].count]) == (12, found["counts"])
    assert standing(tuned, tuned.target) is Standing.FRESH
    done = cli("tune", hopeless, *args, "--write", "--json")
    assert (done.status, done.line["reachable"], load(hopeless).certificate) == (1, False, None)
    assert "give one, like --target" in cli("tune", hopeless).err


def test_tune_keeps_a_locked_budget_and_warns_of_one_too_short_to_ship(cli, file):
    args = ("--target", 0.5, "--plays", 40, "--json")
    done = cli("tune", file(replace(COLLECT, budget_locked=True)), "--moves", 20, *args)
    assert done.line["moves"] == 8 and "locked, so it keeps its 8 moves" in done.err
    done = cli("tune", file(COLLECT), *args)
    assert done.line["moves"] == 8 and "too short to ship" in done.err and "--moves 20" in done.err
    assert "no element to change" in cli("tune", file(COLLECT), "--by", "board", *args).out


def test_tune_ranks_edits(cli, file):
    path = file(COLLECT)
    edits = cli("tune", path, "--edits", "--target", 0.99, "--plays", 60, "--json").line["edits"]
    assert [edit["edit"] for edit in edits if edit["nearest"]] == ["Remove a kind (blue square)"]
    assert "Add a kind (purple ring)" in cli("tune", path, "--edits", "--plays", 10).out


def test_generate_follows_its_flags_and_overwrites_nothing(cli, tmp_path):
    args = ("generate", "-o", tmp_path / "new", "--count", 1, "--elements", "holes", *QUICK)
    first, second = cli(*args, "--json").line, cli(*args, "--json").line
    assert first["output"] != second["output"]
    level = load(first["output"])
    assert level == load(second["output"])
    assert set("".join(level.board)) == set("?.")
    assert {objective.type for objective in level.objectives} == {"collect"}
    assert cli("check", first["output"], "--json").line["problems"] == []


def test_generate_takes_the_rulebook_that_is_named_or_that_of_the_pack(cli, tmp_path):
    save_rulebook(catalogue(), shared := pack_rulebook_path(tmp_path / "pack"))
    flags = ("--count", 1, "--elements", "none", "--objectives", "mailbox", *QUICK, "--json")
    inside = load(cli("generate", "-o", tmp_path / "pack", *flags).line["output"])
    named = cli("generate", "-o", tmp_path / "new", "--rulebook", tmp_path / "pack", *flags)
    assert inside.rulebook.path == shared.resolve()
    assert (set(inside.sorts), inside.objectives[0].type) == ({"mailbox"}, "yield")
    assert load(named.line["output"]).placed == inside.placed


def test_generate_takes_the_range_and_the_bot_of_the_pack(cli, tmp_path):
    save_pack(Pack(tmp_path, "Short", bot=BotSpec("greedy"), budgets=Budgets(9, 11)))
    flags = ("--count", 1, "--size", "6x6", "--elements", "none", "--plays", 40, "--json")
    level = load(cli("generate", "-o", tmp_path, *flags).line["output"])
    assert 9 <= level.moves <= 11
    assert level.certificate.bot.name == "greedy"


@pytest.mark.parametrize(
    ("manifest", "said"),
    [('{"format": 1, "bot": "greedy", "levels": []}', "with --bot"), ("{", "cannot be read")],
)
def test_generate_gives_a_first_format_pack_the_levels_of_a_bare_folder(
    cli, tmp_path, manifest, said
):
    (tmp_path / "pack.json").write_text(manifest, encoding="utf-8")
    flags = ("--count", 1, "--size", "6x6", "--elements", "none", "--plays", 40, "--json")
    inside, bare = (cli("generate", "-o", it, *flags) for it in (tmp_path, tmp_path / "bare"))
    level = load(inside.line["output"])
    assert level == load(bare.line["output"]) and level.certificate.bot.name == "solver"
    assert said in inside.err


def test_generate_varies_a_level(cli, file, tmp_path):
    args = ("--like", file(MIXED), "--keep", "r4c1-r6c6", "--count", 1, "--plays", 40)
    made = load(
        cli("generate", "-o", tmp_path / "new", *args, "--target", 0.4, "--json").line["output"]
    )
    assert made.board[3:] == MIXED.board[3:]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--size", "big"), "like 9x8"),
        (("--size", "3x3"), "5 to 16 cells"),
        (("--elements", "cratess"), "did you mean 'crates'"),
        (("--objectives", "stones"), "no objective can count stones"),
        (("--objectives", "crate:yield"), "by 'yield'; use destroy or layers"),
        (("--rulebook", "absent.json"), "no such file"),
        (("--moves", "30-20"), "lowest first"),
        (("--keep", "r1c1"), "--like"),
    ],
)
def test_generate_refuses_bad_flags(cli, tmp_path, flags, cause):
    done = cli("generate", "-o", tmp_path / "new", *flags)
    assert (done.status, done.out) == (2, "")
    assert cause in " ".join(done.err.split())
    assert not (tmp_path / "new").exists()


def test_calibrate_and_then_balance_for_players(cli, file, tmp_path):
    levels, table, output = graded_levels(), tmp_path / "players.csv", tmp_path / "a.calibration"
    paths = [file(level, f"{number}.json") for number, level in enumerate(levels, 1)]
    args = ("calibrate", table, "--pack", tmp_path, "--plays", 60)
    write_telemetry(table, levels[:4], players=30)
    refused = cli(*args, "-o", output, "--json")
    assert (refused.status, refused.line["calibrated"], output.exists()) == (1, False, False)
    chosen = cli(*args, "--column", "player=", "--column", "Day=player_id", "--json").line
    assert chosen["columns"] == [
        {
            "file": "players.csv",
            "level": "level",
            "attempts": "num_attempts",
            "wins": "num_success",
            "day": "player_id",
        }
    ]
    assert "WHAT is one of level" in cli(*args, "--column", "tries=level").err

    write_telemetry(table, levels, players=40)
    assert "take this for a level" in cli(*args, "-o", tmp_path / "fit.json").err
    assert "the players' data" in cli(*args, "-o", table).err
    fit = cli(*args, "-o", output, "--json").line
    misses = [abs(level["miss"]) for level in fit["levels"]]
    assert misses == sorted(misses, reverse=True)
    assert fit["mean_miss"] == pytest.approx(sum(misses) / 14)

    aim = ("balance", paths[5], "--target", 0.5, "--plays", 100, "--json")
    for_bots, for_players = cli(*aim).line, cli(*aim, "--calibration", output, "--write").line
    assert load(paths[5]).moves == for_players["moves"] > for_bots["moves"]
    assert for_players["player_win_rate"] == pytest.approx(0.5, abs=0.06)
    rated = cli("rate", paths[5], "--calibration", output, "--plays", 50, "--json")
    assert rated.line["player_win_rate"] == pytest.approx(0.5, abs=0.1)
    assert rated.line["player_attempts"] == pytest.approx(1 / rated.line["player_win_rate"])
    assert "assumption" not in rated.err
    assert "not a calibration" in cli(*aim, "--calibration", paths[0]).err
