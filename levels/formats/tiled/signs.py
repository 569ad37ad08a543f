"""The tiles that stand for flow in a map, and their pictures."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple, Self

from tilewright.engine.grid import Direction
from tilewright.levels.errors import quote
from tilewright.levels.formats.tiled.model import DIAGONAL, HORIZONTAL, VERTICAL
from tilewright.levels.formats.tiled.tileset import TILE_SIZE
from tilewright.levels.text.records import choose
from tilewright.resources.art import flow_signs as art
from tilewright.resources.art.drawing import BOX, INK, Sprite, document, moved, numeral

PROPERTY = "flow"  # on a tile or an object, a sign's words: "current left", "portal entry 2"
_INSET = 13  # brings a sign that lies on a cell's edge inside the cell
_WAYS = {way.shift: way for way in Direction}


class Role(StrEnum):
    GRAVITY = "gravity"
    CURRENT = "current"
    CONVEYOR = "conveyor"
    JUMP = "conveyor jump"
    LANDING = "conveyor landing"
    SPAWN = "spawn point"
    CLOSED = "closed spawn point"
    EXIT = "exit"
    ENTRY = "portal entry"
    OUTLET = "portal exit"


POINTING = (Role.GRAVITY, Role.CURRENT, Role.CONVEYOR)
NUMBERED = (Role.JUMP, Role.LANDING, Role.ENTRY, Role.OUTLET)  # two ends share a number


class Sign(NamedTuple):
    """Only a POINTING one's way affects play. Any other's `way` and `gives` choose its picture."""

    role: Role
    way: Direction = Direction.DOWN
    number: int = 0
    gives: tuple[Sprite, ...] = ()

    @property
    def words(self) -> str:
        if self.role in POINTING:
            return f"{self.role} {self.way}"
        return f"{self.role} {self.number}" if self.role in NUMBERED else self.role.value

    @classmethod
    def parse(cls, words: str) -> Self:
        """Raises ValueError."""
        start, _, last = words.strip().lower().rpartition(" ")
        way = Direction(last) if last in _WAYS.values() else None
        number = int(last) if last.isdecimal() and len(last) < 5 else None
        role = choose(words if way is None and number is None else start, Role, "a part of flow")
        if role in POINTING and way is None:
            raise ValueError(f"{quote(words)} needs its way, like: {role} left")
        if role in NUMBERED and number is None:
            raise ValueError(f"{quote(words)} needs the number of its pair, like: {role} 1")
        return cls(role, way or Direction.DOWN, number or 0)

    def flipped(self, flags: int, quarters: int = 0) -> Self:
        """As Tiled shows a tile with these flags, on an object that is turned clockwise."""
        down, across = self.way.shift[:: -1 if flags & DIAGONAL else 1]
        shift = (-down if flags & VERTICAL else down, -across if flags & HORIZONTAL else across)
        return self._replace(way=_WAYS[shift].turned(quarters))


def palette(gravity: Direction, pairs: int) -> Iterator[Sign]:
    """What every map offers to paint with."""
    yield from (Sign(role, way) for role in POINTING for way in Direction)
    yield from (Sign(role, gravity) for role in (Role.SPAWN, Role.CLOSED, Role.EXIT))
    for roles, way in ((NUMBERED[2:], gravity), (NUMBERED[:2], Direction.RIGHT)):
        yield from (Sign(role, way, n) for n in range(1, pairs + 1) for role in roles)


def sign_svg(sign: Sign) -> str:
    return document(_markup(sign), (0, 0, BOX, BOX), TILE_SIZE / BOX)


def _markup(sign: Sign) -> str:
    ahead, behind = sign.way, sign.way.opposite
    match sign.role:
        case Role.GRAVITY:
            return art.gravity(ahead, False).markup
        case Role.CURRENT:
            return art.wash(art.CURRENT, 0.36).markup + art.gravity(ahead, True).markup
        case Role.CONVEYOR:
            return art.belt(ahead, ahead, True).markup + _inside(art.belt_arrow(ahead, True), ahead)
        case Role.JUMP | Role.LANDING:
            leaving = sign.role is Role.JUMP
            side = ahead if leaving else behind
            hood = _inside(art.belt_hood(side, sign.number - 1, leaving, True), side)
            y, x = (BOX / 2 + (BOX / 2 - _INSET) * step for step in side.shift)
            plain = f'<circle cx="{x:g}" cy="{y:g}" r="11" fill="{INK}"/>'
            return hood + plain + numeral(sign.number, x, y, 0.9, art.BELT)
        case Role.SPAWN if sign.gives:
            return _inside(art.dispenser(behind, sign.gives), behind)
        case Role.SPAWN:
            return _inside(art.spawn_point(behind, True), behind)
        case Role.CLOSED:
            return _inside(art.closed_spawn_point(behind), behind)
        case Role.EXIT:
            return _inside(art.exit_sign(ahead, True), ahead)
    side = ahead if sign.role is Role.ENTRY else behind
    return _inside(art.portal(side, sign.number, sign.role is Role.ENTRY), side, 5)


def _inside(sprite: Sprite, side: Direction, inset: float = _INSET) -> str:
    """A sprite on an edge takes the two cells that share it, and a tile only its own."""
    y, x = (min(step, 0) * BOX - step * inset for step in side.shift)
    return moved(sprite.markup, x, y)
