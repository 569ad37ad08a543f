"""The comments in a JSON file, carried over to the text that replaces it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.levels.errors import FileError, Source
from tilewright.levels.limits import MAX_FILE
from tilewright.levels.text.decoding import read_text
from tilewright.levels.text.tolerant_json import Trail, parse_json, tokens


class _Comment(NamedTuple):
    text: str
    about: Trail
    beside: bool  # it follows its value on the same line, and does not stand above it


def with_comments_of(path: Source, text: str, limit: int = MAX_FILE) -> str:
    """`text` is from `dump_json`. A comment whose value is gone goes to what held that value."""
    try:
        old = read_text(path, limit) if Path(path).is_file() else ""
        if not ("//" in old or "/*" in old) or not (comments := list(_comments(old))):
            return text
        before, after = parse_json(old, path), parse_json(text, path)
    except FileError:
        return text  # a damaged file is replaced whole
    starts: dict[Trail, int] = {}
    for token, trail in tokens(text):
        starts.setdefault(trail, text.rfind("\n", 0, token.start()) + 1)
    added: defaultdict[int, str] = defaultdict(str)
    for comment in comments:
        start = starts[_followed(comment.about, before, after)]
        line = text[start : (end := text.index("\n", start))]
        if comment.beside and "//" not in added[end]:
            added[end] += f" {comment.text}"
        else:
            added[start] += f"{line[: -len(line.lstrip())]}{comment.text}\n"
    cuts = [0, *sorted(added.keys() - {0}), len(text)]
    return "".join(added[a] + text[a:b] for a, b in pairwise(cuts))


def _comments(text: str) -> Iterator[_Comment]:
    waiting: list[str] = []
    last: tuple[Trail, int] | None = None  # the value before, and where its token ended
    for token, trail in tokens(text):
        if token.lastgroup == "comment":
            words = token[0].rstrip()
            words += " */" * (words.startswith("/*") and not words[2:].endswith("*/"))
            if last and text.find("\n", last[1], token.start()) < 0:
                yield _Comment(words, last[0], beside=True)
            else:
                waiting.append(words)
        elif token.lastgroup != "litter" and token[0] != ",":
            yield from (_Comment(words, trail, beside=False) for words in waiting)
            waiting, last = [], (trail, token.end())
    yield from (_Comment(words, (), beside=False) for words in waiting)


def _followed(trail: Trail, old: Any, new: Any) -> Trail:
    """Where a value is now. A list's item is known by what it holds, since it may have moved."""
    if not trail:
        return ()
    step = now = trail[0]
    if isinstance(step, str):
        if not (isinstance(new, dict) and step in new and step in old):
            return ()
    elif not isinstance(new, list):
        return ()
    elif old[step] in new:
        now = step if new[step : step + 1] == [old[step]] else new.index(old[step])
    elif len(new) != len(old):
        return ()
    return (now, *_followed(trail[1:], old[step], new[now]))
