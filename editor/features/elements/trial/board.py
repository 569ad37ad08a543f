"""A level played on the spot, by the designer or by a bot."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tilewright import engine
from tilewright.editor.frame.jobs import Jobs, Latest
from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import BoardView, SwapMarks
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.objectives import ObjectiveList
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine.grid import Swap
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.engine.position import Outcome
from tilewright.levels.errors import explain
from tilewright.solver import bots
from tilewright.solver.wording import counted

_PAUSE_MS = 350
_BELOW_BOARD = 210


class Trial(QWidget):
    """It knows nothing of what the level is meant to show, but marks its route's first move."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.level: Level | None = None
        self.game: engine.Game | None = None
        self._seed = 0
        self._engine = jobs.engine
        self._work = Latest(jobs, self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._think)
        self.board = BoardView(rulers=False, queues=False, navigable=False, see_through=True)
        self.board.setAccessibleName("Trial board")
        self.board.swap_requested.connect(self._play)
        self.board.move_finished.connect(self._settle)
        self.bot = widgets.button("Let a Bot Play", self._toggle_bot, "mdi6.robot-outline")
        self.bot.setCheckable(True)
        self.again = widgets.button("Restart", self.restart, "mdi6.restart", "Deal a new board.")
        self.show_me = widgets.button("Play the Marked Move", self._demonstrate, "mdi6.play")
        self.standing = widgets.label(role="muted")
        self.objectives = ObjectiveList(28)
        self.remark = widgets.label(role="muted", wrap=True)
        heading = row(widgets.label("Try it", "heading"), None, self.standing)
        buttons = row(self.bot, self.again, grow=self.bot)
        below = self.objectives, self.show_me, buttons, self.remark
        self.setLayout(column(heading, self.board, *below, None))

    def show_level(self, level: Level) -> None:
        """A game goes on if only names and pictures have changed."""
        old, self.level = self.level, level
        if level == old:
            return
        if old is None or self.game is None or play_hash(old) != play_hash(level):
            self._deal()
        else:
            self.objectives.show_objectives(level, level.objectives)
            self.board.show_position(level, self.game.position)
            self._settle()

    def restart(self) -> None:
        self._seed += 1
        self._deal()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.board.setFixedHeight(max(120, min(self.width(), self.height() - _BELOW_BOARD)))

    def hideEvent(self, event: QHideEvent) -> None:
        self.bot.setChecked(False)

    def _deal(self) -> None:
        if (level := self.level) is None:
            return
        self.game = None
        self.show_me.setVisible(bool(level.route))
        self._pause.stop()
        self._work.cancel()
        self.board.accept_swaps = False
        self.board.show_level(level)
        self.objectives.show_objectives(level, level.objectives)
        self._report()
        if not self._engine.ready:
            self._work.start("Loading", lambda _: None, on_done=lambda _: self._deal(), quiet=True)
            return
        try:
            self.game = engine.Game(level, self._seed)
        except ValueError as error:
            self._fail(error)
        else:
            self.board.show_position(level, self.game.position)
            self._settle()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, ValueError):
            raise error
        self.bot.setChecked(False)
        self._say(f"This board cannot be played: {explain(error)}", "warning")

    def _play(self, swap: Swap) -> None:
        if self.game is not None and self.game.outcome is Outcome.PLAYING:
            self._work.cancel()
            self.board.set_overlay("first", None)
            self.board.animate(self.game.play(swap))

    def _demonstrate(self) -> None:
        if self.game is not None and (self.game.moves_played or self.board.busy):
            self.restart()
        if swap := self._marked():
            self._play(swap)

    def _marked(self) -> Swap | None:
        game = self.game
        return next(iter(game.level.route), None) if game and not game.moves_played else None

    def _settle(self) -> None:
        playing = self.game is not None and self.game.outcome is Outcome.PLAYING
        self.board.accept_swaps = playing
        if not playing:
            self.bot.setChecked(False)
        elif self.bot.isChecked():
            self._pause.start()
        self._report()

    def _toggle_bot(self) -> None:
        if self.game is None or not self.bot.isChecked():
            return
        if self.game.outcome is Outcome.PLAYING:
            self._think()
        else:
            self.restart()

    def _think(self) -> None:
        if self.game is None or self.board.busy or not self.bot.isChecked():
            return
        game = self.game.copy()
        if game.outcome is Outcome.PLAYING:
            self._work.start(
                "Thinking",
                lambda _: bots.hint(game),
                on_done=self._play,
                on_error=self._fail,
                quiet=True,
            )

    def _report(self) -> None:
        game, marked = self.game, self._marked()
        self.board.set_overlay("first", SwapMarks([marked]) if marked else None)
        if game is None:
            self.standing.clear()
            self._say("Loading the rules…")
            return
        self.objectives.show_progress(game.position)
        left, score = counted(game.moves_left or 0, "move"), counted(game.position.score, "point")
        self.standing.setText(f"{left} left, {score}")
        if game.outcome is Outcome.PLAYING:
            taps = ", or tap a charge" * game.level.has_taps
            self._say(f"Drag a tile onto its neighbour{taps}. This board follows each change.")
        elif game.outcome is Outcome.WON:
            self._say(f"Won in {counted(game.moves_played, 'move')}.", "good")
        else:
            self._say(f"{words.headline(game.level, Mode.CAMPAIGN, game.outcome)}.", "warning")

    def _say(self, text: str, role: str = "muted") -> None:
        self.remark.setText(text)
        widgets.set_role(self.remark, role)
