"""Telling whether a released level is still what shipped."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping

from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.level_file.data import own_data
from tilewright.levels.pack.model import Pack

# The play hash covers the rules, and the rest is about measuring, which no player sees.
_UNSEEN = ("format", "rules", "certificate", "target", "budget_locked", "$schema")

KEPT = "it is marked as released, so it was left as it is"


def fingerprint(level: Level) -> str:
    """Its play hash, and a hash of all else that ships. How its file is laid out has no say."""
    data = {key: value for key, value in own_data(level).items() if key not in _UNSEEN}
    rest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]
    return f"{play_hash(level)}-{rest}"


def fingerprints_of(
    pack: Pack, files: Collection[str], report: Callable[[float], object]
) -> dict[str, str]:
    """By file. Raises FileError."""
    chosen = {it.file: index for index, it in enumerate(pack.entries) if it.file in files}
    found: dict[str, str] = {}
    for file, index in chosen.items():
        report(len(found) / len(chosen))
        found[file] = fingerprint(pack.level(index))
    return found


def changed_among(pack: Pack, fingerprints: Mapping[str, str]) -> list[str]:
    """The files that were released as something other than these."""
    marked = (entry for entry in pack.entries if entry.released)
    return [it.file for it in marked if fingerprints.get(it.file, it.released) != it.released]


def change_since(released: str, level: Level) -> str:
    """In words, or nothing for a level that is not released or is as it was."""
    if not released or released == fingerprint(level):
        return ""
    if released.startswith(play_hash(level)):
        return "it was edited after its release, though it plays the same"
    return "it plays differently from when it was released"
