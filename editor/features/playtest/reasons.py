"""Why a move earned each charge, and what each one that fired hit. No Qt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tilewright.editor.features.playtest.stages import Stage, first_waves, stage_after
from tilewright.engine import Cell, Level, Position
from tilewright.engine.charge import RUN_LENGTHS, Keeper, Shape
from tilewright.engine.events import Blast, Earned, Move, Opening
from tilewright.engine.grid import Direction, name_cells
from tilewright.resources.sentences import describe_effect
from tilewright.solver.wording import counted

_MOST = 60
_MIDDLES = {Shape.CROSS: "the runs meet there", Shape.SQUARE: "it comes first in the square"}


@dataclass(frozen=True)
class Reason:
    text: str
    charge: str
    cell: Cell  # the keeper, or where it went off
    cells: frozenset[Cell]  # the shape, or what it reached
    stage: int  # the one whose board holds them


def reasons_of(level: Level, shown: Move | Opening, stages: Sequence[Stage]) -> list[Reason]:
    return list(islice(_reasons(level, shown, stages), _MOST))


def _reasons(level: Level, shown: Move | Opening, stages: Sequence[Stage]) -> Iterator[Reason]:
    for wave in first_waves(shown):
        stage, when = stage_after(stages, wave.number) - 1, f"Wave {wave.number}: "
        swapped = shown.swap if isinstance(shown, Move) and wave.number == 1 else ()
        for it in wave.earned:
            text = _earning(level, stages[stage].position, it, it.keeper in swapped)
            yield Reason(when + text, it.charge, it.keeper, it.shape, stage)
        for blast in wave.blasts:
            if blast.element is None:
                text = when + _firing(level, blast)
                yield Reason(text, blast.charge, blast.cell, blast.reached | blast.called, stage)


def _earning(level: Level, found_on: Position, earned: Earned, swapped: bool) -> str:
    book, cells = level.rulebook, earned.shape
    across, down = (_runs(cells, way) for way in (Direction.RIGHT, Direction.DOWN))
    longest = max([*across.values(), *down.values()])
    crosses = any(min(across[cell], down[cell]) >= RUN_LENGTHS[Shape.THREE] for cell in cells)
    lines = [
        it.shape for it in book.shapes if it.earns and earned.charge in book.with_twin(it.earns)
    ]
    fits = (
        it for it in lines if (crosses if it is Shape.CROSS else longest >= RUN_LENGTHS.get(it, 0))
    )
    shape = next(fits, Shape.THREE)
    line = "a row" if longest in across.values() else "a column"
    made = {
        Shape.THREE: f"a run in {line}",
        Shape.FOUR: f"four in {line}",
        Shape.FIVE: "a run of five or more",
        Shape.CROSS: "runs that share a cell",
        Shape.SQUARE: "a 2x2 square",
    }[shape]
    if swapped:
        why = "it was swapped"
    elif book.earning.keeper is Keeper.RANDOM:
        why = "the lot fell on it"
    else:
        why = _MIDDLES.get(shape, "it is the run's middle")
    kind, name = level.look(found_on[earned.keeper]).name, book.charge_name(earned.charge)
    return f"{name} for {made} of {kind}. {earned.keeper} keeps it, as {why}."


def _runs(cells: frozenset[Cell], way: Direction) -> dict[Cell, int]:
    """For each cell, the length of the unbroken line through it."""

    def onward(cell: Cell, way: Direction) -> int:
        return 1 + onward(cell.towards(way), way) if cell in cells else 0

    return {cell: onward(cell, way) + onward(cell, way.opposite) - 1 for cell in cells}


def _firing(level: Level, blast: Blast) -> str:
    book = level.rulebook
    name = book.charge_name(blast.charge)
    if blast.paired:
        name = book.pair_name(blast.charge, blast.partner)
    does = "goes off again, and " * blast.again + describe_effect(blast.effect, book)
    text = f"{name} at {blast.cell} {does}."
    if blast.called:
        text += f" It picks {counted(len(blast.called), 'tile')}."
    if blast.flights:
        text += f" It aims at {name_cells(each.target for each in blast.flights)}."
    return text
