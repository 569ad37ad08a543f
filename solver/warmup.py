"""Compiling the resolver and the bots. Importing this does not import Numba.

Compiling holds the GIL for many seconds, so a window runs this module in a subprocess first.
"""

import contextlib
import hashlib
import platform
from functools import cache
from pathlib import Path

from tilewright.engine.kernel.cache import cache_folder


def _marker() -> Path:
    # Compiled code fits one processor, and a home folder may be shared between machines.
    machine = hashlib.sha256(platform.node().encode()).hexdigest()[:12]
    return cache_folder(Path(__file__).with_name("kernel")) / f"ready-{machine}"


def is_compiled() -> bool:
    return _marker().exists()


@cache
def load() -> None:
    """Compile every kernel, or load it from the disk cache."""
    from tilewright.engine.game import Game
    from tilewright.engine.level import Level
    from tilewright.solver.bots.advice import hint
    from tilewright.solver.bots.boards import Boards

    game = Game(Level(("???",) * 3, moves=1))
    Boards.of_game(game).open(game.blocks()[1], [0])
    Boards.of_game(game).seen()
    game.advance(hint(game))
    with contextlib.suppress(OSError):
        _marker().touch()


if __name__ == "__main__":
    load()
