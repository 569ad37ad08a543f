"""The folder that an import or a conversion writes into, a level at a time."""

import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tilewright.levels.errors import FileError
from tilewright.levels.pack import (
    MANIFEST,
    released_in,
    releases,
)


class AlreadyThere(FileError):
    """A file that would have been replaced without being asked."""


@dataclass(frozen=True)
class Done:
    outputs: tuple[Path, ...]
    warnings: tuple[str, ...]
    lost: tuple[str, ...] = ()  # what affects play, and the level's import did not carry over


@dataclass(frozen=True)
class Task:
    """One level's way into the folder. `run` raises FileError or OSError, and the rest go on."""

    source: Path
    target: Path | None  # None for an input that cannot be used at all
    run: Callable[[], Done]
    part: str = ""  # which of the source's levels, if it holds a game's


class Destination:
    """A folder in which no two results share a name, and nothing is replaced unasked."""

    def __init__(self, folder: Path, overwrite: bool = False) -> None:
        self.folder, self.overwrite = folder, overwrite
        self.written: list[Path] = []
        self._claimed = {MANIFEST}
        self._sources: set[str] = set()

    @cached_property
    def _released(self) -> frozenset[str]:
        return released_in(self.folder)

    def protect(self, source: Path) -> None:
        self._sources.add(identity(source))

    def claim(self, stem: str, suffix: str) -> Path:
        names = itertools.chain(
            [stem + suffix], (f"{stem}-{n}{suffix}" for n in itertools.count(2))
        )
        name = next(name for name in names if name.casefold() not in self._claimed)
        self._claimed.add(name.casefold())
        return self.folder / name

    def make_way(self, target: Path) -> None:
        if identity(target) in self._sources:
            raise FileError(target, "this is one of the files being read; choose another folder")
        if os.path.lexists(target) and target.name in self._released:
            raise FileError(target, releases.KEPT)
        if os.path.lexists(target) and not self.overwrite:
            raise AlreadyThere(
                target, "already exists, and is left as it is (--overwrite replaces it)"
            )
        self.folder.mkdir(parents=True, exist_ok=True)


def identity(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def refusal(source: Path, error: FileError) -> Task:
    def run() -> Done:
        raise error

    return Task(source, None, run)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()
