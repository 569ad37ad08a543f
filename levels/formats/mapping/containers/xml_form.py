"""An XML file as data: `@name` is an attribute, and a repeated element is a list.

An element with neither attributes nor children is its text. Another has its text as `#text`.
"""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from tilewright.levels.errors import FileError, Source, quote
from tilewright.levels.formats.mapping.containers.spans import paired
from tilewright.levels.limits import MAX_NESTING

_TEXT = "#text"
_TAG = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<(/?)([^\s/>]+)(?:"[^"]*"|'[^']*'|[^>"'])*+>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(\s++([^\s=]++)\s*+=\s*+)("[^"]*"|'[^']*')""")
_NAME = re.compile(r"(?![\d.-])[\w.:\x80-\U0010ffff-]+", re.ASCII)


@dataclass
class _Element:
    tag: re.Match[str]
    close: int = 0  # where its end tag starts
    end: int = 0
    value: Any = None
    children: list["_Element"] = field(default_factory=list)


class XmlDocument:
    def __init__(self, text: str, source: Source) -> None:
        self._text, self._source = text, source
        try:
            root = fromstring(text.lstrip(), forbid_dtd=True)
        except DefusedXmlException:
            raise FileError(source, "XML with a DOCTYPE or entities is not read") from None
        except ParseError as error:
            raise FileError(source, f"this is not XML: {error}") from None
        self._root = self._element(root, (it for it in _TAG.finditer(text) if it[2]), 0)
        self.data = self._root.value or {}

    def _element(self, parsed: Element, tags: Iterator[re.Match[str]], depth: int) -> _Element:
        if depth > MAX_NESTING:
            raise FileError(self._source, f"nested too deeply: the limit is {MAX_NESTING}")
        one = _Element(tag := next(tags), tag.end(), tag.end())
        one.children = [self._element(child, tags, depth + 1) for child in parsed]
        if not tag[0].endswith("/>"):
            one.close, one.end = next(tags).span()
        value: dict[str, Any] = {
            f"@{it[2]}": html.unescape(it[3][1:-1]) for it in _ATTRIBUTE.finditer(tag[0])
        }
        for name, named in _by_name(one).items():
            value[name] = [child.value for child in named] if named[1:] else named[0].value
        text = "" if one.children else (parsed.text or "").strip()
        one.value = value | ({_TEXT: text} if text else {}) if value else text
        return one

    def written(self, data: Any) -> str:
        text, root = self._text, self._root
        return text[: root.tag.start()] + self._changed(root, data) + text[root.end :]

    def _changed(self, old: _Element, new: Any) -> str:
        if old.value == new:
            return self._text[old.tag.start() : old.end]
        was, new = _fields(old.value), _fields(new)

        def attribute(found: re.Match[str]) -> str:
            if (key := f"@{found[2]}") not in new:
                return ""
            return found[0] if new[key] == was[key] else f'{found[1]}"{_escaped(new[key])}"'

        opening = _ATTRIBUTE.sub(attribute, old.tag[0])
        ending = opening[len(opening.rstrip("/> \t\n")) :]
        added = _attributes({key: value for key, value in new.items() if key not in was})
        opening, inner = opening.removesuffix(ending) + added, self._inner(old, was, new)
        if "/" not in ending:
            return opening + ending + inner + self._text[old.close : old.end]
        return f"{opening}>{inner}</{old.tag[2]}>" if inner else opening + ending

    def _inner(self, old: _Element, was: dict[str, Any], new: dict[str, Any]) -> str:
        text, at, named = self._text, old.tag.end(), _by_name(old)
        if _TEXT in was or _TEXT in new:
            inner = text[at : old.close]
            if was.get(_TEXT) == new.get(_TEXT):
                return inner
            before, after = inner[: -len(inner.lstrip()) or None], inner[len(inner.rstrip()) :]
            return before + _escaped(new.get(_TEXT, "")) + after
        becomes: dict[int, list[str]] = {}
        for name, children in named.items():
            values = _listed(new.get(name, []))
            twins = paired([child.value for child in children], values)
            for index, value in zip(twins, values, strict=True):
                twin = children[index]
                becomes.setdefault(id(twin), []).append(self._changed(twin, value))
        parts, indent = [], ""
        for child in old.children:
            before = text[at : child.tag.start()]
            indent, at = before[len(before.rstrip()) :], child.end
            parts += [before.rstrip(), *(indent + it for it in becomes.get(id(child), ()))]
        added = _children({key: value for key, value in new.items() if key not in named})
        return "".join([*parts, *(indent + it for it in added), text[at : old.close]])


def _by_name(parent: _Element) -> dict[str, list[_Element]]:
    named: dict[str, list[_Element]] = {}
    for child in parent.children:
        named.setdefault(child.tag[2], []).append(child)
    return named


def _fields(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {} if value in ("", None) else {_TEXT: value}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _escaped(value: Any) -> str:
    return html.escape(value if isinstance(value, str) else json.dumps(value))


def _name(step: str) -> str:
    """A path may have steps that no XML file has, which shows when one is to be made."""
    if not _NAME.fullmatch(name := step.removeprefix("@")):
        raise ValueError(f"the mapping has a path through {quote(step)}, which is no name in XML")
    return name


def _attributes(fields: dict[str, Any]) -> str:
    own = (key for key in fields if key.startswith("@"))
    return "".join(f' {_name(key)}="{_escaped(fields[key])}"' for key in own)


def _children(fields: dict[str, Any]) -> Iterator[str]:
    for key in (key for key in fields if key != _TEXT and not key.startswith("@")):
        for one in map(_fields, _listed(fields[key])):
            name, inner = _name(key), _escaped(one.get(_TEXT, "")) + "".join(_children(one))
            yield f"<{name}{_attributes(one)}" + (f">{inner}</{name}>" if inner else "/>")
