"""A move taken apart into stages. No Qt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewright.editor.ui.scoreboard.terms import moves_during
from tilewright.engine import Cell, Level, Position
from tilewright.engine.events import Move, Opening, Wave
from tilewright.resources.sentences import listed
from tilewright.solver.wording import capitalised

# Nobody reads the thousand waves of a runaway move.
_MOST_WAVES = 30
_MOST_CELLS = 2500  # in all the waves that are read before the move can start to show
_RUNAWAY_WAVES, _RUNAWAY_CELLS = 100, 800  # its waves clear the most, so are the slowest to read


@dataclass(frozen=True)
class Stage:
    name: str
    position: Position
    moves_left: int | None
    cleared: int = 0
    points: int | None = None  # unless this is one wave
    waves_done: int = 0
    matched: frozenset[Cell] = frozenset()  # what the next wave finds on this board


def stages_of(level: Level, move: Move) -> list[Stage]:
    """Before the swap and after, the waves, belts and bonus, what elements do, any reshuffle."""
    waves = first_waves(move)
    during = moves_during(move)
    stages = [
        Stage("Before", move.before, None if during is None else during + 1),
        *_cascade(Stage("Tap" if move.swap.is_tap else "Swap", move.swapped, during), waves, move),
    ]
    stages[-1] = replace(stages[-1], moves_left=move.moves_left)
    acted = dict.fromkeys(one.element for one in (*move.ticked, *move.spawned))
    actors = listed([level.rulebook[each].called() for each in acted])
    for happened, name, position in (
        (len(move.waves) > len(waves), f"Wave {len(move.waves):,}", move.settled),
        (bool(acted), capitalised(actors), move.settled),
        (move.reshuffled, "Reshuffle", move.end),
    ):
        if happened:
            stages.append(Stage(name, position, move.moves_left, waves_done=len(waves)))
    return stages


def opening_stages(opening: Opening, end: Position, moves_left: int | None) -> list[Stage]:
    """The deal, each wave in which it settled, and the board of the first move."""
    waves = first_waves(opening)
    stages = _cascade(Stage("Dealt", opening.before, moves_left), waves, None)
    return [*stages, Stage("Opening", end, moves_left, waves_done=len(waves))]


def _cascade(first: Stage, waves: Sequence[Wave], move: Move | None) -> list[Stage]:
    conveyed, bonus = (move.conveyed, move.bonus) if move else (None, ())
    stages, left = [first], first.moves_left
    for done in range(len(waves) + 1):
        if conveyed is not None and conveyed.after_waves == done:
            stages.append(Stage("Belts", conveyed.after, left, waves_done=done))
        for each in bonus:
            if each.after_waves == done:
                stages.append(Stage("Bonus", each.after, left, waves_done=done))
        for wave in waves[done : done + 1]:
            stages[-1] = replace(stages[-1], matched=wave.matched)
            name, cleared = f"Wave {wave.number}", len(wave.cleared)
            stages.append(Stage(name, wave.after, left, cleared, wave.points, wave.number))
    return stages


def stage_after(stages: Sequence[Stage], wave: int) -> int:
    """The place of a wave's own stage, or of the last if it has none."""
    own = (i for i, it in enumerate(stages) if it.points is not None and it.waves_done == wave)
    return next(own, len(stages) - 1)


def first_waves(move: Move | Opening) -> Sequence[Wave]:
    cells = sum(map(len, move.before.board))
    most = _RUNAWAY_CELLS if len(move.waves) > _RUNAWAY_WAVES else _MOST_CELLS
    return move.waves[: min(_MOST_WAVES, most // cells)]
