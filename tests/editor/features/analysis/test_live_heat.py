"""Heat maps over the board that is being painted."""

from dataclasses import replace

import pytest

from tilewright.editor.features.analysis.heat import measure
from tilewright.editor.features.analysis.heat.legend import Legend
from tilewright.editor.features.analysis.heat.live import OVERLAY, LiveHeat
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.frame.workbench import Page
from tilewright.engine.grid import Cell
from tilewright.solver.analysis.analyse import analyse
from tilewright.solver.analysis.places import Heat

from support.board import hold, let_go
from support.small_levels import JELLY, MIXED
from support.window import wait_engine, wait_until

PLAYS = 24


@pytest.fixture
def heat(bench, monkeypatch):
    monkeypatch.setattr(measure, "PLAYS", (8, PLAYS))
    wait_engine(bench)
    bench.commands.run("measure.pause")  # which resumes
    return bench.service(LiveHeat)


def shown(bench):
    wait_until(lambda: not bench.service(LiveHeat).busy)
    page = bench.service(Painting).page()
    return page.view.overlay(OVERLAY), page.findChild(Legend)


def test_each_map_is_the_analysiss(bench, heat):
    bench.open_level(MIXED)
    analysis = analyse(MIXED, plays=PLAYS)
    for each in Heat:
        bench.commands.run(f"view.heat.{each}")
        overlay, legend = shown(bench)
        assert (overlay.values if overlay else {}) == analysis.heat.get(each, {})
    bench.commands.run("view.heat.expired")
    assert legend.meaning.text() == "The level has none."
    bench.commands.run("view.heat.left")
    assert legend.element.count() == len(analysis.left) > 1
    for index, left in enumerate(analysis.left.values()):
        legend.element.setCurrentIndex(index)
        legend.element.activated.emit(index)
        assert shown(bench)[0].values == left.cells


def test_an_edit_marks_the_map_as_old_until_it_is_measured_again(bench, heat):
    document = bench.open_level(JELLY)
    bench.commands.run("view.heat.jelly")
    overlay, legend = shown(bench)
    assert set(overlay.values) == set(JELLY.jelly) and not overlay.stale
    assert legend.title.text() == "Where jelly survives" and legend.isVisible()
    board = bench.service(Painting).board()
    bench.commands.run("paint.ink.jelly")
    hold(board, Cell(0, 0))
    let_go(board, Cell(0, 0))
    assert board.overlay(OVERLAY).stale and legend.state.text() == "Before the edit…"
    overlay, _ = shown(bench)
    assert set(overlay.values) == {*JELLY.jelly, Cell(0, 0)} and not overlay.stale
    document.edit("Rename", replace(document.level, name="Pond"))
    assert not heat.busy and board.overlay(OVERLAY) == overlay


def test_no_map_is_left_where_none_is_measured(bench, heat):
    document = bench.open_level(JELLY)
    bench.commands.run("view.heat")
    board, (overlay, legend) = bench.service(Painting).board(), shown(bench)
    assert overlay is not None
    document.edit("Paint", replace(JELLY, board=("RRR???", *JELLY.board[1:])))
    assert shown(bench)[0] is None and "r1c1" in legend.meaning.text()
    bench.commands.run("measure.pause")
    document.edit("Paint", JELLY)
    assert shown(bench)[0] is None and legend.meaning.text().startswith("Paused")
    bench.commands.run("measure.pause")
    assert shown(bench)[0] == overlay

    other = bench.open_level(MIXED)
    assert board.overlay(OVERLAY) is None and shown(bench)[0] not in (None, overlay)
    bench.tabs.remove_document(other)
    assert shown(bench)[0] == overlay
    bench.tabs.current.show_page(Page.PLAY)
    assert not heat.busy and board.overlay(OVERLAY) is None
    bench.tabs.current.show_page(Page.PAINT)
    bench.commands.run("view.heat")
    assert shown(bench)[0] is None and legend.isHidden()
