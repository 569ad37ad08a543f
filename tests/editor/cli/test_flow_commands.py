"""The commands, on levels with flow."""

import json
import zipfile
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Flow, Goal, Level, Objective, Placed, Portal, Spawn, Supply
from tilewright.engine.level import Refill, Rules
from tilewright.engine.presets import PRESETS
from tilewright.levels import load_pack, save

from support.mill import MILL, WALLS
from support.packs import quick_level, quick_pack

SWAP = "r1c3-r1c4"  # clears the first three cells of the top row
PUZZLE = Level(
    ("RRGR", "GBYB", "BYBG"),
    1,
    kinds="RGBY",
    refill=Refill({0: "Y", 1: "G", 2: "B"}, "stop"),
    objectives=(Objective(Goal.COLLECT, 3, "R"),),
)
LONE_PORTAL = replace(quick_level(), flow=Flow(portals=(Portal(Cell(5, 0), None),)))
FAULT = "the portal at r6c1 has no exit"


@pytest.fixture
def file(tmp_path):
    def write(level, **changes):
        save(replace(level, **changes), path := tmp_path / "a.json")
        return path

    return write


def boards(out, first_title):
    """The lines from the one with this title on, less the indent."""
    lines = [line[2:] for line in out.splitlines()]
    return lines[next(at for at, line in enumerate(lines) if line.startswith(first_title)) :]


def test_trace_shows_what_was_dispensed_and_the_conveyors_step(cli, file):
    flow = Flow(
        spawns={Cell(0, 0): Spawn(supplies=(Supply("core", every=1),))},
        conveyors={Cell(2, col): Cell(2, (col + 1) % 4) for col in range(4)},
    )
    out = cli("trace", file(PUZZLE, flow=flow), "--route", SWAP).out
    assert "  conveyors: r3c1:r3c4 > r3c1\n" in out
    assert "  from r1c1: cores (one each move) and tiles\n" in out
    assert boards(out, "wave 1") == [
        "wave 1     conveyed",
        "* G B G    * G B G",
        "G B Y B    G B Y B",
        "B Y B G    G B Y B",
        "dispensed: core from r1c1 in wave 1",
    ]


def test_trace_draws_walls_until_they_break(cli, file):
    walls = (
        Placed.between("wall", Cell(1, 2), Cell(1, 3)),
        Placed.between("wall", Cell(1, 3), Cell(2, 3)),
        Placed.between("fence", Cell(0, 0), Cell(1, 0)),
    )
    out = cli("trace", file(PUZZLE, rulebook=WALLS, elements=walls), "--route", SWAP).out
    assert boards(out, "start")[1:8] == [
        "R   R   G   R",
        "-",
        "G   B   Y | B",
        "            -",
        "B   Y   B   G",
        "fence: 1 hit at r1c1-r2c1",
        "wall: at r2c3-r2c4 r2c4-r3c4",
    ]
    after = boards(out, "wave 1")
    assert (after[1:3], after[-1]) == (["Y   G   B   G", ""], "fence: gone from r1c1-r2c1")


def test_trace_shows_the_hits_left_in_each_cell_of_a_big_block(cli, file):
    cake = Placed("arsenal", Cell(1, 0), 2, size=(2, 2))
    level = replace(PUZZLE, board=("RRGR", "@@YB", "@@BG"), rulebook=PRESETS["saga"])
    out = cli("trace", file(level, elements=(cake,)), "--route", SWAP).out
    assert boards(out, "wave 1")[-1] == "arsenal: 1+1+2+2 hits at r2c1"


def test_trace_shows_a_settled_opening(cli, file):
    level = replace(PUZZLE, board=("RRRG", *PUZZLE.board[1:]), rules=Rules(opening="settled"))
    first, top = boards(cli("trace", file(level)).out, "dealt")[:2]
    assert first.split() == ["dealt", "wave", "1", "start"]
    assert top.startswith("R R R G    Y G B G")
    assert cli("trace", file(level, rules=Rules())).status == 2


def test_trace_and_prove_name_the_spawn_point_that_ran_out(cli, file):
    # Under gravity to the left, the top row is fed from r1c4, and the others from below it.
    level = replace(PUZZLE, board=("GBYB", "RRGR", "BYBG"), refill=Refill(then="stop"))
    path = file(level, flow=Flow(gravity="left", spawns={Cell(1, 3): Spawn("Y")}))
    out = cli("trace", path, "--route", "r2c3-r2c4").out
    assert "the queue of the spawn point at r2c4 ran out in wave 1" in out
    spent = {"route": ["r2c3-r2c4"], "column": 4, "wave": 1, "spawn": "r2c4"}
    assert spent in cli("prove", path, "--json").line["queue_empty"]


@pytest.mark.parametrize(
    "command",
    ["trace", "simulate", "prove", "analyse", "balance --target 0.5", "tune --target 0.5"],
)
def test_a_fault_in_the_flow_is_named_once(cli, file, command):
    done = cli(*command.split(), file(LONE_PORTAL))
    assert done.status == 2
    assert done.err.count(FAULT) == 1


def test_check_gives_no_count_of_swaps_that_it_could_not_count(cli, file):
    assert cli("check", path := file(LONE_PORTAL)).out.splitlines()[0] == f"{path}: 1 error"


def test_a_fault_is_told_of_the_file_that_has_it(cli, tmp_path):
    pack = quick_pack(tmp_path / "pack", 2)
    save(LONE_PORTAL, faulty := pack.path_of(1))
    for command in (
        ["analyse", pack.path_of(0), "--against", faulty],
        ["compare", "--on", pack.folder],
    ):
        done = cli(*command)
        assert (done.status, done.err.strip()) == (2, f"error: {faulty}: {FAULT}")


def test_a_fault_in_one_levels_flow_stops_no_batch(cli, tmp_path):
    pack, out = quick_pack(tmp_path / "pack", 2), tmp_path / "a.zip"
    save(LONE_PORTAL, pack.path_of(0))
    for command in (["certify"], ["verify", "--plays", 20], ["export", "-o", out]):
        done = cli(*command, pack.folder)
        assert (done.status, FAULT in (done.out + done.err).lower()) == (1, True), command
    assert load_pack(pack.folder).level(1).certificate
    cli("export", pack.folder, "-o", out, "--force")
    first, second = json.loads(zipfile.ZipFile(out).read("manifest.json"))["levels"]
    assert ("replays" in first, "replays" in second) == (False, True)


def test_an_export_says_which_flow_a_runtime_needs_and_replays_it(cli, tmp_path):
    pack, out = quick_pack(tmp_path / "pack", 2), tmp_path / "a.zip"
    save(replace(MILL, moves=3), pack.path_of(1))
    cli("export", pack.folder, "-o", out, "--force")
    with zipfile.ZipFile(out) as archive:
        plain, mill = json.loads(archive.read("manifest.json"))["levels"]
        (replay,) = json.loads(archive.read(mill["replays"]))
    assert "flow" not in plain
    assert mill["flow"] == [
        *("currents", "portals", "conveyors", "dispensers", "added_spawns", "no_tiles"),
        *("spawn_queues", "spawn_weights", "exits", "holes_rest", "settled_opening", "no_runs"),
        "walls",
    ]
    assert replay["start"]["opening"]["dealt"]["board"][0] == "______"
    assert all("conveyed" in step for step in replay["steps"])
    assert load_pack(out).level(1) == replace(MILL, moves=3)
