"""How the three kits whose files we read play. docs/presets.md lists what still differs."""

from dataclasses import replace

from tilewright.engine.charge import Aim, Call, Earning, Effect, Keeper, Pair, Reward, Shape
from tilewright.engine.elements import BLASTS, Cause, Element, Layer, Leaving, Prey
from tilewright.engine.grid import Direction
from tilewright.engine.presets.parts import (
    BEAMS,
    BURST,
    COLUMN,
    CROSS,
    PRISM,
    ROW,
    WIDE_CROSS,
    charge,
    element,
    pairs,
)
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import Rules
from tilewright.engine.scoring import MAX_MULTIPLIER, EndBonus, Multiplier, Scoring

_UP, _RIGHT, _DOWN, _LEFT = Direction
_TEN_A_PIECE = Scoring(tile=10, blasted=10, earned=0, multiplier=Multiplier.NONE)
_AREAS = frozenset({Cause.BEAM, Cause.BURST})
_UNDER_A_CLEAR = Element(
    "floor", Layer.FLOOR, hurt_by=BLASTS | {Cause.SHAPE_ON}, needs_piece=True, hit_points=10
)
_NO_SWAPS = replace(_UNDER_A_CLEAR, height=1, swappable=False)
_CARGO = Element("cargo", Layer.PIECE, cargo=True, points=10)
_FIVE, _CROSSING, _FOUR = (
    Reward(Shape.FIVE, PRISM),
    Reward(Shape.CROSS, BURST),
    Reward(Shape.FOUR, ROW, aim=Aim.SWAP),
)

CANDY_KIT = (
    Rulebook(
        preset="candy-kit",
        shapes=(_CROSSING, _FIVE, _FOUR),
        pairs=(
            Pair(PRISM, None, Effect(calls=Call.KIND, quiet=True)),
            *pairs([PRISM], BEAMS, Effect(calls=Call.KIND, turns=BEAMS)),
            Pair(PRISM, BURST, Effect(calls=Call.KIND, turns=(BURST,))),
            Pair(PRISM, PRISM, Effect(calls=Call.ALL, quiet=True)),
            Pair(ROW, ROW, Effect(rows=3, quiet=True)),
            Pair(COLUMN, COLUMN, Effect(columns=3, quiet=True)),
            Pair(ROW, COLUMN, replace(CROSS, quiet=True)),
            *pairs([BURST], BEAMS, replace(WIDE_CROSS, quiet=True)),
            Pair(BURST, BURST, Effect(square=2, quiet=True)),
        ),
        earning=Earning(keeper=Keeper.RANDOM, keeper_cleared=True, once_a_wave=True, fizzles=True),
        scoring=_TEN_A_PIECE,
        rules=Rules(fall="rest", draws="no_third", exits="clear", dead="deal"),
    )
    .with_charges(
        charge(ROW, name="row stripe"),
        charge(COLUMN, name="column stripe"),
        charge(BURST, name="wrapper"),
        charge(PRISM, name="colour bomb", has_kind=False, fired_by=()),
    )
    .with_elements(
        element("crate", name="marshmallow", hits=1, lets_past=_AREAS, hit_points=10),
        element("stone", name="unbreakable"),
        element(
            "moss",
            name="chocolate",
            plural="chocolate",
            lets_past=_AREAS,
            spreads_to=(_LEFT, _RIGHT, _DOWN, _UP),
            takes=Prey.ANY,
            checked_by_blasts=False,
            hit_points=10,
        ),
        element("core", points=10),
        replace(_UNDER_A_CLEAR, id="honey", plural="honey", art="honey"),
        replace(_NO_SWAPS, id="frost", name="ice", plural="ice", art="frost"),
        replace(_UNDER_A_CLEAR, id="syrup", plural="syrup", art="syrup"),
        replace(
            _UNDER_A_CLEAR,
            id="thick_syrup",
            plural="thick syrup",
            art="thick_syrup",
            leaves=Leaving("syrup"),
        ),
        replace(_CARGO, id="cherry", art="berry"),
        replace(_CARGO, id="watermelon", art="melon"),
    )
)

_SOFT = frozenset({Cause.CLEAR_BESIDE, Cause.BEAM})
JELLY_GARDEN = (
    Rulebook(
        preset="jelly-garden",
        shapes=(_FIVE, _CROSSING, _FOUR),
        pairs=(
            Pair(PRISM, None, Effect(calls=Call.KIND)),
            *pairs([PRISM], BEAMS, Effect(calls=Call.KIND, turns=BEAMS, waits=True)),
            Pair(PRISM, BURST, Effect(calls=Call.KIND, turns=(BURST,), waits=True)),
            Pair(PRISM, PRISM, Effect(calls=Call.ALL)),
            *pairs(BEAMS, BEAMS, CROSS),
            *pairs([BURST], BEAMS, WIDE_CROSS),
            Pair(BURST, BURST, Effect(square=2)),
        ),
        earning=Earning(keeper=Keeper.RANDOM, keeper_cleared=True),
        scoring=replace(_TEN_A_PIECE, collects_charged=False),
        bonus=EndBonus(charges=BEAMS),
        rules=Rules(slides="right", clears="sliding", dead="deal"),
    )
    .with_charges(
        charge(ROW, name="row stripe"),
        charge(COLUMN, name="column stripe"),
        charge(BURST, name="package"),
        charge(PRISM, name="colour bomb", has_kind=False, fired_by=(), spared=True),
    )
    .with_elements(
        element("jelly", hits=2, needs_piece=True, hit_points=100),
        element("crate", name="solid block", hits=1, hurt_by=_SOFT, hit_points=100),
        element(
            "moss",
            name="thriving block",
            plural="",
            hurt_by=_SOFT,
            spreads_to=(_DOWN, _UP, _LEFT, _RIGHT),
            takes=Prey.BARE,
            hit_points=100,
        ),
        element("core", points=10),
        replace(_NO_SWAPS, id="wire", plural="wire", art="wire", hit_points=100),
        replace(_CARGO, id="acorn", art="acorn"),
        replace(_CARGO, id="berry", art="berry"),
        Element("clock", Layer.MARK, art="clock", gives=5),
    )
)

COOKIE_CRUNCH = Rulebook(
    preset="cookie-crunch",
    shapes=(),
    scoring=Scoring(
        tile=0, blasted=0, run=60, earned=0, multiplier=Multiplier.RUN, most=MAX_MULTIPLIER
    ),
    rules=Rules(draws="no_repeats", dead="deal"),
)
