"""Putting a level's edits into the file that it came from, and leaving the rest as it was."""

from collections.abc import Collection
from typing import Any

from tilewright.engine.grid import Cell
from tilewright.levels.formats import kits
from tilewright.levels.formats.saga import codes, goals, reading
from tilewright.levels.formats.saga.fields import TILE_MAP, Data
from tilewright.levels.formats.saga.kept import KEY, LISTS, entries, entry_name, fuse_of
from tilewright.levels.formats.saga.spelling import MIXED, Slots, Spelling, spell, written

# One edit can change what an untouched code means: a rate wakes every spawner that lists its
# element. So the file is read again, and what then differs is put right.
_ROUNDS = 3


def merge(data: Data, new: Spelling, unread: Collection[str], warnings: list[str]) -> None:
    """Change `data` until it reads as `new`. Raises FileError."""
    notes = kits.CellNotes()
    for _ in range(_ROUNDS):
        old = spell(was := reading.read(data, KEY, []))
        if not was.makes and MIXED not in unread:  # a first mixer needs its list written
            old.fields.pop(MIXED, None)
        _merge_fields(data, old.fields, new.fields, unread)
        if old == new:
            break
        fuse = fuse_of(data)
        for cell in sorted(old.cells.keys() | new.cells.keys()):
            if old.cells.get(cell) != new.cells.get(cell):
                line = data[TILE_MAP][cell.row]
                line += ["000"] * (cell.col + 1 - len(line))
                given = codes.split(line[cell.col])
                now = _merged_cell(given, old.cells.get(cell), new.cells.get(cell), fuse)
                line[cell.col] = codes.joined(now)
                _note_gone(set(given).difference(now), cell, notes)
    warnings += notes.warnings()


def _note_gone(gone: set[int], cell: Cell, notes: kits.CellNotes) -> None:
    names = {codes.UNPLAYED[code] for code in gone if code in codes.UNPLAYED}
    notes.add(cell, (f"An edit takes the place of the file's {name}" for name in sorted(names)))


def _merged_cell(given: list[int], old: Slots | None, new: Slots | None, fuse: int) -> list[int]:
    if old is None or new is None:
        return written(new, fuse)
    edited = {slot for slot in old.keys() | new.keys() if old.get(slot) != new.get(slot)}
    left = [code for code in given if codes.SLOTS.get(code) not in edited]
    if codes.Slot.PIECE in edited:
        left = [code for code in left if code != codes.FIXED]
    return left + written({slot: it for slot, it in new.items() if slot in edited}, fuse)


def _merge_fields(data: Data, old: Data, new: Data, unread: Collection[str]) -> None:
    edited = {name for name in old | new if old.get(name) != new.get(name)}
    for group in codes.FIELD_GROUPS:
        if edited.intersection(group):
            edited.update(name for name in group if name in new or name in data)
    for name in sorted(edited.difference(LISTS)):
        if name == goals.MODE:
            data[name] = goals.mode_after(data[name], new[name])
        elif name == "preferredColors" and name not in new:
            data.pop(name, None)
        else:
            data[name] = new.get(name, [] if isinstance(data.get(name), list) else 0)
    for name in LISTS:
        given = entries(data, name)
        if (merged := _merged_list(name, given, old, new, unread)) != given:
            data[name] = merged


def _merged_list(
    field: str, given: list[Any], old: Data, new: Data, unread: Collection[str]
) -> list[Any]:
    was, now = ({entry_name(field, it): it for it in entries(side, field)} for side in (old, new))
    edited = {name: it for name, it in now.items() if was.get(name) != it}
    waiting, merged = dict(edited), []
    for entry in given:
        name = entry_name(field, entry)
        if name in waiting:
            merged.append(waiting.pop(name))
        elif name not in edited and (name in now or (name in unread and name not in was)):
            merged.append(entry)
    return [*merged, *waiting.values()]
