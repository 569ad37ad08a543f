"""The playtest as the commands and the other features see it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tilewright.editor.features.painting.service import Painting
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Page, Workbench
from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.resources.art.lanes import heads_column

if TYPE_CHECKING:
    from tilewright.editor.features.playtest.page import PlayPage


class Playtest(QObject):
    changed = Signal()  # another Play page is in front, or its playtest has moved on

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bot = BotSpec()  # the one that Watch and Simulate use
        self._bench = bench
        self._speed = 2  # a place in the page's list of speeds
        bench.tabs.changed.connect(self.apply_choices)

    @property
    def page(self) -> "PlayPage | None":
        """The Play page in front."""
        tab = self._bench.tabs.current
        playing = tab is not None and tab.page is Page.PLAY
        return cast("PlayPage", tab.widget(Page.PLAY)) if tab and playing else None

    def open_replay(
        self,
        level: Level,
        seed: int,
        route: Sequence[Swap],
        *,
        mode: Mode = Mode.CAMPAIGN,
        title: str = "Replay",
        times: Iterable[float] = (),
        extra: int = 0,
    ) -> None:
        """Play a route in the open tab that plays as `level` does, or else in a new one."""

        def replay(page: "PlayPage") -> None:
            if rejected := page.session.load(int(seed), mode, route, title, times, extra):
                names = ", ".join(map(str, rejected[:3])) + ", …" * (len(rejected) > 3)
                self._bench.notify(f"{title}: left out as rejected: {names}", "warning")
            page.autoplay.replay()

        self._on_page(level, replay)

    def watch(self, bot: BotSpec, level: Level | None = None, *, seed: int | None = None) -> None:
        """Let a bot play this level from its opening, or the current one from where it stands."""

        def start(page: "PlayPage") -> None:
            if level is not None or seed is not None:
                page.session.load(
                    page.session.seed if seed is None else seed, Mode.CAMPAIGN, (), ""
                )
            page.autoplay.watch(bot)

        self.bot = bot
        self._on_page(level, start)

    def build_page(self, document: LevelDocument) -> QWidget:
        from tilewright.editor.features.playtest.page import PlayPage

        page = PlayPage(self._bench, document)
        page.changed.connect(self._announce)
        page.speed.activated.connect(self._set_speed)
        page.status.queue_wanted.connect(self._show_spawn)
        page.board.lane_clicked.connect(self._show_spawn)
        page.board.queue_clicked.connect(self._show_queue)
        return page

    def change_speed(self, steps: int) -> None:
        if page := self.page:
            self._set_speed(max(0, min(self._speed + steps, page.speed.count() - 1)))

    def apply_choices(self) -> None:
        """The speed and the checked commands hold for whichever level is played."""
        if page := self.page:
            from tilewright.editor.features.playtest.page import SPEEDS

            def checked(name: str) -> bool:
                return self._bench.commands[f"play.{name}"].isChecked()

            page.speed.setCurrentIndex(self._speed)
            page.board.speed = SPEEDS[self._speed]
            page.board.reduced_motion = checked("reduced_motion")
            page.session.set_by_wave(checked("by_wave"))
            page.session.set_real_clock(checked("real_clock"))
            page.session.set_offers_extra(checked("offer_extra"))
            page.advisor.set_ranks(checked("ranking"))
            page.show_flow(checked("flow"))
        self._announce()

    def _set_speed(self, place: int) -> None:
        self._speed = place
        self.apply_choices()

    def _announce(self) -> None:
        tutor = self.page and self.page.tutor
        self._bench.commands["play.record"].setChecked(bool(tutor and tutor.recording))
        self._bench.commands["play.bright"].setChecked(bool(tutor and tutor.choosing))
        self._bench.commands.refresh()
        self.changed.emit()

    def _show_queue(self, column: int) -> None:
        self._bench.service(Painting).show_queue(column)

    def _show_spawn(self, cell: Cell) -> None:
        if (page := self.page) and heads_column(page.board.level, cell):
            self._show_queue(cell.col)
        else:
            self._bench.service(Painting).show_spawn(cell)

    def _on_page(self, level: Level | None, run: Callable[["PlayPage"], None]) -> None:
        bench = self._bench
        document = bench.document if level is None else self._document_for(level)
        if document is None:
            bench.notify("Open a level first.", "warning")
            return
        bench.tabs.show_document(document)
        tab = bench.tabs.of(document)
        tab.show_page(Page.PLAY)
        page = cast("PlayPage", tab.widget(Page.PLAY))

        def start() -> None:
            page.session.follow_level()
            run(page)

        bench.jobs.engine.play.when_ready(start, page)

    def _document_for(self, level: Level) -> LevelDocument:
        bench, wanted = self._bench, play_hash(level)
        for document in (bench.document, *bench.documents):
            if document is not None and play_hash(document.level) == wanted:
                return document
        return bench.open_level(level, f"{level.name or 'Level'} (replay)", modified=False)
