"""Every drawing by its name, with how it meets a size and where its badges go."""

import math
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from tilewright.resources.art.elements import (
    boxes,
    carried,
    coatings,
    covers,
    fixtures,
    floors,
    growths,
    pieces,
    plain,
    stores,
    walls,
)
from tilewright.resources.art.elements.spec import Spec


class Fit(Enum):
    CELLS = auto()  # redrawn in the cells' own units, so that a rim stays clear of the tiles
    STRETCH = auto()  # redrawn with its shorter side as one cell, then scaled up
    OBJECT = auto()  # the same, but never more than twice as long as it is broad
    CENTRE = auto()  # always one cell's drawing, scaled up


class Corners(NamedTuple):
    """Clockwise from the upper left. Layers differ, so that a stack shows all its counts."""

    hits: int
    kind: int


FLOOR, SOLID, COVER, MARK = Corners(0, 2), Corners(2, 3), Corners(1, 0), Corners(2, 0)
EDGE = Corners(-1, 0)  # its count lies in the middle


class Entry(NamedTuple):
    draw: Callable[[Spec], str]
    corners: Corners
    fit: Fit
    counts_to: float = 1  # the hits that it shows without a badge
    shows_kind: bool = False
    shows_parts: int = 0  # the hits of each cell that it shows without a badge
    has_window: bool = False  # in its middle, for the charge that it releases
    labelled: bool = False
    icon_hits: int | None = None  # if not the most that it can have
    front: Callable[[Spec], str] = coatings.clamps  # over the tile, for a floor that holds it


GALLERY = {
    "jelly": Entry(floors.jelly, FLOOR, Fit.CELLS, counts_to=3, icon_hits=2),
    "carpet": Entry(floors.carpet, FLOOR, Fit.CELLS),
    "turf": Entry(floors.turf, FLOOR, Fit.CELLS),
    "statue": Entry(floors.statue, FLOOR, Fit.CELLS),
    "honey": Entry(coatings.honey, FLOOR, Fit.CELLS),
    "syrup": Entry(coatings.syrup, FLOOR, Fit.CELLS),
    "thick_syrup": Entry(coatings.thick_syrup, FLOOR, Fit.CELLS),
    "frost": Entry(coatings.frost, FLOOR, Fit.CELLS, front=coatings.frost_front),
    "wire": Entry(coatings.wire, FLOOR, Fit.CELLS, front=coatings.wire_front),
    "floor": Entry(plain.floor, FLOOR, Fit.CELLS, labelled=True),
    "crate": Entry(boxes.crate, SOLID, Fit.STRETCH, counts_to=math.inf, icon_hits=1),
    "stone": Entry(fixtures.stone, SOLID, Fit.STRETCH),
    "moss": Entry(fixtures.moss, SOLID, Fit.CELLS),
    "colour_box": Entry(boxes.colour_box, SOLID, Fit.STRETCH, shows_kind=True),
    "steel_box": Entry(boxes.steel_box, SOLID, Fit.STRETCH),
    "cupboard": Entry(boxes.cupboard, Corners(1, 0), Fit.STRETCH, icon_hits=6),
    "fireworks_crate": Entry(boxes.fireworks_crate, SOLID, Fit.OBJECT),
    "mailbox": Entry(fixtures.mailbox, SOLID, Fit.CENTRE),
    "spring": Entry(fixtures.spring, SOLID, Fit.CENTRE),
    "present": Entry(boxes.present, SOLID, Fit.OBJECT),
    "bale": Entry(stores.bale, SOLID, Fit.STRETCH, icon_hits=2),
    "bramble": Entry(growths.bramble, SOLID, Fit.CELLS),
    "hedge": Entry(growths.hedge, SOLID, Fit.CELLS),
    "well": Entry(growths.well, SOLID, Fit.CENTRE),
    "stump": Entry(partial(growths.stump, age=1), SOLID, Fit.CENTRE),
    "thick_stump": Entry(partial(growths.stump, age=2), SOLID, Fit.CENTRE),
    "old_stump": Entry(partial(growths.stump, age=3), SOLID, Fit.CENTRE),
    "workshop": Entry(stores.workshop, SOLID, Fit.CENTRE),
    "clam": Entry(growths.clam, SOLID, Fit.CENTRE),
    "arsenal": Entry(stores.arsenal, SOLID, Fit.CELLS, shows_parts=stores.ROCKETS),
    "puffball": Entry(growths.puffball, SOLID, Fit.CENTRE),
    "parcel": Entry(stores.parcel, SOLID, Fit.STRETCH, has_window=True, icon_hits=2),
    "jelly_pot": Entry(stores.jelly_pot, SOLID, Fit.CENTRE),
    "pond": Entry(growths.pond, SOLID, Fit.CENTRE),
    "block": Entry(plain.block, SOLID, Fit.STRETCH, labelled=True),
    "core": Entry(pieces.core, SOLID, Fit.CENTRE),
    "egg": Entry(pieces.egg, SOLID, Fit.CENTRE),
    "sponge": Entry(pieces.sponge, SOLID, Fit.CENTRE),
    "acorn": Entry(pieces.acorn, SOLID, Fit.CENTRE),
    "berry": Entry(pieces.berry, SOLID, Fit.CENTRE),
    "melon": Entry(pieces.melon, SOLID, Fit.CENTRE),
    "barrel": Entry(stores.barrel, SOLID, Fit.CENTRE, icon_hits=2),
    "piece": Entry(plain.piece, SOLID, Fit.CENTRE, labelled=True),
    "lock": Entry(covers.lock, COVER, Fit.CELLS),
    "chain": Entry(covers.chain, COVER, Fit.CELLS),
    "padlock": Entry(covers.padlock, COVER, Fit.STRETCH),
    "chest": Entry(covers.chest, COVER, Fit.OBJECT),
    "ice": Entry(covers.ice, COVER, Fit.CELLS),
    "bubble": Entry(covers.bubble, COVER, Fit.CENTRE),
    "amber": Entry(covers.amber, COVER, Fit.CELLS),
    "casket": Entry(covers.casket, COVER, Fit.CELLS),
    "gate": Entry(covers.gate, COVER, Fit.CELLS),
    "husk": Entry(covers.husk, COVER, Fit.CENTRE),
    "glass": Entry(covers.glass, COVER, Fit.CELLS),
    "cover": Entry(plain.cover, COVER, Fit.CELLS, labelled=True),
    "timer": Entry(carried.timer, MARK, Fit.CENTRE, counts_to=math.inf),
    "key": Entry(carried.key, MARK, Fit.CENTRE),
    "clock": Entry(carried.clock, MARK, Fit.CENTRE),
    "clover": Entry(carried.clover, MARK, Fit.CENTRE),
    "mark": Entry(plain.mark, MARK, Fit.CENTRE, labelled=True),
    "wall": Entry(walls.wall, EDGE, Fit.CELLS),
    "fence": Entry(walls.fence, EDGE, Fit.CELLS, icon_hits=1),
    "iron_wall": Entry(walls.iron_wall, EDGE, Fit.CELLS),
    "iron_fence": Entry(walls.iron_fence, EDGE, Fit.CELLS),
    "rail": Entry(plain.rail, EDGE, Fit.CELLS, labelled=True),
    "letter": Entry(fixtures.letter, SOLID, Fit.CENTRE),
}
