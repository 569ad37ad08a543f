import json

from PySide6.QtWidgets import QPushButton

from tilewright.editor.features.transfer.report import Report
from tilewright.editor.ui.widgets.losses import LossNote
from tilewright.engine import Level
from tilewright.engine.level import Goal, Objective

from support.saga import array_file
from support.window import pump, wait_engine, wait_idle, wait_until


def test_an_opened_array_becomes_a_pack_and_goes_back(bench, dialogs, tmp_path):
    path, records = array_file(tmp_path)
    dialogs.answer(tmp_path / "pack")
    bench.open_path(path)
    wait_until(lambda: bench.window.findChild(Report))
    report = bench.window.findChild(Report)
    assert report.heading.text() == "Imported 3 of 4 levels"
    assert "level 21: not written" in report.text.toPlainText()
    assert "level 3\nLost on import: frog." in report.text.toPlainText()
    report.close()
    wait_idle(bench)
    assert bench.pack.bot.name == "crowd"
    dialogs.answer("Candy Crush Saga, as one array", tmp_path / "out")
    bench.commands.run("file.export_levels")
    wait_until((tmp_path / "out/levels.json").exists)
    wait_idle(bench)
    back = json.loads((tmp_path / "out/levels.json").read_text())
    assert back == [records[1], records[3], records[0]]


def test_a_loss_stands_beside_the_rating_until_it_is_dismissed(bench):
    goals = (Objective(Goal.COLLECT, 9, "R"),)
    document = bench.open_level(Level(("?????",) * 5, 8, objectives=goals, lost=("frog",)), "pond")
    bench.panels.show("level")
    bench.commands.run("measure.pause")  # resumes
    wait_engine(bench)
    wait_idle(bench)

    def notes():
        pump()
        return [it.text() for it in bench.window.findChildren(LossNote) if it.isVisible()]

    assert len(notes()) == 2  # in Difficulty and in Level
    assert all("frog" in text for text in notes())
    next(it for it in bench.window.findChildren(QPushButton) if it.text() == "Dismiss").click()
    assert (document.level.lost, notes()) == ((), [])
    bench.commands.run("edit.undo")
    assert (document.level.lost, len(notes())) == (("frog",), 2)
