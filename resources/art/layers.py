"""The parts of a level that can be shown or hidden apart."""

from enum import StrEnum

from tilewright.engine import elements


class Layer(StrEnum):
    TILES = "tiles"  # with dealt cells
    CHARGES = "charges"
    FLOORS = "floors"
    BLOCKS = "blocks"
    PIECES = "pieces"
    MARKS = "marks"
    COVERS = "covers"
    WALLS = "walls"
    FLOW = "flow"  # spawn points, exits, portals, conveyors and gravity
    QUEUES = "queues"

    @classmethod
    def of(cls, element: elements.Element) -> "Layer":
        return _OF[element.layer]


_OF = {layer: Layer(f"{layer}s") for layer in elements.Layer}
