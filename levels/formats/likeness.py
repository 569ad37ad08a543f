"""Whether a file that a format failed to read is a damaged one of its own, or a stranger's."""

import re
from collections.abc import Iterable
from typing import Any

from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, Source, is_typo
from tilewright.levels.formats.base import Input

_OURS = (*schema.FIELDS[schema.FORMAT].__struct_encode_fields__, "format")
_CANDY_KIT = {"limittype", "availablecolors", "score1", "collectablechance", "availableboosters"}
_TILED = {"tilesets", "tilewidth", "tiledversion", "orientation", "nextlayerid"}
_YAML = re.compile(r"^(%YAML|--- !u!|\w+: *\n +\w+:|\w+: *\n *- \S|\w+: *\[\[)", re.MULTILINE)
_CODES = re.compile(r"[\[\]\w+-]+(\s*[,;\t| ]\s*[\[\]\w+-]+){2,}[,;]?")
_OUR_CELL = re.compile(r"[A-Za-z1-5_]")
_MOST_FIELDS = 200


class UnknownFormat(FileError):
    """A file in no format that can be read. A mapping can describe it."""


def unknown(source: Source, titles: Iterable[str], more: Iterable[Problem] = ()) -> UnknownFormat:
    cause = (
        f"unknown format: this is not a level in a format that can be read: {', '.join(titles)}. "
        "If it is your studio's own, describe it in a mapping: drop it on the window, or run "
        "`tilewright mapping`"
    )
    return UnknownFormat(source, [*more, Problem("", cause)])


def is_ours(file: Input) -> bool:
    """Whether it is plainly meant as a Tilewright level, however damaged."""
    if not isinstance(file.json, dict):
        return False
    fields = _fields(file)
    board = fields.get("board")
    in_rows = isinstance(board, list) and all(isinstance(row, str) for row in board)
    if "format" in fields and (in_rows or "objectives" in fields):
        return True
    if isinstance(board, list) and not in_rows and "format" not in fields:
        return False
    return _mostly(fields, _OURS)


def is_stranger(key: str, file: Input) -> bool:
    """For the format of this key, which recognised the file by some small sign."""
    match key:
        case "tilewright":
            return not is_ours(file)
        case "candy-kit":
            return len(_fields(file).keys() & _CANDY_KIT) < 2
        case "cookie-crunch":
            fields = _fields(file)
            rows = fields.get("tiles")
            own = _mostly(fields, ("tiles", "targetscore", "moves"), share=0.75)
            flat = isinstance(rows, list) and not any(isinstance(row, list) for row in rows)
            return not own or ("targetscore" not in fields and (flat or "2" in str(rows)))
        case "tmj":
            return not _fields(file).keys() & _TILED and _fields(file).get("type") != "map"
        case "tmx":
            return not re.search(
                r"<tileset|<layer|<map[^>]*(tilewidth|orientation|version)", file.text
            )
        case "text" | "spreadsheet":
            return bool(_YAML.search(file.text[:4096])) or _in_codes(file.text[:65536])
    return False


def _fields(file: Input) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in file.json.items()}


def _mostly(fields: dict[str, Any], names: Iterable[str], share: float = 0.6) -> bool:
    keys = list(fields)[:_MOST_FIELDS]
    return sum(key in names or is_typo(key, names) for key in keys) >= share * len(keys)


def _in_codes(text: str) -> bool:
    """Whether it has a grid of numbers or short codes, of which many are no symbol of ours."""
    rows = [line for line in map(str.strip, text.split("\n")) if _CODES.fullmatch(line[:400])]
    cells = [cell for row in rows for cell in re.findall(r"[\w-]+", row)]
    odd = [it for it in cells if not _OUR_CELL.fullmatch(it) and (len(it) < 3 or it.isdecimal())]
    return len(rows) >= 3 and 4 * len(odd) > len(cells)
