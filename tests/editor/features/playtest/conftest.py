import pytest
from PySide6.QtCore import Qt

from tilewright.editor.features.playtest.service import Playtest

from support.player import press
from support.window import pump, wait_engine


@pytest.fixture
def play(bench):
    """Opens a level, presses P, and gives its Play page."""

    def play(level):
        wait_engine(bench)
        bench.open_level(level, modified=False)
        pump()
        press(bench.window, Qt.Key.Key_P)
        return bench.service(Playtest).page

    return play
