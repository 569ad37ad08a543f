"""The parts of a level that can be shown or hidden apart."""

from enum import StrEnum

from tilewright.engine.level import CRATES, MOSS, STONE

BLOCKS = CRATES + STONE + MOSS  # the obstacles that fill a cell


class Layer(StrEnum):
    TILES = "tiles"  # with cores and dealt cells
    CHARGES = "charges"
    JELLY = "jelly"
    OBSTACLES = "obstacles"  # with locks
    QUEUES = "queues"

    @classmethod
    def of(cls, symbol: str) -> "Layer":
        return cls.OBSTACLES if symbol in BLOCKS else cls.TILES
