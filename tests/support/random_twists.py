"""Seeded blows, parts, feeders, makers' lists and the like, laid over the other random levels.

Those stay as they are, for the fingerprints.
"""

from dataclasses import replace

from tilewright.engine.contradictions import contradictions
from tilewright.engine.elements import Cause, Habit, Layer, Leaving, Made, Making, Placed
from tilewright.engine.flow import Supply
from tilewright.engine.level import DEALT, MAX_OBJECTIVES, Goal, Objective
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.placing import place
from tilewright.levels import validate
from tilewright.levels.catalogue import catalogue

from .random_charges import Dice, random_charged
from .random_flows import random_flow
from .random_rulebooks import IN_A_CELL, random_element, random_game


def random_twisted(seed, sides=(5, 8), moves=10, elements=3):
    """A valid level. Half have random charges, and half a flow."""
    draw = (random_game, random_flow, random_charged, random_charged)[seed % 4]
    return with_random_twists(draw(seed // 2, sides, moves, elements), seed)


def with_random_twists(level, seed):
    dice = Dice(f"twists {seed}")
    rules = replace(
        level.rules,
        hits=dice.maybe(0.65, "each", otherwise="round"),
        portals=dice.maybe(0.6, "own", otherwise="shared"),
        dispenses=dice.maybe(0.6, "random", otherwise="first"),
    )
    level = replace(level, rules=rules)
    own = (_with_element(twist) for twist in dice.choices(_TWISTS, k=dice.randint(1, 4)))
    parts = [*own, _counting_as, _makes, _supplies, _rim_walls, _stone_on_a_belt]
    # What is drawn last leaves the rest of each seed's level as the tests that chose it found it.
    for part in (*parts, _regrowing):
        changed = part(level, dice)
        if changed is not level and not (validate(changed) or changed.routes.faults):
            level = changed
    return level


def _made(dice, book):
    it = dice.choice([it for it in book if not (it.big or it.by_kind or it.layer is Layer.WALL)])
    return Made(it.id, dice.randint(it.hits // 2 + 1 if it.counts_down else 1, it.hits))


def _making(dice, book):
    first, *then = (_made(dice, book) for _ in range(dice.choice([1, 2, 3, 16])))
    return Making(first.element, first.hits, dice.randint(1, 3), dice.choice([1, 2, 30]), then)


def _feeding(dice, book):
    spreading = [each for each in book if each.after_move is Habit.SPREADS]
    fed = dice.choice([*spreading, spreading[-1]])
    return Making(fed.id, dice.randint(1, fed.hits))


# Each gives the layers and the traits of a new element, whose other traits are left to chance.


def _apart(dice, book):
    return [Layer.BLOCK], {"hits_apart": True, "size": dice.choice([(2, 2), (1, 2), (3, 1)])}


def _cover(dice, book):
    traits = {"beside_off_tiles": dice.chance(0.5), "shields_floors": dice.chance(0.5)}
    habits = {each for each in Habit if each is not Habit.REGROWS and dice.chance(0.6)}
    return [Layer.COVER], traits | dice.choice([{}, {"shields": True, "lets_act": habits}])


def _releaser(dice, book):
    return IN_A_CELL, {"releases": dice.choice(list(book.charges))}


def _maker(dice, book):
    traits = {"restarts": dice.chance(0.7), "every": dice.choice([1, 2, 2, 3, 5])}
    return IN_A_CELL, traits | {"after_move": Habit.MAKES, "makes": _making(dice, book)}


def _spreader(dice, book):
    sides = dice.sample(["up", "down", "left", "right"], dice.choice([0, 0, 1, 3]))
    traits = {"after_move": Habit.SPREADS, "makes": None, "hits": 3, "spreads_to": sides}
    return IN_A_CELL, traits


def _feeder(dice, book):
    return IN_A_CELL, {"after_move": Habit.FEEDS, "every": 1, "makes": _feeding(dice, book)}


def _layer(dice, book):
    floors = (it for it in book if it.layer is Layer.FLOOR and not (it.big or it.by_kind))
    floor = dice.choice(list(floors))
    up_to = dice.randint(1, floor.hits)
    left = Leaving(floor.id, dice.randint(1, up_to), around=dice.chance(0.7), up_to=up_to)
    return IN_A_CELL, {"leaves": left}


def _granter(dice, book):
    return IN_A_CELL, {"leaves": Leaving(wanted=True, around=dice.chance(0.4))}


_TWISTS = _apart, _cover, _cover, _releaser, _maker, _spreader, _feeder, _feeder, _layer, _granter


def _with_element(twist):
    def part(level, dice):
        book, name = level.rulebook, f"twist_{len(level.rulebook.elements)}"
        while True:
            layers, traits = twist(dice, book)
            for other in dice.sample(_TWISTS, dice.choice([0, 0, 1])):
                traits = other(dice, book)[1] | traits
            it = random_element(dice, name, dice.choice(layers), book, level.kinds)
            it = replace(it, **traits)
            if it.layer is not Layer.MARK and dice.chance(0.3):
                it = replace(it, lets_past=it.hurt_by - {Cause.KEY, Cause.COUNT, Cause.BARE})
            if not any(contradictions(it, book.with_elements(it))):
                break
        level = _painted(replace(level, rulebook=book.with_elements(it)), it, dice)
        if it.leaves_wanted:
            for other in dice.sample([*book, catalogue()["timer"]], 3):
                level = replace(level, rulebook=level.rulebook.with_elements(other))
                level = _asking(level, dice, other, 9)
            level = _adding(level, Objective(Goal.COLLECT, 30, dice.choice(level.kinds)))
            return _asking_for_charges(level, dice)
        return _asking(level, dice, it, dice.choice([None, 4]))

    return part


def _painted(level, element, dice):
    """A cover often lies over what acts after a move, or over a floor."""
    cells = list(level.cells())
    chosen = dice.sample(cells, dice.randint(1, max(1, len(cells) // (12 if element.big else 6))))
    if element.layer is Layer.COVER:
        under = [(one.cell, level.rulebook[one.element]) for one in level.placed]
        apt = (cell for cell, it in under if it.after_move or it.layer is Layer.FLOOR)
        chosen += [cell for cell in apt if dice.chance(0.4)]
    hits = element.hits if element.counts_down else dice.randint(1, min(3, element.hits))
    kind = dice.choice(level.kinds) if element.by_kind else None
    return place(level, *(Placed(element.id, cell, hits, kind, element.size) for cell in chosen))


def _adding(level, objective):
    asked = {replace(each, count=None) for each in level.objectives}
    asked |= {Objective.on(it.subject, it.measure) for it in level.objectives if it.subject}
    if replace(objective, count=None) in asked or len(level.objectives) == MAX_OBJECTIVES:
        return level
    return replace(level, objectives=(*level.objectives, objective))


def _asking(level, dice, element, count):
    if not element.measures or dice.chance(0.3):
        return level
    measure = dice.choice(element.measures)
    return _adding(level, Objective.on(element.id, measure, 5 if measure is Goal.YIELD else count))


def _asking_for_charges(level, dice, charge=None):
    ids, goal = list(level.rulebook.charges), dice.choice(CHARGE_GOALS)
    partner = dice.maybe(0.5, *ids) if goal is Goal.PAIRS else None
    return _adding(level, Objective(goal, 9, charge=charge or dice.choice(ids), partner=partner))


def _counting_as(level, dice):
    book = level.rulebook
    if dice.chance(0.4):
        one, other = dice.sample(list(book.charges), 2)
        book = book.with_charges(replace(book.charges[one], counts_as=other))
        level = _asking_for_charges(replace(level, rulebook=book), dice, other)
    for name in (each for each in list(level.sorts) if dice.chance(0.4)):
        other = dice.choice([each for each in book if each.layer is book[name].layer])
        it = replace(book[name], counts_as=other.id)
        changed = replace(level, rulebook=book.with_elements(it))
        if not any(contradictions(it, book)) and not validate(changed):
            level, book = _asking(changed, dice, other, dice.choice([None, 6])), changed.rulebook
    return level


def _makes(level, dice):
    book = level.rulebook
    makers = (book[each] for each in level.sorts if book[each].makes and dice.chance(0.4))
    makes = {it.id: (_feeding if it.feeds else _making)(dice, book) for it in makers}
    return replace(level, makes=makes) if makes else level


def _supplies(level, dice):
    if not level.flow.spawns:
        return level
    book = level.rulebook.with_elements(catalogue()["bubble"])
    covers = [it for it in book if it.layer is Layer.COVER and it.moves and not it.by_kind]
    dues = [{"every": 2}, {"every": 3, "chance": 0.1}, {"chance": 0.4}, {"keep": 2, "most": 3}]
    more = [Supply(charge="row_beam"), *(Supply(it.id) for it in dice.choices(covers, k=2))]
    more = [replace(each, **dice.choice(dues), shared=dice.chance(0.5)) for each in more]

    def varied(supply):
        twinned = bool(supply.charge and book.charges[supply.charge].turned)
        cover = bool(supply.element) and book[supply.element].layer is Layer.COVER
        return replace(
            supply,
            either_way=twinned and dice.chance(0.7),
            wraps=cover and dice.chance(0.7),
            restarts=bool(supply.every) and dice.chance(0.7),
        )

    new = {each: varied(each) for each in (*level.supplies, *more)}
    spawns = {
        cell: replace(
            spawn,
            supplies=tuple(
                new[each] for each in (*spawn.supplies, *dice.sample(more, dice.randint(0, 2)))
            ),
        )
        for cell, spawn in level.flow.spawns.items()
    }
    return replace(level, rulebook=book, flow=replace(level.flow, spawns=spawns))


def _rim_walls(level, dice):
    """Beside holes."""
    cells = list(level.cells())
    holes = set(level.every_cell()).difference(cells)
    edges = [(cell, other) for cell in cells for other in cell.neighbours() if other in holes]
    if not edges or dice.chance(0.5):
        return level
    iron = replace(catalogue()["fence"], id="iron", stops_beams=True)
    level = replace(level, rulebook=level.rulebook.with_elements(iron, catalogue()["wall"]))
    sorts = [each for each in level.rulebook if each.layer is Layer.WALL]
    chosen = ((dice.choice(sorts), edge) for edge in edges if dice.chance(0.5))
    return place(level, *(Placed.between(it.id, *edge, min(2, it.hits)) for it, edge in chosen))


def _regrower(dice, book):
    traits = {"after_move": Habit.REGROWS, "makes": None, "every": dice.choice([1, 1, 2, 3])}
    return IN_A_CELL, traits | {"hits": 15, "regrows_to": dice.choice([2, 3, 4, 5, 15])}


def _regrowing(level, dice):
    """Often under a cover that shields, which may let it grow."""
    if dice.chance(0.7):
        return level
    level = _with_element(_regrower)(level, dice)
    lets_act = dice.choice([(), (Habit.REGROWS,)])
    cloche = replace(catalogue()["padlock"], id="cloche", lets_act=lets_act)
    return _painted(replace(level, rulebook=level.rulebook.with_elements(cloche)), cloche, dice)


def _stone_on_a_belt(level, dice):
    cells = [cell for cell in level.flow.conveyors if level[cell] == DEALT]
    if not cells or dice.chance(0.5):
        return level
    cell = dice.choice(cells)
    return place(level, Placed("stone", cell), Placed("jelly", cell))
