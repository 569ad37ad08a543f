"""Edits that keep a play in its level: as a pinned route, a tutorial or scripted queues. No Qt."""

from collections import defaultdict
from dataclasses import replace

from tilewright import engine  # its Game brings in Numba, so that waits until it is used
from tilewright.editor.edits.tutorials import record
from tilewright.editor.features.playtest.timeline import Timeline
from tilewright.editor.ui.scoreboard.draws import queueable
from tilewright.engine import Cell, Level
from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.flow import MAX_QUEUED
from tilewright.engine.level import DEALT, MAX_QUEUE, MAX_ROUTE
from tilewright.engine.mode import Mode
from tilewright.engine.placing import with_placed
from tilewright.engine.spawning import with_spawn


def pin_route(level: Level, timeline: Timeline) -> Level:
    """The level with the moves up to the cursor as its route, and the outcome that they give."""
    route = timeline.played
    if timeline.mode is not Mode.CAMPAIGN:
        raise ValueError("A pinned route is replayed under Campaign rules; play it under those.")
    if timeline.game.extra:
        raise ValueError("A pinned route has no extra moves. Rewind to before they were taken.")
    if level.tutorial and timeline.seed != level.seed:
        raise ValueError(f"The tutorial needs the level's seed; play with seed {level.seed}.")
    if len(route) > MAX_ROUTE:
        raise ValueError(f"A route holds at most {MAX_ROUTE:,} swaps.")
    # Check has no real clock, so the outcome to expect is the one at the bots' pace.
    replayed = engine.Game(level, timeline.seed)
    if not all(map(replayed.advance, route)):
        raise ValueError(
            f"At {level.rules.seconds_per_move:g} seconds a move, time ends after move "
            f"{replayed.moves_played}. Rewind to there, or lower the level's seconds a move."
        )
    outcome = replayed.outcome.value
    return replace(level, seed=timeline.seed, route=route, route_outcome=outcome)


def keep_tutorial(level: Level, timeline: Timeline) -> Level:
    """The level with the moves up to the cursor as its first steps, and their seed as its own."""
    if timeline.mode is not Mode.CAMPAIGN:
        raise ValueError("A tutorial is recorded under Campaign rules; play it under those.")
    if timeline.game.extra:
        raise ValueError("A tutorial has no extra moves. Rewind to before they were taken.")
    if (level.tutorial or level.route) and timeline.seed != level.seed:
        held = "tutorial" if level.tutorial else "pinned route"
        raise ValueError(f"The {held} needs the level's seed; play with seed {level.seed}.")
    return replace(record(level, timeline.moves()), seed=timeline.seed)


def script_draws(level: Level, timeline: Timeline) -> Level:
    """The level with this play's opening painted, its draws queued and its route pinned."""
    drawn: defaultdict[Cell, str] = defaultdict(str)
    for wave in timeline.waves(timeline.cursor):
        for cell, piece in queueable(level, wave):
            # Any tile will do, where a dispenser's charge with no kind took its place.
            drawn[cell] += level.kinds[0] if piece == DEALT else piece
    queued = level
    for cell, pieces in sorted(drawn.items()):
        # A play draws from the queue first, so the longer of the two holds the other. With tiles
        # off, a longer queue would give tiles where this play had none.
        if (spawn := level.routes.spawns[cell]).tiles and len(pieces) > len(spawn.queue):
            queued = with_spawn(queued, cell, replace(spawn, queue=pieces))
    lengths = [len(spawn.queue) for spawn in queued.routes.spawns.values()]
    if max(lengths, default=0) > MAX_QUEUE or sum(lengths) > MAX_QUEUED:
        raise ValueError(
            f"A queue holds at most {MAX_QUEUE:,} pieces, and all together {MAX_QUEUED:,}; "
            "rewind to an earlier move."
        )

    start = Timeline(level, timeline.seed)
    opening = start.opening.before if start.opening else start.game.position
    painted = replace(queued, board=opening.board, charges=dict(opening.charges))
    painted = with_placed(painted, opening.placed)  # a reshuffle may have moved some
    if start.opening is None:  # its boosters are among the charges that were just painted
        painted = replace(painted, rules=replace(painted.rules, boosters=()))
    # Only dealt tiles can be worth extra, so a board with bonus tiles may have to stay dealt.
    for scripted in (painted, queued):
        if _plays_alike(scripted, timeline):
            return pin_route(scripted, timeline)
    raise ValueError(
        f"Queues cannot reproduce this play{_hindrance(queued)}. Pin its route instead."
    )


def _hindrance(queued: Level) -> str:
    """A queue gives a core before anything else, and so sooner than play may have."""
    core = queued.rulebook[SUPPLIED].called()
    holding = {at: spawn for at, spawn in queued.routes.spawns.items() if CORE in spawn.queue}
    if dispenser := next((at for at, spawn in holding.items() if spawn.supplies), None):
        return f": at {dispenser}, a queued {core} would come before what the dispenser gave"
    if holding and queued.cores:
        return f": a queued {core} would enter sooner than those that the level supplied"
    return ""


def _plays_alike(level: Level, timeline: Timeline) -> bool:
    again = timeline.under(level)
    again.seek(timeline.cursor)
    return [move.end for move in again.moves()] == [move.end for move in timeline.moves()]
