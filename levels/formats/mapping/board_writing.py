"""A level's board as a file's layers. A cell that was not edited keeps its value."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, HOLE, Level
from tilewright.levels.formats.mapping import codes, grids
from tilewright.levels.formats.mapping.codes import ABSENT, Content, Meaning
from tilewright.levels.formats.mapping.fields import Layer
from tilewright.levels.formats.mapping.paths import MISSING, change, get, put, text_of
from tilewright.levels.formats.mapping.reading import Reader
from tilewright.levels.formats.words import Named

_Codes = tuple[str, ...]


def write_board(data: Any, reader: Reader, level: Level, old: Level | None, own: bool) -> Any:
    """`old` is what the data says now. Its cells are kept only if it is the level's `own` file."""
    mapping, size = reader.mapping, (level.rows, level.cols)
    wanted, had = codes.contents(level), codes.contents(old) if old and own else {}
    if wanted == had:
        return data
    old_size = (old.rows, old.cols) if old else (0, 0)
    shift = _shift(had, wanted, size[0] - old_size[0], size[1] - old_size[1])
    homes = [(layer.path, layer.row) for layer in mapping.layers]  # layers may share their cells
    firsts = {home: mapping.layers[homes.index(home)] for home in homes}
    olds = {at: grids.read_grid(data, it, old_size) if old else {} for at, it in firsts.items()}
    examples = {home: [it for it in olds[home].values() if it is not MISSING] for home in olds}
    models = {home: _model(examples[home], firsts[home]) for home in olds}
    stacks = [
        _stacks(layer, examples[home]) for layer, home in zip(mapping.layers, homes, strict=True)
    ]
    new: dict[tuple[str, str], grids.Grid] = {home: {} for home in olds}
    for cell, content in wanted.items():
        before = Cell(cell.row - shift[0], cell.col - shift[1])
        for home, grid in new.items():
            grid[cell] = olds[home][before] if before in had else MISSING
        if had.get(before) == content:
            continue
        were = [
            codes.codes_in(new[home][cell], layer) if before in had else None
            for layer, home in zip(mapping.layers, homes, strict=True)
        ]
        chosen = _choose(reader, _stand_in(content, reader), were, stacks, homes)
        for layer, home, was, now in zip(mapping.layers, homes, were, chosen, strict=True):
            value = new[home][cell]
            if now == (ABSENT,):
                new[home][cell] = MISSING
            elif now != was and (value is not MISSING or layer is firsts[home]):
                value = value if isinstance(value, dict) else models[home]
                new[home][cell] = _with_codes(value, now, layer, examples[home])
    for home, layer in firsts.items():
        starts = grids.line_starts(layer, old_size, shift) if old else []
        data = grids.write_grid(data, layer, size, new[home], starts)
    return change(change(data, mapping.width, level.cols), mapping.height, level.rows)


def _shift(
    had: dict[Cell, Content], wanted: dict[Cell, Content], rows: int, cols: int
) -> tuple[int, int]:
    """How far the old cells have moved, if rows or columns came or went above or to the left."""

    def matches(by: tuple[int, int]) -> int:
        return sum(wanted.get(Cell(r + by[0], c + by[1])) == it for (r, c), it in had.items())

    ways = (sorted(range(min(more, 0), max(more, 0) + 1), key=abs) for more in (rows, cols))
    return max(((down, right) for down, right in itertools.product(*ways)), key=matches)


def _model(examples: list[Any], layer: Layer) -> Any:
    """A new cell's object: each field that most cells have, at its commonest value."""
    objects = [it for it in examples if isinstance(it, dict)]
    model = {}
    for key, count in Counter(key for it in objects for key in it).items():
        if 2 * count > len(objects):
            values = [it[key] for it in objects if key in it]
            usual = Counter(map(text_of, values)).most_common(1)[0][0]
            model[key] = next(it for it in values if text_of(it) == usual)
    return model if model and (layer.fields or layer.shape == "cells") else MISSING


def _in_lists(layer: Layer, examples: list[Any]) -> bool:
    return any(isinstance(get(it, "".join(layer.fields[:1])), list) for it in examples)


def _stacks(layer: Layer, examples: list[Any]) -> bool:
    """Whether a cell can hold several codes."""
    return bool(layer.code_width or layer.code_split) or _in_lists(layer, examples)


def _with_codes(value: Any, chosen: _Codes, layer: Layer, examples: list[Any]) -> Any:
    if chosen == (codes.LISTED,):
        return value if isinstance(value, dict) else None  # its position is filled in later
    if _in_lists(layer, examples):
        path = "".join(layer.fields[:1])
        items = [it for one in examples if isinstance(run := get(one, path), list) for it in run]
        return put(value, path, [codes.typed(code, items) for code in chosen])
    return codes.with_code(value, (layer.code_split or "").join(chosen), layer.fields, examples)


def _stand_in(content: Content, reader: Reader) -> Content:
    """An element whose hits have no code takes the nearest that have one."""
    coded = {part for table in reader.tables for it in table.values() for part in it.content}

    def nearest(part: Named) -> Named:
        alike = [
            it for it in coded if isinstance(it, Named) and it._replace(hits=part.hits) == part
        ]
        return min(alike, key=lambda it: (abs(it.hits - part.hits), it.hits), default=part)

    return frozenset(nearest(part) if isinstance(part, Named) else part for part in content)


def _choose(
    reader: Reader,
    wanted: Content,
    were: list[_Codes | None],
    stacks: list[bool],
    homes: list[tuple[str, str]],
) -> list[_Codes]:
    """Each layer's codes: those that say most of the cell, with the fewest changes."""
    best: dict[Content, tuple[int, list[_Codes]]] = {frozenset(): (0, [])}
    for index, (table, was) in enumerate(zip(reader.tables, were, strict=True)):
        if homes.index(homes[index]) < index:  # only a list's first layer removes a cell from it
            table = {code: meaning for code, meaning in table.items() if code != ABSENT}
        options = list(_options(table, wanted, was, stacks[index]))
        reached: dict[Content, tuple[int, list[_Codes]]] = {}
        for (said, (cost, chosen)), option in itertools.product(best.items(), options):
            now = said.union(*(table[code].content for code in option))
            price = cost + (option != was)
            if now not in reached or price < reached[now][0]:
                reached[now] = price, [*chosen, option]
        best = reached

    def fault(said: Content) -> tuple[int, bool, int]:
        wrong = codes.settled(said, reader.known) ^ wanted
        return len(wrong - {DEALT}), DEALT in wanted - said, best[said][0]

    return best[min(best, key=fault)][1]


def _options(
    table: dict[str, Meaning], wanted: Content, was: _Codes | None, stacks: bool
) -> Iterator[_Codes]:
    fitting = [code for code, it in table.items() if it.content <= wanted | {DEALT}]
    free = [code for code in fitting if not table[code].kept_only]
    kept = tuple(code for code in was or () if code in fitting and (code != ABSENT or not stacks))
    if stacks:
        stack = [code for code in kept if table[code].content <= wanted]
        for code in sorted(free, key=lambda code: not _has_symbol(table[code])):
            said = frozenset().union(*(table[it].content for it in stack))
            if code != ABSENT and table[code].content & wanted - said:
                stack.insert(0 if _has_symbol(table[code]) else len(stack), code)
        kept = () if HOLE in wanted else tuple(stack)
    if kept:
        yield kept
    yield from ((code,) for code in free)
    if stacks and not free and not kept:
        yield ()
    elif not free and not kept:  # another layer may overrule it; or else a warning tells of it
        tiles = [code for code, it in table.items() if _has_symbol(it) and HOLE not in it.content]
        is_tile = bool(was) and set(was or ()) <= set(tiles)
        yield was if was and is_tile else tuple((tiles or [*table])[:1])


def _has_symbol(meaning: Meaning) -> bool:
    return any(isinstance(part, str) for part in meaning.content)
