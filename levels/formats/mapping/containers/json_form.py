"""A JSON file that keeps its layout, its comments and the order of its keys."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from tilewright.levels.errors import Source
from tilewright.levels.formats.mapping.containers.spans import Span, Spanned
from tilewright.levels.text import dump_json, parse_json
from tilewright.levels.text.tolerant_json import value_tokens


class JsonDocument:
    def __init__(self, text: str, source: Source) -> None:
        self._text, self.data = text, parse_json(text, source)

    def written(self, data: Any) -> str:
        if data == self.data:
            return self._text
        if not self.data:
            return dump_json(data)
        return _Layout(self._text, _span(self.data, value_tokens(self._text))).written(data)


def _span(value: Any, tokens: Iterator[re.Match[str]]) -> Span:
    """The text is known to parse, so its tokens come in the order of the values."""
    first = next(tokens)
    span = Span(value, first.start(), first.end(), first.start())
    if isinstance(value, dict):
        for item in value.values():
            head = next(tokens).start()
            span.items.append(_span(item, tokens))
            span.items[-1].head = head
    elif isinstance(value, list):
        span.items = [_span(item, tokens) for item in value]
    if isinstance(value, dict | list):
        span.end = next(tokens).end()
    return span


class _Layout(Spanned):
    @cached_property
    def _space(self) -> str:
        return " " * ('": ' in self.text)

    def _dumped(self, value: Any) -> str:
        marks = "," + self._space, ":" + self._space
        return json.dumps(value, ensure_ascii=False, separators=marks)

    def spelt(self, value: Any, old: Span) -> str:
        return self._dumped(value)

    def entry(self, key: str, value: Any, parent: Span) -> str:
        return self._dumped({key: value})[1:-1]

    def gap(self, parent: Span) -> str:
        items = parent.items
        before = self.text[items[-2].end if items[1:] else parent.start + 1 : items[-1].head]
        if "\n" in before:
            return ",\n" + re.split(r"\S", before.rpartition("\n")[2])[0]
        return "," + (" " * before.endswith(" ") if items[1:] else self._space)
