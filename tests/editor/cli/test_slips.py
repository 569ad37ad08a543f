"""Commands given the wrong sort of file, name or flag say so, and cost nobody a file."""

import shutil
import zipfile

import openpyxl
import pytest

from tilewright.engine import Refill
from tilewright.levels import load

from support.conservatory import PATH as PUZZLE
from support.files import IMPORTS
from support.packs import edit_level, quick_pack


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """A pack, and beside it files that are somebody's own."""
    monkeypatch.chdir(tmp_path)
    quick_pack(tmp_path / "pack", levels=1)
    shutil.copy("pack/1.json", "mine.json")
    (tmp_path / "players.csv").write_bytes(b"level,attempts,wins\n1,40,20\n")
    (tmp_path / "index.html").write_bytes(b"<title>Our game</title>")
    with zipfile.ZipFile("art.zip", "w") as archive:
        archive.writestr("logo.svg", "<svg/>")
    (tmp_path / "kit").mkdir()
    shutil.copy(IMPORTS / "candy-kit.json", "kit/1.json")


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("schema -o mine.json", "not the schema"),
        ("schema -o pack/schema.json", "take this for a level"),
        ("report pack -o new.csv -o players.csv", "not a report"),
        ("report pack -o index.html", "not a report"),
        ("export pack -o art.zip", "not an export"),
        ("export pack -o players.csv", "tilewright report"),
        ("export pack -o pack/out.json", "end its name in .zip"),
        ("export pack -o kit", "this is a folder"),
        ("calibrate players.csv --pack pack -o mine.json", "not a calibration"),
        ("calibrate players.csv pack", "after --pack"),
        ("generate -o new.json", "takes a folder"),
        ("generate -o mine.json", "takes a folder"),
        ("generate -o new --like pack", "not a level"),
        ("import kit/1.json -o level.json", "takes a folder"),
        ("convert mine.json --to tmx -o map.tmx", "takes a folder"),
        ("convert mine.json --to candy-kit -o pack", "take this for a level"),
        ("convert kit/1.json --to tmx -o maps", "tilewright import"),
        ("analyse mine.json --against kit/1.json", "tilewright import"),
        ("export kit -o new.zip", "tilewright import"),
        ("certify mine.json", "tilewright balance"),
        ("diff pack/1.json mine.json", "--against"),
        ("tune mine.json --edits --by weights", "leave out"),
    ],
)
def test_a_slip_is_explained_and_writes_nothing(cli, tmp_path, command, words):
    before = everything_in(tmp_path)
    done = cli(*command.split())
    assert (done.status, done.out) == (2, "") and words in done.err
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize(
    "command",
    [
        "schema -o pack/level.schema.json",
        "export pack -o out.zip",
        "report pack -o r.html -o r.csv -o r.xlsx",
    ],
)
def test_a_command_replaces_its_own_earlier_output(cli, command):
    assert [cli(*command.split()).status for _ in range(2)] == [0, 0]


def test_a_report_that_was_given_a_column_of_comments_is_kept(cli):
    cli("report", "pack", "-o", "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    book.active.cell(1, book.active.max_column + 1, "comments")
    book.save("r.xlsx")
    assert "left as it is" in cli("report", "pack", "-o", "r.xlsx").err


def test_a_strength_for_a_bot_that_does_not_play_is_pointed_out(cli):
    args = "mine.json", "--plays", 5, "--skill", 0.2
    assert "--skill has no effect without --bot novice" in cli("simulate", *args).err
    assert not cli("simulate", *args, "--bot", "novice").err
    assert not cli("analyse", *args, "--bots", "novice").err


@pytest.mark.parametrize("command", [["simulate"], ["balance", "--target", 0.5]])
def test_a_bots_rate_on_a_scripted_puzzle_comes_with_a_warning(cli, command):
    assert "tilewright prove" in cli(*command, PUZZLE, "--plays", 5, "--json").err


@pytest.mark.parametrize("command", ["balance", "tune"])
def test_writing_what_the_pack_would_undo_is_pointed_out(cli, command):
    args = command, "pack/1.json", "--plays", 60, "--bot", "greedy", "--write", "--target"
    assert "its pack asks for 80% by greedy" in cli(*args, 0.5).err
    assert load("pack/1.json").certificate.target == 0.5
    assert "its pack" not in cli(*args, 0.8).err


@pytest.mark.parametrize("command", ["simulate", "analyse --bots=", "balance", "tune"])
def test_measuring_a_level_that_cannot_be_won_says_why(cli, command):
    edit_level("mine.json", refill=Refill(weights={"R": 0}), target=0.5)
    assert "never painted, queued or drawn" in cli(*command.split(), "mine.json", "--plays", 5).err


def test_diff_refuses_more_plays_than_it_can_compare(cli):
    shutil.copytree("pack", "new")
    edit_level("new/1.json", moves=3)
    done = cli("diff", "pack", "new", "--plays", 100_001)
    assert done.status == 2 and "at most 100,000" in done.err


def test_compare_replaces_only_its_own_table(cli):
    args = "compare", "--on", "mine.json", "--episodes", 2, "--csv"
    assert [cli(*args, name).status for name in ("new.csv", "new.csv", "players.csv")] == [0, 0, 2]
