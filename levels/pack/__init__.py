"""A pack: a folder or a zip of level files, with a small manifest of their order and targets."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright.engine.certificate import POLICY_SUFFIX, BotSpec
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import level_file, targets
from tilewright.levels.atomic import sweep_drafts, write_atomic
from tilewright.levels.errors import FileError, NewerVersion, Source
from tilewright.levels.export_manifest import read_export_manifest
from tilewright.levels.level_file.data import bot_data, bot_spec
from tilewright.levels.limits import MAX_MANIFEST, MAX_PACK_LEVELS, MB
from tilewright.levels.mapping_files import is_mapping_name, read_mappings
from tilewright.levels.pack import manifest
from tilewright.levels.pack.manifest import MANIFEST, Entry, TargetCurve, is_level_name
from tilewright.levels.pack.tiers import Tiers
from tilewright.levels.pack.zipped_rules import ZippedRules
from tilewright.levels.rulebook_file import (
    PACK_RULEBOOK,
    load_rulebook,
    pack_rulebook_path,
    save_rulebook,
)
from tilewright.levels.text.archives import open_archive
from tilewright.levels.text.comments import with_comments_of
from tilewright.levels.text.decoding import read_bytes
from tilewright.levels.text.tolerant_json import dump_json

__all__ = [
    "MANIFEST",
    "Entry",
    "Pack",
    "TargetCurve",
    "dumps",
    "is_level_name",
    "load_pack",
    "save_pack",
]

MAX_POLICY = 64 * MB
_OTHER_RULEBOOK = re.compile(rf'"rulebook"\s*:\s*"(?!{PACK_RULEBOOK}")[^"]*\.json"'.encode())


@dataclass(frozen=True)
class Pack:
    """Opening a pack reads no level. An edit makes a new pack with dataclasses.replace."""

    folder: Path  # or the zip file
    name: str
    entries: tuple[Entry, ...] = ()
    curve: TargetCurve | None = None
    bot: BotSpec = field(default_factory=BotSpec)
    plays: int = manifest.PLAYS
    seed: int = 0
    tolerance: float = manifest.TOLERANCE
    tiers: Tiers = field(default=Tiers(), kw_only=True)
    # As found on opening. Both are among the entries, so that nothing is left out unnoticed.
    missing: frozenset[str] = field(default=frozenset(), compare=False)
    unlisted: frozenset[str] = field(default=frozenset(), compare=False)
    zipped: Mapping[str, bytes] | None = field(default=None, compare=False, repr=False)
    zipped_rules: ZippedRules | None = field(default=None, compare=False, repr=False)

    @property
    def rulebook(self) -> Rulebook:
        """The one that its levels share, or the classic one if it has none. Raises FileError."""
        if self.read_only and (rules := self.zipped_rules) is not None:
            return rules.find(PACK_RULEBOOK) if rules.shared else CLASSIC
        path = pack_rulebook_path(self.folder)
        return load_rulebook(path) if os.path.lexists(path) else CLASSIC

    @property
    def read_only(self) -> bool:
        return self.zipped is not None

    def path_of(self, index: int) -> Path:
        """In a zip this only names the level: read it with `level` or `read`."""
        return self.folder / self.entries[index].file

    def index_of(self, path: Source) -> int | None:
        file = Path(path)
        if file.parent.resolve() != self.folder.resolve():
            return None
        return next((i for i, entry in enumerate(self.entries) if entry.file == file.name), None)

    def read(self, index: int) -> bytes:
        return self._bytes_of(self.path_of(index))

    def level(self, index: int) -> Level:
        """Raises FileError for a level that is missing or malformed."""
        path = self.path_of(index)
        data, rules = self._bytes_of(path), self.zipped_rules if self.read_only else None
        try:
            return level_file.loads(data, path, rules.find if rules else None)
        except FileError as error:
            from tilewright.levels.formats import explained  # slow to import, and seldom needed

            raise explained(error, path, data) from None

    def policy(self) -> bytes | None:
        """The policy file that rates the pack, if it holds one."""
        if not (name := self.bot.name).endswith(POLICY_SUFFIX):
            return None
        if self.zipped is not None:
            return self.zipped.get(name)
        path = self.folder / name
        return read_bytes(path, MAX_POLICY) if path.name == name and path.is_file() else None

    def mapping_files(self) -> dict[str, bytes]:
        """Its mappings, by their paths in the pack."""
        if self.zipped is None:
            return read_mappings(self.folder)
        return {name: data for name, data in self.zipped.items() if is_mapping_name(name)}

    def copy_shared(self, folder: Path) -> None:
        """Give a copy of the pack the policy, rulebook, pictures and mappings that it lacks.

        Do this before saving levels there, so that they name the copy of the rulebook.
        """
        if not (rules := pack_rulebook_path(folder)).exists() and self.rulebook.path is not None:
            save_rulebook(self.rulebook, rules)
        copy = folder / self.bot.name
        if copy.parent == folder and not copy.exists() and (policy := self.policy()) is not None:
            write_atomic(copy, policy)
        for name, data in self.mapping_files().items():
            if not (copy := folder / name).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_atomic(copy, data)

    def copy_level(self, index: int, folder: Path) -> None:
        """Byte for byte, unless it names a rulebook that `copy_shared` does not bring."""
        data, copy = self.read(index), folder / self.entries[index].file
        if _OTHER_RULEBOOK.search(data):
            with suppress(FileError):
                data = level_file.dumps(self.level(index), copy).encode(errors="replace")
        write_atomic(copy, data)

    def _bytes_of(self, path: Path) -> bytes:
        if self.zipped is None:
            return read_bytes(path)
        if (data := self.zipped.get(path.name)) is None:
            raise FileError(path, "there is no such file")
        return data

    def target_of(self, index: int) -> float | None:
        """The target that the pack sets: the level's override, or else the curve's."""
        if (own := self.entries[index].target) is not None or self.curve is None:
            return own
        return self.curve.at(index, len(self.entries))

    def target_for(self, index: int, level: Level) -> float:
        """The pack's target, or else the level's own."""
        return targets.target_for(level, self.target_of(index))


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


def _load_folder(folder: Path) -> Pack:
    try:
        with os.scandir(folder) as found:
            names = [entry.name for entry in found if not entry.is_dir()]
    except OSError as error:
        raise FileError(folder, f"cannot be read: {error.strerror}") from None
    listed = MANIFEST in names
    return _assemble(folder, names, read_bytes(folder / MANIFEST, MAX_MANIFEST) if listed else None)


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
        listing = archive.read(root + MANIFEST, MAX_MANIFEST) if MANIFEST in names else None
        wanted = *filter(is_level_name, names), *filter(is_mapping_name, inside)
        levels = archive.read_all([root + name for name in wanted])
        held = {name.removeprefix(root): data for name, data in levels.items()}
        pack = _assemble(file, names, listing, held)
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
    place: Path, names: Iterable[str], listing: bytes | None, zipped: dict[str, bytes] | None = None
) -> Pack:
    fields = manifest.EMPTY if listing is None else manifest.parse(listing, place / MANIFEST)
    present = set(filter(is_level_name, names))
    entries = manifest.entries(fields, present)
    listed = {entry.file for entry in entries}
    others = sorted(present - listed, key=natural_key)
    if len(entries) + len(others) > MAX_PACK_LEVELS:
        raise FileError(place, f"too many levels: the limit for a pack is {MAX_PACK_LEVELS:,}")
    return Pack(
        folder=place,
        name=fields.name or (place.resolve().name if zipped is None else place.stem),
        entries=(*entries, *map(Entry, others)),
        curve=manifest.curve(fields),
        bot=bot_spec(fields.bot) if fields.bot else BotSpec(),
        plays=fields.plays,
        seed=fields.seed,
        tolerance=fields.tolerance,
        tiers=manifest.tiers(fields),
        missing=frozenset(listed - present),
        unlisted=frozenset(() if listing is None else others),
        zipped=zipped,
    )


def dumps(pack: Pack) -> str:
    """The text of the pack's manifest."""
    tiers = pack.tiers._asdict() if pack.tiers != Tiers() else None
    data = {
        "format": manifest.FORMAT if tiers else 1,  # the lowest that holds it
        "name": pack.name,
        "curve": pack.curve and vars(pack.curve),
        "bot": bot_data(pack.bot) if pack.bot != BotSpec() else None,
        "plays": pack.plays if pack.plays != manifest.PLAYS else None,
        "seed": pack.seed or None,
        "tolerance": pack.tolerance if pack.tolerance != manifest.TOLERANCE else None,
        "tiers": tiers,
        "levels": [entry.file if entry.target is None else vars(entry) for entry in pack.entries],
    }
    return dump_json({key: value for key, value in data.items() if value is not None})


def save_pack(pack: Pack) -> None:
    """Write the manifest atomically, unless it already says this. Raises FileError or OSError."""
    if pack.read_only:
        raise FileError(pack.folder, "a zip cannot be edited; import it into a folder first")
    path = pack.folder / MANIFEST
    data = with_comments_of(path, dumps(pack), MAX_MANIFEST).encode("utf-8", errors="replace")
    fields = manifest.parse(data, path)
    try:
        if manifest.parse(read_bytes(path, MAX_MANIFEST), path) == fields:
            return
    except NewerVersion:
        raise
    except FileError:
        pass  # there is none yet, or it is damaged
    pack.folder.mkdir(parents=True, exist_ok=True)
    write_atomic(path, data)
    sweep_drafts(pack.folder)
