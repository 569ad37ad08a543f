"""`tilewright mapping` and `tilewright on-save`"""

from pathlib import Path
from typing import Annotated

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import rulebook_in
from tilewright.editor.cli.runner import Status
from tilewright.levels import on_save as setting
from tilewright.levels.atomic import write_atomic
from tilewright.levels.available import pack_mappings
from tilewright.levels.errors import FileError
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.mapping import Survey, drafted, dumps, left_to_do, problems_of
from tilewright.levels.mapping_files import MAPPING_SUFFIX, MAPPINGS
from tilewright.levels.pack import MANIFEST, is_level_name
from tilewright.levels.text import read_bytes
from tilewright.levels.transfer import files_in
from tilewright.solver.wording import counted


def mapping(
    files: Annotated[list[Path], typer.Argument(help="Files, or folders.", metavar="FILE")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Such as studio.mapping.json.")
    ],
    as_json: options.Json = False,
) -> Status:
    """Draft a mapping for a studio's own level files, and say what is left to fill in."""
    if output.exists():
        raise FileError(output, "already exists, and is left as it is; choose another name")
    if not output.name.endswith(MAPPING_SUFFIX):
        raise FileError(output, f"a mapping's name ends in {MAPPING_SUFFIX}")
    if is_level_name(output.name) and (output.parent / MANIFEST).is_file():
        raise FileError(output, f"the pack would take this for a level; put it in {MAPPINGS}/")
    found = [one for path in files for one in (files_in(path) if path.is_dir() else [path])]
    rulebook = rulebook_in(
        output.parent.parent if output.parent.name == MAPPINGS else output.parent
    )
    survey = Survey([Input(read_bytes(path), path, path.parent, rulebook) for path in found])
    draft = drafted(survey, output.name.removesuffix(MAPPING_SUFFIX).lower())
    if problems := list(problems_of(draft, None)):
        raise FileError(output, problems)
    output.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(output, dumps(draft).encode(errors="replace"))
    for error in survey.unread:
        console.note(f"warning: left out: {error}")
    codes = {layer.path: dict(survey.counts(draft, layer).most_common()) for layer in draft.layers}
    if as_json:
        console.say_json({"output": str(output), "codes": codes, "left": left_to_do(draft)})
        return Status.FINE
    console.say(f"{output}: drafted from {counted(len(survey.files), 'file')}")
    for layer in draft.layers:
        console.say(f"  {layer.path or 'the grid'}: {layer.shape}, {layer.first_row} row first")
        for code, count in codes[layer.path].items():
            console.say(f"    {code:<14} {count:>7,}  {layer.codes.get(code) or ''}".rstrip())
    for line in (*left_to_do(draft), "Check the meanings and the first row, which are guesses."):
        console.say(line)
    return Status.FINE


def on_save(
    pack: Annotated[Path, typer.Argument(help="A pack's folder.", metavar="PACK")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="Where the game has them.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="NAME", help="The mapping, if the pack has several.")
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Stop writing them.")] = False,
    as_json: options.Json = False,
) -> Status:
    """Have a pack write the studio's file whenever a level is saved, or show whether it does."""
    if not pack.is_dir():
        raise FileError(pack, "this is not a pack's folder")
    if off:
        setting.clear_on_save(pack)
    elif output is not None:
        names = [to] if to else [one.name for one in pack_mappings(pack, [])]
        if len(names) != 1:
            cause = "name one of its mappings with --to" if names else "it has no mapping"
            raise FileError(pack, cause)
        setting.set_on_save(pack, names[0], output)
    now = setting.on_save(pack)
    if as_json:
        console.say_json({"mapping": now and now.mapping, "folder": now and now.folder})
    else:
        what = f"{now.mapping} files into {now.folder}" if now else "no other file"
        console.say(f"{pack}: saving a level writes {what}")
    return Status.FINE
