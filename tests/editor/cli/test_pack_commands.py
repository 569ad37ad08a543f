import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.engine.identity import play_hash
from tilewright.levels import load, load_pack, save
from tilewright.levels.bundled import example_files
from tilewright.solver.calibration.stored import save_calibration
from tilewright.solver.campaign.certify import certify

from support.packs import STANDING_RUN, contents, edit_level, quick_level, quick_pack
from support.players import flat_calibration

LEVELS = Path(__file__).parents[2] / "data" / "levels"


@pytest.fixture
def pack(tmp_path):
    made = quick_pack(tmp_path / "pack", plays=300, tolerance=0.06)
    certify(made)
    return made


def verified(cli, folder):
    """The exit status, and each level's concerns."""
    done = cli("verify", folder, "--plays", 400, "--json")
    return done.status, [[f["concern"] for f in one["flags"]] for one in done.line["results"]]


def test_a_bare_folder_exports_in_natural_order(cli, tmp_path):
    (tmp_path / "bare").mkdir()
    for name, source in (("10", "bench-cores"), ("2", "conservatory"), ("1", "bench-jelly")):
        shutil.copy(LEVELS / f"{source}.json", tmp_path / "bare" / f"{name}.json")
    done = cli("export", tmp_path / "bare", "-o", tmp_path / "x.zip", "--json")
    assert (done.status, done.line["levels"]) == (0, 3)
    files = [entry.file for entry in load_pack(tmp_path / "x.zip").entries]
    assert files == ["1.json", "2.json", "10.json"]


def test_a_zip_is_not_written_under_a_reports_name(cli, pack, tmp_path):
    done = cli("export", pack.folder, "-o", tmp_path / "ladder.html")
    assert done.status == 2 and "tilewright report" in done.err
    assert not (tmp_path / "ladder.html").exists()


def test_export_exits_1_on_a_stale_level_and_force_overrides(cli, pack, tmp_path):
    edit_level(pack.path_of(1), moves=3)
    refused = cli("export", pack.folder, "-o", tmp_path / "x.zip")
    assert (refused.status, (tmp_path / "x.zip").exists()) == (1, False)
    assert "2.json: stale" in refused.out
    assert cli("export", pack.folder, "-o", tmp_path / "x.zip", "--force").status == 0


@pytest.mark.parametrize("command", ["export", "report", "certify", "verify"])
@pytest.mark.parametrize("place", ["empty", "absent"])
def test_no_levels_is_unusable_input(cli, tmp_path, command, place):
    (tmp_path / "empty").mkdir()
    outputs = {"export": ["-o", tmp_path / "x.zip"], "report": ["-o", tmp_path / "x.csv"]}
    done = cli(command, tmp_path / place, *outputs.get(command, []), "--json")
    assert done.status == 2
    assert place in done.line["error"]


def test_certify_tells_each_verdict_and_exits_1_on_a_failure(cli, pack):
    edit_level(pack.path_of(0), moves=3)
    edit_level(pack.path_of(2), board=STANDING_RUN)
    done = cli("certify", pack.folder, "--plays", 40, "--seed", 9, "--json")
    assert done.status == 1
    assert [one["verdict"] for one in done.line["results"]] == ["certified", "kept", "failed"]
    assert (pack.level(0).certificate.plays, pack.level(0).certificate.seed) == (40, 9)
    assert "2 already fresh, 1 failed" in cli("certify", pack.folder, "--plays", 40).out


def test_certify_with_nothing_to_do_loads_neither_the_rules_nor_qt(pack):
    script = (
        "import sys; from tilewright.editor.cli import main; "
        "print(main(['certify', sys.argv[1]]), {'numba', 'PySide6', 'dask'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, pack.folder], capture_output=True)
    assert done.stdout.splitlines()[-1] == b"0 set()"


def test_verify_passes_a_certified_pack_and_its_zip_and_changes_nothing(cli, pack, tmp_path):
    before = contents(pack.folder)
    assert verified(cli, pack.folder) == (0, [[], [], []])
    assert contents(pack.folder) == before
    cli("export", pack.folder, "-o", tmp_path / "x.zip")
    assert "3 levels passed" in cli("verify", tmp_path / "x.zip", "--plays", 400).out


def test_verify_fails_stale_uncertified_and_broken_levels(cli, pack):
    edit_level(pack.path_of(0), rules=replace(pack.level(0).rules, swap_cores=False))
    edit_level(pack.path_of(1), certificate=None, board=(*STANDING_RUN, *["??????"] * 3))
    pack.path_of(2).unlink()
    assert verified(cli, pack.folder) == (1, [["stale"], ["uncertified", "broken"], ["broken"]])


def test_verify_measures_and_does_not_believe_the_certificate(cli, pack):
    easy = replace(pack.level(2), moves=90)
    save(
        replace(easy, certificate=replace(easy.certificate, play_hash=play_hash(easy), budget=90)),
        pack.path_of(2),
    )
    assert verified(cli, pack.folder) == (1, [[], [], ["off target", "inverted"]])


def test_verify_proves_a_scripted_puzzle(cli, tmp_path):
    puzzle = replace(load(example_files()[7]), route=(), route_outcome=None)
    save(puzzle, tmp_path / "1.json")
    assert verified(cli, tmp_path) == (0, [[]])
    save(replace(puzzle, moves=puzzle.moves - 1), tmp_path / "1.json")
    assert verified(cli, tmp_path) == (1, [["broken"]])


def test_diff_compares_an_export_with_the_folder(cli, pack, tmp_path):
    cli("export", pack.folder, "-o", tmp_path / "last week.zip")
    edit_level(pack.path_of(0), objectives=quick_level(60).objectives)
    done = cli("diff", tmp_path / "last week.zip", pack.folder, "--plays", 100, "--json")
    (change,) = done.line["changes"]
    assert (done.status, done.line["unchanged"]) == (0, 2)
    assert change["edits"] == ["objectives 31 red hexagon → 60 red hexagon", "fresh → stale"]
    effect = change["effect"]
    assert effect["interval"][1] < 0
    assert effect["difference"] == pytest.approx(effect["win_rate"] - effect["win_rate_before"])
    assert "harder" in cli("diff", tmp_path / "last week.zip", pack.folder, "--plays", 100).out


def test_a_report_judges_harshness_by_a_calibration(cli, pack, tmp_path):
    file, table = tmp_path / "a.calibration", tmp_path / "a.csv"
    save_calibration(flat_calibration(0.02), file)
    cli("report", pack.folder, "-o", table, "--calibration", file)
    assert "players are predicted to win 2%" in table.read_text("utf-8")
    save_calibration(replace(flat_calibration(0.02), rules_version=0), file)
    assert "calibrate again" in cli("rate", pack.folder, "--calibration", file).err


def test_report_writes_every_form_asked_for(cli, pack, tmp_path):
    done = cli("report", pack.folder, "-o", tmp_path / "r.html", "-o", tmp_path / "r.csv")
    assert done.status == 0
    assert (tmp_path / "r.html").read_bytes().startswith(b"<!DOCTYPE html>")
    assert len((tmp_path / "r.csv").read_bytes().splitlines()) == 4
