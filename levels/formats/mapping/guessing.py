"""A draft mapping for files of an unknown format, and the choices behind it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec.json import encode
from msgspec.structs import replace

from tilewright.levels.errors import FileError, name_some
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.mapping import containers, goals, grids
from tilewright.levels.formats.mapping.codes import ABSENT, NUMBER, codes_in
from tilewright.levels.formats.mapping.fields import (
    FORMAT,
    MAX_CODES,
    MAX_GOAL_RULES,
    MAX_LAYERS,
    Defaults,
    GoalRule,
    Layer,
    Mapping,
)
from tilewright.levels.formats.mapping.finding import (
    FoundGrid,
    find_grids,
    is_number,
    key_of,
    leaves,
    unmeasured_grids,
    walk,
)
from tilewright.levels.formats.mapping.format import container_of
from tilewright.levels.formats.mapping.paths import Misfit, get, listed, text_of
from tilewright.levels.formats.mapping.reading import listed_kinds
from tilewright.levels.formats.mapping.suggesting import listed_as, suggested_goal
from tilewright.levels.formats.words import Words

_SAMPLE = 20  # files that are searched for grids. Codes are counted in all
_MOST_MODES, _FEW = 100, 8
_GOALS = r"goal|objective|target|order|mission|require|collect"


class Survey:
    """Files of one format. Each list of choices has the likeliest first. Raises FileError."""

    def __init__(
        self,
        files: Sequence[Input],
        container: str | None = None,
        report: Callable[[float], object] = lambda share: None,
    ) -> None:
        self.files: list[Input] = []
        self.unread: list[FileError] = []
        self._known, self._data = Words(files[0].rulebook, in_full=True), list[Any]()
        self._tallies: dict[bytes, list[Counter[str]]] = {}
        kinds = Counter[str]()
        for file in files:
            with suppress(FileError):
                kinds[container_of(file)] += 1
        self.container = container or max(kinds, key=kinds.__getitem__, default="text")
        for index, file in enumerate(files):
            report(index / len(files))
            try:
                self._data.append(containers.parse(self.container, file.text, file.source).data)
                self.files.append(file)
            except FileError as error:
                self.unread.append(error)
        if not self.files:
            raise self.unread[0]
        sample = self._data[:: -(-len(self._data) // _SAMPLE)]
        self.grids = _agreed([find_grids(data) for data in sample])
        self.grids = self.grids or _agreed([unmeasured_grids(data) for data in sample])
        self.fields = dict(pair for data in reversed(sample) for pair in walk(data))
        self.numbers = [path for path, value in self.fields.items() if is_number(value)]
        self.moves = self._like(r"^(max|num)?(moves?|turns|swaps|steps)", r"move|turn|swap|^limit")
        texts = [path for path, it in self.fields.items() if isinstance(it, str) and it]
        self.names = [it for it in texts if re.fullmatch("(level)?(name|title)", key_of(it))]
        self.goals = list(islice(self._goal_rules(), MAX_GOAL_RULES))

    def _like(self, *patterns: str) -> list[str]:
        found = (it for one in patterns for it in self.numbers if re.search(one, key_of(it)))
        return list(dict.fromkeys(found))

    def outline(self, name: str) -> Mapping:
        """With no codes yet: the likeliest grid, and the others of its size as further layers."""
        if not self.grids:
            cause = "no grid of cells was found; docs/mappings.md shows how to describe one by hand"
            raise FileError(self.files[0].source, cause)
        grid = self.grids[0]
        others = [
            replace(it.layer, first_row=grid.layer.first_row)
            for it in self.grids
            if it.layer.path != grid.layer.path and (it.size == grid.size or it.layer.x)
        ]
        stars = sorted(self._like(r"star|^score[123]$"))
        for path, value in self.fields.items():
            if "star" in key_of(path) and len(listed(value)) == 3 and all(map(is_number, value)):
                stars = [f"{path}.{index}" for index in range(3)]
        suffix = Path(self.files[0].source).suffix
        mapping = Mapping(
            format=FORMAT,
            name=name,
            container=self.container,  # type: ignore[arg-type]
            width=grid.width,
            height=grid.height,
            level_name=next(iter(self.names), None),
            moves=next(iter(self.moves), None),
            seconds=next(iter(self._like(r"^(seconds|time|timer|timelimit|duration)$")), None),
            seed=next(iter(self._like("seed$")), None),
            stars=stars if len(stars) == 3 else [],
            kinds=next(iter(self._like(r"^(num|n|numberof)?(colou?r|kind)(s|s?count)$")), None),
            defaults=Defaults(width=grid.columns),
            layers=[grid.layer, *others][:MAX_LAYERS],
            goals=self.goals[:],
            template=self.files[0].text.split("\n"),
        )
        if suffix != mapping.file_suffix and re.fullmatch(r"\.[A-Za-z0-9]{1,12}", suffix):
            mapping.suffix = suffix
        mapping.layers = [self.joined(mapping, layer) for layer in mapping.layers]
        return mapping

    def _grids(self, mapping: Mapping, layer: Layer) -> Iterator[grids.Grid]:
        for data in self._data:
            with suppress(Misfit):
                yield grids.read_grid(data, layer, grids.size_of(data, mapping))

    def items(self, path: str) -> list[Any]:
        """What some of the files list there."""
        return [it for data in self._data[:_SAMPLE] for it in listed(get(data, path))]

    def texts(self, path: str) -> list[str]:
        """The value of each file that has a single one there."""
        found = (get(data, path) for data in self._data)
        single = (it for it in found if isinstance(it, str | int | float))
        return [text for text in map(text_of, single) if text]

    @cached_property
    def modes(self) -> list[tuple[str, Any]]:
        """The fields that have only a few values, with each: one may tell a level's sort."""
        found: list[tuple[str, Any]] = []
        for path in islice(self.fields, _MOST_MODES):
            given = (get(data, path) for data in self._data)
            values = dict.fromkeys(it for it in given if isinstance(it, str | int))
            if len(values) <= _FEW and all(len(str(it)) < 40 for it in values):
                found += [(path, value) for value in values]
        return found

    def tallies(self, mapping: Mapping, layer: Layer) -> list[Counter[str]]:
        """A layer's codes in each file. They are counted again only if the grid is read anew."""

        def codes_of(data: Any) -> Iterator[str]:
            for value in grids.read_grid(data, layer, grids.size_of(data, mapping)).values():
                yield from codes_in(value, layer)

        shapes = [
            replace(it, codes={"": None} if "" in it.codes else {})
            for it in (mapping.layers[0], layer)
        ]
        key = encode([shapes, mapping.width, mapping.height, mapping.defaults.width])
        if key not in self._tallies:
            self._tallies[key] = self._tallied(codes_of)
        return self._tallies[key]

    def goal_tallies(self, rule: GoalRule) -> list[Counter[str]]:
        return self._tallied(
            lambda data: () if rule.goal else (it.code for it in goals.entries(data, rule))
        )

    def kind_tallies(self, mapping: Mapping) -> list[Counter[str]]:
        return self._tallied(lambda data: map(text_of, listed_kinds(data, mapping) or ()))

    def _tallied(self, codes_of: Callable[[Any], Iterable[str]]) -> list[Counter[str]]:
        found = [Counter[str]() for _ in self._data]
        for tally, data in zip(found, self._data, strict=True):
            with suppress(Misfit):
                tally.update(codes_of(data))
        return found

    def counts(self, mapping: Mapping, layer: Layer) -> Counter[str]:
        """How often each of a layer's codes occurs in all the files, with `Box2` as `Box{n}`."""
        counts = Counter[str]()
        for code, count in total(self.tallies(mapping, layer)).items():
            counts[listed_as(code, layer.codes, self._known)] += count
        return counts

    def joined(self, mapping: Mapping, layer: Layer) -> Layer:
        """Codes are joined if the long ones are made of short ones."""
        found = set(self.counts(mapping, layer)) - {"null", ABSENT, ""}
        for mark in "+&;,:":
            if any(mark in code and code.partition(mark)[0] in found for code in found):
                return replace(layer, code_split=mark)
        width = min(map(len, found), default=0)
        long = [code for code in found if len(code) > width]
        whole = width > 1 and all(len(it) % width == 0 and it.isalnum() for it in found)
        made = any(it[:width] in found for it in long) and not any(NUMBER in it for it in found)
        return replace(layer, code_width=width) if whole and made else layer

    def upright(self, mapping: Mapping) -> Mapping:
        """Blocks tend to lie low, so a flat list that starts with them starts at the bottom."""
        first, lean = mapping.layers[0], 0
        for grid in self._grids(mapping, first) if first.shape == "flat" else ():
            last = max(grid).row
            for cell, value in grid.items():
                meanings = (first.codes.get(code) or "" for code in codes_in(value, first))
                lean += any(map(self._known.element, meanings)) * (2 * cell.row - last)
        if lean >= 0:
            return mapping
        return replace(mapping, layers=[replace(it, first_row="bottom") for it in mapping.layers])

    def _goal_rules(self) -> Iterator[GoalRule]:
        taken = [grid.layer.path for grid in self.grids]
        for path, value in self.fields.items():
            if not re.search(_GOALS, path.lower()) or any(path.startswith(it) for it in taken):
                continue
            items = [it for data in self._data for it in listed(get(data, path))]
            paths, key = leaves(items), key_of(path)
            counts = (it for it in paths if re.search("count|amount|num|quant|need", key_of(it)))
            count = next(counts, None)
            rest = [it for it in paths if it != count and "." not in it][:3]
            if is_number(value):
                word = "score" if re.search("score|points", key) else re.sub(_GOALS, "", key)
                if goal := len(word) > 2 and suggested_goal(word, self._known):
                    yield GoalRule(goal=goal, count=path)
            elif count and rest and not any(isinstance(get(it, rest[0]), list) for it in items):
                taken.append(path)
                yield GoalRule(path=path, fields=rest, count=count)
            elif isinstance(value, dict) and value and all(map(is_number, value.values())):
                taken.append(path)
                yield GoalRule(path=path)


def total(tallies: Iterable[Counter[str]]) -> Counter[str]:
    counts = Counter[str]()
    for tally in tallies:
        counts.update(tally)
    return counts


def in_order(codes: Iterable[str]) -> list[str]:
    return sorted(codes, key=lambda it: (0, int(it), it) if is_number(it) else (1, 0, it))[
        :MAX_CODES
    ]


def _agreed(each: list[list[FoundGrid]]) -> list[FoundGrid]:
    """The grids of several files: by how many have them, and then by each file's own ranking."""
    votes: dict[str, list[tuple[int, FoundGrid]]] = {}
    for found in each:
        for rank, grid in enumerate(found):
            votes.setdefault(grid.layer.path, []).append((rank, grid))
    ranked = sorted(votes.values(), key=lambda it: (-len(it), sum(rank for rank, _ in it)))
    # Only a board that is not square shows whether the file runs along columns.
    chosen = [max((it for _, it in one), key=lambda it: it.size[0] != it.size[1]) for one in ranked]
    for grid, one in zip(chosen, ranked, strict=True):
        grid.layer.fields = list(dict.fromkeys(f for _, it in one for f in it.layer.fields))[:8]
    return chosen


def left_to_do(mapping: Mapping) -> list[str]:
    """What a draft still lacks, in sentences."""
    tables = [(it.path or "the grid", it.codes) for it in mapping.layers]
    tables += [(it.path or "the goal", it.codes) for it in mapping.goals]
    notes = [
        f"Give a meaning to these codes of {path}: {name_some(blank, 20)}."
        for path, codes in tables
        if (blank := [code or '""' for code, text in codes.items() if not text])
    ]
    if not (mapping.moves or mapping.seconds or mapping.defaults.moves or mapping.defaults.seconds):
        notes.append('Name the field for "moves" or "seconds", or give one in "defaults".')
    return notes + ['Say where the "goals" come from.'] * (not mapping.goals)
