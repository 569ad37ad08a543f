"""A board on which cases can be worked out on paper."""

from dataclasses import fields, replace

from tilewright.engine import Cell, Charge, Game, Level, Refill, Rules, Swap
from tilewright.engine.contradictions import rulebook_faults
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Flow, Spawn
from tilewright.engine.placing import misplaced, place
from tilewright.levels.catalogue import catalogue

at = Cell.parse

# SWAP makes RRR in r2c1 to r2c3, and the only other R is in r5c5. What falls in matches nothing.
BOARD = (
    "GBOYGBO",
    "RRYRBOG",
    "BOGBOGB",
    "OYBGYBO",
    "GBOYROG",
    "YGYOBYB",
)
SWAP = "r2c3-r2c4"
FILLER = Refill({col: ("PTV" * 9)[col % 3 :] for col in range(7)})


def one(element, cell, hits=1, kind=None, size=(1, 1), until=None):
    return Placed(element, at(cell), hits, kind, size, until)


def paper(*placed, charge=None, goals=(), elements=(), board=BOARD, **more):
    """A `charge` rides on the swapped R, and fires in r2c3."""
    level = Level(
        board,
        more.pop("moves", 9),
        kinds="ROYGBPTV",
        refill=FILLER,
        charges={at("r2c4"): Charge(charge)} if charge else {},
        objectives=tuple(goals),
        rulebook=catalogue().with_elements(*elements),
    )
    level = place(replace(level, **more), *placed)
    assert set(level.placed) >= set(placed)
    assert not [*misplaced(level), *rulebook_faults(level.rulebook)]
    return level


def first_wave(level, swap=SWAP):
    return Game(level).play(swap).waves[0]


def held(position):
    """The hits left on each element, by its id and cell."""
    return {f"{one.element} {one.cell}": one.hits for one in position.placed}


def cells(names):
    return tuple(map(at, names.split()))


def wall(element, edge, hits=1):
    return Placed.between(element, *Swap.parse(edge), hits)


def belt(names):
    """The conveyors that carry each cell to the next, and the last to the first."""
    ring = cells(names)
    return dict(zip(ring, (*ring[1:], ring[0]), strict=True))


def sketch(board, *placed, currents=(), portals=(), exits=None, spawns=(), **more):
    """A level from rows parted by /, with cells by name, and any field of Rules, Flow or Level.

    `currents` has the cells of each direction, and a portal is written as a swap is.
    """
    rules, flow = (
        {each.name: more.pop(each.name) for each in fields(part) if each.name in more}
        for part in (Rules, Flow)
    )
    flow = Flow(
        currents={cell: way for way, names in dict(currents).items() for cell in cells(names)},
        portals=tuple(map(Swap.parse, portals)),
        exits=exits and cells(exits),
        spawns={at(name): spawn for name, spawn in dict(spawns).items()},
        **flow,
    )
    more = {"refill": Refill(), "rules": Rules(**rules), "flow": flow} | more
    return paper(*placed, board=tuple(board.split("/")), **more)


def settled(board, *placed, spawns=(), seed=0, **more):
    """The first wave of a sketch that opens settled. Only the spawn points named are open.

    One may be just a queue. Pieces do not slide unless `fall` says so.
    """
    more = {"fall": "rest", "opening": "settled"} | more
    level = sketch(board, *placed, **more)
    points = dict.fromkeys(level.routes.spawns, Spawn(tiles=False))
    for name, it in dict(spawns).items():
        points[at(name)] = Spawn(it, tiles=False) if isinstance(it, str) else it
    tops = [top for top in level.routes.tops.values() if top in points and points[top].queue]
    refill = replace(level.refill, queues={top.col: points[top].queue for top in tops})
    points |= {top: replace(points[top], queue="") for top in tops}
    game = Game(replace(level, refill=refill, flow=replace(level.flow, spawns=points)), seed)
    return game.opening.waves[0] if game.opening.waves else None


def rows(wave):
    return "/".join(wave.after.board)
