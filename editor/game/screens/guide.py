"""How to play."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tilewright.editor.game.look.controls import (
    Card,
    Picture,
    bare_column,
    centred,
    header,
    scrolling,
)
from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard.words import MODE_NAMES, MODE_RULES
from tilewright.engine.level import CORE, MOSS, STONE, Charge
from tilewright.resources.art import jelly_svg, piece_svg

_BASICS = (
    "Swap two neighbours to line up three or more of a kind. A swap that makes no run rolls back "
    "and costs nothing. What falls may match again, and each wave of that cascade multiplies its "
    "points, up to six times. There is no undo."
)
_ORDER = (
    "A bigger match leaves a charge on one of its tiles, which fires when that tile is hit. A "
    "match earns one charge at most: the first of these that fits. Two charges side by side can "
    "always be swapped, and both fire."
)
# In the order in which they are earned. The capital is the tile that keeps the charge.
_CHARGES = (
    (Charge.PRISM, "Prism", ("ppPpp",), "Five in a line. Clears every tile of its kind."),
    (Charge.BURST, "Burst", ("y  ", "y  ", "Yyy"), "Two runs that meet. Clears all around it."),
    (Charge.ROW_BEAM, "Beam", ("bBbb",), "Four in a line. Clears that row, or that column."),
)
_KEYS = (
    ("Mouse", "Drag a piece, or click it and then its neighbour"),
    ("Arrows", "Move the cursor"),
    ("Space, then an arrow", "Swap that way; so does Shift with an arrow"),
    ("H", "Hint"),
    ("Esc or P", "Pause"),
)


class GuideScreen(QWidget):
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        content = QWidget()
        column = bare_column(content, 14)
        column.addWidget(_section("Match three", _BASICS))
        column.addWidget(_charges())
        column.addWidget(_pieces())
        column.addWidget(_listing("Controls", _KEYS))
        modes = tuple((MODE_NAMES[mode], rules) for mode, rules in MODE_RULES.items())
        column.addWidget(_listing("Modes", modes))
        column.addStretch()
        self.area = scrolling(content)
        self.area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.area.setAccessibleName("How to play")
        page = QVBoxLayout(self)
        page.setContentsMargins(24, 18, 24, 12)
        page.setSpacing(14)
        page.addLayout(header(self.left.emit, widgets.label("How to play", "title")))
        page.addWidget(self.area, 1)
        self.setFocusProxy(self.area)


def _section(title: str, text: str = "") -> Card:
    card = Card(widgets.label(title, "heading"))
    if text:
        card.column.addWidget(widgets.label(text, wrap=True))
    return card


def _charges() -> Card:
    card, grid = _section("Charges, rarest first", _ORDER), QGridLayout()
    grid.setHorizontalSpacing(24)
    for place, (charge, name, shape, text) in enumerate(_CHARGES):
        tiles = QGridLayout()
        tiles.setSpacing(0)
        for row, line in enumerate(shape):
            for col, letter in enumerate(line):
                if letter != " ":
                    svg = piece_svg(letter.upper(), charge=charge if letter.isupper() else None)
                    tiles.addWidget(Picture(svg, 40), row, col)
        grid.addLayout(tiles, 0, place, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(centred(f"{place + 1}. {name}", "heading"), 1, place)
        grid.addWidget(centred(text, "muted"), 2, place, Qt.AlignmentFlag.AlignTop)
        grid.setColumnStretch(place, 1)
    card.column.addLayout(grid)
    return card


def _pieces() -> Card:
    card, grid = _section("On the board"), QGridLayout()
    grid.setSpacing(12)
    for place, (svg, text) in enumerate(
        (
            (piece_svg(CORE), "A core cannot be cleared. Bring it down to the floor."),
            (jelly_svg(2), "Jelly loses a layer whenever the tile on it is hit."),
            (piece_svg("2"), "A crate loses a layer to a match beside it, a beam or a burst."),
            (piece_svg("R"), "A lock holds its tile until a match or blast hits it."),
            (
                piece_svg(MOSS),
                "Moss breaks as a crate does, and spreads after a move that breaks none.",
            ),
            (piece_svg(STONE), "A stone stays for good. Blasts pass over it."),
        )
    ):
        row = QHBoxLayout()
        row.addWidget(Picture(svg, 44))
        row.addWidget(widgets.label(text, wrap=True), 1)
        grid.addLayout(row, *divmod(place, 2))
        grid.setColumnStretch(place % 2, 1)
    card.column.addLayout(grid)
    return card


def _listing(title: str, entries: tuple[tuple[str, str], ...]) -> Card:
    card, grid = _section(title), QGridLayout()
    grid.setColumnMinimumWidth(0, 180)
    grid.setColumnStretch(1, 1)
    for row, (name, text) in enumerate(entries):
        grid.addWidget(widgets.label(name, "muted"), row, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(widgets.label(text, wrap=True), row, 1)
    card.column.addLayout(grid)
    return card
