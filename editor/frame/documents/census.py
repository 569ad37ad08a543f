"""Which level files follow a rulebook, and what they use of it. No Qt."""

from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from tilewright.editor.frame.documents.fitting import named_by
from tilewright.editor.frame.documents.paths import Stamp, stamp
from tilewright.engine.charge_needs import charges_in
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import level_file
from tilewright.levels.errors import FileError
from tilewright.levels.pack import is_level_name, natural_key
from tilewright.solver.watch import Watch


class Needs(NamedTuple):
    """What a level itself says, from which follows what it uses of any rulebook."""

    elements: frozenset[str]
    charges: frozenset[str]
    ways: frozenset[tuple[str, Any]]  # where it departs from its rulebook
    timed: bool

    @classmethod
    def of(cls, level: Level) -> Self:
        own = ((each.name, getattr(level.rules, each.name)) for each in fields(level.rules))
        ways = frozenset(it for it in own if it[1] != getattr(level.rulebook.rules, it[0]))
        return cls(named_by(level), charges_in(level), ways, level.timed)

    def outline(self, rulebook: Rulebook) -> Level:
        """A stand-in with the level's `rules`, `charge_sorts`, `pairs` and `bonus`."""
        given = (each for it in rulebook.needed_by(self.elements) for each in it.charges())
        return Level(
            (DEALT,),
            seconds=1 if self.timed else None,
            charges={Cell(0, n): each for n, each in enumerate({*self.charges, *given})},
            rules=replace(rulebook.rules, **dict(self.ways)),
            rulebook=rulebook,
        )


class Usage(NamedTuple):
    title: str
    rulebook: Path | None
    classic: bool  # it names no rulebook, and has no rules of its own
    needs: Needs

    @classmethod
    def of(cls, level: Level, title: str) -> Self:
        path = level.rulebook.path
        classic = path is None and level.rulebook == CLASSIC
        return cls(level.name.strip() or title, path, classic, Needs.of(level))


class Census:
    """Reads a file only if it has changed. Any thread may take it."""

    def __init__(self) -> None:
        self._known: dict[Path, tuple[Stamp, Usage]] = {}

    def take(self, folders: Iterable[Path], watch: Watch) -> dict[Path, Usage]:
        """Files that cannot be read are left out."""
        paths = [path for folder in folders for path in _level_files(folder)]
        found = {}
        for done, path in enumerate(paths):
            watch.report(done / len(paths))
            now, known = stamp(path), self._known.get(path)
            if known is None or known[0] != now:
                try:
                    known = self._known[path] = now, Usage.of(level_file.load(path), path.stem)
                except FileError:
                    continue
            found[path] = known[1]
        return found


def _level_files(folder: Path) -> list[Path]:
    found = (path for path in folder.glob("*") if is_level_name(path.name))
    return sorted(found, key=lambda path: natural_key(path.name))
