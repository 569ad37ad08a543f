"""Pictures of inks."""

from PySide6.QtGui import QIcon

from tilewright.editor.edits.inks import ChargeInk, ElementInk, Ink, SymbolInk
from tilewright.editor.edits.laying import defining
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.ui import art
from tilewright.engine.classic import SUPPLIED
from tilewright.engine.grid import Direction
from tilewright.engine.level import Level
from tilewright.engine.palette import Look
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.resources.art import flow_signs as signs
from tilewright.resources.art.drawing import BOX, INK, Sprite, document, moved, stroke
from tilewright.resources.art.pictures import element_icon, element_sprite, piece_svg

_BEARER = Look(shape="hexagon", colour="#8d99b5")  # a tile of no kind, to wear a charge
_BEND = Sprite("bend", stroke("M18 26H42Q62 26 62 46V74M46 60L62 76L78 60", INK, 9))


def swatch_icon(level: Level, rulebook: Rulebook, ink: Ink) -> QIcon:
    """`rulebook` is the one on offer."""
    match ink:
        case ElementInk():
            element = rulebook[ink.element]
            return art.element_icon(
                element, level.look(level.kinds[0]) if element.by_kind else None
            )
        case ChargeInk(charge):
            own = defining(level, rulebook, charge)
            return art.svg_icon(piece_svg("X", _BEARER, charge=charge, rulebook=own))
    assert isinstance(ink, SymbolInk)
    return art.piece_icon(level, ink.symbol)


def flow_icon(tool: Tool | None) -> QIcon:
    """The middle of its sign on the board. With no tool, a wall."""
    if tool is None:
        return art.element_icon(catalogue()["wall"])
    up, right = Direction.UP, Direction.RIGHT
    shown, zoom = {
        Tool.PORTAL: ([signs.portal(up, 1, False)], 0.9),
        Tool.CONVEYOR: ([signs.belt(right, right), signs.belt_arrow(right, True)], 1),
        Tool.CURRENT: ([signs.wash(signs.CURRENT, 0.5), _BEND], 1),
        Tool.SPAWN: ([signs.spawn_point(up, True)], 0.7),
        Tool.DISPENSER: ([signs.dispenser(up, (element_icon(CLASSIC[SUPPLIED]),))], 0.8),
        Tool.EXIT: ([signs.exit_sign(up.opposite, True)], 0.7),
    }[tool]
    centred = (moved(it.markup, -it.size[1] * BOX / 2, -it.size[0] * BOX / 2) for it in shown)
    side = BOX * zoom
    return art.svg_icon(document("".join(centred), (-side / 2, -side / 2, side, side), 1 / zoom))


def placed_icon(level: Level, ink: ElementInk) -> QIcon:
    """As it will lie on the board."""
    one = ink.model
    look = level.look(one.kind) if one.kind else None
    return art.sprite_icon(element_sprite(level.rulebook[one.element], one.hits, one.size, look))
