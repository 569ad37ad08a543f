"""Seeded rulebooks of any traits that go together, sensible or not, and levels under them."""

import random
from dataclasses import replace

from tilewright.engine.contradictions import DEFAULTS, LAYERS_OF, contradictions, rulebook_faults
from tilewright.engine.elements import Cause, Element, Grip, Habit, Layer, Leaving, Making, Placed
from tilewright.engine.game import standing_runs
from tilewright.engine.level import DEALT, EMPTY, Charge, Goal, Objective
from tilewright.engine.placing import misplaced, place, tidy
from tilewright.engine.rulebook import CLASSIC

from .random_levels import random_level

KINDS = "ROYGBPTV"
IN_A_CELL = [layer for layer in Layer if layer is not Layer.WALL]


def _count(dice, rulebook, kinds):
    counts = [Objective(Goal.COLLECT, dice.randint(3, 12), dice.choice(kinds))]
    counts += [Objective(Goal.SCORE, dice.randint(200, 3000)), Objective(Goal.CHARGES, 2)]
    other = dice.choice(rulebook.elements)
    counts += [Objective.on(other.id, each, dice.randint(1, 3)) for each in other.measures]
    return dice.choice(counts)


def random_element(dice, name, layer, rulebook, kinds):
    def chance(share):
        return dice.random() < share

    def other():
        return dice.choice(rulebook.elements)

    odds = {Cause.KEY: 0.15, Cause.COUNT: 0.12, Cause.BARE: 0.2 * (layer is Layer.FLOOR)}
    first = (cause for cause in Cause if cause is not Cause.CLEAR_BESIDE)
    causes = {cause for cause in first if chance(odds.get(cause, 0.55))} if chance(0.85) else set()
    habit = dice.choice([None] * 5 + [Habit.SPREADS, Habit.MAKES, Habit.COUNTS_DOWN])
    made, left = other(), other()
    leaves = dice.choice(
        [
            Leaving(left.id, dice.randint(1, left.hits), around=chance(0.3)),
            Leaving(None, 1, dice.choice([None, *Charge]), dice.choice([None, *kinds[:2]])),
            Leaving(charge=dice.choice(list(Charge)), around=chance(0.3)),
        ]
    )
    traits = {
        "hits": dice.randint(4, 40)
        if habit is Habit.COUNTS_DOWN
        else dice.choice([1, 1, 2, 3, 15]),
        "size": dice.choice([(2, 2), (1, 3), (3, 2)]) if chance(0.2) else (1, 1),
        "permanent": chance(0.25),
        "height": dice.randint(-1, 1),
        "hurt_by": causes,
        "by_kind": chance(0.25),
        "key": other().id if Cause.KEY in causes else None,
        "until": _count(dice, rulebook, kinds) if Cause.COUNT in causes else None,
        "shields": chance(0.4),
        "stops_beams": chance(0.3),
        "falls": chance(0.7),
        "swappable": chance(0.75),
        "reshuffled": chance(0.4),
        "cargo": not causes,
        "grip": dice.choice(list(Grip)),
        "in_runs": chance(0.6),
        "extends": not causes,
        "after_move": habit,
        "every": dice.randint(1, 3) if habit in (Habit.SPREADS, Habit.MAKES) else 1,
        "makes": Making(made.id, dice.randint(1, made.hits), dice.randint(1, 2), dice.randint(1, 3))
        if habit is Habit.MAKES
        else None,
        "yields": chance(0.2),
        "fires": dice.choice(list(Charge)) if chance(0.15) else None,
        "leaves": leaves if chance(0.25) else None,
        "blast": dice.choice([1, 1, 2, 15]) if chance(0.15) else 0,
        "hit_points": dice.choice([0, 7]),
        "points": dice.choice([0, 110]),
    }
    traits |= {trait: DEFAULTS[trait] for trait, layers in LAYERS_OF.items() if layer not in layers}
    traits["swappable"] |= layer is Layer.FLOOR
    if traits["extends"]:
        traits |= {"permanent": True, "hits": 1}
    if layer is Layer.MARK:
        traits |= {"key": None, "until": None}
    if layer is Layer.WALL:
        traits |= {"stops_runs": chance(0.6), "stops_spreading": chance(0.6), "every": 1}
    return Element(name, layer, **traits)


def with_random_element(dice, rulebook, name, layer, kinds):
    while True:
        element = random_element(dice, name, layer, rulebook, kinds)
        if not any(contradictions(element, rulebook.with_elements(element))):
            return rulebook.with_elements(element)


def random_rulebook(seed, elements=6, kinds=KINDS):
    """The classic elements and some more, each of which may name those before it."""
    dice, rulebook = random.Random(f"rulebook {seed}"), CLASSIC
    for number in range(elements):
        layer = dice.choice([*IN_A_CELL, Layer.COVER, Layer.BLOCK, Layer.FLOOR])
        rulebook = with_random_element(dice, rulebook, f"thing_{number}", layer, kinds)
    return rulebook


def random_game(seed, sides=(5, 9), moves=12, elements=6):
    """A valid level under a random rulebook."""
    dice = random.Random(f"game {seed}")
    level = random_level(seed, sides, (4, 6), obstacles=dice.random() < 0.3, moves=moves)
    rulebook = random_rulebook(seed, dice.randint(1, elements), level.kinds)
    board = tuple(
        "".join(EMPTY if held == DEALT and dice.random() < 0.02 else held for held in line)
        for line in level.board
    )
    charges = {
        cell: charge for cell, charge in level.charges.items() if board[cell.row][cell.col] != EMPTY
    }
    level = tidy(replace(level, rulebook=rulebook, board=board, charges=charges))
    cells = list(level.cells())
    own = rulebook.elements[len(CLASSIC.elements) :]
    named = rulebook.needed_by(each.id for each in own)
    for element in named:
        room = (10 if element.fills else 5) * (4 if element.big else 1) * (1 + len(own) // 8)
        for cell in dice.sample(cells, dice.randint(1, max(1, len(cells) // room))):
            hits = dice.randint(1, element.hits if dice.random() < 0.3 else min(3, element.hits))
            counted = Cause.COUNT in element.hurt_by and not element.moves and dice.random() < 0.4
            one = Placed(
                element.id,
                cell,
                max(hits, element.hits // 2) if element.counts_down else hits,
                dice.choice(level.kinds) if element.by_kind else None,
                dice.choice([element.size, element.size, (2, 1)]) if element.big else (1, 1),
                _count(dice, rulebook, level.kinds) if counted else None,
            )
            level = place(level, one)
    goals = [
        Objective.on(each.id, measure, dice.choice([None, 4]) if measure != Goal.YIELD else 5)
        for each in named
        for measure in each.measures
    ]
    asked = dice.sample(goals, min(len(goals), dice.randint(0, 3)))
    level = replace(level, objectives=(*asked, *level.objectives[:1]))
    assert not any(misplaced(level)) and not standing_runs(level), seed
    return level


def changed_classic(seed):
    """A classic board, valid or not, under a rulebook that has rewritten some of its elements."""
    dice, rulebook = random.Random(f"classic {seed}"), CLASSIC
    level = random_level(seed, sides=(5, 7), moves=6)
    for old in dice.sample(CLASSIC.elements, 3):
        drafts = (
            random_element(dice, old.id, old.layer, rulebook, level.kinds) for _ in range(300)
        )
        books = (rulebook.with_elements(new) for new in drafts if new.hits >= old.hits)
        rulebook = next((each for each in books if not any(rulebook_faults(each))), rulebook)
    return replace(level, rulebook=rulebook)
