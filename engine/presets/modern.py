"""Colourless rockets, bombs, propellers and light balls, fired by a tap or any swap."""

from tilewright.engine.charge import (
    WHOLE_BOARD,
    Aim,
    Call,
    ChargeSort,
    Earning,
    Effect,
    Pair,
    Reward,
    Shape,
    Trigger,
)
from tilewright.engine.elements import BLASTS, Cause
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
from tilewright.engine.scoring import EndBonus

_PROPELLER = "propeller"
_ANYHOW = frozenset(Trigger)
_TOUCHED = BLASTS | {Cause.SHAPE_BESIDE}

MODERN = (
    Rulebook(
        preset="modern",
        shapes=(
            Reward(Shape.FIVE, PRISM),
            Reward(Shape.CROSS, BURST),
            Reward(Shape.FOUR, ROW, aim=Aim.ACROSS),
            Reward(Shape.SQUARE, _PROPELLER),
        ),
        pairs=(
            *pairs(BEAMS, BEAMS, CROSS),
            *pairs([BURST], BEAMS, WIDE_CROSS),
            Pair(BURST, BURST, Effect(square=4)),
            *(
                Pair(_PROPELLER, it, Effect(diamond=1, seekers=1, carries=it))
                for it in (*BEAMS, BURST)
            ),
            Pair(_PROPELLER, _PROPELLER, Effect(diamond=1, seekers=3)),
            *pairs([PRISM], BEAMS, Effect(calls=Call.KIND, turns=BEAMS)),
            *(Pair(PRISM, it, Effect(calls=Call.KIND, turns=(it,))) for it in (BURST, _PROPELLER)),
            Pair(PRISM, PRISM, Effect(square=WHOLE_BOARD)),
        ),
        earning=Earning(keeper_cleared=True),
        bonus=EndBonus(charges=BEAMS),
    )
    .with_charges(
        charge(ROW, name="row rocket", has_kind=False, fired_by=_ANYHOW),
        charge(COLUMN, name="column rocket", has_kind=False, fired_by=_ANYHOW),
        charge(BURST, name="bomb", effect=Effect(square=2), has_kind=False, fired_by=_ANYHOW),
        charge(PRISM, name="light ball", has_kind=False, fired_by=_ANYHOW),
        ChargeSort(_PROPELLER, Effect(diamond=1, seekers=1), has_kind=False, fired_by=_ANYHOW),
    )
    .with_elements(element("crate", hurt_by=_TOUCHED), element("moss", hurt_by=_TOUCHED))
)
