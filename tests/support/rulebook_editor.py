"""Working the Elements editor as a designer does."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tilewright.editor.features.elements.service import Elements
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path

from support.window import pump, wait_until


def on_disk(folder):
    return load_rulebook(pack_rulebook_path(folder))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def edit(bench, path, element="steel_box"):
    bench.open_path(path)
    document = bench.document
    bench.service(Elements).open(element)
    view = bench.tabs.view("elements")
    wait_until(lambda: view.usage.ready)
    return view, document


def field(view, name):
    (found,) = (
        w for w in view.findChildren(QWidget) if w.accessibleName() == name and w.isVisible()
    )
    return found


def click(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.rect().center() * 0.3)
    pump()


def type_in(widget, text):
    widget.setFocus()
    widget.selectAll()
    QTest.keyClicks(widget, text)
    QTest.keyClick(widget, Qt.Key.Key_Return)
    pump()


def answering(act):
    """Do this to the next dialog, and keep what it gives."""
    seen = []
    QTimer.singleShot(0, lambda: seen.append(act(QApplication.activeModalWidget())))
    return seen


def agreeing(agree=True):
    def act(dialog):
        lines = [dialog.levels.item(row).text() for row in range(dialog.levels.count())]
        QTest.keyClick(dialog, Qt.Key.Key_Return if agree else Qt.Key.Key_Escape)
        return sorted(lines)

    return answering(act)
