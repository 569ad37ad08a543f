"""The pictures of difficulty.md and checks.md."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from tilewright.engine.level import Goal, Level, Objective
from tilewright.levels import load

_LEVELS = Path(__file__).parents[2] / "tests" / "data" / "levels"


def take(studio: Any) -> None:
    bench, level = studio.bench, load(_LEVELS / "bench-collect.json")
    document = bench.open_level(level)
    studio.settle()
    board = (*level.board[:3], "???33???", *level.board[4:])
    document.edit("Paint crates", replace(level, board=board))
    studio.settle()
    studio.save("live-difficulty", bench.panels.widget("difficulty"))
    bench.commands.run("measure.balance")
    studio.settle()
    studio.save("balance-panel", bench.panels.widget("balance"))

    board = ("??????.*", "??????.?", "###???.#", "??????.?", "??????..")
    bench.open_level(Level(board, 20, name="Shelf", objectives=(Objective(Goal.CORES, 1),)))
    bench.panels.show("level")
    studio.settle()
    bench.commands.run("measure.next_problem")
    studio.save("problems")
