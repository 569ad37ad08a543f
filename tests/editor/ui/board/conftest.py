import pytest

from tilewright.editor.ui.board import BoardView


@pytest.fixture
def view(qtbot):
    """Its clock is stopped: tests move an animation on with `advance`."""
    made = BoardView()
    qtbot.addWidget(made)
    made.resize(400, 440)
    made.paused = made.accept_swaps = True
    made.show()
    qtbot.waitExposed(made)
    return made
