"""Plays a level many times, and sums up where the wins and losses come from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.analysis.margins import EXTRA_MOVES as EXTRA_MOVES
from tilewright.solver.analysis.margins import Margins, margins
from tilewright.solver.analysis.places import Heat, Leftover, heat_maps, leftovers
from tilewright.solver.analysis.plays import (
    Play,
    ended,
    lost,
    notable_plays,
    play_rows,
    require_objectives,
    suggest_stars,
)
from tilewright.solver.batch import DEFAULT_PLAYS
from tilewright.solver.batch.results import Curve
from tilewright.solver.batch.stats import wilson
from tilewright.solver.batch.survey import Survey, survey
from tilewright.solver.bots.boards import Rows
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.watch import Watch

RANGE_OF_PLAYERS = tuple(map(BotSpec, ("random", "greedy", "novice", "solver", "mcts")))
_SLOW_SHARE = 20  # mcts plays one game for so many of the others'
_LEAST_SLOW_PLAYS = 20


@dataclass(frozen=True)
class Player:
    """One bot's wins at every budget, up to well past the level's own."""

    bot: BotSpec
    curve: Curve
    win_rate: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class ObjectiveReport:
    name: str
    needed: int
    missing: float  # the share of losses in which it was not met
    only_missing: float  # and every other objective was
    short_by: int  # the median of what it still needed, where it was not met
    progress: NDArray[np.float64]  # the mean after each move, from move 0


@dataclass(frozen=True)
class Analysis:
    """Each histogram counts by its index: `moves_left[3]` plays were won with 3 moves left."""

    level: Level
    bot: BotSpec
    seed: int
    rows: Rows
    outcomes: Mapping[Outcome, int]
    moves_left: NDArray[np.int64]
    moves_short: NDArray[np.int64]  # lost plays, by the extra moves that would have won them
    objectives: tuple[ObjectiveReport, ...]
    heat: Mapping[Heat, Mapping[Cell, float]]  # only the maps that have something to show
    left: Mapping[str, Leftover]  # by element, the commonest first
    ever_expired: int  # plays that a countdown ends, given all the extra moves of `moves_short`
    choices: NDArray[np.int64]  # positions, by their legal swaps
    waves: NDArray[np.int64]  # moves, by their waves
    stars: tuple[int, int, int] | None
    notable: Mapping[str, Play]
    players: tuple[Player, ...]

    @property
    def plays(self) -> int:
        return len(self.rows)

    @property
    def wins(self) -> int:
        return self.outcomes.get(Outcome.WON, 0)

    @property
    def losses(self) -> int:
        """By moves or by a countdown. A play that got stuck, say, is neither a win nor a loss."""
        return self.outcomes.get(Outcome.LOST, 0) + self.expired

    @property
    def expired(self) -> int:
        return self.outcomes.get(Outcome.EXPIRED, 0)

    @property
    def capped(self) -> bool:
        """Whether a countdown ends most of the losses, or would if they were played on."""
        return 2 * self.ever_expired > self.losses

    @property
    def win_rate(self) -> float:
        return self.wins / self.plays

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.plays)

    @property
    def rescued(self) -> int:
        return int(self.moves_short[: EXTRA_MOVES + 1].sum())

    @property
    def typical_moves_left(self) -> int | None:
        return int(np.searchsorted(self.moves_left.cumsum(), self.wins / 2)) if self.wins else None

    @property
    def mean_choices(self) -> float:
        return _mean(self.choices)

    @property
    def mean_waves(self) -> float:
        return _mean(self.waves)

    @property
    def charges(self) -> float:
        return float(self.rows["charges"].mean())

    @property
    def reshuffles(self) -> float:
        return float(self.rows["reshuffles"].mean())

    @property
    def skill_gap(self) -> float | None:
        """The solver's win rate less the novice's."""
        solver, novice = self.player("solver"), self.player("novice")
        return solver.win_rate - novice.win_rate if solver and novice else None

    def restyled(self, level: Level) -> "Analysis":
        """In the names and pictures of a level that plays alike."""
        pairs = zip(self.objectives, level.objectives, strict=True)
        named = tuple(replace(report, name=level.describe(each)) for report, each in pairs)
        return replace(self, level=level, objectives=named)

    def player(self, name: str) -> Player | None:
        return next((player for player in self.players if player.bot.name == name), None)

    def play(self, index: int) -> Play:
        if not 0 <= index < self.plays:
            raise ValueError(f"there is no play {index}: they go from 0 to {self.plays - 1}")
        return Play.of(self.rows[index], self.level)


def analyse(
    level: Level,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    others: Sequence[BotSpec] = RANGE_OF_PLAYERS,
    threads: int | None = None,
    watch: Watch | None = None,
    on_partial: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """`bot` is studied in full. The `others` add their win curves, one partial result each."""
    require_objectives(level)
    watch, studied = watch or Watch(), make_bot(bot)

    rows = play_rows(level, plays, seed, studied, threads, watch.part(0, 0.15, "Playing"))
    part = watch.part(0.15, 0.3, "Mapping the board")
    seen = survey(level, plays=plays, seed=seed, bot=studied, threads=threads, watch=part)
    part = watch.part(0.3, 0.45, "Playing the losses on")
    longer = margins(level, studied, plays, seed, threads, part, closely=True)
    analysis = _sum_up(level, studied.spec, seed, rows, seen, longer)

    rest = [other for other in others if other.name != studied.spec.name]
    for index, other in enumerate(rest):
        if on_partial is not None:
            on_partial(analysis)
        games = plays
        if other.name == "mcts":
            games = min(plays, max(_LEAST_SLOW_PLAYS, plays // _SLOW_SHARE))
        start, end = (0.45 + 0.55 * (done / len(rest)) ** 2 for done in (index, index + 1))
        player = make_bot(other)
        part = watch.part(start, end, f"Playing {other.name}")
        added = _player(player.spec, margins(level, player, games, seed, threads, part))
        analysis = replace(analysis, players=(*analysis.players, added))
    return analysis


def _player(bot: BotSpec, longer: Margins) -> Player:
    wins, plays = longer.wins, longer.curve.plays
    return Player(bot, longer.curve, wins / plays, wilson(wins, plays))


def _sum_up(
    level: Level, bot: BotSpec, seed: int, rows: Rows, seen: Survey, longer: Margins
) -> Analysis:
    losses = rows[lost(rows)]
    outcomes = {outcome: int(ended(rows, outcome).sum()) for outcome in Outcome}
    return Analysis(
        level=level,
        bot=bot,
        seed=seed,
        rows=rows,
        outcomes={outcome: count for outcome, count in outcomes.items() if count},
        moves_left=np.bincount(np.array(list(seen.spare.elements()), np.int64)),
        moves_short=np.array([0, *longer.gains]),
        objectives=tuple(_report(level, i, losses, seen) for i in range(len(level.objectives))),
        heat=heat_maps(level, seen),
        left=leftovers(level, seen),
        ever_expired=longer.expired,
        choices=np.trim_zeros(seen.choices, "b"),
        waves=np.trim_zeros(seen.waves, "b"),
        stars=suggest_stars(rows),
        notable=notable_plays(rows, level),
        players=(_player(bot, longer),),
    )


def _report(level: Level, index: int, losses: Rows, seen: Survey) -> ObjectiveReport:
    objective = level.objectives[index]
    unmet = losses["remaining"][:, : len(level.objectives)] > 0
    missing = unmet[:, index]
    return ObjectiveReport(
        name=level.describe(objective),
        needed=level.needed(objective),
        missing=int(missing.sum()) / max(1, len(losses)),
        only_missing=int((missing & (unmet.sum(axis=1) == 1)).sum()) / max(1, len(losses)),
        short_by=round(np.median(losses["remaining"][missing, index])) if missing.any() else 0,
        progress=seen.progress[:, index],
    )


def _mean(histogram: NDArray[np.int64]) -> float:
    return float(np.arange(len(histogram)) @ histogram / max(1, histogram.sum()))
