"""Advice on the next swap, worked out on a worker."""

from PySide6.QtCore import QObject, Signal

from tilewright.editor.features.playtest.session import Session
from tilewright.editor.frame.jobs import Jobs, Latest
from tilewright.editor.ui.board import SwapMarks
from tilewright.editor.ui.board.loose import is_one_way
from tilewright.engine import Swap
from tilewright.solver import bots

Ranking = list[tuple[Swap, float]]

_MARKED = 5  # more arrows would hide the board


class Advisor(QObject):
    """The hint, and the solver's ranking of the swaps at the cursor."""

    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self.ranks = False
        self.ranking: Ranking = []
        self.hinted: Swap | None = None
        self._session = session
        self._hinting, self._ranking = Latest(jobs, self), Latest(jobs, self)
        session.moved.connect(self._rank)
        session.changed.connect(self._mark)

    def hint(self) -> None:
        session = self._session
        if session.timeline is not None and session.awaits_swap:
            game = session.timeline.game.copy()
            self._hinting.start(
                "Hint", lambda _: bots.hint(game), on_done=self.point_at, quiet=True
            )

    def point_at(self, swap: Swap) -> None:
        if self._session.awaits_swap:
            self.hinted = swap
            self._session.board.show_hint(swap)
            self.changed.emit()

    def set_ranks(self, ranks: bool) -> None:
        if ranks != self.ranks:
            self.ranks = ranks
            self._rank()

    def _rank(self) -> None:
        self._hinting.cancel()
        self._ranking.cancel()
        if self.hinted or self.ranking:
            self.hinted = None
            self._take([])
        timeline = self._session.timeline
        if self.ranks and timeline is not None and not timeline.over:
            game = timeline.game.copy()
            self._ranking.start(
                "Ranking", lambda _: bots.rank_swaps(game), on_done=self._take, quiet=True
            )

    def _take(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self._mark()
        self.changed.emit()

    def _mark(self) -> None:
        best = self.ranking[:_MARKED] if self._session.awaits_swap else []
        board = self._session.board
        marks = SwapMarks(
            [swap for swap, _ in best],
            labels=[str(place) for place in range(1, len(best) + 1)],
            weights=[1 - place / _MARKED for place in range(len(best))],
            one_way=[swap for swap, _ in best if is_one_way(board.level, board.position, swap)],
        )
        board.set_overlay("ranking", marks if best else None)
