"""Small levels with a flow, written in a line or two."""

from dataclasses import replace

from tilewright.engine import Cell, Flow, Level, Objective, Portal, Rules, Spawn, place
from tilewright.levels.catalogue import catalogue
from tilewright.levels.level_file.validation import level_problems

from .paper import cells, wall

OPEN = "?????? ?????? ?????? ?????? ??????"
SCORE = Objective("score", 5000)
CLOSED = Spawn(tiles=False)


def walls(element, edges, hits=1):
    """On each of these edges, written like swaps."""
    return [wall(element, edge, hits) for edge in edges.split()]


def under_row(element, row, cols=6):
    return walls(element, " ".join(f"r{row}c{c}-r{row + 1}c{c}" for c in range(1, cols + 1)))


def portals(text):
    """Each as entry>exit, with nothing for an end that it lacks."""
    pairs = (each.split(">") for each in text.split())
    return tuple(Portal(*(Cell.parse(end) if end else None for end in ends)) for ends in pairs)


def each(names, value):
    return dict.fromkeys(cells(names), value)


def flowing(board=OPEN, *placed, goals=(SCORE,), rules=None, elements=(), **more):
    """Of `more`, the parts of a flow go to the flow and the rest to the level."""
    flow = Flow(**{name: more.pop(name) for name in Flow.__annotations__ if name in more})
    level = Level(
        tuple(board.split()),
        more.pop("moves", 10),
        objectives=tuple(goals),
        rules=Rules(**rules or {}),
        rulebook=catalogue().with_elements(*elements),
        flow=flow,
    )
    level = place(replace(level, **more), *placed)
    assert set(placed) <= set(level.placed) and level.flow == flow
    assert not list(level_problems(level))
    return level
