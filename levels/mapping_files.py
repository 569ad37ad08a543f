"""Where a pack keeps the mappings of its studio's formats."""

from pathlib import Path

MAPPINGS = "mappings"
MAPPING_SUFFIX = ".mapping.json"
MAX_MAPPINGS = 32


def mapping_path(pack: Path, name: str) -> Path:
    return pack / MAPPINGS / (name + MAPPING_SUFFIX)


def mapping_paths(pack: Path) -> list[Path]:
    found = sorted((pack / MAPPINGS).glob(f"[!.]*{MAPPING_SUFFIX}"))
    return [path for path in found if path.is_file()][:MAX_MAPPINGS]
