"""What a kind looks like."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog

from tilewright.editor.features.elements.form.pictures import Pictures
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.ui import art, widgets
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.palette import SHAPES, Look, Picture, look_of
from tilewright.resources.art import piece_svg


class LookForm(Sheet):
    edited = Signal(dict)  # new values, by part of the Look

    def __init__(self) -> None:
        super().__init__()
        self._colour = QColor()
        self.card("How it looks")
        self.pictures = Pictures()
        self.pictures.changed.connect(self._set_picture)
        self.add_row("picture", "Your picture", column(self.pictures))
        self.shape = self.choice("Shape", lambda shape: self.edited.emit({"shape": shape}))
        self.add_row("shape", "Shape", self.shape)
        tip = "Also of its sparks, and of the elements that are tied to it."
        self.colour = self.field(widgets.button("", self._choose_colour), "Colour", tip)
        self.add_row("colour", "Colour", self.colour, None)

    def show_look(self, own: Look, icon: QIcon, kind: str) -> None:
        self.pictures.show_pictures([own.picture] if own.picture else [], [icon])
        look = replace(look_of(kind, own), picture=None)
        drawn = {shape: piece_svg(kind, replace(look, shape=shape)) for shape in SHAPES}
        options = [(shape.capitalize(), shape, art.svg_icon(svg)) for shape, svg in drawn.items()]
        self.shape.show_options(options, look.shape)
        self._colour = QColor(look.colour or "")
        swatch = QPixmap(32, 32)
        swatch.fill(self._colour)
        self.colour.setIcon(swatch)
        self.colour.setText(self._colour.name())

    def _set_picture(self, pictures: tuple[Picture, ...]) -> None:
        self.edited.emit({"picture": next(iter(pictures), None)})

    def _choose_colour(self) -> None:
        if (colour := QColorDialog.getColor(self._colour, self, "Colour")).isValid():
            self.edited.emit({"colour": colour.name()})
