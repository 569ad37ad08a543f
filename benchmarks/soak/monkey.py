"""A designer who clicks, drags, types and picks commands at random, within one scratch folder."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, QPointF, Qt, QTimer, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from benchmarks.editor_process import run_until
from tilewright.editor import folders
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardCanvas, BoardView
from tilewright.editor.ui.board.loose import is_tappable
from tilewright.engine.grid import Cell
from tilewright.engine.identity import play_hash
from tilewright.levels import level_file, load
from tilewright.levels.bundled import example_files
from tilewright.levels.rulebook_file import load_rulebook

# These leave the window: they quit, start training or reach for other machines.
_BARRED = ("file.quit", "lab.", "cluster")
_WORDS = (
    "",
    "Pond",
    "RG*",
    "<b>R&D</b>",
    "=1+1",
    "a/b\\c",
    "x" * 300,
    "7",
    "0",
    "16",
    "99999999999",
)
_KEYS = [
    Qt.Key[f"Key_{name}"] for name in ("Up", "Down", "Left", "Right", "Space", "Escape", "Tab")
]
_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2"/></svg>'
_FLOW_TOOLS = [tool.command for tool in Tool if tool.flows] + ["paint.wall"]
_HELD = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
_MOST_TABS = 6
_LEFT = Qt.MouseButton.LeftButton


def descendants(parent: QObject) -> Iterator[QObject]:
    """`findChildren` would make the window keep every object that it ever found."""
    for child in parent.children():
        yield child
        yield from descendants(child)


class Monkey(QObject):
    def __init__(self, bench: Workbench, seed: int) -> None:
        super().__init__()
        self.latest: deque[str] = deque(maxlen=12)
        self.while_busy = self.painted = self.tapped = 0
        self._bench = bench
        self._chance = random.Random(seed)
        self._with_taps = [path for path in example_files() if load(path).has_taps]
        self._scratch = folders.projects_dir()
        self._scratch.mkdir(parents=True, exist_ok=True)
        (self._scratch / "picture.svg").write_text(_PICTURE, encoding="utf-8")
        self._answerer = QTimer(self, interval=5)
        self._answerer.timeout.connect(self._answer)
        self._answerer.start()
        widgets.choose_open = self._choose_open
        widgets.choose_save = self._choose_save
        widgets.choose_folder = self._choose_folder
        widgets.ask_text = self._ask_text
        for scheme in ("file", "http", "https"):
            QDesktopServices.setUrlHandler(scheme, self, "stay")

    @Slot(QUrl)
    def stay(self, _: QUrl) -> None:
        """In place of a browser."""

    def act(self) -> None:
        """One action, inside the event loop. Every open level must then still be valid."""
        bench, done = self._bench, []
        self.while_busy += bool(bench.jobs.active)
        weights: dict[Callable[[], None], int] = {
            self._command: 35,
            self._drag: 30,
            self._paint_flow: 12,
            self._tap: 4,
            self._use_control: 25,
            self._key: 6,
            self._open: 4 if bench.document else 60,
            self._define: 400 if self._defining() else 2,
        }
        action = self._chance.choices(list(weights), list(weights.values()))[0]

        def once() -> None:
            try:
                action()
            finally:
                done.append(True)

        QTimer.singleShot(0, once)
        run_until(lambda: done and not self._in_the_way(), 120)
        if bench.document is not None:
            level = bench.document.level
            copy = level_file.loads(level_file.dumps(level))
            assert replace(copy, rulebook=level.rulebook) == level, list(self.latest)
            assert play_hash(copy) == play_hash(level), list(self.latest)
        for shared in bench.rulebooks.in_use:
            assert all(each.level.rulebook is shared.rulebook for each in shared.followers)
            assert not shared.exists or load_rulebook(shared.path) == shared.rulebook
        for document in bench.documents[:-_MOST_TABS]:
            bench.tabs.remove_document(document)

    def clear_the_desk(self) -> None:
        bench = self._bench
        for job in bench.jobs.active:
            job.cancel()
        for document in bench.documents:
            bench.tabs.remove_document(document)
        for key in bench.tabs.view_keys:
            while not bench.tabs.close_view(key):  # it may ask about a draft
                pass
        bench.set_pack(None)
        run_until(lambda: not bench.jobs.active and not self._in_the_way())

    def _choose_folder(self, parent: QWidget | None, title: str) -> Path | None:
        return self._chance.choice([None, *sorted(self._scratch.glob("*/"))])

    def _command(self) -> None:
        commands = self._bench.commands
        ids = [c.id for c in commands if not any(word in c.id for word in _BARRED)]
        chosen = self._chance.choice([each for each in ids if commands[each].isEnabled()])
        if self._bench.document and self._chance.random() < 0.12:
            chosen = "page.switch"
        self.latest.append(chosen)
        commands.run(chosen)

    def _open(self) -> None:
        bench = self._bench
        paths = [*example_files(), *sorted(self._scratch.glob("*/*.json"))[:8]]
        self.latest.append(f"open {(path := self._chance.choice(paths)).name}")
        bench.open_path(path)

    def _drag(self) -> None:
        boards = [view for view in self._bench.tabs.findChildren(BoardCanvas) if view.isVisible()]
        if not boards:
            return
        board = self._chance.choice(boards)
        level = board.level
        cells = [Cell(self._chance.randrange(-1, level.rows), self._chance.randrange(level.cols))]
        for _ in range(self._chance.randrange(6)):
            cells.append(self._chance.choice(cells[-1].neighbours()))
        button = self._chance.choices((_LEFT, Qt.MouseButton.RightButton), (9, 1))[0]
        self.latest.append(f"drag {' '.join(map(str, cells))}")
        off = QPointF(*(self._chance.uniform(-0.5, 0.5) for _ in "xy")) * board.grid.cell
        points = [(board.cell_rect(cell).center() + off).toPoint() for cell in cells]
        QTest.mousePress(board, button, self._chance.choices(_HELD, (6, 1))[0], points[0])
        for point in points:
            QTest.mouseMove(board, point)
        QTest.mouseRelease(board, button, pos=points[-1])
        self.painted += board.level != level

    def _tap(self) -> None:
        """Play a charge in view by a click, or else begin to play a level that has one."""
        bench = self._bench
        views = (it for it in bench.tabs.findChildren(BoardView) if it.isVisible())
        for board in (it for it in views if it.accept_swaps):
            level, position = board.level, board.position
            if cells := [it for it in position.charges if is_tappable(level, position, it)]:
                self.latest.append(f"tap {(cell := self._chance.choice(cells))}")
                asked = QSignalSpy(board.swap_requested)
                QTest.mouseClick(board, _LEFT, pos=board.cell_rect(cell).center().toPoint())
                self.tapped += asked.count()
                return
        self.latest.append(f"play {(path := self._chance.choice(self._with_taps)).name}")
        bench.open_path(path)
        if bench.commands["page.switch"].isEnabled():
            bench.commands.run("page.switch")

    def _paint_flow(self) -> None:
        """A stroke with a flow tool, or else work on the spawn point that is chosen."""
        panel = self._bench.panels.widget("spawn")
        if panel.isVisible() and self._chance.random() < 0.6:
            self._use_control(panel)
        else:
            self.latest.append(tool := self._chance.choice(_FLOW_TOOLS))
            self._bench.commands.run(tool)
            self._drag()

    def _defining(self) -> bool:
        return self._bench.tabs.currentWidget() is self._bench.tabs.view("elements") is not None

    def _define(self) -> None:
        """Work in the Elements editor, where each action changes the rules under open levels."""
        if not self._defining():
            self.latest.append("elements.open")
            self._bench.commands.run("elements.open")
        elif self._chance.random() < 0.15:
            self.latest.append(step := self._chance.choice(("edit.undo", "edit.undo", "edit.redo")))
            self._bench.commands.run(step)
        else:
            self._use_control(self._bench.tabs.currentWidget())

    def _use_control(self, within: QWidget | None = None) -> None:
        bench = self._bench
        kinds = QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QSlider, QTabBar
        controls = [w for w in descendants(within or bench.window) if isinstance(w, kinds)]
        # Free text goes only where it cannot be taken for an address.
        panel = within or bench.panels.widget("level")
        controls += [*panel.findChildren(QLineEdit), *panel.findChildren(QPlainTextEdit)]
        usable = [w for w in controls if w.isVisible() and w.isEnabled()]
        control = self._chance.choice(usable)
        self.latest.append(f"{type(control).__name__} {control.accessibleName()!r}")
        if any(word in control.accessibleName().lower() for word in _BARRED):
            return
        if isinstance(control, QLineEdit | QPlainTextEdit):
            control.selectAll()
            QTest.keyClicks(control, self._chance.choice(_WORDS)[:40])
        elif isinstance(control, QAbstractSpinBox | QComboBox | QSlider):
            QTest.keyClick(control, self._chance.choice((Qt.Key.Key_Up, Qt.Key.Key_Down)))
        else:
            area = control.viewport() if isinstance(control, QAbstractItemView) else control
            x, y = (self._chance.randrange(max(side, 1)) for side in (area.width(), area.height()))
            QTest.mouseClick(area, _LEFT, pos=QPoint(x, y))

    def _key(self) -> None:
        self.latest.append((key := self._chance.choice(_KEYS)).name)
        QTest.keyClick(self._bench.tabs.focusWidget() or self._bench.tabs, key)

    def _in_the_way(self) -> QWidget | None:
        others = (w for w in QApplication.topLevelWidgets() if w.isVisible())
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        return front or next((w for w in others if w is not self._bench.window), None)

    def _answer(self) -> None:
        """Later, since a dialog that the answer opens must be answered by this same timer."""
        if (front := self._in_the_way()) is not None:
            QTimer.singleShot(0, front, lambda: self._deal_with(front))

    def _deal_with(self, front: QWidget) -> None:
        if not front.isVisible():
            return
        if isinstance(front, QMessageBox):
            self._chance.choice(front.buttons()).click()
            return
        if isinstance(front, QDialog) and self._defining() and self._chance.random() < 0.8:
            for tiles in front.findChildren(QListWidget):
                tiles.setCurrentRow(self._chance.randrange(tiles.count()))
            front.accept()
            return
        front.close()
        if isinstance(front, QMenu) and front.actions():
            action = self._chance.choice(front.actions())
            if not any(word in action.objectName() for word in _BARRED):
                action.trigger()

    def _ask_text(
        self, parent: QWidget | None, title: str, prompt: str, text: str = ""
    ) -> str | None:
        names_something = "name" in f"{title} {prompt}".lower()
        return self._chance.choice(_WORDS) if names_something else None

    def _choose_open(self, parent: QWidget | None, title: str, filter: str = "") -> list[Path]:
        files = sorted(path for path in self._scratch.iterdir() if path.is_file())
        return [self._chance.choice(files)] if files else []

    def _choose_save(
        self, parent: QWidget | None, title: str, suggested: Path | str, filter: str = ""
    ) -> Path | None:
        name = f"file {self._chance.randrange(6)}{Path(suggested).suffix}"
        return self._chance.choice((None, self._scratch / name, self._scratch / name))
