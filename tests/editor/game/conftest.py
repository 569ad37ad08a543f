from dataclasses import replace

import pytest

from tilewright.levels import save

from support.attempts import CONSERVATORY
from support.player import clock, open_game

__all__ = ["clock", "open_game"]


@pytest.fixture
def pack(tmp_path):
    """Three levels that one swap wins, with 180 points and two stars."""
    folder = tmp_path / "Glass house"
    folder.mkdir()
    for number in (1, 2, 3):
        level = replace(CONSERVATORY, name=f"<i>Room {number}", moves=2, stars=(60, 180, 500))
        save(level, folder / f"{number}.json")
    return folder
