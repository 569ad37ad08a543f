"""What an element of a rulebook looks like: the studio's picture, or else a drawing."""

from functools import lru_cache

from tilewright.engine.elements import ONE_CELL, Element, Layer
from tilewright.engine.grid import Direction
from tilewright.engine.palette import Look, Picture
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.art import studio
from tilewright.resources.art.charges import charge_piece, sort_of
from tilewright.resources.art.drawing import BOX, Sprite, moved
from tilewright.resources.art.elements import (
    badges,
    drawing,
    front,
    hits_badge,
    icon,
    kind_badge,
    room,
)
from tilewright.resources.art.elements.gallery import (
    COVER,
    EDGE,
    FLOOR,
    GALLERY,
    MARK,
    SOLID,
    Corners,
)
from tilewright.resources.art.elements.parts import about

Size = tuple[int, int]
Parts = tuple[int, ...] | None  # the hits left in each cell, where they differ

_CORNERS = {Layer.FLOOR: FLOOR, Layer.COVER: COVER, Layer.MARK: MARK, Layer.WALL: EDGE}
SPANS = {Direction.RIGHT: (1, 2), Direction.DOWN: (2, 1)}  # a wall is drawn over both its cells
_PLAIN_WALL = "rail"
_WALL_BREADTH, _LONG = 40, 2  # the room for a wall's picture, and the proportion that needs no rail
_BARE = 0.75  # cells
_MARK_SCALE = 0.52  # of a cell, in its lower left


def element_sprite(
    element: Element, hits: int = 1, size: Size | None = None, look: Look | None = None
) -> Sprite:
    """As it lies on a board, with its count. `look` is that of the kind painted with it."""
    size = size or element.size
    return _joined(holding(body(element, hits, size, look), element), count(element, hits, size))


@lru_cache(maxsize=512)
def element_icon(element: Element, look: Look | None = None) -> Sprite:
    """By itself, whole and with no count, in one cell."""
    if own := studio.sprite(_picture(element, element.hits), (2, 2, BOX - 4, BOX - 4)):
        return _joined(own, kind_badge(look) if look else None)
    most = 1 if element.counts_down else element.hits
    drawn = icon(_art(element), most=most, size=element.size, look=look, label=element.id)
    return holding(drawn, element)


def holding(sprite: Sprite, element: Element, rulebook: Rulebook | None = None) -> Sprite:
    """With the charge that it releases. Given no rulebook, as the presets draw that."""
    charge = element.releases
    if charge is None or element.pictures or element.layer is Layer.MARK:
        return sprite
    rulebook = rulebook or next((it for it in PRESETS.values() if charge in it.charges), CLASSIC)
    piece, (rows, cols) = charge_piece(sort_of(rulebook, charge)), sprite.size
    if GALLERY[_art(element)].has_window:
        markup = about(piece.markup, cols * BOX / 2, rows * BOX / 2, 0.56 * min(rows, cols))
    else:
        markup = moved(badges.held(piece.markup), badges.REACH, badges.REACH)
    return _joined(sprite, Sprite(f"holding-{piece.name}", markup))


def product_icon(element: Element) -> Sprite:
    """What it yields. Only letters have a drawing: for anything else, the source stands."""
    if element.product.lower() in GALLERY:
        return icon(element.product.lower())
    return element_icon(element)


@lru_cache(maxsize=2048)
def body(element: Element, hits: int, size: Size, look: Look | None, parts: Parts = None) -> Sprite:
    """Without the badge for its hits."""
    art, is_mark = _art(element), element.layer is Layer.MARK
    if element.layer is Layer.WALL and (own := _on_a_rail(element, hits, size)):
        return own
    area = (1, 1, size[1] * BOX - 2, size[0] * BOX - 2)
    if (picture := _picture(element, hits)) and (own := studio.sprite(picture, area, size)):
        own = _as_mark(own) if is_mark else _in_room(own, element, studio.proportion(picture))
        return _joined(own, kind_badge(look, _layer_corners(element), size) if look else None)
    if _borrowed(element):
        whole = icon(art, look=look, label=element.id)
        return _as_mark(whole) if is_mark else _in_room(_spread(whole, size), element, 1)
    most = hits if element.counts_down or element.permanent else element.hits  # no wear
    return drawing(
        art,
        hits=hits,
        most=most,
        size=size,
        look=look,
        label=element.id,
        counted=False,
        parts=parts or (),
    )


def grip(element: Element, size: Size) -> Sprite | None:
    """What a floor that forbids swaps lays over its tile, which would hide the reason."""
    if element.layer is not Layer.FLOOR or element.swappable:
        return None
    return front(Layer.FLOOR.value if element.pictures else _art(element), size)


@lru_cache(maxsize=2048)
def count(element: Element, hits: int, size: Size, parts: Parts = None) -> Sprite | None:
    """The badge for its hits, if the body alone does not tell them."""
    if element.hits_apart and size != ONE_CELL:
        return _counts_apart(element, parts or (hits,) * (size[0] * size[1]), size)
    picture, entry = _picture(element, hits), GALLERY[_art(element)]
    corners = _layer_corners(element)
    if studio.sprite(picture, (0, 0, BOX, BOX)):
        others = (_picture(element, n) for n in range(1, element.hits + 1) if n != hits)
        told = hits == 1 or picture not in others
    elif _borrowed(element):
        told = hits == 1
    else:
        told = hits <= entry.counts_to
        if told and (hits > 1 or (entry.corners is MARK and entry.counts_to > 1)):
            return None  # the drawing counts
        corners = _drawn_corners(element)
    if element.counts_down or not (told or element.permanent):
        return hits_badge(hits, corners, size)
    return None


@lru_cache(maxsize=512)
def awaited(element: Element, size: Size, counted: Sprite, left: int) -> Sprite:
    """The badge for the count that opens it, on the edge that its hits leave free."""
    corners = _layer_corners(element) if element.pictures else _drawn_corners(element)
    y = badges.REACH if corners.hits > 1 else size[0] * BOX - badges.REACH
    y, scale = (size[0] * BOX // 2, 0.7) if corners is EDGE else (y, 1)
    markup = moved(badges.awaited(counted.markup, left), size[1] * BOX / 2, y, scale)
    return Sprite(f"until-{left}-{counted.name}-at{y}-{size[0]}x{size[1]}", markup, size)


def _counts_apart(element: Element, parts: tuple[int, ...], size: Size) -> Sprite | None:
    if not element.pictures and max(parts) <= GALLERY[_art(element)].shows_parts:
        return None
    each = [hits_badge(hits, _layer_corners(element)) for hits in parts]
    cells = (divmod(index, size[1]) for index in range(len(parts)))
    markup = (moved(it.markup, c * BOX, r * BOX) for it, (r, c) in zip(each, cells, strict=True))
    name = "-".join(map(str, ("parts", element.layer, *size, *parts)))
    return Sprite(name, "".join(markup), size)


def _drawn_corners(element: Element) -> Corners:
    corners = GALLERY[_art(element)].corners
    return corners if element.fills and corners not in (FLOOR, EDGE) else _layer_corners(element)


def _art(element: Element) -> str:
    plain = _PLAIN_WALL if element.layer is Layer.WALL else element.layer.value
    return element.art if element.art in GALLERY else plain


def _borrowed(element: Element) -> bool:
    """Whether its drawing was made for a mark or a wall and it is none, or the other way round."""
    drawn, own = GALLERY[_art(element)].corners, _layer_corners(element)
    return any((drawn is apart) != (own is apart) for apart in (MARK, EDGE))


def _layer_corners(element: Element) -> Corners:
    return _CORNERS.get(element.layer, SOLID)


def _picture(element: Element, hits: int) -> Picture | None:
    pictures = element.pictures
    return pictures[max(1, min(hits, len(pictures))) - 1] if pictures else None


def _on_a_rail(element: Element, hits: int, size: Size) -> Sprite | None:
    """A wall's own picture or borrowed drawing. A long one is turned to lie along the edge."""
    picture, half = _picture(element, hits), _WALL_BREADTH // 2
    own = studio.sprite(picture, (-BOX // 2, -half, BOX, _WALL_BREADTH))
    long = own is not None and picture is not None and studio.proportion(picture) >= _LONG
    if own is None:
        if not _borrowed(element):
            return None
        whole = icon(_art(element), label=element.id)
        own = Sprite(whole.name, moved(whole.markup, -half, -half, _WALL_BREADTH / BOX))
    rows, cols = size
    markup = moved(own.markup, cols * BOX / 2, rows * BOX / 2, turn=90 * (long and cols > rows))
    placed = Sprite(f"{own.name}-edge{rows}x{cols}", markup, size)
    return placed if long else _joined(drawing(_PLAIN_WALL, size=size, label=element.id), placed)


def _as_mark(sprite: Sprite) -> Sprite:
    markup = moved(sprite.markup, 1, BOX * (1 - _MARK_SCALE) - 1, _MARK_SCALE)
    return Sprite(f"{sprite.name}-mark", markup)


def _spread(sprite: Sprite, size: Size) -> Sprite:
    """One cell's drawing, as large as fits in the middle of several."""
    if size == ONE_CELL:
        return sprite
    (rows, cols), scale = size, min(size)
    markup = moved(sprite.markup, (cols - scale) * BOX / 2, (rows - scale) * BOX / 2, scale)
    return Sprite(f"{sprite.name}-in{rows}x{cols}", markup, size)


def _in_room(sprite: Sprite, element: Element, proportion: float) -> Sprite:
    """A picture keeps its proportions, so it may leave some of a big element's cells bare."""
    rows, cols = sprite.size
    if sprite.size == ONE_CELL or max(cols - rows * proportion, rows - cols / proportion) < _BARE:
        return sprite
    markup = room(sprite.size, filled=element.fills) + sprite.markup
    return Sprite(f"{sprite.name}-{'slab' if element.fills else 'frame'}", markup, sprite.size)


def _joined(under: Sprite, over: Sprite | None) -> Sprite:
    if over is None:
        return under
    return Sprite(f"{under.name}-{over.name}", under.markup + over.markup, under.size)
