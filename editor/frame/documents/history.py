"""Undo steps. Levels and packs are immutable, so a step is just the value before and after."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from tilewright.editor.ui.widgets import one_line

_Value = TypeVar("_Value")


def new_history(document: QObject) -> QUndoStack:
    stack = QUndoStack(document)
    # A stack announces that it is being emptied from its destructor, when nobody may ask it more.
    document.destroyed.connect(lambda: stack.blockSignals(True))
    return stack


class Change(QUndoCommand, Generic[_Value]):
    """`travel(a, b)` goes from one value to the other; if it cannot, the step is dropped.

    Consecutive changes with an equal `merge` other than None become one step.
    """

    def __init__(
        self,
        label: str,
        travel: Callable[[_Value, _Value], bool],
        old: _Value,
        new: _Value,
        merge: object = None,
        *,
        done: bool = False,
    ) -> None:
        super().__init__(one_line(label))
        self._travel, self._old, self._new, self._merge = travel, old, new, merge
        self._done = done

    def undo(self) -> None:
        self._done = False
        self.setObsolete(not self._travel(self._new, self._old))

    def redo(self) -> None:
        if not self._done:
            self._done = True
            self.setObsolete(not self._travel(self._old, self._new))

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or other._merge != self._merge:
            return False
        self._new = other._new
        self.setText(other.text())
        self.setObsolete(self._new == self._old)
        # PySide never frees a step that was merged away, so it must not hold on to the document.
        del other._travel, other._old, other._new, other._merge
        return True
