"""Edits as pure functions from a valid level to a valid level. No Qt here."""

from tilewright.editor.edits.frame import (
    delete_columns,
    delete_rows,
    insert_column,
    insert_row,
    resize,
    turn,
)
from tilewright.editor.edits.queues import set_queue
from tilewright.engine.kinds import set_kinds

__all__ = [
    "delete_columns",
    "delete_rows",
    "insert_column",
    "insert_row",
    "resize",
    "set_kinds",
    "set_queue",
    "turn",
]
