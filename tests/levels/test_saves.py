import errno
import shutil
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tilewright.engine import Outcome
from tilewright.engine.mode import Mode
from tilewright.levels import attempts
from tilewright.levels import saves as saves_module
from tilewright.levels.saves import Saves, Settings

from support.attempts import CONSERVATORY, DATA, attempt_at, won_attempt

STARRED = replace(CONSERVATORY, stars=(100, 200, 300))
DAY = date(2027, 3, 14)


@pytest.fixture
def told():
    return []


@pytest.fixture
def saves(tmp_path, told):
    return Saves(tmp_path, told.append)


def test_the_stored_samples_open(saves, told):
    for name in ("settings", "records", "run-timed"):
        shutil.copy(DATA / "formats" / f"player-{name}.json", saves.folder / f"{name}.json")
    records = saves.records()
    assert saves.settings().reduced_motion
    assert records.best == {Mode.ENDLESS: 5400}
    assert (records.packs["p"]["1.json"].stars, records.daily[DAY].met) == (1, 1)
    assert saves.run(Mode.TIMED).seconds == 12.5
    assert told == []


def test_a_level_keeps_its_best_stars_and_only_a_comparable_best_score(saves):
    saves.finish(won_attempt(STARRED, score=250))
    saves.finish(won_attempt(STARRED, score=120))
    saves.finish(won_attempt(STARRED, score=999, outcome=Outcome.LOST))
    record = saves.records().of_level("p", "1.json")
    assert (record.won, record.stars, record.score) == (True, 2, 250)

    saves.finish(won_attempt(replace(STARRED, moves=9), score=110))
    record = saves.records().of_level("p", "1.json")
    assert (record.stars, record.score) == (2, 110)
    assert not saves.records().of_level("other", "1.json").won


def test_only_endless_and_timed_have_a_best(saves):
    for mode in Mode:
        for score in (500, 300):
            saves.finish(won_attempt(mode=mode, score=score))
    assert saves.records().best == {Mode.ENDLESS: 500, Mode.TIMED: 500}


def test_a_month_of_first_daily_results_is_kept(saves):
    days = [DAY + timedelta(offset) for offset in range(40)]
    records = saves.records()
    for day in days:
        for score in (10, 20):
            records.add(won_attempt(mode=Mode.DAILY, day=day, score=score))
    saves.save_records(records)
    kept = saves.records().daily
    assert list(kept) == days[-31:]
    assert {result.score for result in kept.values()} == {10}


def test_a_run_that_ended_just_before_a_crash_is_recorded_when_next_looked_for(saves):
    (saves.folder / "run-campaign-p.json").write_text(attempts.dumps(won_attempt()), "utf-8")
    assert saves.run(Mode.CAMPAIGN, "p") is None
    assert saves.records().of_level("p", "1.json").won
    assert attempts.read_log(saves.log).attempts == (won_attempt(),)
    assert not list(saves.folder.glob("run-*"))


@pytest.mark.parametrize("damage", [b"", b"\0" * 99, b'{"format": 1, "best": 3', b"[]", b"{}"])
@pytest.mark.parametrize("name", ["settings.json", "records.json", "run-timed.json"])
def test_a_damaged_save_is_set_aside_with_a_message(saves, told, name, damage):
    for _ in range(2):
        (saves.folder / name).write_bytes(damage)
        read = (saves.settings().speed, saves.records().best, saves.run(Mode.TIMED))
        assert read == (1, {}, None)
    aside = sorted(saves.folder.iterdir())
    assert [path.read_bytes() for path in aside] == [damage] * 2
    assert all(str(path) in message for path, message in zip(aside, told, strict=True))


def test_a_newer_save_is_never_written_over(saves, told):
    (path := saves.folder / "records.json").write_bytes(newer := b'{"format": 2, "gems": 4}')
    saves.finish(won_attempt())
    assert path.read_bytes() == newer
    assert saves.records().of_level("p", "1.json").won
    assert ["newer Tilewright" in message for message in told] == [True]


def test_a_full_disk_is_told_once_and_the_game_goes_on(saves, told, monkeypatch):
    def refuse(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(saves_module, "write_atomic", refuse)
    saves.save_run(run := attempt_at(mode=Mode.ENDLESS))
    assert saves.run(Mode.ENDLESS) == run
    saves.save_run(replace(run, outcome=Outcome.LOST, score=70))
    assert (saves.run(Mode.ENDLESS), saves.records().best) == (None, {Mode.ENDLESS: 70})
    assert ["No space left" in message for message in told] == [True]


def test_nothing_is_logged_once_the_log_is_switched_off(saves):
    saves.save_settings(Settings(format=1, keep_log=False))
    saves.finish(won_attempt())
    assert not saves.log.exists()


def test_clearing_removes_the_games_own_files_and_no_others(saves):
    saves.save_settings(Settings(format=1))
    saves.finish(won_attempt())
    saves.save_run(attempt_at(pack="p"))
    saves.save_run(attempt_at(mode=Mode.TIMED))
    others = {"damaged-1-run-timed.json", "my level.json", "run-notes.json"}
    for name in others:
        (saves.folder / name).touch()

    saves.clear(log=False)
    assert {path.name for path in saves.folder.iterdir()} == others | {saves.log.name}
    saves.clear(log=True)
    assert {path.name for path in saves.folder.iterdir()} == others
