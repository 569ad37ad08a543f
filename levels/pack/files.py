"""Opening a pack's folder or zip, and saving its manifest."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewright.engine.certificate import POLICY_SUFFIX
from tilewright.levels.atomic import sweep_drafts, write_atomic
from tilewright.levels.errors import FileError, NewerVersion, Source
from tilewright.levels.export_manifest import read_export_manifest
from tilewright.levels.limits import MAX_MANIFEST, MAX_PACK_LEVELS
from tilewright.levels.mapping_files import is_mapping_name
from tilewright.levels.pack import arranging, manifest, places
from tilewright.levels.pack.manifest import MANIFEST, ManifestFields, is_level_name
from tilewright.levels.pack.model import MAX_POLICY, Pack
from tilewright.levels.pack.parts import Entry
from tilewright.levels.pack.writing import dumps
from tilewright.levels.pack.zipped_rules import ZippedRules
from tilewright.levels.text.archives import open_archive
from tilewright.levels.text.comments import with_comments_of
from tilewright.levels.text.decoding import read_bytes, read_text


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts "2.json" before "10.json", and "a.json" before "a copy.json"."""
    stem = name.rpartition(".")[0] or name
    parts = re.split(r"([0-9]{1,100})", stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def load_pack(path: Source) -> Pack:
    """Open a folder, its manifest or a zip. Raises FileError."""
    place = Path(path)
    if place.name.lower() == MANIFEST and place.is_file():
        place = place.parent
    if not place.exists():
        raise FileError(path, "there is no such folder or file")
    return _load_folder(place) if place.is_dir() else _load_zip(place)


def listed_pack(folder: Path) -> Pack | None:
    """None for a folder with no manifest, or with a damaged one that can mark nothing as released.

    Raises FileError for any other that cannot be read.
    """
    if not (folder / MANIFEST).is_file():
        return None
    try:
        return load_pack(folder)
    except FileError:
        if re.search(r'"(released|episodes)"', read_text(folder / MANIFEST, MAX_MANIFEST)):
            raise
        return None


def released_in(folder: Path) -> frozenset[str]:
    """The files in a folder that no bulk action may rewrite. Raises as `listed_pack` does."""
    return pack.released_files if (pack := listed_pack(folder)) else frozenset()


def _load_folder(folder: Path) -> Pack:
    try:
        with os.scandir(folder) as found:
            names = [entry.name for entry in found if not entry.is_dir()]
    except OSError as error:
        raise FileError(folder, f"cannot be read: {error.strerror}") from None
    return _assemble(folder, names, lambda name, most: read_bytes(folder / name, most))


def _load_zip(file: Path) -> Pack:
    if file.suffix.lower() == ".json":
        raise FileError(file, "a pack is a folder of levels or a zip, and this is one file")
    with open_archive(file) as archive:
        read_export_manifest(archive, file)  # refuses a newer export
        paths = [name for name in archive.names if not name.startswith("__MACOSX/")]
        if (root := _root(paths)) is None:
            raise FileError(file, "this zip holds no levels")
        inside = [name.removeprefix(root) for name in paths if name.startswith(root)]
        names = [name for name in inside if "/" not in name]
        wanted = *filter(is_level_name, names), *filter(is_mapping_name, inside)
        levels = archive.read_all([root + name for name in wanted])
        held = {name.removeprefix(root): data for name, data in levels.items()}
        pack = _assemble(file, names, lambda name, most: archive.read(root + name, most), held)
        if pack.bot.name in names and pack.bot.name.endswith(POLICY_SUFFIX):
            held[pack.bot.name] = archive.read(root + pack.bot.name, MAX_POLICY)
        return replace(pack, zipped_rules=ZippedRules(archive, file, root))


def _root(paths: list[str]) -> str | None:
    """The outermost folder of a zip that holds a manifest, or else one that holds levels."""
    parts = [(name[: name.rfind("/") + 1], name.rpartition("/")[2]) for name in paths]
    folders = {folder for folder, name in parts if name == MANIFEST}
    folders = folders or {folder for folder, name in parts if is_level_name(name)}
    return min(folders, key=lambda folder: (folder.count("/"), folder), default=None)


def _assemble(
    place: Path,
    names: Sequence[str],
    read: Callable[[str, int], bytes],
    zipped: dict[str, bytes] | None = None,
) -> Pack:
    """`read` is given a file's name and the most bytes that it may have."""
    has_manifest, fields = MANIFEST in names, manifest.EMPTY
    if has_manifest:
        fields = manifest.parse(read(MANIFEST, MAX_MANIFEST), place / MANIFEST)
    present = set(filter(is_level_name, names))
    entries = manifest.entries(fields)
    if len(present.union(entry.file for entry in entries)) > MAX_PACK_LEVELS:
        raise FileError(place, f"too many levels: the limit for a pack is {MAX_PACK_LEVELS:,}")
    if fields.episodes:
        notes = places.read_notes(place, names, read)
        entries = places.with_noted(entries, notes, [episode.name for episode in fields.episodes])
    entries = manifest.as_on_disk(entries, present)
    listed = {entry.file for entry in entries}
    others = sorted(present - listed, key=natural_key)
    return Pack(
        folder=place,
        name=fields.name or (place.resolve().name if zipped is None else place.stem),
        entries=(*entries, *map(Entry, others)),
        **manifest.settings(fields),
        missing=frozenset(listed - present),
        unlisted=frozenset(others if has_manifest else ()),
        zipped=zipped,
    )


def save_pack(pack: Pack) -> None:
    """Write the manifest atomically, unless it already says this. Raises FileError or OSError.

    Where it can, a level that joins an episode gets a note of its place instead: see `places`.
    """
    if pack.read_only:
        raise FileError(pack.folder, "a zip cannot be edited; import it into a folder first")
    path = pack.folder / MANIFEST
    old = _manifest_at(path)
    noted = places.notes_in(pack.folder) if old and old.episodes else {}
    notes = places.notes_for(pack, old, noted) if old else {}
    listed = replace(pack, entries=tuple(it for it in pack.entries if it.file not in notes))
    data = with_comments_of(path, dumps(listed), MAX_MANIFEST).encode("utf-8", errors="replace")
    if manifest.parse(data, path) != old:
        pack.folder.mkdir(parents=True, exist_ok=True)
        write_atomic(path, data)
        sweep_drafts(pack.folder)
    # One for an episode that is gone may hold marks, and stays until its level is listed.
    known, files = (
        {it.name for it in old.episodes} if old else set(),
        {it.file for it in pack.entries},
    )
    spent = {file: it for file, it in noted.items() if it.episode in known or file in files}
    places.write_notes(pack.folder, spent, notes)


def list_new(folder: Path, files: Sequence[str], *, anywhere: bool = False) -> None:
    """Put new files last in a pack that has episodes, or with `anywhere`, that lists others."""
    with suppress(FileError):  # a damaged manifest is for the pack's own commands to tell of
        pack = load_pack(folder)
        if pack.episodes or (anywhere and pack.strays):
            save_pack(arranging.placed(pack, filter(pack.unlisted.__contains__, files)).as_listed())


def _manifest_at(path: Path) -> ManifestFields | None:
    try:
        return manifest.parse(read_bytes(path, MAX_MANIFEST), path)
    except NewerVersion:
        raise
    except FileError:
        return None  # there is none yet, or it is damaged
