"""The tutorial's steps, with the caption and the bright cells of the one that is chosen."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QTextCursor
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.playtest.page import PlayPage
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.engine import Level
from tilewright.engine.tutorial import MAX_CAPTION
from tilewright.solver.checks.tutorial import tutorial_errors

_Move, _Select = QTextCursor.MoveOperation, QTextCursor.MoveMode
_BUTTONS = {"find_seed": "Find a seed", "record": "Record", "bright": "Bright", "delete_step": ""}
_EMPTY = (
    "A level can open with scripted steps. Press Record and play them: each move becomes a step, "
    "to which you give a caption and bright cells."
)


class TutorialTab(QWidget):
    def __init__(self, bench: Workbench, playtest: Playtest) -> None:
        super().__init__()
        self._bench, self._playtest = bench, playtest
        self._listed: Level | None = None
        self.steps = widgets.List()
        self.steps.setAccessibleName("Steps of the tutorial")
        self.steps.setMinimumHeight(48)
        self.steps.setWordWrap(False)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.currentRowChanged.connect(self._select)
        self.steps.itemClicked.connect(lambda item: self._select(self.steps.row(item)))
        self.empty = widgets.label(_EMPTY, "muted", wrap=True)
        self.problem = widgets.label(role="error", wrap=True)
        self.caption = QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False)
        self.caption.setAccessibleName("Caption")
        self.caption.setFixedHeight(self.fontMetrics().lineSpacing() * 3 + 16)
        self.caption.textChanged.connect(self._typed)
        self.buttons = {}
        foot = QHBoxLayout()
        foot.setSpacing(0)
        for name, text in _BUTTONS.items():
            action = bench.commands[f"play.{name}"]
            action.setIconText(text or action.iconText())
            self.buttons[name] = widgets.tool_button(action, text=bool(text))
            foot.addWidget(self.buttons[name])
        foot.insertStretch(3)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 0)
        column.setSpacing(4)
        for widget, stretch in (
            (self.empty, 1),
            (self.steps, 1),
            (self.problem, 0),
            (self.caption, 0),
        ):
            column.addWidget(widget, stretch)
        column.addLayout(foot)

    def refresh(self, page: PlayPage) -> None:
        timeline, index = page.session.timeline, page.tutor.selected
        level = page.session.document.level
        self.empty.setVisible(index is None)
        for widget in (self.steps, self.caption):
            widget.setVisible(index is not None)
        with QSignalBlocker(self.steps), QSignalBlocker(self.caption):
            if timeline is not None and timeline.level is level and level is not self._listed:
                self._list(level, timeline.steps_played)
            if index is not None:
                self.steps.setCurrentRow(index)
                self.caption.setPlaceholderText(f"What the player reads at step {index + 1}")
                if self.caption.toPlainText() != (caption := level.tutorial[index].caption):
                    self.caption.setPlainText(caption)
                    self.caption.moveCursor(_Move.End)

    def _list(self, level: Level, played: int) -> None:
        self._listed, errors = level, tutorial_errors(level)
        self.problem.setText(errors[0].cause if errors else "")
        self.problem.setVisible(bool(errors))
        # Rows are kept, so that the list stays where it was scrolled to.
        while self.steps.count() > len(level.tutorial):
            self.steps.takeItem(self.steps.count() - 1)
        self.steps.addItems([""] * (len(level.tutorial) - self.steps.count()))
        for index, step in enumerate(level.tutorial):
            item, action = self.steps.item(index), f"{'tap ' * step.action.is_tap}{step.action}"
            item.setText(f"{index + 1}.  {action}   {' '.join(step.caption.split())}".rstrip())
            failed = errors and index == min(played, len(level.tutorial) - 1)
            item.setIcon(theme.icon("mdi6.close-circle", "error") if failed else QIcon())

    def _select(self, index: int) -> None:
        if index >= 0 and (page := self._playtest.page):
            page.tutor.select(index)

    def _typed(self) -> None:
        excess = len(self.caption.toPlainText()) - MAX_CAPTION
        if excess > 0:
            with QSignalBlocker(self.caption):  # what was typed last goes, and not the text's end
                cursor = self.caption.textCursor()
                cursor.movePosition(_Move.PreviousCharacter, _Select.KeepAnchor, excess)
                cursor.removeSelectedText()
            self._bench.notify(f"A caption has at most {MAX_CAPTION} characters.", "warning")
        if page := self._playtest.page:
            page.tutor.set_caption(self.caption.toPlainText()[:MAX_CAPTION])
