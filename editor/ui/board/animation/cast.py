"""Figures with the ways they move, drawn in their order."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from tilewright.editor.ui.board.animation.clips import Clip, part
from tilewright.editor.ui.board.stage import Stage
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.scene import Figure, figures


class Pose(NamedTuple):
    """How far a figure is from its cell, in cells, and how it shows."""

    down: float = 0
    across: float = 0
    scale: float = 1
    opacity: float = 1


AT_REST, UNSEEN = Pose(), Pose(opacity=0)
_TILE = (1, 0, "")  # its depth: over the floors, and under all else
_FLOW = (99, 0, "")  # over the elements of its tier

Motion = Callable[[float], Pose]  # given the seconds since its clip began
Role = tuple[Figure, Motion | None]


def performed(seconds: float, roles: Iterable[Role]) -> Clip:
    """Within a tier, a later role is drawn over an earlier."""
    ordered = sorted(roles, key=lambda role: role[0].tier)
    runs = [list(run) for _, run in groupby(ordered, lambda role: role[1] is None)]

    def draw(stage: Stage, along: float) -> None:
        now, hidden = along * seconds, stage.hidden
        for run in runs:
            if run[0][1] is None:
                stage.lay(figure for figure, _ in run if figure.layer not in hidden)
                continue
            for figure, motion in run:
                if motion is not None and figure.layer not in hidden:
                    down, across, scale, opacity = motion(now)
                    place = figure.cell.row + down, figure.cell.col + across
                    stage.sprites((figure.sprite,), place, scale, opacity)

    return Clip(seconds, draw)


def until(moment: float, motion: Motion = lambda _: AT_REST) -> Motion:
    return lambda now: motion(now) if now < moment else UNSEEN


def since(moment: float, motion: Motion = lambda _: AT_REST) -> Motion:
    return lambda now: motion(now) if now >= moment else UNSEEN


def resized(role: tuple[Figure, Motion], size: float, seconds: float) -> Role:
    """A block or a piece that comes onto a floor, or off one, starts at the size that it had."""
    figure, motion = role
    if size == 1 or figure.is_count or figure.layer not in (Layer.BLOCKS, Layer.PIECES):
        return role

    def pose(now: float) -> Pose:
        at = motion(now)
        return at._replace(scale=at.scale * (size + (1 - size) * part(now, 0, seconds)))

    return figure, pose


def stacked(level: Level, roles: Iterable[Role]) -> list[Role]:
    """Figures of two scenes in the order that they would have in one."""

    def depth(role: Role) -> tuple[bool, tuple[int, int, str]]:
        one = role[0].placed
        if role[0].layer is Layer.FLOW:
            return False, _FLOW
        return role[0].is_count, _TILE if one is None else level.rulebook.depth(one.element)

    return sorted(roles, key=depth)


def changed(
    level: Level,
    start: Position,
    end: Position,
    going: Callable[[Figure], Motion | None],
    coming: Callable[[Figure], Motion | None],
) -> list[Role]:
    """From one scene to the next. What looks the same in both stays at rest."""
    old, new = figures(level, start), figures(level, end)
    before, after = ({(each.cell, each.sprite) for each in scene} for scene in (old, new))
    roles: list[Role] = [
        (each, going(each)) for each in old if (each.cell, each.sprite) not in after
    ]
    roles += [(each, None if (each.cell, each.sprite) in before else coming(each)) for each in new]
    return stacked(level, roles)
