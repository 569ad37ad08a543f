"""Seeded levels with every element, sensible or not."""

import random
from dataclasses import replace

from tilewright.engine import Cell, Level
from tilewright.engine.game import standing_runs
from tilewright.engine.level import Charge, CoreSupply, Goal, Objective, Refill, Rules


def random_level(seed, sides=(3, 9), kinds=(4, 7), obstacles=True, moves=12):
    dice = random.Random(seed)

    def sometimes(chance, amount):
        return amount if dice.random() < chance else 0

    rows, cols = dice.randint(*sides), dice.randint(*sides)
    letters = "".join(dice.sample("ROYGBPTV", dice.randint(*kinds)))
    odds = {"?": 10, ".": sometimes(0.5, 1.2), "*": sometimes(0.4, 0.5)}
    odds |= dict.fromkeys(letters, sometimes(0.3, 1))
    if obstacles:
        odds |= dict.fromkeys("12345", sometimes(0.6, 0.3))
        odds |= {"#": sometimes(0.5, 0.7), "%": sometimes(0.4, 0.6)}
    board = tuple("".join(dice.choices([*odds], [*odds.values()], k=cols)) for _ in range(rows))
    level = Level(board, moves, kinds=letters, seed=dice.getrandbits(32))
    standing = standing_runs(level)
    board = tuple(
        "".join("?" if Cell(row, col) in standing else held for col, held in enumerate(line))
        for row, line in enumerate(board)
    )

    def some(holding, share):
        return [cell for cell in level.cells(holding) if dice.random() < share]

    tiles, scripted = letters + "?", dice.random() < 0.3
    queues = {
        col: "".join(dice.choices(letters * 3 + "*", k=dice.randint(1, 12)))
        for col in range(cols)
        if scripted and dice.random() < 0.8
    }
    goals = [Objective(Goal.COLLECT, dice.randint(5, 60), dice.choice(letters))]
    goals += [Objective(Goal.CORES, 2), Objective(Goal.SCORE, 4000), Objective(Goal.CHARGES, 4)]
    goals += [Objective(goal) for goal in (Goal.JELLY, Goal.CRATES, Goal.LOCKS, Goal.MOSS)]
    doors = tuple(sorted(dice.sample(range(cols), 2))) if dice.random() < 0.5 else None
    return replace(
        level,
        board=board,
        charges={cell: dice.choice(list(Charge)) for cell in some(tiles, sometimes(0.6, 0.12))},
        jelly={cell: dice.randint(1, 3) for cell in some(tiles + "*123%", sometimes(0.5, 0.5))},
        locks=frozenset(some(tiles, sometimes(0.5 * obstacles, 0.12))),
        refill=Refill(
            queues,
            "stop" if scripted and dice.random() < 0.3 else "random",
            {letters[0]: dice.choice([0, 0.5, 1, 1, 2])},
            (0.6, 0.3, 0.1) if dice.random() < 0.3 else None,
        ),
        cores=CoreSupply(dice.randint(1, 9), dice.randint(1, 3), doors)
        if sometimes(0.4, 1)
        else None,
        rules=Rules(
            dice.random() < 0.8, dice.random() < 0.7, dice.choice(["slide", "slide", "through"])
        ),
        objectives=tuple(dice.sample(goals, dice.randint(0, 4))),
    )
