"""What is being edited: levels and packs, each with its own history."""

from tilewright.editor.frame.documents.level import LevelDocument
from tilewright.editor.frame.documents.pack import PackDocument

__all__ = ["LevelDocument", "PackDocument"]
