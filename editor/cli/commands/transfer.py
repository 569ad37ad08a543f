"""`tilewright import`, `tilewright convert` and `tilewright adopt`"""

import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_level, open_pack
from tilewright.editor.cli.outputs import check_folder
from tilewright.editor.cli.runner import Result, Status, run_each
from tilewright.levels import level_file
from tilewright.levels.formats import KITS, WRITABLE, Imported, adopted
from tilewright.levels.formats.kits import awaited_kit
from tilewright.levels.pack import MANIFEST
from tilewright.levels.text.records import choose
from tilewright.levels.transfer import Destination, Import, Task, conversions
from tilewright.solver.checks.imported import errors_in
from tilewright.solver.launch import module_command
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_Folder = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write into.")
]
_Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files that are there.")]


def import_(
    files: Annotated[list[Path], typer.Argument(help="Files, or folders.", metavar="FILE")],
    output: _Folder,
    overwrite: _Overwrite = False,
    as_json: options.Json = False,
) -> Status:
    """Make level files from a game's levels, Tiled maps, spreadsheets and boards typed as text.

    The format is told from the content. A folder stands for the files in it, in natural order.
    """
    batch = Import(files, _destination(output, overwrite), errors_in)
    status = _run(batch.tasks, as_json)
    batch.finish()
    if batch.passed_over:
        console.note(batch.passed_over_text)
    return status


def convert(
    levels: Annotated[list[Path], typer.Argument(help="Level files, or packs.", metavar="LEVEL")],
    to: Annotated[str, typer.Option(metavar="FORMAT", help=f"One of {', '.join(WRITABLE)}.")],
    output: _Folder,
    overwrite: _Overwrite = False,
    as_json: options.Json = False,
) -> Status:
    """Write levels as a game's or a kit's files, or as Tiled maps.

    What the format cannot hold is a warning, or an error if it is the level's goal.
    """
    try:
        target = WRITABLE[choose(to, WRITABLE, "a format that can be written")]
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="'--to'") from None
    return _run(conversions(levels, target, _destination(output, overwrite), _draw), as_json)


def adopt(
    levels: Annotated[list[Path], typer.Argument(help="Level files, or packs.", metavar="LEVEL")],
    kit: Annotated[
        str | None, typer.Option("--kit", metavar="KIT", help=f"One of {', '.join(KITS)}.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Save the levels in place.")] = False,
    as_json: options.Json = False,
) -> Status:
    """Move levels to a kit's preset, with their goals counted as the kit counts them.

    Without --kit, it moves those that came from a kit and still play by the classic rules.
    """
    try:
        chosen = None if kit is None else choose(kit, KITS, "a kit")
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="'--kit'") from None

    def work(path: Path, _watch: Watch) -> Result:
        level = open_level(path)
        key = chosen or awaited_kit(level)
        moved = Imported(level) if key is None else adopted(level, KITS[key], path)
        changed, preset = moved.level != level, moved.level.rulebook.preset
        warnings = [*moved.warnings, *errors_in(moved.level)] if changed else []
        if write and changed:
            level_file.save(moved.level, path, was_read=True)
        if changed:
            said = f"moved to {preset} ({'saved' if write else 'not saved; add --write'})"
        elif preset in KITS:
            said = f"it has the {preset} preset already"
        else:
            said = "left as it is; choose a kit with --kit"
        data = {"preset": preset, "moved": changed, "written": write and changed}
        lines = [f"{path}: {said}", *(f"  warning: {one}" for one in warnings)]
        return Result(data | {"warnings": warnings}, "\n".join(lines))

    return run_each([file for path in levels for file in _files_of(path)], work, as_json=as_json)


def _files_of(path: Path) -> list[Path]:
    if not path.is_dir() and path.name != MANIFEST:
        return [path]
    pack = open_pack(path, "adopt")
    return [pack.path_of(index) for index in range(len(pack.entries))]


def _draw(drawings: Mapping[Path, str]) -> None:
    given = json.dumps({str(path): svg for path, svg in drawings.items()}).encode()
    command = module_command("tilewright.editor.features.transfer.drawing")
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode:
        raise OSError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])


def _destination(folder: Path, overwrite: bool) -> Destination:
    check_folder(folder)
    return Destination(folder, overwrite)


def _run(tasks: Sequence[Task], as_json: bool) -> Status:
    waiting, said = iter(tasks), set[str]()

    def work(source: Path, _watch: Watch) -> Result:
        task = next(waiting)
        done = task.run()
        outputs = [str(path) for path in done.outputs]
        new = [warning for warning in done.warnings if warning not in said]
        said.update(new)
        repeated = len(done.warnings) - len(new)
        again = f" ({counted(repeated, 'warning')} as above)" if repeated else ""
        lines = [f"{source}{task.part and f', {task.part}'} -> {', '.join(outputs)}{again}"]
        lines += [f"  lost: {', '.join(done.lost)}"] * bool(done.lost)
        lines += [f"  warning: {one}" for one in new]
        data = {"output": outputs[0], "outputs": outputs, "warnings": list(done.warnings)}
        return Result(data | {"lost": list(done.lost)}, "\n".join(lines))

    return run_each([task.source for task in tasks], work, as_json=as_json)
