"""Icons for lists that are refilled at every change, and may hold hundreds."""

from functools import lru_cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap

from tilewright.editor.ui import art
from tilewright.editor.ui.art.raster import svg_image
from tilewright.engine.elements import Element
from tilewright.engine.rulebook import MAX_ELEMENTS, Rulebook
from tilewright.resources.art import piece_svg
from tilewright.resources.art.pictures import element_svg

_SIDE = 128


@lru_cache(maxsize=2 * MAX_ELEMENTS)
def element_icon(element: Element) -> QIcon:
    """One picture, which Qt shrinks as needed."""
    picture = QPixmap.fromImage(svg_image(element_svg(element), QSize(_SIDE, _SIDE)))
    return untinted(QIcon(picture))


def kind_icon(kind: str, rulebook: Rulebook) -> QIcon:
    return untinted(art.svg_icon(piece_svg(kind, rulebook=rulebook)))


def untinted(icon: QIcon) -> QIcon:
    """Qt would wash a selected row's picture with the selection's colour."""
    for size in icon.availableSizes():
        icon.addPixmap(icon.pixmap(size, 1), QIcon.Mode.Selected)
    return icon
