from dataclasses import replace

from tilewright.editor.edits import inks, turn
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.inks import ChargeInk, SymbolInk
from tilewright.editor.features.painting.page.legal import Opening
from tilewright.engine import Cell
from tilewright.engine.charge import ChargeSort, Effect
from tilewright.engine.level import Level
from tilewright.engine.presets import PRESETS

SAGA, MODERN = PRESETS["saga"], PRESETS["modern"]
TILE, CRATE = Cell(0, 0), Cell(0, 1)
SMALL = Level(("R#G", "GBY", "YRB"), 9, rulebook=SAGA)


def test_a_charge_with_no_kind_is_its_cell_s_piece():
    def painted(level, ink):
        level = inks.paint(level, [TILE, CRATE], ink).level
        return level.board[0], dict(level.charges)

    assert painted(SMALL, ChargeInk("fish")) == ("R#G", {TILE: "fish"})
    assert painted(SMALL, ChargeInk("wheel")) == ("??G", {TILE: "wheel", CRATE: "wheel"})
    both = replace(SMALL, board=("R?G", *SMALL.board[1:]), charges={TILE: "fish", CRATE: "wheel"})
    assert painted(both, SymbolInk("B")) == ("BBG", {TILE: "fish"})
    assert not inks.erase(both, [TILE, CRATE], topmost=True).charges


def test_a_rotation_turns_any_charge_that_has_a_twin():
    book = SAGA.with_charges(
        ChargeSort("wide", Effect(rows=3), turned="tall"),
        ChargeSort("tall", Effect(columns=3), turned="wide"),
    )
    level = replace(SMALL, rulebook=book, charges={TILE: "wide", Cell(1, 1): "fish"})
    assert turn(level, Turn.CLOCKWISE).charges == {Cell(0, 2): "tall", Cell(1, 1): "fish"}
    assert turn(level, Turn.LEFT_RIGHT).charges == {Cell(0, 2): "wide", Cell(1, 1): "fish"}


def test_the_overlay_counts_taps_and_a_swap_of_two_charges_once():
    charges = {TILE: "burst", CRATE: "burst"}
    level = Level(("??G", "GBY", "YRB"), 9, rulebook=MODERN, charges=charges)
    assert str(Opening.of(level)).startswith("4 legal swaps and 2 taps")


def test_a_pasted_charge_is_added_or_left_out(bench, dialogs):
    bench.open_level(replace(SMALL, charges={TILE: "fish"}), "From")
    bench.commands.run("edit.copy")
    document = bench.open_level(Level(("???",) * 3, 9), "To")
    for answer, charges in (("Leave Out", {}), ("Add", {TILE: "fish"})):
        dialogs.answer(answer)
        bench.commands.run("edit.paste")
        assert "fish" in dialogs.shown[-1][1] and document.level.charges == charges
    assert document.level.rulebook.charges["fish"] == SAGA.charges["fish"]
