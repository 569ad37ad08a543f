"""The Play menu, the Play page and the Playtest panel."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Command, Menu, Needs, Page, Panel, Place, Workbench
from tilewright.solver.wording import counted

if TYPE_CHECKING:
    from tilewright.editor.features.playtest.page import PlayPage
    from tilewright.editor.features.playtest.panel import PlaytestPanel
    from tilewright.editor.features.playtest.timeline import Timeline

_REMEMBERED = ("play.reduced_motion", "play.real_clock", "play.offer_extra")


def install(bench: Workbench) -> None:
    playtest = bench.service(Playtest)
    bench.tabs.set_page_factory(Page.PLAY, playtest.build_page)
    for command in _Commands(bench, playtest):
        bench.commands.add(command)
    for key in _REMEMBERED:
        action = bench.commands[key]
        action.setChecked(bool(bench.settings.value(key, action.isChecked(), type=bool)))
        action.toggled.connect(partial(bench.settings.setValue, key))

    def panel() -> QWidget:
        from tilewright.editor.features.playtest.panel import PlaytestPanel

        return PlaytestPanel(bench, playtest)

    bench.panels.add(Panel("playtest", "Playtest", panel, Place.RIGHT, page=Page.PLAY))


def _has_stages(timeline: "Timeline") -> bool:
    return len(timeline) > 0 or timeline.opening is not None


class _Commands:
    def __init__(self, bench: Workbench, playtest: Playtest) -> None:
        self._bench, self._playtest = bench, playtest

    def __iter__(self) -> Iterator[Command]:
        for section, commands in (
            ("game", self._game()),
            ("timeline", self._timeline()),
            ("bots", self._bots()),
            ("fixtures", self._fixtures()),
            ("fixtures", self._tutorial()),
            ("choices", self._choices()),
        ):
            for command in commands:
                yield replace(command, menu=Menu.PLAY, section=section)

    def _game(self) -> Iterator[Command]:
        yield self._on_page(
            "hint",
            "Hint",
            lambda page: page.advisor.hint(),
            lambda timeline: not timeline.over,
            shortcut="H",
            icon="mdi6.lightbulb-on-outline",
            tip="The solver's choice, at the strength that rated the level.",
        )
        yield self._on_page(
            "restart",
            "Restart",
            lambda page: page.session.restart(),
            shortcut="R",
            icon="mdi6.restart",
            tip="Back to the opening, with the same seed.",
        )
        extend = self._on_page(
            "extend",
            "Take the Extra Moves",
            lambda page: page.session.take_offer(),
            shortcut="X",
            icon="mdi6.plus-circle-outline",
            tip="Play on after running out of moves or time. It is offered once a game.",
        )
        yield replace(extend, enabled=self._page_has(lambda page: page.session.offer))
        yield self._on_page(
            "reroll",
            "Reroll the Seed",
            lambda page: page.session.reroll(),
            shortcut="Shift+R",
            icon="mdi6.dice-multiple-outline",
            tip="Restart with other luck.",
        )
        yield self._on_page(
            "keep_seed",
            "Keep the Seed in the Level",
            lambda page: page.session.document.edit(
                "Keep the seed", replace(page.session.document.level, seed=page.session.seed)
            ),
            lambda timeline: timeline.seed != timeline.level.seed and not timeline.level.tutorial,
            icon="mdi6.pin-outline",
            tip="Every playtest and trace of this level then starts from it.",
        )

    def _timeline(self) -> Iterator[Command]:
        def forward(page: "PlayPage") -> None:
            page.autoplay.stop()
            page.session.forward()

        def run(page: "PlayPage") -> None:
            (page.autoplay.stop if page.autoplay.running else page.autoplay.replay)()

        moves: dict[str, tuple[str, Callable[[PlayPage], object], str, str]] = {
            "run": ("Replay or Pause", run, "K", "play"),
            "start": ("Go to the Opening", lambda p: p.session.seek(0), "Home", "skip-backward"),
            "back": ("Previous Move", lambda p: p.session.back(), "Ctrl+Left", "skip-previous"),
            "forward": ("Next Move", forward, "Ctrl+Right", "skip-next"),
            "end": ("Go to the Last Move", lambda p: p.session.to_end(), "End", "skip-forward"),
            "previous_wave": (
                "Previous Wave",
                lambda page: page.session.previous_wave(),
                ",",
                "chevron-left",
            ),
            "next_wave": ("Next Wave", lambda p: p.session.next_wave(), ".", "chevron-right"),
        }
        for name, (title, act, key, icon) in moves.items():
            command = self._on_page(
                name, title, act, _has_stages, shortcut=key, icon=f"mdi6.{icon}"
            )
            yield replace(command, submenu="Timeline")
        for name, steps, keys in (("slower", -1, ("-",)), ("faster", 1, ("=", "+"))):
            yield Command(
                f"play.{name}",
                f"Play {name.capitalize()}",
                partial(self._playtest.change_speed, steps),
                submenu="Timeline",
                shortcut=keys,
                needs=Needs.PLAY,
            )
        tip = "Stop at each wave's matches until Next Wave."
        yield self._choice("by_wave", "Step Wave by Wave", False, shortcut="W", tip=tip)

    def _bots(self) -> Iterator[Command]:
        def watch(page: "PlayPage") -> None:
            if page.autoplay.bot is None:
                page.autoplay.watch(self._playtest.bot)
            else:
                page.autoplay.stop()

        tip = "The bot chosen in the Playtest panel plays on from here. Again to stop it."
        yield self._on_page(
            "watch", "Watch a Bot", watch, shortcut="B", icon="mdi6.robot-outline", tip=tip
        )
        yield self._choice("ranking", "Show the Solver's Ranking", False, shortcut="S")

    def _fixtures(self) -> Iterator[Command]:
        yield self._on_page(
            "pin",
            "Pin the Route to the Level",
            partial(self._keep_play, script=False),
            lambda timeline: timeline.cursor > 0,
            shortcut="Ctrl+R",
            icon="mdi6.map-marker-path",
            tip="Keep the moves so far, their seed and their outcome. The checks replay them.",
        )
        yield self._on_page(
            "script",
            "Turn the Draws into Queues",
            partial(self._keep_play, script=True),
            lambda timeline: timeline.cursor > 0,
            shortcut="Ctrl+Shift+R",
            icon="mdi6.script-text-outline",
            tip="Paint this opening and queue what fell, so that it happens for every player.",
        )
        yield Command(
            "play.pinned",
            "Replay the Pinned Route",
            self._replay_pinned,
            shortcut="Shift+F5",
            needs=Needs.LEVEL,
            enabled=self._has_route,
        )
        yield Command(
            "play.unpin", "Unpin the Route", self._unpin, needs=Needs.LEVEL, enabled=self._has_route
        )

    def _tutorial(self) -> Iterator[Command]:
        def record(page: "PlayPage") -> None:
            page.tutor.set_recording(not page.tutor.recording)
            self._show_steps()

        def choose(page: "PlayPage") -> None:
            page.tutor.set_choosing(not page.tutor.choosing)

        recording = self._on_page(
            "record",
            "Record Steps",
            record,
            shortcut="T",
            icon="mdi6.record-circle-outline",
            tip="Each move that you make becomes a step of the level's tutorial.",
            checked=False,
        )
        keeping = self._on_page(
            "teach",
            "Make Steps of the Moves So Far",
            self._keep_tutorial,
            lambda timeline: timeline.cursor > 0,
            icon="mdi6.school-outline",
            tip="Every player then opens the level with these moves, on this deal.",
        )
        choosing = self._on_page(
            "bright",
            "Choose the Bright Cells",
            choose,
            icon="mdi6.spotlight-beam",
            tip="Click the cells that this step leaves bright.",
            checked=False,
        )
        deleting = self._on_page(
            "delete_step",
            "Delete the Step",
            lambda page: page.tutor.delete(),
            lambda timeline: bool(timeline.level.tutorial),
            icon="mdi6.trash-can-outline",
        )
        removing = Command(
            "play.untaught",
            "Remove the Tutorial",
            self._remove_tutorial,
            needs=Needs.LEVEL,
            enabled=lambda: bool(self._bench.document and self._bench.document.level.tutorial),
        )
        seeking = self._on_page(
            "find_seed",
            "Find a Seed…",
            self._find_seed,
            icon="mdi6.dice-multiple-outline",
            tip="Look for a deal with the move that you want to teach, or one on which the "
            "tutorial's steps work.",
        )
        choosing = replace(choosing, enabled=self._page_has(lambda page: page.tutor.can_choose))
        for command in (seeking, recording, keeping, choosing, deleting, removing):
            yield replace(command, submenu="Tutorial")

    def _choices(self) -> Iterator[Command]:
        tip = "Where pieces go, which spawn point feeds each cell, and cargo's way to an exit."
        yield self._choice(
            "flow",
            "Show the Flow",
            False,
            shortcut=("F", "Ctrl+F"),
            icon="mdi6.waves-arrow-right",
            tip=tip,
        )
        tip = "Off, each move of a timed game takes the level's seconds a move, as a bot's does."
        yield self._choice("real_clock", "Use the Real Clock", True, tip=tip)
        tip = "Five more moves, or their seconds, after running out."
        yield self._choice("offer_extra", "Offer Extra Moves", True, tip=tip)
        yield self._choice("reduced_motion", "Reduce Motion", False)

    def _on_page(
        self,
        name: str,
        title: str,
        act: Callable[["PlayPage"], object],
        when: Callable[["Timeline"], bool] = lambda _: True,
        **looks: Any,
    ) -> Command:
        def enabled() -> bool:
            page = self._playtest.page
            timeline = page.session.timeline if page else None
            return timeline is not None and when(timeline)

        def run() -> None:
            if page := self._playtest.page:
                act(page)

        return Command(f"play.{name}", title, run, needs=Needs.PLAY, enabled=enabled, **looks)

    def _page_has(self, what: Callable[["PlayPage"], object]) -> Callable[[], bool]:
        return lambda: bool((page := self._playtest.page) and what(page))

    def _choice(self, name: str, title: str, checked: bool, **looks: Any) -> Command:
        apply = self._playtest.apply_choices
        return Command(f"play.{name}", title, apply, needs=Needs.PLAY, checked=checked, **looks)

    def _keep_play(self, page: "PlayPage", *, script: bool) -> None:
        from tilewright.editor.features.playtest.fixtures import pin_route, script_draws

        session, document = page.session, page.session.document
        assert session.timeline is not None
        try:
            level = (script_draws if script else pin_route)(document.level, session.timeline)
        except ValueError as error:
            self._bench.notify(str(error), "warning")
            return
        document.edit("Turn the draws into queues" if script else "Pin the route", level)
        session.seek(len(level.route))
        kept = "Queued the draws of" if script else "Pinned"
        outcome = (level.route_outcome or "").replace("_", " ")
        self._bench.notify(
            f"{kept} {counted(len(level.route), 'move')}; outcome: {outcome}", "good"
        )

    def _keep_tutorial(self, page: "PlayPage") -> None:
        from tilewright.editor.features.playtest.fixtures import keep_tutorial

        document, timeline = page.session.document, page.session.timeline
        assert timeline is not None
        try:
            document.edit("Make a tutorial", keep_tutorial(document.level, timeline))
        except ValueError as error:
            self._bench.notify(str(error), "warning")
            return
        page.tutor.select(0)
        self._show_steps()

    def _find_seed(self, page: "PlayPage") -> None:
        from tilewright.editor.features.playtest.seeking import find_seed

        find_seed(self._bench, page, self._show_steps().tutorial.buttons["find_seed"])

    def _show_steps(self) -> "PlaytestPanel":
        panel = cast("PlaytestPanel", self._bench.panels.show("playtest"))
        panel.tabs.setCurrentWidget(panel.tutorial)
        return panel

    def _remove_tutorial(self) -> None:
        if document := self._bench.document:
            document.edit("Remove the tutorial", replace(document.level, tutorial=()))

    def _has_route(self) -> bool:
        return bool(self._bench.document and self._bench.document.level.route)

    def _unpin(self) -> None:
        if document := self._bench.document:
            document.edit("Unpin the route", replace(document.level, route=(), route_outcome=None))

    def _replay_pinned(self) -> None:
        if document := self._bench.document:
            level = document.level
            self._playtest.open_replay(level, level.seed, level.route, title="Pinned route")
