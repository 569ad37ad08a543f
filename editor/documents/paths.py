"""Naming and comparing the files of levels and packs."""

import itertools
import re
from pathlib import Path

from tilewright.levels.bundled import campaign_folder
from tilewright.levels.pack import MANIFEST

Stamp = tuple[int, int, int] | None

_LONGEST_NAME = 60
# Windows has no file of these names, and a pack's manifest is no level.
_RESERVED = re.compile(rf"con|prn|aux|nul|com\d|lpt\d|{Path(MANIFEST).stem}")


def canonical(path: Path) -> Path:
    """One spelling for each place. A linked level keeps its name, and so its place in a pack."""
    return path.resolve() if path.is_dir() else path.absolute().parent.resolve() / path.name


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(campaign_folder().parent.resolve())


def free_path(folder: Path, title: str, suffix: str = ".json") -> Path:
    """A path in the folder that is named after the title and not yet taken."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_NAME] or "level"
    stem += "-1" if _RESERVED.fullmatch(stem) else ""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for each in stems if not (path := folder / f"{each}{suffix}").exists())


def stamp(path: Path) -> Stamp:
    """Differs whenever the file has been written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
