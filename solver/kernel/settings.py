"""A built-in bot's settings, and the weights with which it values a position."""

from typing import Annotated

from tilewright.engine.kernel.arsenal import CODES, PAIR_ROOM
from tilewright.engine.kernel.cells import Cells
from tilewright.engine.kernel.machine.blocks import Block, Row

SOLVER, RANDOM, GREEDY, NOVICE, MCTS, PEEK, PLAYER = range(7)

# What a task asks for, and where its amount comes from.
COLLECT, SCORE_UP, EARN, DELIVER, PEEL, BREAK, DRAW_ON, CARPET, SPARE = range(9)
OBJECTIVE, GATE, KEYS, OVER, ALL = range(5)
TASK_ROOM = 128
NEXT_FOUR, NEXT_CROSS, NEXT_FIVE, NEXT_SQUARE = 1, 2, 4, 8  # shapes that one swap would make
MOVE_ROOM = 2 * 480 + 256  # swaps, each way round, and taps


class WorkWeights(Block):
    """How work on one sort of objective turns into moves, and what promises to lighten it."""

    rate: float  # moves for a unit of work
    tail: float  # moves for the square root of the work: the last units are the slowest
    awkward: float  # extra work for a cell that few lines pass through
    low: float  # extra work for a cell in the lower half
    matchable: float  # the root of the wanted cells that some next swap would match
    upright: float  # likewise, by a run along gravity
    movers: float  # the root of the wanted cells whose tiles can step into a run
    earners: float  # whether one of those would earn a charge
    aimed: float  # wanted cells in the reach of the charges on the board
    primed: float  # likewise, of the charges that a next swap could fire
    doubt: float  # how much less a promise counts as it nears the whole of the work


class Weights(Block):
    collect: WorkWeights
    floors: WorkWeights
    cargo: WorkWeights
    obstacles: WorkWeights
    wanted_tiles: float  # tiles on the board of a kind being collected
    wanted_pairs: float
    each_cargo: float
    unseen_cargo: float  # moves for each row that cargo yet to enter will have to fall
    sinkable: float  # cargo that can be swapped along its way
    cargo_overlap: float
    shared_column: float
    score_rate: float  # moves for 1,000 points
    charge_rate: float  # moves for a charge to earn
    clutter: float  # moves for an obstacle's layer, objective or not
    spreaders: float  # more, for one that spreads
    overlap: float  # 0 if objectives add up, 1 if they advance side by side
    victory: float
    horizon: float  # the moves to go under which preparing no longer pays in full
    glut: float
    choices: float
    pairs: float
    charges: Annotated[Row[float], CODES]  # in hand, by code
    lines: Annotated[Row[float], PAIR_ROOM]  # more, for the best pair that is side by side
    near_pair: float  # the share of that for a pair that one fall or swap may bring together
    primed: float
    paired: float
    next_beam: float
    next_burst: float
    next_prism: float
    next_square: float


class Task(Block):
    """One part of the work that is left. An objective that hangs on another element has more."""

    what: int
    objective: int  # it is dropped once this is met
    subject: int  # a sort, or a kind
    amount: int
    source: int  # the gate; or the sort that the keys open, that it lies OVER or that it makes
    charges: int  # the set of those that it counts as fired, or as one half of a pair
    partners: int  # the other half
    shapes: int  # those that would earn them
    effort: float  # the work of one hit, where any shape beside it would be 1
    unseen: float  # the work of each that a dispenser has yet to give


class Manner(Block):
    """How a player of one skill plays. Each draw is a further chance of noticing a swap."""

    notice: float  # the chance of noticing any swap
    glances: float  # but it looks until it can expect to have found so many
    big_draw: float  # a shape of more than three
    charge_draw: float
    goal_draw: float  # at a place where there is work to do
    kind_draw: float  # of a kind that is collected
    recent_draw: float  # near what the last move cleared
    haste: float  # the chance of playing the first swap that it notices
    waves: float  # that it foresees, on average
    error: float  # the most by which it misjudges a swap, in moves
    big_liking: float  # in moves
    charge_liking: float
    pair_liking: float


class BotSettings(Block):
    """A population is a row of these, one for each member."""

    edges: Cells  # cells that at most four lines of three pass through
    corners: Cells  # at most two
    low: Cells
    weights: Weights
    tasks: Annotated[Row[Task], TASK_ROOM]
    manner: Manner
    task_count: int
    members: int
    sort: int
    futures: int
    rollouts: int
    skill: float
    height: int


class Decision(Block):
    """One decision: the legal swaps, and what the bot made of each."""

    swaps: Annotated[Row[int], MOVE_ROOM]
    values: Annotated[Row[float], MOVE_ROOM]
    choices: int
    resolved: int  # imagined moves, added up over all decisions
