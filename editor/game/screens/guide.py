"""How to play."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tilewright.editor.frame.jobs import Latest
from tilewright.editor.game.dress import Sight, sights_of
from tilewright.editor.game.host import Host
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
from tilewright.engine.level import Charge
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art import piece_svg
from tilewright.resources.art.pictures import sprites_svg
from tilewright.solver.wording import capitalised

_BASICS = (
    "Swap two neighbours to line up three or more of a kind: those tiles are a shape, and clear. "
    "A swap that makes no run rolls back and costs nothing. What falls may match again, and each "
    "wave of that cascade multiplies its points, up to six times. There is no undo."
)
_ORDER = (
    "A bigger match leaves a charge on one of its tiles, which fires when that tile is hit. A "
    "match earns one charge at most: the first of these that fits. Two charges side by side can "
    "always be swapped, and both fire."
)
# In the order in which they are earned. The capital is the tile that keeps the charge.
_CHARGES = (
    (Charge.PRISM, ("ppPpp",), "Five in a line. Clears every tile of its kind."),
    (Charge.BURST, ("y  ", "y  ", "Yyy"), "Two runs that meet. Clears all around it."),
    (Charge.ROW_BEAM, ("bBbb",), "Four in a row. Clears that row."),
    (Charge.COLUMN_BEAM, ("g", "G", "g", "g"), "Four in a column. Clears that column."),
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

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._reading = host, Latest(host.jobs, self)
        self.area = scrolling(QWidget())
        self.area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.area.setAccessibleName("How to play")
        page = QVBoxLayout(self)
        page.setContentsMargins(24, 18, 24, 12)
        page.setSpacing(14)
        page.addLayout(header(self.left.emit, widgets.label("How to play", "title")))
        page.addWidget(self.area, 1)
        self.setFocusProxy(self.area)

    def refresh(self) -> None:
        """The pack's elements and flow follow, once its levels have been read."""
        content = QWidget()
        column = bare_column(content, 14)
        column.addWidget(_section("Match three", _BASICS))
        column.addWidget(_charges(self._host.rulebook))
        column.addWidget(_listing("Controls", _KEYS))
        modes = tuple((MODE_NAMES[mode], rules) for mode, rules in MODE_RULES.items())
        column.addWidget(_listing("Modes", modes))
        column.addStretch()
        self.area.setWidget(content)
        content.setAutoFillBackground(False)

        def add(sights: list[Sight]) -> None:
            if sights:
                column.insertWidget(2, _sights(sights))

        read = partial(sights_of, self._host.pack)
        self._reading.start("Reading the pack", read, on_done=add, needs_engine=False, quiet=True)


def _section(title: str, text: str = "") -> Card:
    card = Card(widgets.label(title, "heading"))
    if text:
        card.column.addWidget(widgets.label(text, wrap=True))
    return card


def _charges(rulebook: Rulebook) -> Card:
    card, grid = _section("Charges, rarest first", _ORDER), QGridLayout()
    grid.setHorizontalSpacing(24)
    for place, (charge, shape, text) in enumerate(_CHARGES):
        tiles = QGridLayout()
        tiles.setSpacing(0)
        for row, line in enumerate(shape):
            for col, letter in enumerate(line):
                if letter != " ":
                    kept = charge if letter.isupper() else None
                    svg = piece_svg(letter.upper(), charge=kept, rulebook=rulebook)
                    tiles.addWidget(Picture(svg, 34), row, col)
        name = capitalised(rulebook.charge_name(charge))
        grid.addLayout(tiles, 0, place, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(centred(f"{place + 1}. {name}", "heading"), 1, place)
        grid.addWidget(centred(text, "muted"), 2, place, Qt.AlignmentFlag.AlignTop)
        grid.setColumnStretch(place, 1)
    card.column.addLayout(grid)
    return card


def _sights(sights: list[Sight]) -> Card:
    card, grid = _section("On the board"), QGridLayout()
    grid.setSpacing(14)
    for place, sight in enumerate(sights):
        name = widgets.label(capitalised(sight.name), wrap=True)
        name.setStyleSheet("font-weight: 700")
        text = QVBoxLayout()
        text.setSpacing(0)
        text.addWidget(name)
        text.addWidget(widgets.label(sight.text, wrap=True))
        text.addStretch()
        row = QHBoxLayout()
        row.addWidget(Picture(sight.svg or sprites_svg([]), 44), 0, Qt.AlignmentFlag.AlignTop)
        row.addLayout(text, 1)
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
