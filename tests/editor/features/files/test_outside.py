from dataclasses import replace

import pytest

from tilewright.editor.frame.documents.outline import Spot
from tilewright.levels import load, save

from support.window import wait_until
from support.workspace import SMALL, set_moves, write_pack


@pytest.fixture
def document(bench, tmp_path):
    bench.open_path(write_pack(tmp_path / "pack") / "a.json")
    return bench.document


def pull(document, moves):
    save(replace(SMALL, moves=moves), document.path)


def test_a_file_changed_outside_is_reloaded_each_time(document):
    for moves in (7, 8):
        pull(document, moves)
        wait_until(lambda moves=moves: document.level.moves == moves)
        assert not document.modified


def test_if_both_changed_reloading_can_be_undone(document, dialogs):
    set_moves(document, 6)
    dialogs.answer("Reload")
    pull(document, 7)
    wait_until(lambda: document.level.moves == 7)
    document.undo_stack.undo()
    assert (document.level.moves, document.modified) == (6, True)


def test_if_both_changed_ones_own_can_be_kept_and_saved(bench, document, dialogs):
    set_moves(document, 6)
    dialogs.answer("Keep Mine")
    pull(document, 7)
    wait_until(lambda: dialogs.shown)
    assert bench.save(document)
    assert load(document.path).moves == 6


def test_saving_asks_before_replacing_a_change_that_was_not_yet_noticed(bench, document, dialogs):
    set_moves(document, 6)
    pull(document, 7)
    dialogs.answer("Cancel")
    assert not bench.save(document)
    assert load(document.path).moves == 7
    dialogs.answer("Replace")
    assert bench.save(document)
    assert load(document.path).moves == 6


def test_a_broken_file_leaves_the_level_open_and_reloads_once_mended(bench, document):
    document.path.write_text("<<<<<<< HEAD", encoding="utf-8")
    wait_until(lambda: document.modified)
    assert "still open" in bench.notices.text
    pull(document, 7)
    wait_until(lambda: document.level.moves == 7)
    assert not document.modified


def test_a_deleted_file_leaves_the_level_open_to_be_saved_again(bench, document):
    document.path.unlink()
    wait_until(lambda: document.modified)
    assert bench.save(document)
    assert load(document.path) == document.level


def test_a_second_window_sees_the_firsts_work(bench, document, make_bench):
    other = make_bench()
    other.open_path(document.path)
    set_moves(document, 9)
    bench.save(document)
    bench.pack.move(["a.json"], Spot())
    wait_until(lambda: other.document.level.moves == 9 and other.row_of(other.document) == 3)
