"""What other features may use of this one."""

from tilewright.editor.features.files.outside import OutsideChanges

__all__ = ["OutsideChanges"]
