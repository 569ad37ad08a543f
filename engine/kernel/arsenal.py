"""A level's charges, shapes, pairs and scoring as the resolver reads them.

A charge is known by its code, from 1 to 15, and a set of charges has a bit for each code. A lit
piece has a code of its own.
"""

from typing import Annotated

from tilewright.engine.kernel.machine.blocks import Block, Byte, Row

CODES, PAIR_ROOM, COUNT_ROOM = 16, 136, 32

# In the order of Call, Shape, Aim and CHARGE_GOALS.
OF_KIND, ALL, AT_RANDOM, ON_PATH = range(1, 5)
THREE, FOUR, FIVE, CROSS, SQUARE = range(5)
ALONG, ACROSS, BY_SWAP = range(3)
EARNS, FIRES, PAIRS = range(3)


class Effect(Block):
    rows: int
    columns: int
    square: int
    diamond: int
    calls: int
    count: int
    turn_count: int
    turns: Annotated[Row[int], 4]
    waits: int
    seekers: int
    carries: int
    lit: int  # the code that its piece takes, if it goes off again
    quiet: int


class Line(Block):
    """Of the pair table."""

    effect: Effect
    first: int


class Reward(Block):
    shape: int
    earns: int
    upright: int  # what it earns if that points along a column
    aim: int
    points: int


class Count(Block):
    """What an objective or a gate counts of the charges."""

    what: int
    charges: int
    partners: int
    tally: int


class Points(Block):
    tile: int
    blasted: int
    run: int
    earned: int
    fired: int
    most: int  # of the wave's multiplier
    most_by_run: int  # or 0
    shapes_only: int
    plain_only: int  # are collected


class Bonus(Block):
    points: int
    charge_count: int
    charges: Annotated[Row[int], 4]
    wins: int


class Arsenal(Block):
    points: Points
    effects: Annotated[Row[Effect], CODES]
    lines: Annotated[Row[Line], PAIR_ROOM]  # from 1
    rewards: Annotated[Row[Reward], 5]
    counts: Annotated[Row[Count], COUNT_ROOM]
    bonus: Bonus
    line_of: Annotated[Row[Byte], CODES * CODES]  # by two codes, in either order; a tile has 0
    boosters: Annotated[Row[int], 16]
    codes: int  # from here on, sets of charges: first all those of the level
    kindless: int
    inert: int  # being cleared does not fire them
    swapped_off: int
    tapped_off: int
    pair_with_tiles: int
    spared: int
    lit: int
    has_lines: int
    more_moves: int  # whether there are legal moves besides those into a run and of two charges
    squares: int
    weighs_shapes: int  # those of more than three
    weighs_all: int  # every shape
    reward_count: int
    count_total: int
    booster_count: int
    has_bonus: int
    random_keeper: int
    keeper_cleared: int
    once_a_wave: int
    fizzles: int
