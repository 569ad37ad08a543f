"""Opening the level files that a command is given."""

from pathlib import Path

from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import load
from tilewright.levels.pack import MANIFEST


def open_level(path: Path) -> Level:
    """Like `load`, but a pack or another program's level is told apart from a malformed file."""
    try:
        return load(path)
    except FileError:
        if path.is_dir():
            what = "a folder"
        elif path.is_file() and (path.name == MANIFEST or path.suffix.lower() == ".zip"):
            what = "a pack's manifest" if path.name == MANIFEST else "a zip"
        elif _can_be_imported(path):
            cause = "this is not a Tilewright level yet; make it one with `tilewright import`"
            raise FileError(path, cause) from None
        else:
            raise
    advice = "name level files, or give a whole pack to `tilewright verify` or `tilewright certify`"
    raise FileError(path, f"this is {what}, not a level; {advice}")


def _can_be_imported(path: Path) -> bool:
    from tilewright.levels.formats import read_file

    try:
        return path.is_file() and bool(read_file(path))
    except FileError:
        return False
