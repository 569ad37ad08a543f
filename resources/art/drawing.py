"""Small helpers that write SVG. They keep to SVG Tiny: no clip paths, filters or fonts."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]

BOX = 100  # the side of a cell, in the units that every sprite is drawn in
INK = "#1c1f2b"
WHITE = "#ffffff"
SPECTRUM = ("#ff5a6e", "#ffb02e", "#fff06a", "#3ddc84", "#38b6ff", "#9b6bff")

_HEX = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)
_GRADIENT = re.compile(r"<(?:linear|radial)Gradient.*?Gradient>")
_FALLBACK = "#9aa3b2"

# Strokes in a box about 12 wide and 18 high, centred on the origin.
_GLYPHS = {
    "0": "M0-9C7.5-9 7.5 9 0 9C-7.5 9-7.5-9 0-9Z",
    "1": "M-3.5-5.5L1.5-9V9",
    "2": "M-5.5-4.5C-5-10.5 5.5-10.5 5.5-4C5.5 0-2 4.5-5.5 9H6",
    "3": "M-5-6C-3-10.5 5-10 5-4.5C5-1.5 2-.5-1-.5C3-.5 5.5 1 5.5 4C5.5 10-4 10.5-5.5 6",
    "4": "M3 9V-9L-6.5 4.5H6.5",
    "5": "M5-9H-3.5L-4.5-1C0-3.5 5.5-1.5 5.5 3.5C5.5 10-3.5 10.5-5.5 6.5",
    "6": "M3-9C-2-8-5.5-3-5.5 3.5C-5.5 11 5.5 11 5.5 3.5C5.5-3-3-3.5-5.3 2",
    "7": "M-5.5-9H5.5L-2 9",
    "8": "M0-1C-6.5-1.5-6.5-9 0-9C6.5-9 6.5-1.5 0-1C-7.5-.5-7.5 9 0 9C7.5 9 7.5-.5 0-1Z",
    "9": "M-3 9C2 8 5.5 3 5.5-3.5C5.5-11-5.5-11-5.5-3.5C-5.5 3 3 3.5 5.3-2",
    "x": "M-3-3L3 3M3-3L-3 3",
    "?": "M-5-4.5C-5-10.5 5-10.5 5-4.5C5-1 0-1 0 3M0 8.5V8.6",
}


class Sprite(NamedTuple):
    """A drawing that fills one cell, or a big element's cells. Equal names mean equal drawings."""

    name: str
    markup: str
    size: tuple[int, int] = (1, 1)  # rows and columns


def hex_colour(text: str | None) -> str:
    """A designer's colour as #rrggbb. Nothing else may reach the markup."""
    if text is None or not _HEX.fullmatch(text):
        return _FALLBACK
    return (text if len(text) == 7 else "#" + "".join(digit * 2 for digit in text[1:])).lower()


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lit(colour: str, light: float) -> str:
    """The colour in light (up to 1) or shade (down to -1). Shade is tinted, so it stays rich."""
    return mix(colour, "#fffdf0", light) if light >= 0 else mix(colour, "#2a0a24", -light)


def number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def tag(name: str, inner: str = "", **attributes: str | float) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else f"{value:.6g}"}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{inner}</{name}>" if inner else f"<{name}{written}/>"


def fill(d: str, colour: str, opacity: float = 1) -> str:
    faint = {} if opacity == 1 else {"fill_opacity": opacity}
    return tag("path", "", d=d, fill=colour, fill_rule="evenodd", **faint)


def stroke(d: str, colour: str, width: float, opacity: float = 1) -> str:
    faint = {} if opacity == 1 else {"stroke_opacity": opacity}
    return tag("path", "", d=d, fill="none", stroke=colour, stroke_width=width, **faint)


def outlined(d: str, colour: str, edge: str, width: float) -> str:
    """A filled shape whose edge lies outside it."""
    return stroke(d, edge, 2 * width) + fill(d, colour)


def moved(markup: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    transform = f"translate({number(x)} {number(y)})"
    transform += f" scale({scale:g})" * (scale != 1) + f" rotate({turn:g})" * (turn != 0)
    return tag("g", markup, transform=transform)


def glyph(character: str, x: float, y: float, scale: float, colour: str) -> str:
    return moved(stroke(_GLYPHS[character], colour, 3.8), x, y, scale)


def numeral(value: int, x: float, y: float, scale: float, colour: str) -> str:
    """A whole number centred on a point. Longer ones shrink, to stay about as wide as two."""
    digits = str(value)
    scale *= min(1, 1.7 / len(digits))
    left = x - 7.7 * scale * (len(digits) - 1)
    return "".join(
        glyph(d, left + 15.4 * scale * i, y, scale, colour) for i, d in enumerate(digits)
    )


def _stops(colours: Sequence[str]) -> str:
    last = len(colours) - 1
    return "".join(tag("stop", offset=i / last, stop_color=c) for i, c in enumerate(colours))


def graded(d: str, *colours: str) -> str:
    """A shape that runs through the colours from its top to its bottom."""
    name = "down-" + "".join(colour[1:] for colour in colours)
    gradient = tag("linearGradient", _stops(colours), id=name, x1=0.3, y1=0, x2=0.7, y2=1)
    return gradient + fill(d, f"url(#{name})")


def domed(d: str, *colours: str) -> str:
    """A shape that runs through the colours from a highlight at its upper left outwards."""
    name = "dome-" + "".join(colour[1:] for colour in colours)
    gradient = tag("radialGradient", _stops(colours), id=name, cx=0.4, cy=0.32, r=0.75)
    return gradient + fill(d, f"url(#{name})")


def at(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def polar(radius: float, degrees: float, centre: Point = (50, 50)) -> Point:
    """Degrees run clockwise from straight up."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def star(points: int, outer: float, inner: float, centre: Point = (50, 50)) -> list[Point]:
    return [polar(inner if i % 2 else outer, 180 * i / points, centre) for i in range(2 * points)]


def corners(points: Sequence[Point], cut: float) -> list[tuple[Point, Point, Point]]:
    """Each corner as a quadratic curve that starts and ends `cut` away from it."""
    curves = []
    for i, point in enumerate(points):
        start, end = (
            between(point, other, min(0.5, cut / math.dist(point, other)))
            for other in (points[i - 1], points[(i + 1) % len(points)])
        )
        curves.append((start, point, end))
    return curves


def rounded(points: Sequence[Point], cut: float) -> str:
    return "M" + "L".join(f"{at(a)}Q{at(b)} {at(c)}" for a, b, c in corners(points, cut)) + "Z"


def box(left: float, top: float, right: float, bottom: float, cut: float) -> str:
    return rounded([(left, top), (right, top), (right, bottom), (left, bottom)], cut)


def disc(x: float, y: float, radius: float) -> str:
    arc = f"A{number(radius)} {number(radius)} 0 1 1 "
    return f"M{at((x - radius, y))}{arc}{at((x + radius, y))}{arc}{at((x - radius, y))}Z"


def document(markup: str, view: tuple[float, float, float, float], scale: float) -> str:
    """A whole SVG file. `view` is left, top, width and height; a unit is `scale` pixels."""
    # Each shape brings its own gradient, and a file may define each only once.
    gradients = "".join(sorted(set(_GRADIENT.findall(markup))))
    markup = tag("defs", gradients) + _GRADIENT.sub("", markup)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{round(view[2] * scale)}" height="{round(view[3] * scale)}"'
        f' viewBox="{" ".join(map(number, view))}">'
        f"{tag('g', markup, stroke_linecap='round', stroke_linejoin='round')}</svg>"
    )
