"""What became of each file in an import or an export."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextListFormat,
)
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QTextEdit, QVBoxLayout, QWidget

from tilewright.editor.ui import theme, widgets
from tilewright.levels.origin import loss_text
from tilewright.solver.wording import counted

_MOST_LINES, _MOST_NAMES = 3000, 8
_WIDTH, _TALLEST = 680, 540


@dataclass(frozen=True)
class Outcome:
    name: str
    warnings: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()  # if any, nothing was written
    lost: tuple[str, ...] = ()
    is_part: bool = False  # one of the levels in a file


class NextStep(NamedTuple):
    title: str
    tip: str
    run: Callable[[], object]


class _Section(NamedTuple):
    heading: str
    tone: str  # a colour of the theme
    lines: Sequence[str]


def _sections(outcomes: Sequence[Outcome]) -> Iterator[_Section]:
    """Failures first. Warnings that the same files share are given once, under all their names."""
    failed = (one for one in outcomes if one.errors)
    yield from (_Section(f"{one.name}: not written", "error", one.errors) for one in failed)
    files: defaultdict[str, list[int]] = defaultdict(list)
    for index, outcome in enumerate(outcomes):
        for warning in dict.fromkeys(filter(None, (loss_text(outcome.lost), *outcome.warnings))):
            files[warning].append(index)
    groups: defaultdict[tuple[int, ...], list[str]] = defaultdict(list)
    for warning, indexes in files.items():
        groups[tuple(indexes)].append(warning)
    written = sum(not outcome.errors for outcome in outcomes)
    for group in sorted(groups, key=lambda group: (-len(group), group)):
        heading = ", ".join(outcomes[index].name for index in group[:_MOST_NAMES])
        if len(outcomes) == 1:
            heading = ""
        elif len(group) == written > 1:
            heading = "Every level"
        elif len(group) > _MOST_NAMES:
            heading += f" and {len(group) - _MOST_NAMES:,} more"
        yield _Section(heading, "text", groups[group])


def summary(verb: str, outcomes: Sequence[Outcome]) -> str:
    """Such as "Imported 22 of 24 files"."""
    noun = "level" if any(one.is_part for one in outcomes) else "file"
    written, files = sum(not one.errors for one in outcomes), counted(len(outcomes), noun)
    if len(outcomes) == 1:
        name = outcomes[0].name
        return f"{verb} {name}" if written else f"Not {verb.lower()}: {name}"
    return f"{verb} {files}" if written == len(outcomes) else f"{verb} {written:,} of {files}"


class Report(QDialog):
    """It does not block the window, so that its cells can be looked up on the board."""

    def __init__(
        self,
        parent: QWidget,
        verb: str,
        outcomes: Sequence[Outcome],
        detail: str = "",
        steps: Sequence[NextStep] = (),
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(verb)
        self._sections = list(_sections(outcomes))
        self.heading = widgets.label(summary(verb, outcomes), role="title", wrap=True)
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Errors and warnings")
        self.text.document().setDocumentMargin(10)
        self.text.document().setIndentWidth(20)

        buttons = QHBoxLayout()
        buttons.addStretch()
        self.buttons: dict[str, QPushButton] = {}
        for step in (*steps, NextStep("Close", "", lambda: None)):
            button = self.buttons[step.title] = QPushButton(step.title)
            button.setToolTip(widgets.plain_tip(step.tip) if step.tip else "")
            button.clicked.connect(partial(self._take, step))
            buttons.addWidget(button)
        first = next(iter(self.buttons.values()))
        widgets.set_role(first, "primary")
        first.setDefault(True)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 16, 18, 14)
        layout.setSpacing(10)
        layout.addWidget(self.heading)
        if detail:
            layout.addWidget(widgets.label(detail, role="muted", wrap=True))
        layout.addWidget(self.text, 1)
        layout.addLayout(buttons)
        self._fill()
        theme.changed().connect(self._fill)
        self.text.document().setTextWidth(_WIDTH - 60)
        self.resize(
            _WIDTH,
            min(_TALLEST, 125 + 35 * bool(detail) + round(self.text.document().size().height())),
        )
        first.setFocus()

    def _take(self, step: NextStep, _checked: bool = False) -> None:
        self.accept()
        step.run()

    def _fill(self) -> None:
        self.text.clear()
        cursor = QTextCursor(self.text.document())
        cursor.beginEditBlock()
        for index, (heading, tone, lines) in enumerate(self._sections):
            if self.text.document().blockCount() > _MOST_LINES:
                more = f"and {len(self._sections) - index:,} more; the command line lists them all"
                _write(cursor, more, "muted", heading=True)
                break
            if heading:
                _write(cursor, heading, tone, heading=True)
            for line in lines:
                _write(cursor, line, "text", heading=False)
        if not self._sections:
            _write(cursor, "Everything was carried over.", "good", heading=True)
        cursor.endEditBlock()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)


def _write(cursor: QTextCursor, text: str, tone: str, heading: bool) -> None:
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(12 if heading else 4)
    letters.setForeground(QColor(getattr(theme.colours(), tone)))
    letters.setFontWeight(QFont.Weight.DemiBold if heading else QFont.Weight.Normal)
    if not cursor.atStart():
        cursor.insertBlock(block)
    if not heading:
        bullet = QTextListFormat()
        bullet.setStyle(QTextListFormat.Style.ListDisc)
        cursor.setBlockCharFormat(letters)
        cursor.createList(bullet)
    cursor.insertText(widgets.plain(text), letters)
