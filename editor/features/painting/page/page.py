"""The tool strip, the board, and a line that says what is under the pointer."""

from functools import partial
from typing import cast

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QMenu,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.edits.inks import ElementInk
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.elements.service import Elements
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.icons import placed_icon
from tilewright.editor.features.painting.page.chosen import adjustable
from tilewright.editor.features.painting.page.legal import Opening
from tilewright.editor.features.painting.page.settings_strip import SettingsStrip
from tilewright.editor.features.painting.page.status_line import StatusLine, Words
from tilewright.editor.features.painting.page.view import PaintView
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.board import Layer
from tilewright.editor.ui.board.canvas import QUEUE_ROWS
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Direction
from tilewright.engine.placing import lift
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.wording import capitalised

_STRIP = (
    [tool.command for tool in Tool if not tool.flows],
    [f"paint.symmetry.{s.value}" for s in Symmetry if s is not Symmetry.NONE],
    ["paint.turn.left_right", "paint.turn.up_down", "paint.turn.clockwise"],
    ["paint.deal", "paint.queues", "view.legal_swaps", "view.flow"],
)
_CONTEXT_MENU = (
    ["edit.cut", "edit.copy", "edit.paste", "edit.erase", "paint.save_stamp"],
    ["paint.insert.above", "paint.insert.below", "paint.delete_rows"],
    ["paint.insert.left", "paint.insert.right", "paint.delete_columns"],
    ["paint.queues", "paint.deal", "view.fit"],
)
_HINTS = {
    Tool.BRUSH: "Right button erases · Alt+click picks",
    Tool.LINE: "Drag from end to end",
    Tool.RECTANGLE: "Shift draws the outline alone",
    Tool.FILL: "Shift fills like cells everywhere",
    Tool.ERASER: "Clears the layers that show · Shift takes the top thing",
    Tool.EYEDROPPER: "Click to pick what a cell holds",
    Tool.SELECT: "Drag inside to move · Ctrl+drag copies",
    Tool.STAMP: "X and Y flip it · Z rotates it",
    Tool.PORTAL: "Drag from entry to exit, or drag an end · Right button erases",
    Tool.CONVEYOR: "Draw its way · Shift: a ring · A click turns it round",
    Tool.CURRENT: "Draw its way · Shift: a rectangle · A click turns a cell",
    Tool.SPAWN: "Click to add or set up · Drag moves · Right button closes",
    Tool.DISPENSER: "Click to add or set up · Drag moves · Right button erases",
    Tool.EXIT: "Click to add · Right button removes any exit",
}


def _dress(button: QToolButton) -> None:
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    if action := button.defaultAction():
        button.setAccessibleName(action.iconText())


class PaintPage(QWidget):
    def __init__(self, bench: Workbench, hand: Hand, document: LevelDocument) -> None:
        super().__init__()
        self._bench, self._hand = bench, hand
        self.view = PaintView(document, hand)
        self.settings = SettingsStrip(self.view)
        self.line = StatusLine(self._words)
        self._opening: Opening | None = None
        self._tools = self._strip()
        layout = self._layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._tools)
        layout.addWidget(self.settings)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.line)
        self.setFocusProxy(self.view)
        self.view.aim_changed.connect(self.line.update)
        self.view.menu_wanted.connect(self._show_menu)
        self.view.selection.changed.connect(bench.commands.refresh)
        for changed in (document.changed, hand.changed, bench.jobs.engine.became_ready):
            changed.connect(self._show_swaps)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_swaps()

    def add_menu(self, menu: QMenu) -> None:
        """As a button of the strip, among those that change what is in view."""
        self._tools.insertAction(self._bench.commands["view.fit"], menu.menuAction())
        _dress(cast(QToolButton, self._tools.widgetForAction(menu.menuAction())))

    def add_legend(self, legend: QWidget) -> None:
        self._layout.insertWidget(self._layout.indexOf(self.line), legend)

    def _strip(self) -> QToolBar:
        strip, commands = QToolBar("Painting tools"), self._bench.commands
        strip.setAccessibleName("Painting tools")
        strip.setIconSize(QSize(18, 18))
        for group in _STRIP:
            strip.addActions([commands[command] for command in group])
            strip.addSeparator()
        layers = QMenu("Layers", strip)
        layers.setIcon(theme.icon("mdi6.layers-outline"))
        layers.addActions([commands[f"view.layer.{layer.value}"] for layer in Layer])
        strip.addActions([layers.menuAction(), commands["view.fit"]])
        for button in strip.findChildren(QToolButton):
            _dress(button)
        widgets.show_overflow(strip)
        return strip

    def _show_menu(self, where: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._add_elements(menu)
        for group in _CONTEXT_MENU:
            menu.addActions([self._bench.commands[command] for command in group])
            menu.addSeparator()
        menu.popup(where)

    def _add_elements(self, menu: QMenu) -> None:
        """A submenu for each element in the cell, from the top down."""
        level, cell = self.view.level, self.view.aim
        walls = [one for one in level.walls if cell in (one.edge or ())]
        for one in [*reversed(level.at(cell) if cell is not None else []), *walls]:
            element = level.rulebook[one.element]
            icon, name = placed_icon(level, ElementInk.of(one)), capitalised(element.called())
            if one.edge:
                name += f" at {one.edge}"
            own = menu.addMenu(icon, widgets.menu_text(name))
            if adjustable(element):
                own.addAction("Change It Here", partial(self._change, one))
            own.addAction("Paint with It", partial(self._hand.take_ink, ElementInk.of(one)))
            own.addAction("Remove It", partial(self._remove, one))
            own.addAction("Edit Its Rules…", partial(self._edit_rules, one))
        if cell in level.routes.spawns:
            menu.addAction("Set Up the Spawn Point", partial(self.view.choose_spawn, cell))
        menu.addSeparator()

    def _change(self, one: Placed) -> None:
        self._hand.change(tool=Tool.SELECT, ink=ElementInk.of(one))
        self.view.selection.select(Area.around(one.edge or one.cells))

    def _remove(self, one: Placed) -> None:
        level = self.view.level
        self.view.document.edit(f"Erase {level.rulebook[one.element].called()}", lift(level, one))

    def _edit_rules(self, one: Placed) -> None:
        self._bench.service(Elements).open(one.element)

    def _show_swaps(self) -> None:
        engine, level = self._bench.jobs.engine, self.view.document.level
        if not (self._hand.kit.shows_swaps and self.isVisible()):
            self._opening = None
        elif not engine.ready:
            engine.prepare()
        elif self._opening is None or self._opening.level is not level:
            self._opening = Opening.of(level)
        self.view.set_overlay("legal swaps", self._opening)
        self.line.update()

    def _words(self) -> Words:
        view, kit = self.view, self._hand.kit
        gesture, aim, area = view.gesture, view.aim, view.selection.area
        if gesture is not None and kit.tool in (Tool.LINE, Tool.RECTANGLE):
            area = Area.between(gesture.start, gesture.spot)
        size = f"{len(area.rows)} × {len(area.cols)}" if area else ""
        where = view.describe(aim) if aim is not None and view.grid.shows(aim) else ""
        idle = f"{kit.tool.value}: {kit.ink_name(view.level)}" if kit.tool.uses_ink else ""
        status = " · ".join(filter(None, (where or idle or kit.tool.value, size)))
        refusal = view.refusal
        if kit.tool.flows and not refusal and (faults := view.level.routes.faults):
            refusal = capitalised(faults[0].cause)
        return Words(status, refusal or self._note(aim is not None and aim.row < 0), bool(refusal))

    def _note(self, in_queue: bool) -> str:
        kit = self._hand.kit
        if in_queue and max(map(self.view.queue_length, Direction)) > QUEUE_ROWS:
            return "The wheel scrolls · Q edits queues as text"
        notes = [str(self._opening or "Loading the rules…")] * kit.shows_swaps
        if kit.hidden:
            notes.append("Hidden: " + ", ".join(layer for layer in Layer if layer in kit.hidden))
        if (
            not notes
            and kit.tool is Tool.RECTANGLE
            and isinstance(kit.ink, ElementInk)
            and kit.ink.big
        ):
            return "Drag one to any size · Shift lays them side by side"
        if not notes and kit.holds_wall:
            if not kit.aims_at_edges:
                return "Puts walls round the cells"
            if self.view.by_keys:
                return "An arrow turns to a side · Enter builds · Del erases"
            return "Click an edge, or drag along edges · Right button erases"
        if not notes and kit.tool.flows and self.view.by_keys:
            drops = kit.tool.sets_spawns or kit.tool is Tool.EXIT
            return f"Enter {'adds one' if drops else 'at each end'} · Del erases"
        return " · ".join(notes) or _HINTS[kit.tool]
