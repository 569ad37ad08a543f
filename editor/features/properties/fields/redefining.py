"""Giving a pack other fields, and carrying its levels' values and its mappings' ties along."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QWidget

from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.documents.history import Change
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.progress import hold
from tilewright.engine.level import FieldValue, Level
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, explain, name_some
from tilewright.levels.pack import MANIFEST, Pack
from tilewright.levels.pack.studio_fields import Redefinition, StudioField, redefined
from tilewright.levels.text import read_bytes
from tilewright.levels.tying import retied_files
from tilewright.solver.watch import Cancelled, Watch
from tilewright.solver.wording import counted

_STEP = "Change the studio's fields"
_GO_ON = "Change the Fields"
_Files = Mapping[Path, bytes]


class Found(NamedTuple):
    values: dict[str, Mapping[str, FieldValue]]  # by file, of the levels that have any
    unread: list[str]


def finder(document: PackDocument) -> Callable[[Watch], Found]:
    """Work for any thread. A level that is open counts as it stands in its tab."""
    pack = document.pack
    tabs = {row: it.level for row in range(len(document)) if (it := document.document_at(row))}

    def find(watch: Watch) -> Found:
        found = Found({}, [])
        for row, entry in enumerate(pack.entries):
            watch.report(row / len(pack.entries))
            try:
                if values := tabs[row].fields if row in tabs else _values_in(pack, row):
                    found.values[entry.file] = values
            except FileError:
                found.unread.extend({entry.file} - pack.missing)
        return found

    return find


def _values_in(pack: Pack, row: int) -> Mapping[str, FieldValue]:
    """Looking for the word is much quicker than reading the level. UTF-16 has zeros in it."""
    return pack.level(row).fields if b"fields" in pack.read(row).replace(b"\0", b"").lower() else {}


def redefine(
    parent: QWidget,
    document: PackDocument,
    given: tuple[StudioField, ...],
    fields: tuple[StudioField, ...],
    changes: Sequence[Redefinition],
) -> bool:
    """It asks first if any value would be lost or left behind. False if nothing was done."""
    if fields == given and not any(change.moves_values for change in changes):
        return True
    changes = [change for change in changes if change.moves_values]
    try:
        found = hold(parent, "Reading levels", finder(document)) if changes else Found({}, [])
    except Cancelled:
        return False
    after = {name: redefined(values, changes) for name, values in found.values.items()}
    moved = [name for name, (new, _) in after.items() if found.values[name] != new]
    released = {entry.file for entry in document.pack.entries if entry.released}
    rewritten = [name for name in moved if name not in released]
    losses = Counter(field for name in rewritten for field in after[name][1])
    if text := "\n\n".join(_warnings(losses, len(moved) - len(rewritten), found.unread)):
        answer = widgets.ask(parent, "Studio Fields", text, [_GO_ON, "Go Back"])
        if answer != _GO_ON:
            return False
    return _apply(document, given, fields, changes, rewritten)


def _warnings(losses: Counter[str], released: int, unread: list[str]) -> Iterator[str]:
    if losses:
        lines = (
            f"“{name}” loses its value in {counted(n, 'level')}." for name, n in losses.items()
        )
        yield "\n".join(lines)
    if released:
        yield (
            f"Released levels are not rewritten: the old values stay in {released:,} of them, "
            "and no longer fit the pack's fields."
        )
    if unread:
        yield f"These cannot be read, and keep any values that they have: {name_some(unread, 5)}."


def _apply(
    document: PackDocument,
    given: tuple[StudioField, ...],
    fields: tuple[StudioField, ...],
    changes: Sequence[Redefinition],
    names: Sequence[str],
) -> bool:
    """All or nothing: a half that was stopped, or that failed, is taken back."""
    stack, waiting = document.undo_stack, set(names)
    faults: list[str] = []

    def note(fault: str) -> None:
        faults.append(fault)

    def define(pack: Pack) -> Pack:
        if pack.fields != given:
            raise FileError(pack.folder / MANIFEST, "its fields have been changed meanwhile")
        return replace(pack, fields=fields)

    def carry(name: str, level: Level) -> Level:
        waiting.discard(name)
        return replace(level, fields=redefined(level.fields, changes)[0])

    document.failed.connect(note)
    stack.beginMacro(_STEP)
    try:
        if document.edit(_STEP, define):
            _retie(document, changes)
        if names and not faults:
            macro = stack.command(stack.count() - 1)
            definitions = [macro.child(index) for index in range(macro.childCount())]
            document.change_levels(_STEP, [document.folder / name for name in names], carry)
            stack.push(_UndoneFirst(definitions))
    finally:
        stack.endMacro()
        document.failed.disconnect(note)
    if faults or waiting:
        step = stack.command(stack.index() - 1)
        step.undo()
        step.setObsolete(True)
        stack.undo()  # which only drops an obsolete step
    return not (faults or waiting)


class _UndoneFirst(QUndoCommand):
    """Saving a level may write the studio's file, by definitions that must match it by then."""

    def __init__(self, steps: Sequence[QUndoCommand]) -> None:
        super().__init__()
        self._steps = steps  # the macro undoes them once more, which changes nothing

    def undo(self) -> None:
        for step in self._steps:
            step.undo()


def _retie(document: PackDocument, changes: Sequence[Redefinition]) -> None:
    def travel(old: _Files, new: _Files) -> bool:
        try:
            for path, data in new.items():
                if read_bytes(path) not in (old[path], data):
                    raise FileError(path, "it has been edited since, so it was left as it is")
                write_atomic(path, data)
        except (FileError, OSError) as error:
            document.failed.emit(f"{_STEP}: {explain(error)}")
        return True

    try:
        before, after = retied_files(document.folder, changes) if changes else ({}, {})
    except FileError as error:
        document.failed.emit(f"{_STEP}: {explain(error)}")
        return
    if after:
        document.undo_stack.push(Change(_STEP, travel, before, after))
