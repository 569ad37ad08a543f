"""`tilewright elements`"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_level
from tilewright.editor.cli.repacking import move_pack
from tilewright.editor.cli.rulebook_text import describe, describe_all, entry, tables
from tilewright.editor.cli.runner import Result, Status, run_each
from tilewright.engine import classic
from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element
from tilewright.engine.level import Level
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.catalogue import Template, catalogue, templates
from tilewright.levels.errors import FileError, name_some
from tilewright.levels.pack import Pack, is_level_name, load_pack
from tilewright.levels.rulebook_file import (
    is_rulebook,
    load_rulebook,
    pack_rulebook_path,
    picture_faults,
    save_rulebook,
)
from tilewright.levels.text.records import choose
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_LEVELS_NAMED = 6

_Users = Mapping[tuple[str, str], list[str]]  # by the rulebook's part, and an id


def elements(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="A pack, a rulebook or a level.", metavar="PACK", show_default=False),
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(metavar="TEMPLATE", help="Add it to the rulebook. Repeat it for more."),
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=f"Move the pack and its levels to one of {', '.join(PRESETS)}."
        ),
    ] = None,
    as_json: options.Json = False,
) -> Status:
    """List a rulebook's elements, charges, shapes and pairs, and the levels that use them.

    Given no pack, it lists the templates, or with --preset that preset.
    """
    wanted, game = [_template(name) for name in add or ()], _preset(preset)
    if paths:
        work = partial(_survey, wanted=wanted, preset=game)
        return run_each(paths, work, as_json=as_json)
    if wanted:
        raise typer.BadParameter("name the pack to add it to", param_hint="'--add'")
    if game is not None:
        data = _listing(game, {})
        _say(data, [f"{game.preset}: {_counted(game)}", *describe_all(data)], as_json)
        return Status.FINE
    for template in templates():
        listed = [entry(element, catalogue()) for element in template.elements]
        data = {"template": template.name, "elements": listed}
        _say(data, [template.name, *map(describe, listed)], as_json)
    return Status.FINE


def _say(data: dict[str, Any], lines: list[str], as_json: bool) -> None:
    if as_json:
        console.say_json(data)
    else:
        console.say("\n".join(lines))


def _preset(name: str | None) -> Rulebook | None:
    try:
        return None if name is None else PRESETS[choose(name, PRESETS, "a preset")]
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="'--preset'") from None


def _template(name: str) -> Template:
    """By its own name, or the id of the element that it is about."""
    by_name = {each.elements[0].id: each for each in templates()}
    by_name |= {each.name: each for each in templates()}
    try:
        return by_name[choose(name, by_name, "a template")]
    except ValueError as error:
        advice = "`tilewright elements` lists them"
        cause = str(error) if str(error).endswith("?") else f"{name!r} is not a template; {advice}"
        raise typer.BadParameter(cause, param_hint="'--add'") from None


def _survey(
    path: Path, watch: Watch, wanted: Sequence[Template], preset: Rulebook | None
) -> Result:
    moved, news = ([], []) if preset is None else _move(path, preset, watch)
    rulebook, file, levels = _open(path, watch)
    added: list[Element] = []
    if wanted:
        if file is None:
            raise FileError(path, "elements are added to a pack's folder, or to a rulebook's file")
        if added := _lacking(rulebook, wanted, file):
            rulebook = rulebook.with_elements(*added)
            save_rulebook(rulebook, file)
        names = ", ".join(element.called() for element in added)
        news.append(f"{file}: added {names}" if added else f"{path}: it has them all already")
    users, unread = _users(rulebook, levels)
    faults = picture_faults(rulebook)
    for fault in faults:
        console.note(f"warning: {path}: {fault}")
    data: dict[str, Any] = _listing(rulebook, users) | {
        "added": [element.id for element in added],
        "moved": moved,
        "unread": unread,
        "picture_faults": list(map(str, faults)),
    }
    news += [describe(each) for each in data["elements"] if each["id"] in data["added"]]
    return Result(data, "\n".join(news or [f"{path}: {_counted(rulebook)}", *describe_all(data)]))


def _counted(rulebook: Rulebook) -> str:
    return counted(len(rulebook.elements), "element")


def _move(path: Path, preset: Rulebook, watch: Watch) -> tuple[list[str], list[str]]:
    """The levels that moved, and the lines that tell of it."""
    if path.is_file():
        raise FileError(path, "a preset is given to a pack's folder, and this is a file")
    moved, own = move_pack(load_pack(path), preset, watch)
    if own:
        names = name_some(own, _LEVELS_NAMED)
        console.note(f"warning: {path}: these keep rules of their own: {names}")
    news = f"{pack_rulebook_path(path)}: it starts from {preset.preset}"
    return moved, [news + f", for {counted(len(moved), 'level')}" * bool(moved)]


def _users(
    rulebook: Rulebook, levels: Iterator[tuple[str, Level | FileError]]
) -> tuple[_Users, list[str]]:
    """The levels that use each element and charge, and those that cannot be read."""
    users, unread = defaultdict(list), []
    for name, level in levels:
        if isinstance(level, FileError):
            unread.append(name)
            console.note(f"warning: {level.path}: {level.problems[0]}")
            continue
        # A level that names no rulebook is classic, whatever its pack has made of an element.
        for element in rulebook.needed_by(level.sorts):
            if element.id in level.rulebook and level.rulebook[element.id] == element:
                users["elements", element.id].append(name)
        for charge in level.charge_sorts:
            if level.rulebook.charges[charge] == rulebook.charges.get(charge):
                users["charges", charge].append(name)
    return users, unread


def _listing(rulebook: Rulebook, users: _Users) -> dict[str, Any]:
    def entries(part: str, things: Iterable[Element | ChargeSort]) -> list[dict[str, Any]]:
        return [entry(it, rulebook) | {"levels": users.get((part, it.id), [])} for it in things]

    return {
        "name": rulebook.name,
        "preset": rulebook.preset,
        "elements": entries("elements", rulebook),
        "charges": entries("charges", rulebook.charges.values()),
    } | tables(rulebook)


def _open(
    path: Path, watch: Watch
) -> tuple[Rulebook, Path | None, Iterator[tuple[str, Level | FileError]]]:
    """The rulebook, the file in which it can be changed, and the levels that may use it."""
    if path.is_dir() or not is_level_name(path.name):
        pack = load_pack(path)
        file = None if pack.read_only else pack_rulebook_path(pack.folder)
        return pack.rulebook, file, _levels(pack, watch)
    if not is_rulebook(path):
        level = open_level(path)
        return level.rulebook, level.rulebook.path, iter([(path.name, level)])
    home = path.resolve().parent.parent
    shared = pack_rulebook_path(home) == path.resolve()
    return load_rulebook(path), path, _levels(load_pack(home), watch) if shared else iter(())


def _levels(pack: Pack, watch: Watch) -> Iterator[tuple[str, Level | FileError]]:
    for index, listed in enumerate(pack.entries):
        watch.report(index / len(pack.entries))
        try:
            yield listed.file, pack.level(index)
        except FileError as error:
            yield listed.file, error


def _lacking(rulebook: Rulebook, wanted: Sequence[Template], file: Path) -> list[Element]:
    """Nothing that the rulebook has is replaced."""
    ids = [element.id for template in wanted for element in template.elements]
    needed = [each for each in catalogue().needed_by(ids) if each.id not in classic.BY_ID]
    for element in needed:
        if element.id in rulebook and rulebook[element.id].rules() != element.rules():
            cause = "this plays otherwise than the template's, so nothing was added"
            raise FileError.at(file, f"elements.{element.id}", cause)
    return [element for element in needed if element.id not in rulebook]
