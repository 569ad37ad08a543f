"""A rulebook's pictures: finding, reading and naming them."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from tilewright.engine.charge import ChargeSort
from tilewright.engine.palette import Look, Picture, look_of
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError, Source
from tilewright.levels.limits import MAX_PICTURE, MAX_PICTURES, size_text
from tilewright.levels.rulebook_file.art import PNG, art_fault
from tilewright.levels.text.decoding import read_bytes

Drawn = TypeVar("Drawn", Look, ChargeSort)

FOLDER = "pictures"
MISSING = "there is no such file"
OUTSIDE = "its path leads outside the rulebook's folder"


@dataclass(frozen=True)
class _Refused(Picture):
    """An embedded picture that is never shown. No file holds it, so saving has to keep it."""

    text: str = field(default="", repr=False)


class Owner(NamedTuple):
    field: str  # "elements", "kinds" or "charges"
    key: str  # an element's id, a kind's letter or a charge
    name: str


class PictureFault(NamedTuple):
    field: str  # as in Owner
    key: str
    name: str
    file: str
    cause: str

    def __str__(self) -> str:
        return f"the picture of {self.name}, {self.file}, is not shown: {self.cause}"


def read_picture(path: Source) -> Picture:
    """A file from anywhere, named for a place beside a rulebook. Raises FileError."""
    data = read_bytes(path, MAX_PICTURE)
    if fault := art_fault(data):
        raise FileError(path, fault)
    return Picture(_own_name(Path(path).stem, data), data)


def _own_name(stem: str, data: bytes) -> str:
    """No other picture has it, so saving replaces nothing that an undo would need."""
    mark = hashlib.sha256(data).hexdigest()[:8]
    words = "-".join(re.findall(r"[^\W_]+", stem.lower().removesuffix(mark)))[:60] or "picture"
    return f"{FOLDER}/{words}-{mark}.{'png' if data.startswith(PNG) else 'svg'}"


def path_fault(file: str) -> str:
    if file.startswith("/") or ":" in file or ".." in re.split(r"[/\\]", file):
        return OUTSIDE
    if "\\" in file or not file.isprintable():
        return "write its path with / and in plain characters"
    return "" if file.lower().endswith((".png", ".svg")) else "a picture is a .png or .svg file"


def pictures_of(rulebook: Rulebook) -> Iterator[tuple[Owner, Picture]]:
    for element in rulebook:
        for picture in element.pictures:
            yield Owner("elements", element.id, element.called()), picture
    for kind, look in rulebook.kinds.items():
        if look.picture is not None:
            yield Owner("kinds", kind, str(look_of(kind, look).name)), look.picture
    for name, charge in rulebook.charges.items():
        if charge.picture is not None:
            yield Owner("charges", name, charge.called()), charge.picture


def picture_faults(rulebook: Rulebook) -> list[PictureFault]:
    """The pictures that are missing or were refused. Built-in art stands in for them."""
    faults = (
        PictureFault(*owner, picture.file, picture.fault or MISSING)
        for owner, picture in pictures_of(rulebook)
        if not picture.data
    )
    return list(dict.fromkeys(faults))


def _changed(rulebook: Rulebook, change: Callable[[Picture], Picture | None]) -> Rulebook:
    if next(pictures_of(rulebook), None) is None:
        return rulebook

    def look(old: Drawn) -> Drawn:
        return replace(old, picture=old.picture and change(old.picture))

    return replace(
        rulebook,
        elements=tuple(
            replace(each, pictures=tuple(filter(None, map(change, each.pictures))))
            for each in rulebook
        ),
        kinds={kind: look(old) for kind, old in rulebook.kinds.items()},
        charges={charge: look(old) for charge, old in rulebook.charges.items()},
    )


def without_pictures(rulebook: Rulebook) -> Rulebook:
    return _changed(rulebook, lambda _: None)


def refused_files(rulebook: Rulebook) -> dict[str, str]:
    """The embedded pictures that cannot be shown, as they were written."""
    return {one.file: one.text for _, one in pictures_of(rulebook) if isinstance(one, _Refused)}


def filled(
    rulebook: Rulebook, embedded: Mapping[str, str], fetch: Callable[[str], bytes] | None
) -> Rulebook:
    """With each picture's data, or else the reason why not. `fetch` raises FileError."""
    known: dict[str, Picture] = {}
    room = MAX_PICTURES

    def read(file: str) -> bytes:
        if file not in embedded:
            if fetch is None:
                raise FileError(file, MISSING)
            return fetch(file)
        try:
            return base64.b64decode(embedded[file], validate=True)
        except ValueError:
            raise FileError(file, "its embedded copy is not base64") from None

    def fill(picture: Picture) -> Picture:
        nonlocal room
        if (file := picture.file) not in known:
            data, fault = b"", path_fault(file)
            try:
                data = b"" if fault or room < 0 else read(file)
            except FileError as error:
                fault = error.problems[0].cause
            room -= len(data)
            if room < 0 and not fault:
                fault = f"a rulebook's pictures are limited to {size_text(MAX_PICTURES)} in all"
            fault = fault or art_fault(data)
            if fault and file in embedded:
                known[file] = _Refused(file, fault=fault, text=embedded[file])
            else:
                known[file] = Picture(file, b"" if fault else data, fault)
        return known[file]

    return _changed(rulebook, fill)


def named_apart(rulebook: Rulebook, taken: Callable[[Picture], bool] = lambda _: False) -> Rulebook:
    """With a new name for each picture whose own is unsafe, another picture's, or `taken`."""
    held = {file.casefold(): b"" for file in refused_files(rulebook)}

    def name(picture: Picture) -> Picture:
        file, data = picture.file, picture.data
        if data and (
            path_fault(file) or held.setdefault(file.casefold(), data) != data or taken(picture)
        ):
            return replace(picture, file=_own_name(PurePosixPath(file).stem, data))
        return picture

    return _changed(rulebook, name)
