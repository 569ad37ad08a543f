"""Levels that open with a tutorial."""

import random
from dataclasses import replace

from tilewright.engine import Game, Goal, Level, Objective, Outcome, Swap, TutorialStep

# The first step makes a run of red along the top. The second would be legal from the start too.
FIRST, SECOND, ILLEGAL = map(Swap.parse, ("r2c3-r1c3", "r5c5-r6c5", "r6c1-r6c2"))
LESSON = Level(
    ("RRG???", "??R???", "??????", "??????", "GBYGBY", "YGBBOG"),
    8,
    name="Lesson",
    kinds="ROYGB",
    seed=7,
    objectives=(Objective(Goal.COLLECT, 18, "R"),),
    tutorial=(TutorialStep(FIRST, "Line up <b>three</b> & see."), TutorialStep(SECOND, "Again!")),
)


def taught(level, steps):
    """With a tutorial of random moves, as they come up on the level's own seed."""
    game, dice, chosen = Game(level), random.Random(steps), []
    while game.outcome is Outcome.PLAYING and len(chosen) < steps:
        chosen.append(dice.choice(game.legal_swaps()))
        game.advance(chosen[-1])
    return with_actions(level, *chosen)


def with_actions(level, *actions):
    return replace(level, tutorial=tuple(map(TutorialStep, actions)))
