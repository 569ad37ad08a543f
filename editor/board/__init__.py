"""The one view of a board, which painting, playtests, analysis and the game all share."""

from tilewright.editor.board.animation.animator import draws
from tilewright.editor.board.canvas import BoardCanvas
from tilewright.editor.board.overlays import HeatMap, Highlight, Overlay, SwapMarks
from tilewright.editor.board.view import BoardView
from tilewright.resources.art.layers import Layer

__all__ = [
    "BoardCanvas",
    "BoardView",
    "HeatMap",
    "Highlight",
    "Layer",
    "Overlay",
    "SwapMarks",
    "draws",
]
