"""What could ever happen where on a board, given any luck and any number of moves.

Every set here errs on the side of too many cells. So what lies outside one is certain never to
happen, and a check may call it an error. The sets grow together, from the painted board, until none
makes any more possible. Only what is sure to stay for good ever keeps anything from happening.
"""

from collections.abc import Callable

from tilewright.engine import classic
from tilewright.engine.charge import Effect, Trigger
from tilewright.engine.elements import (
    BLASTS,
    SHAPES,
    Cause,
    Element,
    Habit,
    Layer,
    Leaving,
    Made,
    Prey,
)
from tilewright.engine.grid import Direction
from tilewright.engine.level import DEALT, EMPTY, Level
from tilewright.solver.checks import inlets, masks
from tilewright.solver.checks.charges import Charges, areas, causes_of
from tilewright.solver.checks.edges import NO_WALLS
from tilewright.solver.checks.groups import (
    Group,
    added_group,
    anywhere,
    lasting,
    lasting_walls,
    painted_groups,
)
from tilewright.solver.checks.inlets import ENDLESS
from tilewright.solver.checks.masks import holding
from tilewright.solver.checks.paths import Paths
from tilewright.solver.checks.supply import Supply

RUN = 3  # tiles of a kind that a shape takes


class Reach:
    def __init__(self, level: Level) -> None:
        self._level = level
        self.paths = Paths(level)
        self.groups = painted_groups(level)  # topmost first
        self._added: dict[tuple[str, int], Group] = {}
        self.charges = Charges(level)
        self._squares = level.rulebook.matches_squares

        # Masks of cells.
        self.tiled = holding(level, level.kinds + DEALT)  # may hold a tile, or a charge
        self.hit = 0  # by a shape or a blast that gets past the covers
        self.blasts = dict.fromkeys(BLASTS, 0)  # what each may reach, before any cover has its say
        self._matched = 0
        self._lit = False  # whether a charge may fall, and go off again
        self._hollow = holding(level, EMPTY)
        self._loose = self._in_view = 0  # no block or cover holds it, or hides its tile, for good
        self._ends = 0  # of beams, for good
        self._fired: object = None  # what the charges' blasts were last worked out from

        # The walls that stay for good: all of them, and those that stop each of these.
        self._walls = self._to_runs = self._to_beams = self._to_spreading = NO_WALLS

        spawns = level.routes.spawns.items()
        self._tile_spawns = [cell for cell, spawn in spawns if inlets.gives_tiles(level, spawn)]
        queued, supplied = inlets.queued(level, classic.CORE), inlets.core_doors(level)
        self._doors = {*queued, *supplied}
        if self._doors:
            total = level.cores.total if level.cores and supplied else 0
            self._group_of(classic.SUPPLIED, 1).supplied = sum(queued.values()) + total
        self.dispensers = inlets.dispensers_of(level)
        for each in self.dispensers:
            if each.supply.element:
                self._group_of(each.supply.element, each.supply.hits).dispensers.append(each)
        self._stack()
        known = None
        while known != (known := self._known()):
            self._take_stock()
            self._strike()
            self._act_from_afar()
            self._react()
            self._convey()
            self._move()
        self._trace_back()
        self.fed = masks.grown(self.paths.entrances(), self.paths.landings)
        self.supply = self.supply_within(ENDLESS)

    def supply_within(self, moves: float) -> Supply:
        return Supply(self._level, self.groups, self.charges, moves)

    def having(self, trait: Callable[[Element], object]) -> list[Group]:
        """The groups with a trait, of those that lie in cells."""
        return [group for group in self.groups if not group.side and trait(group.element)]

    def above(self, group: Group) -> list[Group]:
        """The groups of other sorts that would lie over it in a cell."""
        higher = self.groups[: self.groups.index(group)]
        return [each for each in higher if not each.side and each.element.id != group.element.id]

    def burying(self, group: Group) -> list[Group]:
        """Those that keep a floor from being bare."""
        return [each for each in self.above(group) if _buries(each.element)]

    def shielding(self, group: Group) -> list[Group]:
        """The covers under which it does nothing after a move."""
        covers = (each for each in self.above(group) if each.element.layer is Layer.COVER)
        habit = group.element.after_move
        return [it for it in covers if it.element.shields and habit not in it.element.lets_act]

    def _known(self) -> list[object]:
        board = self.tiled, self.hit, self.paths.vacant, *self.blasts.values(), self._lit
        groups = (
            (g.at, g.struck, g.hurt, g.gone, g.shifted, g.eaten, len(g.parents))
            for g in self.groups
        )
        entered = [each.entered for each in self.dispensers]
        return [board, entered, self.charges.known(), *groups]

    def _stack(self) -> None:
        self.groups.sort(key=lambda g: self._level.rulebook.depth(g.element.id), reverse=True)
        self._on: dict[Layer, list[Group]] = {layer: [] for layer in Layer}
        for group in self.groups:
            self._on[group.element.layer].append(group)
        self._fillers = self._on[Layer.PIECE] + self._on[Layer.BLOCK]
        self._obstacles = self.having(_is_in_the_way)

    def _group_of(self, element: str, hits: int) -> Group:
        if (element, hits) not in self._added:
            self._added[element, hits] = added_group(self._level, element, hits)
            self.groups.append(self._added[element, hits])
            self._stack()
        return self._added[element, hits]

    def _take_stock(self) -> None:
        paths, obstacles = self.paths, self._obstacles
        fixed = (group for group in obstacles if group.element.layer is not Layer.PIECE)
        self._loose = paths.cells & ~lasting(fixed)
        self._in_view = ~lasting(self.having(lambda it: not it.in_runs))
        self._ends = lasting(self.having(lambda it: it.stops_beams))
        paths.free = paths.cells & ~lasting(obstacles)
        if walls := self._on[Layer.WALL]:
            self._walls = lasting_walls(walls)
            self._to_runs = lasting_walls(g for g in walls if g.element.stops_runs)
            self._to_beams = lasting_walls(g for g in walls if g.element.stops_beams)
            self._to_spreading = lasting_walls(g for g in walls if g.element.stops_spreading)
        ever = anywhere(obstacles) if all(g.placed for g in obstacles) else paths.cells
        paths.obstruct(ever, self._walls, lasting(g for g in obstacles if g.element.jams))

    def _strike(self) -> None:
        """Each cause goes down through a cell until something takes it for good."""
        seen, tiled = self.tiled & self._in_view, self.tiled
        self.charges.earn(seen, self._to_runs)
        self._matched = self._to_runs.shapes(seen, self._squares)
        on = self._matched | self._set_off(seen & self._loose)
        # A reshuffle can carry a charge to any tile's cell.
        firing = self.hit & tiled, tiled, self.charges.known(), self._ends, self._to_beams
        if self._fired != firing:
            self._fired = firing
            for effect in self.charges.effects():
                self._fire(effect, self.hit & tiled)
                self._lit |= effect.again and bool(self.hit & tiled)
        beside = self._to_runs.beside
        causes = {Cause.SHAPE_ON: on, Cause.SHAPE_BESIDE: beside(self._matched), **self.blasts}
        causes[Cause.PRISM] |= beside(causes[Cause.PRISM]) & anywhere(self._fillers)

        for group in self._on[Layer.WALL]:
            self._take(group, _on_either_side(group, causes | {Cause.SHAPE_BESIDE: on}))
        lit = tiled & self.paths.vacant if self._lit else 0  # hit wherever it lands, covered or not
        causes[Cause.SHAPE_ON] |= lit
        struck = on | lit | causes[Cause.BEAM] | causes[Cause.BURST] | causes[Cause.PRISM]
        causes[Cause.CLEAR_BESIDE] = NO_WALLS.beside(struck & tiled)
        for group in self._on[Layer.COVER]:
            self._take(group, causes)
        causes[Cause.SHAPE_ON] |= lit
        self.hit |= causes[Cause.SHAPE_ON] | causes[Cause.BEAM] | causes[Cause.BURST]
        self.hit |= causes[Cause.PRISM] & tiled
        for group in self._fillers:
            self._take(group, causes)
        unfilled = tiled | self.paths.vacant | self._hollow
        for cause in causes:
            porous = anywhere(each for each in self._fillers if cause in each.element.lets_past)
            causes[cause] &= porous | (tiled if cause is Cause.PRISM else unfilled)
        for group in self._on[Layer.FLOOR]:
            self._take(group, causes)

        lost = self.hit & tiled
        for group in self._on[Layer.MARK]:
            _destroy(group, group.at & lost)
        for group in self._on[Layer.PIECE]:
            lost |= 0 if group.element.cargo else group.gone
        for group in self._on[Layer.COVER]:
            _destroy(group, group.at & lost if group.element.moves else 0)

    def _take(self, group: Group, causes: dict[Cause, int]) -> None:
        it, felt = group.element, group.element.hurt_by | group.element.lets_past
        if group.kind and self.supply_within(ENDLESS).tiles(group.kind) < RUN:
            felt -= SHAPES
        for cause in felt.intersection(causes):
            group.struck |= group.whole(group.at & causes[cause])
        group.hurt |= group.struck
        if not it.permanent:
            group.gone |= group.struck
        for cause in causes if group.lasting else ():
            if stops(it, cause):
                causes[cause] &= ~group.lasting

    def _set_off(self, movers: int) -> int:
        """The cells in which a move may set a charge off with no shape."""
        if self.charges.fired_by(Trigger.TAP):
            return movers
        if self.charges.fired_by(Trigger.SWAP):
            return movers & self._walls.beside(self.tiled | anywhere(self._on[Layer.PIECE]))
        return movers & self._walls.beside(movers) if self.charges.swapped else 0

    def _fire(self, effect: Effect, cells: int) -> None:
        if not cells:
            return
        board, walls = self.paths.cells, self._to_beams
        reached = list(areas(effect, cells, walls, self._ends))
        if effect.calls:
            reached.append((Cause.PRISM, self.tiled))
        if effect.seekers:
            reached.append((Cause.BURST, board))
        if effect.carries:
            reached += areas(self.charges.lend(effect.carries), board, walls, 0)
        self.charges.give(*effect.turns)
        for cause, area in reached:
            self.blasts[cause] |= area & board

    def _act_from_afar(self) -> None:
        for group in self.having(lambda it: Cause.BARE in it.hurt_by):
            _destroy(group, group.at & ~group.whole(lasting(self.burying(group))))
        if not (waiting := [g for g in self.groups if g.element.key or g.counts]):
            return
        self._trace_back()
        supply = self.supply_within(ENDLESS)
        for group in waiting:
            keys = supply.removed(group.element.key)
            group.hurt |= group.at if keys else 0
            unlocked = keys >= group.keys_needed and not group.element.permanent
            if unlocked or any(supply.most(each) >= (each.count or 0) for each in group.counts):
                _destroy(group, group.at)

    def _react(self) -> None:
        """What elements do when they are hit or destroyed, and after a move."""
        for group in list(self.groups):
            it = group.element
            if it.fires and group.hurt:
                self._fire(self.charges.lend(it.fires), group.hurt)
            if it.blast:
                self._fire(Effect(square=it.blast), group.gone)
            if it.releases and group.gone:
                self._fire(self.charges.lend(it.releases), group.gone)
            if it.leaves and group.gone:
                self._leave(group, it.leaves)
            if it.extends and group.at:
                self._put(group, it.id, 1, self._extended(group.at))
            if it.after_move in (Habit.SPREADS, Habit.MAKES, Habit.FEEDS):
                self._breed(group)

    def _leave(self, group: Group, left: Leaving) -> None:
        level, cells = self._level, masks.around(group.gone, left.around)
        if left.up_to and left.element:
            self._put(group, left.element, left.up_to, 0).at |= cells & self.paths.cells
        elif left.element:
            self._put(group, left.element, left.hits, cells)
        else:
            self.tiled |= cells & (self.paths.vacant | self._hollow)
        if left.charge:
            self.charges.give(left.charge)
        for wish in level.wishes.values() if left.wanted else ():
            self.charges.give(*wish.charges)
            if wish.element:
                self._put(group, wish.element, level.wished_hits(wish.element), cells)

    def _extended(self, floor: int) -> int:
        beside = self._to_runs.beside
        cells = masks.grown(floor & self._matched, lambda shape: beside(shape) & self._matched)
        touching = [reached for reached in self.blasts.values() if reached & floor]
        if touching and any(len(causes_of(each)) > 1 for each in self.charges.effects()):
            touching = list(self.blasts.values())  # the parts of one effect are one blast
        for reached in touching:
            cells |= reached
        return cells

    def _breed(self, group: Group) -> None:
        if not (near := group.at & ~group.whole(lasting(self.shielding(group)))):
            return
        it = group.element
        if it.makes is None or it.feeds:
            spread = it.made[0] if it.made else Made(it.id, 1)
            if self._level.rulebook[spread.element].takes is Prey.ANY:
                self._eat()
            self._put(group, spread.element, spread.hits, self.tiled)
            return
        walls = NO_WALLS if it.makes.passes_walls else self._to_spreading
        for _ in range(it.makes.reach):
            near |= walls.beside(near)
        for made in it.made if (room := near & self.tiled & self._loose) else ():
            self._put(group, made.element, made.hits, room)

    def _eat(self) -> None:
        """What spreads may take any loose piece, with all that it carries."""
        for group in self.having(lambda it: it.moves):
            group.eaten |= group.at & self._loose
            self.tiled |= group.eaten

    def _put(self, parent: Group, element: str, hits: int, cells: int) -> Group:
        group = self._group_of(element, hits)
        if parent not in group.parents:
            group.parents.append(parent)
        if group.element.layer is Layer.FLOOR:
            room = self.paths.cells & ~lasting(self._on[Layer.BLOCK])
        else:
            room = self.tiled | (self.paths.vacant | self._hollow) * group.element.fills
        group.at |= cells & room
        return group

    def _convey(self) -> None:
        """Whatever is on a belt that moves comes to each of its cells."""
        paths = self.paths
        if not paths.carried:
            return
        self.tiled, self._hollow, paths.vacant = (
            masks.grown(cells, paths.belts.onward)
            for cells in (self.tiled, self._hollow, paths.vacant)
        )
        for group in self.having(_rides):
            group.at = masks.grown(group.at, paths.belts.onward)
            group.shifted |= group.at & paths.carried

    def _draw(self) -> None:
        """What the spawn points bring besides plain tiles."""
        for each in self.dispensers:
            each.entered |= self.paths.entrances(each.spawns) * each.supply.ever_due
            each.entered |= inlets.dealt_into(self._level, each.supply, self.tiled)
            if each.entered:
                self.charges.give(*each.supply.charges(self._level.rulebook))
        for group in self._added.values():
            group.at |= self.paths.entrances(self._doors) if group.supplied else 0
            for each in group.dispensers:
                group.at |= each.entered

    def _move(self) -> None:
        paths = self.paths
        paths.vacant |= (self.hit & self.tiled | self._hollow) & paths.free
        for group in self._fillers:
            if group.element.cargo:
                group.gone |= group.at & paths.exits & self._loose
            paths.vacant |= group.gone
        paths.vacant = masks.grown(paths.vacant, paths.origins)
        self.tiled = masks.grown(self.tiled | paths.entrances(self._tile_spawns), paths.landings)
        self._draw()
        pieces = self._on[Layer.PIECE]
        for group in pieces:
            if group.element.falls:
                group.at = masks.grown(group.at, paths.landings)
            swapped = group.at & self._swappable(group.element)
            shuffled = group.at & self._loose if group.element.reshuffled else 0
            group.shifted |= swapped | shuffled
            self.tiled |= group.shifted
            onto = paths.cells if shuffled else self._walls.beside(swapped)
            group.at |= onto & self.tiled & self._loose
        for group in self._on[Layer.MARK] + self._on[Layer.COVER]:
            if group.element.moves and group.at & self._loose:
                group.at |= (self.tiled | anywhere(pieces)) & self._loose

    def _swappable(self, piece: Element) -> int:
        """The cells that it may be swapped out of: what steps in must make a shape or go off."""
        if not piece.swappable or (piece.cargo and not self._level.rules.swap_cores):
            return 0
        seen = self.tiled & self._in_view
        movers = seen & self._loose
        cells = self._to_runs.completing(seen, movers, self._walls)
        if self.charges.fired_by(Trigger.SWAP):
            cells |= self._walls.beside(movers)
        elif self._squares:
            cells |= self._walls.beside(movers) & self._to_runs.cornering(seen)
        return cells & self._loose

    def _trace_back(self) -> None:
        for group in self.groups:
            it, ends = group.element, group.struck | group.gone
            if it.layer is Layer.PIECE and not it.reshuffled:
                group.leads = self._ways_to(group, ends)
            else:
                roams = it.moves and ends & self._loose
                group.leads = ends | group.at & self._loose if roams else ends
                if _rides(it):
                    group.leads = masks.grown(group.leads, self.paths.belts.back)

    def _ways_to(self, group: Group, ends: int) -> int:
        paths, swappable = self.paths, self._swappable(group.element)

        def before(cells: int) -> int:
            falling = paths.origins(cells & paths.vacant) if group.element.falls else 0
            swapped = self._walls.beside(cells & self.tiled & self._loose) & swappable
            return group.at & (falling | swapped | paths.belts.back(cells))

        return masks.grown(ends, before)


def stops(element: Element, cause: Cause) -> bool:
    """Whether a cause never gets past it to what is beneath."""
    if cause in element.lets_past:
        return False
    choosy = element.by_kind and cause in SHAPES
    return element.shields or element.fills or (cause in element.hurt_by and not choosy)


def _on_either_side(walls: Group, causes: dict[Cause, int]) -> dict[Cause, int]:
    across = masks.left if walls.side is Direction.RIGHT else masks.up
    return {cause: cells | across(cells) for cause, cells in causes.items()}


def _rides(element: Element) -> bool:
    return element.conveyed and not element.jams


def _destroy(group: Group, cells: int) -> None:
    group.hurt |= cells
    group.gone |= cells


def _is_in_the_way(element: Element) -> bool:
    return element.layer is Layer.BLOCK or element.holds or not element.falls


def _buries(element: Element) -> bool:
    return element.layer is Layer.BLOCK or (element.layer is Layer.FLOOR and not element.permanent)
