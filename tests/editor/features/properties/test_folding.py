import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from tilewright.editor.ui.widgets.folds import Fold
from tilewright.levels.bundled import example_files

from support.window import pump


@pytest.mark.parametrize("name", ["level", "palette"])
def test_unfolding_squeezes_no_button_even_for_a_moment(bench, name):
    bench.open_path(example_files()[0])
    bench.window.resize(1366, 600)
    panel = bench.panels.show(name)
    pump()
    folds = [it for it in panel.findChildren(Fold) if it.isVisible()]
    for fold in folds:
        fold.setChecked(False)
    pump()
    assert len(folds) > 1
    for fold in folds:
        QTest.mouseClick(fold, Qt.MouseButton.LeftButton)
        shown = [it for it in panel.findChildren(QToolButton) if it.isVisible()]
        assert not [it.accessibleName() for it in shown if it.height() < it.iconSize().height()]
        pump()


def test_nor_does_a_level_with_more_objectives_that_opens_from_the_start_page(bench):
    few, many = example_files()[0], example_files()[8]
    bench.open_path(many)
    panel = bench.panels.show("level")
    bench.open_path(few)
    pump()
    bench.commands.run("view.start")
    pump()
    bench.open_path(many)
    shown = [it for it in panel.sections if it.isVisible()]
    assert shown and not [it for it in shown if it.height() < it.minimumSizeHint().height()]
