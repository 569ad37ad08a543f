"""`tilewright analyse`"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_level
from tilewright.editor.cli.outputs import released_guard, write_studio_file
from tilewright.editor.cli.runner import (
    Result,
    Status,
    by_outcome,
    note_errors,
    prepare_engine,
    run_levels,
)
from tilewright.engine.certificate import BotSpec
from tilewright.engine.game import Game, UnplayableLevel
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import save_measured
from tilewright.solver import wording
from tilewright.solver.analysis import analyse as why
from tilewright.solver.analysis.analyse import RANGE_OF_PLAYERS, Analysis
from tilewright.solver.analysis.compare import compare
from tilewright.solver.analysis.findings import findings
from tilewright.solver.analysis.plays import Play
from tilewright.solver.batch import replay
from tilewright.solver.watch import Watch

_ALL_PLAYERS = ",".join(bot.name for bot in RANGE_OF_PLAYERS)


def analyse(
    levels: options.Levels,
    against: Annotated[
        Path | None,
        typer.Option(metavar="LEVEL", help="Compare with this earlier version instead."),
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="NAME,...", help="The bots whose win curves to add.")
    ] = _ALL_PLAYERS,
    play: Annotated[
        list[int] | None,
        options.whole("Also give the route of this play, from 0.", 0),
    ] = None,
    write_stars: Annotated[
        bool, typer.Option("--write-stars", help="Save the suggested stars in the level.")
    ] = False,
    plays: options.Plays = 1000,
    seed: options.Seed = 0,
    bot: options.Bot = "solver",
    futures: options.Futures = None,
    skill: options.Skill = None,
    rollouts: options.Rollouts = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> Status:
    """Show why a level is as hard as it is, or how two versions of it differ.

    Each replay comes as a seed and a route, for `tilewright trace --seed --route`.
    """
    names = dict.fromkeys(name.strip() for name in bots.split(",") if name.strip())
    spec, *others = options.bot_specs([bot, *names], futures, skill, rollouts)
    if against is not None and (play or write_stars):
        raise typer.BadParameter("--against only compares; leave out --play and --write-stars")
    if any(index >= plays for index in play or ()):
        raise typer.BadParameter(f"the plays go from 0 to {plays - 1}", param_hint="'--play'")
    earlier = None if against is None else _earlier_version(against)

    spare_released = released_guard()

    def work(path: Path, level: Level, watch: Watch) -> Result:
        note_errors(path, level)
        if earlier is not None:
            comparison = compare(
                earlier, level, plays=plays, seed=seed, bot=spec, threads=threads, watch=watch
            )
            text = f"{path} against {against}: bot win rate {comparison}"
            return Result({"against": str(against), **comparison.to_data()}, text)
        analysis = why.analyse(
            level, plays=plays, seed=seed, bot=spec, others=others, threads=threads, watch=watch
        )
        chosen = {**analysis.notable, **{f"play {i}": analysis.play(i) for i in play or ()}}
        replays = {name: _replay_data(level, spec, each) for name, each in chosen.items()}
        if write_stars:
            if analysis.stars is None:
                raise ValueError("too few plays were won to suggest stars")
            spare_released(path)
            save_measured(path, level, starred := replace(level, stars=analysis.stars))
            write_studio_file(path, starred)
        data = {**_data(analysis), "replays": replays, "written": write_stars}
        return Result(data, f"{path}: {_text(analysis, replays, write_stars)}")

    return run_levels(levels, work, as_json=as_json)


def _earlier_version(path: Path) -> Level:
    """Tried first, or its fault would be told as that of each level that it is compared with."""
    level = open_level(path)
    prepare_engine()
    try:
        Game(level)
    except UnplayableLevel as error:
        raise FileError(path, str(error)) from None
    return level


def _replay_data(level: Level, bot: BotSpec, play: Play) -> dict[str, Any]:
    return {**vars(play), "route": [str(swap) for swap in replay(level, bot, play.seed)]}


def _by_cell(values: Mapping[Cell, float]) -> dict[str, float]:
    return {str(cell): round(value, 4) for cell, value in values.items()}


def _data(analysis: Analysis) -> dict[str, Any]:
    return {
        "bot": str(analysis.bot),
        "plays": analysis.plays,
        "wins": analysis.wins,
        "outcomes": by_outcome(analysis.outcomes),
        "win_rate": analysis.win_rate,
        "interval": analysis.interval,
        "findings": [finding.text for finding in findings(analysis)],
        "bots": [
            {
                "bot": str(player.bot),
                "plays": player.curve.plays,
                "win_rate": player.win_rate,
                "interval": player.interval,
                "budgets": player.curve.budgets,
                "rates": player.curve.rates,
            }
            for player in analysis.players
        ],
        "skill_gap": analysis.skill_gap,
        "moves_left": analysis.moves_left.tolist(),
        "moves_short": analysis.moves_short.tolist(),
        "rescued": analysis.rescued,
        "objectives": [
            {**vars(objective), "progress": objective.progress.round(3).tolist()}
            for objective in analysis.objectives
        ],
        "heat": {heat: _by_cell(values) for heat, values in analysis.heat.items()},
        "left": {
            element: {"share": left.share, "cells": _by_cell(left.cells)}
            for element, left in analysis.left.items()
        },
        "choices": analysis.choices.tolist(),
        "waves": analysis.waves.tolist(),
        "charges": analysis.charges,
        "reshuffles": analysis.reshuffles,
        "stars": analysis.stars,
    }


def _text(analysis: Analysis, replays: dict[str, dict[str, Any]], stars_saved: bool) -> str:
    level = analysis.level
    players = sorted(analysis.players, key=lambda player: player.win_rate)
    parts = [
        f"bot win rate {wording.rate(analysis.win_rate, analysis.interval)} in "
        f"{wording.budget(level, level.budget)}, on {wording.counted(analysis.plays, 'play')} "
        f"by {wording.bot(analysis.bot)}",
        "\n".join(f"  {finding.text}" for finding in findings(analysis)),
        console.table(
            [("Bot", "Win rate", "Plays")]
            + [
                (wording.bot(p.bot), wording.rate(p.win_rate, p.interval), f"{p.curve.plays:,}")
                for p in players
            ]
        ),
        console.table(
            [("Objective", "Needed", "Mean progress", "Missing in losses")]
            + [
                (o.name, f"{o.needed:,}", f"{o.progress[-1]:,.1f}", wording.percent(o.missing))
                for o in analysis.objectives
            ]
        ),
        f"  {analysis.mean_choices:.1f} legal swaps and {analysis.mean_waves:.2f} waves a move; "
        f"{analysis.charges:.1f} charges and {analysis.reshuffles:.2f} reshuffles a play",
    ]
    if analysis.stars is not None:
        stars = " / ".join(f"{score:,}" for score in analysis.stars)
        parts[-1] += f"\n  Suggested stars: {stars}{' (saved)' * stars_saved}"
    parts.append(
        "\n".join(
            f"  {name.capitalize()}, {play['outcome']} in {wording.counted(play['moves'], 'move')}:"
            f" --seed {play['seed']} --route {','.join(play['route'])}"
            for name, play in replays.items()
        )
    )
    return "\n\n".join(part for part in parts if part)
