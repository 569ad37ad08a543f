"""Edits of exits. A level lists all of its exits or none, but a designer adds to the defaults."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.engine.grid import Cell
from tilewright.engine.level import Level


def with_exits(level: Level, exits: Iterable[Cell]) -> Level:
    """It lists them only if they are not the default ones."""
    listed = level.routes.cells.intersection(exits)
    usual = listed == level.routes.default_exits
    return replace(level, flow=replace(level.flow, exits=None if usual else listed))


def adds_exits(level: Level) -> bool:
    """Whether it has all the default ones, and more."""
    return level.flow.exits is not None and level.flow.exits > level.routes.default_exits


def own_exits(level: Level) -> frozenset[Cell]:
    """Those that were put where they are."""
    listed = level.flow.exits or frozenset()
    return listed - level.routes.default_exits if adds_exits(level) else listed


def keeping_exits(before: Level, after: Level) -> Level:
    """If exits were only added, the default ones follow an edit of the board's shape or flow."""
    if not adds_exits(before) or before.routes.default_exits == after.routes.default_exits:
        return after
    if after.flow.exits is None:
        return after
    added = own_exits(before) & after.routes.exits
    return with_exits(after, after.routes.default_exits | added)
