import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tilewright.editor.features.files.feature import begin
from tilewright.editor.features.files.recovery.autosave import Autosave
from tilewright.editor.features.files.recovery.drafts import read_draft, write_draft
from tilewright.levels import load, save

from support.window import wait_engine, wait_until
from support.workspace import SMALL, set_moves

TESTS = Path(__file__).parents[3]
SAMPLE = TESTS / "data" / "formats" / "recovery-1.json"


@pytest.fixture(autouse=True)
def _keep_at_once(monkeypatch):
    monkeypatch.setattr("tilewright.editor.features.files.recovery.autosave.DELAY_MS", 10)


def drafts(home):
    return list(home.glob("data/recovery/*/*.json"))


def leave(home, sample=SAMPLE):
    folder = home / "data" / "recovery" / "crashed"
    folder.mkdir(parents=True)
    return Path(shutil.copy(sample, folder))


def press(bench, qtbot, name):
    buttons = bench.tabs.view("start").findChildren(QPushButton)
    (button,) = (each for each in buttons if each.accessibleName().startswith(name))
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def test_a_killed_editor_loses_no_saved_file_and_its_edits_are_offered(
    make_bench, home, tmp_path, qtbot
):
    wait_engine(make_bench())  # or the killed editor would leave its compiler running
    saved, unsaved = tmp_path.resolve() / "saved.json", tmp_path.resolve() / "unsaved.json"
    for path in (saved, unsaved):
        save(SMALL, path)
    command = [sys.executable, TESTS / "support" / "busy_editor.py", saved, unsaved]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as editor:
        try:
            # Edits never pause, and still the recovery file must keep moving.
            seen = set()
            while len(seen) < 2:
                last = int(editor.stdout.readline())
                seen |= {read_draft(file).level.moves for file in drafts(home)}
        finally:
            editor.kill()
    assert load(saved).moves >= last
    assert load(unsaved) == SMALL

    bench = make_bench()
    begin(bench, [], example=False)
    assert bench.documents == []
    press(bench, qtbot, "Recover unsaved")
    assert (bench.document.path, bench.document.modified) == (unsaved, True)
    assert bench.document.level.moves >= max(seen)
    assert [read_draft(file).level for file in drafts(home)] == [bench.document.level]


def test_a_draft_lasts_only_while_there_is_something_unsaved(bench, home, dialogs, tmp_path):
    document = bench.open_level(SMALL)
    wait_until(lambda: drafts(home))
    dialogs.answer(tmp_path / "a.json")
    bench.save(document)
    wait_until(lambda: not drafts(home))
    set_moves(document, 6)
    wait_until(lambda: drafts(home))
    dialogs.answer("Discard")
    bench.window.close()
    assert list((home / "data" / "recovery").iterdir()) == []


def test_a_running_editors_drafts_are_not_offered_to_another(make_bench, home):
    make_bench().open_level(SMALL)
    wait_until(lambda: drafts(home))
    assert make_bench().service(Autosave).found == {}


def test_an_offer_that_is_ignored_is_made_again(make_bench, home, qtbot):
    leave(home)
    make_bench().window.close()
    bench = make_bench()
    begin(bench, [], example=False)
    press(bench, qtbot, "Recover Sketch")
    assert (bench.document.level.board[1], bench.document.level.moves) == ("?.?", 12)
    assert bench.document.modified


def test_edits_that_were_saved_just_before_the_crash_are_not_offered(make_bench, home, tmp_path):
    draft = read_draft(file := leave(home))
    save(draft.level, tmp_path / "a.json")
    write_draft(replace(draft, path=tmp_path / "a.json"), file)
    assert make_bench().service(Autosave).found == {}


def test_a_newer_draft_is_refused_and_kept_until_discarded(make_bench, home, dialogs, qtbot):
    file = leave(home)
    file.write_bytes(SAMPLE.read_bytes().replace(b'"format": 1', b'"format": 3', 1))
    bench = make_bench()
    begin(bench, [], example=False)
    assert "newer" in str(bench.service(Autosave).found[file])
    dialogs.answer("Discard")
    press(bench, qtbot, "Discard")
    assert not file.exists()


def test_tabs_come_back_after_a_clean_exit_but_not_after_a_crash(make_bench, tmp_path):
    save(SMALL, tmp_path / "a.json")
    first = make_bench()
    begin(first, [tmp_path / "a.json"], example=False)
    first.window.close()
    crashes, after = make_bench(), make_bench()
    begin(crashes, [], example=False)
    begin(after, [], example=False)
    assert [len(bench.documents) for bench in (crashes, after)] == [1, 0]
