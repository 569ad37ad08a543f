"""Edits that keep a play in its level: as a pinned route, or as scripted queues. No Qt."""

from collections import defaultdict
from dataclasses import replace

from tilewright.editor.features.playtest.timeline import Timeline, draws_of
from tilewright.engine import Level
from tilewright.engine.level import MAX_QUEUE, MAX_ROUTE
from tilewright.engine.mode import Mode
from tilewright.engine.placing import with_placed


def pin_route(level: Level, timeline: Timeline) -> Level:
    """The level with the moves up to the cursor as its route, and the outcome that they give."""
    route = timeline.played
    if timeline.mode is not Mode.CAMPAIGN:
        raise ValueError("A pinned route is replayed under Campaign rules; play it under those.")
    if len(route) > MAX_ROUTE:
        raise ValueError(f"A route holds at most {MAX_ROUTE:,} swaps.")
    # Check has no real clock, so the outcome to expect is the one at the bots' pace.
    replayed = Timeline(level, timeline.seed)
    if replayed.load(route):
        raise ValueError(
            f"At {level.rules.seconds_per_move:g} seconds a move, time ends after move "
            f"{len(replayed)}. Rewind to there, or lower the level's seconds a move."
        )
    outcome = replayed.game.outcome.value
    return replace(level, seed=timeline.seed, route=route, route_outcome=outcome)


def script_draws(level: Level, timeline: Timeline) -> Level:
    """The level with this play's opening painted, its draws queued and its route pinned."""
    drawn: defaultdict[int, str] = defaultdict(str)
    for move in timeline.moves():
        for column, piece in draws_of(move):
            drawn[column] += piece
    # A play draws from the queue first, so the longer of the two holds the other.
    queues = dict(level.refill.queues)
    for column, pieces in drawn.items():
        queues[column] = max(queues.get(column, ""), pieces, key=len)
    if any(len(queue) > MAX_QUEUE for queue in queues.values()):
        raise ValueError(f"A queue holds at most {MAX_QUEUE:,} pieces; rewind to an earlier move.")
    queued = replace(level, refill=replace(level.refill, queues=dict(sorted(queues.items()))))

    opening = Timeline(level, timeline.seed).game.position
    painted = replace(queued, board=opening.board, charges=dict(opening.charges))
    painted = with_placed(painted, opening.placed)  # a reshuffle may have moved some
    # Only dealt tiles can be worth extra, so a board with bonus tiles may have to stay dealt.
    for scripted in (painted, queued):
        if _plays_alike(scripted, timeline):
            return pin_route(scripted, timeline)
    raise ValueError("Queues cannot reproduce this play. Pin its route instead.")


def _plays_alike(level: Level, timeline: Timeline) -> bool:
    again = timeline.under(level)
    again.seek(timeline.cursor)
    return [move.end for move in again.moves()] == [move.end for move in timeline.moves()]
