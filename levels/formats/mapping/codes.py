"""What a code means, in the words of drawn boards, and how a cell's value spells its codes."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tilewright.engine import classic
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, EMPTY, FILLED, HOLE, Level
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.errors import quote, suggest
from tilewright.levels.formats.drawn.cells import Laden, read_cell
from tilewright.levels.formats.mapping.fields import Codes, Layer
from tilewright.levels.formats.mapping.paths import MISSING, get, put, text_of
from tilewright.levels.formats.words import Named, Words

ABSENT = "(absent)"  # the code of a position that a list of cells leaves out
LISTED = "(listed)"  # and of one that it has, if its cells are positions alone
NUMBER = "{n}"
NO_MEANING = ("nothing", "decoration")
_MOST_HITS = 99
_LOST = re.compile(r"lost\b[\s:]*(.*)", re.IGNORECASE | re.DOTALL)
_LITERAL = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,9})?|true|false")


class Charged(NamedTuple):
    charge: str


Part = str | Named | Charged  # a board's symbol, an element or a charge
Content = frozenset[Part]


class Meaning(NamedTuple):
    content: Content = frozenset()
    lost: tuple[str, ...] = ()
    kept_only: bool = False  # it stays where a file has it, and is never chosen


def lost_name(text: str, code: str) -> str | None:
    """For `lost`, or `lost teleporter`."""
    found = _LOST.fullmatch(text.strip())
    return found and (found[1][:60] or f"code {code[:40]}")


def meaning_of(text: str, code: str, known: Words) -> Meaning:
    """Raises ValueError."""
    content: set[Part] = set()
    lost, kept_only = [], False
    for word in map(str.strip, text.split("+")):
        if name := lost_name(word, code):
            lost.append(name)
        elif word.lower() in NO_MEANING:
            kept_only |= word.lower() != NO_MEANING[0]
        elif named := known.element(word):
            element = known.rulebook[named.element]
            if not 0 < named.hits <= (_MOST_HITS if element.counts_down else element.hits):
                raise ValueError(
                    f"{quote(word)}: {element.called()} takes 1 to {element.hits} hits"
                )
            content.add(named)
        elif isinstance(cell := read_cell(word, known), Laden) and cell.charge:
            content.add(Charged(cell.charge))
        elif cell in classic.SYMBOLS:
            content.add(Named(*classic.SYMBOLS[cell]))
        elif cell in (DEALT, HOLE, EMPTY) or re.fullmatch("[A-Z]", cell):
            content.add(cell)
        else:
            raise ValueError(f"{quote(word)} has no meaning; {suggest(word, vocabulary(known))}")
    return Meaning(frozenset(content), tuple(lost), kept_only or bool(lost))


def vocabulary(known: Words) -> list[str]:
    """The words that a meaning is made of."""
    colours = [(look.name or kind).split()[0] for kind, look in BUILT_IN.items()]
    charges = [it for it in known.rulebook.charges if known.charge(it)]
    elements = [it.id for it in known.rulebook]
    return ["dealt", "hole", *colours, *elements, *charges, *NO_MEANING, "lost"]


def table(codes: Codes, known: Words) -> dict[str, Meaning]:
    """Those that have a meaning, with `Box{n}` spelt out. Raises ValueError."""
    found: dict[str, Meaning] = {}
    for code, text in codes.items():
        if text and NUMBER not in code:
            found[code] = meaning_of(text, code, known)
        elif text:
            found = dict(_numbered(code, text, known)) | found
    return found


def family_of(code: str) -> str:
    """`Box{n}` for `Box2`."""
    return re.sub(r"(?<=\D)[1-9]\d?$", NUMBER, code)


def _numbered(code: str, text: str, known: Words) -> Iterator[tuple[str, Meaning]]:
    for hits in map(str, range(1, _MOST_HITS + 1)):
        try:
            yield code.replace(NUMBER, hits), meaning_of(text.replace(NUMBER, hits), code, known)
        except ValueError:
            if hits == "1":
                raise
            return


def settled(parts: Iterable[Part], known: Words) -> Content:
    """All that the layers say of a cell, less what the rest overrules."""
    content = frozenset(parts)
    if HOLE in content:
        return frozenset({HOLE})
    symbols = {it for it in content if isinstance(it, str)}
    if any(isinstance(it, Named) and known.rulebook[it.element].fills for it in content):
        return content - symbols
    return content - {DEALT} if symbols - {DEALT} else content | {DEALT}


def contents(level: Level) -> dict[Cell, Content]:
    held: dict[Cell, set[Part]] = {
        cell: set[Part](level[cell]) - {FILLED, *classic.SYMBOLS} for cell in level.every_cell()
    }
    for one in level.placed:
        for cell in one.cells:
            held[cell].add(Named(one.element, one.hits, one.kind))
    for cell, charge in level.charges.items():
        held[cell].add(Charged(charge))
    return {cell: frozenset(parts) for cell, parts in held.items()}


def code_of(value: Any, fields: Sequence[str]) -> str:
    """An object's code is its fields' values with | between, less the nulls at the end."""
    if not fields or not isinstance(value, dict):
        return text_of(value)
    return re.sub(r"(\|null)+$", "", "|".join(text_of(get(value, path)) for path in fields))


def codes_in(value: Any, layer: Layer) -> tuple[str, ...]:
    if value is MISSING:
        return (ABSENT,)
    if layer.shape == "cells" and not layer.fields:
        return (LISTED,)
    inner = get(value, layer.fields[0]) if len(layer.fields) == 1 else value
    if isinstance(inner, list):
        return tuple(map(text_of, inner))
    code = code_of(value, layer.fields)
    if layer.code_split:
        return tuple(filter(None, map(str.strip, code.split(layer.code_split)))) or (code,)
    if (width := layer.code_width) and code and code != "null":
        code = code.zfill(-(-len(code) // width) * width) if type(inner) is int else code
        return tuple(code[at : at + width] for at in range(0, len(code), width))
    return (code,)


def typed(code: str, examples: Iterable[Any]) -> Any:
    """A code as a value. It is a number unless the file writes numbers as text."""
    if code == "null":
        return None
    quoted = any(isinstance(it, str) and re.fullmatch(r"-?\d+|true|false", it) for it in examples)
    return json.loads(code) if _LITERAL.fullmatch(code) and not quoted else code


def with_code(value: Any, code: str, fields: Sequence[str], examples: Sequence[Any]) -> Any:
    """The value with another code. An object keeps its other fields."""
    if not fields or (code == "null" and None in examples):
        return typed(code, examples)
    parts = code.split("|", len(fields) - 1)
    for path, part in zip(fields, parts + ["null"] * len(fields), strict=False):
        others = [get(it, path) for it in examples]
        if text_of(get(value, path)) != part:
            left_out = part == "null" and None not in others
            value = put(value, path, MISSING if left_out else typed(part, others))
    return value
