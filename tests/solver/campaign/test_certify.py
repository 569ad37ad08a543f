import subprocess
import sys
import time
from dataclasses import replace
from itertools import pairwise

import pytest

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Goal, Objective
from tilewright.levels import load, load_pack, save, save_pack
from tilewright.levels.bundled import example_files
from tilewright.levels.errors import FileError
from tilewright.levels.pack import Entry
from tilewright.solver import balance, simulate
from tilewright.solver.campaign.certify import certify
from tilewright.solver.campaign.rows import State, read_rows
from tilewright.solver.campaign.workers import Workers, time_left
from tilewright.solver.watch import Cancelled, Watch

from support.packs import PLAYS, STANDING_RUN, contents, edit_level, quick_level, quick_pack


def verdicts(pack, **options):
    return [result.verdict for result in certify(pack, **options)]


def test_each_level_gets_what_balance_gives_for_its_target(tmp_path):
    pack = quick_pack(tmp_path / "pack")
    before = pack.level(1)
    assert verdicts(pack) == ["certified"] * 3
    assert [pack.level(i).certificate.target for i in range(3)] == [0.8, 0.65, 0.5]
    expected = balance(before, 0.65, plays=PLAYS, bot="greedy").apply(before)
    novice = simulate(expected, plays=PLAYS, first=PLAYS, bot="novice").win_rate
    certificate = replace(expected.certificate, novice_rate=novice)
    assert pack.level(1) == replace(expected, certificate=certificate)


def test_fitting_flags_a_miss_that_its_own_plays_are_too_few_to_show(tmp_path):
    pack = quick_pack(tmp_path / "pack", 1, plays=150, curve=None)
    goal = {"objectives": (Objective(Goal.CHARGES, 2),), "moves": 8, "budget_locked": True}
    edit_level(pack.path_of(0), **goal)
    quick = simulate(pack.level(0), plays=150, first=150, bot="greedy")
    edit_level(pack.path_of(0), target=round(quick.interval[1] + 0.025, 3))
    assert not certify(pack, dry_run=True)[0].flags
    (result,) = certify(pack, fit=True)
    assert ([flag.concern for flag in result.flags], result.row.rate.plays) == (
        ["off target"],
        2400,
    )


def test_any_number_of_threads_writes_the_same_files(tmp_path):
    one, many = quick_pack(tmp_path / "one"), quick_pack(tmp_path / "many")
    certify(one, workers=Workers(1))
    certify(many, workers=Workers(7))
    assert contents(one.folder) == contents(many.folder)


def test_only_what_is_stale_is_balanced_again(tmp_path):
    pack = quick_pack(tmp_path / "pack", 4)
    certify(pack)
    edit_level(pack.path_of(0), name="Renamed")
    edit_level(pack.path_of(1), kinds="ROYGBP")
    pack = replace(pack, entries=(*pack.entries[:3], Entry("4.json", 0.9)))
    assert verdicts(pack) == ["kept", "certified", "kept", "certified"]
    assert verdicts(pack) == ["kept"] * 4
    assert verdicts(replace(pack, plays=PLAYS - 1)) == ["kept"] * 4
    assert verdicts(replace(pack, plays=PLAYS + 1)) == ["certified"] * 4
    assert verdicts(replace(pack, bot=BotSpec("random"))) == ["certified"] * 4


def test_a_level_balanced_alone_keeps_its_budget_and_gains_the_novice(tmp_path):
    pack = quick_pack(tmp_path / "pack", 1)
    level = balance(pack.level(0), 0.8, plays=PLAYS, seed=5, bot="greedy").apply(pack.level(0))
    save(level, pack.path_of(0))
    certify(pack)
    after = pack.level(0).certificate
    assert after.novice_rate is not None
    assert replace(after, novice_rate=None) == level.certificate


def test_a_bad_level_does_not_stop_the_rest(tmp_path):
    pack = quick_pack(tmp_path / "pack", 5)
    pack.path_of(0).write_text("{", encoding="utf-8")
    edit_level(pack.path_of(1), board=STANDING_RUN)
    edit_level(pack.path_of(2), objectives=(Objective(Goal.COLLECT, 100_000, "R"),))
    save(load(example_files()[7]), pack.path_of(3))
    before = contents(pack.folder)
    assert verdicts(pack) == ["failed", "failed", "out of reach", "scripted", "certified"]
    assert [name for name, data in contents(pack.folder).items() if data != before[name]] == [
        "5.json"
    ]


def test_cancelled_it_keeps_what_it_finished_and_resumes(tmp_path):
    pack, whole = quick_pack(tmp_path / "pack", 5), quick_pack(tmp_path / "whole", 5)
    steps = []

    def stop_after_two(_, step):
        steps.append(step)
        if step.startswith("2 of 5 levels, about "):
            raise Cancelled

    with pytest.raises(Cancelled):
        certify(pack, workers=Workers(1), watch=Watch(stop_after_two))
    assert sorted(verdicts(pack)) == ["certified"] * 3 + ["kept"] * 2
    certify(whole)
    assert contents(pack.folder) == contents(whole.folder)


def test_killed_it_keeps_what_it_finished_and_resumes(tmp_path):
    pack, whole = quick_pack(tmp_path / "pack", 40), quick_pack(tmp_path / "whole", 40)
    certify(whole)
    command = [sys.executable, "-m", "tilewright.editor", "certify", pack.folder, "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while b"certificate" not in pack.read(0) and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    states = {row.state for row in read_rows(pack)}
    assert State.FRESH in states
    assert states <= {State.FRESH, State.UNCERTIFIED}
    certify(pack)
    assert contents(pack.folder) == contents(whole.folder)


def test_a_file_edited_meanwhile_is_not_overwritten(tmp_path):
    pack = quick_pack(tmp_path / "pack", 1)
    workers = Workers(prepare=lambda: edit_level(pack.path_of(0), notes="mine"))
    (result,) = certify(pack, workers=workers)
    assert result.failed
    assert "changed while it was measured" in result.reason
    assert (pack.level(0).notes, pack.level(0).certificate) == ("mine", None)


def test_fitting_counts_reaches_a_target_that_whole_moves_step_over(tmp_path):
    pack = quick_pack(tmp_path / "pack", 1, plays=1000, tolerance=0.02, curve=None)
    level = quick_level(12)
    curve = simulate(level, plays=6000, bot="greedy", budget=12).curve
    rates = max(pairwise(curve.rates), key=lambda pair: pair[1] - pair[0])
    assert rates[1] - rates[0] > 0.09
    target = round(sum(rates) / 2, 3)
    save(replace(level, target=target), pack.path_of(0))
    certify(pack, fit=True)
    fitted = pack.level(0)
    assert fitted.objectives != level.objectives
    fresh = simulate(fitted, plays=6000, seed=77, bot="greedy")
    assert fresh.win_rate == pytest.approx(target, abs=0.03)
    certify(pack, everything=True)
    assert pack.level(0) == fitted


def test_an_unknown_bot_and_a_zip_are_refused(tmp_path):
    pack = quick_pack(tmp_path / "pack", 1)
    with pytest.raises(FileError, match="a zip cannot be certified"):
        certify(replace(pack, zipped={}))
    save_pack(replace(pack, bot=BotSpec("oracle")))
    with pytest.raises(ValueError, match="no bot named 'oracle'"):
        certify(load_pack(pack.folder))


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0.2, "5 s"), (43, "45 s"), (59, "1 min"), (600, "10 min"), (9000, "2.5 h")],
)
def test_the_time_left_is_rounded(seconds, words):
    assert time_left(seconds) == f"about {words} left"
