"""What elements do once a move has settled: count down, grow back, spread and make."""

import math
from collections.abc import Iterator

from tilewright.editor.ui.board.animation import effects, motions
from tilewright.editor.ui.board.animation.cast import (
    Motion,
    Pose,
    changed,
    performed,
    since,
    until,
)
from tilewright.editor.ui.board.animation.clips import Clip, ease_both, overshoot, part, swell
from tilewright.engine.elements import Habit, Placed
from tilewright.engine.events import Move
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome, Position
from tilewright.resources.art.scene import Figure, Tier

_TICK, _TRAVEL, _RUN_OUT = 0.24, 0.45, 0.9
_ALARM = "#ff4d5e"


def clip(level: Level, before: Position, move: Move) -> Clip:
    there = set(map(Placed.order, before.placed))
    regrown = {one.order() for one in move.spawned} & there
    new = (one for one in move.spawned if one.order() not in regrown)
    sources = {one: _source(level, before, one) for one in new}
    ticking = {(one.element, one.cell) for one in move.ticked}

    def tick(figure: Figure) -> Motion | None:
        if figure.placed is not None and (figure.placed.element, figure.cell) in ticking:
            return motions.pulse(0, _TICK, 0.2)
        if figure.placed is not None and figure.placed.order() in regrown:
            return motions.pulse(0, _TRAVEL, 0.22)
        return None

    def going(figure: Figure) -> Motion:
        if beat := tick(figure):
            return until(_TICK / 2, beat)
        return until(_TRAVEL * 0.8, motions.pop(_TRAVEL * 0.4, 1))

    def coming(figure: Figure) -> Motion:
        if figure.placed in sources:
            return _travel(sources[figure.placed], figure.placed)
        return since(_TICK / 2, beat) if (beat := tick(figure)) else since(_TRAVEL * 0.8)

    roles = changed(level, before, move.settled, going, coming)
    heave, busy = motions.pulse(0, _TRAVEL / 2, 0.1), set(sources.values()) - {None}
    roles = [(each, motion or (heave if each.placed in busy else None)) for each, motion in roles]
    # What is on its way passes over the pieces, unless it is a floor.
    roles.sort(key=lambda role: role[0].tier is not Tier.FLOOR and role[0].placed in sources)
    return performed(_RUN_OUT if _run_out(move) else _TRAVEL if move.spawned else _TICK, roles)


def alarms(move: Move, still: bool) -> Iterator[Clip]:
    for one in _run_out(move):
        place = effects.middle(one)
        if not still:
            yield effects.flare(place, _ALARM, 3, _TICK / 2)
            yield from (effects.shockwave(place, _ALARM, 2, _TICK * n) for n in (0.5, 1.5))
    for one in _run_out(move)[:1]:
        row, col = effects.middle(one)
        yield effects.notice("Ran out", (row - 0.7, col))


def _run_out(move: Move) -> list[Placed]:
    return [one for one in move.ticked if not one.hits and move.outcome is Outcome.EXPIRED]


def _source(level: Level, before: Position, new: Placed) -> Placed | None:
    """The nearest element that can have put this one on the board."""

    def gives(one: Placed) -> bool:
        element = level.element(one.element)
        if element.after_move is Habit.SPREADS:
            return one.element == new.element
        return any(it.element == new.element for it in element.made)

    def distance(one: Placed) -> tuple[float, bool]:
        return min(math.dist(cell, new.cell) for cell in one.cells), one.element == new.element

    return min(filter(gives, before.placed), key=distance, default=None)


def _travel(source: Placed | None, new: Placed) -> Motion:
    row, col = effects.middle(source or new)
    thrown = source is not None and source.element != new.element

    def pose(now: float) -> Pose:
        along = part(now, 0, _TRAVEL)
        left = 1 - ease_both(part(along, 0, 0.75))
        down = (row - new.cell.row) * left - 0.5 * swell(left) * thrown
        scale = 0.55 * part(along, 0, 0.25) + 0.45 * overshoot(part(along, 0.5, 0.5))
        return Pose(down, (col - new.cell.col) * left, scale)

    return pose
