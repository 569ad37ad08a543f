"""Between Tiled's XML (TMX and TSX) and the JSON form of the same map."""

import io
import json
import re
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from tilewright.levels.errors import FileError, Source
from tilewright.levels.formats.tiled.model import typed
from tilewright.levels.limits import MAX_NESTING
from tilewright.levels.text.xml_text import NOT_XML

_LAYERS = ("layer", "group", "objectgroup", "imagelayer")
_IMAGE = {"image": "source", "imagewidth": "width", "imageheight": "height"}
_TYPES = {bool: "bool", int: "int", float: "float", dict: "class"}
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


def from_xml(text: str, source: Source) -> dict[str, Any]:
    return _data(_parse(text, source))


def _parse(text: str, source: Source) -> Element:
    # The text is decoded already, whatever encoding its declaration claims.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text), events=("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_NESTING:
                raise FileError(source, f"nested too deeply: the limit is {MAX_NESTING} levels")
            root: Element = element  # the last to end
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = f"not XML: {str(error).partition(': line')[0]}"
        if not text.lstrip().startswith("<"):
            cause = "not XML: there is other text before its first tag"
        raise FileError.at(source, f"line {line}, column {column + 1}", cause) from None
    except DefusedXmlException:
        raise FileError(source, "it declares XML entities, which are never expanded") from None
    return root


def _data(element: Element) -> dict[str, Any]:
    data: dict[str, Any] = dict(element.attrib)
    if element.tag in _LAYERS:
        data["type"] = "tilelayer" if element.tag == "layer" else element.tag
    if element.tag in ("map", "group"):
        data["layers"] = [_data(child) for child in element if child.tag in _LAYERS]
    for key, tag in (("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object")):
        data[key] = [_data(child) for child in element.iterfind(tag)]
    data["properties"] = _properties(element)
    if (offset := element.find("tileoffset")) is not None:
        data["tileoffset"] = dict(offset.attrib)
    if (image := element.find("image")) is not None:
        data["image"] = image.get("source", "")
        data |= {f"image{side}": image.get(side, 0) for side in ("width", "height")}
    if (tiles := element.find("data")) is not None:
        data |= tiles.attrib
        chunks = [{**chunk.attrib, "data": _tiles(chunk)} for chunk in tiles.iterfind("chunk")]
        data |= {"chunks": chunks} if chunks else {"data": _tiles(tiles)}
    return data


def _properties(element: Element) -> list[dict[str, Any]]:
    found = []
    for one in element.iterfind("properties/property"):
        # Tiled writes a value of several lines as the element's text.
        value: Any = one.get("value", one.text or "")
        if one.get("type") == "class":
            value = {it["name"]: typed(it["value"], it.get("type", "")) for it in _properties(one)}
        found.append({"name": "", **one.attrib, "value": value})
    return found


def _tiles(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element.iterfind("tile")] or element.text or ""


def to_xml(data: dict[str, Any]) -> bytes:
    """A map as `writing` makes it."""
    root = _element(None, "map", data)
    for tileset in data["tilesets"]:
        element = _element(root, "tileset", tileset)
        for tile in tileset["tiles"]:
            _element(element, "tile", tile)
    for layer in data["layers"]:
        if layer["type"] == "objectgroup":
            element = _element(root, "objectgroup", {key: layer[key] for key in ("id", "name")})
            for thing in layer["objects"]:
                _element(element, "object", thing)
            continue
        numbers, width = list(map(str, layer["data"])), layer["width"]
        rows = (",".join(numbers[start : start + width]) for start in range(0, len(numbers), width))
        element = _element(
            root, "layer", {key: layer[key] for key in ("id", "name", "width", "height")}
        )
        SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _element(parent: Element | None, tag: str, data: dict[str, Any]) -> Element:
    attributes = {
        key: str(int(value) if isinstance(value, bool) else value)
        for key, value in data.items()
        if not isinstance(value, list) and (tag, key) != ("map", "type") and key not in _IMAGE
    }
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    _add_properties(element, data.get("properties", []))
    if "image" in data:
        _element(element, "image", {name: data[key] for key, name in _IMAGE.items()})
    return element


def _add_properties(element: Element, given: list[dict[str, Any]]) -> None:
    parent = SubElement(element, "properties") if given else element
    for one in given:
        value = one["value"]
        said = {key: it if isinstance(it, str) else json.dumps(it) for key, it in one.items()}
        said = {key: NOT_XML.sub(" ", it) for key, it in said.items()}
        child = SubElement(parent, "property", said)
        if isinstance(value, dict):
            del child.attrib["value"]
            members = [
                {"name": name, "type": _TYPES.get(type(it), "string"), "value": it}
                for name, it in value.items()
            ]
            _add_properties(child, members)
