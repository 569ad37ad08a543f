"""From a path to bytes, and from bytes in any usual encoding to text."""

import codecs
import math
import re
import stat
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.levels.errors import FileError, Source
from tilewright.levels.limits import MAX_FILE, size_text

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatches

_NOT_TEXT = "this is not a text file"
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_NARROW = ["cp1252", "cp1251"]
_END_MARKS = "\0\x1a"  # old Windows tools end a file with these
# A level is nearly all ASCII, which drowns the few words that could tell a code page.
_FOREIGN_WORD = re.compile(rb"[\xc0-\xff]{4,40}")
_ASCII = re.compile(r"[\n -~]{2}")


def read_bytes(path: Source, limit: int = MAX_FILE) -> bytes:
    file = Path(path)
    try:
        found = file.stat()
        if stat.S_ISDIR(found.st_mode):
            raise FileError(path, "this is a folder, not a file")
        check_size(found.st_size, limit, path)
        with file.open("rb") as stream:
            # A pipe has no size to check beforehand.
            data = stream.read() if stat.S_ISREG(found.st_mode) else stream.read(limit + 1)
    except FileNotFoundError:
        raise FileError(path, "there is no such file") from None
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror or error}") from None
    check_size(len(data), limit, path)
    return data


def check_size(size: int, limit: int, source: Source) -> None:
    if size > limit:
        raise FileError(source, f"too large: the limit for such a file is {size_text(limit)}")


def read_text(path: Source, limit: int = MAX_FILE) -> str:
    return decode(read_bytes(path, limit), path)


def decode(data: bytes | str, source: Source) -> str:
    """Unicode, Windows-1252 or Windows-1251, as text with no byte-order mark and \\n line ends."""
    text = data if isinstance(data, str) else _decode_bytes(data, source)
    text = text.lstrip("\ufeff").rstrip(_END_MARKS)
    if "\0" in text:
        raise FileError(source, _NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode_bytes(data: bytes, source: Source) -> str:
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if marked or b"\0" in data.rstrip(_END_MARKS.encode()):
        readings = _readings(data, _WIDE, mess=math.inf)
        if found := next((it for it in readings if it.bom or _ASCII.search(str(it))), None):
            return str(found)
        raise FileError(source, "the text is damaged: it is not UTF-16" if marked else _NOT_TEXT)
    try:
        return data.decode("utf-8")  # a detector takes some short UTF-8 for a code page
    except UnicodeDecodeError as error:
        if data.startswith(codecs.BOM_UTF8):
            cause = "the text is damaged: it is marked as UTF-8, and this is not"
            raise FileError.at(source, f"byte {error.start + 1}", cause) from None
    words = b" ".join(_FOREIGN_WORD.findall(data)[:200] * 8)  # it judges no short sample
    best = _readings(words, _NARROW).best() if words else None
    try:
        return data.decode(best.encoding if best else _NARROW[0])
    except UnicodeDecodeError:
        raise FileError(source, "this is not text in a known encoding; save it as UTF-8") from None


def _readings(data: bytes, encodings: list[str], mess: float = 0.2) -> "CharsetMatches":
    from charset_normalizer import from_bytes

    return from_bytes(data, cp_isolation=encodings, threshold=mess, preemptive_behaviour=False)
