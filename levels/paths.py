"""Naming new files."""

import itertools
import re
from pathlib import Path

from tilewright.levels.pack.manifest import MANIFEST

_LONGEST_NAME = 60
# Windows has no file of these names, and a pack's manifest is no level.
_RESERVED = re.compile(rf"con|prn|aux|nul|com\d|lpt\d|{Path(MANIFEST).stem}")


def free_path(folder: Path, title: str, suffix: str = ".json") -> Path:
    """A path in the folder that is named after the title and not yet taken."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_NAME] or "level"
    stem += "-1" if _RESERVED.fullmatch(stem) else ""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for each in stems if not (path := folder / f"{each}{suffix}").exists())
