"""The editor's way into the game."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from tilewright.editor.frame.workbench import Command, Menu, Workbench

if TYPE_CHECKING:
    from tilewright.editor.game.window import GameWindow


def install(bench: Workbench) -> None:
    launcher = bench.service(Launcher)
    bench.closing.connect(launcher.close)
    bench.commands.add(
        Command(
            "play.game",
            "Play the Game…",
            launcher.open,
            menu=Menu.PLAY,
            section="player",
            shortcut="Ctrl+F5",
            icon="mdi6.gamepad-variant-outline",
            tip="The player's window, on the open pack or else on The Road to the Fair.",
        )
    )


class Launcher(QObject):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self.window: GameWindow | None = None

    def open(self) -> None:
        from tilewright.editor.game.progress import open_pack
        from tilewright.editor.game.window import GameWindow

        bench = self._bench
        in_pack = [document for document in bench.documents if bench.row_of(document) is not None]
        if not bench.settle_unsaved(in_pack, "playing the pack"):
            return
        try:
            pack = open_pack(bench.pack.pack.folder if bench.pack is not None else None)
        except ValueError as error:
            bench.notify(str(error), "error")
            return
        if self.window is None:
            self.window = GameWindow(pack, bench.jobs)
            self.window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.window.destroyed.connect(self._forget)
        elif self.window.host.pack != pack:
            self.window.show_pack(pack)
        self.window.show()
        self.window.raise_()
        self.window.activateWindow()

    def close(self) -> None:
        if self.window is not None:
            self.window.close()

    def _forget(self) -> None:
        self.window = None
