"""What a plot can show, as plain values."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.typing import NDArray
from PySide6.QtGui import QColor

from tilewright.editor.ui import theme

Numbers = Sequence[float] | NDArray[Any]
Colour = int | str  # one of the theme's series, a theme colour's name, or "#rrggbb"


@dataclass(frozen=True)
class Axis:
    label: str = ""
    format: str = "{:,.10g}"
    low: float | None = None  # None fits the data
    high: float | None = None
    whole: bool = False  # ticks at whole numbers only
    names: Sequence[str] = ()  # in place of the numbers 0, 1, 2...
    words: Callable[[float], str] | None = None  # in place of the format

    def text(self, value: float) -> str:
        if self.words is not None:
            return self.words(value)
        if 0 <= round(value) < len(self.names):
            return self.names[round(value)]
        return self.format.format(float(f"{value:.5g}") if abs(value) < 1e5 else round(value))


@dataclass(frozen=True, eq=False)
class Line:
    x: Numbers
    y: Numbers
    _: KW_ONLY
    name: str = ""
    colour: Colour = 0
    band: tuple[Numbers, Numbers] | None = None
    dashed: bool = False
    faint: bool = False


@dataclass(frozen=True, eq=False)
class Items:
    """Separate values, each of which can have its own colour, interval and tooltip."""

    x: Numbers
    y: Numbers
    _: KW_ONLY
    name: str = ""
    colour: Colour | Sequence[Colour] = 0
    errors: tuple[Numbers, Numbers] | None = None  # the two ends of each interval
    tips: Sequence[str] | None = None
    key: str = ""  # makes them clickable

    def colours(self) -> Sequence[Colour]:
        return [self.colour] * len(self.x) if isinstance(self.colour, int | str) else self.colour


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Items):
    size: float = 9
    hollow: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Bars(Items):
    width: float = 0.8
    horizontal: bool = False  # then `x` are places on the upright axis


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A line right across the plot, at `x` or at `y`."""

    x: float | None = None
    y: float | None = None
    label: str = ""
    colour: Colour = "muted"
    dashed: bool = True
    faint: bool = False  # a border, whose label is always on its right


Mark = Line | Points | Bars | Rule


def qcolour(colour: Colour, opacity: float = 1) -> QColor:
    colours = theme.colours()
    if isinstance(colour, int):
        colour = colours.series[colour % len(colours.series)]
    made = QColor(colour if colour.startswith("#") else getattr(colours, colour))
    made.setAlphaF(opacity)
    return made
