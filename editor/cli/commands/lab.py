"""`tilewright train` and `tilewright compare`."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_rulebook
from tilewright.editor.cli.outputs import check_file, check_folder
from tilewright.editor.cli.runner import Status, prepare_engine, watching
from tilewright.engine.level import MAX_SEED
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.errors import quote, suggest
from tilewright.solver import wording
from tilewright.solver.learning import extra, methods, sources
from tilewright.solver.learning.methods import LEARNERS, METHODS, REFERENCES
from tilewright.solver.learning.rewards import Reward

if TYPE_CHECKING:
    from tilewright.solver.learning.runs import Report


def _parse_steps(text: str) -> int:
    """500000, 500,000, 500k or 0.5M."""
    written = text.strip().lower().replace(",", "")
    unit = {"k": 1e3, "m": 1e6}.get(written[-1:])
    try:
        steps = float(written[:-1]) * unit if unit else float(written)
    except ValueError:
        steps = math.nan
    if not 1 <= steps < math.inf:
        raise typer.BadParameter(f"{text} is not a number of steps; write it like 500000 or 500k")
    return round(steps)


def _names(given: Sequence[str], known: Sequence[str], flag: str) -> list[str]:
    """A flag's values, repeated or separated by commas."""
    names = [name.strip().lower() for text in given for name in text.split(",") if name.strip()]
    names = ["simple" if name == "random" else name for name in names]  # the bot's own name
    for name in names:
        if name not in known:
            other = "does not learn; give it to `compare --with`" if name in REFERENCES else ""
            other = other or ("has to be trained first" if name in LEARNERS else "")
            cause = other or f"is not a method; {suggest(name, known)}"
            raise typer.BadParameter(f"{quote(name)} {cause}", param_hint=f"'{flag}'")
    return list(dict.fromkeys(names))


RewardOption = Annotated[
    Reward | None,
    typer.Option(help="Default: progress if every level has objectives, otherwise worth."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON line for each result.")]


def train(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Level files or packs.", metavar="LEVEL")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the runs.")
    ] = Path("runs"),
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", help=f"{', '.join(LEARNERS)}. Default: conv."),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(parser=_parse_steps, metavar="N", help="Each run's budget. Default: 500k."),
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Each run's budget, in place of steps.")
    ] = None,
    seeds: Annotated[int, options.whole("Runs of each method.", 1, methods.MAX_SEEDS)] = 1,
    seed: options.Seed = 0,
    reward: RewardOption = None,
    generated: Annotated[int, options.whole("Add generated levels.", 0, sources.MAX_LEVELS)] = 0,
    rulebook: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A rulebook, pack or preset for --generated."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the folder's runs, as they were set up.")
    ] = False,
    threads: Annotated[int | None, options.whole("Runs at once. Default: one a core.", 1)] = None,
    as_json: JsonOption = False,
) -> Status:
    """Train policies on a level or across a pack.

    Ctrl-C stops at a checkpoint. The same command goes on from there, and with a larger budget it
    trains a finished run further.
    """
    extra.require()
    from tilewright.solver.learning import processes
    from tilewright.solver.learning.runs import Budget, Experiment, State

    if minutes is not None and (steps is not None or not 0 < minutes < math.inf):
        raise typer.BadParameter("give one budget above 0: either --steps or --minutes")
    if rulebook is not None and not generated:
        raise typer.BadParameter("--rulebook is for --generated; a level names its own")
    check_folder(output)
    if resume:
        if paths or generated or method or steps or minutes or reward:
            raise typer.BadParameter("--resume takes its levels and settings from the folder")
        runs = Experiment.open(output).runs()
    else:
        if not paths and not generated:
            raise typer.BadParameter("name a level or a pack, or use --generated or --resume")
        names = _names(method or [], LEARNERS, "--method") or ["conv"]
        budget = Budget(minutes or steps or methods.STEPS, in_minutes=minutes is not None)
        rules = CLASSIC if rulebook is None else open_rulebook(rulebook)
        levels = sources.read_levels(paths or []) + sources.generated_levels(generated, rules)
        prepare_engine()
        experiment = Experiment.begin(output, levels, sources.choose_reward(levels, reward))
        numbers = [(seed + offset) & MAX_SEED for offset in range(seeds)]
        runs = [experiment.plan(METHODS[name], n, budget) for n in numbers for name in names]
    try:
        with watching("Training") as watch:
            reports = processes.train(runs, at_once=threads, watch=watch)
    except KeyboardInterrupt:
        console.note(f"Stopped at a checkpoint. To go on: tilewright train --resume -o {output}")
        raise
    for report in reports:
        _say_report(report, as_json)
    return Status.UNUSABLE if any(r.state is State.FAILED for r in reports) else Status.FINE


def _say_report(report: "Report", as_json: bool) -> None:
    run, last = report.run, report.last
    if as_json:
        about = {"run": str(run.folder), "method": run.method.name, "seed": run.seed}
        result = {"policy": str(run.policy_path), **last._asdict()}
        console.say_json(about | ({"error": report.failure} if report.failure else result))
    elif report.failure:
        console.note(f"error: {run.folder}: {report.failure}")
    else:
        took = f"{last.seconds:.0f} s" if last.seconds < 60 else f"{last.seconds / 60:.1f} minutes"
        console.say(
            f"{run.policy_path}: {wording.counted(last.steps, 'step')} in {took}; "
            f"episode reward {last.reward:.3g} at the end"
        )


def compare(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Folders that `train` wrote, or policy files.", metavar="RUNS"),
    ] = None,
    on: Annotated[
        list[Path] | None,
        typer.Option(metavar="LEVEL", help="A level or pack. Default: those trained on."),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            "--with", metavar="NAME,...", help=f"{', '.join(REFERENCES)}. Default: simple,greedy."
        ),
    ] = None,
    episodes: Annotated[int, options.whole("Spread over the levels.", 2, 10**7)] = methods.EPISODES,
    search_episodes: Annotated[
        int, options.whole("The most for solver and mcts, which are slow.", 2)
    ] = methods.SEARCH_EPISODES,
    reward: RewardOption = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the plots as PNG, SVG or PDF.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the table.")] = None,
    as_json: JsonOption = False,
) -> Status:
    """Rank trained policies and reference bots on fresh episodes."""
    extra.require()
    from tilewright.solver.learning.results import comparison, table
    from tilewright.solver.learning.results.picture import check_suffix, save_picture

    if picture is not None:
        check_suffix(picture)
    if csv is not None:
        check_file(csv, "a comparison's table", table.is_table)
    for file in filter(None, (picture, csv)):
        if not file.parent.is_dir():
            raise ValueError(f"{file}: its folder does not exist")
    references = _names(REFERENCES[:2] if against is None else against, REFERENCES, "--with")
    entrants, experiment = comparison.read_entrants(paths or [])
    entrants += map(comparison.reference_entrant, references)
    if on:
        levels = sources.read_levels(on)
    elif experiment is not None:
        levels, reward = experiment.levels(), reward or experiment.reward
    else:
        raise typer.BadParameter("name a folder of runs, or the levels to compare on with --on")
    prepare_engine()
    with watching("Comparing") as watch:
        result = comparison.compare(
            entrants,
            levels,
            sources.choose_reward(levels, reward),
            episodes=episodes,
            search_episodes=search_episodes,
            seed=seed,
            threads=threads,
            watch=watch,
        )

    if as_json:
        for row in [*table.data_rows(result), *({"error": text} for text in result.refusals)]:
            console.say_json(row)
    else:
        console.say(result.caption)
        console.say(console.table(table.text_rows(result)))
        for refusal in result.refusals:
            console.note(f"error: {refusal}")
    if csv is not None and result.standings:
        table.save_csv(result, csv)
    if picture is not None and result.standings:
        save_picture(result, picture)
    return Status.UNUSABLE if result.refusals else Status.FINE
