import json
import random
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Level
from tilewright.engine.level import Charge, CoreSupply, Goal, Objective, Refill
from tilewright.levels.formats import WRITABLE
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.level_file import dumps, loads

from support.files import FULL, IMPORTS, read, refusal, sample, warned

GARDEN, CANDY = sample("jelly-garden.txt"), json.loads(sample("candy-kit.json"))
PLAIN = Level(("???",) * 3, 9, objectives=(Objective(Goal.COLLECT, 5, "G"),), stars=(1, 2, 3))


def write(key, level):
    return WRITABLE[key].write(loads(dumps(level)), 4)  # by way of our own file, as in real use


def candy(**changes):
    return json.dumps(CANDY | changes)


def part(name, **fields):
    return fields | {"$type": f"GameVanilla.Game.Common.{name}"}


def test_jelly_garden():
    result = read(GARDEN)
    assert replace(result.level, foreign={}) == Level(
        (".????.", "??????", "??????", "1????#", "1????%"),
        moves=27,
        kinds="ROYGB",
        jelly={Cell(1, 1): 1, Cell(1, 2): 2, Cell(2, 2): 1, Cell(4, 0): 1},
        locks=frozenset({Cell(1, 4), Cell(2, 2)}),
        objectives=(Objective(Goal.COLLECT, 25, "G"), Objective(Goal.COLLECT, 30, "B")),
        stars=(500, 1200, 2100),
    )
    assert warned(result, "scores in its own way")
    assert warned(result, "slide")


@pytest.mark.parametrize(
    ("mode", "objective", "cores"),
    [
        (0, Objective(Goal.SCORE, 500), None),
        (2, Objective(Goal.CORES, 55), CoreSupply(55)),
        (3, Objective(Goal.JELLY), None),
    ],
)
def test_jelly_gardens_other_modes(mode, objective, cores):
    level = read(GARDEN.replace("MODE 1", f"MODE {mode}").replace("0/27", "1/90")).level
    assert (level.objectives, level.cores, level.seconds) == ((objective,), cores, 90)


def test_a_goal_colour_that_never_falls_stays_so():
    result = read(GARDEN.replace("ITEMS 4/5", "ITEMS 6/0"))
    assert result.level.objectives == (Objective(Goal.COLLECT, 25, "P"),)
    assert result.level.refill.weights == {"P": 0}


def test_numbers_that_a_game_added_to_the_size_go_back_into_it():
    text = GARDEN.replace("SIZE 6/5", "SIZE 6/5/3/1")
    result = read(text)
    assert result.level.board == read(GARDEN).level.board and warned(result, "SIZE")
    assert write("jelly-garden", result.level).data.decode().splitlines() == text.splitlines()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("SIZE 6/5", "SIZE 6/6", "says 6 rows, and the file has 5"),
        ("SIZE 6/5", "SIZE 7/5", "says 7 columns, and the rows have 6"),
        ("LIMIT 0/27", "LIMIT 0/0", "LIMIT: must be 1 to"),
        ("SIZE 6/5", "SIZE 99999/99999", "a board has 3 to 16"),
        ("10 20 50", "10 20", "line 9: has 5 cells"),
        ("10 20 50", "10 2O 50", "line 9"),
        ("MODE 1", "MODE 7", "MODE: must be"),
        ("STARS", "STRAS", "did you mean 'STARS'?"),
        ("COLLECT ITEMS 4/5\n", "", "COLLECT ITEMS"),
        ("LIMIT 0/27", "LIMIT 27", "line 3"),
    ],
)
def test_a_broken_jelly_garden_file(old, new, said):
    assert said in refusal(read, GARDEN.replace(old, new))


def random_garden(dice):
    cols, rows, pick = dice.randint(3, 9), dice.randint(3, 11), dice.randint
    lines = [
        f"MODE {pick(0, 3)}",
        f"SIZE {cols}/{rows}",
        f"LIMIT {pick(0, 1)}/{pick(1, 99)}",
        f"COLOR LIMIT {pick(2, 6)}",
        "STARS " + "/".join(str(pick(0, 3) * 500) for _ in range(3)),
        f"COLLECT COUNT {pick(0, 2) * 9}/{pick(0, 2) * 7}",
        f"COLLECT ITEMS {pick(0, 6)}/{pick(0, 6)}",
        *["BOMBS 3/9"] * pick(0, 1),
    ]
    codes = [ground + obstacle for ground in "01259" for obstacle in "034678"]
    return "\r\n".join(
        lines + [" ".join(dice.choices(codes, k=cols)) for _ in range(rows)]
    ).encode()


def test_a_jelly_garden_file_comes_back_byte_for_byte():
    dice = random.Random(1)
    for data in [
        (IMPORTS / "jelly-garden.txt").read_bytes(),
        *(random_garden(dice) for _ in range(150)),
    ]:
        written = write("jelly-garden", read(data).level)
        assert (written.data.splitlines(), written.warnings) == (data.splitlines(), ())
        assert written.data.count(b"\r\n") == written.data.count(b"\n")


def test_edits_go_back_into_jelly_garden():
    level = read(GARDEN.replace("10 16", "10 26")).level
    assert not level.jelly.get(Cell(3, 5))
    edited = replace(
        level,
        moves=31,
        board=(*level.board[:3], "1????1", level.board[4]),
        objectives=(Objective(Goal.JELLY),),
    )
    expected = GARDEN.replace("0/27", "0/31").replace("10 16", "10 14").replace("MODE 1", "MODE 3")
    assert write("jelly-garden", edited).data.decode().splitlines() == expected.splitlines()


def test_candy_kit():
    result = read(candy())
    assert replace(result.level, foreign={}) == Level(
        (".*??B", "????R", "G???Y", "1??%#"),
        moves=22,
        kinds="RYGB",
        charges={
            Cell(1, 4): Charge.BURST,
            Cell(2, 0): Charge.ROW_BEAM,
            Cell(2, 2): Charge.PRISM,
            Cell(2, 4): Charge.COLUMN_BEAM,
        },
        jelly={Cell(1, 0): 1, Cell(1, 1): 1, Cell(1, 2): 2},
        locks=frozenset({Cell(1, 3)}),
        cores=CoreSupply(2),
        objectives=(
            Objective(Goal.COLLECT, 15, "B"),
            Objective(Goal.JELLY, 1),
            Objective(Goal.CORES, 2),
            Objective(Goal.MOSS),
            Objective(Goal.SCORE, 1500),
        ),
        stars=(1000, 2000, 4000),
    )
    for words in (["Ice", "r4c1"], ["Unbreakable"], ["colour bomb", "r3c3"], ["availableBoosters"]):
        assert warned(result, *words)


def test_candy_goals_for_every_element_mean_all_the_jelly():
    sorts = ("Honey", "Syrup1", "Syrup2")
    goals = [part("CollectElementGoal", elementType=sort, amount=1) for sort in sorts]
    assert read(candy(goals=goals)).level.objectives == (Objective(Goal.JELLY),)


def test_a_candy_level_with_no_playable_cell_says_so():
    assert warned(read(candy(tiles=[part("HoleTile")] * 20)), "no playable cell")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (candy(width=6), "has 20 tiles, and the width and height need 24"),
        (candy(limitType="Turns"), "limitType"),
        (candy(availableColors=["Blue", "Gren"]), "did you mean 'Green'?"),
        (candy(goals=[part("ReachScoreGoal")]), "goals[#1], score: this field is required"),
        (candy(tiles=[{"type": "RedCandy"}] * 20), 'tiles r1c1: it needs a "$type"'),
        (candy().replace("score2", "scoer2"), "did you mean 'score2'?"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_candy_file(text, said):
    assert said in refusal(read, text)


def random_candy(dice):
    pieces = [tile for tile in CANDY["tiles"] if tile] + [part("PortalTile", to=3)]
    elements = ["None", "None", "Honey", "Syrup1", "Syrup2", "Ice"]
    goals = CANDY["goals"] + [
        part("CollectElementGoal", elementType=element, amount=dice.randint(0, 9))
        for element in elements
    ]
    return CANDY | {
        "tiles": [
            None
            if dice.random() < 0.1
            else dice.choice(pieces) | {"elementType": dice.choice(elements)}
            for _ in range(20)
        ],
        "goals": dice.sample(goals, dice.randint(0, 5)),
        "availableColors": dice.choices(
            ["Blue", "Green", "Orange", "Purple"], k=dice.randint(1, 6)
        ),
        "limitType": dice.choice(["Moves", "Time"]),
        "score2": dice.choice([0, 2000]),
        "collectableChance": dice.choice([0, 20]),
        "studioField": {"a": [1.5]},
    }


def test_a_candy_file_comes_back_the_same():
    dice = random.Random(2)
    for data in [CANDY, *(random_candy(dice) for _ in range(100))]:
        written = write("candy-kit", read(json.dumps(data)).level)
        assert (json.loads(written.data), written.warnings) == (data, ())


def test_edits_go_back_into_the_candy_kit():
    level = read(candy()).level
    board = (".*?#B", *level.board[1:])
    edited = replace(level, moves=30, board=board, objectives=(Objective(Goal.LOCKS),))
    tiles = list(CANDY["tiles"])
    tiles[3] = part("SpecialBlockTile", type="Unbreakable", elementType="None")
    goals = [part("CollectElementGoal", elementType="Ice", amount=1)]
    written = json.loads(write("candy-kit", replace(edited, cores=None)).data)
    assert written == CANDY | {"limit": 30, "tiles": tiles, "goals": goals}


@pytest.mark.parametrize("key", ["jelly-garden", "candy-kit"])
def test_a_level_of_our_own_goes_to_a_kit_and_back(key):
    level = replace(PLAIN, board=("?.?", "1#%", "???"), jelly={Cell(2, 0): 2}, locks={Cell(0, 0)})
    written = write(key, level)
    assert not written.warnings
    assert replace(read(written.data).level, foreign={}) == level


@pytest.mark.parametrize("key", ["jelly-garden", "candy-kit"])
def test_what_a_kit_cannot_hold_is_warned_of(key):
    written = write(key, replace(FULL, objectives=PLAIN.objectives))
    for words in ("queues", "bonus", "weights", "r3c5", "third", "fall through", "certificate"):
        assert warned(written, words)


@pytest.mark.parametrize("key", ["jelly-garden", "candy-kit"])
@pytest.mark.parametrize(
    "change",
    [{"objectives": (Objective(Goal.CHARGES, 3),)}, {"objectives": ()}, {"kinds": "ROYGBPT"}],
)
def test_what_would_be_another_level_is_refused(key, change):
    with pytest.raises(CannotHold):
        write(key, replace(PLAIN, **change))


def test_jelly_garden_numbers_the_colours_that_fall():
    level = replace(PLAIN, kinds="VTGR", refill=Refill(weights={"T": 0}))
    assert (
        b"COLOR LIMIT 3\r\nSTARS 1/2/3\r\nCOLLECT COUNT 5/0\r\nCOLLECT ITEMS 2/0"
        in write("jelly-garden", level).data
    )


def test_cookie_crunch():
    level = read(sample("cookie-crunch.json")).level
    assert level.board == (".???.", "?????", "?????", "??.??")
    assert (level.moves, len(level.kinds), level.rules.charges) == (15, 6, False)
    assert level.objectives == (Objective(Goal.SCORE, 1500),)
    assert "tiles[#1][#1]" in refusal(read, sample("cookie-crunch.json").replace("[0,", "[2,"))
