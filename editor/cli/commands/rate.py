"""`tilewright rate`"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_level, open_pack
from tilewright.editor.cli.runner import (
    Status,
    error_line,
    note_errors,
    note_if_scripted,
    prepare_engine,
    refuse,
    watching,
)
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.origin import loss_text
from tilewright.levels.pack import MANIFEST, load_pack
from tilewright.levels.pack.tiers import Tiers
from tilewright.solver import wording
from tilewright.solver.bots.crowd import CROWD
from tilewright.solver.campaign.rate import Rated, rate_each
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.rating import PLAYS, Rating, words

_MOST_PLAYS = 100_000


class _Source(NamedTuple):
    path: Path
    read: Callable[[], tuple[Level, Tiers]]


def rate(
    levels: Annotated[
        list[Path],
        typer.Argument(help="Level files, or whole packs.", metavar="LEVEL"),
    ],
    calibration: options.Calibration = None,
    plays: Annotated[int, options.whole("How many games to play.", 1, _MOST_PLAYS)] = PLAYS,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> Status:
    """Say how hard players would find each level, from the crowd's plays at its own budget."""
    fitted = options.calibration_in(calibration)
    if fitted is None:
        options.note_caveats([CROWD])
    lines = _Lines(list(_sources(levels)), as_json)
    workers = Workers(threads, cluster, prepare_engine)
    with watching("Rating") as watch:
        rate_each(
            len(lines.sources),
            lines.fetch,
            lines.tell,
            plays=plays,
            seed=seed,
            calibration=fitted,
            workers=workers,
            watch=watch,
        )
    return lines.status


def _sources(paths: Sequence[Path]) -> Iterator[_Source]:
    @cache
    def tiers_in(folder: Path) -> Tiers:
        return load_pack(folder).tiers if (folder / MANIFEST).is_file() else Tiers()

    def from_file(path: Path) -> tuple[Level, Tiers]:
        return open_level(path), tiers_in(path.parent)

    def fail(error: FileError) -> tuple[Level, Tiers]:
        raise error

    for path in paths:
        if not (path.is_dir() or path.name == MANIFEST or path.suffix.lower() == ".zip"):
            yield _Source(path, partial(from_file, path))
            continue
        try:
            pack = open_pack(path, "rate")
        except FileError as error:
            yield _Source(path, partial(fail, error))
            continue
        for index in range(len(pack.entries)):
            read = partial(lambda pack, index: (pack.level(index), pack.tiers), pack, index)
            yield _Source(pack.path_of(index), read)


class _Lines:
    """One for each level, in the order given, each as soon as those before it are out."""

    def __init__(self, sources: Sequence[_Source], as_json: bool) -> None:
        self.sources, self._as_json, self.status = sources, as_json, Status.FINE
        self._read: dict[int, tuple[Level, Tiers]] = {}
        self._waiting: dict[int, Rated] = {}
        self._next = 0

    def fetch(self, index: int) -> Level | str:
        path, read = self.sources[index]
        try:
            level, tiers = read()
            note_errors(path, level)
            note_if_scripted(path, level)
        except Exception as error:
            return error_line(error, path)
        self._read[index] = level, tiers
        return level

    def tell(self, index: int, rated: Rated) -> None:
        self._waiting[index] = rated
        while self._next in self._waiting:
            path, rated = self.sources[self._next].path, self._waiting.pop(self._next)
            read = self._read.pop(self._next, None)
            if read and isinstance(rated, Rating):
                self._say(path, rated, *read)
            else:  # a failure to read it names the file already
                refuse(path, f"{path}: {rated}" if read else str(rated), as_json=self._as_json)
                self.status = Status.UNUSABLE
            self._next += 1

    def _say(self, path: Path, rating: Rating, level: Level, tiers: Tiers) -> None:
        if self._as_json:
            data = {"file": str(path), **rating.to_data(tiers), level.unit: level.budget}
            console.say_json(data | {"lost": list(level.lost)})
            return
        budget = wording.budget(level, level.budget)
        lines = [f"{path}: {words.headline(rating, tiers)}, with {budget}"]
        lines.append(console.table(words.details(rating)))
        console.say("\n".join(lines + [f"  {loss_text(level.lost)}"] * bool(level.lost)))
