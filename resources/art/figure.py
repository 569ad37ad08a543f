"""A sprite with its place on a board, and in the order of drawing."""

from enum import IntEnum
from typing import NamedTuple

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.resources.art.drawing import Sprite
from tilewright.resources.art.layers import Layer


class Tier(IntEnum):
    GROUND = 0  # belts, and the tints of flow
    FLOOR = 1
    PIECE = 2  # what fills a cell, and what that carries
    COVER = 3  # those that stay
    EDGE = 4  # walls, and the signs of flow
    SIGN = 5  # counts that nothing may hide


class Figure(NamedTuple):
    tier: Tier
    layer: Layer
    cell: Cell  # its top left, which for a sign on the board's rim is off the board
    sprite: Sprite
    placed: Placed | None = None  # None for a tile, its charge and its worth, and for flow
    is_count: bool = False
    loose: bool = True  # it goes where its cell's piece goes
