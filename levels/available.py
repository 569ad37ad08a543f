"""The formats that a pack can read and write: the built-in ones, its mappings and plug-ins."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from tilewright.levels.errors import FileError
from tilewright.levels.formats import FORMATS, WRITABLE, Format, plugins
from tilewright.levels.formats.mapping import Mapping, as_format, parse_mapping
from tilewright.levels.limits import MAX_MANIFEST
from tilewright.levels.mapping_files import read_mappings
from tilewright.levels.pack import MANIFEST, load_pack, manifest
from tilewright.levels.pack.studio_fields import StudioField
from tilewright.levels.text import read_bytes
from tilewright.levels.tying import under


@dataclass(frozen=True)
class Available:
    own: tuple[Format, ...] = ()  # the studio's, which are tried before the built-in ones
    mappings: tuple[Mapping, ...] = ()  # those among them
    notes: list[str] = field(default_factory=list)  # of those left out. Reading may add more

    @property
    def writable(self) -> dict[str, Format]:
        return {one.key: one for one in self.own if one.write is not None} | WRITABLE


def formats_for(
    *packs: Path, mapping: Mapping | None = None, plugin_files: Iterable[str] = ()
) -> Available:
    """This runs the installed plug-ins, so call it to import or export, not on opening a pack.

    A `mapping` that is given reads every file that is not a Tilewright level.
    """
    notes: list[str] = []
    mappings = [one for pack in dict.fromkeys(packs) for one in pack_mappings(pack, notes)]
    for pack in reversed(packs):
        mapping = mapping and as_in_pack(mapping, pack)
    found = [as_format(mapping, insist=True)] if mapping else []
    for name in plugin_files:
        try:
            found.append(plugins.named(name, notes))
        except FileError as error:
            notes.append(str(error))
    own: dict[str, Format] = {}
    for one in (*found, *map(as_format, mappings), *plugins.installed(notes)):
        if any(one.key == built_in.key for built_in in FORMATS):
            notes.append(f"{one.title}: left out, since a built-in format is called {one.key}")
        else:
            own.setdefault(one.key, one)
    return Available(tuple(own.values()), (*filter(None, [mapping]), *mappings), notes)


def pack_mappings(pack: Path, notes: list[str]) -> list[Mapping]:
    """Of a pack, or of a level's pack. This runs no code. One that is damaged gives a note."""
    zipped, folder, found = _is_zip(pack), _home(pack), []
    try:
        files = load_pack(pack).mapping_files() if zipped else read_mappings(folder)
    except FileError as error:
        notes.append(str(error))
        return []
    for name, data in files.items():
        try:
            found.append(as_in_pack(parse_mapping(data, folder / name, None), pack))
        except FileError as error:
            notes.append(str(error))
    return found


def _is_zip(pack: Path) -> bool:
    return pack.suffix.lower() == ".zip" and pack.is_file()


def _home(pack: Path) -> Path:
    return pack.parent if not _is_zip(pack) and (pack.is_file() or pack.name == MANIFEST) else pack


def as_in_pack(mapping: Mapping, pack: Path) -> Mapping:
    """With the pack's own definitions of the fields that it ties."""
    with suppress(FileError):  # it has no manifest, or one that its own commands complain of
        if mapping.fields and _is_zip(pack):
            return under(mapping, load_pack(pack).fields)
        if mapping.fields:
            return under(mapping, _defined(read_bytes(_home(pack) / MANIFEST, MAX_MANIFEST)))
    return mapping


@lru_cache(maxsize=1)  # writing on every save asks once for each level of a bulk edit
def _defined(data: bytes) -> tuple[StudioField, ...]:
    return tuple(manifest.settings(manifest.parse(data, MANIFEST))["fields"])
