"""A YAML file, Unity's assets among them. Every value is text, as `01000000` has to be."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from tilewright.levels.errors import FileError, Source, quote
from tilewright.levels.formats.mapping.containers.spans import Span, Spanned
from tilewright.levels.limits import MAX_NESTING

# Unity declares its tag once for all of a file's documents, which YAML does not allow.
_UNITY = re.compile(r"(?<=^---) !u!.*", re.MULTILINE)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # libyaml is many times faster
_PLAIN = re.compile(r"-?[\w.]([\w.()/+ -]*[\w.)])?")


class YamlDocument(Spanned):
    def __init__(self, text: str, source: Source) -> None:
        self._source = source
        events = yaml.parse(_UNITY.sub(lambda it: " " * len(it[0]), text), _LOADER)
        try:
            found = [self._span(it, events, 0) for it in events if isinstance(it, yaml.NodeEvent)]
        except yaml.MarkedYAMLError as error:
            line = f"line {error.problem_mark.line + 1}" if error.problem_mark else ""
            tab = error.problem_mark and text.startswith("\t", error.problem_mark.index)
            cause = "it is indented with a tab, and needs spaces" if tab else error.problem
            raise FileError.at(source, line, f"this is not YAML: {cause}") from None
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            if isinstance(error, FileError):
                raise
            raise FileError(source, f"this is not YAML: {str(error).splitlines()[0]}") from None
        whole = Span([one.value for one in found], 0, len(text), 0, found)
        super().__init__(text, found[0] if len(found) == 1 else whole)

    def _span(self, event: Any, events: Iterator[Any], depth: int) -> Span:
        start, end = event.start_mark.index, event.end_mark.index
        line = f"line {event.start_mark.line + 1}"
        if isinstance(event, yaml.AliasEvent):
            cause = "an alias (*name) cannot be written back; spell its value out"
            raise FileError.at(self._source, line, cause)
        if depth > MAX_NESTING:
            raise FileError.at(self._source, line, f"nested too deeply: the limit is {MAX_NESTING}")
        if isinstance(event, yaml.ScalarEvent):
            null = not event.style and event.value in ("null", "~")
            return Span(None if null else event.value, start, end, start)
        items = []
        while not isinstance(last := next(events), yaml.CollectionEndEvent):
            items.append(self._span(last, events, depth + 1))
        closing: Any = last.end_mark
        end = closing.index if event.flow_style else items[-1].end
        if isinstance(event, yaml.SequenceStartEvent):
            return Span([one.value for one in items], start, end, start, items)
        fields: dict[str, Any] = {}
        for key, item in zip(items[::2], items[1::2], strict=True):
            if str(key.value) in fields:
                raise FileError.at(self._source, line, f"{quote(key.value)} is given twice")
            fields[str(key.value)], item.head = item.value, key.start
        return Span(fields, start, end, start, items[1::2])

    def spelt(self, value: Any, old: Span) -> str:
        if old is self._root and isinstance(value, dict):
            return "\n".join(_block(key, item, "") for key, item in value.items())
        was = self.text[old.start : old.end]
        if isinstance(value, str) and was.startswith("|") and "\n" in was:
            header, _, body = was.partition("\n")
            indent = body[: len(body) - len(body.lstrip(" "))]
            return header + "\n" + "".join(f"{indent}{line}\n" for line in value.splitlines())
        if isinstance(value, str) and was.startswith(('"', "'")):
            return json.dumps(value, ensure_ascii=False)
        return " " * (not was) + _flow(value) + "\n" * was.endswith("\n")

    def _is_flow(self, span: Span) -> bool:
        return self.text[span.start] in "[{"

    def entry(self, key: str, value: Any, parent: Span) -> str:
        if self._is_flow(parent):
            return f"{_flow(key)}: {_flow(value)}"
        return _block(key, value, " " * self.column(parent.items[0].head))

    def gap(self, parent: Span) -> str:
        if self._is_flow(parent):
            return ", "
        if isinstance(parent.value, dict):
            return "\n" + " " * self.column(parent.items[0].head)
        dash = self.text.rfind("-", 0, parent.items[0].start)
        return "\n" + " " * self.column(dash) + "- "


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    plain = isinstance(value, str) and _PLAIN.fullmatch(value) and value != "null"
    return str(value) if plain else json.dumps(value, ensure_ascii=False)


def _block(key: str, value: Any, indent: str) -> str:
    """As Unity lays a field out."""
    deeper = indent + "  "

    def fields(item: Any) -> str:
        if not (isinstance(item, dict) and item):
            return _flow(item)
        return f"\n{deeper}".join(_block(*pair, deeper) for pair in item.items())

    if value and isinstance(value, list):
        return f"{_flow(key)}:" + "".join(f"\n{indent}- {fields(item)}" for item in value)
    lead = f"\n{deeper}" if value and isinstance(value, dict) else " "
    return f"{_flow(key)}:{lead}{fields(value)}"
