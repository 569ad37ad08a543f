"""What holds for every command: lines, statuses, and a terminal's mishaps."""

import io
import os
import shutil
import signal
import subprocess
import sys

import pytest

from tilewright import solver
from tilewright.editor import app
from tilewright.editor.cli import console, runner
from tilewright.editor.cli.commands import COMMANDS
from tilewright.solver import warmup

from support.conservatory import PATH as LEVEL

COMMAND = [sys.executable, "-m", "tilewright.editor"]


def test_each_input_gets_a_line_and_unusable_outranks_a_finding(cli, tmp_path):
    (broken := tmp_path / "broken.json").write_bytes(b'{"format": 1, "board": ["RX"]}')
    (run := tmp_path / "run.json").write_bytes(
        b'{"format":1,"board":["RRR","???","???"],"moves":1}'
    )
    inputs = broken, tmp_path / "gone.json", tmp_path, run, LEVEL
    done = cli("check", *inputs, "--json")
    assert (done.status, done.err) == (2, "")
    assert ["error" in line for line in done.lines] == [True, True, True, False, False]
    assert all(
        str(path) in line["error"] for path, line in zip(inputs[:3], done.lines, strict=False)
    )
    for_people = cli("check", *inputs)
    assert "gone.json" in for_people.err and "gone.json" not in for_people.out


def test_a_pack_or_a_kits_file_in_place_of_a_level_is_named_for_what_it_is(cli, tmp_path):
    (manifest := tmp_path / "pack.json").write_bytes(b'{"format": 1, "levels": []}')
    (drawn := tmp_path / "pond.txt").write_bytes(b"GTTV\nTGRR\nRRVR\nVGTG")
    (letter := tmp_path / "letter.txt").write_bytes(b"Dear Ann")
    done = cli("simulate", tmp_path, manifest, drawn, letter, tmp_path / "gone.zip", "--json")
    words = [
        "tilewright verify",
        "pack's manifest",
        "tilewright import",
        "not JSON",
        "no such file",
    ]
    assert all(word in line["error"] for word, line in zip(words, done.lines, strict=True))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["chek", LEVEL], "Did you mean `tilewright check`?"),
        (["check"], "LEVEL"),
        (["check", LEVEL, "--play", "1"], "--plays"),
        (["simulate", LEVEL, "--plays", "0"], "'--plays': must be at least 1, not 0"),
        (["simulate", LEVEL, "--plays", "many"], "'many' is not a number"),
        (["simulate", LEVEL, "--seed", "-1"], "--seed"),
        (["simulate", LEVEL, "--bot", "clever"], "novice"),
        (["simulate", LEVEL, "--futures", "5,000"], "'--futures': 5,000 is too large"),
        (["simulate", LEVEL, "--mode", "timed", "--moves", "3"], "--moves"),
        (["balance", LEVEL, "--target", "70"], "0.7 or 70%"),
        (["balance", LEVEL, "--target", "nan"], "0.7 or 70%"),
        (["trace", LEVEL, "--route", "r1c1-"], "r3c3-r3c4"),
    ],
)
def test_bad_arguments_give_2_and_nothing_on_standard_output(cli, args, words):
    done = cli(*args, "--json")
    assert (done.status, done.out) == (2, "") and words in done.err


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(cli, name):
    assert f"\n  {name} " in cli("--help").out
    done = cli(name, "--help")
    assert done.status == 0 and done.out.startswith(f"Usage: tilewright {name}")


@pytest.mark.parametrize(
    "usage", ["check [OPTIONS] LEVEL...", "diff [OPTIONS] OLD NEW", "play [OPTIONS] [PACK]"]
)
def test_usage_says_how_many_inputs_a_command_takes(cli, usage):
    assert cli(usage.split()[0], "-h").out.startswith(f"Usage: tilewright {usage}\n")


def test_stray_prints_stay_out_of_the_json(cli, monkeypatch):
    real = solver.simulate
    monkeypatch.setattr(solver, "simulate", lambda *a, **k: print("thinking") or real(*a, **k))
    done = cli("simulate", LEVEL, "--plays", 1, "--json")
    assert done.line["plays"] == 1 and done.err.endswith("thinking\n")


def test_files_open_the_editor(cli, monkeypatch):
    opened = []
    monkeypatch.setattr(app, "run_editor", lambda paths, example: opened.append((paths, example)))
    for args in ((), (LEVEL,), ("--example",)):
        cli(*args)
    assert opened == [([], False), ([LEVEL], False), ([], True)]


def test_ctrl_c_cancels_the_work_and_gives_130(cli, monkeypatch):
    watches = []

    def interrupted(level, watch, **_):
        watches.append(watch)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(solver, "simulate", interrupted)
    done = cli("simulate", LEVEL, LEVEL, "--json")
    assert (done.status, done.out, done.err.splitlines()[-1]) == (130, "", "Cancelled.")
    assert [watch.cancelled for watch in watches] == [True]


def test_the_first_compile_is_announced_once_on_standard_error(cli, monkeypatch):
    monkeypatch.setattr(warmup, "is_compiled", lambda: False)
    runner.prepare_engine.cache_clear()
    done = cli("simulate", LEVEL, LEVEL, "--plays", 1, "--json")
    assert (len(done.lines), done.err.count("Compiling")) == (2, 1)


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal)
    with console.progress_bar("[red]level") as watch:
        watch.report(0.5, "Playing")
    assert "[red]level" in terminal.getvalue() and "50%" in terminal.getvalue()


def test_text_cannot_steer_the_terminal(capsys):
    console.say("a\x1b[2Jb")
    assert capsys.readouterr().out == "a\\x1b[2Jb\n"


def test_a_narrow_console_and_no_qt(tmp_path):
    shutil.copy(LEVEL, path := tmp_path / "庭 é.json")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "check", path],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        check=True,
    )
    assert "\\u5ead é.json: no problems" in done.stdout.decode("cp1252")
    assert b"PySide6" not in done.stderr


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "--help"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
