"""Checks that play the level: its opening, its pinned route, and random games."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tilewright import solver
from tilewright.engine.certificate import BotSpec
from tilewright.engine.events import SpentQueue
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Level
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.batch.results import in_moves, without_gifts
from tilewright.solver.checks import masks
from tilewright.solver.checks.elements import cells_of
from tilewright.solver.checks.problem import Problem, Severity
from tilewright.solver.checks.prover import Verdict, is_scripted, prove
from tilewright.solver.watch import Watch
from tilewright.solver.wording import DEAD_ENDS, countdown, counted, dead_end, percent

if TYPE_CHECKING:
    from tilewright.engine.game import Game

TRIAL_MOVES = 50  # the length of a game in the trial, at most
_BATCH = 20
_TILES_A_PLAY = 5_000  # of work allowed; a board that hardly settles gets fewer plays
_OFTEN_DEAD = 1 / 25  # reshuffles a move; an open 8x8 board with six kinds has 1 in 670
_OFTEN_EXPIRED = 0.75  # of the plays; random swaps lose to any countdown that matters
_PROOF_NODES = 2_000
_EXTEND = "Extend that queue, or let the refill go on at random."


@dataclass(frozen=True)
class Trial:
    """How the board behaved under random swaps."""

    plays: int
    moves: int
    reshuffles: int
    stuck: int
    runaway: int
    queue_empty: int
    expired: int = 0

    def __str__(self) -> str:
        games = counted(self.plays, "random play")
        if not self.reshuffles:
            return f"The board needed no reshuffle in {games} ({counted(self.moves, 'move')})."
        every = max(1, round(self.moves / self.reshuffles))
        often = "on every move" if every == 1 else f"once in {every:,} moves"
        return f"The board goes dead about {often} ({games})."


def opening(game: "Game") -> Iterator[Problem]:
    level = game.level
    tiles = tuple(level.cells(level.kinds + DEALT))
    drawn = level.rules.opening == "settled" and not is_scripted(level)
    dealt = f" when dealt from seed {game.seed}" if drawn or masks.dealt(level) else ""
    if game.outcome is Outcome.STUCK:
        cause = f"The opening is stuck{dealt}: no layout of its tiles has a legal swap and no run."
        remedy = "Even out the kinds, add cells, or remove obstacles."
        yield Problem(Severity.ERROR, "stuck_opening", cause, remedy, tiles)
    elif spent := game.spent_queue:
        cause = f"A queue runs out {wording.spent(spent)} as the opening settles{dealt}."
        cells = (spent.spawn or level.routes.tops[spent.column],)
        yield Problem(Severity.ERROR, "opening_queue_empty", cause, _EXTEND, cells, _columns(spent))
    elif game.outcome is Outcome.RUNAWAY:
        cause = f"The opening never settles when played from seed {game.seed}."
        remedy = "Use more kinds, or even out their weights."
        yield Problem(Severity.ERROR, "opening_never_settles", cause, remedy, tiles)
    elif game.reshuffled_at_start:
        move = "swap or tap" if level.has_taps else "swap"
        mended = "dealt again" if level.rules.dead == "deal" else "reshuffled"
        cause = f"The opening has no legal {move}{dealt}, so it is {mended} before the first move."
        remedy = "Paint a tile one step away from a pair of its kind."
        yield Problem(Severity.WARNING, "dead_opening", cause, remedy, tiles)


def _columns(spent: SpentQueue) -> tuple[int, ...]:
    return () if spent.spawn else (spent.column,)


def route(game: "Game") -> Iterator[Problem]:
    """Plays the pinned route on `game`."""
    swaps, expected = game.level.route, game.level.route_outcome
    if not swaps:
        return
    accepted = [game.advance(swap) for swap in swaps]
    outcome, again = game.outcome, "Play the level and pin the route again, or unpin it."
    # A route may show a bad swap on purpose, as long as its last swap still ends it as meant.
    as_meant = accepted[-1] and outcome == (expected or Outcome.WON) != Outcome.PLAYING
    if as_meant:
        return
    last = max((number for number, taken in enumerate(accepted, 1) if taken), default=0)

    def swap_cells(number: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in sorted(set(swaps[number - 1])) if cell in game.level)

    if spent := game.spent_queue:
        yield Problem(
            Severity.ERROR,
            "route_queue_empty",
            f"The pinned route runs out of queue {wording.spent(spent)}, "
            f"in wave {spent.wave} of swap {last} ({swaps[last - 1]}).",
            _EXTEND,
            (*swap_cells(last), *filter(None, [spent.spawn])),
            _columns(spent),
        )
        return
    if not all(accepted):
        number = accepted.index(False) + 1
        over = number > last and outcome is not Outcome.PLAYING
        why = f"comes when the game is already {outcome}" if over else "is rejected"
        cause = f"Swap {number} of the pinned route ({swaps[number - 1]}) {why}."
        yield Problem(Severity.ERROR, "route_rejected", cause, again, swap_cells(number))
    if expected is not None and outcome != expected:
        cause = f"The pinned route ends as {outcome}, but it was pinned as {expected}."
        yield Problem(Severity.ERROR, "route_outcome", cause, again, swap_cells(len(swaps)))
    elif expected is None and outcome not in (Outcome.PLAYING, Outcome.WON):
        cause = f"The pinned route ends as {outcome}."
        yield Problem(Severity.WARNING, "route_outcome", cause, again, swap_cells(len(swaps)))


def puzzle(level: Level, watch: Watch) -> Iterator[Problem]:
    """A short search of a scripted level."""
    if not level.objectives:
        return
    proof = prove(level, nodes=_PROOF_NODES, watch=watch)
    if proof.verdict is Verdict.UNWINNABLE:
        remedy = "Extend the queues, add a move, or lower a count."
        if proof.endings[Outcome.EXPIRED]:
            remedy = f"On some {countdown(level)} runs out: start it higher, or lower a count."
        cause = "Every route was tried, and none wins."
        yield Problem(Severity.WARNING, "no_winning_route", cause, remedy)


def trial(level: Level, plays: int, watch: Watch) -> Trial:
    short = in_moves(without_gifts(level), min(level.moves_in(level.budget), TRIAL_MOVES))

    def batch(first: int, count: int) -> "solver.Simulation":
        return solver.simulate(
            short, plays=count, first=first, bot=BotSpec("random"), threads=1, watch=watch.quiet()
        )

    total = batch(0, min(plays, _BATCH))
    while total.plays < plays and total.tiles_cleared < plays * _TILES_A_PLAY:
        watch.report(total.plays / plays, "Playing")
        total += batch(total.plays, min(plays - total.plays, total.plays * 3))
    endings = Outcome.STUCK, Outcome.RUNAWAY, Outcome.QUEUE_EMPTY, Outcome.EXPIRED
    ended = (total.outcomes.get(outcome, 0) for outcome in endings)
    return Trial(total.plays, total.moves_played, total.reshuffles, *ended)


def behaviour(level: Level, seen: Trial) -> Iterator[Problem]:
    if seen.expired > _OFTEN_EXPIRED * seen.plays:
        share = f"{percent(seen.expired / seen.plays)} of {counted(seen.plays, 'random play')}"
        yield Problem(
            Severity.WARNING,
            "often_expires",
            f"{share} end when {countdown(level)} runs out.",
            "Start it at a higher number, or put it where shapes are easy to make.",
            cells_of([one for one in level.placed if level.rulebook[one.element].counts_down]),
        )
    if seen.reshuffles > _OFTEN_DEAD * seen.moves > 0:
        yield Problem(Severity.WARNING, "often_dead", str(seen), dead_end(level, Outcome.STUCK)[1])
    for count, code, outcome in (
        (seen.stuck, "gets_stuck", Outcome.STUCK),
        (seen.runaway, "never_settles", Outcome.RUNAWAY),
        (seen.queue_empty, "queue_runs_out", Outcome.QUEUE_EMPTY),
    ):
        if count:
            share = f"{percent(count / seen.plays)} of {counted(seen.plays, 'random play')}"
            said = f"{share} end {DEAD_ENDS[outcome]}."
            yield Problem(Severity.WARNING, code, said, dead_end(level, outcome)[1])
