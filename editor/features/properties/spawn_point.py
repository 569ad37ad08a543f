"""The Spawn Point panel, which sets up the one that is chosen on the board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.edits.queues import set_queue, typed
from tilewright.editor.edits.spawns import first_supply, spawn_at, without_spawns
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.properties.section import Section, line, show_number
from tilewright.editor.features.properties.supplies import SupplyCard
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.engine.classic import CORE
from tilewright.engine.flow import MAX_SUPPLIES_AT_A_POINT, Spawn
from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_KINDS, Level
from tilewright.engine.spawning import with_spawn
from tilewright.levels.schema import MAX_WEIGHT
from tilewright.resources.art.words import name_symbol

_WEIGHTS_A_LINE = 3


def with_own_weights(level: Level, spawn: Spawn, own: bool) -> Spawn:
    """They start as the level's."""
    return replace(spawn, weights=dict(level.refill.weights) if own else None)


def with_weight(kind: str, spawn: Spawn, weight: float) -> Spawn:
    weights = {**(spawn.weights or {}), kind: weight}
    return replace(spawn, weights={each: it for each, it in weights.items() if it != 1})


class SpawnPoint(Section):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._painting = bench.service(Painting)
        self._pieces = ""
        self.heading = widgets.label(role="heading")
        self.reset = widgets.button("Remove", self._reset)
        self.reset.setFlat(True)
        self.done = widgets.icon_button("mdi6.close", "Back to the level (Esc)", self._leave)
        top = line(self.heading, self.reset, self.done)
        top.insertStretch(1)
        self.form.addRow(top)
        self.closed = widgets.label("It gives nothing, so no pieces enter here.", "warning", True)
        self.form.addRow(self.closed)
        self._add_queue()
        self._add_tiles()
        self.cards: list[SupplyCard] = []
        self._cards = QVBoxLayout()
        self.form.addRow(self._cards)
        self.add = QPushButton(theme.icon("mdi6.plus", "accent"), "Add a supply", flat=True)
        self.add.setToolTip(widgets.plain_tip("An element or a charge for it to dispense."))
        self.add.clicked.connect(lambda: self.edit("Add a supply", self._with_supply))
        row = line(self.add)
        row.addStretch()
        self.form.addRow(row)

    def _add_queue(self) -> None:
        tip = "One letter a piece, and the first falls first. It can also be painted."
        self.queue = self.field(QLineEdit(placeholderText="Empty"), "Queue", tip)
        self.queue.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.queue.textEdited.connect(self._type)
        self.fault = widgets.label(role="error", wrap=True)
        self.pieces = [self._piece(index) for index in range(MAX_KINDS + 1)]
        row = line(*self.pieces)
        row.setSpacing(1)
        row.addStretch()
        self.form.addRow(line("Queue", self.queue))
        self.form.addRow(row)
        self.form.addRow(self.fault)

    def _add_tiles(self) -> None:
        self.tiles = self.switch(
            "Then tiles at random", self.setting(lambda spawn, on: replace(spawn, tiles=on))
        )
        self.weighted = self.switch(
            "With weights of its own",
            lambda level, on: self.setting(partial(with_own_weights, level))(level, on),
        )
        self.form.addRow(self.tiles)
        self.form.addRow(self.weighted)
        self._grid = QGridLayout()
        self._looks = [QLabel() for _ in range(MAX_KINDS)]
        self.weights = [
            self.decimal(f"Weight of kind {n + 1}", 0, MAX_WEIGHT, partial(self._weigh, n))
            for n in range(MAX_KINDS)
        ]
        for index, parts in enumerate(zip(self._looks, self.weights, strict=True)):
            self._grid.addLayout(line(*parts), *divmod(index, _WEIGHTS_A_LINE))
        self.form.addRow(self._grid)

    @property
    def cell(self) -> Cell:
        cell = self._painting.spawn
        assert cell is not None
        return cell

    def setting(self, change: Callable[..., Spawn]) -> Callable[..., Level]:
        """A change of the chosen spawn point, as one of its level."""
        return lambda level, *given: with_spawn(
            level, self.cell, change(spawn_at(level, self.cell), *given)
        )

    def refresh(self, *, force: bool = False) -> None:
        if self._painting.spawn is not None:
            super().refresh(force=force)

    def edit(self, label: str, change: Callable[[Level], Level], field: object = None) -> None:
        if self._painting.spawn is not None:
            super().edit(label, change, field and (field, self.cell))

    def part(self, level: Level) -> object:
        usual = self.cell in level.routes.default_spawns
        looks = level.kinds, level.palette, level.rulebook
        return self.cell, spawn_at(level, self.cell), usual, looks

    def show_level(self, level: Level) -> None:
        spawn, usual = spawn_at(level, self.cell), self.cell in level.routes.default_spawns
        self.heading.setText(f"{'Dispenser' if spawn.supplies else 'Spawn point'} at {self.cell}")
        self.reset.setText("Reset" if usual else "Remove")
        self.reset.setEnabled(spawn != Spawn(tiles=usual))
        self.form.setRowVisible(self.closed, spawn.closed)
        self.form.setRowVisible(self.fault, False)
        widgets.set_role(self.queue, None)
        if typed(self.queue.text()) != spawn.queue or not self.queue.hasFocus():
            self.queue.setText(spawn.queue)
        self._pieces = level.kinds + CORE
        for index, button in enumerate(self.pieces):
            button.setVisible(index < len(self._pieces))
        for button, piece in zip(self.pieces, self._pieces, strict=False):
            button.setIcon(art.piece_icon(level, piece))
            button.setAccessibleName(f"Queue {name_symbol(level, piece)} ({piece})")
            button.setToolTip(widgets.plain_tip(button.accessibleName()))
        self.tiles.setChecked(spawn.tiles)
        self._show_weights(level, spawn)
        for index in range(len(self.cards), len(spawn.supplies)):
            self.cards.append(SupplyCard(self, self.setting, index))
            self._cards.addWidget(self.cards[-1])
        for index, card in enumerate(self.cards):
            card.setVisible(index < len(spawn.supplies))
        for card, supply in zip(self.cards, spawn.supplies, strict=False):
            card.show_supply(level, supply)
        self.add.setEnabled(len(spawn.supplies) < MAX_SUPPLIES_AT_A_POINT)

    def _show_weights(self, level: Level, spawn: Spawn) -> None:
        self.weighted.setChecked(spawn.weights is not None)
        self.form.setRowVisible(self._grid, spawn.weights is not None)
        for index, parts in enumerate(zip(self._looks, self.weights, strict=True)):
            for part in parts:
                part.setVisible(spawn.weights is not None and index < len(level.kinds))
        for kind, look, box in zip(level.kinds, self._looks, self.weights, strict=False):
            look.setPixmap(art.piece_icon(level, kind).pixmap(20, 20))
            box.setAccessibleName(f"Weight of {name_symbol(level, kind)}")
            show_number(box, (spawn.weights or {}).get(kind, 1))

    def _piece(self, index: int) -> QToolButton:
        def append(level: Level) -> Level:
            queue = spawn_at(level, self.cell).queue
            return set_queue(level, self.cell, queue + self._pieces[index])

        button = self.field(QToolButton(), f"Queue piece {index + 1}")
        button.setIconSize(QSize(20, 20))
        button.clicked.connect(lambda: self.edit("Add to the queue", append))
        return button

    def _type(self, text: str) -> None:
        """A slip is named under the field, and what was typed stays there to be mended."""
        if (document := self.bench.document) is None or self._painting.spawn is None:
            return
        change = partial(set_queue, column=self.cell, pieces=typed(text))
        try:
            change(document.level)
        except ValueError as fault:
            self.fault.setText(str(fault))
            self.form.setRowVisible(self.fault, True)
            widgets.set_role(self.queue, "error")
        else:
            self.edit("Edit the queue", change, self.queue)
            self.refresh(force=True)

    def _weigh(self, index: int, level: Level, weight: float) -> Level:
        return self.setting(partial(with_weight, level.kinds[index]))(level, weight)

    def _with_supply(self, level: Level) -> Level:
        more = first_supply(level)
        return self.setting(lambda it: replace(it, supplies=(*it.supplies, more)))(level)

    def _reset(self) -> None:
        cell, removes = self.cell, self.reset.text() == "Remove"
        self.edit(f"{self.reset.text()} the spawn point", lambda old: without_spawns(old, [cell]))
        if removes:
            self._leave()

    def _leave(self) -> None:
        board = self._painting.board()
        board.setFocus()
        board.choose_spawn(None)


class SpawnPanel(QScrollArea):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Spawn point")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.section, body = SpawnPoint(bench), QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(6, 6, 8, 6)
        column.addWidget(self.section)
        column.addStretch()
        self.setWidget(body)
        self.setFocusProxy(self.section.queue)
        for changed in (
            bench.level_changed,
            bench.service(Painting).spawn_changed,
            bench.tabs.changed,
        ):
            changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.section.refresh()
