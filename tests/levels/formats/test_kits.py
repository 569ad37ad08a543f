import json
import random
from dataclasses import replace

import pytest

from tilewright.engine import PRESETS, Cell, ChargeSort, Effect, Flow, Level, Spawn, Supply
from tilewright.engine.elements import Placed
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Charge, Goal, Objective, Refill
from tilewright.engine.placing import lift, place
from tilewright.engine.presets import CANDY_KIT, COOKIE_CRUNCH, JELLY_GARDEN
from tilewright.levels.formats import KITS, WRITABLE, adopted
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.formats.kits import awaited_kit
from tilewright.levels.level_file import dumps, load, loads
from tilewright.solver.checks.imported import errors_in

from support.files import FULL, IMPORTS, read, refusal, sample, warned

GARDEN, CANDY = sample("jelly-garden.txt"), json.loads(sample("candy-kit.json"))
PLAIN = Level(("???",) * 3, 9, objectives=(Objective(Goal.COLLECT, 5, "G"),), stars=(1, 2, 3))
BOTH = pytest.mark.parametrize("key", ["jelly-garden", "candy-kit"])
FIRST_STAR = Objective(Goal.SCORE, 500)


def write(key, level):
    return WRITABLE[key].write(loads(dumps(level)), 4)  # by way of our own file, as in real use


def candy(**changes):
    return json.dumps(CANDY | changes)


def part(name, **fields):
    return fields | {"$type": f"GameVanilla.Game.Common.{name}"}


def goal(element, amount):
    return part("CollectElementGoal", elementType=element, amount=amount)


def drawn(rows, *goals, **changes):
    """A level of the Candy kit, from a letter for each tile."""
    tiles = {
        "?": part("CandyTile", type="RandomCandy", elementType="None"),
        "R": part("CandyTile", type="RedCandy", elementType="None"),
        "*": part("CollectableTile", type="Cherry", elementType="None"),
        "#": part("SpecialBlockTile", type="Unbreakable", elementType="None"),
        ".": part("HoleTile", elementType="None"),
        "_": None,
    }
    size = {"width": len(rows[0]), "height": len(rows)}
    return candy(tiles=[tiles[it] for it in "".join(rows)], goals=goals, **size, **changes)


def fruit(name, amount):
    return part("CollectCollectableGoal", collectableType=name, amount=amount)


def layers(element, count=None):
    return Objective.on(element, Goal.LAYERS, count)


def deliver(element, count):
    return Objective.on(element, Goal.DELIVER, count)


def test_jelly_garden():
    level = read(GARDEN).level
    assert replace(level, foreign={}) == Level(
        (".????.", "??????", "??????", "1????#", "1????%"),
        moves=27,
        kinds="ROYGB",
        jelly={Cell(1, 1): 1, Cell(1, 2): 2, Cell(2, 2): 1, Cell(4, 0): 1},
        elements=(Placed("wire", Cell(1, 4)), Placed("wire", Cell(2, 2))),
        objectives=(Objective(Goal.COLLECT, 25, "G"), Objective(Goal.COLLECT, 30, "B"), FIRST_STAR),
        stars=(500, 1200, 2100),
        rulebook=JELLY_GARDEN,
    )


@pytest.mark.parametrize(
    ("mode", "objectives", "ends"),
    [
        (0, (), "limit"),
        (2, (deliver("acorn", 25), deliver("berry", 30)), "met"),
        (3, (Objective(Goal.JELLY),), "met"),
    ],
)
def test_jelly_gardens_other_modes(mode, objectives, ends):
    text = GARDEN.replace("MODE 1", f"MODE {mode}")
    assert read(text).level.rules.ends == ends
    level = read(text.replace("0/27", "1/90")).level  # clocks could put its limit off for ever
    assert (level.objectives, level.rules.ends) == ((*objectives, FIRST_STAR), "met")
    *cargo, clocks = level.supplies
    assert cargo == [
        Supply(one.element, rising=True, dealt=True, total=one.count, shared=True)
        for one in objectives
        if mode == 2
    ]
    assert (level.seconds, clocks.element, round(1 / clocks.chance)) == (90, "clock", 28)


def test_an_indestructible_block_shuts_an_exit_and_keeps_its_jelly_for_good():
    text = GARDEN.replace("10 17", "10 26")
    cargo = read(text.replace("MODE 1", "MODE 2"))
    assert cargo.level.routes.exits == {Cell(4, col) for col in range(5)}
    assert warned(cargo, "COLLECT ITEMS has 1 first")
    jelly = read(text.replace("MODE 1", "MODE 3"))
    assert jelly.level.objectives[0] == Objective(Goal.JELLY, 6) and warned(jelly, "cannot be won")
    mended = replace(jelly.level, objectives=(Objective(Goal.JELLY), FIRST_STAR))
    assert write("jelly-garden", mended).data.endswith(b"10 16")


def test_a_goal_colour_that_never_falls_stays_so():
    result = read(GARDEN.replace("ITEMS 4/5", "ITEMS 6/0"))
    assert result.level.objectives[0] == Objective(Goal.COLLECT, 25, "P")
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
        *(random_garden(dice) for _ in range(60)),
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
        objectives=(Objective(Goal.JELLY), FIRST_STAR),
    )
    expected = GARDEN.replace("0/27", "0/31").replace("10 16", "10 14").replace("MODE 1", "MODE 3")
    assert write("jelly-garden", edited).data.decode().splitlines() == expected.splitlines()


@pytest.mark.parametrize(
    ("objectives", "stars", "said"),
    [
        ((Objective(Goal.COLLECT, 25, "G"),), "250/9000/9500", "every win reaches"),
        ((Objective(Goal.JELLY),), "500/9000/9500", "every win reaches"),
        ((Objective(Goal.JELLY), Objective(Goal.SCORE, 9200)), "9200/9200/9500", "score goal"),
    ],
)
def test_the_first_star_is_no_more_than_a_win_needs(objectives, stars, said):
    level = replace(read(GARDEN).level, objectives=objectives, stars=(8000, 9000, 9500))
    written = write("jelly-garden", level)
    assert f"STARS {stars}" in written.data.decode() and warned(written, "first star", said)


def test_a_score_goal_is_the_step_of_stars_that_were_not_given():
    level = replace(read(GARDEN).level, objectives=(Objective(Goal.SCORE, 700),), stars=None)
    written = write("jelly-garden", level)
    assert b"STARS 700/1400/2100" in written.data and warned(written, "700, 1,400 and 2,100")


def test_candy_kit():
    result = read(candy())
    level = result.level
    assert (level.rulebook, level.rules) == (CANDY_KIT, CANDY_KIT.rules)
    assert level.board == (".@?_B", "????R", "G???Y", "1??%#")
    assert (level.moves, level.kinds, level.stars) == (22, "RYGB", (1000, 2000, 4000))
    assert level.charges == {
        Cell(1, 4): Charge.BURST,
        Cell(2, 0): Charge.ROW_BEAM,
        Cell(2, 2): Charge.PRISM,
        Cell(2, 4): Charge.COLUMN_BEAM,
    }
    assert [(one.element, str(one.cell)) for one in level.elements] == [
        ("watermelon", "r1c2"),
        ("honey", "r2c1"),
        ("syrup", "r2c2"),
        ("thick_syrup", "r2c3"),
        ("frost", "r2c4"),
        ("frost", "r4c1"),
    ]
    assert level.objectives == (
        Objective(Goal.COLLECT, 15, "B"),
        layers("honey", 1),
        deliver("watermelon", 2),
        Objective(Goal.DESTROY, 1, element="stone"),
        Objective(Goal.MOSS),
        Objective(Goal.SCORE, 1500),
    )
    assert level.supplies == [Supply("watermelon", chance=0.16, total=1, shared=True)]
    assert set(level.flow.spawns) == {Cell(1, 0), *(Cell(0, col) for col in range(1, 5))}
    assert warned(result, "end bonus") and warned(result, "availableBoosters")
    assert any("unbreakable" in error for error in errors_in(level))


def test_collectables_leave_from_unbreakables_with_nothing_below():
    rows = ("#?*?", "????", "?###", "#._?")
    result = read(drawn(rows, fruit("Cherry", 1)))
    assert sorted(map(str, result.level.routes.exits)) == [
        *("r2c2", "r2c3", "r2c4", "r3c1", "r4c3", "r4c4")
    ]
    assert not result.level.supplies and result.level.rules.exits == "clear"


def test_two_collectables_share_the_chance_and_give_it_back():
    level = read(drawn(["???"] * 3, fruit("Cherry", 1), fruit("Watermelon", 1))).level
    # The kit takes 2 / 0.16 draws for both. Two supplies of p each take 1.5 / p.
    cherries, melons = level.supplies
    assert (cherries.chance, melons.chance * (1 - cherries.chance)) == pytest.approx(
        (0.12, 0.12), abs=0.001
    )
    assert (
        json.loads(write("candy-kit", replace(level, foreign={})).data)["collectableChance"] == 15
    )


def test_a_painted_run_is_no_error():
    result = read(drawn(("RRR?", "????", "????"), part("ReachScoreGoal", score=900)))
    assert not errors_in(result.level) and warned(result, "Painted runs", "r1c1, r1c2, r1c3")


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
    goals = CANDY["goals"] + [goal(element, dice.randint(0, 9)) for element in elements]
    goals.append(fruit("Cherry", dice.randint(1, 9)))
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
    for data in [CANDY, *(random_candy(dice) for _ in range(60))]:
        written = write("candy-kit", read(json.dumps(data)).level)
        assert (json.loads(written.data), written.warnings) == (data, ())


def test_edits_go_back_into_the_candy_kit():
    level = lift(read(candy()).level, Placed("frost", Cell(3, 0)))
    level = place(level, Placed("stone", Cell(0, 3)))
    objectives = layers("syrup"), layers("frost"), level.objectives[2]
    tiles = list(CANDY["tiles"])
    tiles[3] = part("SpecialBlockTile", type="Unbreakable", elementType="None")
    tiles[15] = tiles[15] | {"elementType": "None"}
    goals = [goal("Syrup1", 2), goal("Ice", 1), CANDY["goals"][2]]
    written = json.loads(write("candy-kit", replace(level, moves=30, objectives=objectives)).data)
    assert written == CANDY | {"limit": 30, "tiles": tiles, "goals": goals}


def released(key):
    """The sample, as the first release imported it."""
    return load(IMPORTS / "release" / f"{key}.json")


def moved(key, level):
    return adopted(level, KITS[key], "sample")


@BOTH
def test_a_level_that_the_release_imported_goes_back_and_can_move_to_the_preset(key):
    old, text = released(key), {"candy-kit": candy(), "jelly-garden": GARDEN}[key]
    written, new = write(key, old), moved(key, old).level
    assert read(written.data).level == read(text).level
    assert warned(written, "plays under other rules", "classic", key)
    assert replace(new, foreign={}) == replace(read(text).level, foreign={})
    assert (awaited_kit(old), awaited_kit(new)) == (key, None)
    assert write(key, new) == replace(written, warnings=())


def test_moving_to_the_preset_keeps_the_edits():
    old = released("candy-kit")
    edited = replace(
        old,
        moves=31,
        notes="mine",
        board=(".*?GB", *old.board[1:]),
        jelly={**old.jelly, Cell(2, 1): 2},
        objectives=(Objective(Goal.JELLY), old.objectives[2]),
    )
    new = moved("candy-kit", edited).level
    assert (new.moves, new.notes, new.board[0]) == (31, "mine", ".@?GB")
    assert new.objectives == (layers("honey"), layers("syrup"), deliver("watermelon", 2))
    assert list(map(new.needed, new.objectives)) == [1, 3, 2]  # thick syrup leaves syrup


@BOTH
def test_charges_that_the_kit_lacks_move_with_the_level(key):
    twins = PRESETS["saga"].with_charges(
        ChargeSort("wide", Effect(rows=3), turned="tall"),
        ChargeSort("tall", Effect(columns=3), turned="wide"),
    )
    fishing = Flow(spawns={Cell(0, 0): Spawn(supplies=(Supply(charge="fish", every=2),))})
    level = replace(PLAIN.under(twins), charges={Cell(1, 1): "wide"}, flow=fishing)
    moved = adopted(level, KITS[key], "sample").level
    assert moved.rulebook.charges.keys() - set(Charge) == {"fish", "wide", "tall"}
    assert moved.supplies == level.supplies


def test_stars_on_the_classic_scale_do_not_become_jelly_gardens_goal():
    old = replace(released("jelly-garden"), stars=(8000, 9000, 9500))
    written = write("jelly-garden", old)
    assert b"STARS 500/9000/9500" in written.data and warned(written, "first star", "unwinnable")
    assert moved("jelly-garden", old).level.objectives[-1] == FIRST_STAR


@BOTH
def test_a_level_of_our_own_goes_to_a_kit_and_back(key):
    level = replace(PLAIN, board=("?.?", "1#%", "???"), jelly={Cell(2, 0): 2}, locks={Cell(0, 0)})
    written, new = write(key, level), moved(key, level).level
    assert len(written.warnings) == 1 and warned(written, "other rules")
    assert write(key, new) == replace(written, warnings=())
    back = read(written.data).level
    assert replace(back, foreign={}, objectives=back.objectives[:1]) == replace(new, foreign={})


@BOTH
def test_a_measurement_under_other_rules_is_warned_of(key):
    level = moved(key, PLAIN).level
    richer = level.under(replace(level.rulebook, scoring=replace(level.rulebook.scoring, tile=50)))

    def told(written, measured):
        certificate = replace(FULL.certificate, play_hash=play_hash(measured))
        return warned(write(key, replace(written, certificate=certificate)), "measured under other")

    assert told(PLAIN, PLAIN) and told(level, PLAIN) and told(richer, richer)
    assert not told(level, level)


@BOTH
def test_what_a_kit_cannot_hold_is_warned_of(key):
    written = write(key, replace(FULL, objectives=PLAIN.objectives))
    for words in ("queues", "bonus", "weights", "r3c5", "r2c1", "fall through", "certificate"):
        assert warned(written, words)


@BOTH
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
    assert (level.moves, len(level.kinds), level.rulebook) == (15, 6, COOKIE_CRUNCH)
    assert level.objectives == (Objective(Goal.SCORE, 1500),)
    assert "tiles[#1][#1]" in refusal(read, sample("cookie-crunch.json").replace("[0,", "[2,"))
