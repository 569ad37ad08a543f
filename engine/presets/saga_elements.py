"""The `saga` preset's elements. docs/saga.md says what each stands for."""

from dataclasses import replace
from typing import Any

from tilewright.engine.charge import WHOLE_BOARD
from tilewright.engine.elements import (
    BLASTS,
    MAX_COUNTDOWN,
    MAX_REACH,
    Cause,
    Element,
    Grip,
    Habit,
    Layer,
    Leaving,
    Making,
)
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.presets.parts import BURST, COLUMN, PRISM, ROW, element

FISH, FRY = "fish", "fry"
PARCELS = {"prism": PRISM, "row": ROW, "column": COLUMN, "fish": FISH, "burst": BURST}

_LAYER_POINTS = 20
_TOUCHED, _MATCHED = BLASTS | {Cause.SHAPE_BESIDE}, BLASTS | {Cause.SHAPE_ON}
_BLASTED = frozenset({Cause.BEAM, Cause.BURST})  # a colour bomb only touches
# Listed, since a habit that joined them would change the hash of every level with such a cover.
_HABITS = {Habit.SPREADS, Habit.MAKES, Habit.COUNTS_DOWN, Habit.FEEDS}


def _blocker(name: str, layer: Layer, hits: int, /, **traits: Any) -> Element:
    usual = Element(name, layer, art=name, hits=hits, hurt_by=_TOUCHED, hit_points=_LAYER_POINTS)
    return replace(usual, **traits)


def _source(name: str, /, **traits: Any) -> Element:
    return replace(Element(name, Layer.BLOCK, art=name, permanent=True), **traits)


def _box(name: str, hits: int, /, **traits: Any) -> Element:
    """A cover that keeps its piece out of play."""
    return _blocker(name, Layer.COVER, hits, shields=True, in_runs=False, **traits)


def _wall(name: str, hits: int = 0, /, **traits: Any) -> Element:
    lasting = Element(name, Layer.WALL, art=name, permanent=True)
    wall = _blocker(name, Layer.WALL, hits) if hits else lasting
    return replace(wall, stops_runs=True, stops_spreading=True, **traits)


ELEMENTS = (
    element("jelly", hit_points=1_000),
    element("crate", hurt_by=_TOUCHED, hit_points=_LAYER_POINTS),
    element(
        "lock",
        tiles_only=False,
        shields=True,
        lets_act={Habit.COUNTS_DOWN},
        hit_points=_LAYER_POINTS,
    ),
    element("moss", hurt_by=_TOUCHED, hit_points=_LAYER_POINTS),
    element("core", points=10_000),
    _blocker("bale", Layer.BLOCK, 5),
    _blocker("bramble", Layer.BLOCK, 3, after_move=Habit.SPREADS, every=2),
    _source("well", name="moss well", after_move=Habit.FEEDS, makes=Making("moss")),
    *(
        _source(name, after_move=Habit.FEEDS, makes=Making("bramble", hits))
        for hits, name in enumerate(("stump", "thick_stump", "old_stump"), 1)
    ),
    _blocker(
        "workshop",
        Layer.BLOCK,
        5,
        after_move=Habit.MAKES,
        every=3,
        restarts=True,
        makes=Making("sponge", reach=MAX_REACH),
        blast=1,
    ),
    _blocker(
        "clam", Layer.BLOCK, 3, hurt_by=_BLASTED, stops_beams=True, leaves=Leaving(charge=PRISM)
    ),
    _blocker("arsenal", Layer.BLOCK, 2, size=(2, 2), hits_apart=True, blast=WHOLE_BOARD),
    _blocker("puffball", Layer.BLOCK, 5, blast=1),
    _blocker("parcel", Layer.BLOCK, 4),
    *(
        _blocker(f"{name}_parcel", Layer.BLOCK, 4, art="parcel", releases=held, counts_as="parcel")
        for name, held in PARCELS.items()
    ),
    _blocker("jelly_pot", Layer.BLOCK, 2, leaves=Leaving("jelly", around=True, up_to=2)),
    _source("pond", hurt_by=_TOUCHED, fires=FRY),
    _blocker("sponge", Layer.PIECE, 1, stops_beams=True),
    _blocker("barrel", Layer.PIECE, 5),
    Element(
        "timer",
        Layer.MARK,
        art="timer",
        hits=MAX_COUNTDOWN,
        after_move=Habit.COUNTS_DOWN,
        points=3_000,
    ),
    Element("key", Layer.MARK, art="key"),
    Element("clover", Layer.MARK, art="clover", leaves=Leaving(wanted=True)),
    _blocker("amber", Layer.COVER, 1, plural="amber", hurt_by=_TOUCHED | _MATCHED, shields=True),
    _box("chest", 5, art="casket", hurt_by={Cause.KEY}, key="key"),
    _box("gate", 1, size=(2, 2), hurt_by={Cause.COUNT}, until=Objective(Goal.CHARGES, 5)),
    _blocker(
        "husk",
        Layer.COVER,
        3,
        height=-1,
        grip=Grip.TRAVELS,
        hurt_by=_TOUCHED | _MATCHED,
        beside_off_tiles=True,
        shields=True,
        lets_act=_HABITS,
    ),
    _blocker(
        "glass",
        Layer.COVER,
        3,
        plural="glass",
        height=1,
        grip=Grip.STAYS,
        hurt_by=_MATCHED,
        lets_past={Cause.SHAPE_ON},
        shields=True,
        shields_floors=True,
        lets_act=_HABITS,
    ),
    _wall("wall"),
    _wall("fence", 3),
    _wall("iron_wall", stops_beams=True),
    _wall("iron_fence", 3, hurt_by=_BLASTED, stops_beams=True),
)
