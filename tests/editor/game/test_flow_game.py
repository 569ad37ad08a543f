from dataclasses import replace

from PySide6.QtWidgets import QLabel

from tilewright.engine.level import Rules
from tilewright.engine.mode import Mode
from tilewright.levels import save

from support.player import click, settle
from support.waterworks import at, flowing, waterworks
from support.window import wait_until

SETTLING = replace(
    waterworks(), board=("RRR?.????", *waterworks().board[1:]), rules=Rules(opening="settled")
)


def start(open_game, folder):
    player = open_game(folder)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    return player


def test_a_level_with_flow_plays_its_opening_once_and_resumes(open_game, tmp_path):
    save(SETTLING, tmp_path / "1.json")
    first = start(open_game, tmp_path)
    assert first.board.busy and first.board.position.board[0].startswith("RRR")
    settle(first.board)
    assert first.board.position.score >= 60
    for _ in range(3):
        first.move()
    reached = first.run.game.position
    first.quit()
    player = start(open_game, tmp_path)
    assert (player.board.busy, player.board.position) == (False, reached)


def test_the_clock_waits_for_the_opening(open_game, tmp_path, clock):
    save(replace(SETTLING, moves=None, seconds=60), tmp_path / "1.json")
    player = start(open_game, tmp_path)
    player.answer("Start")
    clock.advance(5)
    settle(player.board)
    clock.advance(2)
    player.window.game.pause()
    assert player.run.seconds_left == 58


def test_a_fault_is_told_and_the_guide_explains_the_flow(open_game, tmp_path):
    save(flowing(portals=((at("r5c1"), None),)), tmp_path / "1.json")
    save(SETTLING, tmp_path / "2.json")
    player = open_game(tmp_path)

    def texts(widget):
        return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]

    click(player.window.home.guide)
    explained = {"Portals", "Conveyors", "Dispensers", "Fence", "Settled opening"}
    wait_until(lambda: explained <= set(texts(player.window.guide)))
    player.window.guide.left.emit()
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    assert any("the portal at r5c1 has no exit" in text for text in texts(player.sheet))
