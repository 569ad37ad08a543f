"""The board in play, its scoreboard and the pause."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from tilewright.editor.frame.jobs import Latest
from tilewright.editor.game.host import Host
from tilewright.editor.game.look.controls import Card, bare_column, button, scrolling
from tilewright.editor.game.run import Run
from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardView
from tilewright.editor.ui.board.coach import Coach
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.clock import Stopwatch
from tilewright.editor.ui.scoreboard.terms import moves_during
from tilewright.editor.ui.scoreboard.view import Scoreboard
from tilewright.engine import Swap
from tilewright.engine.events import Bonus, Move, Wave
from tilewright.solver import bots
from tilewright.solver.wording import counted

_CARD_WIDTH, _CARD_MARGINS = 310, 44
_LONG_TITLE = 30  # characters
_RESULT_DELAY_MS = 450  # for the last pieces to be seen landing
_CLOCK_SAVED_EVERY = 1.0  # seconds: the most that killing the process can win back


class GameScreen(QWidget):
    ended = Signal()  # the run is over, and its last move has been shown
    give_up_wanted = Signal()
    left = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.run: Run | None = None
        self._clock_saved = 0.0
        self._moves_shown: int | None = None  # the game's own are ahead of an animation
        self._bonus_moves = 0  # that the end bonus has been seen to spend
        self._hinting = Latest(host.jobs, self)
        self._stopwatch = Stopwatch(self, host.world.seconds)
        self._stopwatch.passed.connect(self._spend)
        self._ending = QTimer(self, singleShot=True)
        self._ending.timeout.connect(self.ended)
        self.board = BoardView(rulers=False, queues=False, navigable=False, see_through=True)
        self.coach = Coach(self.board)
        self.board.swap_requested.connect(self._swap)
        self.board.wave_shown.connect(self._show_wave)
        self.board.bonus_shown.connect(self._show_bonus)
        self.board.move_finished.connect(self._settle)
        self.board.opening_finished.connect(self._opened)
        self.scoreboard = Scoreboard(large=True)
        self.where = widgets.label(role="muted")
        self.title = widgets.label(role="title", wrap=True)
        self.news = widgets.label(role="good", wrap=True)
        self.rules = widgets.label(role="muted", wrap=True)
        self.hint_button = button("Hint", self.hint, "mdi6.lightbulb-on-outline")
        self.pause_button = button("Pause", self.pause, "mdi6.pause")

        self.news.setFixedHeight(44)
        self._about = about = QWidget()
        column = bare_column(about, 2)
        for widget, gap in ((self.where, 0), (self.title, 12), (self.scoreboard, 12)):
            column.addWidget(widget)
            column.addSpacing(gap)
        column.addWidget(self.news)
        column.addStretch()
        column.addWidget(self.rules)
        buttons = QHBoxLayout()
        for each, key in ((self.hint_button, "H"), (self.pause_button, "Esc")):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setToolTip(f"{each.text()} ({key})")
            buttons.addWidget(each)
        self._card = card = Card(scrolling(about))
        card.column.addLayout(buttons)
        card.setFixedWidth(_CARD_WIDTH)
        side = QVBoxLayout()
        side.addStretch(1)
        side.addWidget(card, 100)
        side.addStretch(2)
        page = QHBoxLayout(self)
        page.setContentsMargins(24, 24, 24, 24)
        page.setSpacing(18)
        page.addLayout(side)
        page.addWidget(self.board, 1)
        self.setFocusProxy(self.board)

    def begin(self, run: Run, where: str, title: str, best: int | None) -> None:
        self.run, attempt = run, run.attempt
        self._bonus_moves = 0
        settings = self._host.saves.settings()
        self.where.setText(where)
        self.title.setText(title)
        widgets.set_role(self.title, "title" if len(title) <= _LONG_TITLE else "heading")
        self.rules.setText(words.rules(attempt.level, attempt.mode))
        self.news.setText("" if best is None else f"Your best: {best:,}")
        self.scoreboard.show_level(attempt.level, attempt.mode, attempt.extra_moves)
        # Cascades take time off the clock, so timed scores compare only at one speed.
        self.board.speed = settings.speed if run.limit is None else 1
        self.board.reduced_motion = settings.reduced_motion
        self.board.show_position(attempt.level, run.game.position)
        self._clock_saved = attempt.seconds
        self._show_rest()
        opening = run.game.opening
        if opening is not None and len(opening.waves) and not (attempt.route or attempt.seconds):
            self.board.animate_opening(opening, run.game.position)
            self.scoreboard.show_position(opening.before)
            self.coach.show(None)
        self._fit_card()
        if run.limit is None or run.over:
            self._resume()
        else:
            self.pause()

    def hint(self) -> None:
        if self.run is None or not self.board.accept_swaps or self.board.busy:
            return
        run, game = self.run, self.run.game.copy()

        def show(swap: Swap) -> None:
            if run.game.step is None:  # or it tells nothing new
                run.count_hint()
            self.board.show_hint(swap)
            self.board.setAccessibleDescription(words.hint(swap))

        self._hinting.start("Hint", lambda _: bots.hint(game), on_done=show, quiet=True)
        self.board.setFocus()

    def pause(self) -> None:
        self._stopwatch.read()
        run = self.run
        if run is None or run.over or self._host.sheet.isVisible():
            return
        self.halt()
        self.board.set_covered(run.limit is not None, "")
        fresh = run.limit is not None and not run.attempt.seconds and not run.attempt.route
        text = "Your run is saved, so you can leave and come back to it."
        if run.seconds_left is not None:
            until = "start" if fresh else "resume"
            text = (
                f"{words.clock(run.seconds_left)} on the clock. The board shows when you {until}."
            )
        choices = [("Give up", self.give_up_wanted.emit)] * (not fresh)
        self._host.sheet.open(
            "Ready?" if fresh else "Paused",
            text,
            [("Start" if fresh else "Resume", self._resume), *choices, ("Leave", self.left.emit)],
            escape=-1 if fresh else 0,
        )

    def halt(self) -> None:
        """Stop the clock and the board, and save the time played."""
        self._stopwatch.stop()
        self._hinting.cancel()
        self._ending.stop()
        self.board.paused, self.board.accept_swaps = True, False
        if self.run is not None:
            self.run.save()

    def give_up(self) -> None:
        """A move that was paused in mid-cascade counts in full, so the scoreboard catches up."""
        if self.run is not None:
            self.run.give_up()
            self._show_rest()
            self.ended.emit()

    def take_offer(self) -> None:
        run = self.run
        assert run is not None
        news = f"{words.offer(run.attempt.level, run.offer)}!"
        if run.take_offer():
            news += " The board was laid out again."
        self.news.setText(news)
        self.scoreboard.show_level(run.attempt.level, run.attempt.mode, run.attempt.extra_moves)
        self.board.show_position(run.attempt.level, run.game.position)
        self._show_rest()
        self._resume()

    def put_away(self) -> None:
        self.halt()
        self.coach.show(None)
        if self.run is not None:
            self.run.decline_offer()
            self.board.show_position(self.run.attempt.level, self.run.game.position)
        self.run = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_P):
            if not event.isAutoRepeat():
                self.pause()
        elif event.key() == Qt.Key.Key_H:
            self.hint()
        else:
            super().keyPressEvent(event)

    def _fit_card(self) -> None:
        """As tall as what it holds; it scrolls only where the window is lower than that."""
        for layout in self._about.findChildren(QLayout)[::-1]:
            layout.invalidate()
        about = self._about.heightForWidth(_CARD_WIDTH - _CARD_MARGINS)
        self._card.setMaximumHeight(
            about + self.hint_button.sizeHint().height() + _CARD_MARGINS + 12
        )

    def _resume(self) -> None:
        assert self.run is not None
        self.board.set_covered(False, "")
        if self.coach.step is not None:
            self.coach.insist()
        self.board.paused, self.board.accept_swaps = False, not self.run.over
        self.board.setFocus()
        if self.run.attempt.route or not self.board.busy:  # an opening takes no time off the clock
            self._stopwatch.start()
        self._end_if_over()

    def _opened(self) -> None:
        self._show_rest()
        if self.run is not None and not self.board.paused:
            self._resume()

    def _swap(self, swap: Swap) -> None:
        self._stopwatch.read()  # time may have ended since the last tick
        if self.run is None or self.run.over:
            return
        move = self.run.play(swap)
        self.board.animate(move)
        if move.accepted:
            self._hinting.cancel()
            self._clock_saved = self.run.attempt.seconds
            self.news.clear()
            self.coach.show(None)
            self._moves_shown = moves_during(move)
            self._show_budget()
        elif self.run.game.step is not None:
            self.news.setText("Make the move that is shown.")
            self.coach.insist()

    def _spend(self, seconds: float) -> None:
        run = self.run
        if run is None or run.over:
            return
        run.spend(seconds)
        if run.limit is None:
            return
        self._show_budget()
        if run.over:
            self._end_if_over()
        elif run.attempt.seconds - self._clock_saved >= _CLOCK_SAVED_EVERY and not self.board.busy:
            self._clock_saved = run.attempt.seconds
            run.save()

    def _show_wave(self, wave: Wave) -> None:
        self.scoreboard.show_position(wave.after)

    def _show_bonus(self, bonus: Bonus) -> None:
        self.scoreboard.show_position(bonus.after)
        self._bonus_moves += bonus.moves
        if self._bonus_moves:
            self.news.setText(f"Done, with {counted(self._bonus_moves, 'move')} to spare!")
        self._show_budget()

    def _settle(self, move: Move) -> None:
        self._show_rest()
        if move.reshuffled:
            self.news.setText("No swap was left, so the board was laid out again.")
        elif move.refund:
            self.news.setText(f"{counted(move.refund, 'move')} won back!")
        elif move.gained and self.run is not None:
            self.news.setText(f"{words.gain(self.run.game.level, move.gained)} gained!")
        self._end_if_over()

    def _show_rest(self) -> None:
        if self.run is not None:
            game, over = self.run.game, self.run.over
            self.scoreboard.show_position(game.position)
            self.coach.show(
                None if over else game.step, game.moves_played + 1, len(game.level.tutorial)
            )
            self._moves_shown = game.moves_left
            self._show_budget()

    def _show_budget(self) -> None:
        if (run := self.run) is not None:
            moves = self._moves_shown and max(0, self._moves_shown - self._bonus_moves)
            self.scoreboard.show_budget(moves, run.seconds_left, run.game.moves_played)

    def _end_if_over(self) -> None:
        if self.run is not None and self.run.over:
            self._stopwatch.stop()
            self.board.accept_swaps = False
            if not self.board.busy:
                self._ending.start(round(_RESULT_DELAY_MS / self.board.speed))
