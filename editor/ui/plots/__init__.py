"""Themed plots. This is the only package that imports pyqtgraph, which ships no types."""

from tilewright.editor.ui.plots.marks import Axis, Bars, Line, Mark, Points, Rule
from tilewright.editor.ui.plots.plot import Plot

__all__ = ["Axis", "Bars", "Line", "Mark", "Plot", "Points", "Rule"]
