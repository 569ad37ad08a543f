"""A studio's own charges and a level with them. tests/data/formats holds both as files."""

from dataclasses import replace

from tilewright.engine import Cell, Element, Flow, Level, Objective, Spawn, Supply, Swap
from tilewright.engine.charge import ChargeSort, Earning, Effect, Pair, Reward
from tilewright.engine.presets import PRESETS
from tilewright.engine.scoring import EndBonus

_SAGA = PRESETS["saga"]
_COMET = ChargeSort(
    "comet", Effect(diamond=2), name="shooting star", has_kind=False, fired_by=("swap", "tap")
)
FIREWORKS = (
    replace(
        _SAGA,
        name="Fireworks",
        charges={name: it for name, it in _SAGA.charges.items() if name != "wheel"},
        shapes=(*_SAGA.shapes[:3], Reward("square", "comet", points=90)),
        pairs=(
            *(
                it
                for it in _SAGA.pairs
                if "wheel" not in it.halves and it.halves not in ({"fish"}, {"prism"})
            ),
            Pair("prism", "prism", Effect(calls="all", quiet=True)),
            Pair("comet", "burst", Effect(seekers=2, carries="burst")),
        ),
        earning=Earning(keeper="random"),
        scoring=replace(_SAGA.scoring, fired=100),
        bonus=EndBonus(charges=("comet",), wins=True),
        rules=replace(_SAGA.rules, opening="painted", boosters=("comet",)),
    )
    .with_charges(replace(_SAGA.charges["burst"], effect=Effect(square=2), name=""), _COMET)
    .with_elements(Element("clock", "mark", gives=2))
)
FAIR = Level(
    board=("??????",) * 6,
    moves=12,
    name="Fair",
    kinds="RGBYP",
    charges={Cell(0, 0): "burst", Cell(0, 1): "comet", Cell(5, 5): "comet"},
    flow=Flow(
        spawns={
            Cell(0, 2): Spawn(
                supplies=(
                    Supply(charge="fish", rising=True),
                    Supply("clock", chance=0.1, dealt=True),
                )
            )
        }
    ),
    rules=replace(FIREWORKS.rules, holes="cross", dead="deal", boosters=()),
    objectives=(
        Objective("fired", 9, charge="comet"),
        Objective("pairs", 1, charge="comet", partner="burst"),
    ),
    route=(Swap(Cell(0, 1), Cell(0, 0)), Swap.tap(Cell(5, 5))),
    rulebook=FIREWORKS,
)
