"""The player's settings, the attempt log and "Clear my data"."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.game.host import Host
from tilewright.editor.game.look.controls import Card, bare_column, button, header, scrolling
from tilewright.editor.ui import theme, widgets
from tilewright.levels.atomic import write_atomic
from tilewright.levels.attempts import SUFFIX
from tilewright.levels.errors import explain

_THEMES = dict(zip(theme.CHOICES, ("As the system", "Day", "Night"), strict=True))
_SPEEDS = {0.7: "Gentle", 1: "Normal", 1.6: "Brisk", 2.5: "Swift"}
_LOG = (
    "The log holds each attempt's level, seed, swaps, outcome and times, under the name above. "
    "It stays on this computer until you send it to the designer."
)


class SettingsScreen(QWidget):
    changed = Signal()
    left = Signal()

    def __init__(self, host: Host, *, own_theme: bool) -> None:
        super().__init__()
        self._host = host
        self.theme, self.speed = widgets.DropDown(), widgets.DropDown()
        self.theme.addItems(list(_THEMES.values()))
        self.speed.addItems(list(_SPEEDS.values()))
        self.speed.setToolTip("Games against the clock always run at the normal speed.")
        self.theme.activated.connect(lambda place: self._set("theme", list(_THEMES)[place]))
        self.speed.activated.connect(lambda place: self._set("speed", list(_SPEEDS)[place]))
        self.name = QLineEdit(maxLength=40)
        self.name.editingFinished.connect(lambda: self._set("name", self.name.text().strip()))
        self.boxes = {
            "reduced_motion": QCheckBox("Reduce motion: pieces fade, and nothing flies"),
            "open_all_levels": QCheckBox("Open every level of the campaign"),
            "extra_moves": QCheckBox("Offer five more moves when I run out"),
            "keep_log": QCheckBox("Keep a log of my attempts"),
        }
        for field, box in self.boxes.items():
            box.clicked.connect(partial(self._tick, field))
        self.copy_log = button("Save a copy of the log…", self._copy_log, "mdi6.export-variant")
        self.clear = button("Clear my data…", self._ask_to_clear, "mdi6.broom")
        place = widgets.label(
            f"No account and no network. All is in {host.saves.folder}", "muted", True
        )
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

        look = _form("Look and feel", ("Theme", self.theme), ("Speed", self.speed))
        look[1].setRowVisible(0, own_theme)  # inside the editor, the editor's theme holds
        look[0].column.addWidget(self.boxes["reduced_motion"])
        testing, _ = _form("Playtesting", ("My name", self.name))
        for widget in (self.boxes["keep_log"], widgets.label(_LOG, "muted", True)):
            testing.column.addWidget(widget)
        testing.column.addWidget(self.copy_log, 0, Qt.AlignmentFlag.AlignLeft)
        for field in ("open_all_levels", "extra_moves"):
            testing.column.addWidget(self.boxes[field])
        data = Card(widgets.label("My data", "heading"), place)
        data.column.addWidget(self.clear, 0, Qt.AlignmentFlag.AlignLeft)
        content = QWidget()
        column = bare_column(content, 12)
        for card in (look[0], testing, data):
            column.addWidget(card)
        column.addStretch()
        area = scrolling(content)
        area.setMaximumWidth(720)
        middle = QHBoxLayout()
        middle.addWidget(area)
        page = QVBoxLayout(self)
        page.setContentsMargins(24, 18, 24, 12)
        page.setSpacing(14)
        page.addLayout(header(self.left.emit, widgets.label("Settings", "title")))
        page.addLayout(middle, 1)
        self.setFocusProxy(self.theme if own_theme else self.speed)

    def refresh(self) -> None:
        settings = self._host.saves.settings()
        self.theme.setCurrentText(_THEMES[settings.theme])
        nearest = min(_SPEEDS, key=lambda speed: abs(speed - settings.speed))
        self.speed.setCurrentText(_SPEEDS[nearest])
        self.name.setText(settings.name)
        for field, box in self.boxes.items():
            box.setChecked(getattr(settings, field))
        self.copy_log.setEnabled(self._host.saves.log.is_file())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter chooses everywhere in the game, but Qt's check boxes know only Space."""
        box = self.focusWidget()
        if isinstance(box, QCheckBox) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            box.click()
        else:
            super().keyPressEvent(event)

    def _tick(self, field: str) -> None:
        self._set(field, self.boxes[field].isChecked())

    def _set(self, field: str, value: object) -> None:
        settings = self._host.saves.settings()
        if getattr(settings, field) != value:
            self._host.saves.save_settings(replace(settings, **{field: value}))
            self.changed.emit()

    def _copy_log(self) -> None:
        name = "".join(c if c.isalnum() else "-" for c in self.name.text()) or "player"
        target = widgets.choose_save(
            self, "Save a copy of the log", f"attempts-{name}{SUFFIX}", f"Attempt logs (*{SUFFIX})"
        )
        if target is None:
            return
        try:
            write_atomic(target, self._host.saves.log.read_bytes())
        except OSError as error:
            title, text = "The log was not saved", explain(error)
        else:
            title, text = "The log is saved", f"Send {target.name} to the designer."
        self._host.sheet.open(title, text, [("OK", lambda: None)])

    def _ask_to_clear(self) -> None:
        self._host.sheet.open(
            "Clear my data?",
            "This removes your settings, best scores, progress in every pack, Daily results and "
            "runs in progress. No level, pack or editor setting is touched.",
            [
                ("Keep it", lambda: None),
                ("Clear", partial(self._clear, log=False)),
                ("Clear, with the log", partial(self._clear, log=True)),
            ],
            escape=0,
        )

    def _clear(self, *, log: bool) -> None:
        self._host.saves.clear(log=log)
        self.refresh()
        self.changed.emit()


def _form(title: str, *rows: tuple[str, QWidget]) -> tuple[Card, QFormLayout]:
    card, form = Card(widgets.label(title, "heading")), QFormLayout()
    form.setHorizontalSpacing(18)
    for name, field in rows:
        field.setAccessibleName(name)
        field.setFixedWidth(240)
        form.addRow(name, field)
    card.column.addLayout(form)
    return card, form
