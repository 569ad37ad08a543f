"""The elements' art, judged as a player sees it: 32 pixels to a cell, and in grey."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tilewright.engine.charge import CLASSIC_CHARGES, ChargeSort, Effect
from tilewright.engine.elements import Element, Layer
from tilewright.engine.palette import BUILT_IN, SHAPES, Look, Picture
from tilewright.resources.art.charges import CHARGE_DRAWINGS, charge_sprite
from tilewright.resources.art.drawing import BOX, document, numeral
from tilewright.resources.art.elements import DRAWINGS, drawing, hits_badge, icon, kind_badge
from tilewright.resources.art.elements.plain import EMBLEMS, seed_of
from tilewright.resources.art.ground import DARK, LIGHT
from tilewright.resources.art.pictures import element_sprite
from tilewright.resources.art.tiles import tile

pytestmark = pytest.mark.usefixtures("qapp")
on_both_grounds = pytest.mark.parametrize("ground", [LIGHT.even, DARK.even])

CELL = 32
PLAIN = ("floor", "block", "piece", "cover", "mark")
TILES = [tile(look).markup for look in BUILT_IN.values()]


def grey(markup, ground=LIGHT.even, size=(1, 1), margin=0):
    rows, cols = (side + 2 * margin for side in size)
    view = (-margin * BOX, -margin * BOX, cols * BOX, rows * BOX)
    renderer = QSvgRenderer(document(markup, view, 1).encode())
    assert renderer.isValid()
    image = QImage(cols * CELL, rows * CELL, QImage.Format.Format_RGB32)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        renderer.render(painter)
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return np.frombuffer(image.constBits(), np.uint8).reshape(rows * CELL, -1).astype(int)


def apart(a, b, levels=40):
    """How many pixels differ by more than that many of the 255 levels of grey."""
    return int((abs(a - b) > levels).sum())


def closest(pictures):
    return min((apart(pictures[a], pictures[b]), a, b) for a, b in combinations(pictures, 2))


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_shows_inside_its_cells_and_nowhere_else(name):
    for size in ((1, 1), (2, 2), (3, 2), (1, 4), (4, 1), (5, 5)):
        bare = grey("", size=size, margin=1)
        for hits, most in ((1, 1), (1, 15), (3, 8), (15, 15), (99, 99)):
            sprite = drawing(name, hits=hits, most=most, size=size)
            inked = abs(grey(sprite.markup, size=size, margin=1) - bare) > 40
            inside = inked[CELL:-CELL, CELL:-CELL].sum()
            assert inside >= 60, sprite.name
            assert inked.sum() == inside, sprite.name


@pytest.mark.parametrize("name", DRAWINGS)
def test_an_icon_fills_one_cell(name):
    for size in ((1, 1), (2, 2), (3, 2)):
        inked = abs(grey(icon(name, most=8, size=size).markup, "#000", margin=1)) > 40
        assert inked.sum() == inked[CELL:-CELL, CELL:-CELL].sum() >= 180


@on_both_grounds
@pytest.mark.parametrize("draw", [drawing, icon])
def test_any_two_drawings_differ_in_90_pixels(draw, ground):
    pixels, *pair = closest({name: grey(draw(name).markup, ground) for name in DRAWINGS})
    assert pixels >= 90, pair


@pytest.mark.parametrize("name", DRAWINGS)
def test_every_hit_shows(name):
    pictures = {hits: grey(drawing(name, hits=hits, most=15).markup) for hits in range(1, 16)}
    pixels, *pair = closest(pictures)
    assert pixels >= 4, pair


@pytest.mark.parametrize("name", ["jelly", "carpet", "turf", "floor", "honey", "syrup", "frost"])
def test_a_floor_and_its_count_show_around_any_tile(name):
    for over in TILES:
        assert apart(grey(drawing(name).markup + over), grey(over)) >= 150
        for pair in pairwise(range(1, 10)):
            assert apart(*(grey(drawing(name, hits=h).markup + over) for h in pair)) >= 4


@pytest.mark.parametrize(
    "name", ["lock", "chain", "ice", "bubble", "cover", "timer", "key", "mark"]
)
def test_shapes_of_one_colour_stay_apart_under_a_cover_or_mark(name):
    over = drawing(name, hits=2).markup
    pictures = {s: grey(tile(Look(shape=s, colour="#3b7df0")).markup + over) for s in SHAPES}
    assert closest(pictures)[0] >= 25


def test_turf_hints_at_a_statue():
    turf, statue = (drawing(name, size=(3, 2)).markup for name in ("turf", "statue"))
    buried = grey(statue + turf, size=(3, 2))
    assert apart(buried, grey(turf, size=(3, 2)), 20) >= 1000
    assert apart(buried, grey(statue, size=(3, 2))) >= 2000


def test_a_timer_changes_its_face_at_three():
    five, four, three = (grey(TILES[0] + drawing("timer", hits=h).markup) for h in (5, 4, 3))
    assert apart(four, three) > 3 * apart(five, four)


@pytest.mark.parametrize(("name", "margin"), [("colour_box", 25), ("egg", 6)])
def test_a_kind_shows_by_its_shape(name, margin):
    looks = {shape: Look("kind", shape, "#e5484d") for shape in SHAPES}
    assert closest({s: grey(drawing(name, look=looks[s]).markup) for s in SHAPES})[0] >= margin


@pytest.mark.parametrize("name", PLAIN)
def test_labels_give_emblems_that_differ_in_grey(name):
    labels = {seed_of(f"own {i}") % len(EMBLEMS): f"own {i}" for i in range(200)}
    assert len(labels) == len(EMBLEMS) >= 12
    assert closest({text: grey(icon(name, label=text).markup) for text in labels.values()})[0] >= 20


def test_a_label_gives_the_same_emblem_on_every_run():
    assert seed_of("123456789") == 0xCBF43926 % 187  # the check value of CRC-32


def test_an_unknown_name_gives_the_plain_block():
    assert drawing("<mud>", label="Mud") == drawing("block", label="Mud")
    assert icon("<mud>", label="Mud") == icon("block", label="Mud")


def test_a_designers_text_reaches_neither_name_nor_markup():
    text = '"><script>\ud800'
    look = Look(text, text, text)
    for name in (*DRAWINGS, text):
        assert "script" not in repr((drawing(name, look=look, label=text), kind_badge(look)))


def test_equal_names_mean_equal_drawings():
    sprites = {hits_badge(2), hits_badge(3), kind_badge(BUILT_IN["R"]), kind_badge(BUILT_IN["G"])}
    choices = [{}, {"most": 4}, {"size": (1, 2)}, {"size": (2, 1)}, {"label": "Mud"}]
    choices += [{"look": Look("red", shape, "#f00")} for shape in SHAPES[:2]]
    for name in DRAWINGS:
        for choice in choices:
            sprites |= {icon(name, **choice), *(drawing(name, hits=h, **choice) for h in (1, 2))}
    assert len({sprite.name for sprite in sprites}) == len(sprites)


def test_every_digit_has_a_glyph_of_its_own():
    assert closest({n: grey(numeral(n, 50, 50, 3, "#000")) for n in range(10)})[0] >= 20


@on_both_grounds
def test_a_charge_is_unmistakable_on_every_kind(ground):
    for under in TILES:
        pictures = {
            name: grey(under + charge_sprite(sort).markup, ground)
            for name, sort in CLASSIC_CHARGES.items()
        }
        for charge, picture in pictures.items():
            assert apart(picture, grey(under, ground), 60) >= 125, charge
        assert closest(pictures)[0] >= 120


@pytest.mark.parametrize("has_kind", [True, False])
def test_the_drawings_of_charges_differ_from_each_other_and_from_a_tile(has_kind):
    sorts = [ChargeSort("burst", Effect(), art=art, has_kind=has_kind) for art in CHARGE_DRAWINGS]
    pictures = {it.art: grey(TILES[0] * has_kind + charge_sprite(it).markup) for it in sorts}
    pixels, *pair = closest(pictures | {"tile": grey(TILES[0])})
    assert pixels >= 90, pair


@on_both_grounds
def test_one_layer_of_jelly_stands_out_around_every_kind(ground):
    for over in TILES:
        assert apart(grey(drawing("jelly").markup + over, ground), grey(over, ground), 60) >= 130


@pytest.mark.parametrize("art", ["present", "chest", "bubble", "egg", "mailbox"])
def test_a_long_element_shows_all_its_cells_and_is_not_drawn_out(art):
    long, longer = (grey(drawing(art, size=(1, n)).markup, size=(1, n)) for n in (4, 6))
    assert apart(long[:, CELL:-CELL], longer[:, 2 * CELL : -2 * CELL]) == 0
    assert apart(long[:, :CELL], grey("")) > CELL


@pytest.mark.parametrize(("view", "bare"), [("0 0 9 9", True), ("0,0,27,9", False)])
def test_a_slab_lies_under_a_picture_only_if_that_leaves_cells_bare(view, bare):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}"/>'
    bench = Element("bench", Layer.BLOCK, size=(1, 3), pictures=(Picture("a.svg", svg.encode()),))
    drawn = grey(element_sprite(bench).markup, size=(1, 3))
    assert (apart(drawn[:, :CELL], grey("")) > CELL) is bare
