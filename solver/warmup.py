"""Compiling the resolver and the bots. Importing this does not import Numba.

Compiling holds the GIL for many seconds, so it is done in subprocesses where that is possible.
"""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from subprocess import Popen
from typing import TYPE_CHECKING

from tilewright.engine import kernel
from tilewright.engine.kernel.cache import is_ready, mark_ready
from tilewright.solver.launch import start_module, wait_for

if TYPE_CHECKING:
    from tilewright.engine.game import Game

_SOURCE = Path(__file__).with_name("kernel")
_RULES = Path(kernel.__file__).parent


def is_compiled() -> bool:
    return is_ready(_SOURCE)


def can_play() -> bool:
    """Whether all that a game needs is compiled, which comes before the bots."""
    return is_ready(_RULES)


def load_play() -> "Game":
    from tilewright.engine.game import Game
    from tilewright.engine.level import Level

    game = Game(Level(("???",) * 3, moves=1))
    game.copy().advance(game.legal_swaps()[0])
    mark_ready(_RULES)
    return game


def _load_resolver() -> None:
    game = load_play()
    from tilewright.solver.bots.boards import Boards

    Boards.of_game(game).seen()
    Boards.of_game(game).open(game.blocks()[1], [0])


def _load_bots() -> None:
    import numpy as np

    from tilewright.engine.kernel.machine.blocks import allocate
    from tilewright.engine.kernel.state import State, Table
    from tilewright.engine.level import Level
    from tilewright.engine.mode import Mode
    from tilewright.solver.bots.boards import Boards

    # A board with no legal swap, since opening a real one is the other part's work.
    boards = Boards(Level(("???",) * 3), Mode.CAMPAIGN, allocate(Table), allocate(State))
    boards.step(np.zeros(1, np.int64))


_PARTS = {"resolver": _load_resolver, "bots": _load_bots}
_compilers: list[Popen[bytes]] = []


def start_compilers() -> None:
    """Give `compile_elsewhere` a head start, if it will be needed."""
    if not (_compilers or is_compiled()):
        for part in _PARTS:
            _compilers.append(start_module("tilewright.solver.warmup", part))
            atexit.register(_compilers[-1].kill)


def compile_elsewhere(meanwhile: Callable[[], object] = lambda: None) -> None:
    """Fill the disk cache from two processes side by side. `meanwhile` can raise to stop them.

    If that fails, `load` compiles after all, and raises whatever is wrong.
    """
    start_compilers()
    try:
        wait_for(_compilers, meanwhile)
    finally:
        _compilers.clear()


@cache
def load() -> None:
    """Compile every kernel, or load it from the disk cache."""
    for part in _PARTS.values():
        part()
    mark_ready(_SOURCE)


if __name__ == "__main__":
    if sys.argv[1:]:
        gc.disable()  # an eighth of the time, for 80 MB that the exit gives back
        os.environ["NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING"] = "1"  # typing raises thousands
        if sys.argv[1] == "bots" and hasattr(os, "nice"):
            os.nice(9)  # where cores are few, play comes first
        _PARTS[sys.argv[1]]()
    else:
        compile_elsewhere()
        load()
