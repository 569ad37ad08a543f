"""A process that plays games of Endless into a folder of saves, from wherever they stand.

Once a move has been shown, it prints the game's number and how many moves it has had.
"""

import sys
from pathlib import Path

from tilewright.editor.game.run import Run
from tilewright.engine import Level
from tilewright.engine.mode import Mode
from tilewright.levels.attempts import read_log
from tilewright.levels.saves import Saves

from support.attempts import attempt_at

GAMES = 8
LEVEL = Level(board=("?" * 6,) * 6, moves=20)


def play(folder, show=lambda game, moves: None):
    saves = Saves(folder, sys.exit)
    while True:
        attempt = saves.run(Mode.ENDLESS)
        number = len(read_log(saves.log).attempts) if has_log(saves) else 0
        if number == GAMES:
            return
        run = Run(attempt or attempt_at(LEVEL, Mode.ENDLESS, id=str(number), seed=number), saves)
        while not run.over:
            swaps = run.game.legal_swaps()
            run.play(swaps[run.game.position.score // 20 % len(swaps)])
            show(number, run.game.moves_played)


def has_log(saves):
    return saves.log.exists() and saves.log.stat().st_size > 0


if __name__ == "__main__":
    play(Path(sys.argv[1]), lambda game, moves: print(game, moves, flush=True))
