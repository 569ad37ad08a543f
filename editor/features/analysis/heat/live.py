"""Keeps the chosen heat map over the level that is being painted."""

from functools import partial
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction

from tilewright.editor.features.analysis.heat.legend import Legend
from tilewright.editor.features.difficulty.service import Meter
from tilewright.editor.features.painting.service import Painting, PaintPage
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.frame.workbench import Command, Menu, Needs, Page, Workbench
from tilewright.editor.ui import theme
from tilewright.editor.ui.board.overlays import HeatRims
from tilewright.engine.identity import play_hash
from tilewright.solver import wording

if TYPE_CHECKING:
    from tilewright.editor.features.analysis.heat.measure import Atlas

OVERLAY = "heat"
_NONE, _LEFT = "none", "left"
# The others are the values of Heat, which cannot be imported before the rules are loaded.
_TITLES = {
    _NONE: "No Heat Map",
    "cleared": "Where Tiles Clear",
    "jelly": "Where Floors Survive",
    "obstacles": "Where Obstacles Survive",
    "cores": "Where Cargo Stalls",
    "expired": "Where Countdowns Run Out",
    "dead": "Where Boards Go Dead",
    _LEFT: "What Losses Leave",
}
_MENU = Menu.VIEW, "board", "Heat Map"
_CALM_MS = 200  # a stroke is measured when it rests


class LiveHeat(QObject):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench, self._meter = bench, bench.service(Meter)
        self._choice, self._last_choice = _NONE, "cleared"
        self._element: str | None = None  # of those that losses leave
        self._page: PaintPage | None = None  # that has the map
        self._asked: object = None  # all that the maps depend on
        self._size = (0, 0)  # of the board that `_atlas` is of
        self._atlas: Atlas | None = None
        self._stale = False  # the atlas is from before an edit
        self._failure = ""
        self._job = Latest(bench.jobs, self)
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._calm.timeout.connect(self._follow)
        self._add_commands()
        bench.service(Painting).page_built.connect(self._fit_out)
        bench.tabs.changed.connect(self._follow)
        self._meter.changed.connect(self._follow)

    @property
    def busy(self) -> bool:
        measured = self._atlas is not None and self._atlas.final and not self._stale
        return self._page is not None and not (measured or self._obstacle())

    def choose(self, choice: str) -> None:
        self._choice = choice
        if choice != _NONE:
            self._last_choice = choice
        self._bench.commands[f"view.heat.{choice}"].setChecked(True)
        self._follow()

    def _add_commands(self) -> None:
        menu, section, submenu = _MENU
        command = partial(Command, menu=menu, section=section, submenu=submenu, needs=Needs.PAINT)
        add, tip = self._bench.commands.add, "Lies over the board, and follows each edit."
        add(command("view.heat", "Show or Hide the Heat Map", self._toggle, shortcut="Shift+F7"))
        self._bench.commands.menus.submenu(*_MENU).addSeparator()
        for choice, title in _TITLES.items():
            name, run, on = f"view.heat.{choice}", partial(self.choose, choice), choice != _NONE
            add(command(name, title, run, group="heat", checked=not on, tip=tip * on))
        self._bench.commands.menus.submenu(*_MENU).setIcon(theme.icon("mdi6.fire"))

    def _toggle(self) -> None:
        self.choose(self._last_choice if self._choice == _NONE else _NONE)

    def _fit_out(self, page: PaintPage) -> None:
        page.add_menu(self._bench.commands.menus.submenu(*_MENU))

    def _legend(self, page: PaintPage) -> Legend:
        if (legend := page.findChild(Legend)) is None:
            close = QAction(theme.icon("mdi6.close"), "Hide the heat map", page)
            close.triggered.connect(lambda: self.choose(_NONE))
            legend = Legend(close)
            legend.element.activated.connect(lambda: self._pick(legend.element.currentData()))
            page.add_legend(legend)
        return legend

    def _pick(self, element: str) -> None:
        self._element = element
        self._show()

    def _front(self) -> PaintPage | None:
        tab, reading = self._bench.tabs.current, self._meter.reading
        if self._choice == _NONE or tab is None or tab.page is not Page.PAINT or reading is None:
            return None
        return self._bench.service(Painting).page()

    def _obstacle(self) -> str:
        """Why nothing is being measured."""
        reading = self._meter.reading
        paused = "Paused with the live difficulty." * self._meter.paused
        return (reading and reading.hindrance) or self._failure or paused

    def _follow(self) -> None:
        if (page := self._front()) is not self._page:
            self._leave()
            self._page = page
        if page is None or (reading := self._meter.reading) is None:
            return
        level = page.view.document.level
        names = [level.rulebook[each].called(2) for each in level.sorts]
        if (asked := (play_hash(level), reading.bot, names)) != self._asked:
            self._job.cancel()
            self._calm.start()
            self._asked, self._stale, self._failure = asked, True, ""
            if self._size != (level.rows, level.cols):
                self._atlas = None
        if self._obstacle():
            self._job.cancel()
        # The live win rate has the machine to itself until it has a figure.
        waits = self._calm.isActive() or (self._meter.busy and reading.rate is None)
        if self.busy and not (waits or self._job.running):
            self._measure(page)
        self._show()

    def _leave(self) -> None:
        """A page that is not in front keeps no map, since its level may change unseen."""
        self._job.cancel()
        if self._page is not None and shiboken6.isValid(self._page):
            self._page.view.set_overlay(OVERLAY, None)
            self._legend(self._page).hide()
        self._asked = self._atlas = None

    def _measure(self, page: PaintPage) -> None:
        level, bot = page.view.document.level, self._meter.bot_of(page.view.document)

        def work(watch: JobWatch) -> None:
            from tilewright.editor.features.analysis.heat.measure import atlases

            for atlas in atlases(level, bot, watch):
                watch.publish(atlas)

        def take(atlas: "Atlas") -> None:
            self._atlas, self._stale, self._size = atlas, False, (level.rows, level.cols)
            self._show()

        self._job.start("Mapping", work, on_partial=take, on_error=self._fail, quiet=True)

    def _fail(self, error: Exception) -> None:
        self._failure = wording.sentence(str(error))
        self._show()
        if not isinstance(error, ValueError | OSError):
            raise error

    def _show(self) -> None:
        if (page := self._page) is None or (reading := self._meter.reading) is None:
            return
        atlas, legend = self._atlas, self._legend(page)
        if self._stale and self._obstacle():
            atlas = None
        left = atlas.left if atlas and self._choice == _LEFT else {}
        element = self._element if self._element in left else next(iter(left), None)
        shown = left[element] if element else atlas and atlas.maps.get(self._choice)
        title = shown.title if shown and not element else _TITLES[self._choice].capitalize()
        if atlas is None:
            legend.tell(title, self._obstacle() or "Playing…")
        else:
            plays = f"{atlas.plays} plays{'…' * self.busy}"
            state = "Before the edit…" if self._stale else f"{wording.bot(reading.bot)} · {plays}"
            if shown and shown.values:
                legend.tell(title, shown.meaning, shown.top, state)
            elif shown or self._choice == _LEFT:
                legend.tell(title, "It happened in none of the plays.", state=state)
            else:
                legend.tell(title, "The level has none.", state=state)
        legend.offer({each: it.title for each, it in left.items()}, element)
        legend.show()
        rims = HeatRims(shown.values, shown.format, self._stale) if shown else None
        if rims != page.view.overlay(OVERLAY):
            page.view.set_overlay(OVERLAY, rims, lowest=True)
