"""`tilewright tune`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.outputs import level_saver
from tilewright.editor.cli.runner import Result, Status, note_errors, run_levels
from tilewright.engine.level import Level
from tilewright.levels.targets import target_for
from tilewright.solver import wording
from tilewright.solver.batch.results import budget_for
from tilewright.solver.shippable import length_remark, sensible_budget
from tilewright.solver.tuner import tune as tuner
from tilewright.solver.tuner.dials import By
from tilewright.solver.tuner.ranking import Effect, nearest_to, rank_edits
from tilewright.solver.watch import Watch


def tune(
    levels: options.Levels,
    target: options.Target = None,
    moves: options.Moves = None,
    by: Annotated[
        By, typer.Option(help="What to change. auto: the least of them all that will do.")
    ] = By.AUTO,
    edits: Annotated[
        bool, typer.Option("--edits", help="Rank single edits by their effect instead.")
    ] = False,
    write: Annotated[
        bool, typer.Option("--write", help="Save the tuned level with its certificate.")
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
    """Keep the budget, and change the counts, the board or the kinds to meet the target.

    Without --target, the level's own target is used. Exits 1 if a target is out of reach.
    """
    spec = options.bot_spec(bot, futures, skill, rollouts)
    if edits and (write or by is not By.AUTO):
        raise typer.BadParameter("--edits only measures; leave out --write and --by")
    save = level_saver()

    def work(path: Path, given: Level, watch: Watch) -> Result:
        note_errors(path, given)
        level = given
        if moves is not None and not given.budget_locked:
            level = given.with_budget(budget_for(given, moves))
        if remark := _budget_remark(level, moves):
            console.note(f"warning: {path}: {remark}")
        if edits:
            effects = rank_edits(
                level, plays=plays, seed=seed, bot=spec, threads=threads, watch=watch
            )
            return _ranking(path, effects, target or given.target)
        aim = target_for(given, target, assume=False)
        tuning = tuner.tune(
            level, aim, by=by, plays=plays, seed=seed, bot=spec, threads=threads, watch=watch
        )
        tuned, written = tuning.level, write and tuning.reached
        if written:
            save(path, given, replace(tuned, target=aim))
        data = {
            "reachable": tuning.reached,
            tuned.unit: tuned.budget,
            "target": aim,
            "win_rate": tuning.win_rate,
            "interval": tuning.interval,
            "counts": [objective.count for objective in tuned.objectives],
            "weights": {kind: tuned.refill.weight(kind) for kind in tuned.kinds},
            "changes": tuning.changes,
            "cells": [str(cell) for cell in tuning.cells],
            "written": written,
        }
        lines = [f"{path}: {tuner.summary(tuning)}", *tuning.changes]
        if tuning.reached:
            lines.append("saved" if written else "not saved; add --write")
        return Result(data, "\n  ".join(lines), finding=not tuning.reached)

    return run_levels(levels, work, as_json=as_json)


def _budget_remark(level: Level, moves: int | None) -> str:
    if level.budget_locked:
        overruled = moves is not None and budget_for(level, moves) != level.budget
        own = wording.budget(level, level.budget)
        return f"its budget is locked, so it keeps its {own}" if overruled else ""
    remark = length_remark(level)
    return remark and f"{remark}; try --moves {level.moves_in(sensible_budget(level))}"


def _ranking(path: Path, effects: list[Effect], target: float | None) -> Result:
    nearest = None if target is None else nearest_to(target, effects)
    data = [
        {
            "edit": effect.edit.label,
            "cells": [str(cell) for cell in effect.edit.cells],
            "nearest": effect is nearest,
            **effect.comparison.to_data(),
        }
        for effect in effects
    ]
    if not effects:
        return Result({"edits": data}, f"{path}: there is no single edit to try")
    rows = [
        (
            effect.edit.label,
            wording.percent(effect.comparison.after.win_rate),
            effect.comparison.change,
            "nearest the target" if effect is nearest else "noise" * effect.comparison.noise,
        )
        for effect in effects
    ]
    before = effects[0].comparison.before
    heading = (
        f"{path}: bot win rate {wording.rate(before.win_rate, before.interval)} "
        f"in {wording.budget(before.level, before.level.budget)} as it is"
    )
    return Result({"edits": data}, f"{heading}\n{console.table(rows)}")
