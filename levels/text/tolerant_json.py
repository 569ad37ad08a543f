"""JSON with the liberties that people take: trailing commas, comments and any encoding."""

import json
import math
import re
from collections import Counter
from typing import Any

from tilewright.levels.errors import FileError, Source, quote
from tilewright.levels.limits import MAX_FILE, MAX_NESTING
from tilewright.levels.text.decoding import decode, read_bytes
from tilewright.levels.text.numbers import MOST_DIGITS

# An unclosed string or comment runs to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)|```\w*+"  # the last is a chat's code fence
_BRACKETS = re.compile(rf"{_STRING}|{_COMMENT}|([\[{{])|([\]}}])", re.DOTALL)
_COMMENTS_AND_ODD_SPACES = re.compile(
    rf"{_STRING}|({_COMMENT}|[^\S \n\t]|[\u200b\ufeff])", re.DOTALL
)
_TRAILING_COMMAS = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])", re.DOTALL)
_NUMBERS = re.compile(rf"{_STRING}|{_COMMENT}|([-+.\w]++)", re.DOTALL)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]|[\ud800-\udfff]")
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_HINTS = {
    **dict.fromkeys("'‘’“”„", 'JSON needs straight double quotes (")'),
    ";": "JSON separates with commas, not semicolons",
    "": "the file ends too soon",
}


class _BadNumber(Exception):
    def __init__(self, written: str, cause: str) -> None:
        self.written, self.cause = written, cause


def read_json(path: Source, limit: int = MAX_FILE) -> Any:
    return parse_json(read_bytes(path, limit), path)


def parse_json(data: bytes | str, source: Source) -> Any:
    """Refuses a repeated key, NaN, infinity and deep nesting, besides broken syntax."""
    text = decode(data, source)
    _check_nesting(text, source)
    try:
        try:
            value = _DECODER.decode(text)
        except json.JSONDecodeError:
            value = _DECODER.decode(_without_liberties(text))
        if ("\\u" in text or not text.isascii()) and _SURROGATE.search(text):
            dump_json(value).encode("utf-8")
    except json.JSONDecodeError as error:
        raise _syntax_error(error, source) from None
    except _BadNumber as error:
        raise FileError.at(source, _place_of(error.written, text), error.cause) from None
    except UnicodeEncodeError:
        raise FileError(source, "the text holds half of a \\u character pair") from None
    except ValueError as error:
        raise FileError(source, str(error)) from None
    return value


def dump_json(value: object) -> str:
    """The layout of every JSON file that we write: one value a line, so that it diffs well."""
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        repeated, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"{quote(repeated)} is given twice; keep one")
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise _BadNumber(text, f"{quote(text)} is not a finite number")
    return value


def _whole(text: str) -> int:
    if len(text.lstrip("-")) > MOST_DIGITS:
        raise _BadNumber(text, f"the number {quote(text)} is too large")
    return int(text)


# Not strict: a tab typed inside a string is taken as it stands.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_float=_finite,
    parse_int=_whole,
    parse_constant=_finite,
    strict=False,
)


def _place_of(number: str, text: str) -> str:
    """The decoder does not say where a number is, so it is looked for."""
    for found in _NUMBERS.finditer(text):
        if found[1] == number:
            place = json.JSONDecodeError("", text, found.start())
            return f"line {place.lineno}, column {place.colno}"
    return ""


def _check_nesting(text: str, source: Source) -> None:
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return
    depth = 0
    for found in _BRACKETS.finditer(text):
        if found.lastindex == 1:
            depth += 1
            if depth > MAX_NESTING:
                raise FileError(source, f"nested too deeply: the limit is {MAX_NESTING} levels")
        elif found.lastindex == 2:
            depth -= 1


def _without_liberties(text: str) -> str:
    """Blanked, not cut out, so that an error still names the right line and column."""

    def blank(found: re.Match[str]) -> str:
        return re.sub(r"[^\n]", " ", found[0]) if found.lastindex else found[0]

    return _TRAILING_COMMAS.sub(blank, _COMMENTS_AND_ODD_SPACES.sub(blank, text))


def _syntax_error(error: json.JSONDecodeError, source: Source) -> FileError:
    text = error.doc
    if not text.strip():
        return FileError(source, "the file is empty")
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        return FileError.at(source, f"line {line}", "a merge conflict has not been resolved")
    rest = text[error.pos :].partition("\n")[0]
    if not text[: error.pos].strip():
        cause = f"it should begin with {{, not with {quote(rest)}"
    elif error.msg == "Extra data":
        cause = f"{quote(rest)} follows the end"
    else:
        cause = _HINTS.get(text[error.pos : error.pos + 1]) or (
            f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at {quote(rest, 20)}"
        )
    return FileError.at(source, f"line {error.lineno}, column {error.colno}", f"not JSON: {cause}")
