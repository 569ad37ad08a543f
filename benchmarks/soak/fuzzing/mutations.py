"""Mutations that keep a file's outer form, since flipped bytes seldom get past JSON or a zip."""

import contextlib
import gzip
import io
import json
import random
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

Mutate = Callable[[bytes], bytes]

_AWKWARD: list[Any] = [
    *(None, True, [], {}, [[]], [None], {"": {}}, 0, 1, -1, 2, 17, 0.5, 1e308, 5e-324),
    *(2**31 - 1, 2**32, 2**63, 2**64, -(2**63), 10**38),
    *("", " ", "0", "-1", "1e999", "nan", "\0", "é²٣", "R", "?", "r0c0", "r17c17", "c0", ".."),
    *("r1c1", "r1c1:r16c16", "r1c1-r1c2", "r1c1 > r2c2", "? > ?", "r1c1:r1c2:r1c1", "up", "rest"),
    *("&a [*a]", "*a", "!!binary x", "|", "- -", "&#0;", "<a/>", "{n}", "a.0.b", "crate 99 + lock"),
    *("?" * 17, "9" * 5000, "[1", "{}", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"),
]
GZIP = b"\x1f\x8b"
_WORD = re.compile(rb"[\w.$]+")


def mutate(data: bytes, dice: random.Random, blindly: Mutate) -> bytes:
    if dice.random() < 0.8:
        with contextlib.suppress(Exception):  # it is broken already
            if data.startswith(b"PK"):
                return _zip(data, dice, blindly)
            if data.startswith(GZIP):
                return gzip.compress(mutate(gzip.decompress(data), dice, blindly), mtime=0)
            if data.lstrip().startswith((b"{", b"[{")):
                return _json(data, dice, blindly)
            if dice.random() < 0.6:
                return _word(data, dice)
    return blindly(data)


def _zip(data: bytes, dice: random.Random, blindly: Mutate) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        chosen = dice.choice(old.namelist())
        for name in dict.fromkeys(old.namelist()):
            entry = old.read(name)
            entry = mutate(entry, dice, blindly) if name == chosen else entry
            new.writestr(zipfile.ZipInfo(name), entry, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _json(data: bytes, dice: random.Random, blindly: Mutate) -> bytes:
    root = json.loads(data)
    places = list(_places(root))
    (parent, key), (other, other_key) = dice.choice(places), dice.choice(places)
    match dice.randrange(6):
        case 0:
            del parent[key]
        case 1:
            parent[key] = json.loads(json.dumps(other[other_key]))
        case 2:
            parent[key] = blindly(str(parent[key]).encode()).decode(errors="replace")
        case 3 if isinstance(parent, list):
            parent += [parent[key]] * dice.choice((1, 20))
        case _:
            parent[key] = dice.choice(_AWKWARD)
    return json.dumps(root).encode()


def _word(data: bytes, dice: random.Random) -> bytes:
    words = list(_WORD.finditer(data[:8192]))
    old = dice.choice(words)
    new = dice.choice([dice.choice(words)[0], str(dice.choice(_AWKWARD)).encode()])
    return data[: old.start()] + new + data[old.end() :]


def shrink(data: bytes, fails: Callable[[bytes], bool], tries: int = 2000) -> bytes:
    """Cut out ever smaller stretches, for as long as the fault stays."""
    size = len(data) // 2
    while size and tries > 0:
        start = 0
        while start < len(data) and (tries := tries - 1) > 0:
            shorter = data[:start] + data[start + size :]
            data, start = (shorter, start) if fails(shorter) else (data, start + size)
        size //= 2
    return data
