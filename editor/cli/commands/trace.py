"""`tilewright trace`"""

from pathlib import Path
from typing import Annotated

import typer

from tilewright.editor.cli import options
from tilewright.editor.cli.runner import Result, Status, run_levels
from tilewright.engine.grid import Swap
from tilewright.engine.level import MAX_ROUTE, MAX_SEED, Level
from tilewright.solver.watch import Watch


def trace(
    levels: options.Levels,
    route: Annotated[
        str | None,
        typer.Option(
            metavar="S,S",
            help="Swaps like r3c3-r3c4, and taps like r2c5. Default: the pinned route, or else "
            "the tutorial.",
        ),
    ] = None,
    seed: Annotated[int | None, options.whole("Default: the level's seed.", 0, MAX_SEED)] = None,
    events: Annotated[
        bool, typer.Option("--events", help="Print JSON, with what happened in each wave.")
    ] = False,
    as_json: options.Json = False,
) -> Status:
    """Play a route on each level, and show the board after every wave."""
    swaps = None if route is None else _parse_route(route)

    def work(path: Path, level: Level, _: Watch) -> Result:
        from tilewright.editor.cli.trace_text import trace_text
        from tilewright.engine.trace import Recording

        moves = level.own_route if swaps is None else swaps
        if as_json or events:
            game = Recording(level, seed, moves)
            return Result(game.trace() | ({"events": game.events()} if events else {}), "")
        text = trace_text(level, moves, level.seed if seed is None else seed)
        return Result({}, "\n".join([str(path), *text]))

    return run_levels(levels, work, as_json=as_json or events)


def _parse_route(text: str) -> tuple[Swap, ...]:
    try:
        swaps = tuple(Swap.parse(part) for part in text.split(",") if part.strip())
        if len(swaps) > MAX_ROUTE:
            raise ValueError(f"a route has at most {MAX_ROUTE:,} swaps")
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="'--route'") from None
    return swaps
