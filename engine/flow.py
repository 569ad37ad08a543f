"""Where a level's pieces enter, go and leave, as it is painted. docs/flow.md says how it plays."""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import NamedTuple

from tilewright.engine.charge import charge_id, spell
from tilewright.engine.elements import Element
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.rulebook import Rulebook

MAX_PORTALS = 128
MAX_SUPPLIES, MAX_SUPPLIES_AT_A_POINT = 64, 16
MAX_SUPPLY_TOTAL, MAX_SUPPLY_EVERY, MAX_ON_BOARD = 10_000, 999, 256
MAX_QUEUED = 160_000  # in all of a level's queues together


@dataclass(frozen=True)
class Supply:
    """One thing that a dispenser gives: an element or a charge."""

    element: str | None = None
    _: KW_ONLY
    charge: str | None = None
    hits: int = 1
    either_way: bool = False  # a charge: it or its twin
    wraps: bool = False  # a cover: it comes on whatever else the spawn point gives
    every: int | None = None  # moves
    restarts: bool = False  # those are counted from when it last gave one
    chance: float = 0  # of each draw
    rising: bool = False  # its chance is one in the moves, or seconds, that are left
    dealt: bool = False  # its chance holds for each dealt tile too
    keep: int = 0  # on the board
    most: int | None = None  # on the board
    total: int | None = None  # in a game
    shared: bool = False  # it is one with every equal supply, at any spawn point

    def __post_init__(self) -> None:
        spell(self, chance=float, charge=charge_id)

    def charges(self, rulebook: Rulebook) -> tuple[str, ...]:
        """Those that it can come as."""
        return rulebook.with_twin(self.charge)[: 1 + self.either_way] if self.charge else ()

    @property
    def ever_due(self) -> bool:
        return bool(self.every or self.chance or self.rising or self.keep)


def can_be_supplied(element: Element) -> bool:
    return element.moves and not element.by_kind


@dataclass(frozen=True)
class Spawn:
    queue: str = ""  # first drawn first. In a column's top cell, the column's queue serves
    _: KW_ONLY
    weights: Mapping[str, float] | None = None  # None for the level's; 1 for a kind not named
    tiles: bool = True  # at random, once its queue is used up
    supplies: tuple[Supply, ...] = ()

    @property
    def closed(self) -> bool:
        return not (self.tiles or self.queue or self.supplies)


class Portal(NamedTuple):
    """One that lacks an end can be saved, but not played."""

    entry: Cell | None
    exit: Cell | None


@dataclass(frozen=True, kw_only=True)
class Flow:
    """Only what differs from "down, from the top". `Level.routes` has what follows from it."""

    gravity: Direction = Direction.DOWN
    currents: Mapping[Cell, Direction] = field(default_factory=dict)
    spawns: Mapping[Cell, Spawn] = field(default_factory=dict)  # beside the default ones
    exits: frozenset[Cell] | None = None  # in place of the default ones
    portals: tuple[Portal, ...] = ()
    conveyors: Mapping[Cell, Cell] = field(default_factory=dict)  # where each cell's contents go

    def __post_init__(self) -> None:
        # One spelling for one flow, so that equal levels compare, hash and save alike.
        gravity = Direction(self.gravity)
        turned = {cell: Direction(way) for cell, way in self.currents.items() if way != gravity}
        portals = (Portal(*portal) for portal in self.portals if any(portal))
        for name, value in {
            "gravity": gravity,
            "currents": dict(sorted(turned.items())),
            "spawns": dict(sorted(self.spawns.items())),
            "exits": None if self.exits is None else frozenset(self.exits),
            "portals": tuple(sorted(portals, key=lambda ends: [end or () for end in ends])),
            "conveyors": dict(sorted(self.conveyors.items())),
        }.items():
            object.__setattr__(self, name, value)

    def gravity_at(self, cell: Cell) -> Direction:
        return self.currents.get(cell, self.gravity)

    def cells(self) -> set[Cell]:
        """Every cell that it names."""
        ends = (end for portal in self.portals for end in portal if end)
        belts = (*self.conveyors, *self.conveyors.values())
        return {*self.currents, *self.spawns, *(self.exits or ()), *ends, *belts}

    def stocks(self) -> dict[tuple[Cell, int] | Supply, Supply]:
        """Its supplies, a shared one once, each under its `stock_key`."""
        return {
            stock_key(cell, place, supply): supply
            for cell, spawn in self.spawns.items()
            for place, supply in enumerate(spawn.supplies)
        }

    def within(self, cells: Collection[Cell]) -> "Flow":
        """Without what lies on any other cell. A portal keeps the end that it has left."""
        return replace(
            self,
            currents={cell: way for cell, way in self.currents.items() if cell in cells},
            spawns={cell: spawn for cell, spawn in self.spawns.items() if cell in cells},
            exits=self.exits and frozenset(cell for cell in self.exits if cell in cells),
            portals=tuple(
                Portal(*(end if end in cells else None for end in ends)) for ends in self.portals
            ),
            conveyors={a: b for a, b in self.conveyors.items() if a in cells and b in cells},
        )


def stock_key(cell: Cell, place: int, supply: Supply) -> tuple[Cell, int] | Supply:
    """Equal for the supplies that keep count together. `place` is in its spawn point's list."""
    return supply if supply.shared else (cell, place)


STRAIGHT = Flow()
