from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QImage

from tilewright.editor.ui import art
from tilewright.editor.ui.art.raster import svg_image
from tilewright.engine import Level
from tilewright.engine.level import Charge
from tilewright.engine.palette import BUILT_IN, SHAPES, Look
from tilewright.engine.rulebook import CLASSIC
from tilewright.resources.art import board_svg, piece_svg
from tilewright.resources.art.pictures import element_sprite, sprites_svg

pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.qt_log_level_fail("WARNING")]


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(float)


def small(svg):
    return pixels(svg_image(svg, QSize(32, 32)))


def grey(svg):
    rgba = small(svg)
    cover = rgba[..., 3] / 255
    return rgba[..., :3] @ [0.299, 0.587, 0.114] * cover + 128 * (1 - cover)


def layers_of(*ids):
    sorts = [CLASSIC[each] for each in ids]
    return [sprites_svg([element_sprite(each, n + 1)]) for each in sorts for n in range(each.hits)]


def test_no_two_shapes_share_a_silhouette():
    masks = {s: small(piece_svg("R", Look(shape=s)))[..., 3] > 128 for s in SHAPES}
    for a, b in combinations(SHAPES, 2):
        assert (masks[a] & masks[b]).sum() / (masks[a] | masks[b]).sum() < 0.87, (a, b)


@pytest.mark.parametrize("kind", BUILT_IN)
def test_charges_tell_apart_in_greyscale_on_every_kind(kind):
    pictures = [grey(piece_svg(kind, charge=charge)) for charge in (None, *Charge)]
    for a, b in combinations(pictures, 2):
        assert (abs(a - b) > 40).mean() > 0.05


@pytest.mark.parametrize(
    "family", [layers_of("jelly"), [*layers_of("crate", "stone", "moss", "core"), piece_svg("?")]]
)
def test_layers_and_obstacles_tell_apart_in_greyscale(family):
    for a, b in combinations(map(grey, family), 2):
        assert (abs(a - b) > 25).mean() > 0.05


def test_a_thumbnail_has_a_pixel_for_each_of_the_screens_and_leaves_holes_clear():
    picture = art.thumbnail(Level(("RRR", "B.B", "RRR"), moves=1), 60, ratio=2)
    rgba = pixels(picture.toImage())
    assert (picture.deviceIndependentSize().toTuple(), rgba.shape) == ((60, 60), (120, 120, 4))
    assert rgba[60, 60, 3] == 0
    assert rgba[24, 60, :3].argmax() == 0
    assert rgba[60, 24, :3].argmax() == 2


def test_a_boards_picture_is_light_or_dark():
    level = Level(("???",) * 3, moves=1)
    light, dark = (pixels(svg_image(board_svg(level, dark=dark))) for dark in (False, True))
    assert light[..., :3].mean() > 150 > 100 > dark[..., :3].mean()


def test_an_icon_is_square_at_any_size_and_keeps_its_colours_when_selected():
    icon = art.svg_icon(piece_svg("R"))
    assert icon.pixmap(QSize(300, 200), 1).size() == QSize(200, 200)
    assert icon.pixmap(QSize(20, 20), 2).size() == QSize(40, 40)
    plain, selected, disabled = (
        icon.pixmap(QSize(32, 32), 1, mode).toImage()
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected, QIcon.Mode.Disabled)
    )
    assert selected == plain != disabled
