"""Loading and saving a rulebook, with the pictures beside it."""

import os
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path

from tilewright.engine.palette import Picture
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, Problem, Source
from tilewright.levels.limits import MAX_FILE, MAX_PICTURE, MAX_PICTURES, size_text
from tilewright.levels.rulebook_file import pictures
from tilewright.levels.rulebook_file.art import art_fault
from tilewright.levels.rulebook_file.data import (
    file_data,
    is_rulebook_data,
    rulebook_data,
    rulebook_from_data,
)
from tilewright.levels.rulebook_file.pictures import picture_faults, read_picture
from tilewright.levels.rulebook_file.validation import rulebook_problems
from tilewright.levels.text.comments import with_comments_of
from tilewright.levels.text.decoding import check_size, read_bytes
from tilewright.levels.text.tolerant_json import dump_json, parse_json, read_json

__all__ = [
    "PACK_RULEBOOK",
    "RULES",
    "is_rulebook",
    "load_rulebook",
    "pack_rulebook_path",
    "picture_faults",
    "read_picture",
    "rulebook_data",
    "rulebook_files",
    "rulebook_from_data",
    "rulebook_problems",
    "save_rulebook",
]

RULES = "rules"
PACK_RULEBOOK = f"{RULES}/rulebook.json"

_REMEMBERED = 8
# Looking at hundreds of pictures for each of a pack's levels would take longer than reading it.
_FEW_PICTURES, _TRUSTED_SECONDS = 16, 0.25

_Stamp = tuple[int, ...] | None


@dataclass
class _Reading:
    text: bytes
    result: Rulebook | FileError
    stamps: dict[Path, _Stamp]  # of its pictures
    checked: float

    def is_current(self, text: bytes) -> bool:
        if text != self.text:
            return False
        if len(self.stamps) > _FEW_PICTURES and time.monotonic() < self.checked + _TRUSTED_SECONDS:
            return True
        self.checked = time.monotonic()
        return all(_stamp(file) == stamp for file, stamp in self.stamps.items())


_readings: dict[str, _Reading] = {}
_lock = threading.Lock()


def pack_rulebook_path(folder: Source) -> Path:
    return Path(folder) / PACK_RULEBOOK


def is_rulebook(path: Path) -> bool:
    """Whether a file that was given for a level or a pack was meant as a rulebook."""
    if path.name == Path(PACK_RULEBOOK).name and path.resolve().parent.name == RULES:
        return True
    try:
        return path.is_file() and is_rulebook_data(read_json(path))
    except FileError:
        return False


def load_rulebook(path: Source) -> Rulebook:
    """Read a rulebook and its pictures. Raises FileError, with all of the file's problems.

    While those files are unchanged, it gives the same object.
    """
    text = _read_file(path, MAX_FILE)
    file = os.path.realpath(path)
    with _lock:
        reading = _readings.pop(file, None)
        if reading is None or not reading.is_current(text):
            reading = _read(Path(file), text)
        _readings[file] = reading
        if len(_readings) > _REMEMBERED:
            del _readings[next(iter(_readings))]
    if isinstance(result := reading.result, FileError):
        raise type(result)(path, result.problems)
    return result


def _read(file: Path, text: bytes) -> _Reading:
    stamps: dict[Path, _Stamp] = {}

    def fetch(name: str) -> bytes:
        path = file.parent / name
        stamps[path] = _stamp(path)
        if not _inside(path, file.parent):
            raise FileError(name, pictures.OUTSIDE)
        return _read_file(path, MAX_PICTURE)

    result: Rulebook | FileError
    try:
        result = replace(rulebook_from_data(parse_json(text, file), file, fetch), path=file)
    except FileError as error:
        result = error.with_traceback(None)
    return _Reading(text, result, stamps, time.monotonic())


def _read_file(path: Source, limit: int) -> bytes:
    """Another file chose this path, and a pipe or a device would never end."""
    # pathlib's tests raise for a name that is too long.
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):  # noqa: PTH110, PTH112, PTH113
        raise FileError(path, "this is not an ordinary file")
    return read_bytes(path, limit)


def _stamp(file: Path) -> _Stamp:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


def _inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(folder)


def rulebook_files(rulebook: Rulebook, name: str = PACK_RULEBOOK) -> dict[str, bytes]:
    """Its pictures, and last its own file, by the paths that they have if that is `name`."""
    rulebook, folder = pictures.named_apart(rulebook), name[: name.rfind("/") + 1]
    held = (picture for _, picture in pictures.pictures_of(rulebook) if picture.data)
    files = {folder + picture.file: picture.data for picture in held}
    return files | {name: dump_json(file_data(rulebook)).encode(errors="replace")}


def save_rulebook(rulebook: Rulebook, path: Source) -> None:
    """Write a rulebook and its pictures. A file that already says this is left as it is written.

    No picture file is replaced or deleted: where another has its name, a picture gets a new one.
    Raises FileError for a rulebook that could not be opened again, or over a file that cannot be
    read whole, and OSError if the disk refuses.
    """
    if problems := [*rulebook_problems(rulebook)] or _unfit_pictures(rulebook):
        raise FileError(path, problems)
    file, link = Path(os.path.realpath(path)), {}
    if file.exists():
        try:
            if load_rulebook(path) == rulebook:
                return
        except FileError as error:
            kept = Problem("", "it cannot be read whole, so it was not saved over")
            raise type(error)(path, [*error.problems, kept]) from None
        link = {key: value for key, value in read_json(file).items() if key == "$schema"}

    def taken(picture: Picture) -> bool:
        there = file.parent / picture.file
        try:
            return os.path.lexists(there) and _read_file(there, MAX_PICTURE) != picture.data
        except FileError:
            return True

    rulebook = pictures.named_apart(rulebook, taken)
    data = link | file_data(rulebook, pictures.refused_files(rulebook))
    text = with_comments_of(path, dump_json(data)).encode(errors="replace")
    check_size(len(text), MAX_FILE, path)
    for owner, picture in pictures.pictures_of(rulebook):
        there = file.parent / picture.file
        if picture.data and not _inside(there, file.parent):
            raise FileError.at(path, f"{owner.field}.{owner.key}", f"{there}: {pictures.OUTSIDE}")
        if picture.data and (not there.exists() or taken(picture)):
            there.parent.mkdir(parents=True, exist_ok=True)
            write_atomic(there, picture.data)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(path, text)
    with _lock:
        _readings.pop(str(file), None)


def _unfit_pictures(rulebook: Rulebook) -> list[Problem]:
    held = [(owner, one) for owner, one in pictures.pictures_of(rulebook) if one.data]
    if sum(map(len, {one.data for _, one in held})) > MAX_PICTURES:
        return [Problem("", f"its pictures are too large: the limit is {size_text(MAX_PICTURES)}")]
    return [
        Problem(f"{owner.field}.{owner.key}", f"{one.file}: {fault}")
        for owner, one in held
        if (fault := art_fault(one.data))
    ]
