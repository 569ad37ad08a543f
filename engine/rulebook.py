"""A game's elements, and what it calls its kinds and charges."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from tilewright.engine import classic
from tilewright.engine.charge import Charge
from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.palette import Look

MAX_ELEMENTS = 400

_LAYERS = {layer: index for index, layer in enumerate(Layer)}


@dataclass(frozen=True)
class Rulebook:
    """Immutable. `elements` holds them all, those that came from the preset included."""

    elements: tuple[Element, ...] = classic.ELEMENTS
    _: KW_ONLY
    name: str = ""
    preset: str = "classic"  # what it started from
    kinds: Mapping[str, Look] = field(default_factory=dict)
    charges: Mapping[Charge, Look] = field(default_factory=dict)  # a name and a picture
    path: Path | None = field(default=None, compare=False)  # None for a preset, or if embedded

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
        depth = cache(self.depth)
        return sorted(placed, key=lambda one: depth(one.element))

    def charge_name(self, charge: Charge) -> str:
        return self.charges.get(charge, Look()).name or charge.value.replace("_", " ")


CLASSIC = Rulebook()
PRESETS = {"classic": CLASSIC}
