"""Every pair of every preset, worked out on paper from how its game is said to play.

The first of a pair is dragged from r5c4 onto the second, a G in r5c5. The two then lie the other
way round, and go unless a case says otherwise.
"""

from dataclasses import dataclass
from itertools import product

import pytest

from tilewright.engine import Goal, Objective
from tilewright.engine.presets import PRESETS

from support.lattice import area, each_of, lattice, played

BEAM = "row_beam|column_beam"
CROSS, WIDE_CROSS, FIVE_BY_FIVE = "r5 c5", "r4 r5 r6 c4 c5 c6", "r3c3:r7c7"
GREENS, PLUS = "G -r5c5", "r4c5:r6c5 r5c6"
JELLY = "r1c1 r2c8 r8c3"  # seekers go for these, which nothing that one carries can join
ROWS, COLUMNS, AROUND = "r1 r2 r8", "c1 c8 c3", "r1c1:r2c2 r1c7:r3c9 r7c2:r9c4"


@dataclass
class Case:
    cleared: str | None = None  # None where the hash has a say
    turns: str = ""  # these cells
    into: str = ""
    waits: bool = False
    jelly: str = ""
    lit: bool = False
    bystander: str = ""  # a column beam, in r5c7 or in r1c3, which is a G


CASES = {
    "saga": {
        "prism tile": Case("G"),
        f"{BEAM} {BEAM}": Case(f"{CROSS} c7", bystander="r5c7"),
        f"burst {BEAM}": Case(WIDE_CROSS),
        "burst burst": Case(f"{FIVE_BY_FIVE} -r5c5", lit=True),
        f"prism {BEAM}": Case(turns=GREENS, into=BEAM),
        "prism burst": Case(turns=GREENS, into="burst"),
        "prism prism": Case("all"),
        "fish row_beam": Case(ROWS, jelly=JELLY),
        "fish column_beam": Case(COLUMNS, jelly=JELLY),
        "fish burst": Case(AROUND, jelly=JELLY),
        "fish prism": Case("r1", jelly="r1"),
        "fish fish": Case("r1c1:r1c6", jelly="r1c1:r1c6"),
        f"wheel {BEAM}|prism": Case("c6 c7 c8 c9", "r5c6:r5c9", "column_beam"),
        "wheel burst": Case(turns="r5c6:r5c9", into="burst"),
    },
    "modern": {
        f"{BEAM} {BEAM}": Case(CROSS),
        f"burst {BEAM}": Case(WIDE_CROSS),
        "burst burst": Case("all"),
        "propeller row_beam": Case(f"{PLUS} r2", jelly="r2c8"),
        "propeller column_beam": Case(f"{PLUS} c8", jelly="r2c8"),
        "propeller burst": Case(f"{PLUS} r1c6:r4c9", jelly="r2c8"),
        "propeller propeller": Case(f"{PLUS} {JELLY}", jelly=JELLY),
        # Neither has a kind, and O is the first of the four that are now the commonest.
        f"prism {BEAM}": Case(turns="O", into=BEAM),
        "prism burst": Case(turns="O", into="burst"),
        "prism propeller": Case(turns="O", into="propeller"),
        "prism prism": Case("all"),
    },
    "candy-kit": {
        "prism tile": Case("G", bystander="r1c3"),
        f"prism {BEAM}": Case(turns=GREENS, into=BEAM),
        "prism burst": Case(turns=GREENS, into="burst"),
        "prism prism": Case("all"),
        "row_beam row_beam": Case("r4 r5 r6", bystander="r5c7"),
        "column_beam column_beam": Case("c4 c5 c6"),
        "row_beam column_beam": Case(CROSS, bystander="r5c7"),
        f"burst {BEAM}": Case(WIDE_CROSS, bystander="r5c7"),
        "burst burst": Case(FIVE_BY_FIVE, bystander="r5c7"),
    },
    "jelly-garden": {
        "prism tile": Case("G c3", bystander="r1c3"),
        f"prism {BEAM}": Case("-r5c4", f"{GREENS} r5c4", BEAM, waits=True),
        "prism burst": Case("-r5c4", f"{GREENS} r5c4", "burst", waits=True),
        "prism prism": Case("all"),
        f"{BEAM} {BEAM}": Case(f"{CROSS} c7", bystander="r5c7"),
        f"{BEAM} burst": Case(f"{WIDE_CROSS} c7", bystander="r5c7"),
        "burst burst": Case(f"{FIVE_BY_FIVE} c7", bystander="r5c7"),  # the kit's has a column more
    },
}
PAIRS = {
    (preset, *halves): case
    for preset, cases in CASES.items()
    for names, case in cases.items()
    for halves in product(*(name.split("|") for name in names.split()))
}


def test_every_pair_of_every_preset_has_a_case():
    assert {(preset, frozenset(halves)) for preset, *halves in PAIRS} == {
        (preset, frozenset((pair.first, pair.second or "tile")))
        for preset, book in PRESETS.items()
        for pair in book.pairs
    }


@pytest.mark.parametrize(("preset", "first", "second"), PAIRS)
def test_a_pair(preset, first, second):
    case = PAIRS[preset, first, second]
    charges = [f"{first} r5c4", f"{second} r5c5" * (second != "tile")]
    charges += [f"column_beam {case.bystander}"] * bool(case.bystander)
    level = lattice(
        PRESETS[preset],
        *each_of("jelly", case.jelly),
        charges=",".join(charges),
        goals=[Objective(Goal.JELLY)] * bool(case.jelly),
    )
    waves = played(level).waves
    wave, (pair, *others) = waves[0], waves[0].blasts
    assert pair.paired and {pair.charge, pair.partner or "tile"} == {first, second}
    assert case.cleared is None or wave.cleared == area(f"r5c4 r5c5 {case.cleared}")
    assert {each.target for each in pair.flights} == area(case.jelly)
    assert pair.turned.keys() == area(case.turns)
    assert set(pair.turned.values()) == set(filter(None, case.into.split("|")))
    if case.waits:
        assert not others and wave.after_clear.charges == pair.turned
    elif case.turns:
        assert {each.cell: each.charge for each in others if each.link == 1} == pair.turned
    if case.lit:
        # It falls to the foot of the cells that it emptied.
        again = next(each for each in waves[1].blasts if each.again)
        assert (wave.after.lit, again.reached | {again.cell}) == (area("r7c5"), area("r5c3:r9c7"))


@pytest.mark.parametrize(
    ("swap", "charges", "cleared"),
    [
        ("r5c5-r5c4", "row_beam r5c4 r5c5", "r5 c4"),
        ("r4c5-r5c5", "row_beam r4c5, burst r5c5", WIDE_CROSS),
        ("r5c5-r4c5", "row_beam r4c5, burst r5c5", "r3 r4 r5 c4 c5 c6"),
        ("r5c4-r5c5", "prism r5c5", "Y r5c5"),
        # The wheel is the one dragged onto, so it goes to the left.
        ("r5c4-r5c5", "row_beam r5c4, wheel r5c5", "r5c4 r5c5 c1 c2 c3"),
        # With no line, both go off.
        ("r5c4-r5c5", "wheel r5c4 r5c5", "r5c4 r5c5 c1 c2 c3 c6 c7 c8"),
    ],
)
def test_a_pair_is_centred_on_the_cell_dragged_onto(swap, charges, cleared):
    assert played(lattice(PRESETS["saga"], charges=charges), swap).waves[0].cleared == area(cleared)
