"""A drawing fitted to its cells, with its badges and a name."""

import math
from functools import lru_cache

from tilewright.engine.palette import Look
from tilewright.resources.art.drawing import (
    BOX,
    Sprite,
    moved,
)
from tilewright.resources.art.elements import badges
from tilewright.resources.art.elements.gallery import (
    COVER,
    EDGE,
    FLOOR,
    GALLERY,
    SOLID,
    Corners,
    Entry,
    Fit,
)
from tilewright.resources.art.elements.parts import (
    STEEL,
    edged,
    solid,
)
from tilewright.resources.art.elements.plain import seed_of
from tilewright.resources.art.elements.spec import Spec
from tilewright.resources.art.tiles import tile

_LONGEST = {Fit.STRETCH: math.inf, Fit.OBJECT: 2, Fit.CENTRE: 1}  # for a breadth of 1


@lru_cache(maxsize=2048)
def drawing(
    name: str,
    *,
    hits: int = 1,
    most: int = 1,
    size: tuple[int, int] = (1, 1),
    look: Look | None = None,
    label: str = "",
    counted: bool = True,
    parts: tuple[int, ...] = (),
) -> Sprite:
    """An element with `hits` left of `most`, filling `size` (rows, columns) cells."""
    hits = max(0 if name == "timer" else 1, hits)
    return _sprite(name, Spec(hits, max(hits, most), look=look, parts=parts), size, label, counted)


@lru_cache(maxsize=512)
def icon(
    name: str,
    *,
    most: int = 1,
    size: tuple[int, int] = (1, 1),
    look: Look | None = None,
    label: str = "",
) -> Sprite:
    """The element whole, by itself and with no count, in one cell."""
    hits = GALLERY.get(name, GALLERY["block"]).icon_hits or max(1, most)
    return _sprite(name, Spec(hits, hits, look=look, icon=True), size, label, False)


@lru_cache(maxsize=128)
def front(name: str, size: tuple[int, int]) -> Sprite:
    return Sprite(f"front-{name}-{size[0]}x{size[1]}", GALLERY[name].front(_bounds(size)), size)


@lru_cache(maxsize=128)
def hits_badge(hits: int, corners: Corners = SOLID, size: tuple[int, int] = (1, 1)) -> Sprite:
    hits = max(0, hits)
    if corners is FLOOR:
        markup = badges.floor_count(hits)
    elif corners is EDGE:
        markup = moved(badges.edge_count(hits), *_bounds(size).centre)
    else:
        markup = _cornered(badges.count(hits), corners.hits, _bounds(size))
    return Sprite(f"hits-{hits}-at{corners.hits}-{size[0]}x{size[1]}", markup, size)


@lru_cache(maxsize=128)
def kind_badge(look: Look, corners: Corners = SOLID, size: tuple[int, int] = (1, 1)) -> Sprite:
    markup = _cornered(badges.kind(look), corners.kind, _bounds(size))
    return Sprite(f"kind-{tile(look).name}-at{corners.kind}-{size[0]}x{size[1]}", markup, size)


def _bounds(size: tuple[int, int]) -> Spec:
    return Spec(width=size[1] * BOX, height=size[0] * BOX)


def _sprite(name: str, spec: Spec, size: tuple[int, int], label: str, counted: bool) -> Sprite:
    name = name if name in GALLERY else "block"
    entry, rows, cols = GALLERY[name], max(1, size[0]), max(1, size[1])
    spec = spec._replace(
        width=cols * BOX, height=rows * BOX, seed=seed_of(label) if entry.labelled else 0
    )
    markup = _shrunk(entry, spec) if spec.icon else _fitted(entry, spec)
    size = (1, 1) if spec.icon else (rows, cols)
    if counted and spec.hits > entry.counts_to:
        markup += hits_badge(spec.hits, entry.corners, size).markup
    if spec.look and not entry.shows_kind:
        markup += kind_badge(spec.look, entry.corners, size).markup
    words = [
        "icon" if spec.icon else "element" if counted else "bare",
        name,
        f"{spec.hits}of{spec.most}",
        f"{rows}x{cols}",
    ]
    words += [str(spec.seed), tile(spec.look).name if spec.look else "any", *map(str, spec.parts)]
    return Sprite("-".join(words), markup, size)


def room(size: tuple[int, int], *, filled: bool) -> str:
    """Shows an element's cells where its picture leaves some bare: a slab, or else a frame."""
    outline = _bounds(size).inset(5, 10)
    return solid(outline, STEEL) if filled else edged(outline, STEEL, 4)


def _fitted(entry: Entry, spec: Spec) -> str:
    if entry.fit is Fit.CELLS:
        return entry.draw(spec)
    scale, longest = min(spec.width, spec.height) / BOX, _LONGEST[entry.fit] * BOX
    width, height = (min(side / scale, longest) for side in (spec.width, spec.height))
    spare = spec.width - width * scale, spec.height - height * scale
    drawn = entry.draw(spec._replace(width=width, height=height))
    markup = moved(drawn, spare[0] / 2, spare[1] / 2, scale)
    if max(spare) < 1:
        return markup
    size = round(spec.height / BOX), round(spec.width / BOX)
    return room(size, filled=entry.corners is not COVER) + markup


def _shrunk(entry: Entry, spec: Spec) -> str:
    """A big element keeps its proportions, at the least size that has them, for the most detail."""
    if entry.fit in (Fit.CENTRE, Fit.OBJECT) or entry.corners in (COVER, EDGE):
        return entry.draw(spec._replace(width=BOX, height=BOX))
    common = math.gcd(int(spec.width), int(spec.height)) // BOX
    spec = spec._replace(width=spec.width // common, height=spec.height // common)
    scale = BOX / max(spec.width, spec.height)
    return moved(
        _fitted(entry, spec), 50 - spec.width * scale / 2, 50 - spec.height * scale / 2, scale
    )


def _cornered(badge: str, corner: int, bounds: Spec) -> str:
    return moved(badge, *bounds.corners(badges.REACH)[corner])
