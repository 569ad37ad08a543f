"""What the checks call impossible must never be seen to happen."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tilewright.engine import Game, Level, Outcome
from tilewright.engine.elements import Placed
from tilewright.engine.game import standing_runs
from tilewright.engine.level import DEALT, MAX_OBJECTIVES, Goal, Objective
from tilewright.engine.placing import is_tile, place, tidy
from tilewright.engine.presets import PRESETS
from tilewright.levels.catalogue import catalogue, templates
from tilewright.solver.checks import static_errors, static_problems
from tilewright.solver.checks.groups import anywhere
from tilewright.solver.checks.masks import mask_of
from tilewright.solver.checks.reach import Reach

from support.random_flows import with_random_flow
from support.random_levels import random_level
from support.random_rulebooks import random_game

LEVELS = 130


def rugged(level, seed):
    """Cut up by holes and stones, so that much is out of reach."""
    dice = random.Random(seed)
    marked = {*level.charges, *(cell for one in level.placed for cell in one.cells)}
    board = tuple(
        "".join(
            dice.choice("..#") if (row, col) not in marked and dice.random() < 0.25 else held
            for col, held in enumerate(line)
        )
        for row, line in enumerate(level.board)
    )
    rules = replace(level.rules, charges=dice.random() < 0.4)
    charges = level.charges if dice.random() < 0.5 else {}
    return tidy(replace(level, board=board, rules=rules, charges=charges, objectives=()))


def classic(seed):
    return rugged(random_level(seed, sides=(3, 7), kinds=(3, 4), moves=25), seed)


def invented(seed):
    return rugged(random_game(seed, sides=(4, 7), moves=25), seed)


def from_the_catalogue(seed):
    example = templates()[seed % len(templates())].example
    return rugged(replace(example, kinds="RYGB"), seed)


def with_a_flow(seed):
    level = with_random_flow((invented if seed % 3 else classic)(seed), seed)
    return replace(level, objectives=())


def with_charges(seed):
    """Under a preset, with a few of any of its charges painted."""
    dice, level = random.Random(seed), classic(seed)
    book = dice.choice([each for each in PRESETS.values() if each.pairs])
    tiles = list(level.cells(DEALT))
    cells = dice.sample(tiles, min(len(tiles), dice.randint(0, 3)))
    charges = {cell: dice.choice(list(book.charges)) for cell in cells}
    return replace(level.under(book), charges=charges, moves=8)


SOURCES = pytest.mark.parametrize("source", [classic, invented, from_the_catalogue, with_a_flow])


def moves_of(level, seed):
    game, dice = Game(level, seed), random.Random(seed)
    while swaps := game.legal_swaps():
        yield game.play(dice.choice(swaps))


def check_wave(wave, reach):
    def union(element, part, side=None):
        cells = 0
        for group in reach.supply.of(element):
            cells |= getattr(group, part) if group.side is side else 0
        return cells

    assert not mask_of(wave.cleared) & ~(reach.hit & reach.tiled)
    for damage in wave.damage:
        part = "hurt" if damage.left else "gone"
        one = damage.placed
        assert not mask_of(one.cells or [one.cell]) & ~union(one.element, part, one.side)
    for fall in wave.falls:
        end = mask_of(fall.path[-1:])
        assert not is_tile(fall.piece) or end & reach.tiled
        assert not fall.drawn or end & reach.fed
        assert not fall.spawn or reach.paths.entrances([fall.spawn])
        if fall.delivered:
            assert any(mask_of(fall.path[:1]) & union(o.element, "leads") for o in fall.elements)


@SOURCES
def test_nothing_happens_outside_the_reach(source):
    limited = Counter()
    for seed in range(200):
        if seed >= 100 and min(limited.values()) >= 3:  # a new template changes every seed's level
            break
        level = source(seed)
        reach = Reach(level)
        limited["tiles"] += bool(reach.tiled & ~reach.hit)
        limited["elements"] += any(g.beyond_reach() for g in reach.having(lambda it: it.obstructs))
        for move in moves_of(replace(level, moves=6), seed):
            for wave in move.waves[:2]:
                check_wave(wave, reach)
            assert not move.conveyed or not mask_of(move.conveyed.steps) & ~reach.paths.carried
            for one in move.end.placed:
                assert not mask_of(one.cells) & ~anywhere(reach.supply.of(one.element)), seed
    assert min(limited.values()) >= 3


def achieved(level, seed):
    """Objectives that one random play met to the letter, all at once."""
    dice = random.Random(seed)
    elements = [level.rulebook[each] for each in level.sorts]
    counted = [Objective.on(it.id, measure, 10**9) for it in elements for measure in it.measures]
    counted += [Objective(Goal.CHARGES, 10**9)]
    if level.rulebook.pairs and level.charge_sorts:
        named = [None, *level.charge_sorts]
        goals = Goal.CHARGES, Goal.FIRED, Goal.PAIRS
        counted += [Objective(goal, 10**9, charge=dice.choice(named)) for goal in goals]
        counted = [Objective(Goal.SCORE, 10**9), *dict.fromkeys(counted)]
    counted += [Objective(Goal.COLLECT, 10**9, kind) for kind in level.kinds]
    counted = counted[:MAX_OBJECTIVES]
    game = Game(replace(level, objectives=tuple(counted)), seed)
    while swaps := game.legal_swaps():
        game.advance(dice.choice(swaps))
    if game.outcome not in (Outcome.LOST, Outcome.EXPIRED):
        return []
    asked = []
    for objective, done in zip(counted, game.position.progress, strict=True):
        asked += [replace(objective, count=done)] * bool(done)
        if objective.subject and objective.measure is not Goal.YIELD:
            whole = Objective.on(objective.subject, objective.measure)
            if level.open_ended(whole):
                to_come = level.to_come(whole, [0] * len(level.supplies))
                asked += [whole] * (not level.left_of(whole, game.position.placed) + to_come)
            else:
                asked += [whole] * (done >= level.needed(whole))
    return asked


@SOURCES
def test_a_level_that_asks_for_what_a_play_achieved_has_no_error(source):
    won = Counter()
    for seed in range(LEVELS * 2):
        level = source(seed)
        if asked := achieved(level, seed):
            assert static_errors(replace(level, objectives=tuple(asked))) == [], seed
            won.update(objective.measure for objective in asked if objective.count)
    measures = {Goal.COLLECT, Goal.CHARGES, Goal.DESTROY, Goal.LAYERS, Goal.DELIVER}
    measures |= set() if source is classic else {Goal.YIELD, Goal.COVER}
    assert min(won[measure] for measure in measures) >= 3, won


def test_the_same_holds_for_what_grows_back():
    beyond_painted = 0
    for seed in range(30):
        level = invented(seed)
        its = (level.rulebook[each] for each in level.sorts)
        its = (it for it in its if it.can_regrow and not it.after_move and it.layer != "wall")
        grown = [replace(it, after_move="regrows", hits=15, regrows_to=9) for it in its]
        level = replace(level, rulebook=level.rulebook.with_elements(*grown))
        asked = achieved(level, seed)
        assert not asked or static_errors(replace(level, objectives=tuple(asked))) == [], seed
        layers = (each for each in asked if each.measure is Goal.LAYERS and each.count)
        beyond_painted += any(it.count > level.left_of(it, level.placed) for it in layers)
    assert beyond_painted >= 3


def test_the_same_holds_for_the_presets_charges():
    won = Counter()
    for seed in range(40):
        level = with_charges(seed)
        reach = Reach(level)
        for move in moves_of(replace(level, moves=2), seed):
            for wave in move.waves[:2]:
                check_wave(wave, reach)
        if asked := achieved(level, seed):
            assert static_errors(replace(level, objectives=tuple(asked))) == [], seed
            won.update(objective.measure for objective in asked)
    assert min(won[measure] for measure in (Goal.FIRED, Goal.PAIRS, Goal.SCORE)) >= 1, won


@pytest.mark.parametrize("template", templates(), ids=lambda template: template.name)
def test_no_example_of_the_catalogue_has_a_problem(template):
    assert static_problems(template.example) == []


def test_standing_runs_are_the_resolvers():
    for seed in range(60):
        dice = random.Random(seed)
        board = tuple("".join(dice.choices("RRGGB?.*", k=16)) for _ in range(dice.randint(3, 16)))
        level = Level(board, 1, kinds="RGB")
        hidden = (Placed("chest", cell) for cell in level.cells() if dice.random() < 0.05)
        edges = ((cell, dice.choice(cell.neighbours())) for cell in level.cells())
        walls = [Placed.between("wall", *edge) for edge in edges if dice.random() < seed % 2 / 5]
        level = place(replace(level, rulebook=catalogue()), *hidden, *walls)
        problems = [each for each in static_problems(level) if each.code == "standing_run"]
        assert {cell for each in problems for cell in each.cells} == standing_runs(level)
