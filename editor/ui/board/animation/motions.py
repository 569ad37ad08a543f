"""The ways in which a figure comes, goes and is hit. Each starts at a moment of its clip."""

import cmath
import math

from tilewright.editor.ui.board.animation.cast import Motion, Pose, since
from tilewright.editor.ui.board.animation.clips import ease_in, ease_out, overshoot, part, swell
from tilewright.editor.ui.board.animation.timing import POP
from tilewright.engine.grid import Cell


def held_at(scale: float) -> Motion:
    return lambda _: Pose(scale=scale)


def pop(moment: float, size: float) -> Motion:
    return lambda now: Pose(scale=size * (1 - ease_in(part(now, moment, POP))))


def merge(moment: float, size: float, cell: Cell, keeper: Cell) -> Motion:
    def pose(now: float) -> Pose:
        gone = ease_in(part(now, moment, POP))
        down, across = (keeper.row - cell.row) * gone, (keeper.col - cell.col) * gone
        return Pose(down, across, size - 0.4 * gone, gone < 1)

    return pose


def join(cell: Cell, centre: Cell, seconds: float, goes: float) -> Motion:
    """Each half of a pair circles in on the cell where they go off together."""
    start = complex(cell.col - centre.col, cell.row - centre.row)
    side = 1 if start else -1

    def pose(now: float) -> Pose:
        along = part(now, 0, seconds)
        circling = 0.42 * side * swell(along) * cmath.exp(2j * math.pi * along)
        at = circling - start * ease_out(part(along, 0, 0.5))
        return Pose(at.imag, at.real, (1.1 + 0.3 * along) * (1 - ease_in(part(now, goes, POP))))

    return pose


def passing(comes: float, goes: float) -> Motion:
    coming, going = born(comes, POP), pop(goes, 1)
    return lambda now: coming(now) if now < goes else going(now)


def shake(moment: float) -> Motion:
    def pose(now: float) -> Pose:
        along = part(now, moment, POP) % 1
        return Pose(0, 0.07 * math.sin(4 * math.pi * along), 1 - 0.08 * swell(along))

    return pose


def crumble(moment: float) -> Motion:
    shaken = shake(moment)

    def pose(now: float) -> Pose:
        gone = part(now, moment + POP * 0.3, POP * 0.7)
        return shaken(now)._replace(scale=1 - 0.5 * ease_in(gone), opacity=1 - gone)

    return pose


def peel(moment: float, growth: float) -> Motion:
    def pose(now: float) -> Pose:
        gone = part(now, moment, POP)
        return Pose(scale=1 + growth * gone, opacity=1 - gone)

    return pose


def lift(moment: float, seconds: float) -> Motion:
    """Out from under the tiles, and up and away."""

    def pose(now: float) -> Pose:
        along = part(now, moment, seconds)
        away = ease_in(part(along, 0.45, 0.55))
        scale = 1 + 0.14 * ease_out(part(along, 0, 0.4)) - 0.5 * away
        return Pose(-1.6 * away, 0, scale, min(part(along, -0.05, 0.2), 1 - part(away, 0.4, 0.6)))

    return pose


def grow(moment: float, seconds: float) -> Motion:
    return lambda now: Pose(scale=overshoot(part(now, moment, seconds)))


def born(moment: float, seconds: float) -> Motion:
    return since(
        moment, lambda now: Pose(scale=1.35 - 0.35 * overshoot(part(now, moment, seconds)))
    )


def pulse(moment: float, seconds: float, growth: float) -> Motion:
    return lambda now: Pose(scale=1 + growth * swell(part(now, moment, seconds) % 1))
