"""The pictures of playtesting.md and game.md."""

from pathlib import Path
from typing import Any

from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.game.host import World
from tilewright.editor.game.progress import open_pack
from tilewright.editor.game.window import GameWindow
from tilewright.engine import Mode, Swap
from tilewright.levels import load
from tilewright.solver.bots import hint

_CONSERVATORY = Path(__file__).parents[2] / "tests" / "data" / "levels" / "conservatory.json"
_LEVEL, _MOVES = 14, 3


def take(studio: Any) -> None:
    bench, level = studio.bench, load(_CONSERVATORY)
    playtest = bench.service(Playtest)
    playtest.open_replay(level, level.seed, [Swap.parse("r3c3-r3c4")])
    studio.settle()
    playtest.page.session.to_end()
    studio.settle()
    studio.save("playtest")

    window = GameWindow(open_pack(None), bench.jobs, World(new_seed=lambda: 1))
    window.resize(1080, 700)
    window.show()
    window.director.play_level(Mode.CAMPAIGN, _LEVEL)
    board, run = window.game.board, window.game.run
    assert run is not None
    for _ in range(_MOVES):
        board.swap_requested.emit(hint(run.game))
        board.skip()
    studio.settle()
    studio.save("game", window)
    window.close()
