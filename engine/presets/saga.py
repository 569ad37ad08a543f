"""Stripes, bursts that go off twice, a colourless bomb and fish; pieces rest above holes."""

from tilewright.engine.charge import (
    WHOLE_BOARD,
    Aim,
    Call,
    ChargeSort,
    Effect,
    Pair,
    Reward,
    Shape,
    Trigger,
)
from tilewright.engine.presets.parts import (
    BEAMS,
    BURST,
    COLUMN,
    CROSS,
    PRISM,
    ROW,
    WIDE_CROSS,
    charge,
    pairs,
)
from tilewright.engine.presets.saga_elements import ELEMENTS, FISH, FRY
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import Rules
from tilewright.engine.scoring import MAX_MULTIPLIER, EndBonus, Scoring

_WHEEL, _SAUCER = "wheel", "saucer"
_BY_ANY_SWAP = frozenset({Trigger.CLEARED, Trigger.SWAP})

SAGA = (
    Rulebook(
        preset="saga",
        shapes=(
            Reward(Shape.FIVE, PRISM, points=200),
            Reward(Shape.CROSS, BURST, points=200),
            Reward(Shape.FOUR, ROW, aim=Aim.ACROSS, points=120),
            Reward(Shape.THREE, points=60),
        ),
        pairs=(
            Pair(PRISM, None, Effect(calls=Call.KIND)),
            *pairs(BEAMS, BEAMS, CROSS),
            *pairs([BURST], BEAMS, WIDE_CROSS),
            Pair(BURST, BURST, Effect(square=2, again=True)),
            *pairs([PRISM], BEAMS, Effect(calls=Call.KIND, turns=BEAMS)),
            Pair(PRISM, BURST, Effect(calls=Call.KIND, turns=(BURST,))),
            Pair(PRISM, PRISM, Effect(square=WHOLE_BOARD)),
            *(Pair(FISH, it, Effect(seekers=3, carries=it)) for it in (*BEAMS, BURST)),
            Pair(FISH, PRISM, Effect(seekers=9)),
            Pair(FISH, FISH, Effect(seekers=6)),
            *pairs([_WHEEL], [*BEAMS, PRISM], Effect(calls=Call.PATH, turns=BEAMS)),
            Pair(_WHEEL, BURST, Effect(calls=Call.PATH, turns=(BURST,))),
        ),
        scoring=Scoring(tile=0, blasted=60, earned=0, most=MAX_MULTIPLIER, shapes_only=True),
        bonus=EndBonus(points=6_000),
        rules=Rules(
            holes="rest", opening="settled", hits="each", portals="own", dispenses="random"
        ),
    )
    .with_charges(
        charge(ROW, name="row stripe"),
        charge(COLUMN, name="column stripe"),
        charge(BURST, name="wrapper", effect=Effect(square=1, again=True)),
        charge(PRISM, name="colour bomb", has_kind=False),
        ChargeSort(FISH, Effect(seekers=3), art="fish"),
        ChargeSort(FRY, Effect(seekers=1), name="small fish", art="fry", counts_as=FISH),
        ChargeSort(
            _WHEEL,
            Effect(calls=Call.PATH, count=3, turns=BEAMS),
            has_kind=False,
            fired_by=_BY_ANY_SWAP,
        ),
        ChargeSort(
            _SAUCER,
            Effect(calls=Call.RANDOM, count=3, turns=(BURST,)),
            has_kind=False,
            fired_by=_BY_ANY_SWAP,
        ),
    )
    .with_elements(*ELEMENTS)
)
