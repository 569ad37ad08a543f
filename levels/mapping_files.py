"""Where a pack keeps the mappings of its studio's formats."""

import re
from pathlib import Path

from tilewright.levels.text.decoding import read_bytes

MAPPINGS = "mappings"
MAPPING_SUFFIX = ".mapping.json"
MAX_MAPPINGS = 32

_IN_PACK = re.compile(rf"{MAPPINGS}/\w[\w. -]*{re.escape(MAPPING_SUFFIX)}")


def mapping_path(pack: Path, name: str) -> Path:
    return pack / MAPPINGS / (name + MAPPING_SUFFIX)


def is_mapping_name(name: str) -> bool:
    """By its path from the pack's folder."""
    return _IN_PACK.fullmatch(name) is not None


def read_mappings(pack: Path) -> dict[str, bytes]:
    """By their paths from the pack's folder. Raises FileError."""
    names = sorted(f"{MAPPINGS}/{it.name}" for it in (pack / MAPPINGS).glob("*") if it.is_file())
    return {it: read_bytes(pack / it) for it in [*filter(is_mapping_name, names)][:MAX_MAPPINGS]}
