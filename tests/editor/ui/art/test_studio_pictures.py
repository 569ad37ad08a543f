from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from tilewright.editor.ui import art
from tilewright.editor.ui.art.raster import sprite_image, svg_image
from tilewright.engine import Cell, Level
from tilewright.engine.charge import Charge
from tilewright.engine.elements import Element, Placed
from tilewright.engine.palette import Look, Picture
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.resources.art import board_svg
from tilewright.resources.art.pictures import element_sprite

pytestmark = pytest.mark.usefixtures("qapp")


def svg(inner, view="0 0 4 4"):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return Picture("own.svg", f'<svg {names} viewBox="{view}">{inner}</svg>'.encode())


def plain(colour):
    """Every one has the same id."""
    stops = f'<stop stop-color="{colour}"/><stop offset="1" stop-color="{colour}"/>'
    return svg(
        f'<linearGradient id="a">{stops}</linearGradient><path d="M0 0H4V4H0Z" fill="url(#a)"/>'
    )


def png(image):
    file = QBuffer()
    image.save(file, "PNG")
    return Picture("own.png", file.data().data())


def drawn(picture, pixels):
    image = sprite_image(element_sprite(Element("own", "block", pictures=[picture])), pixels)
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(pixels, pixels, 4)


def test_elements_kinds_and_charges_show_their_own_pictures_on_a_board():
    safe = Element("safe", "block", hits=3, pictures=[plain("#ff0000"), plain("#00ff00")])
    rulebook = replace(
        CLASSIC.with_elements(safe),
        kinds={"Y": Look(picture=plain("#0000ff"))},
    ).with_charges(replace(CLASSIC.charges[Charge.BURST], picture=plain("#ff00ff")))
    level = Level(("???YY",) * 5, 5, charges={Cell(2, 4): Charge.BURST}, rulebook=rulebook)
    level = place(level, *(Placed("safe", Cell(2, col), col + 1) for col in range(3)))
    for image in (svg_image(board_svg(level, cell=100)), art.thumbnail(level, 528).toImage()):
        shown = [image.pixelColor(64 + 100 * col, 264).name() for col in range(5)]
        assert shown == ["#ff0000", "#00ff00", "#00ff00", "#0000ff", "#ff00ff"]


def test_a_small_svg_is_sharp_when_large_and_keeps_its_shape():
    alpha = drawn(svg('<rect width="4" height="2"/>', "0 0 4 2"), 200)[..., 3]
    rows, cols = (alpha[:, 100] > 128).sum(), (alpha[100] > 128).sum()
    assert cols == pytest.approx(2 * rows, abs=2)
    assert ((alpha[:, 100] > 0) & (alpha[:, 100] < 255)).sum() <= 2


def test_a_large_png_is_averaged_when_small():
    stripes = QImage(600, 600, QImage.Format.Format_Grayscale8)
    stripes.bits()[:] = bytes([255, 0, 0] * 200) * 600
    grey = drawn(png(stripes), 32)[4:-4, 4:-4, 0]
    assert 70 < grey.min() <= grey.max() < 100


def test_an_svg_cannot_show_a_file_that_it_names(tmp_path):
    other = QImage(4, 4, QImage.Format.Format_RGB32)
    other.fill(QColor("red"))
    other.save(str(tmp_path / "other.png"))
    naming = svg(f'<image width="4" height="4" xlink:href="{tmp_path / "other.png"}"/>')
    assert not drawn(naming, 32).any()
