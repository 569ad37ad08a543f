"""Where the levels that ship with Tilewright are. The folders may be read-only."""

from importlib.resources import files
from pathlib import Path


def _folder(name: str) -> Path:
    return Path(str(files("tilewright.levels") / name))


def campaign_folder() -> Path:
    return _folder("campaign")


def example_files() -> list[Path]:
    """The showcase levels, then the scripted puzzles."""
    return sorted(_folder("examples").glob("*.json"))
