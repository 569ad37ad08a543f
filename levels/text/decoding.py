"""From a path to bytes, and from bytes in any usual encoding to text."""

import codecs
import stat
from pathlib import Path

from tilewright.levels.errors import FileError, Source
from tilewright.levels.limits import MAX_FILE, size_text

_NOT_TEXT = "this is not a text file"
_MARKS = (  # UTF-32 first: its little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    """UTF-8, UTF-16, UTF-32 or Windows-1252, as text with no byte-order mark and \\n line ends."""
    text = data if isinstance(data, str) else _decode_bytes(data, source)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")  # old Windows tools end a file with these
    if "\0" in text:
        raise FileError(source, _NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode_bytes(data: bytes, source: Source) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    try:
        return data.decode(encoding or _unmarked_utf16(data) or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is not None:
            cause = f"the text is damaged: it is marked as {encoding.upper()}, and this is not"
            raise FileError.at(source, f"byte {error.start + 1}", cause) from None
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        cause = "this is not text in a known encoding; save it as UTF-8"
        raise FileError(source, _NOT_TEXT if b"\0" in data else cause) from None


def _unmarked_utf16(data: bytes) -> str | None:
    """Mostly Latin text in UTF-16 has a zero in every other byte."""
    head = data[:512]
    if b"\0" not in head:
        return None
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) < len(head) / 4 or min(even, odd) > len(head) / 16:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
