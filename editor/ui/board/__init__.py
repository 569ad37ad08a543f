"""The one view of a board, which painting, playtests, analysis and the game all share."""

from tilewright.editor.ui.board.canvas import BoardCanvas
from tilewright.editor.ui.board.flow_map import FlowMap
from tilewright.editor.ui.board.overlays import HeatMap, Highlight, Overlay, SwapMarks
from tilewright.editor.ui.board.view import BoardView
from tilewright.resources.art.layers import Layer

__all__ = [
    "BoardCanvas",
    "BoardView",
    "FlowMap",
    "HeatMap",
    "Highlight",
    "Layer",
    "Overlay",
    "SwapMarks",
]
