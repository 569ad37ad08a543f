"""Reading a zip file within limits. Nothing is ever unpacked to disk."""

import contextlib
import io
import zipfile
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path, PureWindowsPath

from tilewright.levels.errors import FileError, Source, quote
from tilewright.levels.limits import MAX_FILE, MAX_UNPACKED, MAX_ZIP, MAX_ZIP_ENTRIES, size_text
from tilewright.levels.text.decoding import check_size

ZIP_MAGIC = b"PK\x03\x04"

# What zipfile raises for a damaged archive, besides its own error.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Archive:
    """An open zip whose entries have all been checked. Use `open_archive`."""

    def __init__(self, archive: zipfile.ZipFile, source: Source, unpacked_limit: int) -> None:
        self._archive, self._source = archive, source
        entries = archive.infolist()
        if len(entries) > MAX_ZIP_ENTRIES:
            raise FileError(source, f"too many entries: the limit is {MAX_ZIP_ENTRIES:,}")
        self._unpacked_limit, self._unpacked = unpacked_limit, 0
        self._entries: dict[str, zipfile.ZipInfo] = {}
        for entry in entries:
            name = entry.filename.replace("\\", "/")  # as Windows PowerShell writes them
            if fault := self._fault(name, entry):
                raise FileError.at(source, f"entry {quote(name, 80)}", fault)
            if not name.endswith("/"):
                self._entries[name] = entry

    def _fault(self, name: str, entry: zipfile.ZipInfo) -> str | None:
        if name.startswith("/") or ".." in name.split("/") or _has_drive(name):
            return "its path leads outside the zip's folder"
        if name in self._entries:
            return "it is in the zip twice"
        if entry.flag_bits & 1:
            return "it is encrypted"
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return "its compression is not supported; zip it with Deflate"
        return None

    @property
    def names(self) -> list[str]:
        return list(self._entries)

    def read(self, name: str, limit: int = MAX_FILE) -> bytes:
        where = f"{self._source}/{name}"
        if name not in self._entries:
            raise FileError(where, "there is no such file")
        entry = self._entries[name]
        check_size(entry.file_size, limit, where)
        self._unpacked += entry.file_size
        self._check_unpacked(self._unpacked)
        try:
            with self._archive.open(entry) as stream:
                # Asking for the size keeps an entry that lies about it from filling the memory.
                return stream.read(entry.file_size + 1)
        except _DAMAGE as error:
            raise FileError(where, f"the zip is damaged: {error}") from None

    def read_all(self, names: Collection[str], limit: int = MAX_FILE) -> dict[str, bytes]:
        """Several entries. If they are too large together, that is said before any is unpacked."""
        self._check_unpacked(self._unpacked + sum(self._entries[name].file_size for name in names))
        return {name: self.read(name, limit) for name in names}

    def _check_unpacked(self, size: int) -> None:
        if size > self._unpacked_limit:
            cause = f"too large unpacked: the limit is {size_text(self._unpacked_limit)}"
            raise FileError(self._source, cause)


def _has_drive(name: str) -> bool:
    return ":" in name and bool(PureWindowsPath(name).drive)


@contextlib.contextmanager
def open_archive(
    source: Source, data: bytes | None = None, unpacked_limit: int = MAX_UNPACKED
) -> Iterator[Archive]:
    """The zip at `source`, or the one in `data`."""
    try:
        size = Path(source).stat().st_size if data is None else len(data)
    except OSError as error:
        raise FileError(source, f"cannot be read: {error.strerror}") from None
    check_size(size, MAX_ZIP, source)
    try:
        archive = zipfile.ZipFile(Path(source) if data is None else io.BytesIO(data))
    except _DAMAGE as error:
        raise FileError(source, f"this is not a zip file, or it is damaged: {error}") from None
    with archive:
        yield Archive(archive, source, unpacked_limit)
