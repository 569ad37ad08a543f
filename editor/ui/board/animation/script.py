"""A move as a sequence of beats. With `still`, fades take the place of all motion."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from tilewright.editor.ui.board.animation import (
    aftermath,
    bonuses,
    clearing,
    effects,
    falling,
    streams,
)
from tilewright.editor.ui.board.animation.cast import Pose, changed, performed
from tilewright.editor.ui.board.animation.clips import (
    Clip,
    ease_both,
    part,
    swell,
    toward,
)
from tilewright.editor.ui.board.loose import is_loose, wall_across
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.elements import Layer
from tilewright.engine.events import Bonus, Conveyed, Move, Wave
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art.scene import Figure, Tier, figures

_FASTEST_PACE = 3
_FADE = 0.18  # seconds


class Cue(Enum):
    """What the start of a beat means to those who watch the move."""

    WAVE_FOUND = auto()
    WAVE_CLEARS = auto()
    WAVE_REFILLS = auto()
    BONUS = auto()


@dataclass(frozen=True)
class Beat:
    clip: Clip  # draws all that lies on the ground
    ends_at: Position
    effects: tuple[Clip, ...] = ()
    cue: tuple[Cue, Wave | Bonus] | None = None
    pace: float = 1


def wave_beats(
    level: Level,
    before: Position,
    wave: Wave,
    still: bool,
    stepping: bool,
    swap: Swap | None = None,
) -> Iterator[Beat]:
    pace = min(1.08 ** min(max(wave.number - 3, 0), 20), _FASTEST_PACE)
    # After the conveyors, and in an opening, a wave may have nothing to do but fall.
    span = 1 if wave.matched or wave.blasts or wave.after_clear != before else 0
    clip = clearing.mark(before, wave, still, stepping)
    yield Beat(replace(clip, seconds=clip.seconds * span), before, (), (Cue.WAVE_FOUND, wave), pace)

    if still:
        clip, shown, scored = fade(level, before, wave.after_clear), [], 0.0
    else:
        cleared = clearing.Clearing(level, before, wave, swap)
        clip, shown = cleared.clip(), list(cleared.sparks())
        scored = cleared.last_blast  # or the points would hide what goes off
    if wave.points and span:
        shown.append(replace(effects.points(wave, still), delay=scored))
    clip = replace(clip, seconds=clip.seconds * span)
    yield Beat(clip, wave.after_clear, tuple(shown), (Cue.WAVE_CLEARS, wave), pace)

    clip = fade(level, wave.after_clear, wave.after) if still else falling.fall(level, wave)
    delivered = tuple(falling.deliveries(level, wave, still))
    if wave.points and not span:  # they are all for cargo, so they wait for it
        arrives = min((each.delay for each in delivered), default=0)
        delivered += (replace(effects.points(wave, still), delay=arrives),)
    yield Beat(clip, wave.after, delivered, (Cue.WAVE_REFILLS, wave), pace)


def swap_beat(level: Level, move: Move, still: bool) -> Beat:
    if not move.accepted:
        return Beat(_roll_back(level, move.before, move.swap, still), move.before)
    if still:
        return Beat(fade(level, move.before, move.swapped), move.swapped)
    if move.swap.is_tap:
        ripple = effects.shockwave(move.swap.a, effects.GOLD, 0.9, 0)
        return Beat(Clip(0.14, _pressing(move.before, move.swap.a)), move.swapped, (ripple,))
    return Beat(Clip(0.17, _crossing(move.before, move.swap, ease_both)), move.swapped)


def conveyor_beat(level: Level, conveyed: Conveyed, still: bool) -> Beat:
    before, after = conveyed.before, conveyed.after
    return Beat(fade(level, before, after) if still else streams.convey(level, conveyed), after)


def placing_beat(level: Level, before: Position, after: Position, still: bool) -> Beat:
    """Charges are put on the board, as boosters or by the end bonus."""
    if still:
        return Beat(replace(fade(level, before, after), seconds=bonuses.READING), after)
    sparks = tuple(bonuses.placing_sparks(level, before, after))
    return Beat(bonuses.placing(level, before, after), after, sparks)


def bonus_beat(level: Level, before: Position, bonus: Bonus, still: bool) -> Beat:
    beat = placing_beat(level, before, bonus.after, still)
    shown = (*beat.effects, bonuses.bonus_notice(level, bonus))
    return replace(beat, effects=shown, cue=(Cue.BONUS, bonus))


def closing_beats(level: Level, before: Position, move: Move, still: bool) -> Iterator[Beat]:
    if move.gained:
        standing = Clip(0, lambda stage, _: stage.standing(before))
        yield Beat(standing, before, (bonuses.gain_notice(level, move),))
    if move.ticked or move.spawned:
        clip = fade(level, before, move.settled) if still else aftermath.clip(level, before, move)
        yield Beat(clip, move.settled, tuple(aftermath.alarms(move, still)))
    if move.reshuffled:
        yield reshuffle_beat(level, move.settled, move.end, still)


def reshuffle_beat(level: Level, before: Position, after: Position, still: bool) -> Beat:
    faded = replace(fade(level, before, after), seconds=0.8)
    middle = (level.rows - 1) / 2, (level.cols - 1) / 2
    notice = effects.notice("No swaps: reshuffling", middle)
    return Beat(faded if still else _reshuffle(level, before, after), after, (notice,))


def _pressing(position: Position, cell: Cell) -> Callable[[Stage, float], None]:
    def draw(stage: Stage, along: float) -> None:
        stage.floor(position)
        stage.pieces(position, [cell])
        stage.piece(position, cell, scale=1 - 0.22 * swell(along))
        stage.covers(position, [cell])

    return draw


def _crossing(
    position: Position, swap: Swap, curve: Callable[[float], float]
) -> Callable[[Stage, float], None]:
    def draw(stage: Stage, along: float) -> None:
        way = curve(along)
        stage.floor(position)
        stage.pieces(position, swap)
        stage.piece(position, swap.b, toward(swap.b, swap.a, way), 1 - 0.14 * swell(way))
        stage.piece(position, swap.a, toward(swap.a, swap.b, way), 1 + 0.14 * swell(way))
        stage.covers(position, swap)

    return draw


def _roll_back(level: Level, position: Position, swap: Swap, still: bool) -> Clip:
    cells = {cell for cell in swap if cell in level}
    wall = wall_across(position, swap)
    free = wall is None and all(is_loose(level, position, cell) for cell in swap)
    crosses = free and swap.b in swap.a.neighbours()
    touched = {one for one in position.placed if one == wall or cells & set(one.cells)}

    def shake(now: float) -> Pose:
        return Pose(across=0.06 * math.sin(6 * math.pi * now) * (1 - now))

    def is_shaken(figure: Figure) -> bool:
        if figure.placed is None:
            return figure.loose and figure.cell in cells
        return figure.tier is not Tier.FLOOR and figure.placed in touched

    stuck = performed(
        1,
        ((each, shake if is_shaken(each) else None) for each in figures(level, position)),
    )
    there_and_back = _crossing(
        position, swap, lambda along: ease_both(part(along, 0, 0.4) - part(along, 0.55, 0.45))
    )

    def draw(stage: Stage, along: float) -> None:
        if still:
            stage.standing(position)
        elif crosses:
            there_and_back(stage, along)
        else:
            stuck.draw(stage, along)
        stage.painter.setOpacity(swell(part(along, 0 if still else 0.25, 1 if still else 0.75)))
        for cell in cells:
            stage.frame(stage.layout.rect(cell), stage.colours.error, 3, 0.15)
        stage.painter.setOpacity(1)

    return Clip(0.44, draw)


def _reshuffle(level: Level, before: Position, after: Position) -> Clip:
    """The tiles whirl into the middle, and out again as they now lie."""
    fixed = {
        cell
        for one in before.placed
        if (each := level.rulebook[one.element]).layer is Layer.COVER
        and (each.holds or each.moves or not each.in_runs)
        for cell in one.cells
    }
    mixed = {one.cell for one in before.placed if level.rulebook[one.element].reshuffled}
    tiles = ({cell for cell in level.cells() if before[cell] in level.kinds} | mixed) - fixed
    middle = complex(level.cols - 1, level.rows - 1) / 2

    def draw(stage: Stage, along: float) -> None:
        position, way = (before, 1) if along < 0.5 else (after, -1)
        inwards = swell(along) ** 2
        turn = complex(math.cos(inwards * math.pi), way * math.sin(inwards * math.pi))
        stage.floor(position)
        stage.pieces(position, tiles)
        for cell in tiles:
            place = middle + (complex(cell.col, cell.row) - middle) * turn * (1 - 0.97 * inwards)
            stage.piece(position, cell, (place.imag, place.real), 1 - 0.5 * inwards)
        stage.covers(position, tiles)

    return Clip(1, draw)


def fade(level: Level, before: Position, after: Position) -> Clip:
    roles = changed(
        level,
        before,
        after,
        lambda _: lambda now: Pose(opacity=1 - now / _FADE),
        lambda _: lambda now: Pose(opacity=now / _FADE),
    )
    return performed(_FADE, roles)
