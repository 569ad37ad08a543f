"""What every screen of the game is given."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tilewright.editor.frame.jobs import Jobs
from tilewright.editor.game.look.sheet import Sheet
from tilewright.engine.level import MAX_KINDS, MAX_SEED
from tilewright.engine.rulebook import Rulebook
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
    rulebook: Rulebook = field(default_factory=Rulebook)  # the pack's, for its looks

    @property
    def kinds(self) -> str:
        """Those that decorate the screens: the studio's own, if it has drawn any."""
        drawn = "".join(kind for kind, look in self.rulebook.kinds.items() if look.picture)
        return drawn[:MAX_KINDS] or "ROYGTBVP"
