"""Arguments and flags that several commands share, as annotations for their parameters."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.editor.cli import console
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import MAX_MOVES, MAX_SEED
from tilewright.levels import schema
from tilewright.levels.errors import FileError
from tilewright.levels.text import parse_int, parse_number
from tilewright.solver import wording
from tilewright.solver.bots.specs import MOST_FUTURES, MOST_ROLLOUTS

if TYPE_CHECKING:
    from tilewright.solver.calibration import stored

MAX_PLAYS = schema.MAX_PLAYS // 2  # the tuner may certify on twice as many
MAX_THREADS = 1024


def _parse_share(text: str | float) -> float:
    """0.7 or 70%."""
    try:
        share = parse_number(str(text))
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise typer.BadParameter(f"{text} is not between 0 and 1; write it like 0.7 or 70%")
    return share


def parse_rate(text: str | float) -> float:
    """A win rate to aim at."""
    rate = _parse_share(text)
    if rate == 0:
        raise typer.BadParameter("a win rate to aim at must be above 0")
    return rate


def whole(text: str, least: int, most: int | None = None, metavar: str = "N") -> object:
    """A flag that takes a whole number, written as in a file: 5000 or 5,000."""

    def parse(given: str | int) -> int:
        try:
            number = parse_int(str(given))
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None
        if number < least:
            raise typer.BadParameter(f"must be at least {least:,}, not {number:,}")
        if most is not None and number > most:
            raise typer.BadParameter(f"{number:,} is too large: the limit is {most:,}")
        return number

    return typer.Option(help=text, parser=parse, metavar=metavar)


Levels = Annotated[list[Path], typer.Argument(help="Level files.", metavar="LEVEL")]
Pack = Annotated[Path, typer.Argument(help="A folder of levels, or a zip.", metavar="PACK")]
Calibration = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Predict the players' win rates with it; see `calibrate`."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON line for each input.")]
Plays = Annotated[int, whole("How many games to play.", 1, MAX_PLAYS)]
Seed = Annotated[int, whole("The same seed gives the same result.", 0, MAX_SEED)]
Threads = Annotated[int | None, whole("Worker threads. Default: every core.", 1, MAX_THREADS)]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers, not on threads."),
]
Moves = Annotated[int | None, whole("Use this many moves, not the level's budget.", 1, MAX_MOVES)]
Target = Annotated[
    float | None,
    typer.Option(parser=parse_rate, metavar="RATE", help="The win rate to aim at: 0.7 or 70%."),
]
Bot = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="solver, random, greedy, novice, player, crowd, mcts, peek (it cheats: "
        "it sees what will fall), your own FILE.py:Class, or a trained policy's file.",
    ),
]
Boosters = Annotated[
    list[str] | None,
    typer.Option(
        "--booster",
        metavar="CHARGE",
        help="Start each game with this charge, by its id or name. It can be repeated.",
    ),
]
Futures = Annotated[
    int | None, whole("The solver's strength: futures for each swap.", 1, MOST_FUTURES)
]
Rollouts = Annotated[
    int | None, whole("The strength of mcts: rollouts for each move.", 1, MOST_ROLLOUTS)
]
Skill = Annotated[
    float | None,
    typer.Option(parser=_parse_share, metavar="SHARE", help="Of novice and player, 0 to 1."),
]


def calibration_in(path: Path | None) -> "stored.Calibration | None":
    """Raises FileError unless it can be used."""
    if path is None:
        return None
    from tilewright.solver.calibration.stored import STALE, load_calibration

    if (calibration := load_calibration(path)).stale:
        raise FileError(path, STALE)
    return calibration


def note_caveats(bots: Iterable[BotSpec]) -> None:
    """Once for a command, however many levels it rates."""
    for caveat in filter(None, dict.fromkeys(map(wording.caveat, bots))):
        console.note(f"note: {caveat}")


def bot_spec(name: str, futures: int | None, skill: float | None, rollouts: int | None) -> BotSpec:
    return bot_specs([name], futures, skill, rollouts)[0]


def bot_specs(
    names: Sequence[str], futures: int | None, skill: float | None, rollouts: int | None
) -> list[BotSpec]:
    """The bots that the flags name. One that cannot be made is a bad argument, not a bad level."""
    from tilewright.solver.bots import make_bot

    try:
        specs = [
            # A bot's file keeps its folder.
            replace(make_bot(BotSpec(name, futures, skill, rollouts)).spec, name=name)
            for name in names
        ]
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    for flag, value, owners in (
        ("--futures", futures, ["solver"]),
        ("--skill", skill, ["novice", "player"]),
        ("--rollouts", rollouts, ["mcts"]),
    ):
        if value is not None and set(owners).isdisjoint(names):
            console.note(f"warning: {flag} has no effect without --bot {' or '.join(owners)}")
    note_caveats(specs)
    return specs
