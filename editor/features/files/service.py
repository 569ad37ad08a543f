"""What other features may use of this one."""

from tilewright.editor.features.files.pack.episodes import Episodes, blank_for

__all__ = ["Episodes", "blank_for"]
