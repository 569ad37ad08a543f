"""Pictures of inks."""

from PySide6.QtGui import QIcon

from tilewright.editor.edits.inks import ChargeInk, ElementInk, Ink, SymbolInk
from tilewright.editor.ui import art
from tilewright.engine.level import Level
from tilewright.engine.palette import Look
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art.pictures import element_sprite, piece_svg

_BEARER = Look(shape="hexagon", colour="#8d99b5")  # a tile of no kind, to wear a charge


def swatch_icon(level: Level, rulebook: Rulebook, ink: Ink) -> QIcon:
    """`rulebook` is the one on offer."""
    match ink:
        case ElementInk():
            element = rulebook[ink.element]
            return art.element_icon(
                element, level.look(level.kinds[0]) if element.by_kind else None
            )
        case ChargeInk(charge):
            return art.svg_icon(piece_svg("X", _BEARER, charge=charge, rulebook=level.rulebook))
    assert isinstance(ink, SymbolInk)
    return art.piece_icon(level, ink.symbol)


def placed_icon(level: Level, ink: ElementInk) -> QIcon:
    """As it will lie on the board."""
    one = ink.model
    look = level.look(one.kind) if one.kind else None
    return art.sprite_icon(element_sprite(level.rulebook[one.element], one.hits, one.size, look))
