"""Whatever is done in the window, undoing it all gives back the file byte for byte."""

import gc
import random
import shutil
import weakref
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox

from tilewright.editor.features.painting.service import Painting
from tilewright.editor.frame.workbench import Page
from tilewright.engine.grid import Cell
from tilewright.levels import level_file

from support.board import drag
from support.window import pump, wait_engine, wait_idle

LEVELS = Path(__file__).parents[3] / "data" / "levels"
ASKS_OR_WAITS = ("paint.save_stamp", "paint.deal", "edit.undo", "edit.redo")


def edit_at_random(bench, chance):
    level, panel = bench.document.level, bench.panels.widget("level")
    match chance.choice(("command", "command", "drag", "drag", "number", "button")):
        case "command":
            ids = [c.id for c in bench.commands if c.id.startswith(("paint.", "edit."))]
            bench.commands.run(chance.choice([each for each in ids if each not in ASKS_OR_WAITS]))
        case "drag":
            cells = [Cell(chance.randrange(level.rows), chance.randrange(level.cols)) for _ in "ab"]
            drag(bench.service(Painting).board(), *cells)
        case "number":
            boxes = [box for box in panel.findChildren(QAbstractSpinBox) if box.isVisible()]
            chance.choice(boxes).stepBy(chance.choice((-2, -1, 1, 3)))
        case _:
            buttons = [b for b in panel.findChildren(QAbstractButton) if b.isVisible()]
            chance.choice([b for b in buttons if b.isCheckable()]).click()


@pytest.mark.parametrize(
    ("name", "seed"), [("conservatory", 1), ("bench-cores", 2), ("bench-jelly", 3)]
)
def test_undoing_all_restores_the_file_and_redoing_all_the_result(bench, tmp_path, name, seed):
    wait_engine(bench)
    path = Path(shutil.copy(LEVELS / f"{name}.json", tmp_path))
    original, chance = path.read_bytes(), random.Random(seed)
    bench.open_path(path)
    document, history = bench.document, bench.document.undo_stack
    for step in range(120):
        edit_at_random(bench, chance)
        assert level_file.loads(level_file.dumps(document.level)) == document.level
        if step == 60:  # the history outlives a playtest and a save
            bench.tabs.current.show_page(Page.PLAY)
            bench.tabs.current.show_page(Page.PAINT)
            assert bench.save(document)
    assert bench.save(document)
    result = path.read_bytes()
    assert history.count() > 20 and all(history.text(step) for step in range(history.count()))

    for command, expected in (("edit.undo", original), ("edit.redo", result)):
        for _ in range(history.count()):
            bench.commands.run(command)
        assert level_file.dumps(document.level) == level_file.dumps(level_file.loads(expected))
        assert bench.save(document)
        assert path.read_bytes() == expected


def test_a_closed_level_is_freed_after_a_drag(bench):
    document = bench.open_level(level_file.load(LEVELS / "bench-jelly.json"))
    drag(bench.service(Painting).board(), Cell(0, 0), Cell(0, 1), Cell(1, 1))
    assert document.undo_stack.count() == 1
    left = weakref.ref(document)
    bench.tabs.remove_document(document)
    del document
    wait_idle(bench)
    pump()
    gc.collect()
    assert left() is None
