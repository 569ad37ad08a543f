import shutil
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLabel

from tilewright.editor.ui.scoreboard.words import amount
from tilewright.engine import Cell, Level
from tilewright.engine.charge import Charge
from tilewright.engine.elements import Element, Placed
from tilewright.engine.level import Goal, Objective
from tilewright.engine.mode import Mode
from tilewright.engine.palette import Look, Picture
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import save
from tilewright.levels.attempts import read_log
from tilewright.levels.catalogue import catalogue
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path, save_rulebook

from support.player import click
from support.window import wait_until

CYAN = Picture(
    "cyan.svg",
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
    b'<rect width="1" height="1" fill="#00ffff"/></svg>',
)
FUSE = Element(
    "fuse",
    "block",
    name="<b>lit fuse",
    hits=9,
    after_move="counts_down",
    hurt_by=["count"],
    until=Objective(Goal.SCORE, 10**6),
    pictures=[CYAN],
)
CORNER = Cell(6, 0)


@pytest.fixture(params=["folder", "zip"])
def harbour(request, tmp_path):
    """One level, which a fuse that is out of reach ends after two moves."""
    folder = tmp_path / "Harbour"
    rulebook = replace(
        CLASSIC.with_elements(FUSE, catalogue()["egg"]),
        name="Harbour Tales",
        kinds={"R": Look("buoy", picture=CYAN)},
    ).with_charges(replace(CLASSIC.charges[Charge.BURST], name="depth charge"))
    save_rulebook(rulebook, pack_rulebook_path(folder))
    level = Level(
        ("?" * 7,) * 7,
        moves=20,
        objectives=(Objective(Goal.COLLECT, 900, "R"),),
        rulebook=load_rulebook(pack_rulebook_path(folder)),
    )
    save(place(level, Placed("fuse", CORNER, 2)), folder / "1.json")
    if request.param == "zip":
        return type(folder)(shutil.make_archive(str(folder), "zip", folder))
    return folder


def colour_at(board, cell):
    point = board.cell_rect(cell).center().toPoint() * board.devicePixelRatioF()
    return board.grab().toImage().pixelColor(point).name()


def test_a_game_under_a_rulebook_resumes_with_its_pictures_and_ends_in_its_words(
    open_game, harbour
):
    first = open_game(harbour)
    first.choose(Mode.CAMPAIGN)
    click(first.window.map.play)
    first.move()
    reached = first.run.game.position
    first.quit()

    player = open_game(harbour)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    board = player.board
    assert (board.position, colour_at(board, CORNER)) == (reached, "#00ffff")
    tip = board.tip_at(board.cell_rect(CORNER).center().toPoint())
    assert tip.startswith("<b>lit fuse with 1 move left\n")
    player.move()
    assert player.result() == "The <b>lit fuse ran out"
    (attempt,) = read_log(player.saves.folder / "attempts.jsonl").attempts
    assert (attempt.outcome, attempt.level.rulebook["fuse"].rules()) == ("expired", FUSE.rules())


def test_the_title_the_guide_and_the_score_modes_are_the_studios(open_game, harbour):
    player = open_game(harbour)
    window = player.window
    assert window.home.title.text() == "Harbour Tales"
    click(window.home.guide)

    def texts():
        return [label.text() for label in window.guide.findChildren(QLabel) if label.isVisible()]

    wait_until(lambda: "<b>lit fuse" in texts())
    assert "2. Depth charge" in texts()
    assert any("counts down" in text for text in texts())
    assert not {"Egg", "Crate"} & set(texts())  # in the rulebook, but in no level

    window.guide.left.emit()
    player.choose(Mode.ENDLESS)
    board = player.board
    buoy = next(cell for cell in board.level.cells() if board.position[cell] == "R")
    assert colour_at(board, buoy) == "#00ffff"


@pytest.mark.parametrize(
    ("element", "measure", "one", "two"),
    [
        ("colour_box", Goal.DESTROY, "1 colour box", "2 colour boxes"),
        ("jelly", Goal.LAYERS, "1 jelly layer", "2 jelly layers"),
        ("berry", Goal.DELIVER, "1 berry", "2 berries"),
        ("mailbox", Goal.YIELD, "1 letter", "2 letters"),
        ("carpet", Goal.COVER, "1 cell of carpet", "2 cells of carpet"),
    ],
)
def test_what_is_still_needed_is_put_in_the_elements_words(element, measure, one, two):
    level = Level(("???",) * 3, 5, rulebook=catalogue())
    assert [amount(level, Objective.on(element, measure, 9), n) for n in (1, 2)] == [one, two]
