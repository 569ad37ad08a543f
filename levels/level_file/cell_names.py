"""Many cells in a few words: areas, edges, and the paths of portals and conveyors."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby, pairwise, product

from tilewright.engine.flow import Portal
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import MAX_SIDE
from tilewright.levels.errors import quote

_WORD = re.compile(r"[^\s,;]+")
_DASH = re.compile(r"[-|\N{EN DASH}\N{EM DASH}]")
_ARROW = re.compile(r"[-=]?>|\N{RIGHTWARDS ARROW}")
_NO_END = "?"
_SHORTEST_RUN = 3
_LONGEST_NAME = 80


def _words(lines: Iterable[str]) -> Iterator[str]:
    return (found[0][:_LONGEST_NAME] for line in lines for found in _WORD.finditer(line))


def _cell(name: str) -> Cell:
    return Cell.parse(name.strip()[:_LONGEST_NAME])


def _rectangle(first: Cell, last: Cell) -> list[Cell]:
    """In reading order."""
    (top, bottom), (left, right) = map(sorted, zip(first, last, strict=True))
    if max(bottom - top, right - left) >= MAX_SIDE:
        raise ValueError(f"'{first}:{last}' is larger than any board")
    return list(map(Cell._make, product(range(top, bottom + 1), range(left, right + 1))))


def read_area(lines: Iterable[str]) -> Iterator[Cell]:
    """Cells and rectangles: "r1c1 r1c4:r2c9"."""
    for span in _words(lines):
        first, colon, last = span.partition(":")
        yield from _rectangle(_cell(first), _cell(last if colon else first))


def area_lines(cells: Iterable[Cell]) -> list[str]:
    """A line for each row."""
    rows = groupby(sorted(map(Cell._make, cells)), lambda cell: cell.row)
    return [_line(row) for _, row in rows]


def _line(row: Iterable[Cell]) -> str:
    spans = []
    for _, together in groupby(enumerate(row), lambda pair: pair[1].col - pair[0]):
        run = [str(cell) for _, cell in together]
        spans += [f"{run[0]}:{run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return " ".join(spans)


def read_edges(lines: Iterable[str]) -> Iterator[Swap]:
    """Each by the two cells that it parts: "r1c1-r1c2 r1c1-r2c1"."""
    for name in _words(lines):
        if len(ends := _DASH.split(name)) != 2:
            raise ValueError(f"{quote(name)} is not an edge; name its two cells, like r2c3-r2c4")
        yield Swap(*map(_cell, ends))


def edge_lines(edges: Iterable[Swap]) -> list[str]:
    """A line for each row."""
    return [" ".join(map(str, row)) for _, row in groupby(sorted(edges), lambda edge: edge.a.row)]


def read_move(name: str, taps: bool) -> Swap:
    """A swap, from the cell that is dragged; or, in a format that has `taps`, a cell alone."""
    name = name.replace("\N{EN DASH}", "-").replace("\N{EM DASH}", "-")
    if taps:
        return Swap.parse(name)
    with suppress(ValueError):
        if "-" in name:
            return Swap.parse(name)
    raise ValueError(f"{name!r} is not a swap; write it like r3c3-r3c4")


def move_name(move: Swap, taps: bool) -> str:
    return str(move) if taps else f"{move.a}-{move.b}"


def read_portal(name: str) -> Portal:
    """Its entry and its exit, with ? for one that it lacks: "r4c1 > r1c6"."""
    ends = [end.strip() for end in _ARROW.split(name, maxsplit=2)]
    if len(ends) != 2 or set(ends) == {_NO_END}:
        raise ValueError(f"{quote(name)} is not a portal; write it like r4c1 > r1c6")
    return Portal(*(None if end == _NO_END else _cell(end) for end in ends))


def portal_name(portal: Portal) -> str:
    return f"{portal.entry or _NO_END} > {portal.exit or _NO_END}"


def read_path(name: str) -> Iterator[tuple[Cell, Cell]]:
    """Its links. A colon leads along a row or a column, and an arrow jumps: "r5c1:r5c9 > r5c1"."""
    links = pairwise(_path_cells(name))
    if (first := next(links, None)) is None:
        raise ValueError(f"{quote(name)} leads nowhere; write it like r5c1:r5c9 > r5c1")
    yield first
    yield from links


def _path_cells(name: str) -> Iterator[Cell]:
    for stretch in _ARROW.split(name):
        corners = map(_cell, stretch.split(":"))
        yield (here := next(corners))
        for corner in corners:
            if (here.row == corner.row) == (here.col == corner.col):
                cause = "is no stretch of a row or a column; name each corner, or jump with >"
                raise ValueError(f"'{here}:{corner}' {cause}")
            yield from sorted(_rectangle(here, corner), reverse=corner < here)[1:]
            here = corner


def path_names(links: Mapping[Cell, Cell]) -> list[str]:
    """Every link once: first from the cells that nothing leads to, and then round each loop."""
    left, led_to, names = dict(links), set(links.values()), []
    for start in sorted(links, key=lambda cell: (cell in led_to, cell)):
        path = [start]
        while path[-1] in left:
            path.append(left.pop(path[-1]))
        if len(path) > 1:
            names.append(_path_name(path))
    return names


def _path_name(path: list[Cell]) -> str:
    name = str(path[0])
    for way, links in groupby(pairwise(path), lambda link: link[0].direction_to(link[1])):
        ends = [end for _, end in links]
        name += f":{ends[-1]}" if way else "".join(f" > {end}" for end in ends)
    return name
