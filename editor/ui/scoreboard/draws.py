"""What the spawn points drew, as their queues count it. No Qt."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tilewright.engine.events import Wave
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level


def queueable(level: Level, wave: Wave) -> Iterator[tuple[Cell, str]]:
    """The spawn point and piece of each draw, but for what a dispenser gave in a tile's place."""
    for fall in wave.falls:
        given = fall.supply and fall.supply.element
        if fall.drawn and not (given and level.rulebook[given].fills):
            yield fall.spawn or level.routes.tops[fall.path[0].col], fall.piece


def draws(level: Level, waves: Iterable[Wave]) -> Counter[Cell]:
    """How many pieces each spawn point drew from its queue, or at random once that was used up."""
    return Counter(spawn for wave in waves for spawn, _ in queueable(level, wave))
