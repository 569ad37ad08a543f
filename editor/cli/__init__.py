"""The `tilewright` command. Only opening the editor or the game imports Qt."""

from tilewright.editor.cli.dispatch import main

__all__ = ["main"]
