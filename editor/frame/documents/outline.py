"""A pack as a list of levels under the headings of its episodes, some of which are folded."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tilewright.levels.pack import Pack


class Heading(NamedTuple):
    name: str
    span: range
    folded: bool


Line = int | Heading  # a level is its index


class Spot(NamedTuple):
    """Where levels go: before a level's file, or else last in an episode, or in the pack."""

    before: str = ""
    episode: str = ""


def outline(pack: Pack, folded: Collection[str]) -> Sequence[Line]:
    if not pack.episodes:
        return range(len(pack.entries))
    lines: list[Line] = []
    for name, span in pack.spans.items():
        lines += [Heading(name, span, name in folded), *(() if name in folded else span)]
    return lines


def spot_before(pack: Pack, lines: Sequence[Line], gap: int, moving: Collection[str]) -> Spot:
    """For levels dropped above this line. Above a heading is last in the episode before it."""
    gap = max(gap, int(bool(lines) and isinstance(lines[0], Heading)))
    for line in lines[gap:]:
        if isinstance(line, Heading):
            break
        if pack.entries[line].file not in moving:
            return Spot(pack.entries[line].file)
    above = lines[gap - 1] if gap else None
    if above is None or isinstance(above, Heading):
        return Spot(episode=above.name if above else "")
    return Spot(episode=pack.entries[above].episode)


def is_released(pack: Pack, span: range) -> bool:
    return bool(span) and all(pack.entries[index].released for index in span)
