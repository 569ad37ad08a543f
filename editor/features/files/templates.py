"""Levels to start from."""

from functools import cache
from importlib.resources import files

from tilewright.engine.level import Level
from tilewright.levels import level_file


@cache
def templates() -> dict[str, Level]:
    """By title, which is the file's name after its number."""
    found = sorted((files("tilewright.resources") / "templates").iterdir(), key=lambda f: f.name)
    return {
        file.name.removesuffix(".json").partition("-")[2].capitalize(): level_file.loads(
            file.read_bytes(), file.name
        )
        for file in found
    }


def blank() -> Level:
    return templates()["Blank"]
