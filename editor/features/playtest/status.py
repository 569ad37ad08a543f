"""The card that says what just happened, and offers more of what ran out: a queue, or moves."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from tilewright.editor.features.playtest.session import Session
from tilewright.editor.features.playtest.tutor import Tutor
from tilewright.editor.ui import art, widgets
from tilewright.editor.ui.board.loose import wall_across
from tilewright.editor.ui.scoreboard import words
from tilewright.editor.ui.scoreboard.terms import objectives_of
from tilewright.engine import Cell, Level, Outcome
from tilewright.engine.classic import CORE
from tilewright.engine.level import MAX_QUEUE
from tilewright.engine.mode import Mode, stars_earned
from tilewright.engine.spawning import with_spawn
from tilewright.resources.art.lanes import heads_column
from tilewright.resources.art.words import name_symbol
from tilewright.solver.wording import capitalised, counted, sentence

_PER_ROW = 5


class StatusCard(QFrame):
    queue_wanted = Signal(object)  # its spawn point

    def __init__(self, session: Session, tutor: Tutor, extend: QAction) -> None:
        super().__init__()
        self._session, self._tutor = session, tutor
        self._offered: Level | None = None
        widgets.set_role(self, "card")
        self.headline = widgets.label(wrap=True)
        self.headline.setStyleSheet("font-weight: 600")
        self.detail = widgets.label(role="muted", wrap=True)
        self.pieces: dict[str, QToolButton] = {}
        self._mend = QWidget()
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self.show_queue = QPushButton(flat=True)
        self.show_queue.clicked.connect(lambda: self.queue_wanted.emit(self._spent()))
        self.go_random = QPushButton("Refill at random instead", flat=True)
        self.go_random.clicked.connect(self._go_random)
        self.offer = widgets.button("", extend.trigger, "mdi6.plus-circle-outline")
        self.offer.setToolTip(extend.toolTip())
        mend = QVBoxLayout(self._mend)
        mend.setContentsMargins(0, 0, 0, 0)
        mend.setSpacing(0)
        mend.addLayout(self._grid)
        for button in (self.show_queue, self.go_random):
            mend.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 8, 10, 8)
        column.setSpacing(3)
        for widget in (self.headline, self.detail, self._mend, self.offer):
            column.addWidget(widget)
        self.say("Getting the rules ready…")

    def say(self, headline: str, detail: str = "", role: str | None = None) -> None:
        self.headline.setText(headline)
        widgets.set_role(self.headline, role)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))
        self._mend.hide()
        self.offer.hide()

    def refresh(self, doing: str = "") -> None:
        """`doing` is what plays or advises just now, if anything does."""
        session, timeline = self._session, self._session.timeline
        when = (
            f"Move {timeline.cursor}" if timeline is not None and timeline.cursor else "The opening"
        )
        if timeline is None:
            if not (cause := session.unplayable):
                return
            self.say("This level cannot be played yet", sentence(cause), "error")
        elif session.board.busy and session.rejected is None:
            held = (
                "Held at each wave. Go on with Next Wave (the . key)."
                if session.board.stepping
                else ""
            )
            self.say(doing or when, held)
        elif not session.at_rest and session.rejected is None:
            stage = session.stages[session.stage].name
            self.say(f"{when}: {stage.lower()}", "Press Ctrl+Right to play on.")
        elif (spent := timeline.game.spent_queue) is not None:
            name, again = capitalised(self._queue_name()), "move" if timeline.cursor else "opening"
            detail = f"Add a piece to it, and the {again} is played again:"
            self.say(f"{name} ran out in wave {spent.wave}", detail, "warning")
            self._offer_pieces(timeline.level)
        elif timeline.over:
            self._say_outcome()
        elif self._tutor.choosing:
            how = "Click or drag over cells, or use the arrows and Space. Esc ends it."
            self.say(f"Bright cells of step {timeline.cursor + 1}", how)
        elif self._tutor.recording and session.rejected is None:
            does = "replaces this step" if timeline.cursor < len(timeline.level.tutorial) else ""
            detail = f"Your next move {does or 'becomes a new step'}."
            self.say(f"Recording step {timeline.cursor + 1}", detail, "warning")
        elif (step := timeline.game.step) is not None and not self._tutor.recording:
            free = "" if session.rejected is None else " No move was spent."
            detail = f"Only {'a tap on ' * step.action.is_tap}{step.action} is allowed."
            self.say(doing or f"Tutorial, step {timeline.cursor + 1}", detail + free)
        elif session.rejected is not None:
            wall = wall_across(timeline.game.position, session.rejected)
            why = (
                f"The {timeline.level.rulebook[wall.element].called()} is in the way. "
                if wall
                else ""
            )
            what = "tap" if session.rejected.is_tap else "swap"
            self.say(f"{session.rejected} is not a legal {what}", f"{why}No move was spent.")
        else:
            self.say(doing or "Your move", self._news())

    def _say_outcome(self) -> None:
        timeline = self._session.timeline
        assert timeline is not None
        level, mode, game = timeline.level, timeline.mode, timeline.game
        won = game.outcome is Outcome.WON
        summary = f"{counted(game.position.score, 'point')} in {counted(timeline.cursor, 'move')}"
        if won and level.stars and mode is Mode.CAMPAIGN:
            summary += f": {counted(stars_earned(level, game.position.score, game.extra), 'star')}"
        detail = words.still_needed(level, mode, game.position) or f"{summary}."
        if mode is Mode.CAMPAIGN and not level.objectives:
            detail += " A level with no objectives is never won."
        if won and game.extra:
            detail += f" It took {words.extra(level, game.extra)}."
        role = "good" if won else "error" if objectives_of(level, mode) else None
        self.say(
            words.headline(level, mode, game.outcome, game.moves_played - game.extra), detail, role
        )
        if offer := self._session.offer:
            self.offer.setText(words.offer(level, offer))
            self.offer.show()

    def _news(self) -> str:
        session, timeline = self._session, self._session.timeline
        assert timeline is not None
        move = timeline.last_move
        if timeline.just_extended:
            stood = session.stages[-2].position == timeline.game.position
            taken = f"{words.extra(timeline.level, timeline.game.extra)} taken."
            return taken + " No swap was left, so the board was reshuffled." * (not stood)
        if timeline.cursor == timeline.steps_played < len(timeline.game.level.tutorial):
            return f"The tutorial ends early: step {timeline.cursor + 1} is not legal."
        if move is None:
            dead = "The opening had no legal swap, so it was reshuffled. "
            waits = timeline.seconds_left is not None and session.real_clock
            return (
                dead * timeline.game.reshuffled_at_start
                + "Click two neighbours, drag one, or use the arrows and Space."
                + " To fire a charge, click it, or press Space twice." * timeline.level.has_taps
                + " The clock starts with your first move." * waits
            )
        news = [f"{counted(move.refund, 'move')} won back."] if move.refund else []
        news += [f"{words.gain(timeline.game.level, move.gained)} gained."] if move.gained else []
        news += ["No swap was left, so the board was reshuffled."] if move.reshuffled else []
        return " ".join(news + [reason.text for reason in session.reasons[:1]])

    def _spent(self) -> Cell:
        timeline = self._session.timeline
        assert timeline is not None and timeline.spent_at is not None
        return timeline.spent_at

    def _queue_name(self) -> str:
        cell = self._spent()
        if heads_column(self._session.document.level, cell):
            return f"column {cell.col + 1}'s queue"
        return f"the queue at {cell}"

    def _offer_pieces(self, level: Level) -> None:
        self.show_queue.setText(f"Show {self._queue_name()}")
        self._mend.show()
        old, self._offered = self._offered, level
        if old is not None and _looks(old) == _looks(level):
            return
        for button in self.pieces.values():
            button.hide()
            button.deleteLater()
        self.pieces = {}
        for place, symbol in enumerate(level.kinds + CORE):
            name = name_symbol(level, symbol)
            button = widgets.icon_button("mdi6.plus", f"Add {name}", partial(self._extend, symbol))
            button.setIcon(art.piece_icon(level, symbol))
            button.setIconSize(QSize(26, 26))
            self._grid.addWidget(button, *divmod(place, _PER_ROW))
            self.pieces[symbol] = button

    def _extend(self, symbol: str) -> None:
        document, cell = self._session.document, self._spent()
        spawn = document.level.routes.spawns[cell]
        longer = replace(spawn, queue=(spawn.queue + symbol)[:MAX_QUEUE])
        document.edit(f"Extend {self._queue_name()}", with_spawn(document.level, cell, longer))

    def _go_random(self) -> None:
        document = self._session.document
        refill = replace(document.level.refill, then="random")
        document.edit("Refill at random", replace(document.level, refill=refill))


def _looks(level: Level) -> object:
    return level.kinds, level.palette, level.rulebook
