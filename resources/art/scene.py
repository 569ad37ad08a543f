"""A position as figures, from the bottom to the top. Boards, pictures and animations draw these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tilewright.engine import elements
from tilewright.engine.elements import ONE_CELL, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Level
from tilewright.engine.objectives import Objective
from tilewright.engine.placing import is_tile
from tilewright.engine.position import Position
from tilewright.resources.art import likeness
from tilewright.resources.art.blanks import BLANKS
from tilewright.resources.art.charges import LIT, charge_sprite, sort_of
from tilewright.resources.art.drawing import BOX, Sprite, moved
from tilewright.resources.art.figure import Figure as Figure
from tilewright.resources.art.figure import Tier as Tier
from tilewright.resources.art.flow_scene import flow_figures
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.objectives import objective_sprite
from tilewright.resources.art.tiles import tile
from tilewright.resources.art.worth import worth_mark

_BLOCK_INSET = 12  # around a block or a piece on a floor, which it would hide
_FLOOR_INSET = 7  # around a floor, for each under it
_BADGE_PITCH, _TAB_PITCH, _MARK_PITCH, _CORNER_PITCH = 39, 29, 44, 58


def figures(
    level: Level, position: Position, hidden: Iterable[Layer] = (), defaults: bool = False
) -> list[Figure]:
    """With `defaults`, every spawn point and exit shows, even on a plain level."""
    hidden, rulebook = set(hidden), level.rulebook
    known = (one for one in position.placed if one.element in rulebook)
    shown = rulebook.stacked(one for one in known if Layer.of(rulebook[one.element]) not in hidden)
    lying = list(_elements(level, shown, position.counted))
    counted = {each.cell for each in lying if each.is_count and each.layer is Layer.COVERS}
    looks = {symbol: _tile(level, symbol) for symbol in set("".join(position.board))}
    tiles = [
        figure
        for row, line in enumerate(position.board)
        for figure in _row(row, tuple(map(looks.get, line)))
    ]
    whole = {cell for cell, charge in position.charges.items() if rulebook.kindless(charge)}
    if whole and Layer.CHARGES not in hidden:
        tiles = [each for each in tiles if each.cell not in whole]
    tiles += [_charge(level, cell, charge) for cell, charge in sorted(position.charges.items())]
    tiles += [Figure(Tier.PIECE, Layer.CHARGES, cell, LIT) for cell in sorted(position.lit)]
    worths = [
        _worth(cell, worth, cell in counted)
        for cell, worth in sorted(position.worth.items())
        if worth > 1
    ]
    # Numbers show through a cover, but are only legible on top of it.
    covers = (each.placed for each in lying if each.tier is Tier.COVER)
    covered = {cell for one in covers if one is not None for cell in one.cells}
    found = [
        each._replace(tier=Tier.SIGN) if each.is_count and each.cell in covered else each
        for each in (*tiles, *lying, *worths)
        if each.layer not in hidden
    ]
    found += () if Layer.FLOW in hidden else flow_figures(level, defaults)
    return sorted(found, key=attrgetter("tier", "is_count"))


def loose_figures(
    level: Level,
    cell: Cell,
    symbol: str,
    charge: str | None = None,
    worth: int = 1,
    placed: Iterable[Placed] = (),
) -> list[Figure]:
    """A piece that is on its way, with all that it carries."""
    sprite = None if level.rulebook.kindless(charge) else _tile(level, symbol)
    found = [Figure(Tier.PIECE, Layer.TILES, cell, sprite)] if sprite else []
    found += [_charge(level, cell, charge)] if charge else []
    found += _elements(level, level.rulebook.stacked(placed), {})
    crowded = any(each.is_count and each.layer is Layer.COVERS for each in found)
    return found + [_worth(cell, worth, crowded)] * (worth > 1)


def filler_sizes(level: Level, position: Position) -> dict[Cell, float]:
    """How large a block or a piece is drawn in the cells where it makes room for a floor."""
    floors = (
        it for it in position.placed if level.rulebook[it.element].layer is elements.Layer.FLOOR
    )
    return {cell: 1 - 2 * _BLOCK_INSET / BOX for one in floors for cell in one.cells}


def _tile(level: Level, symbol: str) -> Sprite | None:
    if not is_tile(symbol):
        return None
    return BLANKS[DEALT] if symbol == DEALT else tile(level.look(symbol))


@lru_cache(maxsize=128)  # a stroke changes few rows
def _row(row: int, tiles: tuple[Sprite | None, ...]) -> list[Figure]:
    there = ((Cell(row, col), sprite) for col, sprite in enumerate(tiles))
    return [Figure(Tier.PIECE, Layer.TILES, cell, sprite) for cell, sprite in there if sprite]


def _charge(level: Level, cell: Cell, charge: str) -> Figure:
    return Figure(Tier.PIECE, Layer.CHARGES, cell, charge_sprite(sort_of(level.rulebook, charge)))


def _worth(cell: Cell, worth: int, crowded: bool) -> Figure:
    sprite = _shifted(worth_mark(worth), -_BADGE_PITCH * crowded, 0)
    return Figure(Tier.PIECE, Layer.TILES, cell, sprite, is_count=True)


class _Setting(NamedTuple):
    """What an element finds in its cell."""

    under: int  # others of its layer
    badges: int  # that those show
    floored: bool
    belted: bool
    locked: bool


def _elements(
    level: Level, stacked: Sequence[Placed], counted: Mapping[Objective, int]
) -> Iterator[Figure]:
    """Each makes room for what lies under it, so that a whole stack can be read."""
    sorts = {name: level.rulebook[name] for name in {one.element for one in stacked}}
    layers = {name: Layer.of(element) for name, element in sorts.items()}
    locked = {one.cell for one in stacked if sorts[one.element].art == "lock"}
    floored: set[Cell] = set()
    below: dict[tuple[Layer, Cell], tuple[int, int]] = {}
    drawn: dict[object, list[Figure]] = {}  # a board's hundreds have only a few looks among them
    for one in stacked:
        layer, cell, cells = layers[one.element], one.cell, one.cells
        under, badges = below.get((layer, cell), (0, 0))
        around = not floored.isdisjoint(cells), cell in level.flow.conveyors, cell in locked
        key = one.element, one.hits, one.kind, one.size, one.until, one.side, one.parts
        if (alike := drawn.get((key, under, badges, around))) is None:
            alike = list(_element(level, one, _Setting(under, badges, *around), counted))
            drawn[key, under, badges, around] = alike
        for tier, _, _, sprite, _, is_count, loose in alike:
            yield Figure(tier, layer, cell, sprite, one, is_count, loose)
            badges += is_count
        badges -= (one.until or sorts[one.element].until) is not None  # that sign lies apart
        below[layer, cell] = under + (one.size == ONE_CELL), badges
        if layer is Layer.FLOORS:
            floored.update(cells)


def _element(
    level: Level, one: Placed, setting: _Setting, counted: Mapping[Objective, int]
) -> Iterator[Figure]:
    element, cell = level.rulebook[one.element], one.cell
    under, beside, floored, belted, locked = setting
    layer, look = Layer.of(element), level.look(one.kind) if one.kind else None
    size = likeness.SPANS[one.side] if one.side else one.size
    body = likeness.body(element, one.hits, size, look, one.parts)
    body = likeness.holding(body, element, level.rulebook)
    count = likeness.count(element, one.hits, size, one.parts)
    tier = count_tier = Tier.PIECE
    margin = _FLOOR_INSET * min(under + belted, 3)
    if element.layer is elements.Layer.FLOOR:
        tier, count_tier = Tier.FLOOR, Tier.SIGN
        body = _inset(body, margin)
        count = count and _shifted(count, 0, _TAB_PITCH * min(beside, 2))
    elif element.layer is elements.Layer.WALL:
        tier, count_tier = Tier.EDGE, Tier.SIGN
    elif element.fills:
        body = _inset(body, _BLOCK_INSET * floored)
        if count and locked and size == ONE_CELL and not look:
            count = _shifted(count, -_CORNER_PITCH, 0)  # clear of the padlock
    elif element.layer is elements.Layer.MARK:
        body = _shifted(body, _MARK_PITCH * (under // 2 % 2), -_MARK_PITCH * (under % 2))
        count = count and _shifted(count, 0, -_BADGE_PITCH * (beside % 2))
    else:
        tier, count_tier = (tier, tier) if element.moves else (Tier.COVER, Tier.SIGN)
        count = count and _shifted(count, 0, 0.75 * _BADGE_PITCH * min(beside, 2))
    yield Figure(tier, layer, cell, body, one, loose=tier is Tier.PIECE)
    if (grip := likeness.grip(element, size)) is not None:
        yield Figure(Tier.COVER, layer, cell, _inset(grip, margin), one, loose=False)
    if count is not None:
        yield Figure(count_tier, layer, cell, count, one, True, tier is Tier.PIECE)
    if (until := one.until or element.until) is not None:
        left = max(0, (until.count or 0) - counted.get(until, 0))
        sign = likeness.awaited(element, size, objective_sprite(level, until), left)
        yield Figure(count_tier, layer, cell, sign, one, True, tier is Tier.PIECE)


@lru_cache(maxsize=1024)
def _inset(sprite: Sprite, margin: int) -> Sprite:
    if not margin:
        return sprite
    rows, cols = sprite.size
    across, down = (1 - 2 * margin / (cells * BOX) for cells in (cols, rows))
    transform = f"translate({margin} {margin}) scale({across:.4g} {down:.4g})"
    markup = f'<g transform="{transform}">{sprite.markup}</g>'
    return Sprite(f"{sprite.name}-inset{margin}", markup, sprite.size)


@lru_cache(maxsize=1024)
def _shifted(sprite: Sprite, x: float, y: float) -> Sprite:
    if not (x or y):
        return sprite
    return Sprite(f"{sprite.name}-by{x:.0f}_{y:.0f}", moved(sprite.markup, x, y), sprite.size)
