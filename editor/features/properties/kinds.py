"""The kinds in play: which, how often each falls, and how each looks."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLineEdit, QMenu, QToolButton, QWidget

from tilewright.editor import edits
from tilewright.editor.features.properties.section import Section, line, show_number
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.engine.level import MAX_KINDS, Level
from tilewright.engine.palette import BUILT_IN, SHAPES, Look, look_of
from tilewright.levels.schema import MAX_WEIGHT
from tilewright.resources.sentences import listed
from tilewright.solver.wording import percent


def usual_look(level: Level, kind: str) -> Look:
    """The rulebook's, which a level's own palette is laid over."""
    return look_of(kind, level.rulebook.kinds.get(kind))


def with_look(level: Level, kind: str, **parts: Any) -> Level:
    """The palette keeps only what differs from the rulebook's look."""
    usual, look = usual_look(level, kind), replace(level.palette.get(kind, Look()), **parts)
    # A shape or a colour also takes the place of a picture, so then even the usual one differs.
    same = ("name",) if usual.picture else ("name", "shape", "colour")
    unsaid: dict[str, Any] = {
        part: None for part in same if getattr(look, part) in ("", getattr(usual, part))
    }
    palette = {**level.palette, kind: replace(look, **unsaid)}
    return replace(level, palette={k: v for k, v in palette.items() if v != Look()})


def tied_to(level: Level, kind: str) -> str:
    """What becomes of the elements that are tied to a kind, if it is dropped. Empty if none is."""
    tied = Counter(
        one.element for one in level.placed if kind in (one.kind, one.until and one.until.kind)
    )
    old, new = level.look(kind).name, level.look(level.kinds.replace(kind, "")[0]).name
    names = [f"{count} {level.rulebook[each].called(count)}" for each, count in tied.items()]
    was = "was" if tied.total() == 1 else "were"
    notes = [f"{listed(names)} {was} tied to {old}, and now to {new}."] * bool(tied)
    waiting = [
        element.called(2)
        for element in map(level.rulebook.__getitem__, level.sorts)
        if element.until
        and element.until.kind == kind
        and any(one.element == element.id and one.until is None for one in level.placed)
    ]
    notes += [f"The {listed(waiting)} wait for {old}, which no longer falls."] * bool(waiting)
    return " ".join(notes)


def with_weight(level: Level, kind: str, weight: float) -> Level:
    weights = {k: w for k, w in {**level.refill.weights, kind: weight}.items() if w != 1}
    return replace(level, refill=replace(level.refill, weights=weights))


def toggle_kind(level: Level, kind: str) -> Level:
    if kind in level.kinds:
        return edits.set_kinds(level, level.kinds.replace(kind, ""))
    # Back in its usual place, since the order of the kinds decides what a seed draws.
    later = "".join(BUILT_IN).partition(kind)[2]
    at = next((i for i, other in enumerate(level.kinds) if other in later), len(level.kinds))
    return edits.set_kinds(level, level.kinds[:at] + kind + level.kinds[at:])


class _Row(QWidget):
    def __init__(self, section: "Kinds", index: int) -> None:
        super().__init__()
        self._section = section
        self._kind = ""
        self.look = section.field(QToolButton(), f"Look of kind {index + 1}", "Shape and colour")
        self.look.setIconSize(QSize(20, 20))
        self.look.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.look.setMenu(QMenu(self))
        self.look.menu().aboutToShow.connect(self._fill_menu)
        self.name = section.field(QLineEdit(), f"Name of kind {index + 1}")
        self.name.textEdited.connect(lambda name: self._restyle(self.name, name=name))
        self.weight = section.decimal(
            f"Weight of kind {index + 1}",
            0,
            MAX_WEIGHT,
            lambda level, weight: with_weight(level, self._kind, weight),
            "Weight: how often it is dealt and drawn, beside the other kinds.",
        )
        self.weight.setSingleStep(0.1)
        self.share = widgets.label(role="muted")
        self.share.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.share.setFixedWidth(self.fontMetrics().horizontalAdvance("100%"))
        row = line(self.look, self.name, self.weight, self.share)
        row.setStretch(1, 2)
        self.setLayout(row)

    def show_kind(self, level: Level, kind: str) -> None:
        self._kind = kind
        self.look.setIcon(art.piece_icon(level, kind))
        usual, own = usual_look(level, kind).name or "", level.look(kind).name or ""
        self.name.setPlaceholderText(usual)
        if (self.name.text() or usual) != own or not self.name.hasFocus():
            self.name.setText(own)
        show_number(self.weight, level.refill.weight(kind))
        total = sum(map(level.refill.weight, level.kinds))
        self.share.setText(percent(level.refill.weight(kind) / total))

    def _restyle(self, field: QWidget | None = None, **parts: str | None) -> None:
        kind = self._kind
        self._section.edit("Change a kind's look", lambda old: with_look(old, kind, **parts), field)

    def _fill_menu(self) -> None:
        menu, document = self.look.menu(), self._section.bench.document
        menu.clear()
        if document is None:
            return
        level = document.level
        for shape in SHAPES:
            icon = art.piece_icon(with_look(level, self._kind, shape=shape), self._kind)
            action = menu.addAction(icon, shape.capitalize())
            action.triggered.connect(partial(self._choose_shape, shape))
        menu.addSeparator()
        colour = menu.addAction(theme.icon("mdi6.palette-outline"), "Colour…")
        colour.triggered.connect(lambda: self._choose_colour(level))
        reset = menu.addAction("The rulebook's look")
        reset.triggered.connect(lambda: self._restyle(name=None, shape=None, colour=None))

    def _choose_shape(self, shape: str) -> None:
        self._restyle(shape=shape)

    def _choose_colour(self, level: Level) -> None:
        now = QColor(level.look(self._kind).colour or "")
        if (colour := QColorDialog.getColor(now, self, "Colour")).isValid():
            self._restyle(colour=colour.name())


class Kinds(Section):
    title = "Kinds and weights"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._letters = ""
        # A level or its rulebook may use letters of its own besides the built-in ones.
        self.toggles = [self._toggle(index) for index in range(len(BUILT_IN) + MAX_KINDS)]
        strip = line(*self.toggles)
        strip.setSpacing(2)
        strip.addStretch()
        self.form.addRow(strip)
        self.rows = [_Row(self, index) for index in range(MAX_KINDS)]
        self.form.setVerticalSpacing(2)
        for row in self.rows:
            self.form.addRow(row)

    def part(self, level: Level) -> object:
        return level.kinds, level.palette, level.rulebook.kinds, level.refill.weights

    def show_level(self, level: Level) -> None:
        self._letters = "".join(dict.fromkeys([*BUILT_IN, *level.kinds, *level.rulebook.kinds]))
        for index, button in enumerate(self.toggles):
            button.setVisible(index < len(self._letters))
        for button, kind in zip(self.toggles, self._letters, strict=False):
            used = kind in level.kinds
            icon = art.piece_icon(level, kind)
            button.setIcon(icon if used else icon.pixmap(48, icon.Mode.Disabled))
            button.setChecked(used)
            words = f"{'Stop using' if used else 'Use'} {level.look(kind).name} ({kind})"
            button.setAccessibleName(words)
            button.setToolTip(widgets.plain_tip(words))
        for index, row in enumerate(self.rows):
            self.form.setRowVisible(row, index < len(level.kinds))
        for row, kind in zip(self.rows, level.kinds, strict=False):
            row.show_kind(level, kind)

    def _toggle(self, index: int) -> QToolButton:
        button = self.field(QToolButton(), f"Kind {index + 1}")
        button.setCheckable(True)
        button.setIconSize(QSize(22, 22))
        button.setMinimumWidth(16)
        button.clicked.connect(lambda: self._switch(self._letters[index]))
        return button

    def _switch(self, kind: str) -> None:
        if (document := self.bench.document) is None:
            return
        before = document.level
        self.edit("Change the kinds", lambda level: toggle_kind(level, kind))
        if (
            kind in before.kinds
            and kind not in document.level.kinds
            and (note := tied_to(before, kind))
        ):
            self.bench.notify(note, "warning")
