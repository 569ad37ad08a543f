import json
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Level, Placed, place
from tilewright.engine.elements import MAX_REACH, Made, Making
from tilewright.engine.flow import Flow, Portal, Spawn, Supply
from tilewright.engine.level import CoreSupply, Goal, Objective, Refill
from tilewright.engine.placing import lift, tidy
from tilewright.engine.spawning import with_spawn
from tilewright.levels import FileError
from tilewright.levels.formats import WRITABLE, read_data
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.formats.saga.kept import number_of, place_of
from tilewright.levels.level_file import dumps, loads
from tilewright.levels.origin import episode_of

from support.saga import record

SWIRLS = Supply("sponge", every=2, keep=3, shared=True)
CARGO = Supply("core", keep=1, every=4, restarts=True, most=2, total=2, shared=True)


def read(data):
    return read_data(json.dumps(data), "sample")[0].level


def write(level):
    done = WRITABLE["saga"].write(level, None)
    return json.loads(done.data), done.warnings


def at(level, x, y):
    return [(one.element, one.hits) for one in level.at(Cell(y, x))]


def changes(before, after):
    """The fields that differ, with each cell under its (x, y)."""
    old, new = (
        {name: it for name, it in data.items() if name != "tileMap"}
        | {(x, y): it for y, row in enumerate(data["tileMap"]) for x, it in enumerate(row)}
        for data in (before["gameData"], after["gameData"])
    )
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}


def test_the_board():
    level = read(record())
    assert level.board[1:7] == (
        ".??B???..",
        ".??R??Y..",
        ".3%@@??..",
        ".@?@@??..",
        ".?_@??...",
        ".??*???..",
    )
    assert (level.rows, level.cols, level.moves, level.stars) == (9, 9, 24, (3000, 9000, 15000))
    assert (level.name, episode_of(level), level.lost) == ("Level 22", 3, ())
    assert (level.kinds, level.refill.weights) == ("ROYGBP", {"R": 0, "Y": 0})
    assert level.charges == {Cell(2, 3): "row_beam"}
    assert at(level, 2, 2) == [("jelly", 2), ("lock", 1)]
    assert at(level, 1, 4) == [("sponge", 1), ("husk", 2)]
    assert at(level, 5, 4) == [("key", 1), ("chest", 3)]
    assert at(level, 6, 2) == [("timer", 30)]
    assert {
        Placed("arsenal", Cell(3, 3), 2, size=(2, 2)),
        Placed("gate", Cell(3, 5), size=(1, 2), until=Objective(Goal.COLLECT, 12, "B")),
        Placed.between("wall", Cell(2, 4), Cell(3, 4)),
        Placed.between("fence", Cell(4, 4), Cell(5, 4), 3),
    } <= set(level.placed)
    assert level.makes == {"workshop": Making("sponge", 1, 2, MAX_REACH, (Made("crate", 2),))}
    assert level.objectives == (
        Objective(Goal.CORES, 3),
        Objective(Goal.LAYERS, 3, element="crate"),
        Objective(Goal.COLLECT, 1, "R"),
    )


def test_the_flow():
    level = read(record({(1, 1): "002", (2, 4): "005028002"}))
    only = dict.fromkeys("OYGP", 0) | {"R": 1, "B": 1}
    assert level.routes.spawns == {
        Cell(1, 2): Spawn(supplies=(SWIRLS,)),
        Cell(1, 3): Spawn(supplies=(CARGO,)),
        Cell(1, 4): Spawn(),
        Cell(1, 5): Spawn(supplies=(CARGO, SWIRLS)),  # with no list, it lists everything
        Cell(1, 6): Spawn(weights=only),
        Cell(4, 2): Spawn(tiles=False, supplies=(SWIRLS,)),
    }
    assert level.flow.exits == {Cell(6, col) for col in (1, 2, 4, 5, 6)}
    assert level.flow.portals == (Portal(Cell(4, 6), Cell(6, 6)),)
    assert level.flow.conveyors == {Cell(5, 4): Cell(5, 5), Cell(5, 5): Cell(5, 4)}


@pytest.mark.parametrize(
    ("least", "most", "density", "pace"),
    [
        (0, 0, 0, {"keep": 1}),
        (1, 3, 0, {"keep": 3}),
        (2, 2, 5, {"keep": 2}),
        (0, 0, 5, {"keep": 1, "every": 5, "restarts": True}),
    ],
)
def test_when_an_ingredient_is_due(least, most, density, pace):
    fields = {"numIngredientsOnScreen": least, "maxNumIngredientsOnScreen": most}
    level = read(record(ingredientSpawnDensity=density, **fields))
    assert Supply("core", total=2, shared=True, **pace) in level.supplies


def test_two_colours_get_a_third_that_never_falls():
    plain = [["005026002"] * 3, ["002"] * 3, ["002"] * 3]
    level = read(
        {"tileMap": plain, "moveLimit": 5, "gameModeName": "Classic moves"}
        | {"numberOfColours": 2, "preferredColors": [4, 5], "scoreTargets": [70, 80, 90]}
    )
    assert (level.kinds, level.refill.weights) == ("RYB", {"B": 0})
    assert level.objectives == (Objective(Goal.SCORE, 70),)


def test_of_two_walls_on_an_edge_the_stronger_stays():
    level = read(record({(1, 5): "002110", (1, 6): "002164", (1, 1): "005026002088"}))
    assert Placed.between("iron_wall", Cell(5, 1), Cell(6, 1)) in level.walls
    assert Placed.between("wall", Cell(1, 0), Cell(1, 1)) in level.walls  # beside a hole


ORDERS = "_itemsToOrder"
ODDITIES = [
    ({}, {}, []),
    ({(1, 5): "001001002026", (2, 5): "", (1, 3): "002007006"}, {"later": [1.5, None]}, []),
    ({(1, 5): "018907", (6, 2): "018"}, {"pepperCandyExplosionTurns": 0}, []),
    ({}, {"portals": [[[0, 0, 14], [1, 1, 14]]], "scoreTargets": None, "gates": None}, []),
    ({}, {ORDERS: [{"item": 19, "quantity": 0}], "moveLimit": "24"}, []),
    ({(0, 3): "002111"}, {}, []),
    (
        {(0, 3): "002111"},
        {ORDERS: [{"item": 27, "quantity": 4}]},
        ["ordered walls on the board's rim"],
    ),
    ({(1, 5): "036057", (2, 5): "180017"}, {}, ["frog", "skull"]),
    ({(1, 5): "002140"}, {"gameModeName": "Rainbow Rapids"}, ["rainbow rapids"]),
    ({(1, 5): "777"}, {}, ["code 777"]),
    ({(4, 4): "002"}, {}, ["a part of a cake"]),
    ({(1, 5): "017019"}, {}, ["a second piece in a cell"]),
    ({(1, 5): "024003"}, {}, ["jelly under a permanent block"]),
    ({(1, 5): "019134"}, {}, ["a coat on a fixed block"]),
    ({}, {"gameModeName": "Jelly Time"}, ["mode 'Jelly Time'"]),
    ({}, {ORDERS: [{"item": 77, "quantity": 4}]}, ["order item 77"]),
    ({}, {"orlocks": [[5, 3, 2, 1, 30, 2]]}, ["frog"]),
    ({}, {"orlocks": []}, ["an order lock with no order"]),
    ({}, {"orlocks": [[5, 3, 9, 1, 2, 2]]}, ["an order lock that has no room"]),
    ({}, {"evilSpawnerElements": []}, ["a mixer that makes nothing"]),
    ({}, {"evilSpawnerInterval": 5}, ["a mixer's interval"]),
    ({}, {"evilSpawnerElements": [2, 99]}, ["mixer item 99"]),
    ({}, {"gates": [[[4, 5], [5, 5], [1], [0]]]}, ["a conveyor that does not close"]),
    ({}, {"colorWeightAdjustments": [[0, 2]]}, ["colour weights"]),
]


@pytest.mark.parametrize(("cells", "fields", "lost"), ODDITIES)
def test_a_loss_is_named_and_the_saved_level_goes_back_as_it_came(cells, fields, lost):
    source = record(cells, **fields)
    for given in (source, source["gameData"]):
        level = loads(dumps(read(given)))
        assert list(level.lost) == lost
        assert level.objectives
        data, warnings = write(level)
        assert json.dumps(data, sort_keys=True) == json.dumps(given, sort_keys=True)
        assert not warnings


def test_a_missing_cell_is_a_hole_and_stays_missing():
    source = record()
    del source["gameData"]["tileMap"][6][5:], source["gameData"]["tileMap"][8][:]
    assert read(source).board[6] == ".??*?...."
    assert write(read(source))[0] == source


def test_only_what_we_would_write_otherwise_is_kept():
    ours, _ = write(replace(read(record()), foreign={}))
    assert read(ours).foreign == {"saga": {"preset": True, "cells": [" ".join("=" * 9)] * 9}}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (record({(2, 1): "00x"}), "tileMap r2c3: '00x' is not text of three-digit codes"),
        (record(moveLimit=None), "moveLimit"),
        (record(numberOfColours=9), "numberOfColours"),
        (record(fishMax="some"), "fishMax"),
        (record(portals=[[1, 2]]), "portals"),
    ],
)
def test_a_bad_field_is_named(given, said):
    with pytest.raises(FileError, match=said):
        read(given)


def flowing(level, **changes):
    return replace(level, flow=replace(level.flow, **changes))


def holed(level, x, y):
    row = level.board[y]
    board = (*level.board[:y], f"{row[:x]}.{row[x + 1 :]}", *level.board[y + 1 :])
    return tidy(replace(level, board=board))


FISH = Supply(charge="fish", every=5, shared=True)
EDITS = {
    "budget": (lambda it: replace(it, moves=31), {"moveLimit": 31}),
    "stars": (lambda it: replace(it, stars=(1, 2, 3)), {"scoreTargets": [1, 2, 3]}),
    "jelly under the frog": (
        lambda it: place(it, Placed("jelly", Cell(5, 1), 2)),
        {(1, 5): "057036140004"},
    ),
    "a block": (lambda it: place(it, Placed("bale", Cell(2, 1), 4)), {(1, 2): "003132"}),
    "a bomb": (lambda it: place(it, Placed("timer", Cell(2, 5), 30)), {(5, 2): "018"}),
    "a wall given from below": (
        lambda it: lift(it, Placed.between("fence", Cell(4, 4), Cell(5, 4), 3)),
        {(4, 5): "002"},
    ),
    "a new wall": (
        lambda it: place(it, Placed.between("iron_fence", Cell(2, 1), Cell(2, 2), 2)),
        {(1, 2): "002003175"},
    ),
    "a spawner closed": (lambda it: with_spawn(it, Cell(1, 4), None), {(4, 1): "002"}),
    "a supply that a spawner with no list must not drop": (
        lambda it: with_spawn(it, Cell(1, 4), Spawn(supplies=(FISH,))),
        {(4, 1): "002005026128", (5, 1): "002005026027028", "fishSpawn": 5},
    ),
    "a portal": (
        lambda it: flowing(it, portals=(*it.flow.portals, Portal(Cell(6, 1), Cell(2, 5)))),
        {
            (1, 6): "002010011012",
            (5, 2): "002011013",
            "portals": [[[6, 4, 7], [6, 6, 7]], [[1, 6, 14], [5, 2, 14]]],
        },
    ),
    "no belt": (lambda it: flowing(it, conveyors={}), {"gates": []}),
    "a hole under a portal": (
        lambda it: flowing(holed(it, 6, 6), portals=()),
        {(6, 6): "000", (6, 4): "002", "portals": []},
    ),
    "a count": (
        lambda it: replace(it, objectives=(*it.objectives[:2], Objective(Goal.COLLECT, 8, "R"))),
        {
            ORDERS: [
                {"item": 30, "quantity": 2},
                {"item": 17, "quantity": 3},
                {"item": 1, "quantity": 8},
            ]
        },
    ),
    "colours": (
        lambda it: replace(it, refill=Refill(weights={"R": 0})),
        {"numberOfColours": 5, "preferredColors": [0, 1, 2, 3, 5]},
    ),
    "the mixer": (
        lambda it: replace(it, makes={"workshop": Making("amber", 1, 2, MAX_REACH)}),
        {"evilSpawnerElements": [10]},
    ),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_changes_only_its_own_part(name):
    edit, changed = EDITS[name]
    orders = [{"item": 30, "quantity": 2}, *record()["gameData"][ORDERS]]
    source = record({(1, 5): "057036140"}, **{ORDERS: orders})
    level = loads(dumps(edit(read(source))))
    data, warnings = write(level)
    assert (changes(source, data), warnings) == (changed, ())
    assert replace(read(data), foreign={}) == replace(level, foreign={})


def test_other_goals_are_another_mode():
    goals = (Objective(Goal.JELLY), Objective(Goal.FIRED, 4, charge="column_beam"))
    data = write(replace(read(record()), objectives=goals))[0]["gameData"]
    assert (data["gameModeName"], data[ORDERS]) == ("Jelly Order", [{"item": 8, "quantity": 4}])
    rapids = read(record(gameModeName="Rainbow Rapids Order"))
    data = write(replace(rapids, objectives=goals[:1]))[0]["gameData"]
    assert data["gameModeName"] == "Rainbow Rapids Jelly"


def test_a_first_mixer_gets_its_list():
    level = read(record({(3, 5): "002"}, evilSpawnerElements=[]))
    data, warnings = write(place(level, Placed("workshop", Cell(5, 3), 5)))
    assert (data["gameData"]["evilSpawnerElements"], warnings) == ([2], ())


def test_painting_over_the_frog_is_told():
    level = place(read(record({(1, 5): "036057"})), Placed("moss", Cell(5, 1)))
    data, warnings = write(level)
    assert data["gameData"]["tileMap"][5][1] == "009"
    assert warnings == ("An edit takes the place of the file's frog (r6c2).",)


def test_a_damaged_record_is_left_out():
    level = read(record())
    data, warnings = write(replace(level, foreign={"saga": {"fields": "{", "cells": ["x"] * 9}}))
    assert any("damaged" in it for it in warnings)
    assert read(data).placed == level.placed


CLASSIC = Level(
    ("T???", "?.#?", "2??%", "????"),
    seconds=60,
    kinds="RGBT",
    cores=CoreSupply(2, 1, (0,)),
    objectives=(Objective(Goal.CORES, 2), Objective(Goal.CRATES)),
)


def test_a_level_from_elsewhere_is_written_as_well_as_can_be():
    data, warnings = write(CLASSIC)
    assert [row[:5] for row in data["tileMap"][:4]] == [
        ["002059005026027", "002005026011012", "002005026", "002005026", "000"],
        ["002", "000", "000", "002", "000"],
        ["020", "002011013", "002", "009", "000"],
        ["002010", "002010", "002010", "002010", "000"],
    ]
    assert data["portals"] == [[[1, 0, 14], [1, 2, 14]]]
    assert (data["gameModeName"], data["ingredients"]) == ("Order Drop Down", [0, 2])
    assert (data[ORDERS], data["moveLimit"]) == ([{"item": 17, "quantity": 2}], 20)
    for word in ("teal wave", "written as holes", "no clock", "other rules", "stars"):
        assert any(word in it for it in warnings), word


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"board": ("?" * 10,) * 4}, "9 by 9"),
        ({"kinds": "ROYGBPT"}, "6 colours"),
        ({"flow": Flow(gravity="up")}, "only fall down"),
        ({"objectives": (Objective(Goal.LOCKS, 2),)}, "no mode"),
        ({"objectives": (*CLASSIC.objectives, Objective(Goal.JELLY))}, "no mode"),
    ],
)
def test_what_the_game_cannot_hold(change, said):
    with pytest.raises(CannotHold, match=said):
        write(replace(CLASSIC, **change))


def test_numbers_and_episodes():
    places = {1: (1, 1), 10: (1, 10), 20: (2, 10), 21: (3, 1), 35: (3, 15), 36: (4, 1)}
    assert {number: place_of(number) for number in places} == places
    assert [number_of(*it) for it in places.values()] == list(places)
