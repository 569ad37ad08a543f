"""A file that holds a whole game's levels, which may be far larger than any one level's."""

import gzip
import lzma
import zlib
from collections.abc import Iterable
from pathlib import Path

from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.formats.base import Format, Input, Listed, Listing
from tilewright.levels.limits import MAX_LEVEL_ARRAY
from tilewright.levels.text.decoding import check_size

_HEAD = 64 * 1024
_UNREADABLE = (OSError, EOFError, lzma.LZMAError, zlib.error)


def _read(path: Path, most: int) -> bytes:
    opener = {".xz": lzma.open, ".gz": gzip.open}.get(path.suffix.lower(), open)
    with opener(path, "rb") as stream:  # type: ignore[operator]
        return bytes(stream.read(most))


def listing_of(path: Path, formats: Iterable[Format]) -> Listing | None:
    """Told from how the file begins. Whatever cannot be told so is read as any other file."""
    try:
        head = _read(path, _HEAD) if path.is_file() else b""
    except _UNREADABLE:
        return None
    text = head.replace(b"\0", b"").decode("latin-1")  # only its ASCII matters
    return next((it.listing for it in formats if it.listing and it.listing.begins(text)), None)


def listed(path: Path, listing: Listing, rulebook: Rulebook) -> list[Listed]:
    """Raises FileError."""
    try:
        check_size(path.stat().st_size, MAX_LEVEL_ARRAY, path)
        data = _read(path, MAX_LEVEL_ARRAY + 1)
    except _UNREADABLE as error:
        raise FileError(path, f"cannot be read: {error}") from None
    check_size(len(data), MAX_LEVEL_ARRAY, path)
    return listing.levels(Input(data, path, path.parent, rulebook))
