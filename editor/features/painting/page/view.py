"""The board that is painted on. It turns mouse and keys into gestures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent

from tilewright.editor.edits import inks
from tilewright.editor.edits.queues import owners, queued
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting.flow_strokes import FlowStroke
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.page import edges, guides
from tilewright.editor.features.painting.page.chosen import Chosen
from tilewright.editor.features.painting.page.gestures import Drawing, Gesture, Moving, Selecting
from tilewright.editor.features.painting.page.queue_canvas import QueueCanvas
from tilewright.editor.features.painting.page.selection import Selection
from tilewright.editor.features.painting.tools import Kit, Stroke, Tool
from tilewright.editor.features.painting.wall_strokes import WallStroke
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.ui.board import FlowMap, Layer, scenery
from tilewright.editor.ui.board.canvas import ARROWS
from tilewright.editor.ui.board.loose import wall_across
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.symmetry import Symmetry
from tilewright.resources.art.words import describe

_Modifier = Qt.KeyboardModifier
_Button = Qt.MouseButton
_Key = Qt.Key
_NOTCH = 120  # of a mouse wheel
_APPLY_KEYS = (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter)
_TWO_POINT_TOOLS = (
    Tool.LINE,
    Tool.RECTANGLE,
    Tool.SELECT,
    Tool.PORTAL,
    Tool.CONVEYOR,
    Tool.CURRENT,
)


class PaintView(QueueCanvas):
    SHOWN = "shown"  # an overlay that lasts until the next edit, or Esc

    aim_changed = Signal()  # the cell in focus, or what is going on there
    menu_wanted = Signal(QPoint)  # on the screen
    spawn_chosen = Signal()

    def __init__(self, document: LevelDocument, hand: Hand) -> None:
        super().__init__(hand)
        self.document = document
        self.selection = Selection(document, self)
        self.chosen = Chosen(document, hand, self.selection)
        self.gesture: Gesture | None = None
        self.caret = Cell(0, 0)  # the keyboard's cursor, which a click moves too
        self.by_keys = False
        self.side = Direction.DOWN  # of the cell in focus, where a wall would go
        self._on_edge = False
        self._previewed: Stroke | None = None
        self._refused = ""  # of the last edit, until the aim moves
        self._turned = 0  # of the wheel with Shift, but not yet a whole notch
        self._editing = self._space_down = self._shift_down = self._press_erased = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Board to paint")
        document.changed.connect(self._follow_document)
        hand.changed.connect(self._follow_hand)
        self.selection.changed.connect(self._refresh)
        self.selection.refused.connect(self._refuse)
        self._follow_document()
        self._follow_hand()

    @property
    def aim(self) -> Cell | None:
        """The cell or slot that a tool would act on now."""
        return self.caret if self.by_keys else self.pointed

    @property
    def refusal(self) -> str:
        """Why some or all of what is being painted, or would be, is left out."""
        stroke = self.gesture.stroke if isinstance(self.gesture, Drawing) else self._preview()
        return self._refused or (stroke.result.refusal if stroke else "")

    def marked(self) -> Cell | None:
        return self.aim

    def describe(self, spot: Cell) -> str:
        if spot.row < 0:
            return self.describe_slot(spot)
        return f"{spot}: {describe(self.level, self.position, spot)}"

    def choose_spawn(self, cell: Cell | None) -> None:
        if cell != self.spawn:
            self.spawn = cell
            self.show_level(self.document.level)
            self.spawn_chosen.emit()
            self._refresh()

    def remove_at_aim(self) -> bool:
        """What the right button would, if a flow tool or a wall is in hand."""
        kit, aim = self.hand.kit, self.aim
        if aim is None or aim.row < 0 or not (kit.tool.flows or kit.aims_at_edges):
            return False
        self._begin(aim, _Modifier.NoModifier, removing=True)
        self._finish()
        return True

    def put_caret(self, spot: Cell) -> None:
        top = 0 if Layer.QUEUES in self.hidden else -self.queue_length()
        row = max(top, min(spot.row, self.level.rows - 1))
        self.caret, self.by_keys = Cell(row, max(0, min(spot.col, self.level.cols - 1))), True
        self.reveal(self.caret)
        self.setAccessibleDescription(self.describe(self.caret))
        self._refresh()

    def _refuse(self, refusal: str) -> None:
        self._refused = refusal
        self._refresh()

    def _follow_document(self) -> None:
        self._refused = ""
        if not self._editing:  # an undo, say, in the middle of a drag
            self.end_gesture()
        old, level = self.level, self.document.level
        resized = (old.rows, old.cols) != (level.rows, level.cols)
        if self.spawn and (resized or self.spawn not in level.routes.cells):
            self.choose_spawn(None)
        self.show_level(level)
        self._show_map()
        self.set_overlay(self.SHOWN, None)
        row, col = self.caret
        row = max(-self.queue_length(), min(row, self.level.rows - 1))
        self.caret = Cell(row, min(col, self.level.cols - 1))
        self._refresh()

    def _follow_hand(self) -> None:
        self._refused = ""
        self.end_gesture()
        self.hide_layers(self.hand.kit.hidden)
        self._show_map()
        self._refresh()

    def _show_map(self) -> None:
        kit = self.hand.kit
        self.show_default_flow(kit.tool.flows)
        self.set_overlay("flow", FlowMap(self.level) if kit.shows_map else None)

    def _refresh(self) -> None:
        aim, area, tool = self.aim, self.selection.area, self.hand.kit.tool
        if self._space_down or self.panning:
            shape = (
                Qt.CursorShape.ClosedHandCursor if self.panning else Qt.CursorShape.OpenHandCursor
            )
        elif tool is Tool.SELECT and aim is not None:
            inside = (
                area is not None and area.holds(aim) and not isinstance(self.gesture, Selecting)
            )
            shape = Qt.CursorShape.SizeAllCursor if inside else Qt.CursorShape.CrossCursor
        else:
            shape = Qt.CursorShape.ArrowCursor
        self.setCursor(shape)
        self.update()
        self.aim_changed.emit()

    def point_at(self, spot: Cell | None) -> None:
        if spot != self.pointed:
            super().point_at(spot)
            self._refused = self._refused if spot is None else ""
            self._refresh()

    def _begin(
        self, spot: Cell, modifiers: _Modifier, removing: bool = False, point: QPointF | None = None
    ) -> None:
        kit, area = self.hand.kit, self.selection.area
        self.caret = spot
        if kit.tool is Tool.EYEDROPPER or modifiers & _Modifier.AltModifier:
            if ink := self._pick(spot):
                self.hand.take_ink(ink)
            return
        if kit.tool is not Tool.SELECT:
            stroke = replace(self._stroke(kit, spot), removing=removing)
            if isinstance(stroke, WallStroke) and point is not None:
                corner, at = edges.corner_at(self.grid, point), edges.is_at_corner(self.grid, point)
                stroke = replace(stroke, corners=(corner,), from_corner=at)
            self.gesture = Drawing(self.document, stroke)
        elif area is not None and area.holds(spot):
            copying = bool(modifiers & _Modifier.ControlModifier)
            self.gesture = Moving(self.document, spot, self.selection, copying)
        else:
            self.gesture = Selecting(self.document, spot, self.selection)
        if not self.by_keys:
            self._slots_held = {side: self.queue_length(side) for side in Direction}
        self._reach(spot, modifiers)

    def _stroke(self, kit: Kit, spot: Cell) -> Stroke:
        if kit.aims_at_edges and spot.row >= 0:
            return WallStroke(kit, self.level, (spot,), side=self.side)
        if kit.tool.flows:
            return FlowStroke(kit, self.level, (spot,), like=self.spawn)
        return Stroke(kit, self.level, (spot,))

    def _pick(self, spot: Cell) -> inks.Ink | None:
        kit, level = self.hand.kit, self.level
        if spot.row < 0:
            return inks.queued_ink(level, queued(self.queues, spot))
        at_walls = self._on_edge and not self.by_keys and Layer.WALLS not in kit.hidden
        if at_walls and (wall := wall_across(self.position, Swap(spot, spot.towards(self.side)))):
            return inks.ElementInk.of(wall)
        return inks.pick(level, spot, kit.ink, kit.hidden)

    def _reach(self, spot: Cell, modifiers: _Modifier) -> None:
        if self.gesture is not None:
            with self._own_edit():
                self.gesture.reach(spot, bool(modifiers & _Modifier.ShiftModifier))

    @contextmanager
    def _own_edit(self) -> Iterator[None]:
        self._editing = True
        try:
            yield
        finally:
            self._editing = False
        self._refresh()

    def _face(self, point: QPointF) -> None:
        side, self._on_edge = edges.side_at(self.grid, point), edges.is_on_edge(self.grid, point)
        if side is not self.side and not self.by_keys:
            self.side = side
            if self.hand.kit.aims_at_edges:
                self._refresh()

    def _finish(self) -> None:
        """A spawn point's tool chooses the one that it was let go on, or else none."""
        gesture = self.gesture
        self.end_gesture()
        if gesture is not None and self.hand.kit.tool.sets_spawns and gesture.spot.row >= 0:
            self.choose_spawn(gesture.spot if gesture.spot in self.level.routes.spawns else None)

    def end_gesture(self) -> None:
        if self.gesture is not None:
            self.gesture = self._slots_held = None
            self.scroll_queues(0)
            self._refresh()

    def _spot_for(self, gesture: Gesture, point: QPointF) -> Cell:
        """A drag keeps to the board, or to the queues, whichever it began in."""
        grid = self.grid
        area = grid.around(gesture.start)
        x = max(area.left() + 1, min(point.x(), area.right() - 1))
        y = max(area.top() + 1, min(point.y(), area.bottom() - 1))
        return grid.at(QPointF(x, y)) or gesture.spot

    def _ruler_at(self, point: QPointF) -> Area | None:
        """The row or column whose name lies under a point."""
        rows, cols = scenery.ruler_rects(self.grid)
        (row, col), whole = self.grid.nearest(point), Area.whole(self.level)
        if rows.contains(point):
            return Area(range(row, row + 1), whole.cols).on(self.level)
        if cols.contains(point):
            return Area(whole.rows, range(col, col + 1)).on(self.level)
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, button, tool = event.position(), event.button(), self.hand.kit.tool
        if self.by_keys:
            self.by_keys = False
            self.end_gesture()
        spot, ruled = self.grid.at(point), self._ruler_at(point)
        self.point_at(spot)
        if self.gesture is not None:
            return
        self._face(point)
        self._press_erased = False
        if button is _Button.MiddleButton or self._space_down:
            self.grip(point)
        elif ruled is not None and button is _Button.LeftButton:
            area = self.selection.area
            if area and event.modifiers() & _Modifier.ShiftModifier:
                ruled = Area.between(min(area.first, ruled.first), max(area.last, ruled.last))
            self.selection.select(ruled)
        elif button is _Button.LeftButton and spot is None:
            self.selection.select(None)
        elif spot is not None and ruled is None:
            self._press_erased = button is _Button.RightButton and (tool.uses_ink or tool.flows)
            if button is _Button.LeftButton or self._press_erased:
                self._begin(spot, event.modifiers(), self._press_erased, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self.pointed
        super().mouseMoveEvent(event)
        if self.gesture is not None and not self.by_keys:
            self._drag(self.gesture, event.position(), event.modifiers())
        elif self.by_keys and self.gesture is None and self.pointed not in (before, None):
            self.by_keys = False
            self._refresh()
        if self.gesture is None:
            self._face(event.position())

    def _drag(self, gesture: Gesture, point: QPointF, modifiers: _Modifier) -> None:
        if isinstance(gesture, Drawing) and isinstance(gesture.stroke, WallStroke):
            last = gesture.stroke.corners[-1]
            if (corner := edges.next_corner(self.grid, point, last)) != last:
                with self._own_edit():
                    gesture.round(corner)
        elif (spot := self._spot_for(gesture, point)) != gesture.spot:
            self._reach(spot, modifiers)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.by_keys and not event.buttons():
            self._finish()
        self._face(event.position())
        self.point_at(self.grid.at(event.position()))
        self._refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & _Modifier.ShiftModifier or self.chosen.now() is None:
            super().wheelEvent(event)
        elif self.gesture is None:
            self._turned += event.angleDelta().y() or event.angleDelta().x()  # Shift may swap them
            if notches := int(self._turned / _NOTCH):
                self._turned -= notches * _NOTCH
                self.chosen.step_hits(notches)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point, area = QPointF(event.pos()), self.selection.area
        if event.reason() is QContextMenuEvent.Reason.Mouse:
            if self.gesture or self._press_erased:  # Windows asks for the menu at the release
                return
            spot, ruled = self.grid.at(point), self._ruler_at(point)
            self.point_at(spot)
            if ruled is None and spot is not None and spot in self.level:
                ruled = Area.between(spot, spot)
            if ruled and not (area and area.holds(ruled.first) and area.holds(ruled.last)):
                self.selection.select(ruled)
        self.menu_wanted.emit(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ShortcutOverride and self.gesture and not self.by_keys:
            event.accept()  # no command cuts into a drag
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        if key in ARROWS:
            self._arrow(*ARROWS[key], modifiers)
        elif key == _Key.Key_Escape:
            self._escape()
        elif key == _Key.Key_Shift:
            self._shift(True, modifiers | _Modifier.ShiftModifier)
        elif key not in _APPLY_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._apply_key(key, modifiers)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Shift:
            self._shift(False, _Modifier.NoModifier)
        elif event.key() in _APPLY_KEYS and not event.isAutoRepeat():
            self._space_down, gesture = False, self.gesture
            # A tap sets the first point of a line or an area, and the next tap the last.
            waits = (
                gesture and gesture.spot == gesture.start and self.hand.kit.tool in _TWO_POINT_TOOLS
            )
            if self.by_keys and not waits:
                self._finish()
            self._refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_down = self._shift_down = False
        self.end_gesture()
        super().focusOutEvent(event)

    def _apply_key(self, key: int, modifiers: _Modifier) -> None:
        if key == _Key.Key_Space and not self.by_keys and self.underMouse():
            self._space_down = True
            self._refresh()
        elif self.gesture is not None:
            self._finish()
        else:
            self.put_caret(self.aim or self.caret)
            self._begin(self.caret, modifiers)

    def _shift(self, down: bool, modifiers: _Modifier) -> None:
        self._shift_down = down
        if self.gesture is not None and (down or not self.by_keys):
            self._reach(self.gesture.spot, modifiers)
        self._refresh()

    def _arrow(self, down: int, right: int, modifiers: _Modifier) -> None:
        if self.gesture is not None and not self.by_keys:
            return
        start = self.aim or self.caret
        target = Cell(start.row + down, start.col + right)
        # With a wall in hand, an arrow first turns the cursor to that side.
        way = start.direction_to(target)
        turns = self.hand.kit.aims_at_edges and not (
            self.gesture or modifiers & _Modifier.ShiftModifier
        )
        if turns and way and way is not self.side:
            self.side, target = way, start
        crosses = (target.row < 0) != (start.row < 0)
        selects = bool(modifiers & _Modifier.ShiftModifier) and self.gesture is None
        self.put_caret(start if crosses and (self.gesture or selects) else target)
        self._reach(self.caret, modifiers)
        if selects:
            self.selection.extend(start, self.caret)

    def _escape(self) -> None:
        if (gesture := self.gesture) is not None:
            self.end_gesture()
            gesture.cancel()
        elif self.selection.area is not None or self.overlay(self.SHOWN) or self.spawn:
            self.choose_spawn(None)
            self.set_overlay(self.SHOWN, None)
            self.selection.select(None)
        else:
            self.hand.resume_painting()

    def _preview(self) -> Stroke | None:
        aim = self.aim
        unseen = not self.isVisible() or (self.by_keys and not self.hasFocus())
        if aim is None or self.gesture or self.panning or unseen:
            return None
        kit = self.hand.kit
        if kit.tool in (Tool.SELECT, Tool.EYEDROPPER):
            kit = replace(kit, symmetry=Symmetry.NONE)
        stroke = replace(self._stroke(kit, aim), varied=self._shift_down)
        if self._previewed != stroke:  # an equal one has its result already
            self._previewed = stroke
        return self._previewed

    def paint_pieces(self, stage: Stage) -> None:
        guides.paint_blanks(stage, owners(self.level), self.queues)
        # Under the keyboard's cursor a ghost would hide what was just painted there.
        stroke, tool = self._preview(), self.hand.kit.tool
        if stroke is None or tool.flows or (self.by_keys and tool is Tool.BRUSH):
            stage.standing(self.position)
        else:
            guides.paint_with_preview(stage, stroke.result.level, stroke.spots)

    def paint_front(self, stage: Stage) -> None:
        guides.paint_mirrors(stage, self.hand.kit.symmetry)
        if self.spawn is not None:
            lane = next((it for it in self._lanes if it.spawn == self.spawn), None)
            guides.paint_spawn(stage, self.spawn, lane)
        if stroke := self._preview():
            refused = bool(stroke.result.refusal) and stroke.result.level is stroke.base
            cells = {spot for spot in stroke.spots if spot.row >= 0}
            slots = guides.slots_written(self.queues, stroke.spots)
            guides.paint_outlines(stage, cells | slots, stroke.areas, refused)
            if isinstance(stroke, WallStroke):
                guides.paint_edges(stage, stroke.edges, refused)
        if area := self.selection.area:
            guides.paint_selection(stage, area)
        if self.by_keys and self.hasFocus() and stage.layout.shows(self.caret):
            stage.frame(stage.layout.rect(self.caret), stage.colours.text, 2.5)
