"""Fixtures and waits for tests of the real window."""

import threading
import time
from collections import deque
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from tilewright.editor.ui import widgets
from tilewright.levels import level_file


def pump():
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    pump()
    while not condition():
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.005)
        pump()


def wait_engine(bench):
    """`bench` is anything with `jobs`. The first run on a machine compiles."""
    bench.jobs.engine.prepare()
    wait_until(lambda: bench.jobs.engine.ready, 600)


def wait_idle(bench):
    wait_until(lambda: not bench.jobs.active, 600)


def choose_game(name):
    """Click it in the next dialog, and press Enter."""

    def choose():
        games = QApplication.activeModalWidget().games
        (item,) = games.findItems(name, Qt.MatchFlag.MatchExactly)
        at = games.visualItemRect(item).center()
        QTest.mouseClick(games.viewport(), Qt.MouseButton.LeftButton, pos=at)
        QTest.keyClick(games, Qt.Key.Key_Return)

    QTimer.singleShot(0, choose)


class Dialogs:
    """Stands in for the user: gives the queued answers, and records what was shown."""

    def __init__(self, monkeypatch):
        self.shown = []
        self.answers = deque()
        self.fallback = None
        monkeypatch.setattr(widgets, "tell", self._tell)
        monkeypatch.setattr(widgets, "ask", self._ask)
        monkeypatch.setattr(widgets, "choose_open", self._choose_open)
        for name in ("ask_text", "choose_save", "choose_folder"):
            monkeypatch.setattr(widgets, name, self._next)

    def answer(self, *answers):
        self.answers.extend(answers)

    def _tell(self, parent, title, text, details=""):
        self.shown.append((title, text))

    def _next(self, parent, title, text="", *_, **__):
        self.shown.append((title, str(text)))
        assert self.answers, f"nobody answers {title!r}: {text}"
        return self.answers.popleft()

    def _ask(self, parent, title, text, choices):
        if self.fallback and not self.answers:
            return self.fallback(choices)
        answer = self._next(parent, title, text)
        assert answer in choices
        return answer

    def _choose_open(self, parent, title, filter=""):
        answer = self._next(parent, title)
        return [answer] if isinstance(answer, Path) else list(answer or ())


@pytest.fixture
def dialogs(monkeypatch):
    return Dialogs(monkeypatch)


@pytest.fixture
def jobs(qtbot):
    from tilewright.editor.frame.jobs import Jobs

    made = Jobs()
    yield made
    made.shutdown()


@pytest.fixture
def make_bench(qtbot, dialogs):
    """Opens editor windows, as many as a test needs."""
    from tilewright.editor.app.application import open_settings
    from tilewright.editor.app.features import build_workbench
    from tilewright.editor.features.difficulty.live.meter import PAUSED_SETTING

    # Or every test that waits for its jobs would wait for thousands of plays.
    open_settings().setValue(PAUSED_SETTING, True)
    benches = []

    def make():
        bench = build_workbench()
        benches.append(bench)
        bench.window.showNormal()
        bench.window.resize(1366, 768)
        bench.window.activateWindow()
        qtbot.waitExposed(bench.window)
        pump()
        return bench

    yield make
    dialogs.answers.clear()
    dialogs.fallback = lambda choices: "Discard" if "Discard" in choices else choices[0]
    for bench in benches:
        bench.window.close()
        bench.jobs.shutdown()
        bench.window.deleteLater()
    pump()


@pytest.fixture
def bench(make_bench):
    return make_bench()


@contextmanager
def stopping_at(name):
    """Presses Stop while this level's file is being written, which a frozen window could not."""
    write, writing, stopped = level_file.write_atomic, threading.Event(), threading.Event()

    def slowly(path, data):
        if path.name == name:
            writing.set()
            assert stopped.wait(20), "the window was frozen"
        write(path, data)

    def press_stop():
        dialog = QApplication.activeModalWidget()
        if writing.is_set() and isinstance(dialog, QProgressDialog) and not stopped.is_set():
            dialog.findChild(QPushButton).click()
            stopped.set()

    watching = QTimer(interval=10, timeout=press_stop)
    watching.start()
    try:
        with patch.object(level_file, "write_atomic", slowly):
            yield
    finally:
        watching.stop()
    assert stopped.is_set()
