from dataclasses import replace

from PySide6.QtCore import Qt

from tilewright.editor.game.progress import Progress
from tilewright.editor.game.screens import trail as trail_module
from tilewright.editor.game.screens.trail_plan import BANNER, ROW, TrailPlan
from tilewright.engine.mode import Mode
from tilewright.levels.pack import Entry, Episode, load_pack, save_pack
from tilewright.levels.pack.tiers import Tier

from support.attempts import WINNING_SWAP


def test_each_episode_begins_a_row_and_an_empty_one_has_no_place():
    plan = TrailPlan(7, {"a": range(5), "b": range(5, 5), "c": range(5, 7)}, columns=3)
    places = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (2, 0), (2, 1)]
    assert [plan.place(index) for index in range(7)] == places
    assert plan.height == 2 * BANNER + 3 * ROW
    assert [plan.nearest(1, 0), plan.nearest(2, 2)] == [4, 6]
    assert TrailPlan(7, {}, columns=3).height == 3 * ROW


def watch(monkeypatch, name):
    calls = []
    monkeypatch.setattr(trail_module, name, lambda *args: calls.append(args))
    return calls


def test_the_map_shows_episodes_progress_and_hard_levels(open_game, pack, monkeypatch):
    episodes = Episode("<b>Porch", pattern=(Tier.NORMAL, Tier.VERY_HARD)), Episode("Attic")
    entries = [Entry(f"{n}.json", episode=episodes[n // 3].name) for n in (1, 2, 3)]
    save_pack(replace(load_pack(pack), episodes=episodes, entries=tuple(entries)))
    player = open_game(pack)
    level_map = player.window.map
    player.choose(Mode.CAMPAIGN)
    assert (level_map.episode.text(), level_map.tier.isVisible()) == ("<b>Porch", False)
    level_map.play.click()
    player.move(WINNING_SWAP)
    player.result()
    level_map.show_mode(Mode.CAMPAIGN)
    assert (level_map.tier.text(), level_map.tier.isHidden()) == ("Very hard level", False)
    banners, marks = watch(monkeypatch, "paint_banner"), watch(monkeypatch, "paint_hard_mark")
    level_map.trail.grab()
    assert [call[3:] for call in banners[-2:]] == [
        ("<b>Porch", "1 of 2 done   ★ 2", 0.5),
        ("Attic", "0 of 1 done   ★ 0", 0),
    ]
    assert {call[2] for call in marks} == {Tier.VERY_HARD}


def test_a_long_pack_paints_only_what_is_in_view(open_game, pack, monkeypatch, qtbot):
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    trail, shown = player.window.map.trail, player.window.map.progress
    episodes = tuple(Episode(f"E{n}", pattern=(Tier.HARD,)) for n in range(700))
    entries = tuple(Entry(f"{n}.json", episode=f"E{n * 700 // 10_000}") for n in range(10_000))
    long = replace(shown.pack, episodes=episodes, entries=entries)
    player.window.map.progress = Progress(long, Mode.RELAXED, player.window.map._host.saves)
    trail.show_progress(player.window.map.progress, 5000)
    qtbot.keyClick(trail, Qt.Key.Key_Up)
    assert long.entries[trail.index].episode == "E349"
    banners, marks = watch(monkeypatch, "paint_banner"), watch(monkeypatch, "paint_hard_mark")
    trail.grab()
    assert "E350" in [call[3] for call in banners] and len(banners) < 6
    assert 10 < len(marks) < 80
    assert 0 < trail.centre_of(trail.index).y() < trail.height()
