"""Where the levels that ship with Tilewright are. The folders may be read-only."""

from importlib.resources import files
from pathlib import Path

from tilewright.levels.pack import natural_key


def _folder(name: str) -> Path:
    return Path(str(files("tilewright.levels") / name))


def campaign_folder() -> Path:
    return _folder("campaign")


def example_files() -> list[Path]:
    """In the order of their numbers."""
    return sorted(_folder("examples").glob("*.json"), key=lambda path: natural_key(path.name))
