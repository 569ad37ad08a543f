"""`tilewright import`, `tilewright convert` and `tilewright adopt`"""

import json
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_level, open_pack, rulebook_in
from tilewright.editor.cli.outputs import check_folder, released_guard, write_studio_file
from tilewright.editor.cli.runner import Result, Status, run_each
from tilewright.levels import level_file
from tilewright.levels.available import Available, as_in_pack, formats_for, pack_mappings
from tilewright.levels.converting import conversions
from tilewright.levels.destination import Destination, Task
from tilewright.levels.formats import KITS, WRITABLE, Imported, adopted
from tilewright.levels.formats.kits import awaited_kit
from tilewright.levels.formats.mapping import Mapping as StudioMapping
from tilewright.levels.formats.mapping import load_mapping, save_mapping
from tilewright.levels.mapping_files import mapping_path
from tilewright.levels.pack import MANIFEST
from tilewright.levels.text.records import choose
from tilewright.levels.transfer import Import
from tilewright.solver.checks.imported import errors_in
from tilewright.solver.launch import module_command
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_Folder = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write into.")
]
_Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files that are there.")]
_Mapping = Annotated[
    Path | None, typer.Option("--mapping", metavar="FILE", help="Describes a studio's own format.")
]
_Plugins = Annotated[
    list[str] | None,
    typer.Option("--plugin", metavar="FILE.py[:NAME]", help="A format written in Python."),
]


def import_(
    files: Annotated[list[Path], typer.Argument(help="Files, or folders.", metavar="FILE")],
    output: _Folder,
    overwrite: _Overwrite = False,
    as_json: options.Json = False,
    mapping: _Mapping = None,
    plugins: _Plugins = None,
) -> Status:
    """Make level files from a game's levels, Tiled maps, spreadsheets and boards typed as text.

    The format is told from the content. A folder stands for the files in it, in natural order.
    """
    into = _destination(output, overwrite)
    given = None if mapping is None else load_mapping(mapping, rulebook_in(output))
    with _formats([output], given, plugins) as available:
        batch = Import(files, into, errors_in, available.own)
        status = _run(batch.tasks, as_json)
    batch.finish()
    if given is not None and into.written:
        _keep(given, output, overwrite)
    if batch.passed_over:
        console.note(batch.passed_over_text)
    return status


def convert(
    levels: Annotated[list[Path], typer.Argument(help="Level files, or packs.", metavar="LEVEL")],
    output: _Folder,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help=f"One of {', '.join(WRITABLE)}, or a studio's own."),
    ] = None,
    overwrite: _Overwrite = False,
    as_json: options.Json = False,
    mapping: _Mapping = None,
    plugins: _Plugins = None,
) -> Status:
    """Write levels as a game's or a kit's files, or as Tiled maps.

    What the format cannot hold is a warning, or an error if it is the level's goal.
    """
    given = None if mapping is None else load_mapping(mapping, None)
    with _formats(levels, given, plugins) as available:
        writable = available.writable
    try:
        if (name := to or (given and given.name)) is None:
            raise ValueError(f"name a format: {', '.join(writable)}")
        target = writable[choose(name, writable, "a format that can be written")]
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="'--to'") from None
    return _run(conversions(levels, target, _destination(output, overwrite), _draw), as_json)


@contextmanager
def _formats(
    packs: list[Path], given: StudioMapping | None, plugins: list[str] | None
) -> Iterator[Available]:
    available = formats_for(*packs, mapping=given, plugin_files=plugins or ())
    yield available
    for note in available.notes:
        console.note(f"warning: {note}")


def _keep(given: StudioMapping, pack: Path, overwrite: bool) -> None:
    path = mapping_path(pack, given.name)
    if as_in_pack(given, pack) in pack_mappings(pack, []):
        return
    if path.exists() and not overwrite:
        console.note(f"warning: {path} differs, and is left as it is (--overwrite replaces it)")
    else:
        console.note(f"The mapping is saved with the pack, as {save_mapping(given, pack)}.")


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
    spare_released = released_guard()

    def work(path: Path, _watch: Watch) -> Result:
        level = open_level(path)
        key = chosen or awaited_kit(level)
        moved = Imported(level) if key is None else adopted(level, KITS[key], path)
        changed, preset = moved.level != level, moved.level.rulebook.preset
        warnings = [*moved.warnings, *errors_in(moved.level)] if changed else []
        if write and changed:
            spare_released(path)
            level_file.save(moved.level, path, was_read=True)
            write_studio_file(path, moved.level)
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
