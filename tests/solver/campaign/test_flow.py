"""Packs whose levels have flow."""

import shutil
from dataclasses import replace

import pytest

from tilewright.engine import Cell, Flow, Placed, Portal, Spawn, Supply
from tilewright.engine.level import Rules
from tilewright.levels import load_pack, save
from tilewright.solver.campaign import flow_changes
from tilewright.solver.campaign.diff import diff
from tilewright.solver.campaign.export.legend import legend
from tilewright.solver.campaign.rows import read_rows
from tilewright.solver.campaign.traits import elements_of, layout_of, near_duplicates

from support.mill import MILL, WALLS
from support.packs import edit_level, quick_level, quick_pack

OPEN = quick_level()
cell = Cell.parse


def flowing(**parts):
    return replace(OPEN, flow=Flow(**parts))


def spawning(name, *queue, **settings):
    return flowing(spawns={cell(name): Spawn(*queue, **settings)})


def walled(*edges):
    walls = (Placed.between("wall", *map(cell, edge.split("-"))) for edge in edges)
    return replace(OPEN, rulebook=WALLS, elements=tuple(walls))


@pytest.fixture
def pack(tmp_path):
    pack = quick_pack(tmp_path / "pack", 2)
    save(MILL, pack.path_of(1))
    return pack


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (OPEN, flowing(gravity="left"), ["gravity down → left"]),
        (
            flowing(currents={cell("r1c1"): "left", cell("r2c1"): "left"}),
            flowing(currents={cell("r2c1"): "right", cell("r2c2"): "right"}),
            ["r2c1, r2c2: current going right", "r1c1: no current"],
        ),
        (OPEN, spawning("r3c3", "RG"), ["r3c3: spawn point added", "r3c3: queue none → 'RG'"]),
        (spawning("r3c3"), OPEN, ["r3c3: spawn point removed"]),
        (OPEN, spawning("r1c1", tiles=False), ["r1c1: spawn point removed"]),
        (spawning("r1c1", tiles=False), OPEN, ["r1c1: spawn point added"]),
        (OPEN, spawning("r1c1", weights={"R": 2}), ["r1c1: weights the level's → R=2"]),
        (
            OPEN,
            spawning("r1c1", tiles=False, supplies=(Supply("core", every=3, total=5),)),
            [
                "r1c1: draws no tiles at random",
                "r1c1: dispenses nothing → cores (one every 3 moves, 5 in all)",
            ],
        ),
        (OPEN, flowing(exits={cell("r6c1")}), ["exits by default → r6c1"]),
        (flowing(exits=set()), OPEN, ["exits none → by default"]),
        (
            flowing(portals=[Portal(cell("r6c1"), None)]),
            flowing(portals=[Portal(cell("r6c1"), cell("r1c2"))]),
            ["portals removed: r6c1 > ?", "portals added: r6c1 > r1c2"],
        ),
        (
            OPEN,
            flowing(conveyors={Cell(0, col): Cell(0, (col + 1) % 3) for col in range(3)}),
            ["conveyors added: r1c1:r1c3 > r1c1"],
        ),
        (MILL, MILL, []),
    ],
)
def test_a_change_of_flow_is_told_in_words(old, new, said):
    assert list(flow_changes.changes(old, new)) == said


def test_a_diff_tells_of_walls_and_rules_once(pack, tmp_path):
    new = load_pack(shutil.copytree(pack.folder, tmp_path / "new"))
    flow, rules = replace(MILL.flow, exits=None), replace(MILL.rules, draws="weighted")
    edit_level(new.path_of(1), elements=MILL.elements[1:], flow=flow, rules=rules)
    (change,) = diff(pack, new, plays=10).changes
    assert change.edits == (
        "walls: 2 → 1 on the board",
        "exits r6c4, r6c5, r6c6 → by default",
        "rules.draws no_runs → weighted",
    )


def test_the_parts_of_flow_are_among_what_a_player_learns():
    assert {"portals", "conveyors", "dispensers", "walls", "sacks"} <= set(elements_of(MILL))
    assert elements_of(flowing(gravity="up")) == ("turned gravity",)
    assert elements_of(replace(OPEN, rules=Rules(opening="settled"))) == ("settled opening",)


def test_flow_sets_levels_apart_but_not_from_their_mirror_images():
    def row_going(way, row):
        return flowing(currents={Cell(row, col): way for col in range(6)})

    levels = [
        *(OPEN, flowing(gravity="up"), flowing(gravity="left"), row_going("left", 5)),
        *(row_going("left", 4), walled("r1c1-r1c2", "r2c1-r2c2"), walled("r1c1-r2c1", "r1c2-r2c2")),
        *(flowing(gravity="right"), row_going("right", 5), walled("r1c5-r1c6", "r2c5-r2c6")),
    ]
    assert near_duplicates(list(map(layout_of, levels))) == {7: 2, 8: 3, 9: 5}


def test_the_legend_explains_flow_where_a_pack_has_it(pack):
    entries = {entry.name: entry for entry in legend(read_rows(pack))}
    assert "stops swaps" in entries["wall"].text
    assert [row.number for row in entries["portals"].rows] == [2]
    assert "turned gravity" not in entries
