"""The player's window: it holds the screens and goes from one to the next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from tilewright.editor import folders
from tilewright.editor.frame.jobs import Jobs
from tilewright.editor.game.director import Director
from tilewright.editor.game.dress import rulebook_of
from tilewright.editor.game.host import Host, World
from tilewright.editor.game.look.controls import Card, button, style_sheet
from tilewright.editor.game.look.landscape import landscape
from tilewright.editor.game.look.sheet import Choice, Sheet
from tilewright.editor.game.progress import PACK_MODES, open_pack
from tilewright.editor.game.screens.daily import DailyScreen
from tilewright.editor.game.screens.game import GameScreen
from tilewright.editor.game.screens.guide import GuideScreen
from tilewright.editor.game.screens.home import HomeScreen
from tilewright.editor.game.screens.map import MapScreen
from tilewright.editor.game.screens.settings import SettingsScreen
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.desktop import open_files_with
from tilewright.editor.ui.widgets.focus import focus_next
from tilewright.engine.mode import Mode
from tilewright.engine.palette import look_of
from tilewright.levels.errors import explain
from tilewright.levels.pack import Pack
from tilewright.levels.saves import Saves

_FIRST_SIZE, _LEAST_SIZE = QSize(1080, 700), QSize(860, 600)
_PREPARING = "Getting the game ready…"


class GameWindow(QWidget):
    """Given the editor's `jobs`, it runs inside the editor, and takes the editor's theme."""

    def __init__(self, pack: Pack, jobs: Jobs | None = None, world: World | None = None) -> None:
        super().__init__()
        self._alone = jobs is None
        self.notice = widgets.label(wrap=True)
        self._banner = Card()
        self.sheet = Sheet(self)
        saves = Saves(folders.data_dir() / "player", self._report)
        self.host = host = Host(pack, saves, jobs or Jobs(self), self.sheet, world or World())
        self.home, self.map, self.daily = HomeScreen(host), MapScreen(host), DailyScreen(host)
        self.game, self.guide = GameScreen(host), GuideScreen(host)
        self.settings = SettingsScreen(host, own_theme=self._alone)
        self.screens = QStackedWidget()
        self.director = Director(host, self.game)
        self._lay_out()
        self._connect()
        self._apply_theme()
        self._restyle()
        self.setMinimumSize(_LEAST_SIZE)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize()))
        self.show_pack(pack)
        QTimer.singleShot(0, self, host.jobs.engine.prepare)

    def show_pack(self, pack: Pack) -> None:
        self.game.put_away()
        self.sheet.dismiss()
        self.host.pack, self.host.rulebook = pack, rulebook_of(pack)
        self.update()
        self.setWindowTitle(
            widgets.window_title(pack.name, self.host.rulebook.name or "Tilewright")
        )
        self._go_home()

    def _lay_out(self) -> None:
        row = QHBoxLayout()
        row.addWidget(self.notice, 1)
        row.addWidget(button("OK", self._dismiss_notice))
        self._banner.column.addLayout(row)
        self._banner.column.setContentsMargins(20, 8, 12, 8)
        for screen in (self.home, self.map, self.daily, self.game, self.guide, self.settings):
            self.screens.addWidget(screen)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._banner)
        column.addWidget(self.screens, 1)
        self._banner.hide()

    def _connect(self) -> None:
        director = self.director
        self.home.mode_chosen.connect(self._choose_mode)
        self.home.guide_wanted.connect(self._go_to_guide)
        self.home.settings_wanted.connect(self._go_to_settings)
        self.home.pack_wanted.connect(self._ask_for_pack)
        self.home.campaign_wanted.connect(self._open_pack)
        self.map.level_chosen.connect(
            lambda mode, index: self._when_ready(partial(director.play_level, mode, index))
        )
        self.daily.chosen.connect(
            lambda level, day: self._when_ready(partial(director.play_daily, level, day))
        )
        for screen in (self.map, self.daily, self.guide, self.settings):
            screen.left.connect(self._go_home)
        self.settings.changed.connect(self._apply_theme)
        director.started.connect(lambda: self._go(self.game))
        director.returned.connect(self._go_to_mode)
        theme.changed().connect(self._restyle)
        if self._alone:
            self.host.jobs.failed.connect(self._report)
            open_files_with(self._open_sent)

    def _go(self, screen: QWidget) -> None:
        if screen is not self.game:
            self.game.put_away()
        self.screens.setCurrentWidget(screen)
        screen.setFocus()

    def _go_home(self) -> None:
        self.home.refresh()
        self._go(self.home)

    def _go_to_guide(self) -> None:
        self.guide.refresh()
        self._go(self.guide)

    def _go_to_settings(self) -> None:
        self.settings.refresh()
        self._go(self.settings)

    def _go_to_mode(self, mode: Mode | None, index: int | None = None) -> None:
        if mode is not None and mode in PACK_MODES:
            self._go(self.map)
            self.map.show_mode(mode, index)
        elif mode is Mode.DAILY:
            self._go(self.daily)
            self.daily.refresh()
        else:
            self._go_home()

    def _choose_mode(self, mode: Mode) -> None:
        if mode in PACK_MODES or mode is Mode.DAILY:
            self.director.explain_change(mode, partial(self._go_to_mode, mode))
        else:
            play = partial(self._when_ready, partial(self.director.play_for_score, mode))
            self.director.explain_change(mode, play)

    def _when_ready(self, run: Callable[[], object]) -> None:
        gate = self.host.jobs.engine.play
        if gate.ready:
            run()
            return
        text = "The rules are compiled once, on the first start on a computer."
        self.sheet.open(_PREPARING, text, [("Cancel", lambda: None)])

        def go_on() -> None:
            self.sheet.dismiss()
            run()

        # Owned by the sheet's button, so that it is dropped if the sheet has gone by then.
        gate.when_ready(go_on, self.sheet.buttons["Cancel"])

    def _ask_for_pack(self) -> None:
        def from_folder() -> None:
            if folder := widgets.choose_folder(self, "Play a pack"):
                self._open_pack(folder)

        def from_zip() -> None:
            for file in widgets.choose_open(self, "Play a pack", "Exported packs (*.zip)")[:1]:
                self._open_pack(file)

        choices: list[Choice] = [
            ("Zip…", from_zip),
            ("Folder…", from_folder),
            ("Bundled", partial(self._open_pack, None)),
            ("Cancel", lambda: None),
        ]
        self.sheet.open("Play another pack", "Your progress is kept for each one.", choices)

    def _open_sent(self, paths: list[Path]) -> None:
        if len(paths) == 1:
            self._open_pack(paths[0])
        else:
            self._report("The game plays one pack at a time. Open one folder or zip.")

    def _open_pack(self, path: Path | None) -> None:
        self.host.jobs.start(
            "Opening the pack",
            lambda _: open_pack(path),
            on_done=self.show_pack,
            on_error=lambda error: self._report(explain(error)),
            owner=self,
            needs_engine=False,
        )

    def _report(self, message: str) -> None:
        self.notice.setText("\n".join([*self.notice.text().splitlines(), message][-4:]))
        self._banner.show()

    def _dismiss_notice(self) -> None:
        self.notice.clear()
        self._banner.hide()
        if screen := self.screens.currentWidget():
            screen.setFocus()

    def _apply_theme(self) -> None:
        if self._alone:
            theme.apply(self.host.saves.settings().theme)

    def _restyle(self) -> None:
        self.setStyleSheet(style_sheet())

    def paintEvent(self, event: QPaintEvent) -> None:
        dark, ratio = theme.colours().dark, self.devicePixelRatioF()
        flowers = tuple(
            look_of(kind, self.host.rulebook.kinds.get(kind)) for kind in self.host.kinds
        )
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, landscape(self.width(), self.height(), ratio, dark, flowers))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sheet.setGeometry(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif event.key() == Qt.Key.Key_Escape and self.screens.currentWidget() is not self.game:
            self._go_home()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.ActivationChange and not self.isActiveWindow():
            run = self.game.run
            if run is not None and run.limit is not None:
                self.game.pause()
        super().changeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return focus_next(self, forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.game.put_away()
        if self._alone:
            self.host.jobs.shutdown()
