import shutil
from dataclasses import replace

import pytest

from tilewright.engine.certificate import BotSpec
from tilewright.levels import load_pack, save
from tilewright.levels.pack import TargetCurve
from tilewright.solver import simulate
from tilewright.solver.campaign.diff import diff
from tilewright.solver.learning.policy.file import save_policy
from tilewright.solver.learning.policy.networks import Network

from support.lab import untrained
from support.packs import STANDING_RUN, edit_level, quick_level, quick_pack


@pytest.fixture
def old(tmp_path):
    return quick_pack(tmp_path / "old", 5, curve=None)


@pytest.fixture
def new(old, tmp_path):
    return load_pack(shutil.copytree(old.folder, tmp_path / "new"))


def told(found):
    return [(change.kind, change.row.name, *change.edits) for change in found.changes]


def test_a_copy_has_no_changes(old, new):
    found = diff(old, new)
    assert (found.changes, found.settings, str(found)) == ([], [], "5 unchanged")


def test_one_move_is_told_once(old, new):
    moved = replace(new, entries=(*new.entries[1:], new.entries[0]), name="Other")
    found = diff(old, moved)
    assert told(found) == [("changed", "Level 1", "moved from 1 to 5")]
    assert found.settings == ["name: Quick → Other"]


def test_levels_are_followed_through_new_names_and_files(old, new):
    edit_level(new.path_of(0), name="Opening")
    new.path_of(1).unlink()
    new.path_of(2).rename(new.path_of(1))
    save(quick_level(7, "Newcomer"), new.path_of(2))
    found = diff(old, new)
    assert told(found) == [
        ("changed", "Opening", 'name "Level 1" → "Opening"'),
        ("changed", "Level 3", "file 3.json → 2.json"),
        ("added", "Newcomer", "7 red hexagon in 9 moves"),
        ("removed", "Level 2", "32 red hexagon in 9 moves"),
    ]
    assert not any(change.effect for change in found.changes)


def test_a_change_of_play_is_measured_on_the_same_seeds(old, new):
    edit_level(new.path_of(3), moves=25)
    (change,) = diff(old, new, plays=200).changes
    rates = [simulate(pack.level(3), plays=200, bot="greedy").win_rate for pack in (old, new)]
    assert change.edits == ("9 moves → 25 moves",)
    assert [change.effect.before.win_rate, change.effect.after.win_rate] == rates
    assert change.effect.lost == 0  # more moves lose no seed that was won
    assert change.effect.interval[0] > 0


def test_levels_that_cannot_be_played_are_told_without_an_effect(old, new):
    edit_level(new.path_of(0), board=STANDING_RUN)
    new.path_of(1).write_text("[", encoding="utf-8")
    broken, unreadable = diff(old, new, plays=10).changes
    assert (broken.edits, broken.effect) == (("board: 3 cells",), None)
    assert unreadable.edits[0].startswith("unreadable: ")


def test_an_old_version_that_the_new_policy_does_not_fit_is_told_without_an_effect(old, new):
    edit_level(new.path_of(0), board=("?????",) * 5)
    save_policy(untrained(Network.VECTOR, [new.level(0)]), new.folder / "small.policy")
    (change,) = diff(old, replace(new, bot=BotSpec("small.policy")), plays=10).changes
    assert (change.edits, change.effect) == (("board 6x6 → 5x5",), None)
    with pytest.raises(ValueError, match="no bot named"):
        diff(old, replace(new, bot=BotSpec("nobody")), plays=10)


def test_targets_that_round_alike_are_told_apart(old):
    before, after = (replace(old, curve=TargetCurve(rate, rate, 0)) for rate in (0.746, 0.754))
    assert diff(before, after).changes[0].edits == ("target 74.6% → 75.4%",)
