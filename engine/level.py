"""A level as an immutable value. An edit makes a new one with dataclasses.replace."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal

from tilewright.engine import classic
from tilewright.engine.certificate import Certificate
from tilewright.engine.charge import Charge as Charge
from tilewright.engine.charge import Pair, Trigger
from tilewright.engine.elements import Element, Making, Placed, plural_of
from tilewright.engine.flow import STRAIGHT, Flow, Supply
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.objectives import Goal as Goal
from tilewright.engine.objectives import Objective as Objective
from tilewright.engine.palette import Look, look_of
from tilewright.engine.routes import Routes
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.engine.rules import Rules as Rules
from tilewright.engine.scoring import EndBonus
from tilewright.engine.tutorial import TutorialStep
from tilewright.engine.wishes import Wish, wish_for

MIN_SIDE, MAX_SIDE = 3, 16
MIN_KINDS, MAX_KINDS = 3, 8
MAX_SORTS = 24  # of element in one level
MAX_WALL_SORTS = 8  # among those
MAX_BIG = 128  # elements in one level that are big, or have a count of their own
MAX_OBJECTIVES = 16
MAX_CHARGE_COUNTS = 32  # different ones, in the objectives and the counts that open elements
MAX_QUEUE = 10_000
MAX_ROUTE = 10_000
MAX_MOVES = 100_000
MAX_SECONDS = 100_000
MAX_COUNT = 2_000_000_000
MAX_SEED = 2**32 - 1
MAX_FIELDS = 64
MAX_FIELD_TEXT = 2000
MAX_FIELD_NUMBER = 2**53 - 1  # past this, a number that is read from text loses digits

FieldValue = bool | int | float | str


def same_value(one: FieldValue | None, other: FieldValue | None) -> bool:
    """Python takes True for 1, but a flag is no number."""
    return one == other and isinstance(one, bool) == isinstance(other, bool)


class _FieldValues(dict[str, FieldValue]):
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping) or self.keys() != other.keys():
            return False
        return all(same_value(value, other[name]) for name, value in self.items())

    def __ne__(self, other: object) -> bool:
        return not self == other


# What a board row holds besides the kinds' letters and classic.SYMBOLS. FILLED is a cell of any
# other block or piece. A charge with no kind lies on DEALT, in play too, and is not dealt over.
DEALT, HOLE, EMPTY, FILLED = "?", ".", "_", "@"


@dataclass(frozen=True)
class Refill:
    queues: Mapping[int, str] = field(default_factory=dict)  # by column from 0, first drawn first
    then: Literal["random", "stop"] = "random"
    weights: Mapping[str, float] = field(default_factory=dict)  # 1 for a kind that is not named
    worth: tuple[float, float, float] | None = None

    def weight(self, kind: str) -> float:
        return self.weights.get(kind, 1)


@dataclass(frozen=True)
class CoreSupply:
    total: int
    at_once: int = 3
    columns: tuple[int, ...] | None = None  # from 0; None is every column


_THE_RULEBOOKS = Rules()  # stands for the rules of whichever rulebook a level is given


@dataclass(frozen=True)
class Level:
    board: tuple[str, ...]
    moves: int | None = None
    _: KW_ONLY
    seconds: int | None = None
    name: str = ""
    notes: str = ""
    kinds: str = "ROYGBP"
    palette: Mapping[str, Look] = field(default_factory=dict)
    charges: Mapping[Cell, str] = field(default_factory=dict)
    jelly: Mapping[Cell, int] = field(default_factory=dict)  # only cells that have some
    locks: frozenset[Cell] = frozenset()
    refill: Refill = Refill()
    cores: CoreSupply | None = None
    rules: Rules = _THE_RULEBOOKS
    objectives: tuple[Objective, ...] = ()
    stars: tuple[int, int, int] | None = None
    seed: int = 0
    route: tuple[Swap, ...] = ()
    route_outcome: str | None = None  # the outcome that the pinned route is expected to give
    target: float | None = None  # the win rate aimed at, where no pack sets one
    certificate: Certificate | None = None
    foreign: Mapping[str, Any] = field(default_factory=dict)  # a kit's unused fields, by format
    rulebook: Rulebook = field(default_factory=lambda: CLASSIC, repr=False)
    elements: tuple[Placed, ...] = ()  # those that board, jelly and locks cannot spell
    flow: Flow = field(default_factory=lambda: STRAIGHT)
    makes: Mapping[str, Making] = field(default_factory=dict)  # by maker, in place of its own
    lost: tuple[str, ...] = ()  # what affected play in the file that it came from, and is missing
    budget_locked: bool = False  # the designer's own: certifying measures it and never changes it
    fields: Mapping[str, FieldValue] = field(default_factory=dict)  # a studio's, by name
    tutorial: tuple[TutorialStep, ...] = ()

    def __post_init__(self) -> None:
        if self.rules is _THE_RULEBOOKS:
            object.__setattr__(self, "rules", self.rulebook.rules)
        if self.elements:
            object.__setattr__(self, "elements", tuple(sorted(self.elements, key=Placed.order)))
        if self.fields:
            object.__setattr__(self, "fields", _FieldValues(self.fields))

    def __getstate__(self) -> dict[str, Any]:
        """What was worked out from the fields does not travel."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def placed(self) -> tuple[Placed, ...]:
        """Every element on the board, however it is spelt, in reading order."""
        return classic.read(self.board, self.jelly, self.locks, self.elements)

    def element(self, name: str) -> Element:
        """As it plays in this level."""
        own = self.rulebook[name]
        return replace(own, makes=self.makes[name]) if own.makes and name in self.makes else own

    @cached_property
    def sorts(self) -> Mapping[str, int]:
        """The elements that play can meet or count, topmost first, each with its most hits."""
        named = [each.subject for each in self.objectives]
        if self.cores is not None or self._queued_cores():
            named.append(classic.SUPPLIED)
        waiting = list(dict.fromkeys((one.element, one.hits) for one in self.placed))
        waiting += [(each.element, each.hits) for each in self.supplies if each.element]
        most: dict[str, int] = {}  # 0 for one that is only counted
        wished: set[str] = set()
        waiting += [(element, 0) for element in named if element is not None]
        while waiting:
            element, hits = waiting.pop()
            if element in self.rulebook:
                if element not in most:
                    it = self.element(element)
                    waiting += [*it.offspring(), *((each, 0) for each in [it.counts_as] if each)]
                most[element] = max(hits, most.get(element, 0))
            if not waiting:
                wished = {it.element for it in self._wishes(most).values() if it.element}
                waiting = [(each, 0) for each in wished - most.keys()]
        for it in (self.rulebook[each] for each in wished if not most[each]):
            most[it.id] = it.hits if it.counts_down else 1
        topmost_first = sorted(most, key=self.rulebook.depth, reverse=True)
        return {it: max(1, most[it], self.rulebook[it].regrows_to) for it in topmost_first}

    @cached_property
    def wishes(self) -> Mapping[Objective, Wish]:
        """The counts for which something can be left, if any element leaves what is wanted."""
        return self._wishes(self.sorts)

    def wished_hits(self, element: str | None) -> int:
        """Those of what is left because a count wants it."""
        ticks = element is not None and self.rulebook[element].counts_down
        return self.sorts[str(element)] if ticks else 1

    def _wishes(self, sorts: Collection[str]) -> dict[Objective, Wish]:
        book = self.rulebook
        if not any(book[each].leaves_wanted for each in sorts):
            return {}
        opening = [one.until for one in self.elements] + [book[each].until for each in sorts]
        counts = (*self.objectives, *filter(None, opening))
        return {each: wish for each in counts if (wish := wish_for(each, book, self.kinds))}

    @cached_property
    def sealed(self) -> frozenset[Cell]:
        """The cells that permanent blocks keep out of play."""
        lasting = (one for one in self.placed if self.rulebook[one.element].seals)
        return frozenset(cell for one in lasting for cell in one.cells).difference(
            self.flow.conveyors
        )

    @property
    def walls(self) -> tuple[Placed, ...]:
        return tuple(one for one in self.elements if one.side)

    @property
    def supplies(self) -> list[Supply]:
        """What the dispensers give. A shared supply is listed once."""
        return list(self.flow.stocks().values())

    @property
    def routes(self) -> Routes:
        return _routes_of(_Same(self))

    def way_out(self, cell: Cell, cargo: str | None = None) -> tuple[Cell, ...] | None:
        """The easiest way to an exit for this sort of cargo, or for the nimblest of the level's."""
        sorts = (self.rulebook[each] for each in ((cargo,) if cargo else self.sorts))
        swaps = self.rules.swap_cores and any(it.cargo and it.swappable for it in sorts)
        return self.routes.way(cell, swaps)

    @property
    def falls_straight(self) -> bool:
        """Whether pieces simply drop down their columns from the top, as they were drawn."""
        rests = self.rules.holes == "rest" and HOLE in "".join(self.board)
        return (
            not rests
            and self.rules.draws == "weighted"
            and self.flow == STRAIGHT
            and not self.walls
        )

    def _queued_cores(self) -> int:
        queues = [*self.refill.queues.values(), *(it.queue for it in self.flow.spawns.values())]
        return "".join(queues).count(classic.CORE)

    @cached_property
    def charge_sorts(self) -> tuple[str, ...]:
        """The charges that play can meet: the classic four first, and then the others by id."""
        book = self.rulebook
        earned = (each.earns for each in book.shapes if each.earns and self.rules.charges)
        given = [twin for each in earned for twin in book.with_twin(each)]
        given += [charge for each in self.sorts for charge in book[each].charges()]
        given += [charge for each in self.supplies for charge in each.charges(book)]
        given += [charge for wish in self.wishes.values() for charge in wish.charges]
        given += self.bonus.charges if self.bonus else ()
        return book.charges_from([*given, *self.charges.values(), *self.rules.boosters])

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The lines of the pair table that play can meet."""
        met = {None, *self.charge_sorts}
        return tuple(each for each in self.rulebook.pairs if each.halves <= met)

    @property
    def bonus(self) -> EndBonus | None:
        """The rulebook's, on a level that can end with moves left."""
        return None if self.timed or self.rules.ends == "limit" else self.rulebook.bonus

    @property
    def may_have_charges(self) -> bool:
        return bool(self.charge_sorts)

    @property
    def has_taps(self) -> bool:
        return any(Trigger.TAP in self.rulebook.charges[it].fired_by for it in self.charge_sorts)

    @property
    def has_gifts(self) -> bool:
        """Whether elements can give moves or seconds, in which case a game need never end."""
        return any(self.rulebook[each].gives for each in self.sorts)

    @property
    def bonus_decides(self) -> bool:
        """Whether the end bonus can make the difference between a win and a loss."""
        scored = any(each.measure is Goal.SCORE for each in self.objectives)
        return bool(self.bonus and self.bonus.wins and scored)

    @property
    def wins_by_budget(self) -> bool:
        """Whether the rules look at the budget, so that a play's outcome holds for its own only."""
        rising = any(each.rising for each in self.supplies)
        return self.rules.ends == "limit" or self.bonus_decides or rising or self.has_gifts

    def under(self, rulebook: Rulebook) -> "Level":
        """Moved to another rulebook, whose ways it takes where it had those of its own."""
        rules = self.rules.following(self.rulebook.rules, rulebook.rules)
        return replace(self, rulebook=rulebook, rules=rules)

    def with_boosters(self, *charges: str) -> "Level":
        """With these charges at the start, after any that it has already."""
        return replace(self, rules=replace(self.rules, boosters=(*self.rules.boosters, *charges)))

    def at(self, cell: Cell) -> list[Placed]:
        """The elements in a cell, from the bottom to the top."""
        return self.rulebook.stacked(one for one in self.placed if cell in one.cells)

    @property
    def rows(self) -> int:
        return len(self.board)

    @property
    def cols(self) -> int:
        return len(self.board[0])

    def __getitem__(self, cell: Cell) -> str:
        return self.board[cell.row][cell.col]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.rows and 0 <= cell.col < self.cols

    def cells(self, holding: str | None = None) -> Iterator[Cell]:
        """In reading order: the cells that hold one of these symbols, or all that are no hole."""
        for row, line in enumerate(self.board):
            for col, symbol in enumerate(line):
                if symbol != HOLE if holding is None else symbol in holding:
                    yield Cell(row, col)

    def every_cell(self) -> list[Cell]:
        """Holes too, in reading order."""
        return [Cell(row, col) for row in range(self.rows) for col in range(self.cols)]

    def look(self, kind: str) -> Look:
        """A kind's name, shape and colour, with none of them missing."""
        return look_of(kind, self.rulebook.kinds.get(kind), self.palette.get(kind))

    @property
    def timed(self) -> bool:
        return self.seconds is not None

    @property
    def unit(self) -> Literal["moves", "seconds"]:
        return "seconds" if self.timed else "moves"

    @property
    def budget(self) -> int:
        """The limit in the level's own unit."""
        return (self.moves if self.seconds is None else self.seconds) or 0

    def with_budget(self, budget: int) -> "Level":
        return replace(self, seconds=budget) if self.timed else replace(self, moves=budget)

    def moves_in(self, budget: int) -> int:
        """The moves that a bot gets from a budget. One begun before time ends still settles."""
        return math.ceil(budget / self.pace) if self.timed else budget

    @property
    def own_route(self) -> tuple[Swap, ...]:
        """What a trace plays unless it is told: the pinned route, or else the tutorial."""
        return self.route or tuple(step.action for step in self.tutorial)

    @property
    def pace(self) -> Fraction:
        """How much of the budget a bot's move takes, or a step of the tutorial."""
        return Fraction(str(self.rules.seconds_per_move) if self.timed else 1)

    def needed(self, objective: Objective) -> int:
        """The progress that meets an objective, as the level opens. If open-ended, it can grow."""
        if objective.count is not None:
            return objective.count
        own = [one for one in self.placed if one.element == objective.subject]
        if objective.measure is Goal.COVER:
            return len(list(self.cells())) - len(self.sealed) - len(own)
        supplied = self.to_come(objective, [0] * len(self.supplies))
        if objective.subject == classic.SUPPLIED and not self.open_ended(objective):
            cores = max(len(own) + self._queued_cores(), self.cores.total if self.cores else 0)
            return cores + supplied
        return self.left_of(objective, self.placed) + supplied

    def left_of(self, objective: Objective, placed: Iterable[Placed]) -> int:
        """How much of an objective's element these hold. One that will leave it counts as one."""
        family, sources = self.family(objective.subject), self.sources(objective.subject)

        def amount(one: Placed) -> int:
            if objective.measure is not Goal.LAYERS:
                return 1
            apart = self.rulebook[one.element].hits_apart
            return sum(one.parts) if one.parts else one.hits * (len(one.cells) if apart else 1)

        return sum(
            amount(one) if one.element in family else one.element in sources for one in placed
        )

    def to_come(self, objective: Objective, given: Iterable[int]) -> int:
        """How much of it the supplies with a total still hold, once each has given so many."""
        return sum(
            (each.total - gone)
            * self.left_of(objective, [Placed(each.element, Cell(0, 0), each.hits)])
            for each, gone in zip(self.supplies, given, strict=True)
            if each.element and each.total
        )

    def open_ended(self, objective: Objective) -> bool:
        """Whether it asks that none be left of an element that play can add to."""
        if objective.count is not None or objective.measure is Goal.COVER:
            return False
        made = {child for each in self.sorts for child, _ in self.element(each).offspring()}
        made.update(wish.element for wish in self.wishes.values() if wish.element)
        if objective.measure is Goal.LAYERS:
            made.update(each for each in self.sorts if self.rulebook[each].regrows)
        endless = {each.element for each in self.supplies if each.element and not each.total}
        family = self.family(objective.subject)
        sources = self.sources(objective.subject) if endless else set()
        return bool(made & family or endless & (family | sources))

    def family(self, element: str | None) -> set[str]:
        """Of the level's sorts, this one and those that count as it."""
        book = self.rulebook
        return {it for it in self.sorts if element and element in (it, book[it].counts_as)}

    def sources(self, element: str | None) -> set[str]:
        """The other elements that leave one of its `family`, at once or in the end."""
        leaves, family = {it: self.rulebook[it].leaves for it in self.sorts}, self.family(element)
        found = set(family)
        while more := {it for it, left in leaves.items() if left and left.element in found} - found:
            found |= more
        return found - family

    def stars_for(self, score: int) -> int:
        """The stars that a win with this score earns: the thresholds that it reaches."""
        return sum(score >= threshold for threshold in self.stars or ())

    def describe(self, objective: Objective) -> str:
        """What an objective counts, in the designer's words: "red leaf", "cores"."""
        if objective.kind is not None:
            return self.look(objective.kind).name or objective.kind
        if objective.measure in CHARGE_GOALS:
            return self.describe_charges(objective)
        if objective.subject not in self.rulebook:
            return objective.subject or objective.type.value
        element = self.rulebook[str(objective.subject)]
        if objective.measure is Goal.YIELD and element.product:
            return plural_of(element.product)
        if objective.measure is Goal.LAYERS and element.measures[:1] != (Goal.LAYERS,):
            return f"{element.called()} layers"
        return element.called(1 if objective.measure is Goal.COVER else 2)

    def describe_charges(self, objective: Objective, count: int = 2) -> str:
        """What so many of one of the CHARGE_GOALS are called: "bombs fired", "bomb + beam pair"."""
        name = self.rulebook.counted_name(objective)
        fired = " fired" * (objective.measure is Goal.FIRED)
        return (name if count == 1 else plural_of(name)) + fired


@dataclass(slots=True, eq=False)
class _Same:
    """A level as a key, by identity."""

    level: Level

    def __hash__(self) -> int:
        return id(self.level)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.level is self.level


# Kept for recent levels only: routes outweigh their level, and a pack may hold thousands.
@lru_cache(maxsize=64)
def _routes_of(same: _Same) -> Routes:
    level = same.level
    lasting = (one.edge for one in level.walls if level.rulebook[one.element].permanent)
    return Routes(
        level.flow,
        frozenset(level.cells()),
        level.sealed,
        frozenset(filter(None, lasting)),
        level.refill.queues,
        level.rules.fall,
        crosses_holes=level.rules.holes == "cross",
        own_portals=level.rules.portals == "own",
    )
