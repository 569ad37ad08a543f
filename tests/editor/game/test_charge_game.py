"""A pack with charges of its own, in the game."""

import pytest
from PySide6.QtWidgets import QLabel

from tilewright.editor.game.dress import dressed
from tilewright.editor.ui.scoreboard.words import amount
from tilewright.engine import Cell, Level, Mode
from tilewright.engine.elements import Placed
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Goal, Objective
from tilewright.engine.presets import JELLY_GARDEN, MODERN
from tilewright.levels import save
from tilewright.levels.rulebook_file import PACK_RULEBOOK, save_rulebook
from tilewright.resources.art import piece_svg

from support.board import drag
from support.player import click, settle
from support.window import wait_until

BOARD = tuple(("ROYGBP" * 3)[2 * row :][:6] for row in range(6))
ROCKETS = Level(
    BOARD,
    9,
    rulebook=MODERN,
    charges={Cell(5, 2): "row_beam", Cell(5, 3): "column_beam", Cell(0, 0): "row_beam"},
    objectives=(Objective(Goal.PAIRS, 9, charge="row_beam"),),
)


def begin(open_game, folder):
    player = open_game(folder)
    player.window.director.play_level(Mode.CAMPAIGN, 0)
    return player


def test_taps_and_drags_are_saved_as_made_and_the_guide_is_the_levels(open_game, tmp_path):
    save(ROCKETS, tmp_path / "1.json")
    player = begin(open_game, tmp_path)
    for places in (["r1c1"], ["r6c4", "r6c3"]):
        drag(player.board, *places)
        settle(player.board)
    position = player.run.game.position
    assert player.window.game.scoreboard.objectives.rows[0].count.text() == "1 / 9"
    player.quit()

    player = open_game(tmp_path)
    click(player.window.home.guide)
    told = {"5. Propeller", "Rocket + rocket", "Hits the 9x9 around it."}
    wait_until(lambda: told <= {it.text() for it in player.window.guide.findChildren(QLabel)})
    player.window.director.play_level(Mode.CAMPAIGN, 0)
    assert list(map(str, player.run.attempt.route)) == ["r1c1", "r6c4-r6c3"]
    assert player.board.position == position


def test_a_run_lasts_for_the_seconds_that_it_gains(open_game, tmp_path):
    level = Level(
        ("RRGY", "BYRG", "GBYB"),
        seconds=10,
        rulebook=JELLY_GARDEN,
        elements=(Placed("clock", Cell(0, 0)),),
        objectives=(Objective(Goal.SCORE, 10**6),),
    )
    save(level, tmp_path / "1.json")
    player = begin(open_game, tmp_path)
    player.answer("Start")
    player.move("r1c3-r2c3")
    player.run.spend(12)
    assert (player.run.over, player.run.seconds_left) == (False, 3)
    player.run.spend(3)
    assert player.run.over


def test_the_modes_that_play_by_classic_show_its_charges(open_game, tmp_path):
    (tmp_path / "rules").mkdir()
    save_rulebook(MODERN, tmp_path / PACK_RULEBOOK)
    save(ROCKETS, tmp_path / "1.json")
    cards = open_game(tmp_path).window.home.cards
    assert cards[Mode.ENDLESS].emblem._svg == piece_svg("P", charge="prism")
    assert cards[Mode.TIMED].emblem._svg == piece_svg("O", charge="row_beam")
    assert cards[Mode.DAILY].emblem._svg == piece_svg("Y", charge="burst")


def test_a_packs_looks_never_change_how_a_charge_plays():
    level = Level(BOARD, 9)
    assert play_hash(dressed(level, MODERN)) == play_hash(level)


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        (Objective(Goal.CHARGES, 9), "2 charges"),
        (Objective(Goal.FIRED, 9, charge="row_beam"), "2 rockets fired"),
        (Objective(Goal.PAIRS, 9, charge="burst", partner="burst"), "2 bomb + bomb pairs"),
    ],
)
def test_what_is_still_needed_names_the_charges(objective, words):
    assert amount(ROCKETS, objective, 2) == words
