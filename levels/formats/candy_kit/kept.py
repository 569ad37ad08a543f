"""What a level keeps of the kit's file."""

from typing import Any

import msgspec

from tilewright.engine.level import Level
from tilewright.levels.formats import kits
from tilewright.levels.formats.candy_kit import goals, tiles
from tilewright.levels.formats.candy_kit.names import NAMESPACE, Part, intact

KEY = "candy-kit"


class Kept(msgspec.Struct, omit_defaults=True):
    """Each part is written again for as long as it still means what the level has."""

    preset: bool = False  # it was read under the kit's preset, or has been moved to it
    id: int | None = None
    id_is_file_number: bool = False  # then it follows that, if the pack is put in another order
    namespace: str = NAMESPACE
    colours: list[str] = []
    scores: list[int] = []
    chance: int | None = None
    goals: list[Part | None] | None = None
    tiles: dict[str, Part | None] = {}  # those that we would write differently
    unused: dict[str, Any] | None = None


def kept_by(level: Level, warnings: list[str]) -> Kept:
    """Less the tiles and goals that are damaged."""
    kept = kits.kept(level, KEY, Kept, warnings)
    kept.tiles = {cell: tile for cell, tile in kept.tiles.items() if intact([tile], tiles.TYPES)}
    if not intact(kept.goals or (), goals.TYPES):
        kept.goals = None
    return kept
