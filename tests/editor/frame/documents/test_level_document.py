import errno
import os
from dataclasses import replace

import pytest

from tilewright.editor.frame.documents import LevelDocument
from tilewright.engine import Goal, Objective
from tilewright.levels import FileError, load

from support.workspace import SMALL, set_moves

TYPED = b'{"format":1,\r\n "board":["???","???","???"], "moves": 5,}'


@pytest.fixture
def document(qapp, tmp_path):
    (tmp_path / "a.json").write_bytes(TYPED)
    return LevelDocument.open(tmp_path / "a.json")


def test_edits_with_one_merge_key_are_one_step(document):
    drag = object()
    for moves in (6, 7, 8):
        set_moves(document, moves, drag)
    set_moves(document, 9, object())
    assert document.undo_stack.count() == 2
    document.undo_stack.setIndex(0)
    assert (document.level.moves, document.modified) == (5, False)


def test_an_edit_cannot_bring_in_an_objective_that_the_rules_do_not_have(document):
    score = Objective(Goal.SCORE, 100)
    stale = (Objective.on("egg", Goal.DESTROY), score)
    document.edit("Tune", replace(document.level, objectives=stale))
    assert document.level.objectives == (score,)


def test_a_drag_that_ends_where_it_began_leaves_no_step(document):
    set_moves(document, 6, "drag")
    set_moves(document, 5, "drag")
    assert (document.undo_stack.count(), document.modified) == (0, False)


def test_an_edit_after_a_save_is_not_merged_into_the_saved_step(document):
    set_moves(document, 6, "budget")
    document.save(document.path)
    set_moves(document, 7, "budget")
    assert document.modified


def test_undoing_past_a_save_restores_the_files_own_spelling(document):
    set_moves(document, 6)
    document.save(document.path)
    assert load(document.path).moves == 6
    document.undo_stack.undo()
    assert document.modified
    document.save(document.path)
    assert document.path.read_bytes() == TYPED


def test_a_full_disk_leaves_the_file_whole_and_the_document_modified(document, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    set_moves(document, 6)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        document.save(document.path)
    assert document.modified
    assert [file.read_bytes() for file in document.path.parent.iterdir()] == [TYPED]


def test_a_newer_file_is_never_saved_over(document, tmp_path):
    newer = b'{"format": 99}'
    document.path.write_bytes(newer)
    document.note_outside_change()
    for each in (document, LevelDocument(SMALL)):
        with pytest.raises(FileError, match="newer"):
            each.save(tmp_path / "a.json")
    assert document.path.read_bytes() == newer
