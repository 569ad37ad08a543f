"""The rulebooks inside a zipped pack."""

import posixpath
from dataclasses import replace
from pathlib import Path

from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.limits import MAX_PICTURE
from tilewright.levels.rulebook_file import PACK_RULEBOOK, rulebook_from_data
from tilewright.levels.text.archives import Archive, open_archive
from tilewright.levels.text.tolerant_json import parse_json


class ZippedRules:
    """Each is read once: the pack's own at opening, and any other when a level names it."""

    def __init__(self, archive: Archive, file: Path, root: str) -> None:
        self._file, self._root = file, root
        self._names = frozenset(name for name in archive.names if name.lower().endswith(".json"))
        self._read: dict[str, Rulebook | FileError] = {}
        self.shared = root + PACK_RULEBOOK in self._names
        if self.shared:
            self._keep(archive, root + PACK_RULEBOOK)

    def find(self, relative: str) -> Rulebook:
        name = posixpath.normpath(self._root + relative)
        if name not in self._names:
            raise FileError(self._file / name, "there is no such file in the zip")
        if name not in self._read:
            with open_archive(self._file) as archive:
                self._keep(archive, name)
        if isinstance(found := self._read[name], FileError):
            raise type(found)(found.path, found.problems)
        return found

    def _keep(self, archive: Archive, name: str) -> None:
        path = self._file / name

        def fetch(picture: str) -> bytes:
            entry = posixpath.normpath(posixpath.join(posixpath.dirname(name), picture))
            return archive.read(entry, MAX_PICTURE)

        try:
            data = parse_json(archive.read(name), path)
            self._read[name] = replace(rulebook_from_data(data, path, fetch), path=path)
        except FileError as error:
            self._read[name] = error.with_traceback(None)
