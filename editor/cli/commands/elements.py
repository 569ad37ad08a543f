"""`tilewright elements`"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill
from typing import Annotated, Any

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_level
from tilewright.editor.cli.runner import Result, Status, run_each
from tilewright.engine import classic
from tilewright.engine.elements import Element, as_data
from tilewright.engine.level import Level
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
from tilewright.resources.sentences import explain
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_WIDTH, _LEVELS_NAMED = 100, 6


def elements(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="A pack, a rulebook or a level.", metavar="PACK", show_default=False),
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(metavar="TEMPLATE", help="Add it to the rulebook. Repeat it for more."),
    ] = None,
    as_json: options.Json = False,
) -> Status:
    """List the elements of a pack's rulebook, what each does, and the levels that use it.

    Given no pack, it lists the templates.
    """
    wanted = [_template(name) for name in add or ()]
    if paths:
        return run_each(paths, lambda path, watch: _survey(path, wanted, watch), as_json=as_json)
    if wanted:
        raise typer.BadParameter("name the pack to add it to", param_hint="'--add'")
    for template in templates():
        listed = [_entry(element, catalogue()) for element in template.elements]
        if as_json:
            console.say_json({"template": template.name, "elements": listed})
        else:
            console.say("\n".join([template.name, *map(_describe, listed)]))
    return Status.FINE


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


def _survey(path: Path, wanted: Sequence[Template], watch: Watch) -> Result:
    rulebook, file, levels = _open(path, watch)
    added: list[Element] = []
    if wanted:
        if file is None:
            raise FileError(path, "elements are added to a pack's folder, or to a rulebook's file")
        if added := _lacking(rulebook, wanted, file):
            rulebook = rulebook.with_elements(*added)
            save_rulebook(rulebook, file)
    users, unread = defaultdict(list), []
    for name, level in levels:
        if isinstance(level, FileError):
            unread.append(name)
            console.note(f"warning: {level.path}: {level.problems[0]}")
            continue
        for element in rulebook.needed_by(level.sorts):
            # A level that names no rulebook is classic, whatever its pack has made of an element.
            if element.id in level.rulebook and level.rulebook[element.id] == element:
                users[element.id].append(name)
    faults = picture_faults(rulebook)
    for fault in faults:
        console.note(f"warning: {path}: {fault}")
    listed = [_entry(element, rulebook) | {"levels": users[element.id]} for element in rulebook]
    data = {
        "name": rulebook.name,
        "preset": rulebook.preset,
        "elements": listed,
        "added": [element.id for element in added],
        "unread": unread,
        "picture_faults": list(map(str, faults)),
    }
    heading = f"{path}: {counted(len(listed), 'element')}"
    if wanted:
        news = ", ".join(element.called() for element in added)
        heading = f"{file}: added {news}" if added else f"{path}: it has them all already"
        listed = [entry for entry in listed if entry["id"] in data["added"]]
    return Result(data, "\n".join([heading, *map(_describe, listed)]))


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
    for index, entry in enumerate(pack.entries):
        watch.report(index / len(pack.entries))
        try:
            yield entry.file, pack.level(index)
        except FileError as error:
            yield entry.file, error


def _lacking(rulebook: Rulebook, wanted: Sequence[Template], file: Path) -> list[Element]:
    """Nothing that the rulebook has is replaced."""
    ids = [element.id for template in wanted for element in template.elements]
    needed = [each for each in catalogue().needed_by(ids) if each.id not in classic.BY_ID]
    for element in needed:
        if element.id in rulebook and rulebook[element.id].rules() != element.rules():
            cause = "this plays otherwise than the template's, so nothing was added"
            raise FileError.at(file, f"elements.{element.id}", cause)
    return [element for element in needed if element.id not in rulebook]


def _entry(element: Element, rulebook: Rulebook) -> dict[str, Any]:
    return {
        "id": element.id,
        "name": element.called(),
        "sentence": explain(element, rulebook),
        "traits": as_data(element),
    }


def _describe(entry: dict[str, Any]) -> str:
    title = entry["name"] + f" ({entry['id']})" * (entry["name"] != entry["id"])
    if used := entry.get("levels"):
        title += f", in {counted(len(used), 'level')}: {name_some(used, _LEVELS_NAMED)}"
    indent = " " * 4
    sentence = fill(entry["sentence"], _WIDTH, initial_indent=indent, subsequent_indent=indent)
    return f"  {title}\n{sentence}"
