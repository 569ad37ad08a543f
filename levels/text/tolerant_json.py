"""JSON with the liberties that people take: those of JSON5, and any encoding."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec
import pyjson5

from tilewright.levels.errors import FileError, Source, quote
from tilewright.levels.limits import MAX_FILE, MAX_NESTING
from tilewright.levels.text.decoding import decode, read_bytes
from tilewright.levels.text.numbers import MOST_DIGITS

Trail = tuple[str | int, ...]  # the keys and indexes that lead to a value

# An unclosed string or comment runs to the end, so that no text is scanned twice.
_STRING = r""""(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?"""
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_WORDS = re.compile(f"{_STRING}|{_COMMENT}", re.DOTALL)
_TOKEN = re.compile(
    rf"""(?P<string>{_STRING})|(?P<comment>{_COMMENT})
    |(?P<litter>```\w*+|[^\S \n\t]|[\u200b\ufeff])  # a chat's code fence, or an odd space
    |(?P<word>(?:[-+.$\w]|\\u)++)
    |[][{{}},:]""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPES = re.compile(r"""\\["'\\/bfnrtu\n]|(\\.)""")
_DOUBTS = re.compile(rf"NaN|Infinity|[0-9]{{{MOST_DIGITS + 1}}}|0[xX]")
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_HINTS = {
    **dict.fromkeys("‘’“”„", 'JSON needs straight double quotes (")'),
    ";": "JSON separates with commas, not semicolons",
}


def read_json(path: Source, limit: int = MAX_FILE) -> Any:
    return parse_json(read_bytes(path, limit), path)


def parse_json(data: bytes | str, source: Source) -> Any:
    """Refuses a repeated key, NaN, infinity and deep nesting, besides broken syntax."""
    text = decode(data, source)
    try:
        value = pyjson5.decode(text, maxdepth=MAX_NESTING)
    except (pyjson5.Json5DecoderException, ValueError):
        value = _parse_tidied(text, source)
    if not _is_sound(text, value):
        _check_tokens(text, source)
    return value


def _parse_tidied(text: str, source: Source) -> Any:
    tidy = _TOKEN.sub(_tidied, text)
    try:
        return pyjson5.decode(tidy, maxdepth=MAX_NESTING)
    except (pyjson5.Json5DecoderException, ValueError) as error:
        if "Numeric" in str(error.args[0]):
            _check_tokens(text, source)
        raise _syntax_error(error, tidy, source) from None


def dump_json(value: object) -> str:
    """The layout of every JSON file that we write: one value a line, so that it diffs well."""
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def tokens(text: str) -> Iterator[tuple[re.Match[str], Trail]]:
    """Each with the value that it belongs to. A key is of the sort "string" or "word"."""
    trail: list[str | int] = []
    wants_key = False
    for token in _TOKEN.finditer(text):
        if len(trail) > MAX_NESTING:
            return
        if token[0] in "]}":
            del trail[-1:]
        elif wants_key and trail and token.lastgroup in ("string", "word"):
            trail[-1] = _key(token[0])
        yield token, tuple(trail)
        if token[0] in "[{":
            trail.append(0 if token[0] == "[" else "")
        elif token[0] == "," and trail and isinstance(trail[-1], int):
            trail[-1] += 1
        if token.lastgroup not in ("comment", "litter"):
            wants_key = token[0] in "{," and bool(trail) and isinstance(trail[-1], str)


def value_tokens(text: str) -> Iterator[re.Match[str]]:
    """Only the keys, the values and the brackets."""
    found = _TOKEN.finditer(text)
    return (it for it in found if it.lastgroup in ("string", "word") or it[0] in "[]{}")


def _key(written: str) -> str:
    try:
        return str(*pyjson5.decode(f"{{{written}:0}}"))
    except pyjson5.Json5DecoderException:
        return written


def _is_sound(text: str, value: Any) -> bool:
    """A quick way past `_check_tokens`. A key that was dropped as a repeat takes a colon along."""
    if _DOUBTS.search(bare := _WORDS.sub("", text)) or any(_ESCAPES.findall(text)):
        return False
    return bare.count(":") == _WORDS.sub("", msgspec.json.encode(value).decode()).count(":")


def _check_tokens(text: str, source: Source) -> None:
    """What JSON5 lets pass, and would lose or change."""
    keys: list[set[str | int]] = [set()]
    previous = None
    for token, trail in tokens(text):
        word, cause = token[0], ""
        if word == "{":
            keys.append(set())
        elif word == "}":
            keys = keys[:-1] or keys
        elif word == ":" and previous and trail:
            if trail[-1] in keys[-1] and previous.lastgroup:
                token, cause = previous, f"{quote(trail[-1])} is given twice; keep one"
            keys[-1].add(trail[-1])
        elif token.lastgroup == "word":
            cause = _number_fault(word)
        elif token.lastgroup == "string" and (odd := "".join(_ESCAPES.findall(word))):
            cause = f"not JSON: {odd[:2]} means nothing; write a backslash as \\\\"
        if cause:
            raise FileError.at(source, _place(text, token.start()), cause)
        previous = previous if token.lastgroup in ("comment", "litter") else token


def _number_fault(word: str) -> str:
    if (digits := word.lstrip("+-")).isdecimal() or digits.lower().startswith("0x"):
        return f"the number {quote(word)} is too large" * (len(digits) > MOST_DIGITS)
    try:
        return f"{quote(word)} is not a finite number" * (not float(digits) < float("inf"))
    except ValueError:
        return ""


def _tidied(token: re.Match[str]) -> str:
    """What people leave in a file and JSON5 does not take. Every line keeps its number."""
    if token.lastgroup == "string":
        return re.sub(r"(?s)(\\.)|\n", lambda it: it[1] or "\\n\\\n", token[0])
    blank = token.lastgroup in ("litter", "comment")
    return re.sub(r"[^\n]", " ", token[0]) if blank else token[0]


def _place(text: str, at: int) -> str:
    place = json.JSONDecodeError("", text, at)
    return f"line {place.lineno}, column {place.colno}"


def _syntax_error(error: Exception, text: str, source: Source) -> FileError:
    if isinstance(error, pyjson5.Json5NestingTooDeep):
        return FileError(source, f"nested too deeply: the limit is {MAX_NESTING} levels")
    if not text.strip():
        return FileError(source, "the file is empty")
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        return FileError.at(source, f"line {line}", "a merge conflict has not been resolved")
    said = str(error.args[0])
    near = re.search(r"near (\d+)", said)
    at = max(int(near[1]) - 1, 0) if near else 0
    if isinstance(error, pyjson5.Json5ExtraData):
        at = len(text) - len(text[at + 1 :].lstrip())
    rest = text[at:].partition("\n")[0]
    if "surrogate" in said or "U+005c" in said or isinstance(error, UnicodeError):
        cause = "the text holds half of a \\u character pair"
    elif not text.lstrip().startswith(("{", "[")):
        at = len(text) - len(text.lstrip())
        cause = f"it should begin with {{, not with {quote(text[at:].splitlines()[0])}"
    elif isinstance(error, pyjson5.Json5ExtraData):
        cause = f"{quote(rest)} follows the end"
    elif isinstance(error, pyjson5.Json5EOF) and "Numeric" not in said:
        cause = "the file ends too soon: what opens here is not closed"
    else:
        missing = "a comma or a bracket is missing before" if "Expected b'comma'" in said else ""
        cause = _HINTS.get(rest[:1]) or f"{missing or 'it cannot be read at'} {quote(rest, 20)}"
    return FileError.at(source, _place(text, at), f"not JSON: {cause}")
