"""Questions, messages and file choosers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QLabel,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.ui.widgets.lists import List
from tilewright.editor.ui.widgets.text import Label, one_line, plain, window_title

_Dialog = TypeVar("_Dialog", bound=QDialog)
_LONGEST_ROW, _AROUND_A_BUTTON = 90, 5  # in letters


@contextmanager
def _temporary(dialog: _Dialog, title: str) -> Iterator[_Dialog]:
    dialog.setWindowTitle(window_title(title))
    try:
        yield dialog
    finally:
        dialog.deleteLater()


def ask(parent: QWidget | None, title: str, text: str, choices: Sequence[str]) -> str:
    """The choice made. Enter takes the first, and Esc the last."""
    if sum(len(choice) + _AROUND_A_BUTTON for choice in choices) > _LONGEST_ROW:
        return _ask_from_a_list(parent, title, text, choices)
    with _temporary(QMessageBox(parent), title) as box:
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(plain(text))
        buttons = [box.addButton(choice, QMessageBox.ButtonRole.ActionRole) for choice in choices]
        box.setDefaultButton(buttons[0])
        box.setEscapeButton(buttons[-1])
        box.exec()
        clicked = box.clickedButton()
        return next((c for c, b in zip(choices, buttons, strict=True) if b is clicked), choices[-1])


def _ask_from_a_list(parent: QWidget | None, title: str, text: str, choices: Sequence[str]) -> str:
    """Qt cuts the words off buttons that are too many for one row."""
    *offered, refusal = choices
    with _temporary(QDialog(parent), title) as dialog:
        prompt, listing, buttons = Label(text), List(), QDialogButtonBox()
        prompt.setWordWrap(True)
        listing.setAccessibleName(title)
        listing.addItems([one_line(choice) for choice in offered])
        listing.setSpacing(2)
        listing.setCurrentRow(0)
        listing.itemDoubleClicked.connect(dialog.accept)
        buttons.addButton(QDialogButtonBox.StandardButton.Ok).clicked.connect(dialog.accept)
        buttons.addButton(refusal, buttons.ButtonRole.RejectRole).clicked.connect(dialog.reject)
        column = QVBoxLayout(dialog)
        for part in (prompt, listing, buttons):
            column.addWidget(part)
        dialog.setMinimumWidth(440)
        return offered[listing.currentRow()] if dialog.exec() else refusal


def tell(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    with _temporary(QMessageBox(parent), title) as box:
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        box.setText(plain(text))
        box.setDetailedText(plain(details))
        box.exec()


def ask_text(parent: QWidget | None, title: str, prompt: str, text: str = "") -> str | None:
    with _temporary(QInputDialog(parent), title) as dialog:
        dialog.setLabelText(plain(prompt))
        dialog.setTextValue(text)
        for prompt_label in dialog.findChildren(QLabel):
            prompt_label.setTextFormat(Qt.TextFormat.PlainText)
        dialog.resize(380, dialog.sizeHint().height())
        return dialog.textValue() if dialog.exec() else None


def _chosen(dialog: QFileDialog, title: str) -> list[Path]:
    with _temporary(dialog, title):
        return [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []


def choose_open(parent: QWidget | None, title: str, filter: str = "") -> list[Path]:
    dialog = QFileDialog(parent, filter=filter)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog, title)


def choose_save(
    parent: QWidget | None, title: str, suggested: Path | str, filter: str = ""
) -> Path | None:
    suggested = Path(suggested)
    dialog = QFileDialog(parent, filter=filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix.lstrip("."))
    if suggested.is_absolute():
        dialog.setDirectory(str(suggested.parent))
    dialog.selectFile(suggested.name)
    return next(iter(_chosen(dialog, title)), None)


def choose_folder(parent: QWidget | None, title: str, start: Path | None = None) -> Path | None:
    dialog = QFileDialog(parent, directory=str(start or ""))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_chosen(dialog, title)), None)
