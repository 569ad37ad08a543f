"""Opening the levels and packs that a command is given, and saying what else was given instead."""

from pathlib import Path

from tilewright.engine.level import Level
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import load
from tilewright.levels.pack import MANIFEST, Pack, is_level_name, load_pack
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path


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


def rulebook_in(folder: Path) -> Rulebook:
    """The one that a pack's levels share."""
    path = pack_rulebook_path(folder)
    return load_rulebook(path) if path.exists() else CLASSIC


def open_rulebook(path: Path) -> Rulebook:
    """From its own file, or from a pack: a folder, its manifest or a zip. Or else a preset."""
    if str(path) in PRESETS and not path.exists():
        return PRESETS[str(path)]
    if path.is_dir() or (path.name == MANIFEST and path.is_file()):
        return rulebook_in(path if path.is_dir() else path.parent)
    if path.suffix.lower() != ".zip":
        return load_rulebook(path)
    pack = load_pack(path)
    used = (pack.level(index).rulebook for index in range(len(pack.entries)))
    return next((each for each in used if each != CLASSIC), CLASSIC)
