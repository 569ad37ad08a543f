"""A level as a studio's file: the one that it came from with its edits, or else a new one."""

import codecs
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tilewright.engine.level import Level
from tilewright.levels.errors import FileError, name_some
from tilewright.levels.formats.base import CannotHold, Input, Written
from tilewright.levels.formats.mapping import codes, containers, ties
from tilewright.levels.formats.mapping.board_writing import write_board
from tilewright.levels.formats.mapping.fields import Mapping
from tilewright.levels.formats.mapping.goals import aim, write_goals
from tilewright.levels.formats.mapping.paths import change, get, put, text_of
from tilewright.levels.formats.mapping.reading import Reader, listed_kinds

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252")
_NEWLINES = ("\r\n", "\n", "\r")
_SETTINGS = {
    "kinds": "kinds of tile",
    "stars": "star scores",
    "refill": "refill",
    "cores": "supply of cores",
    "rules": "own rules",
    "flow": "flow",
    "walls": "walls",
    "makes": "makers' settings",
}


def kept(file: Input, mapping: Mapping) -> dict[str, Any]:
    """What a level keeps of its file, in `foreign`."""
    encoding = "utf-8-sig" if file.data.startswith(codecs.BOM_UTF8) else "utf-8"
    bare = file.data.replace(b"\0", b"")
    newline = next((it for it in _NEWLINES if it.encode() in bare), "\n")
    record: dict[str, Any] = {"lines": file.text.split("\n"), "newline": newline}
    same = (it for it in _ENCODINGS if _encoded(file.text, newline, it) == file.data)
    record["encoding"] = next(same, encoding)
    return record | ties.record_of(mapping)


def tied_in(level: Level, name: str) -> dict[str, str]:
    """The paths whose values it took from its file, each with its field's name at the time."""
    record = level.foreign.get(name)
    tied = record.get("tied") if isinstance(record, dict) else None
    return {path: str(field) for path, field in tied.items()} if isinstance(tied, dict) else {}


def with_file_of(level: Level, fresh: Level, name: str) -> Level:
    """The level, to be written over the file that `fresh` was read from."""
    own = {"tied": tied_in(level, name)} if name in level.foreign else {}
    return replace(level, foreign={name: fresh.foreign[name] | own})


def _encoded(text: str, newline: str, encoding: str) -> bytes:
    text = "\ufeff" * ("16" in encoding) + text.replace("\n", newline)
    with suppress(UnicodeEncodeError):
        return text.encode(encoding)
    return text.encode("utf-8", "replace")


def write(level: Level, reader: Reader) -> Written:
    """Raises CannotHold."""
    mapping, warnings = reader.mapping, []
    record = level.foreign.get(mapping.name)
    record = record if isinstance(record, dict) else {}
    lines = record.get("lines")
    own = _opened(lines, reader) if isinstance(lines, list) else None
    if record and not own:
        warnings.append("The mapping no longer reads its old file, so it is written afresh.")
    start = own or _opened(mapping.template, reader)
    blank = containers.BLANK[mapping.container]
    document, old = start or (containers.parse(mapping.container, blank, "the template"), None)
    try:
        data = _settings(document.data, reader, level, old)
        data = write_board(data, reader, level, old, own is not None)
        if old is None or old.objectives != level.objectives or _aims(old) != _aims(level):
            data = write_goals(data, mapping.goals, reader.known, level)
        if mapping.fields:
            usual = _opened(mapping.template, reader) if own else start
            tied = tied_in(level, mapping.name) if own else None
            data = ties.write_values(data, mapping, level, tied, usual and usual[0].data)
        text = document.written(data)
        # What the format cannot hold is found by reading it again.
        again = containers.parse(mapping.container, text, "read back")
        back = reader.read(again.data, "read back").level
    except (ValueError, OverflowError) as error:
        raise CannotHold(str(error).partition("\n")[0]) from None
    _check_goals(level, back, reader, warnings)
    warnings += [*_losses(level, back), *ties.value_losses(level, back, mapping.fields)]
    if not own and back.lost:
        warnings.append(f"It has the template's {name_some(back.lost, 5)}.")
    encoding = record["encoding"] if record.get("encoding") in _ENCODINGS else "utf-8"
    newline = record["newline"] if record.get("newline") in _NEWLINES else "\n"
    return Written(_encoded(text, newline, encoding), tuple(warnings))


def _opened(lines: list[Any], reader: Reader) -> tuple[containers.Document, Level] | None:
    try:
        document = containers.parse(reader.mapping.container, "\n".join(map(str, lines)), "")
        return document, reader.read(document.data, "", draft=True).level
    except FileError:
        return None


def _settings(data: Any, reader: Reader, level: Level, old: Level | None) -> Any:
    mapping = reader.mapping

    def edited(*names: str) -> bool:
        return old is None or any(getattr(old, name) != getattr(level, name) for name in names)

    values = dict(mapping.constants)
    if edited("moves", "seconds"):
        used, other = (mapping.moves, mapping.seconds)[:: -1 if level.timed else 1]
        if used and (old is None or old.timed != level.timed):
            values |= {other: 0} if other else {}
            values |= mapping.seconds_when if level.timed else mapping.moves_when
        values |= {used: level.budget} if used else {}
    for name, path in (("name", mapping.level_name), ("seed", mapping.seed)):
        values |= {path: getattr(level, name)} if path and edited(name) else {}
    if edited("stars"):
        values |= dict(zip(mapping.stars, level.stars or (0, 0, 0), strict=False))
    for path, value in values.items():
        data = change(data, path, value)
    if not (mapping.kinds and edited("kinds")):
        return data
    if (given := listed_kinds(data, mapping)) is None and not mapping.kind_codes:
        return change(data, mapping.kinds, len(level.kinds))
    code_of = {kind: code for code, kind in reversed(reader.kind_codes.items())}
    listed = [codes.typed(code_of[kind], given or ()) for kind in level.kinds if kind in code_of]
    if given and isinstance(get(data, mapping.kinds), str):
        packed = (int(text_of(it)).to_bytes(4, "little", signed=True).hex() for it in listed)
        return put(data, mapping.kinds, "".join(packed))
    return put(data, mapping.kinds, listed)


def _aims(level: Level) -> Counter[tuple[object, ...]]:
    return Counter((*aim(goal), level.needed(goal)) for goal in level.objectives)


def _check_goals(level: Level, back: Level, reader: Reader, warnings: list[str]) -> None:
    asked, got = _aims(level), _aims(back)
    for goal in level.objectives:
        in_full = goal.count is None and any(aim(it) == aim(goal) for it in back.objectives)
        if (*aim(goal), level.needed(goal)) in asked - got and not in_full:
            what = f"{level.describe(goal)} ({level.needed(goal):,})"
            raise CannotHold(f"the mapping has no place for its goal of {what}")
    for goal in back.objectives:
        if aim(goal) not in map(aim, level.objectives):
            warnings.append(
                f"In {reader.mapping.name} it also has a goal of {back.describe(goal)}."
            )


def _losses(level: Level, back: Level) -> Iterator[str]:
    if (level.budget, level.unit) != (back.budget, back.unit):
        yield f"The format cannot hold its {level.budget} {level.unit}."
    wanted, got = codes.contents(level), codes.contents(back)
    if wanted.keys() != got.keys():
        raise CannotHold(f"the mapping cannot say {level.rows} rows of {level.cols} cells")
    missing: dict[str, list[str]] = {}
    for cell, content in wanted.items():
        for part in sorted(content - got[cell] or got[cell] - content, key=str):
            missing.setdefault(_called(part, level), []).append(str(cell))
    for name, cells in missing.items():
        yield f"The mapping has no code that fits the {name} at {name_some(cells, 5)}."
    for field, name in _SETTINGS.items():
        ours, theirs = getattr(level, field), getattr(back, field)
        if (set(ours) != set(theirs)) if field == "kinds" else ours != theirs:
            yield f"The format cannot hold its {name}."
    if any(one.until for one in level.placed):
        yield "The format cannot hold the counts that open its elements."


def _called(part: codes.Part, level: Level) -> str:
    if isinstance(part, codes.Charged):
        return level.rulebook.charge_name(part.charge)
    if isinstance(part, str):
        others = {"?": "dealt tile", ".": "hole", "_": "empty cell"}
        return others.get(part) or level.look(part).name or part
    return level.rulebook[part.element].called() + f" {part.hits}" * (part.hits > 1)
