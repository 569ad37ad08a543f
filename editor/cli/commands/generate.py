"""`tilewright generate`"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_level, open_rulebook, rulebook_in
from tilewright.editor.cli.outputs import check_folder, write_studio_file
from tilewright.editor.cli.runner import Status, prepare_engine, watching
from tilewright.engine import classic
from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_SIDE, Goal, Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.symmetry import Symmetry
from tilewright.levels import save
from tilewright.levels.errors import quote, suggest
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack import MANIFEST, Pack, list_new
from tilewright.levels.pack.files import listed_pack
from tilewright.levels.pack.writing import format_of
from tilewright.levels.paths import free_path
from tilewright.levels.rulebook_file import pack_rulebook_path
from tilewright.levels.targets import DEFAULT_TARGET, target_for
from tilewright.solver import wording
from tilewright.solver.generator import generate as generator
from tilewright.solver.generator import recipe
from tilewright.solver.generator.recipe import OUTLINE, Aim, Recipe


def _text(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def generate(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="No file in it is overwritten.")
    ],
    count: Annotated[int, options.whole("How many levels.", 1, MAX_PACK_LEVELS)] = 10,
    target: options.Target = None,
    size: Annotated[str | None, _text("ROWSxCOLUMNS", "Default: 8x8.")] = None,
    symmetry: Annotated[Symmetry | None, typer.Option(help="Default: a mixture.")] = None,
    elements: Annotated[
        str | None,
        _text("NAME,...", "Holes, and ids of the rulebook's elements; or none. Default: most."),
    ] = None,
    objectives: Annotated[
        str | None,
        _text(
            "TYPE,...", "Of collect, score, charges, ID and ID:TYPE. Default: to suit the elements."
        ),
    ] = None,
    rulebook: Annotated[
        Path | None,
        _text("PATH", "A rulebook, a pack or a preset. Default: the pack's at -o, or classic."),
    ] = None,
    kinds: Annotated[int | None, options.whole("Default: as many as suit each board.", 1)] = None,
    moves: Annotated[
        str | None, _text("LOW-HIGH", "The range of budgets. Default: the pack's at -o, or 18-32.")
    ] = None,
    like: Annotated[Path | None, _text("LEVEL", "Make variations of this level instead.")] = None,
    keep: Annotated[
        str | None, _text("CELLS", "With --like: cells and blocks to keep, as r1c1,r3c2-r5c7.")
    ] = None,
    plays: options.Plays = 1000,
    seed: options.Seed = 0,
    bot: Annotated[
        str | None, _text("NAME", "As for `simulate`. Default: solver, or a format 2 pack's at -o.")
    ] = None,
    futures: options.Futures = None,
    skill: options.Skill = None,
    rollouts: options.Rollouts = None,
    threads: options.Threads = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a level.")] = False,
) -> Status:
    """Make distinct levels that pass every check, each certified at the target on fresh seeds.

    Exits 1 if it could not make as many as were asked for; those that it made are kept.
    """
    asked = (size, symmetry, elements, objectives, kinds, moves)
    if like is not None and any(flag is not None for flag in (*asked, rulebook)):
        raise typer.BadParameter("with --like, the size, elements and budget come from that level")
    if like is None and keep is not None:
        raise typer.BadParameter("--keep names cells of the level given by --like")
    pack = _pack_at(output)
    source: Recipe | Level
    if like is None:
        rules = rulebook_in(output) if rulebook is None else open_rulebook(rulebook)
        source = _recipe(*asked, target or DEFAULT_TARGET, rules, recipe.moves_for(pack))
    else:
        source = open_level(like)
    check_folder(output)
    kept = _cells(keep or "")
    spec = options.bot_spec(bot or "solver", futures, skill, rollouts)
    if (bot, futures, skill, rollouts) == (None,) * 4 and pack.bot != spec:
        spec = _unasked_bot(pack, spec)
    prepare_engine()
    with watching("Generating") as watch:
        if isinstance(source, Recipe):
            levels = generator.generate(
                source, count, plays=plays, seed=seed, bot=spec, threads=threads, watch=watch
            )
        else:
            levels = generator.vary(
                source,
                count,
                target_for(source, target),
                keep=kept,
                plays=plays,
                seed=seed,
                bot=spec,
                threads=threads,
                watch=watch,
            )
        output.mkdir(parents=True, exist_ok=True)
        try:
            for level in levels:
                path = free_path(output, level.name)
                save(level, path)
                list_new(output, [path.name])
                write_studio_file(path, level)
                _announce(path, level, as_json)
        except generator.GaveUp as error:
            console.note(str(error))
            return Status.FINDING
    return Status.FINE


def _pack_at(folder: Path) -> Pack:
    pack = listed_pack(folder)
    if pack is None and (folder / MANIFEST).is_file():
        console.note(f"warning: {folder / MANIFEST} cannot be read, so its settings are not used")
    return pack or Pack(folder, "")


def _unasked_bot(pack: Pack, usual: BotSpec) -> BotSpec:
    """Scripts rely on the same levels as ever from a pack that the first release could write."""
    if format_of(pack) > 1 or pack_rulebook_path(pack.folder).exists():
        options.note_caveats([pack.bot])
        return pack.bot
    console.note(
        f"note: these levels are certified by {wording.bot(usual)}, and the pack is rated by "
        f"{wording.bot(pack.bot)}; name that with --bot, or certify the pack afterwards"
    )
    return usual


def _announce(path: Path, level: Level, as_json: bool) -> None:
    certificate = level.certificate
    assert certificate is not None
    if as_json:
        measured = {key: getattr(certificate, key) for key in ("target", "win_rate", "interval")}
        named = {"output": str(path), "name": level.name, level.unit: level.budget}
        console.say_json(named | measured)
    else:
        console.say(
            f"{path}: {wording.demands(level)}; "
            f"bot win rate {wording.rate(certificate.win_rate, certificate.interval)}"
        )


def _recipe(
    size: str | None,
    symmetry: Symmetry | None,
    elements: str | None,
    objectives: str | None,
    kinds: int | None,
    moves: str | None,
    target: float,
    rulebook: Rulebook,
    usual_moves: tuple[int, int],
) -> Recipe:
    usual = Recipe.usual(rulebook)
    rows, cols = _pair(size, "[x×*]", "--size", "9x8") if size else (usual.rows, usual.cols)
    placed, aims, brought = usual.elements, usual.aims, frozenset[Aim]()
    # The classic elements also go by their plurals.
    ids = {it.called(2): it.id for it in classic.ELEMENTS} | {it.id: it.id for it in rulebook}
    if elements is not None:
        named = {
            _look_up(word, {"holes": OUTLINE} | ids, "--elements") for word in _words(elements)
        }
        chosen = [it for it in rulebook if it.id in named]
        only_aimed = [it for it in chosen if not recipe.stands_alone(it)]
        placed = frozenset(named).difference(it.id for it in only_aimed)
        aims, brought = recipe.aims_at(chosen) | {recipe.COLLECT}, recipe.aims_at(only_aimed)
    if objectives is not None:
        aims = brought.union(_aim(word, ids, rulebook) for word in _words(objectives))
    budgets = _pair(moves, r"-|–|\.\.", "--moves", "18-32") if moves else usual_moves
    return Recipe(rows, cols, symmetry, placed, aims, kinds, budgets, target, rulebook)


def _pair(text: str, separator: str, flag: str, example: str) -> tuple[int, int]:
    """Two numbers, or one that stands for both."""
    found = re.fullmatch(rf"\s*(\d{{1,6}})\s*(?:(?:{separator})\s*(\d{{1,6}})\s*)?", text, re.I)
    if found is None:
        raise typer.BadParameter(f"write it like {example}, not {quote(text)}", param_hint=flag)
    return int(found[1]), int(found[2] or found[1])


def _words(text: str) -> list[str]:
    return [word for word in re.split(r"[,\s]+", text.lower()) if word not in ("", "none")]


def _look_up(word: str, known: Mapping[str, str], flag: str) -> str:
    if word not in known:
        cause = f"{quote(word)} is unknown; {suggest(word, known)}"
        raise typer.BadParameter(cause, param_hint=flag)
    return known[word]


def _aim(word: str, ids: Mapping[str, str], rulebook: Rulebook) -> Aim:
    """From "score", "egg" or "egg:layers"."""
    name, _, measure = word.partition(":")
    counts = {aim.measure.value: "" for aim in (recipe.COLLECT, recipe.SCORE, recipe.CHARGES)}
    if not (subject := _look_up(name, {**counts, **ids}, "--objectives")):
        return Aim(Goal(_look_up(word, {name: name}, "--objectives")))
    element = rulebook[subject]
    if element.measures and (not measure or measure in element.measures):
        return Aim(Goal(measure or element.measures[0]), subject)
    cause = f"no objective can count {element.called(2)}"
    if element.measures:
        cause += f" by {quote(measure)}; use {' or '.join(element.measures)}"
    raise typer.BadParameter(cause, param_hint="--objectives")


def _cells(text: str) -> set[Cell]:
    cells: set[Cell] = set()
    for block in filter(str.strip, text.split(",")):
        first, _, last = block.partition("-")
        rows, cols = map(sorted, zip(Cell.parse(first), Cell.parse(last or first), strict=True))
        if max(rows[1], cols[1]) >= MAX_SIDE:
            raise typer.BadParameter(f"{block.strip()} is off any board", param_hint="--keep")
        cells.update(
            Cell(row, col)
            for row in range(rows[0], rows[1] + 1)
            for col in range(cols[0], cols[1] + 1)
        )
    return cells
