"""From a chosen mode or level to its run, and from its end to what comes next."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from tilewright.editor.game.dress import dressed
from tilewright.editor.game.host import Host
from tilewright.editor.game.look.sheet import Choice
from tilewright.editor.game.progress import PACK_MODES, index_of, pack_key, what_changed
from tilewright.editor.game.run import Run
from tilewright.editor.game.screens.daily import day_name
from tilewright.editor.game.screens.game import GameScreen
from tilewright.editor.game.screens.result import Result
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.terms import SCORE_MODES
from tilewright.engine import Level, Outcome
from tilewright.engine.identity import play_hash
from tilewright.engine.level import DEALT
from tilewright.engine.mode import ENDLESS_START, Mode, under_mode
from tilewright.levels.attempts import Attempt
from tilewright.levels.errors import FileError
from tilewright.solver.wording import counted

# Always the same, so that best scores compare.
OPEN_BOARD = Level(board=(DEALT * 8,) * 8, moves=ENDLESS_START, name="Open board")


class Director(QObject):
    """Needs the engine to be ready."""

    started = Signal()  # the game screen is to be shown
    returned = Signal(object, object)  # to a mode's own screen, at a level of the pack or None

    def __init__(self, host: Host, screen: GameScreen) -> None:
        super().__init__(screen)
        self._host, self._screen = host, screen
        self._best: int | None = None  # as it stood before this run
        self._practice = False  # a Daily that has its result already
        screen.ended.connect(self._show_result)
        screen.give_up_wanted.connect(self._ask_to_give_up)
        screen.left.connect(self._leave)

    def explain_change(self, mode: Mode, then: Callable[[], object]) -> None:
        """Go on, once a saved run that can no longer be played has been explained and ended."""
        saved = self._saved(mode)
        if saved is None or not (change := what_changed(saved, self._host.pack)):
            then()
            return

        def end() -> None:
            self._host.saves.finish(saved)
            then()

        self._host.sheet.open(
            "This run cannot go on",
            f"{change} The {counted(len(saved.route), 'move')} that you made would no longer play "
            "the same, so it has to start afresh. The rest of your progress is kept.",
            [("Start afresh", end), ("Not now", partial(self.returned.emit, None, None))],
        )

    def play_for_score(self, mode: Mode) -> None:
        if not self._resume(self._saved(mode)):
            self._begin(under_mode(OPEN_BOARD, mode), mode)

    def play_daily(self, level: Level, day: date) -> None:
        if not self._resume(self._saved(Mode.DAILY)):
            self._begin(level, Mode.DAILY, day=day)

    def play_level(self, mode: Mode, index: int) -> None:
        self.explain_change(mode, partial(self._play_level, mode, index))

    def _play_level(self, mode: Mode, index: int) -> None:
        host, saved = self._host, self._saved(mode)
        if saved is not None and index_of(host.pack, saved) == index:
            if self._resume(saved):
                return
        elif saved is not None and saved.route:

            def give_up() -> None:
                host.saves.finish(saved)
                self._play_level(mode, index)

            text = f"You are {counted(len(saved.route), 'move')} into “{_title(saved)}”."
            choices = [("Give it up and play", give_up), ("Keep it", lambda: None)]
            host.sheet.open("Give up the run in progress?", text, choices)
            return
        try:
            level = host.pack.level(index)
            if not level.objectives:
                self._pass(index)
            self._begin(level, mode, file=host.pack.entries[index].file)
        except ValueError as error:  # malformed, a fault in its flow, or a run in its opening
            self._pass(index)
            cause = error.problems[0] if isinstance(error, FileError) else error
            text = f"{host.pack.entries[index].file}: {cause}. It does not hold you back."
            back = partial(self.returned.emit, mode, min(index + 1, len(host.pack.entries) - 1))
            host.sheet.open("This level cannot be played", text, [("OK", back)])

    def _pass(self, index: int) -> None:
        """A level that nobody can win must not keep the next one shut."""
        host, records = self._host, self._host.saves.records()
        records.of_level(pack_key(host.pack), host.pack.entries[index].file).passed = True
        host.saves.save_records(records)

    def _saved(self, mode: Mode) -> Attempt | None:
        return self._host.saves.run(mode, pack_key(self._host.pack) if mode in PACK_MODES else "")

    def _resume(self, saved: Attempt | None) -> bool:
        if saved is None:
            return False
        try:
            # A save holds no pictures.
            host, index = self._host, self._index(saved)
            like = host.rulebook if index is None else host.pack.level(index).rulebook
            run = Run(replace(saved, level=dressed(saved.level, like)), host.saves)
        except ValueError as error:
            self._host.saves.set_aside_run(saved, str(error))
            return False
        self._show(run, self._best_of(saved))
        return True

    def _begin(self, level: Level, mode: Mode, file: str = "", day: date | None = None) -> None:
        host = self._host
        attempt = Attempt(
            id=secrets.token_hex(8),
            player=self._player(),
            pack=pack_key(host.pack) if file else "",
            file=file,
            day=day,
            level=level if file else dressed(level, host.rulebook),
            level_hash=play_hash(level),
            mode=mode,
            seed=level.seed if mode is Mode.DAILY else host.world.new_seed(),
            started=host.world.now().replace(microsecond=0),
        )
        best = self._best_of(attempt)
        self._show(Run(attempt, host.saves), best)

    def _player(self) -> str:
        """A name is made up if none is given, to tell one playtester's log from another's."""
        settings = self._host.saves.settings()
        if not settings.name:
            settings = structs.replace(settings, name=f"Player {secrets.token_hex(2).upper()}")
            self._host.saves.save_settings(settings)
        return settings.name

    def _best_of(self, attempt: Attempt) -> int | None:
        records = self._host.saves.records()
        if attempt.mode is not Mode.CAMPAIGN:
            return records.best.get(attempt.mode)
        record = records.of_level(attempt.pack, attempt.file)
        return record.score if record.level_hash == attempt.level_hash else None

    def _show(self, run: Run, best: int | None) -> None:
        attempt, self._best = run.attempt, best
        self._practice = attempt.day in self._host.saves.records().daily
        where = words.MODE_NAMES[attempt.mode]
        if (index := self._index(attempt)) is not None:
            where += f"  ·  level {index + 1:,}"
        elif attempt.mode in SCORE_MODES:
            where = "For the best score"
        self._screen.put_away()
        self.started.emit()
        self._screen.begin(run, where + "  ·  for fun" * self._practice, _title(attempt), best)

    def _index(self, attempt: Attempt) -> int | None:
        return index_of(self._host.pack, attempt) if attempt.mode in PACK_MODES else None

    def _leave(self, onward: bool = False) -> None:
        if (run := self._screen.run) is not None:
            index = None if onward else self._index(run.attempt)
            self._screen.put_away()
            self.returned.emit(run.attempt.mode, index)

    def _ask_to_give_up(self) -> None:
        run, give_up = self._screen.run, self._screen.give_up
        assert run is not None
        if run.attempt.mode is Mode.DAILY and not self._practice:
            text = "What you have now becomes your result for the day."
            choices = [("Keep playing", self._screen.pause), ("Give up", give_up)]
            self._host.sheet.open("Give up this Daily?", text, choices, escape=0)
        else:
            give_up()

    def _show_result(self) -> None:
        host, run = self._host, self._screen.run
        assert run is not None
        attempt, still = run.attempt, host.saves.settings().reduced_motion
        level, mode, won = attempt.level, attempt.mode, attempt.outcome is Outcome.WON
        title = words.headline(
            level, mode, attempt.outcome, len(attempt.route) - attempt.extra_moves
        )
        text = words.still_needed(level, mode, run.game.position)
        if attempt.day is not None:
            title = title if won else f"{attempt.met} of {len(level.objectives)} objectives met"
            day = day_name(attempt.day)
            kept = "Your first result for {} stands." if self._practice else "Your result for {}."
            text = f"{text}\n{kept.format(day)}".strip()
        index = self._index(attempt)
        if won and index == len(host.pack.entries) - 1:
            text = "That was the pack's last level. Thank you for playing!"
        result = Result(run, self._best, still)
        ways = self._ways_on(attempt, index)
        if run.offer:
            ways = [(name, partial(_declining, run, then)) for name, then in ways]
            ways.insert(0, (words.offer(level, run.offer), self._screen.take_offer))
        host.sheet.open(title, text, ways, body=result)
        host.sheet.hold_off_space(host.world.seconds)
        if (won or result.new_best) and not still:
            host.sheet.celebrate(level)

    def _ways_on(self, attempt: Attempt, index: int | None) -> list[Choice]:
        mode, won = attempt.mode, attempt.outcome is Outcome.WON
        if mode is Mode.DAILY:
            return [("Done", self._leave)]
        if index is None:
            return [("Play again", partial(self.play_for_score, mode)), ("Menu", self._leave)]
        ways: list[Choice] = [
            ("Play again" if won else "Try again", partial(self.play_level, mode, index)),
            ("Map", partial(self._leave, onward=won)),
        ]
        if won and index + 1 < len(self._host.pack.entries):
            ways.insert(0, ("Next level", partial(self.play_level, mode, index + 1)))
        return ways


def _declining(run: Run, then: Callable[[], object]) -> None:
    run.decline_offer()
    then()


def _title(attempt: Attempt) -> str:
    if attempt.day is not None:
        return day_name(attempt.day, "d MMMM")
    if attempt.mode in SCORE_MODES:
        return words.MODE_NAMES[attempt.mode]
    return attempt.level.name or attempt.file.removesuffix(".json")
