"""The Playtest panel: mode and seed, the last move's stages, the ranking and the bots."""

from tilewright.editor.features.playtest.panel.frame import PlaytestPanel

__all__ = ["PlaytestPanel"]
