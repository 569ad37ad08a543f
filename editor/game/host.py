"""What every screen of the game is given."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from tilewright.editor.frame.jobs import Jobs
from tilewright.editor.game.look.sheet import Sheet
from tilewright.engine.level import MAX_SEED
from tilewright.levels.pack import Pack
from tilewright.levels.saves import Saves


@dataclass(frozen=True)
class World:
    """All that the game takes from outside but for input and files."""

    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    seconds: Callable[[], float] = time.monotonic  # setting the date does not move this one
    new_seed: Callable[[], int] = lambda: secrets.randbelow(MAX_SEED + 1)


@dataclass
class Host:
    pack: Pack
    saves: Saves
    jobs: Jobs
    sheet: Sheet
    world: World
