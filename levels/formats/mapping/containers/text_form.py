"""A text or CSV file as data. `moves: 9` and `moves,9` are fields, and other lines make grids.

A grid is a list of its lines. It has the name of the heading above it, or else `grid`, `grid2`...
"""

import re
from collections import Counter
from typing import Any

from tilewright.levels.formats.mapping.containers.spans import Span, Spanned

_REMARK = re.compile(r"\s*+(//|#\s++[^\W\d]{3}|#[^\W\d]{3}[^,;\t]*+$|[,;\s]*+$)")
_HEADING = re.compile(r"\s*+(?:\[([^\W\d][\w ]*+)]|([^\W\d][\w ]*+):)[,;\s]*+")
_FIELD = re.compile(r"\s*+([^\W\d][\w ]++)[:=]\s*+(.*\S)\s*")
_PAIR = re.compile(r"\s*+([^\W\d]\w{2,}+)[,; \t]\s*+(\d++|[^,;\s]++(?=\s*$))[,;\s]*+")


class TextDocument(Spanned):
    def __init__(self, text: str) -> None:
        root, seen = Span({}, 0, len(text)), Counter[str]()

        def add(name: str, span: Span) -> Span:
            seen[name] += 1
            while (key := name + (str(seen[name]) if seen[name] > 1 else "")) in root.value:
                seen[name] += 1
            root.value[key] = span.value
            root.items.append(span)
            return span

        grid, name, start = None, "grid", 0
        for line in text.split("\n"):
            end = start + len(line)
            if heading := _HEADING.fullmatch(line):
                grid, name = None, heading[1] or heading[2]
            elif _REMARK.match(line):
                grid = None
            elif found := _FIELD.fullmatch(line) or _PAIR.fullmatch(line):
                grid, (first, last) = None, found.span(2)
                add(found[1].strip(), Span(found[2], start + first, start + last, start))
            else:
                grid, name = grid or add(name, Span([], start, end, start)), "grid"
                grid.value.append(line)
                grid.items.append(Span(line, start, end, start))
                grid.end = end
            start = end + 1
        super().__init__(text, root)

    def spelt(self, value: Any, old: Span) -> str:
        if isinstance(value, dict):
            return "".join(self.entry(*pair, old) + "\n" for pair in value.items()).lstrip("\n")
        return str(value).replace("\n", " ")

    def entry(self, key: str, value: Any, parent: Span) -> str:
        if not isinstance(value, list):
            return f"{key}: {self.spelt(value, parent)}"
        heading = "" if re.fullmatch(r"grid\d*", key) else f"[{key}]"
        return "\n".join([heading, *map(str, value)])

    def gap(self, parent: Span) -> str:
        return "\n"
