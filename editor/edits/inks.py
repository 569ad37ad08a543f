"""What the tools paint with. An ink sets one part of a cell and leaves the others."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from tilewright.editor.edits.cells import write
from tilewright.editor.edits.flows import cleared, without_portals
from tilewright.editor.edits.laying import Painted, lay, no_room, tiling, within_limits
from tilewright.editor.edits.queues import fill_slots, owners
from tilewright.editor.edits.walls import lay_walls, outline, walls_among
from tilewright.engine import placing
from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.elements import ONE_CELL, Element, Placed
from tilewright.engine.elements import Layer as Depth
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Level
from tilewright.engine.placing import Stacks, is_tile, stacks
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.symmetry import Symmetry
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.words import name_placed, name_symbol

_CORNER = Cell(0, 0)


class Ink(ABC):
    @property
    def in_queue(self) -> str | None:
        """What it puts in a queue's slot: "" takes the piece out, and None cannot go there."""
        return None

    @abstractmethod
    def name(self, level: Level) -> str: ...

    @abstractmethod
    def layer(self, rulebook: Rulebook) -> Layer: ...

    @abstractmethod
    def on(self, level: Level, cells: Collection[Cell]) -> Painted: ...

    def off(self, level: Level, cells: Collection[Cell]) -> Level:
        """Take its part out of these cells."""
        return _repieced(level, cells, DEALT)

    def part(self, level: Level) -> str:
        """What `off` takes, in words."""
        return "pieces"

    def likeness(self, level: Level) -> Callable[[Cell], object]:
        """What cells have in common if a fill runs from one to the other."""
        there = stacks(one for one in level.placed if level.rulebook[one.element].fills)
        alone = _kindless(level)
        return lambda cell: (
            alone.get(cell, level[cell]),
            [ElementInk.of(one) for one in there.get(cell, ())],
        )


@dataclass(frozen=True)
class SymbolInk(Ink):
    """A tile, a hole, or a dealt or an empty cell."""

    symbol: str

    @property
    def in_queue(self) -> str | None:
        return self.symbol.replace(DEALT, "") if is_tile(self.symbol) else None

    def name(self, level: Level) -> str:
        return name_symbol(level, self.symbol)

    def layer(self, rulebook: Rulebook) -> Layer:
        return Layer.TILES

    def on(self, level: Level, cells: Collection[Cell]) -> Painted:
        return Painted(_repieced(level, cells, self.symbol))


@dataclass(frozen=True)
class ChargeInk(Ink):
    """One with no kind takes the place of its cell's piece."""

    charge: str

    def name(self, level: Level) -> str:
        return level.rulebook.charge_name(self.charge)

    def layer(self, rulebook: Rulebook) -> Layer:
        return Layer.CHARGES

    def on(self, level: Level, cells: Collection[Cell]) -> Painted:
        if level.rulebook.kindless(self.charge):
            level = write(level, dict.fromkeys(cells, DEALT))
        tiles = {cell: self.charge for cell in cells if is_tile(level[cell])}
        bare = min(set(cells) - tiles.keys(), default=None)
        cause = f"A charge can only be on a tile, and {bare} has none" if bare else ""
        return Painted(replace(level, charges={**level.charges, **tiles}), cause)

    def off(self, level: Level, cells: Collection[Cell]) -> Level:
        return replace(
            level, charges={c: each for c, each in level.charges.items() if c not in cells}
        )

    def part(self, level: Level) -> str:
        return "charges"

    def likeness(self, level: Level) -> Callable[[Cell], object]:
        piece = super().likeness(level)
        return lambda cell: (piece(cell), level.charges.get(cell))


@dataclass(frozen=True)
class ElementInk(Ink):
    model: Placed  # at r1c1

    @classmethod
    def of(cls, one: Placed) -> "ElementInk":
        return cls(replace(one, cell=_CORNER, side=None))

    @classmethod
    def fresh(cls, element: Element) -> "ElementInk":
        """A countdown or a big one starts with all its hits, and any other with one."""
        hits = element.hits if element.counts_down or element.big else 1
        return cls(Placed(element.id, _CORNER, hits, size=element.size))

    @property
    def element(self) -> str:
        return self.model.element

    @property
    def big(self) -> bool:
        return self.model.size != ONE_CELL

    @property
    def in_queue(self) -> str | None:
        return CORE if self.element == SUPPLIED else None

    def name(self, level: Level) -> str:
        return name_placed(level, self.model)

    def layer(self, rulebook: Rulebook) -> Layer:
        return Layer.of(rulebook[self.element])

    def on(self, level: Level, cells: Collection[Cell]) -> Painted:
        if level.rulebook[self.element].layer is Depth.WALL:
            return lay_walls(level, self.model, outline(level, cells))
        if not self.big:
            return lay(level, [replace(self.model, cell=cell) for cell in sorted(cells)])
        return self.laid(level, tiling(level, self.model, cells, Symmetry.NONE))

    def laid(self, level: Level, placed: Sequence[Placed]) -> Painted:
        """With these big ones, which are none if it did not fit."""
        return lay(level, placed) if placed else Painted(level, no_room(level, self.model))

    def off(self, level: Level, cells: Collection[Cell]) -> Level:
        if level.rulebook[self.element].fills:
            return super().off(level, cells)
        walls = (one for one in level.walls if any(cell in cells for cell in one.edge or ()))
        own = (one for one in (*touching(level, cells), *walls) if one.element == self.element)
        return placing.lift(level, *own)

    def part(self, level: Level) -> str:
        element = level.rulebook[self.element]
        return super().part(level) if element.fills else element.called(2)

    def likeness(self, level: Level) -> Callable[[Cell], object]:
        element, piece, there = (
            level.rulebook[self.element],
            super().likeness(level),
            stacks(level.placed),
        )

        def own(cell: Cell) -> object:
            return [self.of(one) for one in there.get(cell, ()) if one.element == element.id]

        def refused(cell: Cell) -> bool:
            return placing.refusal(level, Placed(element.id, cell), there) is not None

        # A floor spreads under any pieces, and stops where it cannot lie.
        other = refused if element.layer is Depth.FLOOR else piece
        return lambda cell: (own(cell), other(cell))


def touching(level: Level, cells: Iterable[Cell]) -> list[Placed]:
    """The elements that have any of these cells, and the walls between them."""
    wanted = set(cells)
    lying = [one for one in level.placed if not wanted.isdisjoint(one.cells)]
    return lying + walls_among(level, wanted)


def paint(level: Level, spots: Collection[Cell], ink: Ink) -> Painted:
    """`spots` are cells and queue slots. An ink is left out wherever it cannot lie."""
    painted, slots = ink.on(level, _cells(level, spots)), _slots(spots)
    if not slots:
        return painted
    if ink.in_queue is None:
        cargo = level.rulebook[SUPPLIED].called(2)
        return Painted(painted.level, f"A queue holds only tiles and {cargo}")
    if ink.in_queue not in level.kinds + CORE:
        return painted
    if owners(level).keys().isdisjoint(slot.col for slot in slots):
        return Painted(painted.level, "No spawn point takes a queue from here")
    return within_limits(level, fill_slots(painted.level, slots, ink.in_queue))


def remove(level: Level, spots: Collection[Cell], ink: Ink) -> Level:
    """Take out the ink's part alone: its sort of floor, mark or cover, the charge or the piece."""
    return fill_slots(ink.off(level, _cells(level, spots)), _slots(spots), "")


def erase(
    level: Level, spots: Collection[Cell], hidden: Collection[Layer] = (), topmost: bool = False
) -> Level:
    """Back to plain dealt cells, or else only the top thing off each. Hidden layers are spared."""
    there, going = stacks(level.placed), dict[Ink, set[Cell]]()
    bare = _cells(level, spots)  # those that lose their flow, which lies under all else
    for cell in _cells(level, spots):
        for ink in _shown(level, cell, there, hidden)[: 1 if topmost else None]:
            going.setdefault(ink, set()).add(cell)
            bare -= {cell} if topmost else set()
    erased = level if Layer.FLOW in hidden else cleared(without_portals(level, bare), bare)
    lifted = set(() if Layer.WALLS in hidden else walls_among(level, bare))
    dealt = set[Cell]()
    for ink, cells in going.items():
        if isinstance(ink, ElementInk):
            lifted.update(
                one for cell in cells for one in there[cell] if one.element == ink.element
            )
        elif isinstance(ink, SymbolInk):
            dealt |= cells
        else:
            erased = ink.off(erased, cells)
    erased = write(placing.lift(erased, *lifted), dict.fromkeys(dealt, DEALT))
    return fill_slots(erased, _slots(spots), "")


def pick(level: Level, spot: Cell, current: Ink, hidden: Collection[Layer] = ()) -> Ink:
    """The topmost ink that shows, or the next one down if `current` is among them."""
    inks = _shown(level, spot, stacks(level.placed), hidden) or [SymbolInk(DEALT)]
    return inks[(inks.index(current) + 1) % len(inks) if current in inks else 0]


def queued_ink(level: Level, piece: str) -> Ink | None:
    if piece == CORE:
        return ElementInk.fresh(level.rulebook[SUPPLIED])
    return SymbolInk(piece) if piece else None


def _shown(level: Level, cell: Cell, there: Stacks, hidden: Collection[Layer]) -> list[Ink]:
    """From the top down."""
    rulebook = level.rulebook
    held = rulebook.stacked(there.get(cell, ()))
    inks: list[Ink] = [ElementInk.of(one) for one in held]
    tile: list[Ink] = []
    taken = any(rulebook[one.element].fills for one in held)
    if level[cell] != DEALT and not (taken or rulebook.kindless(level.charges.get(cell))):
        tile.append(SymbolInk(level[cell]))
    if cell in level.charges:
        tile.append(ChargeInk(level.charges[cell]))
    floors = sum(rulebook[one.element].layer is Depth.FLOOR for one in held)
    inks[floors:floors] = tile
    return [ink for ink in reversed(inks) if ink.layer(rulebook) not in hidden]


def _kindless(level: Level) -> dict[Cell, str]:
    return {cell: each for cell, each in level.charges.items() if level.rulebook.kindless(each)}


def _repieced(level: Level, cells: Collection[Cell], symbol: str) -> Level:
    """A charge with no kind is its cell's piece, so it goes too."""
    gone = _kindless(level).keys() & cells
    charges = {cell: each for cell, each in level.charges.items() if cell not in gone}
    return write(replace(level, charges=charges), dict.fromkeys(cells, symbol))


def _cells(level: Level, spots: Iterable[Cell]) -> set[Cell]:
    return {spot for spot in spots if spot in level}


def _slots(spots: Iterable[Cell]) -> list[Cell]:
    return [spot for spot in spots if spot.row < 0]
