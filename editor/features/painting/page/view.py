"""The board that is painted on. It turns mouse and keys into gestures."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent

from tilewright.editor.edits import inks
from tilewright.editor.edits.queues import queued
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.page import guides
from tilewright.editor.features.painting.page.chosen import Chosen
from tilewright.editor.features.painting.page.gestures import Drawing, Gesture, Moving, Selecting
from tilewright.editor.features.painting.page.selection import Selection
from tilewright.editor.features.painting.tools import Stroke, Tool
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.ui.board import BoardCanvas, Layer, scenery
from tilewright.editor.ui.board.canvas import ARROWS, QUEUE_ROWS
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.grid import Cell
from tilewright.engine.symmetry import Symmetry
from tilewright.resources.art.words import describe, name_symbol

_Modifier = Qt.KeyboardModifier
_Button = Qt.MouseButton
_Key = Qt.Key
_NOTCH = 120  # of a mouse wheel
_APPLY_KEYS = (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter)
_TWO_POINT_TOOLS = (Tool.LINE, Tool.RECTANGLE, Tool.SELECT)


class PaintView(BoardCanvas):
    SHOWN = "shown"  # an overlay that lasts until the next edit, or Esc

    aim_changed = Signal()  # the cell in focus, or what is going on there
    menu_wanted = Signal(QPoint)  # on the screen

    def __init__(self, document: LevelDocument, hand: Hand) -> None:
        super().__init__()
        self.document, self.hand = document, hand
        self.selection = Selection(document, self)
        self.chosen = Chosen(document, hand, self.selection)
        self.gesture: Gesture | None = None
        self.caret = Cell(0, 0)  # the keyboard's cursor, which a click moves too
        self.by_keys = False
        self._slots_held: int | None = None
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
        if spot.row >= 0:
            return f"{spot}: {describe(self.level, self.position, spot)}"
        length, piece = len(self.queues.get(spot.col, "")), queued(self.level, spot)
        if not piece:
            return f"c{spot.col + 1} queue: add piece {length + 1}"
        return f"c{spot.col + 1} queue, {-spot.row} of {length}: {name_symbol(self.level, piece)}"

    def queue_length(self) -> int:
        """One more than the longest, to add to. It holds still while a stroke is drawn."""
        longest = super().queue_length()
        wanted = max(longest + 1, QUEUE_ROWS) if longest else 1
        return self._slots_held or wanted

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
        self.show_level(self.document.level)
        self.set_overlay(self.SHOWN, None)
        row, col = self.caret
        row = max(-self.queue_length(), min(row, self.level.rows - 1))
        self.caret = Cell(row, min(col, self.level.cols - 1))
        self._refresh()

    def _follow_hand(self) -> None:
        self._refused = ""
        self.end_gesture()
        self.hide_layers(self.hand.kit.hidden)
        self._refresh()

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

    def _begin(self, spot: Cell, modifiers: _Modifier, removing: bool = False) -> None:
        kit, area = self.hand.kit, self.selection.area
        self.caret = spot
        if kit.tool is Tool.EYEDROPPER or modifiers & _Modifier.AltModifier:
            if ink := inks.pick(self.level, spot, kit.ink, kit.hidden):
                self.hand.take_ink(ink)
            return
        if kit.tool is not Tool.SELECT:
            self.gesture = Drawing(self.document, Stroke(kit, self.level, (spot,), removing))
        elif area is not None and area.holds(spot):
            copying = bool(modifiers & _Modifier.ControlModifier)
            self.gesture = Moving(self.document, spot, self.selection, copying)
        else:
            self.gesture = Selecting(self.document, spot, self.selection)
        if not self.by_keys:
            self._slots_held = self.queue_length()
        self._reach(spot, modifiers)

    def _reach(self, spot: Cell, modifiers: _Modifier) -> None:
        if self.gesture is not None:
            self._editing = True
            try:
                self.gesture.reach(spot, bool(modifiers & _Modifier.ShiftModifier))
            finally:
                self._editing = False
            self._refresh()

    def end_gesture(self) -> None:
        if self.gesture is not None:
            self.gesture = self._slots_held = None
            self.scroll_queues(0)
            self._refresh()

    def _spot_for(self, gesture: Gesture, point: QPointF) -> Cell:
        """A drag keeps to the board, or to the queues, whichever it began in."""
        grid = self.grid
        area = grid.band if gesture.start.row < 0 else grid.board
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
            self._press_erased = button is _Button.RightButton and tool.uses_ink
            if button is _Button.LeftButton or self._press_erased:
                self._begin(spot, event.modifiers(), self._press_erased)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self.pointed
        super().mouseMoveEvent(event)
        if self.gesture is not None and not self.by_keys:
            if (spot := self._spot_for(self.gesture, event.position())) != self.gesture.spot:
                self._reach(spot, event.modifiers())
        elif self.by_keys and self.gesture is None and self.pointed not in (before, None):
            self.by_keys = False
            self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.by_keys and not event.buttons():
            self.end_gesture()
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
                self.end_gesture()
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
            self.end_gesture()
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
        elif self.selection.area is not None or self.overlay(self.SHOWN):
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
        stroke = Stroke(kit, self.level, (aim,), varied=self._shift_down)
        if self._previewed != stroke:  # an equal one has its result already
            self._previewed = stroke
        return self._previewed

    def paint_pieces(self, stage: Stage) -> None:
        guides.paint_blanks(stage)
        # Under the keyboard's cursor a ghost would hide what was just painted there.
        if (stroke := self._preview()) is None or (self.by_keys and stroke.kit.tool is Tool.BRUSH):
            stage.standing(self.position)
        else:
            guides.paint_with_preview(stage, stroke.result.level, stroke.spots)

    def paint_front(self, stage: Stage) -> None:
        guides.paint_mirrors(stage, self.hand.kit.symmetry)
        if stroke := self._preview():
            refused = bool(stroke.result.refusal) and stroke.result.level is stroke.base
            guides.paint_outlines(stage, stroke.spots, stroke.areas, refused)
        if area := self.selection.area:
            guides.paint_selection(stage, area)
        if self.by_keys and self.hasFocus() and stage.layout.shows(self.caret):
            stage.frame(stage.layout.rect(self.caret), stage.colours.text, 2.5)
