"""Whether a picture's bytes are a PNG, or an SVG that only draws."""

import re
import struct
import zlib
from collections import Counter, defaultdict
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from xml.parsers import expat

from tilewright.levels.errors import quote
from tilewright.levels.limits import MAX_NESTING, MAX_PICTURE, MAX_PICTURE_SIDE, size_text

PNG = b"\x89PNG\r\n\x1a\n"
MAX_SHAPES = 100_000  # in an SVG, counting each as often as it is used

_RUNS = frozenset({"script", "handler", "listener", "foreignobject"})
_XHTML = "http://www.w3.org/1999/xhtml"
_OWN_PART = re.compile(r"#[^/\\\s]*")
# Renderers go by the content, not by its label: the base64 of a PNG, JPEG, GIF, WebP or font.
_OWN_DATA = re.compile(
    r"data:[\w/.+-]+(;charset=[\w-]+)?;base64,\s*(iVBORw0K|/9j/|R0lGOD|UklGR|d09G|AAEAA|T1RUT)"
    r"[\w+/=\s]*",
    re.ASCII,
)
_URL = re.compile(r"""url\(\s*+['"]?\s*+([^'")]*+)""", re.IGNORECASE)
_FETCHES = re.compile(r"@import|\b(image-set|image|src)\(", re.IGNORECASE)


class _Refused(Exception):
    pass


@lru_cache(maxsize=64)
def art_fault(data: bytes) -> str:
    """Why it cannot be used, or nothing."""
    try:
        if len(data) > MAX_PICTURE:
            raise _Refused(f"too large: the limit for a picture is {size_text(MAX_PICTURE)}")
        if data.startswith(PNG):
            _check_png(data)
        else:
            _Svg().check(data)
    except _Refused as refusal:
        return str(refusal)
    return ""


def _check_png(data: bytes) -> None:
    at, chunks = len(PNG), list[bytes]()
    while b"IEND" not in chunks[-1:]:
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if data[end : end + 4] != zlib.crc32(data[at + 4 : end]).to_bytes(4):
            raise _Refused("the PNG is damaged, or cut short")
        chunks.append(data[at + 4 : at + 8])
        at = end + 4
    if chunks[0] != b"IHDR" or b"IDAT" not in chunks:
        raise _Refused("the PNG is damaged: it holds no image")
    width, height = struct.unpack_from(">II", data, len(PNG) + 8)
    if not (0 < width <= MAX_PICTURE_SIDE and 0 < height <= MAX_PICTURE_SIDE):
        raise _Refused(f"it is {width:,} by {height:,} pixels: the limit is {MAX_PICTURE_SIDE:,}")


class _Svg:
    def __init__(self) -> None:
        self._open: list[tuple[str, str]] = []  # each tag, and the nearest id ("" for the whole)
        self._shapes: Counter[str] = Counter()
        self._uses: defaultdict[str, list[str]] = defaultdict(list)
        self._style = ""

    def check(self, data: bytes) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.ProcessingInstructionHandler = self._instruction
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._text
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, ValueError, LookupError) as error:
            begun = self._shapes or data.lstrip().startswith(b"<")
            cause = f"the SVG is damaged: {error}" if begun else "this is not a PNG or an SVG"
            raise _Refused(cause) from None
        self._links(self._style, styles=True)
        self._count()

    def _doctype(self, name: str, system: str | None, public: str | None, subset: bool) -> None:
        if subset:
            raise _Refused("the SVG defines entities; export it as plain SVG")

    def _instruction(self, target: str, data: str) -> None:
        if target.lower() == "xml-stylesheet":
            raise _Refused("the SVG links to a style sheet, and a picture must be one file")

    def _text(self, text: str) -> None:
        if any(tag == "style" for tag, _ in self._open):
            self._style += text

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        space, _, tag = name.lower().rpartition(" ")
        if not self._open and tag != "svg":
            raise _Refused("this is not a PNG or an SVG")
        if len(self._open) >= MAX_NESTING:
            raise _Refused(f"the SVG is nested too deeply: the limit is {MAX_NESTING}")
        if tag in _RUNS or space == _XHTML:
            raise _Refused(f"the SVG has a {quote(tag)} element, and a picture may only draw")
        owner = self._open[-1][1] if self._open else ""
        if own := attributes.get("id"):
            self._uses[owner].append(own)
        self._open.append((tag, owner := own or owner))
        self._shapes[owner] += 1
        for key, value in attributes.items():
            foreign, _, attribute = key.lower().rpartition(" ")
            retargets = attribute == "attributename" and re.search(r"href|^\s*on", value, re.I)
            if (attribute.startswith("on") and not foreign) or retargets:
                raise _Refused(f"the SVG has a script in {quote(attribute)}; a picture only draws")
            if attribute in ("href", "src", "base"):
                self._link(value.strip(), parts=tag != "image")
                if value.startswith("#"):
                    self._uses[owner].append(value[1:])
            elif not foreign:  # a drawing program's own notes are not drawn
                self._links(value, styles=attribute == "style" or "(" in value)

    def _links(self, text: str, styles: bool) -> None:
        if styles and ("\\" in text or _FETCHES.search(text)):
            raise _Refused("the SVG's styles import or escape text, and a picture must be one file")
        for target in _URL.findall(text):
            self._link(target.strip(), parts=True)

    def _link(self, target: str, parts: bool) -> None:
        if not (_OWN_DATA.fullmatch(target) or (parts and _OWN_PART.fullmatch(target))):
            raise _Refused(f"the SVG links to {quote(target)}, and a picture must be one file")

    def _count(self) -> None:
        """A few lines that use each other can stand for billions of shapes."""
        try:
            for part in TopologicalSorter(self._uses).static_order():
                self._shapes[part] += sum(self._shapes[used] for used in self._uses.get(part, ()))
                if self._shapes[part] > MAX_SHAPES:
                    break
        except CycleError:
            raise _Refused("the SVG has a part that uses itself") from None
        if max(self._shapes.values()) > MAX_SHAPES:
            raise _Refused(f"the SVG has too many shapes: the limit is {MAX_SHAPES:,}")
