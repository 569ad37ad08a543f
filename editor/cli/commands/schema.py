"""`tilewright schema`"""

from pathlib import Path
from typing import Annotated

import typer

from tilewright.editor.cli import console
from tilewright.editor.cli.outputs import check_file
from tilewright.editor.cli.runner import Status
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.formats.mapping import json_schema as mapping_schema
from tilewright.levels.pack import MANIFEST, is_level_name
from tilewright.levels.rulebook_file.schema import json_schema as rulebook_schema
from tilewright.levels.schema import json_schema as level_schema
from tilewright.levels.text import dump_json, read_json


def schema(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")
    ] = None,
    rulebook: Annotated[bool, typer.Option("--rulebook", help="That of a rulebook.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print it on one line.")] = False,
    mapping: Annotated[bool, typer.Option("--mapping", help="That of a mapping.")] = False,
) -> Status:
    """Print the level file's JSON Schema, for a text editor or a studio's own tools."""
    if rulebook and mapping:
        raise typer.BadParameter("give --rulebook or --mapping, not both")
    wanted = mapping_schema() if mapping else rulebook_schema() if rulebook else level_schema()

    def is_earlier(path: Path) -> bool:
        data = read_json(path)
        return isinstance(data, dict) and data.get("title") == wanted["title"]

    if output is not None:
        whose = "mapping's " * mapping + "rulebook's " * rulebook
        check_file(output, f"the {whose}schema", is_earlier)
        if is_level_name(output.name) and (output.parent / MANIFEST).is_file():
            raise FileError(output, "the pack would take this for a level; end it in .schema.json")
        write_atomic(output, dump_json(wanted))
    elif as_json:
        console.say_json(wanted)
    else:
        console.say(dump_json(wanted).rstrip())
    return Status.FINE
