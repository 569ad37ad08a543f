"""What the player is given: boosters, moves or seconds, and the end bonus."""

from collections.abc import Iterator

from tilewright.editor.ui.board.animation import effects, motions
from tilewright.editor.ui.board.animation.cast import changed, performed, until
from tilewright.editor.ui.board.animation.clips import Clip
from tilewright.editor.ui.board.animation.reach import staggered
from tilewright.engine.events import Bonus, Move
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art import sparks
from tilewright.solver.wording import counted

READING = 0.8  # seconds for which play waits on a notice
_THROW, _BIRTH = 0.35, 0.25
_GIFT = "#7dffa8"


def _landings(before: Position, after: Position) -> dict[Cell, float]:
    new = sorted(cell for cell, it in after.charges.items() if before.charges.get(cell) != it)
    return {cell: at + _THROW for cell, at in zip(new, staggered(len(new)), strict=True)}


def placing(level: Level, before: Position, after: Position) -> Clip:
    """The new charges take their cells one by one."""
    lands = _landings(before, after)
    last = max(lands.values(), default=0)
    roles = changed(
        level,
        before,
        after,
        lambda figure: until(lands.get(figure.cell, last)),
        lambda figure: motions.born(lands.get(figure.cell, last), _BIRTH),
    )
    return performed(max(last + _BIRTH, READING), roles)


def placing_sparks(level: Level, before: Position, after: Position) -> Iterator[Clip]:
    for cell, lands in _landings(before, after).items():
        yield effects.throw(sparks.glow(effects.GOLD), _top(level), cell, _THROW, lands - _THROW)
        yield effects.flare(cell, effects.GOLD, 2, lands)


def bonus_notice(level: Level, bonus: Bonus) -> Clip:
    points = f": +{bonus.points:,}" * bool(bonus.points)
    return effects.notice(f"Bonus for {counted(bonus.moves, 'move')}{points}", _top(level), _GIFT)


def gain_notice(level: Level, move: Move) -> Clip:
    unit = "move" if move.moves_left is not None else "second" if level.timed else None
    gained = counted(move.gained, unit) if unit else f"{move.gained:,}"
    return effects.notice(f"+{gained}", _top(level), _GIFT)


def _top(level: Level) -> tuple[float, float]:
    return 0, (level.cols - 1) / 2
