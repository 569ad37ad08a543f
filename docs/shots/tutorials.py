"""The picture of tutorials.md."""

from dataclasses import replace
from typing import Any

from tilewright.editor.edits.tutorials import change_step, record
from tilewright.editor.features.playtest.service import Playtest
from tilewright.engine import PRESETS, Cell, Game, Goal, Level, Objective, Swap

_LEVEL = Level(
    ("???????",) * 3 + ("???G???", "?GGBG??") + ("???????",) * 2,
    9,
    name="First rocket",
    kinds="ROYGB",
    objectives=(Objective(Goal.COLLECT, 25, "G"),),
    rulebook=PRESETS["modern"],
)


def take(studio: Any) -> None:
    game = Game(_LEVEL)
    moves = [game.play("r4c4-r5c4")]
    rocket = next(iter(game.position.charges))
    level = record(_LEVEL, [*moves, game.play(Swap.tap(rocket))])
    level = change_step(level, 0, caption="Line up four leaves to make a rocket.")
    column = frozenset(Cell(row, rocket.col) for row in range(level.rows))
    level = change_step(level, 1, caption="Tap the rocket to clear its column.", bright=column)
    playtest = studio.bench.service(Playtest)
    playtest.open_replay(replace(level, target=0.9), level.seed, [], title="")
    studio.settle()
    playtest.page.board.reduced_motion = True
    playtest.page.tutor.select(1)
    panel = studio.bench.panels.show("playtest")
    panel.tabs.setCurrentWidget(panel.tutorial)
    studio.settle()
    studio.save("tutorial")
