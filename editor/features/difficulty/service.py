"""What other features may use of this one."""

from tilewright.editor.features.difficulty.live.meter import Meter

__all__ = ["Meter"]
