"""Seeded flows that can be played, sensible or not, and crowded so that their parts meet."""

import random
from dataclasses import replace

from tilewright.engine import Cell, Charge
from tilewright.engine.elements import Layer, Placed
from tilewright.engine.flow import Flow, Portal, Spawn, Supply, can_be_supplied
from tilewright.engine.grid import Direction
from tilewright.engine.level import DEALT, EMPTY, Goal, Objective
from tilewright.engine.placing import misplaced, place, tidy
from tilewright.levels.catalogue import catalogue

from .random_levels import random_level
from .random_rulebooks import random_game, with_random_element

WAYS = list(Direction)


def random_flow(seed, sides=(5, 8), moves=10, elements=5):
    """A valid level with a flow. Two in three have a random rulebook too."""
    if seed % 3:
        return with_random_flow(random_game(seed, sides, moves, elements), seed)
    return with_random_flow(random_level(seed, sides, (4, 6), moves=moves), seed)


def with_random_flow(level, seed):
    dice = random.Random(f"flow {seed}")
    rules = replace(
        level.rules,
        fall=dice.choice(["slide", "slide", "rest", "through"]),
        holes=dice.choice(["cross", "cross", "rest"]),
        opening=dice.choice(["painted", "painted", "settled"]),
        draws=dice.choice(["weighted", "weighted", "no_runs"]),
    )
    level = replace(level, rules=rules, flow=Flow(gravity=dice.choice([*WAYS, Direction.DOWN])))
    parts = {_currents: 0.5, _portals: 0.55, _conveyors: 0.45, _walls: 0.5, _exits: 0.35}
    parts |= {_empty_start: 0.25, _painted_run: 0.7}
    for part, chance in parts.items():
        if dice.random() < chance and len(list(level.cells())) > 3:
            level = part(level, dice)
    if seed % 7 == 6:
        level = _whirlpool(level, dice)
    level = _spawns(_without_circles(level, dice), dice)
    assert not level.routes.faults and not any(misplaced(level)), seed
    return level


def _flowing(level, **parts):
    return replace(level, flow=replace(level.flow, **parts))


def _some(level, dice, most):
    cells = list(level.cells())
    return dice.sample(cells, min(len(cells), dice.randint(1, most)))


def _patch(level, dice, least=1):
    """The rows and the columns of a rectangle."""
    spans = []
    for side in (level.rows, level.cols):
        length = dice.randint(least, max(least, side * 2 // 3))
        start = dice.randint(0, side - length)
        spans.append(range(start, start + length))
    return spans


def _currents(level, dice):
    currents = {}
    for _ in range(dice.randint(1, 3)):
        (rows, cols), way = _patch(level, dice), dice.choice(WAYS)
        currents |= {cell: way for cell in level.cells() if cell.row in rows and cell.col in cols}
    currents |= {cell: dice.choice(WAYS) for cell in _some(level, dice, 3)}
    return _flowing(level, currents=currents)


def _whirlpool(level, dice):
    """Rings of gravity, each broken by a wall, past which a slide would lead back."""

    def way(cell):
        below, beyond = level.rows - 1 - cell.row, level.cols - 1 - cell.col
        sides = (cell.col, -below), (below, -beyond), (beyond, -cell.row), (cell.row, -cell.col)
        return ["down", "right", "up", "left"][sides.index(min(sides))]

    level = _flowing(level, currents={cell: way(cell) for cell in level.cells()})
    level = replace(level, rulebook=level.rulebook.with_elements(catalogue()["wall"]))
    for fault in level.routes.faults:
        cell = dice.choice(fault.cells)
        level = place(
            level, Placed.between("wall", cell, cell.towards(level.flow.gravity_at(cell)))
        )
    return level


def _without_circles(level, dice):
    while level.routes.faults:
        currents, circle = dict(level.flow.currents), level.routes.faults[0].cells
        del currents[dice.choice([cell for cell in circle if cell in currents])]
        level = _flowing(level, currents=currents)
    return level


def _portals(level, dice):
    """Some lead from the end of the way, and some back upstream, which makes a loop."""
    cells, steps, portals = list(level.cells()), level.routes.steps, {}
    ends = [cell for cell in cells if cell not in steps] or cells
    for _ in range(dice.randint(1, 5)):
        entry = dice.choice(dice.choice([cells, ends]))
        in_line = [cell for cell in cells if entry.row == cell.row or entry.col == cell.col]
        exit = dice.choice(dice.choice([cells, cells, in_line]))
        if exit != entry and exit not in portals.values():
            portals[entry] = exit
    return _flowing(level, portals=tuple(Portal(*ends) for ends in portals.items()))


def _conveyors(level, dice):
    conveyors = {}
    for _ in range(dice.randint(1, 3)):
        rows, cols = _patch(level, dice, least=2)
        ring = [Cell(rows[0], col) for col in cols] + [Cell(row, cols[-1]) for row in rows]
        ring += [Cell(rows[-1], col) for col in cols[::-1]]
        ring += [Cell(row, cols[0]) for row in rows[::-1]]
        drawn = dice.choice([ring, ring[: len(cols)], ring[: len(cols)], _some(level, dice, 4)])
        free = set(level.cells()) - set(conveyors)
        belt = [cell for cell in dict.fromkeys(drawn) if cell in free][:: dice.choice([1, -1])]
        if len(belt) > 1:
            conveyors |= dict(zip(belt, [*belt[1:], belt[0]], strict=True))
    return _flowing(level, conveyors=conveyors)


def _asking(level, dice, element):
    """Now and then with an objective on an element."""
    if not element.measures or dice.random() < 0.6:
        return level
    measure = dice.choice(element.measures)
    count = 5 if measure is Goal.YIELD else dice.choice([None, None, 4])
    if any((each.subject, each.measure) == (element.id, measure) for each in level.objectives):
        return level
    return replace(level, objectives=(*level.objectives, Objective.on(element.id, measure, count)))


def _walls(level, dice):
    rulebook = level.rulebook.with_elements(catalogue()["wall"], catalogue()["fence"])
    for number in range(dice.randint(0, 2)):
        rulebook = with_random_element(dice, rulebook, f"wall_{number}", Layer.WALL, level.kinds)
    sorts = [each for each in rulebook if each.layer is Layer.WALL]
    level, walls = replace(level, rulebook=rulebook), []
    for cell in _some(level, dice, level.rows * level.cols // 3):
        sort, other = dice.choice(sorts), dice.choice(cell.neighbours())
        walls.append(Placed.between(sort.id, cell, other, dice.randint(1, min(3, sort.hits))))
    level = place(level, *walls)
    return (
        _asking(level, dice, rulebook[dice.choice(level.walls).element]) if level.walls else level
    )


def _exits(level, dice):
    usual = [cell for cell in sorted(level.routes.exits) if dice.random() < 0.5]
    return _flowing(level, exits=frozenset([*usual, *_some(level, dice, 6)]))


def _painted(level, symbols):
    board = tuple(
        "".join(symbols.get(Cell(row, col), held) for col, held in enumerate(line))
        for row, line in enumerate(level.board)
    )
    charges = {cell: it for cell, it in level.charges.items() if symbols.get(cell) != EMPTY}
    return tidy(replace(level, board=board, charges=charges))


def _empty_start(level, dice):
    share = dice.choice([0.1, 0.3, 1 if level.rules.opening == "settled" else 0.2])
    return _painted(level, {cell: EMPTY for cell in level.cells(DEALT) if dice.random() < share})


def _painted_run(level, dice):
    if level.rules.opening != "settled":
        return level
    row, kind = dice.randrange(level.rows), dice.choice(level.kinds)
    run = [cell for cell in level.cells(DEALT) if cell.row == row][: dice.randint(3, 5)]
    return _painted(level, dict.fromkeys(run, kind))


def _supply(level, dice):
    def maybe(chance, value, otherwise=None):
        return value if dice.random() < chance else otherwise

    element = dice.choice([each for each in level.rulebook if can_be_supplied(each)])
    hits = dice.randint(element.hits // 2 + 1 if element.counts_down else 1, element.hits)
    what = maybe(0.25, Supply(charge=dice.choice(list(Charge))), Supply(element.id, hits=hits))
    dues = [{"keep": dice.randint(1, 3)}, {"every": dice.randint(1, 3)}]
    dues += [{"chance": dice.choice([0.00001, 0.1, 0.3, 0.3, 1])}]
    due = dice.choice(dues) | maybe(0.3, dice.choice(dues), {})
    most, total = maybe(0.6, due.get("keep", 0) + dice.randint(1, 3)), dice.randint(1, 8)
    return replace(what, **due, most=most, total=maybe(0.5, total), shared=dice.random() < 0.4)


def _spawns(level, dice):
    """Added ones anywhere, and default ones set up or closed."""
    tops = {cell.col: cell for cell in reversed(list(level.cells()))}
    stop = level.refill.then == "stop"
    lent = [catalogue()[name] for name in dice.sample(["acorn", "egg", "timer", "bubble"], 2)]
    level = replace(level, rulebook=level.rulebook.with_elements(*lent))
    supplies = [_supply(level, dice) for _ in range(dice.choice([0, 1, 2, 3]))]
    chosen = [cell for cell in level.routes.spawns if dice.random() < (0.9 if stop else 0.3)]
    if dice.random() < 0.6:
        exits = sorted(level.routes.exits)
        chosen += _some(level, dice, 4) + dice.sample(exits, min(len(exits), dice.randint(0, 1)))
    spawns = {}
    for cell in chosen:
        scripted = cell != tops[cell.col] and dice.random() < (0.9 if stop else 0.3)
        queue = dice.choices(level.kinds * 3 + "*", k=dice.randint(1, 24 if stop else 8))
        weights = {kind: dice.choice([0, 0.5, 3]) for kind in dice.sample(level.kinds, 2)}
        spawns[cell] = Spawn(
            "".join(queue) * scripted,
            weights=weights if dice.random() < 0.3 else None,
            tiles=dice.random() < 0.8,
            supplies=tuple(dice.sample(supplies, dice.randint(0, len(supplies)))),
        )
    level = _flowing(level, spawns=spawns)
    points = {*level.routes.spawns, *spawns}
    queues = {col: queue for col, queue in level.refill.queues.items() if tops.get(col) in points}
    level = replace(level, refill=replace(level.refill, queues=queues))
    for element in dict.fromkeys(each.element for each in level.supplies if each.element):
        level = _asking(level, dice, level.rulebook[element])
    return level
