"""How to play."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tilewright.editor.frame.jobs import Latest
from tilewright.editor.game.dress import Charges, Contents, Sight, contents_of
from tilewright.editor.game.host import Host
from tilewright.editor.game.look.controls import (
    Card,
    Picture,
    bare_column,
    header,
    scrolling,
    section,
)
from tilewright.editor.game.screens.charge_guide import charge_cards
from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard.words import MODE_NAMES, MODE_RULES
from tilewright.engine.charge import Trigger, charge_order
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.sentences import explain_bonus, explain_scoring
from tilewright.solver.wording import capitalised

_BASICS = (
    "Swap two neighbours to line up three or more of a kind{squares}: those tiles are a shape, and "
    "clear. A swap that does nothing rolls back and costs nothing. What falls may match again, in "
    "another wave of that cascade. There is no undo."
)
_TAPS = (("Click, or Space twice", "Fire a charge that can be tapped, for one move"),)
_CLASSIC_MODES = "Endless, Timed and Daily always play with the classic charges."
_MOST_RULEBOOKS = 4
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
        """What the pack's levels hold follows, once they have been read."""
        self._show(Contents([], []))
        read = partial(contents_of, self._host.pack)
        self._reading.start(
            "Reading the pack", read, on_done=self._show, needs_engine=False, quiet=True
        )

    def _show(self, contents: Contents) -> None:
        games = contents.charges[:_MOST_RULEBOOKS] or [Charges(self._host.rulebook, 0, set())]
        books = [game.rulebook for game in games]
        cards = [section("Match three", _basics(books[0]))]
        for book, first, met in games:
            where = f", as in level {first + 1:,}" * (len(games) > 1)
            cards += charge_cards(book, sorted(met, key=charge_order), where)
        cards += [_sights(contents.sights)] if contents.sights else []
        taps = any(Trigger.TAP in it.fired_by for book in books for it in book.charges.values())
        cards.append(_listing("Controls", _KEYS[:3] + _TAPS * taps + _KEYS[3:]))
        modes = tuple((MODE_NAMES[mode], rules) for mode, rules in MODE_RULES.items())
        classic = all(book.shapes == CLASSIC.shapes and not book.pairs for book in books)
        cards.append(_listing("Modes", modes, "" if classic else _CLASSIC_MODES))
        content, scrolled = QWidget(), self.area.verticalScrollBar().value()
        column = bare_column(content, 14)
        for card in cards:
            column.addWidget(card)
        column.addStretch()
        self.area.setWidget(content)
        self.area.verticalScrollBar().setValue(scrolled)
        content.setAutoFillBackground(False)


def _basics(rulebook: Rulebook) -> str:
    said = [_BASICS.format(squares=", or to make a 2x2 square" * rulebook.matches_squares)]
    said.append(explain_scoring(rulebook.scoring))
    return " ".join(said + [explain_bonus(rulebook.bonus, rulebook)] * bool(rulebook.bonus))


def _sights(sights: list[Sight]) -> Card:
    card, grid = section("On the board"), QGridLayout()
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
        row.addWidget(Picture(sight.svg, 44), 0, Qt.AlignmentFlag.AlignTop)
        row.addLayout(text, 1)
        grid.addLayout(row, *divmod(place, 2))
        grid.setColumnStretch(place % 2, 1)
    card.column.addLayout(grid)
    return card


def _listing(title: str, entries: tuple[tuple[str, str], ...], text: str = "") -> Card:
    card, grid = section(title, text), QGridLayout()
    grid.setColumnMinimumWidth(0, 180)
    grid.setColumnStretch(1, 1)
    for row, (name, said) in enumerate(entries):
        grid.addWidget(widgets.label(name, "muted"), row, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(widgets.label(said, wrap=True), row, 1)
    card.column.addLayout(grid)
    return card
