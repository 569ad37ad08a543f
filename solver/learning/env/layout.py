"""What an observation holds: planes, with a 0 or 1 for each cell, and gauges from 0 to 1.

Policy files name these, so a name keeps its meaning for good.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from tilewright.engine.level import (
    CORE,
    CRATES,
    HOLE,
    MAX_CRATE,
    MAX_JELLY,
    MAX_KINDS,
    MOSS,
    STONE,
    Charge,
    Goal,
    Level,
)

KINDS = tuple(f"kind {n + 1}" for n in range(MAX_KINDS))
WORTHS = ("worth 1", "worth 2", "worth 3")
CHARGES = tuple(charge.value for charge in Charge)
CRATE_LAYERS = tuple(f"crate layer {n + 1}" for n in range(MAX_CRATE))
JELLY_LAYERS = tuple(f"jelly layer {n + 1}" for n in range(MAX_JELLY))
# A plane for each offset: is the tile there of this tile's kind? Four rows reach past the three
# that a column run clears, to the tiles that will then meet.
OFFSETS = tuple((down, right) for down in range(-4, 5) for right in range(-2, 3) if down or right)
SAME_KIND = tuple(f"same kind {down:+} {right:+}" for down, right in OFFSETS)
PLANES = (
    *KINDS,
    *WORTHS,
    *CHARGES,
    *CRATE_LAYERS,
    *JELLY_LAYERS,
    "core",
    "hole",
    "stone",
    "moss",
    "lock",
    "wanted kind",
    "swaps right",
    "swaps down",
    *SAME_KIND,
)

GOALS_LEFT = tuple(f"{goal.value} objective" for goal in list(Goal)[:8])
KINDS_LEFT = tuple(f"{kind} objective" for kind in KINDS)
MOVES_LEFT = "moves left"
GAUGES = (*GOALS_LEFT, *KINDS_LEFT, MOVES_LEFT)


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
        rows, cols = _frame(levels)
        names = {name for level in levels for name in _occurring(level, rows, cols)}
        if moves_left and any(level.objectives for level in levels):
            names.add(MOVES_LEFT)
        return cls(
            rows,
            cols,
            tuple(name for name in PLANES if name in names),
            tuple(name for name in GAUGES if name in names),
        )

    @classmethod
    def colour_blind(cls, levels: Sequence[Level]) -> Self:
        """Every element, and which tiles are alike in place of which kind each is."""
        planes = tuple(name for name in PLANES if name not in KINDS)
        return cls(*_frame(levels), planes, GOALS_LEFT)

    @property
    def actions(self) -> int:
        return self.rows * (self.cols - 1) + (self.rows - 1) * self.cols

    def shape(self, flat: bool) -> tuple[int, ...]:
        """Flat, the gauges follow the cells. Otherwise every cell repeats them."""
        if flat:
            return (self.rows * self.cols * len(self.planes) + len(self.gauges),)
        return (self.rows, self.cols, len(self.planes) + len(self.gauges))

    def hidden(self, level: Level) -> list[str]:
        """What can occur on the level and has no place in this layout."""
        shown = {*self.planes, *self.gauges}
        return [name for name in _occurring(level, self.rows, self.cols) if name not in shown]


def _frame(levels: Sequence[Level]) -> tuple[int, int]:
    return max(level.rows for level in levels), max(level.cols for level in levels)


def _occurring(level: Level, rows: int, cols: int) -> list[str]:
    symbols = set("".join((*level.board, *level.refill.queues.values())))
    thickest = max((int(symbol) for symbol in symbols if symbol in CRATES), default=0)
    names = [
        *KINDS[: len(level.kinds)],
        *(WORTHS if level.refill.worth else ()),
        *(CHARGES if level.rules.charges or level.charges else ()),
        *CRATE_LAYERS[:thickest],
        *JELLY_LAYERS[: max(level.jelly.values(), default=0)],
    ]
    present = {
        "core": CORE in symbols or level.cores is not None,
        "hole": HOLE in symbols or (level.rows, level.cols) != (rows, cols),
        "stone": STONE in symbols,
        "moss": MOSS in symbols,
        "lock": bool(level.locks),
    }
    names += [name for name, occurs in present.items() if occurs]
    for objective in level.objectives:
        if objective.kind is None:
            names.append(GOALS_LEFT[list(Goal).index(objective.type)])
        else:
            names += ["wanted kind", KINDS_LEFT[level.kinds.index(objective.kind)]]
    return list(dict.fromkeys(names))
