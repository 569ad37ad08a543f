"""The inks that the palette offers, in its groups, and the keys that choose them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tilewright.editor.edits.inks import ChargeInk, ElementInk, Ink, SymbolInk
from tilewright.engine import classic
from tilewright.engine.elements import Layer
from tilewright.engine.level import DEALT, EMPTY, HOLE, MAX_KINDS
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.rulebook import Rulebook

CELL_KEYS = {DEALT: "D", HOLE: "H", EMPTY: "Shift+H"}
CHARGE_KEY = "A"
CLASSIC_KEYS = dict(zip(classic.BY_ID, "JCSKGO", strict=True))
SPARE_KEYS = (
    "9",
    "0",
    "U",
    "V",
    "Shift+U",
    "Shift+V",
    "Shift+J",
    "Shift+K",
)  # for any other element
FEW_ELEMENTS = 12  # up to so many fit two rows, and are not parted by layer
FEW_HITS = 5  # up to so many, each has a button and a step of its own
WALLS = "Walls"

_BY_LAYER = {
    Layer.BLOCK: "Blocks",
    Layer.FLOOR: "Floors",
    Layer.COVER: "Covers",
    Layer.PIECE: "Pieces",
    Layer.MARK: "Marks",
    Layer.WALL: WALLS,
}


@dataclass(frozen=True)
class Swatch:
    """One button of the palette."""

    ink: Ink
    key: str = ""


def swatch_of(ink: Ink) -> object:
    """What an ink's button stands for, whatever its hits, kind and size."""
    return ink.element if isinstance(ink, ElementInk) else ink


def number_kinds(kinds: str, before: Mapping[str, int]) -> dict[str, int]:
    """A built-in kind always has the same number. Any other keeps the one that it had."""
    numbers = {kind: number for number, kind in enumerate(BUILT_IN, 1) if kind in kinds}
    for kind in sorted(set(kinds) - set(numbers), key=lambda k: (k not in before, kinds.index(k))):
        free = [number for number in range(1, MAX_KINDS + 1) if number not in numbers.values()]
        numbers[kind] = before[kind] if before.get(kind) in free else free[0]
    return numbers


def groups(
    kinds: Mapping[str, int], rulebook: Rulebook, keys: Mapping[str, str]
) -> dict[str, list[Swatch]]:
    """`kinds` gives the number of each kind, and `keys` the key of each element that has one."""
    tiles = [Swatch(SymbolInk(k), str(kinds[k])) for k in sorted(kinds, key=kinds.__getitem__)]
    found = {
        "Tiles": tiles + [Swatch(SymbolInk(cell), key) for cell, key in CELL_KEYS.items()],
        "Charges": [
            Swatch(ChargeInk(c), CHARGE_KEY * (not n)) for n, c in enumerate(rulebook.charges)
        ],
    }
    found |= {title: [] for title in ("Elements", *_BY_LAYER.values())}
    for element in rulebook:
        swatch = Swatch(ElementInk.fresh(element), keys.get(element.id, ""))
        apart = len(rulebook.elements) > FEW_ELEMENTS or element.layer is Layer.WALL
        usual = _BY_LAYER[element.layer] if apart else "Elements"
        found.setdefault(" ".join(element.group.split()) or usual, []).append(swatch)
    found[WALLS] = found.pop(WALLS)  # last, where it follows the flow tools
    return {title: swatches for title, swatches in found.items() if swatches}


def all_inks(kinds: Mapping[str, int], rulebook: Rulebook) -> list[Ink]:
    """In the palette's order. An element of few hits comes once for each."""
    inks: list[Ink] = []
    for ink in (one.ink for group in groups(kinds, rulebook, {}).values() for one in group):
        if isinstance(ink, ElementInk) and (most := rulebook[ink.element].hits) <= FEW_HITS:
            inks += (ElementInk(replace(ink.model, hits=n + 1)) for n in range(most))
        else:
            inks.append(ink)
    return inks
