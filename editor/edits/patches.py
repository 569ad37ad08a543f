"""A rectangle lifted from a board: what is moved, copied, pasted and kept as a stamp."""

from dataclasses import dataclass, replace
from functools import reduce

from tilewright.editor.edits.cells import carry, write
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.inks import touching
from tilewright.editor.edits.laying import Painted, adopting, fitted, within_limits
from tilewright.editor.edits.shapes import Area
from tilewright.engine import placing
from tilewright.engine.elements import Element
from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_KINDS, Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.symmetry import Symmetry


@dataclass(frozen=True)
class Patch:
    level: Level  # its cells, with their kinds, looks and rules. It may be too small to be valid

    @classmethod
    def lift(cls, level: Level, area: Area) -> "Patch":
        """A big element that is not wholly in the area is left out."""
        top, left = area.first
        cut = carry(level, *area.size, lambda cell: Cell(cell.row - top, cell.col - left))
        named = {kind for one in cut.placed for kind in (one.kind, one.until and one.until.kind)}
        kinds = sorted(kind for kind in {*"".join(cut.board), *named} if kind and kind.isalpha())
        own = Level(
            cut.board,
            kinds="".join(kinds),
            palette={kind: look for kind, look in level.palette.items() if kind in kinds},
            charges=cut.charges,
            rulebook=level.rulebook,
        )
        return cls(placing.with_placed(own, cut.placed))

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
    def elements(self) -> tuple[Element, ...]:
        """Those that it holds, and all that their rules and counts name."""
        placed = self.level.placed
        counted = (one.until.subject for one in placed if one.until and one.until.subject)
        return self.level.rulebook.needed_by([*(one.element for one in placed), *counted])

    def turned(self, how: Turn) -> "Patch":
        return Patch(how.board(self.level))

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

    Its elements play by the level's rules, or those `offered`, and are left out if it has none.
    """
    area = Area.at(corner, patch.rows, patch.cols)
    if (landed := area.on(level)) is None:
        return Painted(level)
    top, left = landed.first
    seen = Area.at(Cell(top - corner.row, left - corner.col), *landed.size)
    patch = Patch.lift(patch.level, seen)
    added = [kind for kind in patch.kinds if kind not in level.kinds][
        : MAX_KINDS - len(level.kinds)
    ]
    looks = {kind: look for kind, look in patch.level.palette.items() if kind in added}
    new = replace(level, kinds=level.kinds + "".join(added), palette={**level.palette, **looks})
    new = adopting(new, offered, patch.level.placed)
    for image, flips in [*landed.images(level, symmetry), (landed, ())]:
        new = _overwrite(new, reduce(Patch.turned, flips, patch).level, image)
    placed = within_limits(level, new)
    unknown = {one.element for one in patch.level.placed if one.element not in new.rulebook}
    if unknown and not placed.refusal:
        names = ", ".join(sorted(patch.level.rulebook[each].called() for each in unknown))
        return Painted(new, f"Left out, as this level's rulebook lacks them: {names}")
    return placed


def _overwrite(level: Level, patch: Level, area: Area) -> Level:
    to = dict(zip(patch.every_cell(), area.cells(), strict=True))
    bare = placing.with_placed(patch, ())
    level = placing.lift(level, *touching(level, area.cells()))
    level = write(level, {new: bare[cell] for cell, new in to.items()})
    charges = {cell: each for cell, each in level.charges.items() if not area.holds(cell)}
    charges |= {to[cell]: each for cell, each in patch.charges.items()}
    rulebook = level.rulebook
    known = rulebook.stacked(one for one in patch.placed if one.element in rulebook)
    placed = (fitted(replace(one, cell=to[one.cell]), rulebook, level.kinds) for one in known)
    return placing.place(replace(level, charges=charges), *placed)
