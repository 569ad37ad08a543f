"""Sample files, and the ways in which people save them."""

from pathlib import Path

import pytest

from tilewright.engine import Cell, Level, Swap
from tilewright.engine.certificate import BotSpec, Certificate
from tilewright.engine.level import Charge, CoreSupply, Goal, Objective, Refill, Rules
from tilewright.engine.palette import Look
from tilewright.levels import FileError
from tilewright.levels.formats import read_data

DATA = Path(__file__).parents[1] / "data"
IMPORTS = DATA / "imports"

# Every field is set, and none to its default. tests/data/formats/level-1.json holds this level.
FULL = Level(
    board=("R?.*X", "?1#%?", "G?B?5"),
    seconds=45,
    name="Café <b>&</b>",
    notes='Two lines,\nand a "quote".',
    kinds="RGBX",
    palette={"X": Look("sun", "sun", "#e0a800"), "R": Look(shape="leaf")},
    charges={Cell(0, 0): Charge.ROW_BEAM, Cell(2, 1): Charge.PRISM},
    jelly={Cell(1, 0): 3, Cell(1, 1): 1},
    locks=frozenset({Cell(2, 2), Cell(0, 1)}),
    refill=Refill({0: "RG*", 4: "X"}, "stop", {"R": 2, "X": 0.25}, (0.7, 0.2, 0.1)),
    cores=CoreSupply(4, 2, (0, 4)),
    rules=Rules(charges=False, swap_cores=False, fall="through", seconds_per_move=2.5),
    objectives=(Objective(Goal.COLLECT, 6, "R"), Objective(Goal.JELLY), Objective(Goal.MOSS, 2)),
    stars=(100, 200, 300),
    seed=4_000_000_000,
    route=(Swap(Cell(0, 0), Cell(1, 0)),),
    route_outcome="playing",
    target=0.65,
    certificate=Certificate(
        "0123abcd", 1, 1, BotSpec("novice", skill=0.4), 7, 1000, 0.65, 45, 0.66, (0.63, 0.69), 0.3
    ),
    foreign={"studio": {"music": "waltz", "tags": [1, None]}},
)

ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE, unmarked": lambda text: text.encode("utf-16-be"),
    "UTF-16 LE, unmarked": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank rows": lambda text: ("\n\n" + text.replace("\n", "\n \n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}


def sample(name):
    return (IMPORTS / name).read_text(encoding="utf-8")


def read(data, folder=None):
    (only,) = read_data(data, "sample", folder)
    return only


def refusal(action, *args):
    """The message with which a reader refuses."""
    with pytest.raises(FileError) as caught:
        action(*args)
    return str(caught.value)


def warned(result, *words):
    return any(all(word in warning for word in words) for warning in result.warnings)
