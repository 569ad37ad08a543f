"""Seeded tables of charges, shapes, pairs and scoring, sensible or not, and levels under them.

They are laid over the other random levels, which stay as they are for the fingerprints.
"""

import random
from dataclasses import replace
from itertools import count

from tilewright.engine.charge import (
    CLASSIC_CHARGES,
    MAX_CHARGE_SORTS,
    Aim,
    Call,
    ChargeSort,
    Earning,
    Effect,
    Keeper,
    Pair,
    Reward,
    Shape,
    Trigger,
)
from tilewright.engine.charge_faults import charge_faults
from tilewright.engine.contradictions import contradictions
from tilewright.engine.elements import STRIKES, Cause, Habit, Layer, Placed, Prey
from tilewright.engine.game import standing_runs
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import DEALT, Goal, Objective
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.placing import place
from tilewright.engine.presets import PRESETS
from tilewright.engine.scoring import EndBonus, Multiplier, Scoring

from .random_flows import with_random_flow
from .random_levels import random_level
from .random_rulebooks import random_game


class Dice(random.Random):
    def chance(self, share):
        return self.random() < share

    def maybe(self, share, *values, otherwise=None):
        return self.choice(values) if self.chance(share) else otherwise


def random_charged(seed, sides=(5, 8), moves=10, elements=5):
    """A valid level under random charges. Two in three have random elements, and half a flow."""
    if seed % 3:
        level = random_game(seed, sides, moves, elements)
    else:
        level = random_level(seed, sides, (4, 6), obstacles=seed % 4 < 2, moves=moves)
    return with_random_charges(with_random_flow(level, seed) if seed % 2 else level, seed)


def random_preset(seed, preset, sides=(5, 8), moves=10):
    """A valid level with a preset's own elements and rules, and many of its charges."""
    dice, book = Dice(f"{preset} {seed}"), PRESETS[preset]
    level = random_level(seed, sides, (4, 6), moves=moves)
    most = {str(hits): str(book["crate"].hits) for hits in range(book["crate"].hits + 1, 6)}
    level = replace(
        level,
        board=tuple(row.translate(str.maketrans(most)) for row in level.board),
        jelly={cell: min(hits, book["jelly"].hits) for cell, hits in level.jelly.items()},
        rulebook=book,
        rules=book.rules,
    )
    cells = list(level.cells(DEALT))
    sorts = [each for each in book if each.id not in PRESETS["classic"]]
    for own in dice.sample(sorts, 8) if len(sorts) > 8 else sorts:
        hits = own.hits if own.counts_down else 1
        chosen = (cell for cell in cells if dice.chance(0.05))
        one = Placed(own.id, Cell(0, 0), hits, size=own.size)
        side = Direction.RIGHT if own.layer is Layer.WALL else None
        level = place(level, *(replace(one, cell=cell, side=side) for cell in chosen))
    return _charged(level, dice)


def with_random_charges(level, seed):
    dice = Dice(f"charges {seed}")
    book = with_random_table(level.rulebook, seed)
    book = book.with_elements(*(_varied(dice, each, book) for each in book))
    rules = replace(
        level.rules,
        draws=dice.maybe(0.3, "no_runs", "no_third", "no_repeats", otherwise=level.rules.draws),
        slides=dice.maybe(0.25, "right", otherwise="either"),
        clears=dice.maybe(0.3, "sliding", otherwise="settled"),
        exits=dice.maybe(0.3, "clear", otherwise="open"),
        dead=dice.maybe(0.4, "deal", otherwise="reshuffle"),
        ends=dice.maybe(0.12, "limit", otherwise="met"),
    )
    varied = {each: _varied_supply(dice, each, book) for each in level.supplies}
    spawns = {
        cell: replace(spawn, supplies=tuple(varied[each] for each in spawn.supplies))
        for cell, spawn in level.flow.spawns.items()
    }
    level = replace(level, rulebook=book, rules=rules, flow=replace(level.flow, spawns=spawns))
    if dice.chance(0.12):
        pace = replace(rules, seconds_per_move=dice.choice([3, 2.5]))
        level = replace(level, moves=None, seconds=int(2.4 * level.moves), rules=pace)
    return _charged(level, dice)


def with_random_table(book, seed):
    """A rulebook with other charges, shapes, pairs, earning, scoring and end bonus."""
    dice = Dice(f"table {seed}")
    drafts = (_table(book, dice) for _ in count())
    return next(each for each in drafts if not any(charge_faults(each)))


def _table(book, dice):
    ids = [*CLASSIC_CHARGES, *(f"charge_{n}" for n in range(dice.choice([0, 1, 2, 3, 7])))]
    room = [True] * (MAX_CHARGE_SORTS - len(ids))  # for the effects that go off again

    def effect():
        areas = [it for it, sort in charges.items() if sort.effect.rows or sort.effect.square]
        return _effect(dice, ids, areas, again=dice.chance(0.2) and bool(room) and room.pop())

    charges = {}
    for name in ids:
        usual = CLASSIC_CHARGES.get(name)
        triggers = {each for each in Trigger if dice.chance(0.8 if each == "cleared" else 0.35)}
        charges[name] = ChargeSort(
            name,
            usual.effect if usual and dice.chance(0.4) else effect(),
            has_kind=dice.chance(0.6),
            fired_by=triggers,
            spared=dice.chance(0.15),
            turned=usual and usual.turned,
        )
    row, column = ids[:2]
    charges[column] = replace(charges[row], id=column, turned=row, effect=charges[column].effect)
    pairs, share = {}, dice.choice([0, 0.3, 0.3, 0.8])
    for first in dice.sample(ids, len(ids)):
        for second in (*ids, None):
            if frozenset((first, second)) not in pairs and dice.chance(share):
                pairs[frozenset((first, second))] = Pair(first, second, effect())
    shapes = [each for each in Shape if dice.chance(0.45 if each in ("three", "square") else 0.85)]
    dice.shuffle(shapes)
    if Shape.FOUR in shapes[: shapes.index(Shape.FIVE) if Shape.FIVE in shapes else 0]:
        shapes.reverse()
    shapes.sort(key=lambda each: each is Shape.THREE)
    return replace(
        book,
        charges=charges,
        pairs=tuple(pairs.values()),
        shapes=tuple(_reward(dice, each, charges) for each in shapes),
        earning=Earning(
            keeper=dice.choice(list(Keeper)),
            **{it: dice.chance(0.3) for it in ("keeper_cleared", "once_a_wave", "fizzles")},
        ),
        scoring=Scoring(
            **{it: dice.choice([0, 3, 20, 47]) for it in ("tile", "blasted", "run", "earned")},
            fired=dice.choice([0, 101]),
            multiplier=dice.choice([Multiplier.WAVE, *Multiplier]),
            most=dice.choice([2, 6, 1000]),
            shapes_only=dice.chance(0.3),
            collects_charged=dice.chance(0.7),
        ),
        bonus=dice.maybe(
            0.5,
            EndBonus(
                points=dice.choice([0, 500]),
                charges=tuple(dice.sample(ids, dice.choice([0, 1, 2, 4]))),
                wins=dice.chance(0.4),
            ),
        ),
    )


def _reward(dice, shape, charges):
    earns = dice.maybe(0.3 if shape is Shape.THREE else 0.9, *charges, "row_beam", "row_beam")
    aim = dice.choice(list(Aim)) if earns and charges[earns].turned else Aim.ALONG
    return Reward(shape, earns, aim=aim, points=dice.choice([0, 13, 200]))


def _effect(dice, ids, areas, again):
    while True:
        calls, seekers = dice.maybe(0.45, *Call, Call.KIND), dice.maybe(0.3, 1, 2, 3, 16)
        turns = dice.sample(ids, dice.choice([1, 1, 2, 4])) if calls and dice.chance(0.55) else ()
        parts = {
            "rows": dice.maybe(0.25, 1, 1, 3, 5),
            "columns": dice.maybe(0.25, 1, 1, 3),
            "square": dice.maybe(0.2, 1, 1, 1, 2, 2, 15),
            "diamond": dice.maybe(0.2, 1, 2, 3),
            "calls": calls,
            "count": dice.randint(calls is Call.RANDOM, 4) if calls in ("random", "path") else 0,
            "turns": turns,
            "waits": bool(turns) and dice.chance(0.3),
            "seekers": seekers,
            "carries": dice.maybe(0.5, *areas) if seekers and areas else None,
        }
        if parts := {name: value for name, value in parts.items() if value}:
            return Effect(**parts, again=again, quiet=dice.chance(0.15))


def _varied(dice, element, book):
    """With some of the traits that other games' elements need, as far as they go together."""
    ids, strikes = list(book.charges), sorted(element.hurt_by & STRIKES)
    changes = [
        (0.25, {"hurt_by": element.hurt_by | {Cause.CLEAR_BESIDE}}),
        (0.3, {"lets_past": {each for each in strikes if dice.chance(0.6)}}),
        (0.2, {"gives": dice.choice([1, 1, 2, 5])}),
    ]
    if element.layer is Layer.WALL or element.cargo:
        changes = []
    if element.layer is Layer.FLOOR:
        changes += [(0.4, {"needs_piece": True}), (0.15, {"swappable": False})]
    if element.after_move is Habit.SPREADS:
        sides = dice.sample(list(Direction), dice.randint(1, 4))
        changes += [(0.5, {"spreads_to": sides}), (0.5, {"checked_by_blasts": False})]
        changes += [(0.6, {"takes": dice.choice([Prey.BARE, *[Prey.ANY] * element.fills])})]
    if element.fires:
        changes += [(0.7, {"fires": dice.choice(ids)})]
    if element.leaves and element.leaves.charge:
        changes += [(0.7, {"leaves": replace(element.leaves, charge=dice.choice(ids))})]
    if element.until and element.until.type is Goal.CHARGES:
        changes += [(0.7, {"until": _count(dice, ids)})]
    for share, traits in changes:
        if dice.chance(share) and not any(contradictions(new := replace(element, **traits), book)):
            element = new
    return element


def _varied_supply(dice, supply, book):
    if supply.charge:
        supply = replace(supply, charge=dice.choice(list(book.charges)))
    if dice.chance(0.3):
        supply = replace(supply, rising=True, chance=0)
    return replace(supply, dealt=bool(supply.chance or supply.rising) and dice.chance(0.5))


def _count(dice, ids):
    goal, charge = dice.choice(CHARGE_GOALS), dice.maybe(0.6, *ids)
    partner = dice.maybe(0.5, *ids) if charge and goal is Goal.PAIRS else None
    return Objective(goal, dice.randint(1, 3), charge=charge, partner=partner)


def _charged(level, dice):
    """With charges painted, boosters, and objectives that count charges or are soon met."""
    ids, share = list(level.rulebook.charges), dice.choice([0.03, 0.15, 0.15, 0.4])
    tiles = level.cells(level.kinds + DEALT)
    charges = {cell: dice.choice(ids) for cell in tiles if dice.chance(share)}
    goals = [*level.objectives, *(_count(dice, ids) for _ in range(dice.choice([0, 0, 1, 3])))]
    if level.bonus and dice.chance(0.5):
        goals = [Objective(Goal.COLLECT, 8, level.kinds[1]), Objective(Goal.SCORE, 3000)]
        goals = goals[: dice.randint(1, 2)]
    goals = {replace(each, count=None): each for each in goals}.values()
    level = replace(level, charges=charges, objectives=tuple(goals))
    level = level.with_boosters(*dice.choices(ids, k=dice.choice([0, 0, 0, 1, 3])))
    # Painted tiles may make a square, which matched nothing until now.
    standing = standing_runs(level) if level.rules.opening == "painted" else ()
    board = tuple(
        "".join(DEALT if Cell(row, col) in standing else held for col, held in enumerate(line))
        for row, line in enumerate(level.board)
    )
    return replace(level, board=board)
