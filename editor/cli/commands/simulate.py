"""`tilewright simulate`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from tilewright import solver
from tilewright.editor.cli import console, options
from tilewright.editor.cli.runner import (
    Result,
    Status,
    by_outcome,
    note_errors,
    note_if_scripted,
    run_levels,
)
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.solver import wording
from tilewright.solver.batch.results import in_moves
from tilewright.solver.boosters import boosters_named
from tilewright.solver.watch import Watch


def simulate(
    levels: options.Levels,
    plays: options.Plays = 1000,
    seed: options.Seed = 0,
    bot: options.Bot = "solver",
    futures: options.Futures = None,
    skill: options.Skill = None,
    rollouts: options.Rollouts = None,
    moves: options.Moves = None,
    boosters: options.Boosters = None,
    mode: Annotated[
        Literal["campaign", "endless", "timed"],
        typer.Option(help="Endless and Timed ignore the level's objectives and budget."),
    ] = "campaign",
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> Status:
    """Let a bot play each level many times, and report its win rate."""
    campaign = Mode(mode) is Mode.CAMPAIGN
    if moves is not None and not campaign:
        raise typer.BadParameter(f"{mode} mode sets its own limit", param_hint="'--moves'")
    spec = options.bot_spec(bot, futures, skill, rollouts)

    def work(path: Path, level: Level, watch: Watch) -> Result:
        if campaign:
            note_errors(path, level)
            note_if_scripted(path, level)
        if moves is not None:
            level = in_moves(level, moves)
        given = boosters_named(level, boosters or ())
        play = partial(
            solver.simulate,
            level,
            plays=plays,
            seed=seed,
            bot=spec,
            mode=Mode(mode),
            threads=threads,
        )
        played = play(boosters=given, watch=watch.part(0, 0.5) if given else watch)
        outcomes = by_outcome(played.outcomes)
        data = {
            "bot": str(spec),
            "plays": played.plays,
            "wins": played.wins,
            "outcomes": outcomes,
            "win_rate": played.win_rate,
            "interval": played.interval,
            "mean_score": played.mean_score,
            "moves_played": played.moves_played,
            "tiles_cleared": played.tiles_cleared,
            "reshuffles": played.reshuffles,
            "resolved_moves": played.resolved_moves,
            "seconds": played.seconds,
        }
        headline = (
            f"bot win rate {wording.rate(played.win_rate, played.interval)} "
            f"with {wording.budget(level, level.budget)}"
            if campaign
            else f"mean score {played.mean_score:,.0f} in {mode} mode"
        )
        details = [
            ("bot", wording.bot(spec)),
            ("plays", f"{played.plays:,} in {played.seconds:.2f} s"),
            ("outcomes", ", ".join(f"{n:,} {outcome}" for outcome, n in outcomes.items() if n)),
            ("mean score", f"{played.mean_score:,.0f}"),
            ("moves a play", f"{played.moves_played / played.plays:.1f}"),
            ("tiles a move", f"{played.tiles_cleared / max(1, played.moves_played):.2f}"),
            ("reshuffles", f"{played.reshuffles:,}"),
        ]
        text = f"{path}: {headline}\n{console.table(details)}"
        if given:
            plain = play(watch=watch.part(0.5, 1))
            without = {key: getattr(plain, key) for key in ("win_rate", "interval", "mean_score")}
            data |= {"boosters": given, "without_boosters": without}
            change = wording.with_boosters(level, given, played.win_rate, plain.win_rate)
            if not campaign:
                scores = f"{played.mean_score:,.0f}, not {plain.mean_score:,.0f}"
                change = f"{wording.starting_with(level, given)} the mean score is {scores}"
            text += f"\n  {wording.sentence(change)}"
        return Result(data, text)

    return run_levels(levels, work, as_json=as_json)
