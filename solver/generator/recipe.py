"""What a designer asks the generator for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from tilewright.engine import classic
from tilewright.engine.contradictions import subject_fault
from tilewright.engine.elements import Element, Layer
from tilewright.engine.level import HOLE, MAX_KINDS, MAX_SIDE, Goal, Objective
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.pack import Pack, arranging
from tilewright.levels.targets import DEFAULT_TARGET

# Smaller boards go dead all the time, and three kinds cascade without end.
FEWEST_CELLS_A_SIDE, FEWEST_KINDS = 5, 4
FEWEST_MOVES, MOST_MOVES = 5, 200


OUTLINE = HOLE  # among a recipe's elements: holes


class Aim(NamedTuple):
    """A type of objective."""

    measure: Goal
    subject: str | None = None

    @classmethod
    def at(cls, element: Element) -> Self:
        return cls(element.measures[0], element.id)

    def objective(self, count: int | None = None) -> Objective:
        if self.subject is None:
            return Objective(self.measure, count)
        return Objective.on(self.subject, self.measure, count)


COLLECT, SCORE, CHARGES = Aim(Goal.COLLECT), Aim(Goal.SCORE), Aim(Goal.CHARGES)


def counts_in(rulebook: Rulebook) -> list[Aim]:
    """The aims at no element that its levels can have."""
    earns = rulebook.rules.charges and any(each.earns for each in rulebook.shapes)
    return [COLLECT, SCORE, *[CHARGES] * earns]


def stands_alone(element: Element) -> bool:
    """Whether it has a point with no objective. Cargo and most floors come only with theirs."""
    return not (element.cargo or (element.layer is Layer.FLOOR and element.measures))


def drawable(rulebook: Rulebook) -> list[Element]:
    """All but walls, and what needs one to open."""
    walls = {it.id for it in rulebook if it.layer is Layer.WALL}
    needs = {it.id: rulebook.needed_by([it.id]) if walls else () for it in rulebook}
    return [it for it in rulebook if walls.isdisjoint(each.id for each in needs[it.id])]


def aims_at(elements: Iterable[Element]) -> frozenset[Aim]:
    return frozenset(Aim.at(it) for it in elements if it.measures)


def usual(rulebook: Rulebook) -> list[Element]:
    """A studio's own elements, and the classic ones that stay as they are painted.

    A key is left to the element that it opens.
    """
    keys = {it.key for it in rulebook}
    return [
        it
        for it in drawable(rulebook)
        if (not it.after_move if it.id in classic.BY_ID else it.id not in keys)
    ]


def _to_place(elements: Iterable[Element]) -> frozenset[str]:
    return frozenset({OUTLINE, *(it.id for it in elements if stands_alone(it))})


def moves_for(pack: Pack) -> tuple[int, int]:
    """The range of budgets for levels that are to come last in this pack."""
    least, most = pack.budgets_in(arranging.last_of(pack)) or Recipe.moves
    least, most = (min(max(each, FEWEST_MOVES), MOST_MOVES) for each in (least, most))
    return least, most


@dataclass(frozen=True)
class Recipe:
    """Each level takes a few of the elements and aims. An aim brings its own element."""

    rows: int = 8
    cols: int = 8
    symmetry: Symmetry | None = None  # None: another for each level
    elements: frozenset[str] = _to_place(usual(CLASSIC))
    aims: frozenset[Aim] = aims_at(usual(CLASSIC)) | {COLLECT}
    kinds: int | None = None  # None: as many as suit each board
    moves: tuple[int, int] = (18, 32)
    target: float = DEFAULT_TARGET
    rulebook: Rulebook = field(default_factory=lambda: CLASSIC, repr=False)

    @classmethod
    def usual(cls, rulebook: Rulebook, **fields: Any) -> Self:
        chosen = usual(rulebook)
        aims = aims_at(chosen) | {COLLECT}
        return cls(elements=_to_place(chosen), aims=aims, rulebook=rulebook, **fields)

    @classmethod
    def everything(cls, rulebook: Rulebook = CLASSIC, **fields: Any) -> Self:
        chosen = drawable(rulebook)
        aims = aims_at(chosen).union(counts_in(rulebook))
        return cls(elements=_to_place(chosen), aims=aims, rulebook=rulebook, **fields)

    def __post_init__(self) -> None:
        if not all(FEWEST_CELLS_A_SIDE <= side <= MAX_SIDE for side in (self.rows, self.cols)):
            raise ValueError(
                f"a generated board has {FEWEST_CELLS_A_SIDE} to {MAX_SIDE} cells a side, "
                f"not {self.rows}x{self.cols}"
            )
        if not self.aims:
            raise ValueError("choose at least one type of objective")
        if CHARGES in self.aims and CHARGES not in counts_in(self.rulebook):
            raise ValueError("no shape earns a charge in this rulebook, so none can be asked for")
        if unknown := [each for each in self.elements - {OUTLINE} if each not in self.rulebook]:
            raise ValueError(f"the rulebook has no element {min(unknown)!r}")
        for aim in self.aims:
            if fault := subject_fault(aim.objective(), self.rulebook):
                raise ValueError(fault)
        named = {*self.elements, *(aim.subject for aim in self.aims)}
        named -= {it.id for it in drawable(self.rulebook)}
        if walled := next((it for it in self.rulebook if it.id in named), None):
            raise ValueError(
                f"the generator draws no walls, so it cannot use {walled.called(2)}; "
                "paint them on a level and make variations of that"
            )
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
