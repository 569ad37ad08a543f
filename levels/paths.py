"""Naming new files."""

import itertools
import re
import secrets
from pathlib import Path

from tilewright.levels.pack.manifest import MANIFEST

_LONGEST_NAME = 60
_TAG_LETTERS = "bcdfghjkmnpqrstvwxz"  # they spell no word, and no number
# Windows has no file of these names, and a pack's manifest is no level.
_RESERVED = re.compile(rf"con|prn|aux|nul|com\d|lpt\d|{Path(MANIFEST).stem}")


def free_path(folder: Path, title: str, suffix: str = ".json", *, unique: bool = False) -> Path:
    """A path in the folder that is named after the title and not yet taken.

    A `unique` one ends in random letters, so that it is not taken on another branch either.
    """
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_NAME] or "level"
    stem += "-1" if _RESERVED.fullmatch(stem) else ""
    stem += "-" + "".join(secrets.choice(_TAG_LETTERS) for _ in range(4)) if unique else ""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for each in stems if not (path := folder / f"{each}{suffix}").exists())
