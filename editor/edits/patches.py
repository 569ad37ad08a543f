"""A rectangle lifted from a board: what is moved, copied, pasted and kept as a stamp."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce

from tilewright.editor.edits.cells import carried_flow, carry, write
from tilewright.editor.edits.exits import keeping_exits, own_exits, with_exits
from tilewright.editor.edits.flows import cleared, paired, with_currents, with_flow
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.inks import erase, touching
from tilewright.editor.edits.laying import Painted, adopting, fitted, within_limits
from tilewright.editor.edits.making import fitted_makes, made_in, makers, with_making
from tilewright.editor.edits.shapes import Area
from tilewright.editor.edits.spawns import fitted_spawn, own_spawns, with_spawns
from tilewright.engine import placing
from tilewright.engine.charge import ChargeSort
from tilewright.engine.charge_needs import charges_in, needed_charges, with_known_charges
from tilewright.engine.elements import Element, Placed
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_KINDS, Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.symmetry import Symmetry


@dataclass(frozen=True)
class Patch:
    level: Level  # its cells, with their kinds, looks and rules. It may be too small to be valid

    @classmethod
    def lift(cls, level: Level, area: Area) -> "Patch":
        """A big element that is not wholly in the area is left out, as is a wall on its edge.

        So are the default spawn points and exits, and the level's gravity if it has no current.
        """
        flow = replace(level.flow, spawns=own_spawns(level), exits=own_exits(level) or None)
        if not any(map(area.holds, flow.currents)):
            flow = replace(flow, currents={}, gravity=STRAIGHT.gravity)
        return cls(replace(level, flow=flow)).part(area)

    def part(self, area: Area) -> "Patch":
        level, (top, left) = self.level, area.first
        cut = carry(level, *area.size, lambda cell: Cell(cell.row - top, cell.col - left))
        named = {kind for one in cut.placed for kind in (one.kind, one.until and one.until.kind)}
        for spawn in cut.flow.spawns.values():
            named.update(spawn.queue if spawn.weights is None else level.kinds)
        kinds = sorted(kind for kind in {*"".join(cut.board), *named} if kind and kind.isalpha())
        own = Level(
            cut.board,
            kinds="".join(kinds),
            palette={kind: look for kind, look in level.palette.items() if kind in kinds},
            charges=cut.charges,
            rulebook=level.rulebook,
            rules=replace(level.rulebook.rules, boosters=()),
            flow=replace(cut.flow, exits=cut.flow.exits or None),
        )
        own = placing.with_placed(own, cut.placed)
        met = replace(own, makes=level.makes).sorts if level.makes else ()
        return Patch(replace(own, makes={it: level.makes[it] for it in met if it in level.makes}))

    @property
    def rows(self) -> int:
        return self.level.rows

    @property
    def cols(self) -> int:
        return self.level.cols

    @property
    def kinds(self) -> str:
        return self.level.kinds

    @property
    def held(self) -> list[Placed]:
        """The elements that lie in it, and one of each that it dispenses or has made."""
        given = [each for each in self.level.supplies if each.element] + made_in(self.level)
        return [*self.level.placed, *(Placed(str(it.element), Cell(0, 0), it.hits) for it in given)]

    @property
    def elements(self) -> tuple[Element, ...]:
        """Those that it holds, and all that their rules and counts name."""
        placed = self.held
        counted = (one.until.subject for one in placed if one.until and one.until.subject)
        return self.level.rulebook.needed_by([*(one.element for one in placed), *counted])

    @property
    def charges(self) -> tuple[ChargeSort, ...]:
        """Those that it holds, and all that their rules and its elements' name."""
        return needed_charges(self.level.rulebook, charges_in(self.level), self.elements)

    def adopted(self, level: Level, offered: Rulebook | None) -> Level:
        """The level with the rulebook on offer, if its own cannot say what the patch holds."""
        return adopting(level, offered, self.held, charges_in(self.level))

    def turned(self, how: Turn) -> "Patch":
        return Patch(how.board(self.level, gravity=self.directed))

    @property
    def directed(self) -> bool:
        """With a current in it, every cell keeps its gravity. Without, each takes the level's."""
        return bool(self.level.flow.currents)

    def orientations(self) -> list["Patch"]:
        """All eight that flips and rotations lead to."""
        found = [self, self.turned(Turn.LEFT_RIGHT)]
        for _ in range(6):
            found.append(found[-2].turned(Turn.CLOCKWISE))
        return found

    def centred_on(self, cell: Cell) -> Cell:
        """The corner that puts its middle on this cell."""
        return Cell(cell.row - (self.rows - 1) // 2, cell.col - (self.cols - 1) // 2)


def place(
    level: Level,
    patch: Patch,
    corner: Cell,
    symmetry: Symmetry = Symmetry.NONE,
    offered: Rulebook | None = None,
) -> Painted:
    """The patch's kinds join the level's while there is room; any others are left to the deal.

    Its elements and charges play by the level's rules, or those `offered`, or else are left out.
    """
    area = Area.at(corner, patch.rows, patch.cols)
    if (landed := area.on(level)) is None:
        return Painted(level)
    top, left = landed.first
    seen = Area.at(Cell(top - corner.row, left - corner.col), *landed.size)
    directed, patch = patch.directed, patch.part(seen)
    added = [kind for kind in patch.kinds if kind not in level.kinds][
        : MAX_KINDS - len(level.kinds)
    ]
    looks = {kind: look for kind, look in patch.level.palette.items() if kind in added}
    new = replace(level, kinds=level.kinds + "".join(added), palette={**level.palette, **looks})
    new = _with_makes(patch.adopted(new, offered), patch.level)
    for image, flips in [*landed.images(level, symmetry), (landed, ())]:
        flipped = reduce(lambda cells, how: how.board(cells, gravity=True), flips, patch.level)
        new = _overwrite_flow(_overwrite(new, flipped, image), flipped, image, directed)
    placed = within_limits(level, new)
    source, here = patch.level.rulebook, new.rulebook
    unknown = {source[one.element].called() for one in patch.held if one.element not in here}
    unknown |= set(map(source.charge_name, charges_in(patch.level) - here.charges.keys()))
    if unknown and not placed.refusal:
        names = ", ".join(sorted(unknown))
        return Painted(new, f"Left out, as this level's rulebook lacks them: {names}")
    return placed


def cut_out(level: Level, area: Area) -> Level:
    """What is left where a patch is lifted. Half a portal waits there for its other end."""
    return erase(cleared(level, set(area.cells())), area.cells())


def rejoined(source: Level, moved: Level, went: Mapping[Cell, Cell]) -> Level:
    """Once some cells `went` elsewhere: their portals and belts still lead where they did."""
    covered = set(went.values())
    to = {cell: cell for cell in source.cells() if cell not in covered} | dict(went)
    flow = carried_flow(source.flow, {a: b for a, b in to.items() if b in moved.routes.cells})
    return with_flow(moved, portals=flow.portals, conveyors=flow.conveyors)


def _with_makes(level: Level, patch: Level) -> Level:
    """A maker that is new to the level makes what it did where it came from."""
    brought = fitted_makes(patch.makes, level.rulebook)
    for maker in {*makers(patch), *brought} - replace(level, objectives=()).sorts.keys():
        level = with_making(level, maker, brought.get(maker))
    return level


def _overwrite(level: Level, patch: Level, area: Area) -> Level:
    to = dict(zip(patch.every_cell(), area.cells(), strict=True))
    bare = placing.with_placed(patch, ())
    before = cleared(level, set(area.cells()))
    level = placing.lift(before, *touching(level, area.cells()))
    level = write(level, {new: bare[cell] for cell, new in to.items()})
    charges = {cell: each for cell, each in level.charges.items() if not area.holds(cell)}
    charges |= {to[cell]: each for cell, each in patch.charges.items()}
    rulebook = level.rulebook
    known = rulebook.stacked(one for one in patch.placed if one.element in rulebook)
    placed = (fitted(replace(one, cell=to[one.cell]), rulebook, level.kinds) for one in known)
    # Belts come before elements, as only on one can a floor lie under a permanent block.
    links = {**level.flow.conveyors, **carried_flow(patch.flow, to).conveyors}
    level = replace(level, charges=charges, flow=replace(level.flow, conveyors=links))
    level = with_known_charges(level)
    return keeping_exits(before, placing.place(level, *placed))


def _overwrite_flow(level: Level, patch: Level, area: Area, directed: bool) -> Level:
    if patch.flow.cells() or directed:
        to = dict(zip(patch.every_cell(), area.cells(), strict=True))
        new, old = carried_flow(patch.flow, to), level.flow
        level = with_currents(
            level, {cell: new.gravity_at(cell) for cell in to.values() if directed}
        )
        level = with_flow(level, portals=paired(old.portals, new.portals))
        if new.exits:
            # A whole board that lists some of the default exits has done away with the others.
            alone = area == Area.whole(level) and new.exits & level.routes.default_exits
            level = with_exits(level, new.exits if alone else new.exits | level.routes.exits)
        rules = level.rulebook, level.kinds
        level = with_spawns(level, {c: fitted_spawn(it, *rules) for c, it in new.spawns.items()})
    return level
