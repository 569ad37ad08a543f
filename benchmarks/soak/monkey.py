"""A designer who clicks, drags, types and picks commands at random, within one scratch folder."""

import random
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QPointF, Qt, QTimer, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import (
    QApplication,
    QColorDialog,
    QDialog,
    QListWidget,
    QMenu,
    QMessageBox,
    QProgressDialog,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

from benchmarks.editor_process import run_until
from benchmarks.soak import studio
from benchmarks.soak.controls import WORDS, controls_in, descendants, is_barred, use
from benchmarks.soak.editors import EDITORS, Editor, editors_around, is_part
from tilewright.editor import folders
from tilewright.editor.features.campaign.settings import CLUSTER
from tilewright.editor.features.elements.service import Elements
from tilewright.editor.features.files.search import CommandSearch
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardCanvas, BoardView
from tilewright.editor.ui.board.loose import is_tappable
from tilewright.engine.grid import Cell
from tilewright.engine.identity import play_hash
from tilewright.levels import level_file, load
from tilewright.levels.bundled import example_files
from tilewright.levels.paths import free_path
from tilewright.levels.rulebook_file import load_rulebook

_KEYS = [
    Qt.Key[f"Key_{name}"] for name in ("Up", "Down", "Left", "Right", "Space", "Escape", "Tab")
]
_FLOW_TOOLS = [tool.command for tool in Tool if tool.flows] + ["paint.wall"]
_HELD = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
_NOT_WORKED = CommandSearch, QColorDialog  # they run any command, and read the screen
_MOST_TABS = 6
_LONGEST_VISIT = 30  # actions in one editor, or in one dialog
_LEFT = Qt.MouseButton.LeftButton


class Monkey(QObject):
    def __init__(self, bench: Workbench, seed: int) -> None:
        super().__init__()
        self.latest: deque[str] = deque(maxlen=12)
        self.while_busy = self.painted = self.tapped = 0
        self.used = Counter[str]()  # controls, by their editor
        self._bench = bench
        self._visit, self._patience = "", 0
        self._tour, self._about_to_tap = list[str](), False
        self._chance = random.Random(seed)
        self._with_taps = [path for path in example_files() if load(path).has_taps]
        self._scratch = folders.projects_dir()
        studio.lay_out_files(self._scratch)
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
            self._paint_flow: 8,
            self._tap: 4,
            self._use_control: 25,
            self._key: 6,
            self._open: 4 if bench.document else 60,
            self._begin_visit: 6,
        }
        action = self._chance.choices(list(weights), list(weights.values()))[0]
        if self._about_to_tap:
            action = self._tap
        elif self._patience > 0:
            action, self._patience = self._go_on_visiting, self._patience - 1

        def once() -> None:
            try:
                action()
            finally:
                done.append(True)

        QTimer.singleShot(0, once)
        run_until(lambda: done and not self._in_the_way(), 120)
        assert not bench.settings.value(CLUSTER), "an address was typed"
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

    def _choose_folder(
        self, parent: QWidget | None, title: str, start: Path | None = None
    ) -> Path | None:
        return self._chance.choice([None, *sorted(self._scratch.glob("*/"))])

    def _command(self) -> None:
        commands = self._bench.commands
        ids = [c.id for c in commands if not is_barred(c.id)]
        chosen = self._chance.choice([each for each in ids if commands[each].isEnabled()])
        if self._bench.document and self._chance.random() < 0.12:
            chosen = "page.switch"
        self._run(chosen)

    def _run(self, command: str) -> None:
        if self._bench.commands[command].isEnabled():
            self.latest.append(command)
            self._bench.commands.run(command)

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
        bench, first_try = self._bench, not self._about_to_tap
        self._about_to_tap = False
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
        self._run("page.play")
        self._about_to_tap = first_try

    def _paint_flow(self) -> None:
        """A stroke with a flow tool, or else work on the spawn point that is chosen."""
        panel = self._bench.panels.widget("spawn")
        if panel.isVisible() and self._chance.random() < 0.6:
            self._use_control(panel)
        else:
            self.latest.append(tool := self._chance.choice(_FLOW_TOOLS))
            self._bench.commands.run(tool)
            self._drag()

    def _begin_visit(self) -> None:
        """To each editor in turn, with a level of a studio's pack open."""
        bench = self._bench
        self._tour = self._tour or self._chance.sample(list(EDITORS), len(EDITORS))
        self._visit, self._patience = self._tour.pop(), self._chance.randrange(5, _LONGEST_VISIT)
        self.latest.append(f"visit {self._visit}")
        if not (bench.pack and bench.pack.pack.episodes) or self._chance.random() < 0.2:
            bench.open_path(studio.new_pack(free_path(self._scratch, "studio", "")))
        if bench.pack and (files := sorted(bench.pack.folder.glob("[0-9]*.json"))):
            bench.open_path(self._chance.choice(files))

    def _go_on_visiting(self) -> None:
        editor, roll = EDITORS[self._visit], self._chance.random()
        if not (shown := self._shown(editor)):
            self._reach(editor)
        elif roll < 0.1:
            self._run(self._chance.choice(("edit.undo", "edit.undo", "edit.redo")))
        elif roll < 0.3 and editor.related:
            self._run(self._chance.choice(editor.related))
        elif roll < 0.6 and self._visit == "tutorials":
            self._play()
        elif roll < 0.6 and self._visit == "flow":
            self._paint_flow()
        else:
            self._use_control(*shown)

    def _shown(self, editor: Editor) -> list[QWidget]:
        widgets = (it for it in descendants(self._bench.window) if isinstance(it, QWidget))
        return [it for it in widgets if is_part(it, editor) and it.isVisible()]

    def _reach(self, editor: Editor) -> None:
        bench = self._bench
        if self._visit == "charges" and bench.document:
            charge = self._chance.choice(list(bench.document.level.rulebook.charges))
            bench.service(Elements).asked_for_charge.emit(charge)
            return
        self._run(self._chance.choice(editor.ways_in))
        for tabs in (it for it in descendants(bench.window) if isinstance(it, QTabWidget)):
            for page in (it for it in range(tabs.count()) if tabs is not bench.tabs):
                if is_part(tabs.widget(page), editor):
                    tabs.setCurrentIndex(page)

    def _play(self) -> None:
        """A legal move, which a random drag seldom is."""
        page = self._bench.service(Playtest).page
        if page and page.session.timeline and (swaps := page.session.timeline.game.legal_swaps()):
            self.latest.append(f"play {(swap := self._chance.choice(swaps))}")
            page.board.swap_requested.emit(swap)

    def _use_control(self, *within: QWidget) -> None:
        if controls := [it for one in within or [self._bench.window] for it in controls_in(one)]:
            control = self._chance.choice(controls)
            self.latest.append(f"{type(control).__name__} {control.accessibleName()!r}")
            self.used[next(editors_around(control), "")] += 1
            use(control, self._chance)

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
        roll = self._chance.random()
        workable = isinstance(front, QDialog) or front is QApplication.activePopupWidget()
        if isinstance(front, QProgressDialog):
            if roll < 0.005:
                front.close()
        elif isinstance(front, QMenu):
            front.close()
            actions = [it for it in front.actions() if not is_barred(it.objectName())]
            if actions:
                self._chance.choice(actions).trigger()
        elif not workable or isinstance(front, _NOT_WORKED):
            front.close()
        elif roll > (1 if "guide" in editors_around(front) else 4) / _LONGEST_VISIT:
            self._work_in(front)
        elif isinstance(front, QDialog) and self._chance.random() < 0.7:
            self._confirm(front)
        else:
            front.close()

    def _work_in(self, front: QWidget) -> None:
        """Enter chooses from a list that has dropped down."""
        self._use_control(front)
        if isValid(front) and front is QApplication.activePopupWidget():
            QTest.keyClick(front.focusWidget() or front, Qt.Key.Key_Return)

    def _confirm(self, dialog: QDialog) -> None:
        for tiles in (it for it in descendants(dialog) if isinstance(it, QListWidget)):
            tiles.setCurrentRow(self._chance.randrange(-1, tiles.count()))
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    def _ask_text(
        self, parent: QWidget | None, title: str, prompt: str, text: str = ""
    ) -> str | None:
        names_something = "name" in f"{title} {prompt}".lower()
        return self._chance.choice(WORDS) if names_something else None

    def _choose_open(self, parent: QWidget | None, title: str, filter: str = "") -> list[Path]:
        """Mostly a file of a sort that is asked for."""
        files = sorted(it for it in self._scratch.iterdir() if it.is_file())
        apt = [it for it in files if f"*{it.suffix}" in filter]
        apt = apt or sorted(self._scratch.glob("own/*.*"))
        return [self._chance.choice(apt if self._chance.random() < 0.8 else files)]

    def _choose_save(
        self, parent: QWidget | None, title: str, suggested: Path | str, filter: str = ""
    ) -> Path | None:
        name = f"file {self._chance.randrange(6)}{Path(suggested).suffix}"
        return self._chance.choice((None, self._scratch / name, self._scratch / name))
