"""The guide's cards on a rulebook's charges and pairs."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout

from tilewright.editor.game.look.controls import Card, Picture, centred, section
from tilewright.editor.ui import widgets
from tilewright.engine.charge import Aim, Effect, Pair, Shape
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art import piece_svg
from tilewright.resources.sentences import SHAPE_NAMES, describe_effect, explain_charge
from tilewright.solver.wording import capitalised

_ORDER = (
    "A bigger match leaves a charge in place of one of its tiles. A match earns one charge at "
    "most: the first of these that fits."
)
_PAIRS = "Two charges side by side can always be swapped"
_CENTRED = "These do more together, from the cell that you drag onto. Any other two both fire."
# The capital is the tile that keeps the charge.
_EXAMPLES = {
    Shape.THREE: ("oOo",),
    Shape.FOUR: ("bBbb",),
    Shape.FIVE: ("ppPpp",),
    Shape.CROSS: ("y  ", "y  ", "Yyy"),
    Shape.SQUARE: ("Gg", "gg"),
}
_BEARER, _PER_ROW = "R", 5


class _Entry(NamedTuple):
    charge: str
    example: tuple[str, ...]
    earned_by: str


def charge_cards(rulebook: Rulebook, met: Collection[str], where: str = "") -> list[Card]:
    """`met` are the charges that play can meet, and `where` follows each title."""
    entries = list(_earned(rulebook))
    earned = {each.charge for each in entries}
    entries += [_Entry(it, (_BEARER,), "No match earns it") for it in met if it not in earned]
    if not entries:
        return []
    lines = [it for it in rulebook.pairs if it.second and it.halves <= {*met, *earned}]
    text = _ORDER if lines else f"{_ORDER} {_PAIRS}, and both fire."
    cards = [section(f"Charges{where}", text)]
    cards[0].column.addLayout(_charges(rulebook, entries))
    if lines:
        cards.append(section(f"Pairs{where}", f"{_PAIRS}. {_CENTRED}"))
        cards[1].column.addLayout(_pairs(rulebook, lines))
    return cards


def _earned(rulebook: Rulebook) -> Iterator[_Entry]:
    for line in rulebook.shapes:
        twins = rulebook.with_twin(line.earns) if line.earns else ()
        name = capitalised(SHAPE_NAMES[line.shape])
        for charge, ways in zip(twins, (("row", "column"), ("column", "row")), strict=False):
            example, how, way = _EXAMPLES[line.shape], name, ways[line.aim is Aim.ACROSS]
            if len(twins) > 1 and line.aim is Aim.SWAP:
                how += f", made by a swap in a {way}"
            elif len(twins) > 1:
                how = name.replace("a line", f"a {way}")
                if way == "column":
                    example = tuple(map("".join, zip(*example, strict=True)))
            yield _Entry(charge, example, how)


def _charges(rulebook: Rulebook, entries: list[_Entry]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(24)
    for place, (charge, example, earned_by) in enumerate(entries):
        tiles = QGridLayout()
        tiles.setSpacing(0)
        for row, line in enumerate(example):
            for col, letter in enumerate(line):
                if letter != " ":
                    kept = charge if letter.isupper() else None
                    svg = piece_svg(letter.upper(), charge=kept, rulebook=rulebook)
                    tiles.addWidget(Picture(svg, 34), row, col)
        name = capitalised(rulebook.charge_name(charge))
        does = explain_charge(rulebook.charges[charge], rulebook).partition(". ")[2]
        top, col = 3 * (place // _PER_ROW), place % _PER_ROW
        grid.addLayout(tiles, top, col, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(centred(f"{place + 1}. {name}", "heading"), top + 1, col)
        said = centred(f"{earned_by}. {does}", "muted")
        said.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        grid.addWidget(said, top + 2, col)
        grid.setColumnStretch(col, 1)
    return grid


def _pairs(rulebook: Rulebook, lines: list[Pair]) -> QGridLayout:
    """Lines that differ only in which way a charge points are told as one."""
    alike: dict[tuple[frozenset[str], Effect], list[Pair]] = {}
    for line in lines:
        families = frozenset(rulebook.family_name(str(it)) for it in line.halves)
        alike.setdefault((families, line.effect), []).append(line)
    grid = QGridLayout()
    grid.setSpacing(14)
    for place, (line, *others) in enumerate(alike.values()):
        halves = line.first, str(line.second)
        names = map(rulebook.family_name if others else rulebook.charge_name, halves)
        name = widgets.label(capitalised(" + ".join(names)), wrap=True)
        name.setStyleSheet("font-weight: 700")
        kind = "the commonest kind" if all(map(rulebook.kindless, halves)) else "that kind"
        does = describe_effect(line.effect, rulebook, kind)
        text = QVBoxLayout()
        text.setSpacing(0)
        text.addWidget(name)
        text.addWidget(widgets.label(f"{capitalised(does)}.", wrap=True))
        text.addStretch()
        row = QHBoxLayout()
        row.setSpacing(2)
        for half in halves:
            picture = Picture(piece_svg(_BEARER, charge=half, rulebook=rulebook), 40)
            row.addWidget(picture, 0, Qt.AlignmentFlag.AlignTop)
        row.addSpacing(8)
        row.addLayout(text, 1)
        grid.addLayout(row, *divmod(place, 2))
        grid.setColumnStretch(place % 2, 1)
    return grid
