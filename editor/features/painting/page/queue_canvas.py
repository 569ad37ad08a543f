"""A board whose queues have room to be added to, on whichever side they lie."""

from tilewright.editor.edits.queues import lane_number, lane_queues, name_owner, owners, queued
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.page.slots import SlotLayout
from tilewright.editor.ui.board import BoardCanvas
from tilewright.editor.ui.board.canvas import QUEUE_ROWS
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.resources.art.lanes import Lane, lanes
from tilewright.resources.art.words import name_symbol


class QueueCanvas(BoardCanvas):
    free_slots = 1

    def __init__(self, hand: Hand) -> None:
        super().__init__()
        self.hand = hand
        self.spawn: Cell | None = None  # the spawn point that is being set up
        self._slots_held: dict[Direction, int] | None = None

    @property
    def queues(self) -> dict[int, str]:
        """By the number of their lane."""
        return lane_queues(self.level)

    @property
    def grid(self) -> SlotLayout:
        others = (lane_number(it) for it in self._lanes if it.side is not Direction.UP)
        return SlotLayout(**vars(super().grid), others=tuple(others))

    def lanes_of(self, level: Level) -> list[Lane]:
        """Every spawn point's that leads straight in, holds anything, or is the chosen one's."""
        found = lanes(level, empty=level.flow != STRAIGHT)
        return [it for it in found if it.queue or it.spawn == self.spawn or not it.named]

    def queue_length(self, side: Direction = Direction.UP) -> int:
        """One more than the longest, to add to. It holds still while a stroke is drawn."""
        if self._slots_held:
            return self._slots_held[side]
        if longest := super().queue_length(side):
            return max(longest + 1, QUEUE_ROWS)
        # Room is made only once there is something to paint it with, so as not to move the board
        # from under a click.
        inked = self.hand.kit.tool.uses_ink
        chosen = (it.side for it in self._lanes if it.spawn == self.spawn and inked)
        return int(side in (self.level.flow.gravity.opposite, *chosen))

    def describe_slot(self, spot: Cell) -> str:
        if (owner := owners(self.level).get(spot.col)) is None:
            return f"c{spot.col + 1} has no spawn point"
        name = name_owner(owner)
        length, piece = len(self.queues.get(spot.col, "")), queued(self.queues, spot)
        if not piece:
            return f"{name} queue: add piece {length + 1}"
        return f"{name} queue, {-spot.row} of {length}: {name_symbol(self.level, piece)}"
