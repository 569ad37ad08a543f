"""The two bundled campaigns in the game."""

from PySide6.QtWidgets import QLabel

from tilewright.editor.game.screens import map as map_module
from tilewright.engine import Mode, Outcome
from tilewright.levels.bundled import campaign_folder, campaigns
from tilewright.solver import hint

from support.player import click, click_swap
from support.window import wait_until

FAIR, TRAIL = campaigns()


def test_the_fair_comes_first_and_the_trail_keeps_its_saves(open_game, pack):
    player = open_game(campaign_folder())
    player.window.director.play_level(Mode.CAMPAIGN, 0)
    player.move()
    player.quit()
    assert len(player.saves.run(Mode.CAMPAIGN, "bundled").route) == 1

    window = open_game().window
    home = window.home
    for shown, other, standing in (
        (FAIR, TRAIL, "0 of 60 done"),
        (TRAIL, FAIR, "Continue level 1"),
    ):
        wait_until(lambda name=shown.name: home.pack_name.text() == name)
        assert home.cards[Mode.CAMPAIGN].standing.text() == standing
        assert [each for each, offer in home.campaigns.items() if offer.isVisible()] == [other]
        click(home.campaigns[other])
    assert not any(offer.isVisible() for offer in open_game(pack).window.home.campaigns.values())


def test_the_map_previews_the_deal_once_the_rules_are_ready(open_game, monkeypatch):
    player, boards = open_game(), []
    monkeypatch.setattr(
        map_module.BoardPicture, "show_level", lambda _, level, seen: boards.append(seen.board)
    )
    engine = player.window.host.jobs.engine
    engine.ready = False
    player.choose(Mode.CAMPAIGN)
    assert set("".join(boards[-1])) == {".", "_"}
    engine.ready = True
    engine.became_ready.emit()
    click(player.window.map.play)
    assert boards[-1] == player.run.game.position.board


def test_the_end_bonus_is_seen_to_spend_the_moves_left(open_game):
    player = open_game()
    player.window.director.play_level(Mode.CAMPAIGN, 0)
    screen, game = player.window.game, player.run.game
    while game.outcome is Outcome.PLAYING:
        player.board.skip()
        click_swap(player.board, hint(game))
    spare = game.moves_left
    assert spare > 1 and screen.scoreboard.budget.text() == str(spare)
    while player.board.busy and not screen.news.text():
        player.board.advance(0.25)
    assert screen.news.text() == f"Done, with {spare} moves to spare!"
    assert player.board.busy and screen.scoreboard.budget.text() == "0"
    player.board.skip()
    assert player.result() == "Level won"
    player.answer("Next level")
    assert screen.scoreboard.budget.text() == str(player.run.game.level.moves)


def test_how_to_play_has_all_that_the_fair_holds(open_game):
    window = open_game().window
    click(window.home.guide)

    def texts():
        return {label.text() for label in window.guide.area.widget().findChildren(QLabel)}

    wait_until(lambda: "On the board" in texts())
    elements = {each.called().capitalize() for each in window.host.rulebook}
    assert texts() >= {*elements, "Acorn", "Portals", "Conveyors", "5. Propeller", "Bomb + bomb"}
