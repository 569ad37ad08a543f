"""Opening the levels and packs that a command is given, and saying what else was given instead."""

from pathlib import Path

from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import load
from tilewright.levels.pack import MANIFEST, Pack, is_level_name, load_pack


def open_level(path: Path) -> Level:
    """Like `load`, but a pack or another program's level is told apart from a malformed file."""
    try:
        return load(path)
    except FileError as error:
        if path.is_dir():
            what = "a folder"
        elif path.is_file() and (path.name == MANIFEST or path.suffix.lower() == ".zip"):
            what = "a pack's manifest" if path.name == MANIFEST else "a zip"
        else:
            from tilewright.levels.formats import explained

            raise explained(error, path) from None
    advice = "name level files, or give a whole pack to `tilewright verify` or `tilewright certify`"
    raise FileError(path, f"this is {what}, not a level; {advice}")


def open_pack(path: Path, for_a_level: str) -> Pack:
    """A pack that has levels. `for_a_level` is the command that does this job for one file."""
    if path.is_file() and is_level_name(path.name):
        advice = f"name its folder, or use `tilewright {for_a_level}`"
        raise FileError(path, f"this is one file, not a pack; {advice}")
    pack = load_pack(path)
    if not pack.entries:
        raise FileError(path, "there are no levels here")
    return pack
