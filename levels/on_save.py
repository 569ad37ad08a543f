"""Writing the studio's own file whenever a level of a pack is saved.

The pack names a folder, and that folder holds a permit which names the pack. So a pack from a
stranger writes nowhere until its user has chosen the folder.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, to_builtins

from tilewright.engine.level import Level
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, explain
from tilewright.levels.mapping_files import MAPPINGS
from tilewright.levels.schema import Record
from tilewright.levels.text import check_version, convert, dump_json, read_bytes, read_json
from tilewright.levels.text.decoding import read_text

if TYPE_CHECKING:
    from tilewright.levels.formats import Format

FORMAT = 1
SETTING = f"{MAPPINGS}/on-save.json"
PERMIT = ".tilewright-packs"


class OnSave(Record, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    mapping: str
    folder: Annotated[str, Meta(max_length=1000)]  # from the pack's folder


def on_save(pack: Path) -> OnSave | None:
    """The pack's setting, if it has one. Raises FileError."""
    if not (path := pack / SETTING).is_file():
        return None
    check_version(data := read_json(path), path, FORMAT)
    if "\0" in (setting := convert(data, OnSave, path)).folder:
        raise FileError.at(path, "folder", "this is not a folder's name")
    return setting


def set_on_save(pack: Path, mapping: str, folder: Path) -> None:
    """Call it only with a folder that the user chose. Raises FileError or OSError."""
    _format(pack, mapping)
    if folder.resolve() in (pack.resolve(), (pack / MAPPINGS).resolve()):
        raise FileError(folder, "this is the pack's own folder; choose another")
    setting = OnSave(format=FORMAT, mapping=mapping, folder=_way(pack, folder))
    folder.mkdir(parents=True, exist_ok=True)
    lines = dict.fromkeys([*_permitted(folder), _way(folder, pack)])
    write_atomic(folder / PERMIT, "".join(f"{line}\n" for line in lines))
    write_atomic(pack / SETTING, dump_json(to_builtins(setting)))


def clear_on_save(pack: Path) -> None:
    (pack / SETTING).unlink(missing_ok=True)


def after_save(path: Path, level: Level) -> list[str]:
    """Call it when a level has been saved at `path`. It gives warnings, and raises nothing."""
    try:
        return list(write_for(path, level))
    except (FileError, OSError) as error:
        return [f"The studio's file was not written: {explain(error)}"]


def write_for(path: Path, level: Level) -> tuple[str, ...]:
    """Gives what the format cannot hold. Raises FileError or OSError."""
    setting = on_save(path.parent)
    return _write(path, level, setting) if setting else ()


def _way(start: Path, end: Path) -> str:
    try:
        return Path(os.path.relpath(end.resolve(), start.resolve())).as_posix()
    except ValueError:  # on another drive
        return end.resolve().as_posix()


def _permitted(folder: Path) -> list[str]:
    return read_text(folder / PERMIT).splitlines() if (folder / PERMIT).is_file() else []


def _format(pack: Path, name: str) -> "Format":
    from tilewright.levels.available import pack_mappings  # slow to import, and seldom needed
    from tilewright.levels.formats.mapping import as_format

    notes: list[str] = []
    for mapping in pack_mappings(pack, notes):
        if mapping.name == name:
            return as_format(mapping)
    raise FileError(pack, "; ".join([f"it has no mapping called {name!r}", *notes]))


def _write(path: Path, level: Level, setting: OnSave) -> tuple[str, ...]:
    from tilewright.levels.formats.base import CannotHold, Input, written_as
    from tilewright.levels.formats.mapping.writing import with_file_of

    pack = path.parent
    folder, to = Path(os.path.realpath(pack / setting.folder)), _format(pack, setting.mapping)
    if _way(folder, pack) not in _permitted(folder) or folder == pack.resolve():
        cause = (
            "this pack has no leave to write here; give it with `tilewright on-save`, "
            "or Write on Every Save in the window"
        )
        raise FileError(folder, cause)
    assert to.read is not None
    target, there = folder / (path.stem + to.suffixes[0]), None
    if os.path.lexists(target):
        plain = target.is_file() and not target.is_symlink()
        there = Input(read_bytes(target), target, folder, level.rulebook) if plain else None
        if there is None or not to.recognises(there):
            raise FileError(target, f"this is not a {to.key} level, so it is left as it is")
        # The fields that only the game knows may have changed since the level was imported.
        level = with_file_of(level, to.read(there)[0].level, to.key)
    try:
        written = written_as(to, level, None)
    except CannotHold as error:
        raise FileError(target, str(error)) from None
    if there is None or there.data != written.data:
        write_atomic(target, written.data)
    return written.warnings
