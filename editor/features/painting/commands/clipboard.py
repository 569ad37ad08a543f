"""Commands that take cells out of a level or bring them in: clipboard, stamps and pictures."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QGuiApplication, QImage, QImageWriter

from tilewright.editor.edits import inks, shapes
from tilewright.editor.edits.patches import Patch
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting import newcomers, stamps
from tilewright.editor.features.painting.commands import adder
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.painting.stamps import Stamp
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Menu, Needs
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.art.raster import svg_image
from tilewright.editor.ui.board import Layer
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.palette import BUILT_IN
from tilewright.levels import level_file
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, explain
from tilewright.resources.art import board_svg

MIME_TYPE = "application/x-tilewright-patch"
_SOURCE = "The clipboard"
_PICTURE_CELL = 96


def _on_clipboard(level: Level) -> Patch:
    """Cells copied from a level, a level's file or a board written as text."""
    from tilewright.levels.formats import read_grid

    data = QGuiApplication.clipboard().mimeData()
    if data is not None and data.hasFormat(MIME_TYPE):
        return stamps.loads(bytes(data.data(MIME_TYPE).data()), _SOURCE).patch
    text = QGuiApplication.clipboard().text()
    if text.lstrip().startswith("{"):
        whole = level_file.loads(text, _SOURCE)
        return Patch.lift(whole, Area.whole(whole))
    written = Level(read_grid(text, _SOURCE))
    patch = Patch.lift(written, Area.whole(written))
    # Otherwise any copied word would pass for a row of new kinds.
    if strange := [kind for kind in patch.kinds if kind not in (*level.kinds, *BUILT_IN)]:
        raise FileError(_SOURCE, f"{strange[0]!r} is not the letter of a kind")
    return patch


class ClipboardCommands:
    def __init__(self, painting: Painting) -> None:
        self._board, self._bench, self._hand = painting.board, painting.bench, painting.hand
        self._painting = painting
        add = adder(self._bench, Menu.EDIT, "clipboard")

        def selected() -> bool:
            return self._board().selection.area is not None

        add("edit.cut", "Cut", "Ctrl+X", self._cut, icon="mdi6.content-cut", enabled=selected)
        tip = "The selection, or else the board. Other programs get it as text."
        add("edit.copy", "Copy", "Ctrl+C", self._copy, icon="mdi6.content-copy", tip=tip)
        tip = "Cells from any level, or a board from a text or a spreadsheet."
        add("edit.paste", "Paste", "Ctrl+V", self._paste, icon="mdi6.content-paste", tip=tip)
        add("edit.paste_stamp", "Paste as a stamp", "Ctrl+Shift+V", self._paste_stamp)
        tip = "The selection, or else the cell under the cursor."
        add("edit.erase", "Erase", ("Del", "Backspace"), self._erase, tip=tip)

        add = adder(self._bench, Menu.PAINT, "kit")
        tip = "Keep the selection, or else the board, to paint with in any level."
        icon = "mdi6.plus"
        add("paint.save_stamp", "Save as a stamp…", "Shift+T", self._save_stamp, icon=icon, tip=tip)

        add = adder(self._bench, Menu.FILE, "picture")
        title, icon = "Copy the board as a picture", "mdi6.image-outline"
        add(
            "file.copy_picture",
            title,
            "Ctrl+Alt+C",
            self._copy_picture,
            icon=icon,
            needs=Needs.LEVEL,
        )
        title = "Save the board as a picture…"
        add("file.save_picture", title, "Ctrl+Alt+P", self._save_picture, needs=Needs.LEVEL)

    def _copy(self) -> None:
        patch, data = self._board().selection.copy(), QMimeData()
        data.setData(MIME_TYPE, stamps.dumps(Stamp("", patch)).encode())
        data.setText("".join(" ".join(line) + "\n" for line in patch.level.board))
        QGuiApplication.clipboard().setMimeData(data)

    def _cut(self) -> None:
        self._copy()
        self._board().selection.clear(cutting=True)

    def _erase(self) -> None:
        board, kit = self._board(), self._hand.kit
        area, spot = board.selection.area, board.aim
        if area is not None and not kit.hidden:
            board.selection.clear()
        elif area is not None or (spot is not None and not board.remove_at_aim()):
            spots = (
                area.cells()
                if area
                else shapes.mirrored(board.level, [spot or board.caret], kit.symmetry)
            )
            board.document.edit("Erase", inks.erase(board.level, spots, kit.hidden))

    def _pasted(self) -> Patch | None:
        try:
            return _on_clipboard(self._board().level)
        except FileError as error:
            self._bench.notify(f"Nothing was pasted. {error}", "warning")
            return None

    def _paste(self) -> None:
        if (patch := self._pasted()) is None:
            return
        board = self._board()
        area = board.selection.area
        corner = board.aim or (area.first if area else Cell(0, 0))  # before a question moves it
        if not newcomers.admit(self._bench, board.document, patch):
            return
        before, offered = board.level, self._bench.rulebook_for(board.document)
        refusal = board.selection.paste(patch, corner, offered)
        if refusal and board.level is before:
            self._bench.notify(f"Nothing was pasted. {refusal}.", "warning")
            return
        self._hand.change(tool=Tool.SELECT)
        after, notes = board.level, []
        if (after.rows, after.cols) != (before.rows, before.cols):
            notes.append(f"The board grew to {after.rows} × {after.cols}.")
        if added := after.kinds[len(before.kinds) :]:
            notes.append(f"New kinds: {', '.join(after.look(k).name or k for k in added)}.")
        if lost := [kind for kind in patch.kinds if kind not in after.kinds]:
            notes.append(
                f"There is no room for the kinds {', '.join(lost)}: those cells are dealt."
            )
        if other := newcomers.differences(self._bench, board.document, patch):
            notes.append(other)
        if notes:
            self._bench.notify(" ".join(notes), "warning" if lost or other else "info")

    def _paste_stamp(self) -> None:
        if patch := self._pasted():
            self._painting.palette.shelf.take_up(patch)

    def _save_stamp(self) -> None:
        board, taken = self._board(), {stamp.name for stamp in stamps.load_all()[0].values()}
        free = next(name for n in range(len(taken) + 1) if (name := f"Stamp {n + 1}") not in taken)
        name = " ".join((widgets.ask_text(board, "Save as a Stamp", "Name", free) or "").split())
        question = f"There is already a stamp named {name}."
        if not name or (
            name in taken
            and widgets.ask(board, "Save as a Stamp", question, ["Replace", "Cancel"]) == "Cancel"
        ):
            return
        stamp = Stamp(name, board.selection.copy())
        board.selection.select(None)
        self._painting.palette.shelf.keep(stamp)

    def _svg(self) -> str:
        queues = Layer.QUEUES not in self._hand.kit.hidden
        dark = theme.colours().dark
        return board_svg(self._board().level, dark=dark, cell=_PICTURE_CELL, queues=queues)

    def _copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage(svg_image(self._svg()))
        self._bench.notify("Copied the board as a picture", "good")

    def _save_picture(self) -> None:
        board = self._board()
        suggested = (board.document.path or Path("board")).with_suffix(".png")
        kinds = "Pictures (*.png *.svg)"
        path = widgets.choose_save(board, "Save the Board as a Picture", suggested, kinds)
        if path is None:
            return
        if path.suffix.lower() not in (".png", ".svg"):
            self._bench.notify("Nothing was saved: end the name in .png or .svg.", "warning")
            return
        svg = self._svg()
        try:
            write_atomic(path, svg if path.suffix.lower() == ".svg" else _png(svg_image(svg)))
        except OSError as error:
            self._bench.notify(f"The picture was not saved: {explain(error)}", "error")
        else:
            self._bench.notify(f"Saved {path.name}", "good")


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
