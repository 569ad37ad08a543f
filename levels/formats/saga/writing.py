"""From a level to a `gameData`, and what the game will make of it that the level is not."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from tilewright.engine.flow import Spawn
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import Goal, Level
from tilewright.engine.objectives import Objective
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.formats.kit_losses import losses
from tilewright.levels.formats.saga import codes, goals, reading
from tilewright.levels.formats.saga.adopting import in_games_words
from tilewright.levels.formats.saga.fields import Data
from tilewright.levels.formats.saga.kept import KEY, Kept, kept_rows, restored
from tilewright.levels.formats.saga.merging import merge
from tilewright.levels.formats.saga.spelling import STARS, Spelling, spell

_SIDE = 9


def write(given: Level, kept: Kept, warnings: list[str]) -> Data:
    """Raises CannotHold."""
    lines = kept_rows(kept)
    rows, cols = (len(lines), max(map(len, lines))) if lines else (_SIDE, _SIDE)
    if given.rows > max(rows, _SIDE) or given.cols > max(cols, _SIDE):
        size = f"{given.cols} by {given.rows}"
        raise CannotHold(f"the game's board is {_SIDE} by {_SIDE}, and the level's is {size}")
    if lines and (given.rows, given.cols) != (rows, cols):
        kept = msgspec.structs.replace(kept, cells=[])
        rows, cols = max(given.rows, _SIDE), max(given.cols, _SIDE)
        warnings.append("The board has another size now, so every cell is written afresh.")
    level = in_games_words(given, warnings)
    ours = spell(level)
    try:
        data = _edited(kept, ours, rows, cols, warnings)
    except ValueError as error:
        warnings.append(f"The fields kept from the game's file are damaged and left out: {error}.")
        data = _edited(Kept(), ours, rows, cols, warnings)
    scores = [it.count or 0 for it in level.objectives if it.measure is Goal.SCORE]
    theirs = reading.read(data, KEY, [])
    if data[goals.MODE] == goals.SCORED and [it.count for it in theirs.objectives] != scores:
        data[STARS] = [max(scores), *(max(*scores, it) for it in ours.fields[STARS][1:])]
        theirs = reading.read(data, KEY, [])
    warnings += [*losses(given, theirs), *_differences(given, level, theirs)]
    return data


def _edited(kept: Kept, ours: Spelling, rows: int, cols: int, warnings: list[str]) -> Data:
    data = restored(kept, ours, rows, cols)
    merge(data, ours, kept.unread, warnings)
    return data


def _differences(given: Level, level: Level, theirs: Level) -> Iterator[str]:
    """`level` is the given one in the game's words, and `theirs` is the file, read back."""
    known = {one for one in given.placed if one.element in theirs.sorts or one.until}
    changed = {one.cell for one in {*level.placed, *known}.difference(theirs.placed)}
    changed.update(cell for cell, it in given.charges.items() if theirs.charges.get(cell) != it)
    if changed:
        yield f"The game cannot hold all that is in these cells as it is ({name_cells(changed)})."
    ours, its = _spawns(level), _spawns(theirs)
    if other := [cell for cell in ours | its if ours.get(cell) != its.get(cell)]:
        yield (
            "The game has one rate for each thing that it drops, and no chances or totals, so "
            f"these spawn points will differ ({name_cells(other)})."
        )
    if len({level.refill.weight(kind) for kind in level.kinds} - {0}) > 1:
        yield "The game draws all colours equally often, so the weights are left out."
    if codes.MAKER in level.sorts and level.element(codes.MAKER) != theirs.element(codes.MAKER):
        yield "The game's mixers cannot make just what the level's workshops do."
    if _asked(given) != _asked(theirs) and theirs.objectives != (kits.ANY_MOVE,):
        asked = (f"{theirs.needed(it):,} {theirs.describe(it)}" for it in theirs.objectives)
        yield f"The game cannot count the goals as they are. There it asks for {', '.join(asked)}."
    if theirs.stars not in (level.stars, None):
        yield "The stars are written as {:,}, {:,} and {:,} points.".format(*theirs.stars or ())


def _asked(level: Level) -> set[Objective]:
    return {replace(it, count=level.needed(it)) for it in level.objectives}


def _spawns(level: Level) -> dict[Cell, object]:
    """The game brings as much cargo as the goal needs, so its total is no difference."""

    def gives(spawn: Spawn) -> object:
        weights = level.refill.weights if spawn.weights is None else spawn.weights
        drawn = {kind for kind in level.kinds if spawn.tiles and weights.get(kind, 1)}
        supplies = {
            replace(it, total=None) if it.element == codes.CORE else it for it in spawn.supplies
        }
        return drawn, supplies

    return {cell: gives(spawn) for cell, spawn in level.routes.spawns.items()}
