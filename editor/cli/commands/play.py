"""`tilewright play`: the one subcommand that opens a window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.editor.app import run_window
from tilewright.editor.game.progress import open_pack

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

_PACK = typer.Argument(help="A pack's folder or exported zip. Default: The Road to the Fair.")


def play(pack: Annotated[Path | None, _PACK] = None) -> int:
    """Open the game as a playtester gets it: Campaign, Endless, Timed, Daily and Relaxed."""
    opened = open_pack(pack)

    def make_window() -> "QWidget":
        from tilewright.editor.game.window import GameWindow

        return GameWindow(opened)

    return run_window(make_window)
