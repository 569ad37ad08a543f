"""Drawing a tileset's pictures as PNG, since not every build of Tiled reads SVG.

A command, which never imports Qt, runs this as a program and gives it the drawings as JSON.
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication

from tilewright.editor.ui.art.raster import svg_image
from tilewright.levels.atomic import write_atomic


def draw(drawings: Mapping[Path, str]) -> None:
    for path, svg in drawings.items():
        file = QBuffer()
        svg_image(svg).save(file, "PNG")  # type: ignore[call-overload]
        write_atomic(path, bytes(file.data().data()))


if __name__ == "__main__":
    application = QGuiApplication(["tilewright", "-platform", "offscreen"])  # for a picture's text
    draw({Path(name): svg for name, svg in json.load(sys.stdin.buffer).items()})
