"""A studio's file as a level, by its mapping."""

from dataclasses import replace
from typing import Any

from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, HOLE, MAX_KINDS, MIN_KINDS, Level
from tilewright.engine.objectives import Objective
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError, Problem, Source, name_some, quote
from tilewright.levels.formats import words
from tilewright.levels.formats.base import Imported, built
from tilewright.levels.formats.mapping import codes, grids
from tilewright.levels.formats.mapping.codes import ABSENT, Charged, Content, Meaning
from tilewright.levels.formats.mapping.fields import Layer, Mapping
from tilewright.levels.formats.mapping.goals import read_goals
from tilewright.levels.formats.mapping.paths import MISSING, Misfit, get, holds, number, text_of
from tilewright.levels.formats.mapping.ties import read_values
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.level_file.placed import objective_data


def rulebook_for(mapping: Mapping, packs: Rulebook) -> Rulebook:
    """The pack's, unless the mapping names a preset that it does not start from."""
    return packs if mapping.rulebook in ("pack", packs.preset) else PRESETS[mapping.rulebook]


def listed_kinds(data: Any, mapping: Mapping) -> list[Any] | None:
    """The file's codes for its kinds, unless it only counts them."""
    given = get(data, mapping.kinds)
    if isinstance(given, str) and len(given) >= 8 * MIN_KINDS and given.isalnum():
        return grids.run_of(given, Layer(path=mapping.kinds or "", packed=4))
    return given if isinstance(given, list) else None


class Reader:
    """A mapping under a rulebook. Making one raises ValueError for a word that this lacks."""

    def __init__(self, mapping: Mapping, rulebook: Rulebook) -> None:
        self.mapping, self.known = mapping, Words(rulebook, in_full=True)
        self.tables = [codes.table(layer.codes, self.known) for layer in mapping.layers]
        for index, layer in enumerate(mapping.layers):
            if layer.shape == "cells":
                absent = Meaning(frozenset(() if index else {HOLE}))
                self.tables[index].setdefault(ABSENT, absent)
        named = codes.table(mapping.kind_codes, self.known) or self.tables[0]
        self.kind_codes = {
            code: kind
            for code, meaning in named.items()
            for kind in meaning.content
            if isinstance(kind, str) and kind.isalpha() and len(meaning.content) == 1
        }
        order = [*mapping.defaults.kinds.upper(), *self.kind_codes.values(), *BUILT_IN]
        self.kind_order = "".join(dict.fromkeys(order))

    def read(self, data: Any, source: Source, draft: bool = False) -> Imported:
        """Raises FileError. In a draft, a code with no meaning is a warning and counts for none."""
        try:
            return self._read(data, source, draft)
        except Misfit as misfit:
            problems = [misfit.problem]
        except FileError as error:
            problems = [*error.problems]
        cause = "a blank line or a heading parts the lines from {} on from every layer"
        raise FileError(
            source, problems + [Problem("", cause.format(it)) for it in self._unread(data)]
        )

    def _unread(self, data: Any) -> list[str]:
        """The first lines of a text's other grids: a stray blank line cuts a board short."""
        paths = {layer.path for layer in self.mapping.layers}
        found = data.items() if self.mapping.container == "text" else ()
        return [quote(it[0]) for key, it in found if isinstance(it, list) and key not in paths]

    def _read(self, data: Any, source: Source, draft: bool) -> Imported:
        mapping, rulebook = self.mapping, self.known.rulebook
        for path, value in mapping.constants.items():
            if (found := text_of(grids.required(data, path))) != text_of(value):
                raise Misfit(
                    path, f"the mapping expects {quote(text_of(value))}, not {quote(found)}"
                )
        size, lost, problems = grids.size_of(data, mapping), list[str](), list[Problem]()
        held = self._cells(data, size, lost, problems)
        parts = [(cell, part) for cell, content in held.items() for part in content]
        named = [(cell, part) for cell, part in parts if isinstance(part, Named)]
        present = {part.element for _, part in named}
        asked = list(read_goals(data, mapping.goals, self.known, present, lost))
        problems += [one.problem for one in asked if isinstance(one, Misfit)]
        if problems and not draft:
            raise FileError(source, problems)
        goals = [one for one in asked if isinstance(one, Objective)]
        symbols = {cell: part for cell, part in parts if isinstance(part, str)}
        board = [
            "".join(symbols.get(Cell(row, col), DEALT) for col in range(size[1]))
            for row in range(size[0])
        ]
        warnings = [f"{problem}." for problem in problems] + [words.NO_GOAL] * (not goals)
        warnings += [f"The lines from {it} on are in no layer." for it in self._unread(data)]
        tied = "".join([it.kind or "" for it in goals] + [it.kind or "" for _, it in named])
        fields = self._settings(data, warnings) | {
            "board": board,
            "kinds": self._kinds(data, board, tied),
            "objectives": list(map(objective_data, goals)),
            "charges": {str(at): it.charge for at, it in parts if isinstance(it, Charged)},
        }
        level = built(fields, words.gathered(named, rulebook), rulebook, source)
        if not (mapping.kinds or mapping.defaults.kinds) and DEALT in "".join(level.board):
            warnings.append(f"The mapping gives no kinds, so the level deals {level.kinds}.")
        if lost := list(dict.fromkeys(lost)):
            warnings.append(f"Not carried over, but kept for writing back: {name_some(lost, 8)}.")
        values = read_values(data, mapping.fields, warnings)
        return Imported(replace(level, lost=tuple(lost), fields=values), tuple(warnings))

    def _cells(
        self, data: Any, size: grids.Size, lost: list[str], problems: list[Problem]
    ) -> dict[Cell, Content]:
        held: dict[Cell, Content] = {}
        for layer, table in zip(self.mapping.layers, self.tables, strict=True):
            unknown: dict[str, list[str]] = {}
            for cell, value in sorted(grids.read_grid(data, layer, size).items()):
                held.setdefault(cell, frozenset())
                for code in codes.codes_in(value, layer):
                    if code in table:
                        held[cell] |= table[code].content
                        lost += table[code].lost
                    else:
                        unknown.setdefault(code, []).append(str(cell))
            for code, cells in unknown.items():
                cause = f"the code {quote(code)} has no meaning in the mapping"
                problems.append(Problem(f"{layer.path}, {name_some(cells, 3)}".lstrip(", "), cause))
        held = {cell: codes.settled(content, self.known) for cell, content in held.items()}
        for cell, content in held.items():
            if len(symbols := sorted(it for it in content if isinstance(it, str))) > 1:
                raise Misfit(str(cell), f"its codes make it both {symbols[0]} and {symbols[1]}")
        return held

    def _settings(self, data: Any, warnings: list[str]) -> dict[str, Any]:
        mapping = self.mapping
        moves, seconds = number(data, mapping.moves), number(data, mapping.seconds)
        timed = (seconds or 0) > 0 >= (moves or 0)
        if mapping.seconds_when:
            timed = holds(data, mapping.seconds_when)
        fields: dict[str, Any] = {"seconds": seconds} if timed else {"moves": moves}
        if None in fields.values():
            usual = mapping.defaults
            if (path := mapping.seconds if timed else mapping.moves or mapping.seconds) and not (
                usual.moves or usual.seconds
            ):
                grids.required(data, path)
            warnings += [words.NO_BUDGET] * (not (usual.moves or usual.seconds))
            moves = usual.moves or words.DEFAULT_MOVES
            fields = {"seconds": usual.seconds} if usual.seconds else {"moves": moves}
        if (name := get(data, mapping.level_name)) not in (MISSING, None):
            fields["name"] = text_of(name)
        if any(stars := [number(data, path) for path in mapping.stars]):
            fields["stars"] = stars
        return fields | {"seed": (number(data, mapping.seed) or 0) % 2**32}

    def _kinds(self, data: Any, board: list[str], tied: str) -> str:
        path, used = self.mapping.kinds, {it for it in "".join(board) + tied if it.isalpha()}
        if (given := listed_kinds(data, self.mapping)) is not None:
            if odd := [code for code in map(text_of, given) if code not in self.kind_codes]:
                raise Misfit(str(path), f"the code {quote(odd[0])} is no kind in the mapping")
            kinds = "".join(self.kind_codes[text_of(code)] for code in given)
        elif count := number(data, path):
            if not MIN_KINDS <= count <= MAX_KINDS:
                raise Misfit(
                    str(path), f"a level has {MIN_KINDS} to {MAX_KINDS} kinds, not {count}"
                )
            kinds = self.kind_order[:count]
        elif not (kinds := self.mapping.defaults.kinds.upper()):
            coded = "".join(dict.fromkeys(self.kind_codes.values()))
            enough = MIN_KINDS <= len(coded) <= len(Level.kinds)
            kinds = coded if enough else words.guess_kinds(board, tied)
        return "".join(dict.fromkeys([*kinds, *sorted(used)]))
