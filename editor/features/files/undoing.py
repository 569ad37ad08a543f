"""Undo and redo, and the History panel."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QStyleOptionViewItem, QUndoView

from tilewright.editor.frame.workbench import Command, Menu, Panel, Place, Workbench
from tilewright.editor.ui import theme, widgets


class Undoing(QObject):
    """Undo takes back what was done last: in the tab in front, or to the pack since then.

    It never reaches further into the pack's history by itself, where it could remove a level.
    """

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self._followed: QUndoStack | None = None
        self._pack_floor = 0
        self._undone: list[QUndoStack] = []
        self._busy = False
        for verb, run, keys, possible in (
            ("undo", self._undo, "Ctrl+Z", self._undo_from),
            ("redo", self._redo, ("Ctrl+Shift+Z", "Ctrl+Y"), self._redo_from),
        ):
            bench.commands.add(
                Command(
                    f"edit.{verb}",
                    f"&{verb.capitalize()}",
                    run,
                    menu=Menu.EDIT,
                    section="undo",
                    shortcut=keys,
                    icon=f"mdi6.{verb}",
                    enabled=lambda find=possible: find() is not None,  # type: ignore[misc]
                )
            )
        bench.tabs.changed.connect(self._follow_tab)
        bench.pack_changed.connect(self._follow_pack)

    def _undo_from(self) -> QUndoStack | None:
        pack = self._bench.pack
        if pack is not None and pack.undo_stack.index() > self._pack_floor:
            return pack.undo_stack
        front = self._bench.tabs.undo_stack
        return front if front is not None and front.canUndo() else None

    def _redo_from(self) -> QUndoStack | None:
        stack = self._undone[-1] if self._undone else self._bench.tabs.undo_stack
        return stack if stack is not None and stack.canRedo() else None

    def _undo(self) -> None:
        if (stack := self._undo_from()) is not None:
            self._undone.append(stack)
            self._step(stack, -1, f"Undone: {stack.undoText()}")

    def _redo(self) -> None:
        if (stack := self._redo_from()) is not None:
            del self._undone[-1:]
            self._step(stack, 1, f"Redone: {stack.redoText()}")

    def _step(self, stack: QUndoStack, by: int, message: str) -> None:
        self._busy = True
        try:
            stack.setIndex(stack.index() + by)
        finally:
            self._busy = False
        self._bench.mention(message)
        self._relabel()

    def _follow_tab(self) -> None:
        front = self._bench.tabs.undo_stack
        if front is not self._followed:
            self._followed = front
            if front is not None:
                front.indexChanged.connect(self._front_changed, Qt.ConnectionType.UniqueConnection)
            self._start_afresh()

    def _follow_pack(self) -> None:
        if self._bench.pack is not None:
            self._bench.pack.undo_stack.indexChanged.connect(self._relabel)
        self._start_afresh()

    def _front_changed(self) -> None:
        if not self._busy and self.sender() is self._followed:
            self._start_afresh()

    def _start_afresh(self) -> None:
        pack = self._bench.pack
        self._pack_floor = 0 if pack is None else pack.undo_stack.index()
        # It cannot undo while a step of many parts is open, and nothing merges into such a step.
        if pack is not None and pack.undo_stack is not self._followed and pack.undo_stack.canUndo():
            pack.undo_stack.setClean()  # or its next change might merge into one below the floor
        self._undone.clear()
        self._relabel()

    def _relabel(self) -> None:
        if (pack := self._bench.pack) is not None:
            self._pack_floor = min(self._pack_floor, pack.undo_stack.index())
        undo, redo = self._undo_from(), self._redo_from()
        for verb, what in (
            ("undo", None if undo is None else undo.undoText()),
            ("redo", None if redo is None else redo.redoText()),
        ):
            action = self._bench.commands[f"edit.{verb}"]
            action.setEnabled(what is not None)
            action.setText(f"&{verb.capitalize()}{f': {widgets.menu_text(what)}' if what else ''}")


class History(QUndoView):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.setAccessibleName("History")
        self.setEmptyLabel("As opened")
        self.setCleanIcon(theme.icon("mdi6.content-save-outline", "muted"))
        self.setUniformItemSizes(True)
        bench.document_changed.connect(self._follow)
        self._follow()

    def initViewItemOption(self, option: QStyleOptionViewItem) -> None:
        super().initViewItemOption(option)
        option.decorationPosition = QStyleOptionViewItem.Position.Right  # the saved step's mark

    def _follow(self) -> None:
        document = self._bench.document
        self.setStack(document.undo_stack if document else None)  # type: ignore[arg-type]


def add_history(bench: Workbench) -> None:
    bench.panels.add(Panel("history", "History", lambda: History(bench), Place.BOTTOM))
