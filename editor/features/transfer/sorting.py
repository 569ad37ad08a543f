"""Telling, before an import, whether the files need the guide or belong in the open pack."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import formats
from tilewright.levels.available import Available, formats_for
from tilewright.levels.errors import FileError
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.joining import PackRules
from tilewright.levels.formats.mapping import Mapping, Survey
from tilewright.levels.formats.mapping.format import resembles
from tilewright.levels.text import read_bytes
from tilewright.levels.transfer import files_in
from tilewright.solver.watch import Watch

_SAMPLE = 20


@dataclass(frozen=True)
class Sorted:
    available: Available
    unknown: bool = False  # most are in no known format, and have a grid
    mapping: Mapping | None = None  # the open pack's, which most of them belong to
    misfits: tuple[FileError, ...] = ()  # under that


def inputs(
    paths: Sequence[Path], rulebook: Rulebook, unread: list[FileError], watch: Watch
) -> list[Input]:
    files, found = _files(paths, unread), []
    for index, path in enumerate(files):
        watch.report(index / len(files))
        try:
            found.append(Input(read_bytes(path), path, path.parent, rulebook))
        except FileError as error:
            unread.append(error)
    return found


def _files(paths: Sequence[Path], unread: list[FileError]) -> list[Path]:
    files = []
    for path in paths:
        try:
            files += files_in(path) if path.is_dir() else [path]
        except FileError as error:
            unread.append(error)
    return files


def sort_out(paths: Sequence[Path], pack: Path | None, watch: Watch) -> Sorted:
    """What cannot be read at all is left for the import to tell of."""
    available = formats_for(*filter(None, [pack]))
    rulebook = PackRules(pack).offered() if pack else CLASSIC
    files = _files(paths, [])
    sample = [it for it in files[:: len(files) // _SAMPLE + 1] if not holds_a_pack(it)]
    keys, strangers = Counter[str](), []
    for file in inputs(sample, rulebook, [], watch.part(0, 0.1)):
        try:
            keys[formats.recognise(file, available.own).key] += 1
            formats.read_data(file.data, file.source, file.folder, rulebook, available.own)
        except formats.UnknownFormat:
            strangers.append(file)
            keys.update(it.name for it in available.mappings if resembles(it, file))
        except FileError:
            continue
    mapping = next((it for it in available.mappings if 2 * keys[it.name] > len(sample)), None)
    if mapping is None:
        with suppress(FileError):
            if 2 * len(strangers) > len(sample) and Survey(strangers).grids:
                return Sorted(available, unknown=True)
        return Sorted(available)
    misfits = []
    for index, path in enumerate(files):
        watch.report(0.1 + 0.9 * index / len(files))
        try:
            formats.read_file(path, rulebook, available.own)
        except FileError as error:
            misfits.append(error)
    return Sorted(available, mapping=mapping, misfits=tuple(misfits))


def holds_a_pack(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or formats.holds_a_game(path)
