"""A wave from its matches to the moment before anything falls."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from tilewright.editor.ui.art.hues import hues
from tilewright.editor.ui.board.animation import effects, motions
from tilewright.editor.ui.board.animation.blasts import blast_clips
from tilewright.editor.ui.board.animation.cast import Motion, Role, performed, since, stacked, until
from tilewright.editor.ui.board.animation.clips import Clip
from tilewright.editor.ui.board.animation.timing import KEY_FLIGHT, POP, WIND_UP, Timing, source_of
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.elements import Cause, Layer, Placed
from tilewright.engine.events import Damage, Wave
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art.charges import LIT, charge_sprite, sort_of
from tilewright.resources.art.drawing import Sprite, hex_colour
from tilewright.resources.art.layers import Layer as Shown
from tilewright.resources.art.likeness import element_icon, product_icon
from tilewright.resources.art.scene import Figure, Tier, figures
from tilewright.resources.art.tiles import tile

_SWOLLEN = 1.1
_LIFT = 0.75  # seconds in which what lay buried rises and goes
_GROW = 0.28
_CROWD = 5  # blasts in a wave
_MOST_SHOWERS = 3  # of chips, one for each hit that an element loses in a wave
_FIRE = "#ff9a2b"  # of a blast that has no kind


def mark(before: Position, wave: Wave, still: bool, stepping: bool) -> Clip:
    """Picks out what matched and, where there is time to look, what the blasts will reach."""
    blasts = wave.blasts if still or stepping else ()
    reached = frozenset[Cell]().union(*(blast.reached for blast in blasts)) - wave.matched
    growing = frozenset() if still else wave.matched & (wave.cleared | _keepers(wave))

    def draw(stage: Stage, along: float) -> None:
        stage.floor(before)
        for cells, colour in ((reached, stage.colours.accent), (wave.matched, effects.GOLD)):
            for cell in cells:
                stage.frame(stage.layout.rect(cell), colour, 0, 0.65 * along)
        stage.pieces(before, growing)
        for cell in growing:
            stage.piece(before, cell, scale=1 + (_SWOLLEN - 1) * along)
        stage.covers(before, growing)

    return Clip(0.3 if still or before.lit else 0.08, draw)


def _keepers(wave: Wave) -> set[Cell]:
    return {earned.keeper for earned in wave.earned}


class Clearing:
    """Each element moves as its traits and the wave's events say."""

    def __init__(
        self, level: Level, before: Position, wave: Wave, swap: Swap | None = None
    ) -> None:
        self._level, self._before, self._wave = level, before, wave
        self._timing = Timing(level, wave)
        self._old, self._new = figures(level, before), figures(level, wave.after_clear)
        self._damage = {each.placed.order(): each for each in wave.damage}
        self._spawned = set(map(Placed.order, wave.spawned))
        self._keepers = _keepers(wave)
        self._drawn_to = {cell: each.keeper for each in wave.earned for cell in each.shape}
        pairs = (each.cell for each in wave.blasts if each.partner and not each.again)
        self._joined = {cell: centre for centre in pairs for cell in swap or (centre,)}
        self._leaving = self._timing.last + POP * 0.8  # what is left appears when all is over

    @property
    def last_blast(self) -> float:
        """When all that the wave's blasts hit has been reached."""
        return self._timing.last if self._wave.blasts else 0

    def clip(self) -> Clip:
        old, new = ({_shown(each) for each in scene} for scene in (self._old, self._new))
        roles: list[Role] = []
        for each in self._old:
            if self._is_stirred(each) or _shown(each) not in new:
                roles += self._going(each)
        for each in self._new:
            stays = _shown(each) in old and not self._is_stirred(each)
            roles.append((each, None if stays else self._coming(each)))
        roles += self._passing()
        return performed(self._seconds(), stacked(self._level, roles))

    def _passing(self) -> Iterator[Role]:
        """The charges that tiles turn into, and that are gone again by the end of the clear."""
        for cell, (charge, moment) in self._timing.turnings.items():
            if self._wave.after_clear.charges.get(cell) != charge:
                sprite = charge_sprite(sort_of(self._level.rulebook, charge))
                motion = motions.passing(moment, self._timing.at(cell))
                yield Figure(Tier.PIECE, Shown.CHARGES, cell, sprite), motion

    def _seconds(self) -> float:
        wave, timing = self._wave, self._timing
        ends = [timing.last + POP + 0.12 * bool(self._keepers)]
        ends += [timing.hits[each.placed] + _LIFT for each in wave.damage if self._is_freed(each)]
        ends += [self._appears(one) + _GROW for one in wave.spawned]
        return max(ends + [self._leaving + _GROW] * bool(wave.left_tiles))

    def _damage_to(self, figure: Figure) -> Damage | None:
        return None if figure.placed is None else self._damage.get(figure.placed.order())

    def _is_freed(self, damage: Damage) -> bool:
        return not damage.left and Cause.BARE in self._level.rulebook[damage.placed.element].hurt_by

    def _is_stirred(self, figure: Figure) -> bool:
        """Whether it takes part, though it may look the same afterwards."""
        if figure.placed is not None:
            return figure.placed.order() in self._damage or figure.placed.order() in self._spawned
        return figure.loose and (figure.cell in self._wave.cleared or figure.cell in self._keepers)

    def _appears(self, one: Placed) -> float:
        if not self._level.rulebook[one.element].extends:
            return self._leaving
        laid = [each.cell for each in self._before.placed if each.element == one.element]
        ripple = min((math.dist(one.cell, cell) for cell in laid), default=0)
        return self._timing.at(one.cell) + 0.04 * min(ripple, 6)

    def _going(self, figure: Figure) -> Iterator[Role]:
        yield figure, self._exit(figure)
        damage = self._damage_to(figure)
        if damage and self._is_freed(damage) and not figure.is_count:
            moment = self._timing.hits[damage.placed]
            yield figure._replace(tier=Tier.SIGN), since(moment, motions.lift(moment, _LIFT))

    def _exit(self, figure: Figure) -> Motion:
        cell, damage, wave = figure.cell, self._damage_to(figure), self._wave
        moment = self._timing.at(cell)
        turning = self._timing.turnings.get(cell) if figure.placed is None else None
        if turning and (figure.layer is Shown.CHARGES or self._is_whole(turning.charge)):
            return until(turning.moment)
        if figure.loose and cell in wave.cleared and not (damage and damage.left):
            size = _SWOLLEN if cell in wave.matched else 1
            if cell in self._joined:
                centre = self._joined[cell]
                return motions.join(cell, centre, WIND_UP, self._timing.at(centre))
            if cell in self._drawn_to:
                return motions.merge(moment, size, cell, self._drawn_to[cell])
            return motions.pop(moment, size)
        if damage is None:
            if figure.placed is not None and figure.placed.order() in self._spawned:
                return until(self._appears(figure.placed) + _GROW / 2)  # it is added to
            if cell in self._keepers and figure.loose:
                return until(POP * 0.8, motions.held_at(_SWOLLEN))
            if self._is_replaced(figure):
                return motions.pop(self._leaving - POP / 2, 1)
            return until(self._changes(figure))
        moment = self._timing.hits[damage.placed]
        element = self._level.rulebook[damage.placed.element]
        if figure.is_count and not damage.left:
            return until(moment)
        if self._is_freed(damage):
            return until(moment)
        if element.layer is Layer.FLOOR and not element.permanent and not figure.is_count:
            return motions.peel(moment, 0.2)
        if damage.left:
            return until(moment + POP * 0.4, motions.shake(moment))
        if element.layer is Layer.COVER:
            return motions.peel(moment, 0.45)
        return motions.crumble(moment)

    def _is_whole(self, charge: str | None) -> bool:
        return self._level.rulebook.kindless(charge)

    def _is_replaced(self, figure: Figure) -> bool:
        """Whether it is a tile in whose place something is left."""
        cell = figure.cell
        return figure.placed is None and self._before[cell] != self._wave.after_clear[cell]

    def _changes(self, figure: Figure) -> float:
        """For one that only makes room, or takes it, because of another."""
        return self._timing.at(figure.cell) + POP / 2

    def _coming(self, figure: Figure) -> Motion:
        cell, one = figure.cell, figure.placed
        if one is not None and one.order() in self._spawned:
            return motions.grow(self._appears(one), _GROW)
        if damage := self._damage_to(figure):
            moment = self._timing.hits[damage.placed]
            if figure.tier is Tier.FLOOR:
                return since(moment)
            return since(moment + POP * 0.4, motions.shake(moment))
        if one is None and cell in self._wave.left_tiles:
            return motions.grow(self._leaving, _GROW)
        if cell in self._keepers and figure.loose:
            return motions.born(POP * 0.8, POP * 0.8)
        if figure.sprite is LIT:
            return motions.grow(self._timing.at(cell), POP)
        if one is None and cell in self._timing.turnings:
            return motions.born(self._timing.turnings[cell].moment, POP)
        return since(self._changes(figure))

    def sparks(self) -> Iterator[Clip]:
        wave, timing = self._wave, self._timing
        bodies = {each.placed: each.sprite for each in self._old if not each.is_count}
        for reach, fires in timing.blasts:
            source = source_of(wave, reach.blast)
            body = source and (bodies.get(source) or self._icon(source))
            colour = hues(body)[0] if body else self._colour(reach.blast.cell)
            yield from blast_clips(reach, colour, fires, len(wave.blasts) > _CROWD)
        for centre in set(self._joined.values()):
            yield effects.flare(centre, effects.GOLD, 3, WIND_UP * 0.8)
        for cell, turning in timing.turnings.items():
            yield effects.flare(cell, effects.GOLD, 1.4, turning.moment)
        for cell in wave.cleared - self._drawn_to.keys():
            centre = self._joined.get(cell, cell)
            yield effects.shatter(centre, (self._colour(cell),), timing.at(centre) + POP / 3)
        for damage in wave.damage:
            yield from self._chips(damage, bodies.get(damage.placed) or self._icon(damage.placed))
        for key, opened, leaves in timing.unlockings:
            ends = effects.middle(key), effects.middle(opened)
            yield effects.throw(self._icon(key), *ends, KEY_FLIGHT, leaves)
            yield effects.flare(ends[1], effects.GOLD, 1.8, leaves + KEY_FLIGHT)
        for keeper in self._keepers:
            yield effects.flare(keeper, effects.GOLD, 2, POP * 0.7)
        for cell in wave.left_tiles:
            yield effects.flare(cell, effects.GOLD, 1.6, self._leaving)

    def _chips(self, damage: Damage, body: Sprite) -> Iterator[Clip]:
        one, moment = damage.placed, self._timing.hits[damage.placed]
        element, middle = self._level.rulebook[one.element], effects.middle(one)
        if element.yields or (element.gives and not damage.left):
            yield effects.fly_off(product_icon(element), middle, moment)
        if self._is_freed(damage):
            yield effects.flare(middle, effects.GOLD, max(one.size) + 1, moment)
        elif not element.permanent and (element.layer is not Layer.FLOOR or element.big):
            places: Sequence[tuple[float, float]] = one.cells
            size = 1.15
            if damage.left and element.hits_apart:
                places = _parts_hit(damage)
            elif damage.left or one.side:
                places, size = [middle], min(one.size) ** 0.5 if damage.left else size
            lost = 1 if element.hits_apart or not damage.left else one.hits - damage.left
            for place, nth in product(places, range(max(1, min(lost, _MOST_SHOWERS)))):
                yield effects.shatter(place, hues(body), moment + POP * (1 + 2 * nth) / 3, size)

    def _icon(self, one: Placed) -> Sprite:
        return element_icon(self._level.rulebook[one.element])

    def _colour(self, cell: Cell) -> str:
        if self._before[cell] not in self._level.kinds:
            return _FIRE
        look = self._level.look(self._before[cell])
        return hex_colour(look.colour) if look.picture is None else hues(tile(look))[0]


def _parts_hit(damage: Damage) -> list[Cell]:
    one = damage.placed
    before = one.parts or (one.hits,) * len(one.cells)
    after = damage.parts or (damage.left,) * len(one.cells)
    return [cell for cell, was, now in zip(one.cells, before, after, strict=True) if was != now]


def _shown(figure: Figure) -> tuple[Cell, Sprite]:
    return figure.cell, figure.sprite
