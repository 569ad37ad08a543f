"""A level's own list of what is made, the later settings of a supply, and walls beside holes."""

from dataclasses import replace

from tilewright.editor.edits import patches
from tilewright.editor.edits.inks import ElementInk
from tilewright.editor.edits.shapes import Area
from tilewright.editor.edits.walls import lay_walls, outline
from tilewright.editor.features.painting import stamps
from tilewright.editor.features.properties.makers import Makers
from tilewright.editor.frame.documents.fitting import fit, named_by, refit
from tilewright.engine import Cell, Level
from tilewright.engine.elements import Made, Making, Placed
from tilewright.engine.flow import Flow, Spawn, Supply
from tilewright.engine.grid import Swap
from tilewright.engine.placing import place
from tilewright.engine.presets import PRESETS

from support.board import click, pick

SAGA = PRESETS["saga"]
BARE = Level(("?????",) * 4, 9, rulebook=SAGA)
OWN = Making("bale", 4, reach=30, then=(Made("barrel", 2),))
WORKS = replace(place(BARE, Placed("workshop", Cell(1, 1))), makes={"workshop": OWN})
PATCH = patches.Patch.lift(WORKS, Area.at(Cell(1, 1), 2, 2))


def test_the_section_shows_only_with_a_maker_and_sets_what_it_makes(easel):
    document = easel.bench.open_level(BARE)
    section = easel.bench.panels.show("level").findChild(Makers)
    assert section.isHidden()
    document.edit("Paint", replace(WORKS, makes={}))
    assert not section.isHidden() and section.reset.isHidden()
    section.turns.add.click()
    pick("barrel")
    section.turns.hits[1].setValue(3)
    section.amount.setValue(2)
    assert easel.level.makes == {"workshop": Making("sponge", 1, 2, 30, (Made("barrel", 3),))}
    section.turns.removers[0].click()
    assert easel.level.makes == {"workshop": Making("barrel", 3, 2, 30)}
    section.reset.click()
    assert not easel.level.makes


def test_a_stamp_brings_its_list_to_a_level_that_has_no_such_maker():
    patch = stamps.loads(stamps.dumps(stamps.Stamp("works", PATCH)), "stamp").patch
    assert patches.place(BARE, patch, Cell(0, 0)).level.makes == {"workshop": OWN}
    assert not patches.place(replace(WORKS, makes={}), patch, Cell(2, 3)).level.makes
    assert not patches.Patch.lift(WORKS, Area.at(Cell(2, 2), 2, 2)).level.makes


def test_a_list_is_fitted_to_a_rulebook_and_comes_back():
    assert named_by(WORKS) == {"workshop", "bale", "barrel"}
    less = SAGA.without("barrel").with_elements(replace(SAGA["bale"], hits=2))
    fitted = fit(WORKS, less)
    assert fitted.makes == {"workshop": Making("bale", 2, reach=30)}
    assert refit(replace(fitted, moves=5), WORKS, fitted) == replace(WORKS, moves=5)
    assert not fit(WORKS, SAGA.without("workshop")).makes


def test_a_supply_offers_the_settings_that_suit_it_and_drops_the_others(easel):
    flow = Flow(spawns={Cell(0, 0): Spawn(supplies=(Supply(charge="row_beam", every=2),))})
    easel.bench.open_level(replace(BARE, flow=flow))
    easel.keys("Shift+I")
    click(easel.view, "r1c1")
    card = easel.bench.panels.widget("spawn").section.cards[0]
    assert card.wraps.isHidden()
    card.either_way.click()
    card.restarts.click()
    assert easel.level.supplies == [
        Supply(charge="row_beam", every=2, either_way=True, restarts=True)
    ]
    card.what.showPopup()
    pick("husk")
    card.wraps.click()
    card.counts["every"].setValue(0)
    assert easel.level.supplies == [Supply("husk", wraps=True)]


def test_a_wall_lies_beside_a_hole_but_an_outline_leaves_that_edge_bare():
    level = replace(BARE, board=("?..??", *BARE.board[1:]))
    edges = [Swap.parse(each) for each in ("r1c1-r1c2", "r1c2-r1c3")]
    painted = lay_walls(level, ElementInk.fresh(SAGA["fence"]).model, edges).level
    assert [one.edge for one in painted.walls] == edges[:1]
    assert outline(level, [Cell(0, 0)]) == [Swap.parse("r1c1-r2c1")]
