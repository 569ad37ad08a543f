"""`tilewright balance`"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright import solver
from tilewright.editor.cli import options
from tilewright.editor.cli.outputs import level_saver
from tilewright.editor.cli.runner import Result, Status, note_errors, note_if_scripted, run_levels
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.levels.targets import target_for
from tilewright.solver import wording
from tilewright.solver.batch.holds import hold_of
from tilewright.solver.boosters import boosters_named
from tilewright.solver.watch import Watch


def balance(
    levels: options.Levels,
    target: options.Target = None,
    write: Annotated[
        bool, typer.Option("--write", help="Save the budget and its certificate in the level.")
    ] = False,
    calibration: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Aim at a win rate of players; see `calibrate`."),
    ] = None,
    plays: options.Plays = 1000,
    seed: options.Seed = 0,
    bot: options.Bot = "solver",
    futures: options.Futures = None,
    skill: options.Skill = None,
    rollouts: options.Rollouts = None,
    boosters: options.Boosters = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> Status:
    """Find the budget whose bot win rate is closest to the target, and confirm it on new seeds.

    Without --target, the level's own target is used. A locked budget is measured, and kept.
    Exits 1 if a target is out of reach.
    """
    if boosters and (write or calibration is not None):
        why = "a certificate is" if write else "a calibration predicts"
        raise typer.BadParameter(
            f"{why} for the level as it is, so leave out {'--write' if write else '--calibration'}",
            param_hint="'--booster'",
        )
    spec = options.bot_spec(bot, futures, skill, rollouts)
    if calibration is not None:
        aimed = _for_players(calibration, target, write, plays, seed, spec, threads)
        return run_levels(levels, aimed, as_json=as_json)
    save = level_saver()

    def work(path: Path, level: Level, watch: Watch) -> Result:
        from tilewright.solver.batch.within import balance_within

        note_errors(path, level)
        note_if_scripted(path, level)
        aim = target_for(level, target, assume=False)
        given = boosters_named(level, boosters or ())
        part = watch.part(0, 0.7) if given else watch
        how: dict[str, Any] = {"plays": plays, "seed": seed, "bot": spec, "threads": threads}
        if given:
            found = solver.balance(level, aim, boosters=given, watch=part, **how)
        else:
            found = balance_within(level, aim, hold_of(level), watch=part, **how).balance
        locked = " (locked)" * (level.budget_locked and not given)
        condition = f" {wording.starting_with(level, given)}" if given else ""
        data: dict[str, object] = {
            "reachable": found.reachable,
            level.unit: found.budget,
            "win_rate": found.win_rate,
            "interval": found.interval,
            "target": aim,
            "bot": str(spec),
            "plays": plays,
            "written": write and found.reachable,
            **({"boosters": given} if given else {}),
        }
        if found.budget is None:
            data |= {"best_rate": found.best_rate, "reason": found.reason}
            text = f"{path}: {wording.percent(aim)} is out of reach{condition}: {found.reason}"
            text += found.remedy and f"\n  {found.remedy}"
            return Result(data, text, finding=True)
        if write:
            save(path, level, replace(found.apply(level), target=aim))
        remark = condition or f" ({'saved' if write else 'not saved; add --write'})"
        text = (
            f"{path}: {wording.budget(level, found.budget)}{locked} for a target of "
            f"{wording.percent(aim)}{remark}\n"
            f"  bot win rate {wording.rate(found.win_rate, found.interval)} "
            f"on {wording.counted(plays, 'fresh play')} by {wording.bot(spec)}"
        )
        if given:
            plain = solver.simulate(
                level,
                plays=plays,
                seed=seed,
                bot=spec,
                budget=found.budget,
                first=plays,
                threads=threads,
                watch=watch.part(0.7, 1),
            )
            data["without_boosters"] = {"win_rate": plain.win_rate, "interval": plain.interval}
            change = wording.with_boosters(level, given, found.win_rate, plain.win_rate)
            text += f"\n  {wording.sentence(change)}"
        return Result(data, text)

    return run_levels(levels, work, as_json=as_json)


def _for_players(
    file: Path,
    target: float | None,
    write: bool,
    plays: int,
    seed: int,
    bot: BotSpec,
    threads: int | None,
) -> Callable[[Path, Level, Watch], Result]:
    """What --calibration does with each level."""
    from tilewright.solver.calibration import aim
    from tilewright.solver.calibration.stored import load_calibration

    if target is None:
        raise typer.BadParameter("give the players' win rate to aim at, like --target 0.3")
    calibration, save = load_calibration(file), level_saver()

    def work(path: Path, level: Level, watch: Watch) -> Result:
        note_errors(path, level)
        note_if_scripted(path, level)
        found = aim.balance_for_players(
            level,
            target,
            calibration,
            plays=plays,
            seed=seed,
            bot=bot,
            threads=threads,
            watch=watch,
        )
        measured = found.certificate
        data = {
            "reachable": measured is not None,
            level.unit: found.budget,
            "win_rate": measured and measured.win_rate,
            "interval": measured and measured.interval,
            "target": target,
            "bot": str(bot),
            "plays": plays,
            "player_win_rate": found.win_rate,
            "mean_miss": calibration.error,
            "remark": found.remark,
            "written": write and measured is not None,
        }
        text = f"{path}: {aim.summary(level, found, calibration)}"
        if measured is None:
            return Result(data, text, finding=True)
        if write:
            save(path, level, found.apply(level))
        return Result(data, f"{text}\n  {'saved' if write else 'not saved; add --write'}")

    return work
