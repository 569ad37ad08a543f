"""A studio's own pictures as sprites. Each is an embedded image, so its ids stay its own."""

import base64
import hashlib
import math
import re
import struct
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import fromstring

from tilewright.engine.palette import Picture
from tilewright.resources.art.drawing import Sprite

Area = tuple[int, int, int, int]  # left, top, width and height

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_PNG = b"\x89PNG\r\n\x1a\n"
# Qt goes by an image's first bytes, whatever type it claims.
_HARMLESS = ("#", "data:image/png;base64,iVBORw0KGg", "data:image/jpeg;base64,/9j/")
_ACTIVE = {"script", "foreignObject", "animate", "set", "handler"}


@lru_cache(maxsize=512)
def sprite(picture: Picture | None, area: Area, size: tuple[int, int] = (1, 1)) -> Sprite | None:
    """The picture, as large as fits in the area. None if there is nothing to show."""
    if picture is None or (address := _address(picture.data)) is None:
        return None
    left, top, width, height = area
    digest = hashlib.blake2s(picture.data, digest_size=8).hexdigest()
    return Sprite(
        "-".join(map(str, ("picture", digest, *area, *size))),
        f'<image x="{left}" y="{top}" width="{width}" height="{height}" xlink:href="{address}"/>',
        size,
    )


@lru_cache(maxsize=512)
def proportion(picture: Picture) -> float:
    """Its width over its height, or 1 if it does not say."""
    try:
        if picture.data.startswith(_PNG):
            width, height = struct.unpack_from(">II", picture.data, 16)
        else:
            root = fromstring(picture.data)
            sides = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
            width, height = map(float, re.findall(r"[\d.]+", sides)[-2:])
        return width / height if 0 < width / height < math.inf else 1
    except (ParseError, ValueError, LookupError, ZeroDivisionError, struct.error):
        return 1


@lru_cache(maxsize=512)
def _address(data: bytes) -> str | None:
    if data.startswith(_PNG):
        return f"data:image/png;base64,{base64.b64encode(data).decode()}"
    try:
        root = fromstring(data)
        _make_inert(root)
        root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
        svg = tostring(root)
    except (ParseError, ValueError, LookupError, RecursionError):
        return None
    address = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return address if root.tag == "svg" else None


def _make_inert(node: Element) -> None:
    """Browsers run nothing in an image, but QtSvg opens any file that one names."""
    node.tag = _local(node.tag)
    given, node.attrib = node.attrib, {}
    for name, value in given.items():
        if name in ("href", f"{{{_XLINK}}}href"):
            if value.startswith(_HARMLESS):
                node.set("xlink:href", value)
        elif not name.startswith(("{", "on")):
            node.set(name, value)
    node[:] = [each for each in node if _local(each.tag) not in _ACTIVE and _is_svg(each.tag)]
    for child in node:
        _make_inert(child)


def _local(tag: str) -> str:
    return tag.removeprefix(f"{{{_SVG}}}")


def _is_svg(tag: str) -> bool:
    return not _local(tag).startswith("{")
