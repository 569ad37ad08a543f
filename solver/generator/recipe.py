"""What a designer asks the generator for."""

from dataclasses import dataclass
from enum import StrEnum

from tilewright.engine.level import MAX_KINDS, MAX_SIDE, Goal
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.targets import DEFAULT_TARGET

# Smaller boards go dead all the time, and three kinds cascade without end.
FEWEST_CELLS_A_SIDE, FEWEST_KINDS = 5, 4
FEWEST_MOVES, MOST_MOVES = 5, 200


class Element(StrEnum):
    """What may stand on a board. Jelly and cores come with their objectives."""

    HOLES = "holes"
    CRATES = "crates"
    STONES = "stones"
    LOCKS = "locks"
    MOSS = "moss"


ELEMENT_OF = {Goal.CRATES: Element.CRATES, Goal.LOCKS: Element.LOCKS, Goal.MOSS: Element.MOSS}
USUAL_ELEMENTS = frozenset({Element.HOLES, Element.CRATES, Element.STONES, Element.LOCKS})
USUAL_GOALS = frozenset({Goal.COLLECT, Goal.JELLY, Goal.CORES, Goal.CRATES, Goal.LOCKS})


@dataclass(frozen=True)
class Recipe:
    """Each level takes a few of the elements and goals. A goal brings its own element."""

    rows: int = 8
    cols: int = 8
    symmetry: Symmetry | None = None  # None: another for each level
    elements: frozenset[Element] = USUAL_ELEMENTS
    goals: frozenset[Goal] = USUAL_GOALS
    kinds: int | None = None  # None: as many as suit each board
    moves: tuple[int, int] = (18, 32)
    target: float = DEFAULT_TARGET

    def __post_init__(self) -> None:
        if not all(FEWEST_CELLS_A_SIDE <= side <= MAX_SIDE for side in (self.rows, self.cols)):
            raise ValueError(
                f"a generated board has {FEWEST_CELLS_A_SIDE} to {MAX_SIDE} cells a side, "
                f"not {self.rows}x{self.cols}"
            )
        if not self.goals:
            raise ValueError("choose at least one type of objective")
        if self.kinds is not None and not FEWEST_KINDS <= self.kinds <= MAX_KINDS:
            raise ValueError(
                f"a generated level has {FEWEST_KINDS} to {MAX_KINDS} kinds, not {self.kinds}"
            )
        low, high = self.moves
        if not FEWEST_MOVES <= low <= high <= MOST_MOVES:
            raise ValueError(
                f"the range of moves must lie within {FEWEST_MOVES}-{MOST_MOVES}, lowest first, "
                f"not {low}-{high}"
            )


def goals_for(elements: frozenset[Element]) -> frozenset[Goal]:
    """Collecting, and clearing whichever of these elements can be cleared."""
    return frozenset(
        {Goal.COLLECT, *(g for g, element in ELEMENT_OF.items() if element in elements)}
    )
