"""What a worker is sent of a level."""

from dataclasses import replace

from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.level_file.rules import used_by
from tilewright.levels.rulebook_file.pictures import without_pictures


def for_worker(level: Level) -> Level:
    """With the rules that it uses and the names for messages, but no other element or picture."""
    if level.rulebook is CLASSIC:
        return level
    return replace(level, rulebook=without_pictures(used_by(level)))
