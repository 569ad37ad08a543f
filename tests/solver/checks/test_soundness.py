"""What the checks call impossible must never be seen to happen."""

import random
from collections import Counter
from dataclasses import replace

from tilewright.engine import Game, Level, Outcome
from tilewright.engine.game import standing_runs
from tilewright.engine.level import CORE, CRATES, Goal, Objective
from tilewright.solver.checks import masks, static_problems
from tilewright.solver.checks.reach import Reach

from support.random_levels import random_level

LEVELS = 200


def rugged(seed):
    """Small boards cut up by holes and stones, where much is out of reach."""
    level, dice = random_level(seed, sides=(3, 7), kinds=(3, 4), moves=25), random.Random(seed)
    marked = {*level.charges, *level.locks, *level.jelly}
    board = tuple(
        "".join(
            dice.choice("..#") if (row, col) not in marked and dice.random() < 0.25 else held
            for col, held in enumerate(line)
        )
        for row, line in enumerate(level.board)
    )
    rules = replace(level.rules, charges=dice.random() < 0.4)
    return replace(level, board=board, rules=rules, objectives=())


def moves_of(level, seed):
    game, dice = Game(level, seed), random.Random(seed)
    while swaps := game.legal_swaps():
        yield game.play(dice.choice(swaps))


def test_nothing_happens_outside_the_reach():
    limited = Counter()
    for seed in range(LEVELS):
        level = rugged(seed)
        reach = Reach(level)
        limited["hit"] += bool(reach.tiled & ~reach.hit)
        limited["cores"] += bool(reach.cored & ~reach.leads_out)
        for move in moves_of(replace(level, moves=5), seed):
            for wave in move.waves[:2]:
                assert not masks.mask_of(wave.cleared | wave.unlocked) & ~reach.hit, seed
                assert not masks.mask_of(wave.damaged) & ~reach.knocked, seed
                assert not masks.mask_of(wave.peeled) & ~reach.hit, seed
                for fall in wave.falls:
                    end = masks.mask_of(fall.path[-1:])
                    assert end & (reach.cored if fall.piece == CORE else reach.tiled), seed
                    assert not fall.drawn or end & reach.fed, seed
                    assert not fall.delivered or masks.mask_of(fall.path[:1]) & reach.leads_out, (
                        seed
                    )
    assert min(limited["hit"], limited["cores"]) > LEVELS / 20


def test_a_level_that_asks_for_what_a_play_achieved_has_no_error():
    won = Counter()
    for seed in range(LEVELS * 3):
        level = rugged(seed)
        counted = [Objective(goal, 10**9) for goal in list(Goal)[1:8]]
        counted += [Objective(Goal.COLLECT, 10**9, kind) for kind in level.kinds]
        game, dice = Game(replace(level, objectives=tuple(counted)), seed), random.Random(seed)
        while swaps := game.legal_swaps():
            game.advance(dice.choice(swaps))
        if game.outcome is not Outcome.LOST:
            continue
        end = game.position
        asked = [replace(o, count=n) for o, n in zip(counted, end.progress, strict=True) if n]
        left = {
            Goal.JELLY: end.jelly,
            Goal.LOCKS: end.locks,
            Goal.CRATES: set(CRATES) & set(str(end)),
            Goal.MOSS: "%" in str(end),
        }
        asked += [Objective(goal) for goal, some in left.items() if not some]
        problems = static_problems(replace(level, objectives=tuple(asked)))
        assert [each for each in problems if each.severity == "error"] == [], seed
        won.update(objective.type for objective in asked if objective.count)
    assert min(won[goal] for goal in list(Goal)[:8]) >= 10


def test_standing_runs_are_the_resolvers():
    for seed in range(100):
        dice = random.Random(seed)
        board = tuple("".join(dice.choices("RRGGB?.*", k=16)) for _ in range(dice.randint(3, 16)))
        level = Level(board, 1, kinds="RGB")
        problems = [each for each in static_problems(level) if each.code == "standing_run"]
        assert {cell for each in problems for cell in each.cells} == standing_runs(level)
