"""Where the levels that ship with Tilewright are. The folders may be read-only."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from tilewright.levels.pack import natural_key


class Campaign(NamedTuple):
    name: str
    folder: Path
    key: str  # in players' saves and logs, so it never changes


def _folder(name: str) -> Path:
    return Path(str(files("tilewright.levels") / name))


def campaign_folder() -> Path:
    """The Glasshouse Trail's."""
    return _folder("campaign")


def campaigns() -> tuple[Campaign, ...]:
    """In the order in which they are offered."""
    return (
        Campaign("The Road to the Fair", _folder("fair"), "fair"),
        Campaign("The Glasshouse Trail", campaign_folder(), "bundled"),
    )


def campaign_in(folder: Path) -> Campaign | None:
    place = folder.resolve()
    return next((each for each in campaigns() if each.folder.resolve() == place), None)


def example_files() -> list[Path]:
    """In the order of their numbers."""
    return sorted(_folder("examples").glob("*.json"), key=lambda path: natural_key(path.name))
