"""A game's elements, charges, scoring and ways of playing, and what it calls its kinds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from pathlib import Path

from tilewright.engine import classic
from tilewright.engine.charge import (
    CLASSIC_CHARGES,
    CLASSIC_SHAPES,
    ChargeSort,
    Earning,
    Pair,
    Reward,
    Shape,
    charge_order,
)
from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.palette import Look
from tilewright.engine.rules import Rules
from tilewright.engine.scoring import EndBonus, Scoring

MAX_ELEMENTS = 400

_LAYERS = {layer: index for index, layer in enumerate(Layer)}


def _pair_order(pair: Pair) -> list[tuple[int, str]]:
    return sorted((charge_order(it) for it in (pair.first, pair.second) if it), reverse=True)


@dataclass(frozen=True)
class Rulebook:
    """Immutable. `elements` and `charges` hold them all, the preset's included."""

    elements: tuple[Element, ...] = classic.ELEMENTS
    _: KW_ONLY
    name: str = ""
    preset: str = "classic"  # what it started from
    kinds: Mapping[str, Look] = field(default_factory=dict)
    charges: Mapping[str, ChargeSort] = field(default_factory=lambda: CLASSIC_CHARGES)  # by id
    shapes: tuple[Reward, ...] = CLASSIC_SHAPES  # a shape takes the first line that fits
    pairs: tuple[Pair, ...] = ()
    earning: Earning = field(default_factory=Earning)
    scoring: Scoring = field(default_factory=Scoring)
    bonus: EndBonus | None = None
    rules: Rules = field(default_factory=Rules)  # of a level that does not say otherwise
    path: Path | None = field(default=None, compare=False)  # None for a preset, or if embedded

    def __post_init__(self) -> None:
        # The order of pairs means nothing, so equal tables compare and save alike.
        object.__setattr__(self, "pairs", tuple(sorted(self.pairs, key=_pair_order)))
        object.__setattr__(self, "shapes", tuple(self.shapes))

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {element.id: element for element in self.elements}

    def __getitem__(self, element: str) -> Element:
        return self._by_id[element]

    def __contains__(self, element: object) -> bool:
        return element in self._by_id

    def __iter__(self) -> Iterator[Element]:
        return iter(self.elements)

    def with_elements(self, *elements: Element) -> "Rulebook":
        """With these added, each in the place of any that has its id."""
        merged = self._by_id | {element.id: element for element in elements}
        return replace(self, elements=tuple(merged.values()))

    def without(self, element: str) -> "Rulebook":
        return replace(self, elements=tuple(each for each in self if each.id != element))

    def needed_by(self, elements: Iterable[str]) -> tuple[Element, ...]:
        """These elements, and all that their traits name."""
        found, waiting = set(), list(elements)
        while waiting:
            if (one := waiting.pop()) in self and one not in found:
                found.add(one)
                waiting += self[one].mentions()
        return tuple(each for each in self if each.id in found)

    def only(self, elements: Iterable[str]) -> "Rulebook":
        """The part that has to travel with these elements, which no file stands behind."""
        return replace(self, elements=self.needed_by([*classic.BY_ID, *elements]), path=None)

    def depth(self, element: str) -> tuple[int, int, str]:
        """Sorts a cell's elements from the bottom to the top."""
        return _LAYERS[self[element].layer], self[element].height, element

    def stacked(self, placed: Iterable[Placed]) -> list[Placed]:
        """From the bottom to the top."""
        placed = list(placed)
        depths = {each: self.depth(each) for each in {one.element for one in placed}}
        return sorted(placed, key=lambda one: depths[one.element])

    def with_charges(self, *charges: ChargeSort) -> "Rulebook":
        """With these added, each in the place of any that has its id."""
        return replace(self, charges={**self.charges, **{each.id: each for each in charges}})

    def charge_name(self, charge: str) -> str:
        return self.charges[charge].called() if charge in self.charges else str(charge)

    def family_name(self, charge: str) -> str:
        """What a charge and its twin are both called: "beam", for a row and a column beam."""
        own, *twins = (self.charge_name(each).split() for each in self.with_twin(charge))
        shared = [word for word in own if all(word in twin for twin in twins)]
        return " ".join(shared or own)

    def pair_name(self, first: str, second: str | None) -> str:
        return f"{self.charge_name(first)} + {self.charge_name(second) if second else 'a tile'}"

    def counted_name(self, count: Objective) -> str:
        """One of what a count of charges counts: "bomb", "bomb + beam pair"."""
        names = [self.family_name(it) for it in (count.charge, count.partner) if it]
        if count.measure is Goal.PAIRS:
            return f"{' + '.join(names)} pair".strip()
        return names[0] if names else "charge"

    def kindless(self, charge: str | None) -> bool:
        """Whether it is a piece of its own, where another charge is carried by a tile."""
        return charge in self.charges and not self.charges[str(charge)].has_kind

    def with_twin(self, charge: str) -> tuple[str, ...]:
        """A charge, and what it is after a quarter turn."""
        turned = self.charges[charge].turned if charge in self.charges else None
        return (charge,) if turned in (None, charge) else (charge, str(turned))

    def counted_as(self, charge: str) -> tuple[str, ...]:
        """The charges that a count of this one counts."""
        twins = self.with_twin(charge)
        alike = (it.id for it in self.charges.values() if it.counts_as in twins)
        return tuple(dict.fromkeys((*twins, *alike)))

    def pair(self, one: str, other: str | None) -> Pair | None:
        """The line for two charges, or for a charge and a tile that has none."""
        return next((each for each in self.pairs if each.halves == {one, other}), None)

    @property
    def matches_squares(self) -> bool:
        return any(each.shape is Shape.SQUARE for each in self.shapes)

    def charges_from(self, charges: Iterable[str]) -> tuple[str, ...]:
        """These charges, and all that their effects and their pairs' can bring, in order."""
        found: set[str | None] = {None}
        more = set(charges)
        while more := (more & self.charges.keys()) - found:
            found |= more
            effects = [self.charges[each].effect for each in more]
            effects += [each.effect for each in self.pairs if each.halves <= found]
            more = {named for effect in effects for named in effect.mentions()}
        return tuple(sorted((self.charges[it].id for it in found if it), key=charge_order))


CLASSIC = Rulebook()
