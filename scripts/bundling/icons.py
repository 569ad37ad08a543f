"""The window's icon, in the files that each desktop wants."""

import io
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bundling.places import ROOT

DRAWING = ROOT / "resources" / "themes" / "tilewright.svg"
_SIDE = 1024
_MAC_MARGIN = 72  # an icon in the Dock fills four fifths of its square


def _picture(margin: int) -> Image.Image:
    image = QImage(_SIDE, _SIDE, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        inside = image.rect().adjusted(margin, margin, -margin, -margin)
        QSvgRenderer(str(DRAWING)).render(painter, inside.toRectF())
    file = QBuffer()
    image.save(file, "PNG")
    return Image.open(io.BytesIO(file.data().data()))


def write(folder: Path) -> None:
    _picture(0).save(folder / "tilewright.ico")
    _picture(_MAC_MARGIN).save(folder / "tilewright.icns")
