"""The parts of a level that can be shown or hidden apart."""

from enum import StrEnum

from tilewright.engine.elements import Element


class Layer(StrEnum):
    TILES = "tiles"  # with dealt cells
    CHARGES = "charges"
    FLOORS = "floors"
    BLOCKS = "blocks"
    PIECES = "pieces"
    MARKS = "marks"
    COVERS = "covers"
    QUEUES = "queues"

    @classmethod
    def of(cls, element: Element) -> "Layer":
        return cls(f"{element.layer}s")
