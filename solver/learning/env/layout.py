"""What an observation holds: planes, with a 0 or 1 for each cell, and gauges from 0 to 1.

Policy files name these, so a name keeps its meaning for good. A layout for classic levels shows
the classic elements by name. Any other is general: it shows every element by its traits.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from tilewright.engine import classic
from tilewright.engine.identity import plays_classic
from tilewright.engine.level import HOLE, MAX_KINDS, Charge, Goal, Level
from tilewright.engine.objectives import ELEMENT_GOALS, SHORT_GOALS
from tilewright.solver.learning.env import charges, flow, traits

KINDS = tuple(f"kind {n + 1}" for n in range(MAX_KINDS))
WORTHS = ("worth 1", "worth 2", "worth 3")
CHARGES = tuple(map(str, Charge))
# A plane for each offset: is the tile there of this tile's kind? Four rows reach past the three
# that a column run clears, to the tiles that will then meet.
OFFSETS = tuple((down, right) for down in range(-4, 5) for right in range(-2, 3) if down or right)
SAME_KIND = tuple(f"same kind {down:+} {right:+}" for down, right in OFFSETS)


def _named(element: str, hits: int) -> str:
    return f"{element} layer {hits}" if classic.BY_ID[element].hits > 1 else element


SEEN = tuple(_named(element, layer + 1) for element, layer in classic.SEEN)
PLANES = (
    *KINDS,
    *WORTHS,
    *CHARGES,
    *SEEN[3:8],  # the crate's layers
    *SEEN[:3],  # the jelly's
    "core",
    "hole",
    "stone",
    *SEEN[8:],
    "wanted kind",
    "swaps right",
    "swaps down",
    *SAME_KIND,
    *traits.PLANES,
    *flow.PLANES,
    *charges.PLANES,
)

GOAL_LEFT = {goal: f"{goal.value} objective" for goal in Goal}
KINDS_LEFT = tuple(f"{kind} objective" for kind in KINDS)
MOVES_LEFT = "moves left"
GAUGES = (*GOAL_LEFT.values(), *KINDS_LEFT, MOVES_LEFT, traits.URGENCY)

_CLASSIC_ONLY = frozenset({*SEEN, *classic.BY_ID, *map(GOAL_LEFT.get, SHORT_GOALS)})
# Sets of inputs that even a colour-blind layout has only if one of its levels needs some of them.
_OPTIONAL = (
    flow.PLANES,
    [each for each in charges.PLANES if each != charges.TAPS],
    [charges.TAPS],
    traits.BY_A_CLEAR,
    [GOAL_LEFT[Goal.FIRED], GOAL_LEFT[Goal.PAIRS]],
)
_GENERAL_ONLY = frozenset(
    {*traits.PLANES, traits.URGENCY, *map(GOAL_LEFT.get, ELEMENT_GOALS)}.union(*_OPTIONAL)
)


@dataclass(frozen=True)
class ObservationLayout:
    """A smaller board sits at the top left of the frame, with holes around it."""

    rows: int
    cols: int
    planes: tuple[str, ...]
    gauges: tuple[str, ...]

    @classmethod
    def of(cls, levels: Sequence[Level], *, moves_left: bool = True) -> Self:
        """The smallest layout that shows all that can occur on these levels."""
        (rows, cols), general = _frame(levels), not all(map(plays_classic, levels))
        names = {name for level in levels for name in _occurring(level, rows, cols, general)}
        if moves_left and any(level.objectives for level in levels):
            names.add(MOVES_LEFT)
        return cls._showing(rows, cols, names)

    @classmethod
    def colour_blind(cls, levels: Sequence[Level]) -> Self:
        """Every element, and which tiles are alike in place of which kind each is."""
        other = _GENERAL_ONLY if all(map(plays_classic, levels)) else _CLASSIC_ONLY
        coloured = {*KINDS, *KINDS_LEFT, *traits.OWN_KINDS}
        needed = {name for level in levels for name in _occurring(level, 0, 0, general=True)}
        needless = (name for names in _OPTIONAL if needed.isdisjoint(names) for name in names)
        left_out = {*other, *coloured, *needless, MOVES_LEFT}
        return cls._showing(*_frame(levels), {*PLANES, *GAUGES} - left_out)

    @classmethod
    def _showing(cls, rows: int, cols: int, names: set[str]) -> Self:
        planes, gauges = (tuple(filter(names.__contains__, known)) for known in (PLANES, GAUGES))
        return cls(rows, cols, planes, gauges)

    @property
    def general(self) -> bool:
        return not _GENERAL_ONLY.isdisjoint(self.planes + self.gauges)

    @property
    def taps(self) -> bool:
        return charges.TAPS in self.planes

    @property
    def actions(self) -> int:
        swaps = self.rows * (self.cols - 1) + (self.rows - 1) * self.cols
        return swaps + self.rows * self.cols * self.taps

    def shape(self, flat: bool) -> tuple[int, ...]:
        """Flat, the gauges follow the cells. Otherwise every cell repeats them."""
        if flat:
            return (self.rows * self.cols * len(self.planes) + len(self.gauges),)
        return (self.rows, self.cols, len(self.planes) + len(self.gauges))

    def hidden(self, level: Level) -> list[str]:
        """What can occur on the level and has no place in this layout."""
        shown, general = {*self.planes, *self.gauges}, self.general or not plays_classic(level)
        missed = set(_occurring(level, self.rows, self.cols, general)) - shown
        return [name for name in PLANES + GAUGES if name in missed]


def _frame(levels: Sequence[Level]) -> tuple[int, int]:
    return max(level.rows for level in levels), max(level.cols for level in levels)


def _occurring(level: Level, rows: int, cols: int, general: bool) -> Iterator[str]:
    yield from KINDS[: len(level.kinds)]
    if level.refill.worth:
        yield from WORTHS
    if level.may_have_charges:
        yield from CHARGES
    if HOLE in "".join(level.board) or (level.rows, level.cols) != (rows, cols):
        yield "hole"
    yield from traits.occurring(level) if general else _classic_elements(level)
    yield from flow.occurring(level)
    yield from charges.occurring(level)
    for objective in level.objectives:
        if objective.kind is None:
            yield GOAL_LEFT[objective.measure if general else objective.type]
        else:
            yield from ("wanted kind", KINDS_LEFT[level.kinds.index(objective.kind)])


def _classic_elements(level: Level) -> Iterator[str]:
    painted = dict.fromkeys((one.element, one.hits) for one in level.placed)
    yield from (_named(element, n + 1) for element, hits in painted for n in range(hits))
    if level.cores is not None or classic.CORE in "".join(level.refill.queues.values()):
        yield classic.SUPPLIED
