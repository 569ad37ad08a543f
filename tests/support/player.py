"""Playing the game and the playtest as a person would: through mouse and key events."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.game.host import World
from tilewright.editor.game.progress import open_pack
from tilewright.editor.game.window import GameWindow
from tilewright.engine import Swap

from support.window import pump, wait_engine, wait_until


def click(widget, point=None):
    point = widget.rect().center() if point is None else point
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, point)
    pump()


def click_swap(board, swap):
    for cell in Swap.parse(swap) if isinstance(swap, str) else swap:
        click(board, board.cell_rect(cell).center().toPoint())


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.focusWidget() or window, key, modifier)
    pump()


def settle(board):
    """Run the animation to its end by its own clock, without waiting for the real one."""
    for _ in range(2000):
        if not board.busy:
            break
        board.advance(0.25)
    assert not board.busy
    pump()


@dataclass
class Clock:
    """Stands still until it is told to pass."""

    moment: datetime = datetime(2027, 3, 14, 12, tzinfo=UTC)
    seconds: float = 0
    seeds: count = field(default_factory=lambda: count(1))

    def advance(self, seconds):
        self.moment += timedelta(seconds=seconds)
        self.seconds += seconds

    def world(self):
        return World(lambda: self.moment, lambda: self.seconds, lambda: next(self.seeds))


class Player:
    """Somebody at the game's window."""

    def __init__(self, pack, clock):
        self.window = window = GameWindow(open_pack(pack), world=clock.world())
        self.sheet, self.board, self.saves = window.sheet, window.game.board, window.host.saves
        window.show()
        window.activateWindow()
        QTest.qWaitForWindowExposed(window)
        wait_engine(window.host)

    @property
    def run(self):
        return self.window.game.run

    def choose(self, mode):
        click(self.window.home.cards[mode])

    def answer(self, choice):
        click(self.sheet.buttons[choice])

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        press(self.window, key, modifier)

    def move(self, swap=None):
        click_swap(self.board, swap or self.run.game.legal_swaps()[0])
        settle(self.board)

    def result(self):
        wait_until(self.sheet.isVisible)
        return self.sheet.title

    def quit(self):
        self.window.close()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_game(qtbot, clock):
    players = []

    def open_game(pack=None):
        players.append(Player(pack, clock))
        return players[-1]

    yield open_game
    for player in players:
        player.quit()
        player.window.deleteLater()
    pump()
