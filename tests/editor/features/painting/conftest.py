import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from tilewright.editor.app import features
from tilewright.editor.features.painting.service import Painting
from tilewright.levels.level_file import from_data

from support.window import pump, wait_until


class Easel:
    """The real window, with the features that paint a level."""

    def __init__(self, bench):
        self.bench, self.painting, self.notices = bench, bench.service(Painting), []
        notify = bench.notices.post

        def note(text, *more):
            self.notices.append(text)
            notify(text, *more)

        bench.notices.post = note

    def open(self, *board, **fields):
        data = {"format": 1, "board": list(board or ["?????"] * 4), "moves": 9, **fields}
        self.bench.open_level(from_data(data))
        self.bench.window.activateWindow()
        wait_until(self.view.hasFocus)
        return self.view

    @property
    def view(self):
        return self.painting.board()

    @property
    def level(self):
        return self.bench.document.level

    @property
    def board(self):
        return " ".join(self.level.board)

    @property
    def history(self):
        stack = self.bench.document.undo_stack
        return [stack.text(index) for index in range(stack.index())]

    def keys(self, names):
        """Sent to whatever has the focus, by way of the window's shortcuts."""
        for name in names.split():
            QTest.keySequence(self.bench.window.focusWidget(), QKeySequence(name))
            pump()


@pytest.fixture
def easel(make_bench, monkeypatch):
    monkeypatch.setattr(
        features,
        "FEATURES",
        [each.install for each in (features.files, features.painting, features.properties)],
    )
    return Easel(make_bench())
