"""Icons for lists that are refilled at every change, and may hold hundreds."""

from functools import lru_cache

from PySide6.QtGui import QIcon

from tilewright.editor.ui import art
from tilewright.engine.rulebook import MAX_ELEMENTS, Rulebook
from tilewright.resources.art import piece_svg

element_icon = lru_cache(maxsize=MAX_ELEMENTS)(art.element_icon)


def kind_icon(kind: str, rulebook: Rulebook) -> QIcon:
    return art.svg_icon(piece_svg(kind, rulebook=rulebook))
