"""`tilewright trace`"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import Annotated, Any

import typer

from tilewright.editor.cli import options
from tilewright.editor.cli.runner import Result, Status, run_levels
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import MAX_ROUTE, MAX_SEED, Level
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.watch import Watch

_PAGE_WIDTH = 100
_Standing = dict[tuple[str, Cell], tuple[int, str | None]]  # hits and kind


def trace(
    levels: options.Levels,
    route: Annotated[
        str | None,
        typer.Option(metavar="S,S", help="Swaps like r3c3-r3c4. Default: the pinned route."),
    ] = None,
    seed: Annotated[int | None, options.whole("Default: the level's seed.", 0, MAX_SEED)] = None,
    as_json: options.Json = False,
) -> Status:
    """Play a route on each level, and show the board after every wave."""
    swaps = None if route is None else _parse_route(route)

    def work(path: Path, level: Level, _: Watch) -> Result:
        from tilewright.engine.trace import trace as play

        data = play(
            level, level.route if swaps is None else swaps, level.seed if seed is None else seed
        )
        return Result(data, "" if as_json else "\n".join([str(path), *_describe(level, data)]))

    return run_levels(levels, work, as_json=as_json)


def _parse_route(text: str) -> tuple[Swap, ...]:
    try:
        swaps = tuple(Swap.parse(part) for part in text.split(",") if part.strip())
        if len(swaps) > MAX_ROUTE:
            raise ValueError(f"a route has at most {MAX_ROUTE:,} swaps")
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="'--route'") from None
    return swaps


def _describe(level: Level, data: dict[str, Any]) -> Iterator[str]:
    yield from _side_by_side([("start", data["start"])])
    before = _standing(data["start"])
    yield from _changes(level, {}, before)
    if data["start"]["outcome"] != "playing":
        yield f"  {data['start']['outcome']}"
    for step in data["steps"]:
        yield ""
        if not step["accepted"]:
            yield f"{step['swap']}: rejected"
            continue
        yield f"{step['swap']}: {_summary(level, step)}"
        boards = [(f"wave {number}", wave) for number, wave in enumerate(step["waves"], 1)]
        if not boards or step["end"]["board"] != step["waves"][-1]["board"]:
            boards.append(("reshuffled" if step["reshuffled"] else "end", step["end"]))
        yield from _side_by_side(boards)
        yield from _changes(level, before, before := _standing(step["end"]))


def _standing(snapshot: dict[str, Any]) -> _Standing:
    """The elements that a board's symbols do not tell of."""
    return {
        (one["element"], Cell.parse(one["cell"])): (one.get("hits", 1), one.get("kind"))
        for one in snapshot.get("elements", ())
    }


def _changes(level: Level, before: _Standing, after: _Standing) -> Iterator[str]:
    """A line for each element: where it has come or changed, and where it has gone from."""
    states: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (name, cell), state in sorted(after.items()):
        if before.get((name, cell)) != state:
            (hits, kind), element = state, level.rulebook[name]
            left = wording.counted(hits, "move" if element.counts_down else "hit")
            words = [kind, left if element.hits > 1 else None, "at"]
            states[name][" ".join(filter(None, words))].append(str(cell))
    for name, cell in sorted(before.keys() - after.keys()):
        states[name]["gone from"].append(str(cell))
    for name, cells in states.items():
        told = "; ".join(f"{state} {' '.join(where)}" for state, where in cells.items())
        line = f"{level.rulebook[name].called()}: {told}"
        yield fill(line, _PAGE_WIDTH, initial_indent="  ", subsequent_indent="    ")


def _summary(level: Level, step: dict[str, Any]) -> str:
    parts = [step["outcome"], f"score {step['end']['score']:,}"]
    if spent := step.get("queue_empty"):
        parts[0] = f"the queue of column {spent['column']} ran out in wave {spent['wave']}"
    elif step["outcome"] == Outcome.EXPIRED:
        parts[0] = "a countdown reached 0"
    for objective, progress in zip(level.objectives, step["end"]["progress"], strict=True):
        parts.append(f"{level.describe(objective)} {progress:,}/{level.needed(objective):,}")
    if step["moves_left"] is not None:
        parts.append(f"{wording.counted(step['moves_left'], 'move')} left")
    return ", ".join(parts)


def _side_by_side(boards: list[tuple[str, dict[str, Any]]]) -> Iterator[str]:
    """Titled boards, as many to a line as fit. A charged tile has a + beside it."""
    blocks = [[title, *_picture(snapshot)] for title, snapshot in boards]
    width = max(len(line) for block in blocks for line in block) + 3
    across = max(1, _PAGE_WIDTH // width)
    for first in range(0, len(blocks), across):
        for lines in zip(*blocks[first : first + across], strict=True):
            yield ("  " + "".join(line.ljust(width) for line in lines)).rstrip()


def _picture(snapshot: dict[str, Any]) -> list[str]:
    return [
        "".join(
            symbol + ("+" if f"r{row}c{col}" in snapshot["charges"] else " ")
            for col, symbol in enumerate(line, 1)
        )
        for row, line in enumerate(snapshot["board"], 1)
    ]
