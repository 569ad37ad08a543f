"""Notes of where new levels go, so that two people can each add one and merge with no conflict.

A level that joins an episode gets a small file beside its own, and the manifest stays as it is.
The next change to the episodes, or to the order of what the manifest lists, takes the notes in.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta, to_builtins

from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack import manifest
from tilewright.levels.pack.manifest import ManifestFields, MarkFields
from tilewright.levels.pack.model import Pack
from tilewright.levels.pack.parts import Entry
from tilewright.levels.text import check_version, convert, dump_json, parse_json, read_bytes

FORMAT = 1
SUFFIX = ".place"
_MOST_BYTES = 65_536


class Note(MarkFields, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    episode: str
    # The manifest's own levels are at 1, 2, 3... of their episode.
    position: Annotated[float, Meta(ge=0, le=2 * MAX_PACK_LEVELS)]


Notes = Mapping[str, Note]  # by the level's file


def is_note_name(name: str) -> bool:
    return name.endswith(SUFFIX) and manifest.is_level_name(name.removesuffix(SUFFIX))


def read_notes(place: Path, names: Iterable[str], read: Callable[[str, int], bytes]) -> Notes:
    """Raises FileError."""
    if len(found := list(filter(is_note_name, names))) > MAX_PACK_LEVELS:
        raise FileError(place, f"too many levels: the limit for a pack is {MAX_PACK_LEVELS:,}")
    notes = {}
    for name in found:
        check_version(
            data := parse_json(read(name, _MOST_BYTES), place / name), place / name, FORMAT
        )
        notes[name.removesuffix(SUFFIX)] = convert(data, Note, place / name)
    return notes


def notes_in(folder: Path) -> Notes:
    names = (path.name for path in folder.glob(f"*{SUFFIX}"))
    return read_notes(folder, names, lambda name, most: read_bytes(folder / name, most))


def with_noted(listed: Sequence[Entry], notes: Notes, episodes: Sequence[str]) -> list[Entry]:
    """A note for a level that is listed, or for an episode that is gone, says nothing."""
    placed: defaultdict[str, list[tuple[float, bool, str, Entry]]] = defaultdict(list)
    for entry in listed:
        placed[entry.episode].append((len(placed[entry.episode]) + 1, False, "", entry))
    for file in notes.keys() - {entry.file for entry in listed}:
        note = notes[file]
        placed[note.episode].append(
            (note.position, not note.released, file, manifest.entry(file, note, note.episode))
        )
    return [entry for name in episodes for *_, entry in sorted(placed[name])]


def notes_for(pack: Pack, old: ManifestFields, noted: Notes) -> Notes:
    """Those with which the `old` manifest's lists give the pack's order. None, if none can."""
    names = [episode.name for episode in pack.episodes]
    if not names or names != [episode.name for episode in old.episodes]:
        return {}
    listed, notes = manifest.entries(old), {}
    files = {entry.file for entry in listed}
    for span in pack.spans.values():
        entries, count, known = pack.entries[span.start : span.stop], 0, list[float | None]()
        for entry in entries:
            count += entry.file in files
            note = noted.get(entry.file)
            kept = note.position if note and note.episode == entry.episode else None
            known.append(count if entry.file in files else kept)
        for entry, position in zip(entries, _filled(known), strict=True):
            if entry.file not in files:
                notes[entry.file] = Note(
                    format=FORMAT,
                    episode=entry.episode,
                    position=position,
                    target=entry.target,
                    tier=entry.tier,
                    released=entry.released,
                )
    found, wanted = with_noted(listed, notes, names), pack.entries
    same = [(it.file, it.episode) for it in found] == [(it.file, it.episode) for it in wanted]
    return notes if same else {}


def _filled(known: Sequence[float | None]) -> list[float]:
    """Each gap between its neighbours, so that no other note need change."""
    filled: list[float] = []
    gap = 0
    for position in known:
        if position is None:
            gap += 1
            continue
        low = filled[-1] if filled else 0
        filled += [low + (position - low) * step / (gap + 1) for step in range(1, gap + 1)]
        filled.append(position)
        gap = 0
    last = max(math.floor(filled[-1]), len(filled)) if filled else 0
    return [*filled, *range(last + 1, last + gap + 1)]


def write_notes(folder: Path, old: Notes, new: Notes) -> None:
    for file, note in new.items():
        if note != old.get(file):
            data = {"format": FORMAT} | to_builtins(note)
            write_atomic(folder / f"{file}{SUFFIX}", dump_json(data).encode(errors="replace"))
    for file in old.keys() - new.keys():
        (folder / f"{file}{SUFFIX}").unlink(missing_ok=True)
