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
    FLOOR,
    GALLERY,
    SOLID,
    Corners,
    Entry,
    Fit,
)
from tilewright.resources.art.elements.parts import (
    STEEL,
    about,
    solid,
)
from tilewright.resources.art.elements.plain import seed_of
from tilewright.resources.art.elements.spec import Spec
from tilewright.resources.art.tiles import tile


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
) -> Sprite:
    """An element with `hits` left of `most`, filling `size` (rows, columns) cells."""
    hits = max(0 if name == "timer" else 1, hits)
    return _sprite(name, Spec(hits, max(hits, most), look=look), size, label, counted)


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
def hits_badge(hits: int, corners: Corners = SOLID, size: tuple[int, int] = (1, 1)) -> Sprite:
    hits = max(0, hits)
    markup = (
        badges.floor_count(hits)
        if corners is FLOOR
        else _cornered(badges.count(hits), corners.hits, _bounds(size))
    )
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
    words += [str(spec.seed), tile(spec.look).name if spec.look else "any"]
    return Sprite("-".join(words), markup, size)


def _fitted(entry: Entry, spec: Spec) -> str:
    if entry.fit is Fit.CELLS:
        return entry.draw(spec)
    scale = min(spec.width, spec.height) / BOX
    small = spec._replace(width=spec.width / scale, height=spec.height / scale)
    if entry.fit is Fit.STRETCH:
        return moved(entry.draw(small), 0, 0, scale)
    markup = about(entry.draw(spec._replace(width=BOX, height=BOX)), *spec.centre, scale)
    if entry.fit is Fit.PLINTH and spec.width != spec.height:
        return solid(spec.inset(4, 10), STEEL) + markup
    return markup


def _shrunk(entry: Entry, spec: Spec) -> str:
    """A big element keeps its proportions, at the least size that has them, for the most detail."""
    if entry.fit in (Fit.CENTRE, Fit.PLINTH) or entry.corners is COVER:
        return entry.draw(spec._replace(width=BOX, height=BOX))
    common = math.gcd(int(spec.width), int(spec.height)) // BOX
    spec = spec._replace(width=spec.width // common, height=spec.height // common)
    scale = BOX / max(spec.width, spec.height)
    return moved(
        _fitted(entry, spec), 50 - spec.width * scale / 2, 50 - spec.height * scale / 2, scale
    )


def _cornered(badge: str, corner: int, bounds: Spec) -> str:
    return moved(badge, *bounds.corners(badges.REACH)[corner])
