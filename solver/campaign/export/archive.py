"""Exporting a pack as one zip. The same pack gives the same bytes."""

import hashlib
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.engine import refill_hash
from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.identity import own_charges, play_hash
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import pack as pack_file
from tilewright.levels import schema as level_schema
from tilewright.levels.atomic import open_atomic
from tilewright.levels.errors import FileError, Problem
from tilewright.levels.export_manifest import FORMAT, MANIFEST
from tilewright.levels.flow_parts import flow_parts
from tilewright.levels.level_file.data import bot_data
from tilewright.levels.level_file.validation import format_of
from tilewright.levels.pack import Pack
from tilewright.levels.pack.studio_fields import values_in
from tilewright.levels.pack.writing import field_data
from tilewright.levels.text.tolerant_json import dump_json
from tilewright.resources.art import board_svg
from tilewright.solver import checks
from tilewright.solver.campaign import verdict
from tilewright.solver.campaign.export.conformance.suite import Case, cases_for, compact
from tilewright.solver.campaign.export.names import is_portable, portable_names
from tilewright.solver.campaign.export.replays import recorded_replays
from tilewright.solver.campaign.export.rulebooks import Rulebooks
from tilewright.solver.campaign.export.rules_page import rules_files
from tilewright.solver.campaign.export.schemas import schemas
from tilewright.solver.campaign.ladder import Concern, Flag
from tilewright.solver.campaign.rows import Row, State, read_rows
from tilewright.solver.certificates import SOLVER_VERSION
from tilewright.solver.watch import Watch

_THUMBNAIL_CELL = 24
_NO_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX, _PLAIN_FILE = 3, 0o100644 << 16


class Objection(NamedTuple):
    file: str
    flag: Flag
    level: str = ""  # its number and name

    def __str__(self) -> str:
        return f"{self.file}: {self.flag}"

    def to_data(self) -> dict[str, str]:
        return {"file": self.file, "concern": self.flag.concern, "message": self.flag.message}


class _Checked(NamedTuple):
    level: Level
    problems: Sequence[checks.Problem]


@dataclass(frozen=True)
class Export:
    levels: int
    written: bool
    blockers: Sequence[Objection]  # errors and stale certificates; overridden if it was written
    warnings: Sequence[Objection]
    checked: Mapping[int, _Checked] = field(default_factory=dict, repr=False, compare=False)


def export_pack(
    pack: Pack,
    path: Path | None,
    *,
    force: bool = False,
    watch: Watch | None = None,
    after: Export | None = None,
) -> Export:
    """Write the zip atomically, unless there are blockers and `force` is not set.

    With no `path`, it only finds what there is to object to. Given that result as `after`, it
    checks only the levels that have changed since. A level that cannot be read always raises
    FileError, as no game could load it either.
    """
    watch = watch or Watch()
    if path and path.is_file() and path.stat().st_size and path.suffix.lower() != ".zip":
        raise FileError(path, "this is not a zip, so it was not replaced; choose another name")
    if pack.policy() is not None and not is_portable(pack.bot.name):  # certificates name it
        cause = "Windows cannot unpack a file of this name; rename it, and certify the pack again"
        raise FileError(pack.folder / pack.bot.name, cause)
    rows = read_rows(pack, watch.part(0, 0.02))
    levels = _readable(pack, rows)
    checked = _checked(levels, after.checked if after else {}, watch.part(0.02, 0.2))
    ladder = verdict.judge(pack, rows, {index: it.problems for index, it in checked.items()})
    blockers, warnings = list[Objection](), list[Objection]()
    for row in rows:
        flags = ladder.flags.get(row.index, ())
        for flag in sorted(flags, key=lambda flag: flag.concern is not Concern.BROKEN):
            objection = Objection(row.file, flag, f"{row.number}. {row.name}")
            (blockers if verdict.blocks(flag) else warnings).append(objection)
    rulebooks = Rulebooks(pack, [level for _, level in levels])
    warnings += [Objection(file, Flag(Concern.PICTURE, why)) for file, why in rulebooks.warnings]
    if path is None or (blockers and not force):
        return Export(len(levels), False, blockers, warnings, checked)
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomic(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        _write(archive, pack, levels, rulebooks, blockers, watch.part(0.2, 1))
    return Export(len(levels), True, blockers, warnings)


def _readable(pack: Pack, rows: Sequence[Row]) -> list[tuple[Row, Level]]:
    if not rows:
        raise FileError(pack.folder, "there are no levels here to export")
    if unreadable := [Problem(row.file, row.error) for row in rows if row.level is None]:
        raise FileError(pack.folder, unreadable)
    return [(row, row.level) for row in rows if row.level is not None]


def _checked(
    levels: Sequence[tuple[Row, Level]], known: Mapping[int, _Checked], watch: Watch
) -> dict[int, _Checked]:
    again = (
        row.index for row, level in levels if row.index in known and known[row.index].level == level
    )
    same = {index: known[index] for index in again}
    found = verdict.problems_of([row for row, _ in levels if row.index not in same], watch)
    return {row.index: _Checked(level, found.get(row.index, ())) for row, level in levels} | same


def _write(
    archive: zipfile.ZipFile,
    pack: Pack,
    levels: Sequence[tuple[Row, Level]],
    rulebooks: Rulebooks,
    overridden: Sequence[Objection],
    watch: Watch,
) -> None:
    checksums: dict[str, str] = {}

    def add(name: str, content: str | bytes) -> str:
        data = content.encode("utf-8", errors="replace") if isinstance(content, str) else content
        entry = zipfile.ZipInfo(name, _NO_DATE)
        entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE
        archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=6)
        checksums[name] = hashlib.sha256(data).hexdigest()
        return name

    names = _names_in_the_zip(pack)
    entries = tuple(replace(it, file=names[it.file]) for it in pack.as_listed().entries)
    add(f"levels/{pack_file.MANIFEST}", pack_file.dumps(replace(pack, entries=entries)))
    if (policy := pack.policy()) is not None:
        add(f"levels/{pack.bot.name}", policy)
    for name, content in rulebooks.files():
        add(f"levels/{name}", content)
    classic = not rulebooks.held and all(format_of(level) == 1 for _, level in levels)
    for name, schema in schemas(1 if classic else level_schema.FORMAT):
        add(f"schema/{name}.schema.json", dump_json(schema))
    add("hash-vectors.json", dump_json(refill_hash.vectors()))
    listed, writing = [], watch.part(0, 0.5)
    for row, level in levels:
        writing.report(row.index / len(levels), f"Writing level {row.number:,} of {len(levels):,}")
        file = names[row.file]
        files = {"renamed_from": row.file} if file != row.file else {}
        files |= {role: add(*it) for role, *it in _files_of(row, file, level, rulebooks)}
        files |= {role: f"levels/{name}" for role, name in rulebooks.paths_for(level).items()}
        listed.append(_listing(row, level) | _planned(pack, row, level) | files)
    shipped = [rulebooks.shipped(level) for _, level in levels]
    books = list(rulebooks.held.values())
    books += [CLASSIC] * any(level.rulebook == CLASSIC for level in shipped)
    rules = []
    for number, book in enumerate(books, 1):
        paths, held = rules_files(book, [it for it in shipped if it.rulebook == book], number)
        rules.append(paths)
        for path, part in held.items():
            add(path, part)
    proof = _add_cases(add, cases_for([] if classic else books, watch.part(0.5, 1)))
    manifest = {
        "export_format": 1 if classic else FORMAT,
        "name": pack.name,
        "rules_version": RULES_VERSION,
        "solver_version": SOLVER_VERSION,
        "bot": bot_data(pack.bot),
        "overridden": [objection.to_data() for objection in overridden],
        **_plan(pack),
        "levels": listed,
        "rules": rules,
        **proof,
        "sha256": dict(checksums),
    }
    add(MANIFEST, dump_json(manifest))


def _names_in_the_zip(pack: Pack) -> dict[str, str]:
    files = [entry.file for entry in pack.entries]
    return dict(zip(files, portable_names(files), strict=True))


def _add_cases(add: Callable[[str, str], str], cases: Sequence[Case]) -> dict[str, Any]:
    """Returns their part of the manifest."""
    shown = [case for case in cases if case.text]
    listed = [
        {
            "name": case.name,
            "case": add(f"conformance/{file}", case.text),
            "events": add(f"events/cases/{file}", case.events),
        }
        for case, file in zip(shown, portable_names([it.file for it in shown]), strict=True)
    ]
    missing = [case.name for case in cases if not case.text]
    return {"conformance": listed} | ({"not_shown": missing} if missing else {})


def _listing(row: Row, level: Level) -> dict[str, Any]:
    return {
        "number": row.number,
        "name": row.name,
        level.unit: level.budget,
        "target": row.target,
        "state": row.state,
        "play_hash": play_hash(level),
    } | {subject: parts for subject, parts in _needs(level).items() if parts}


def _plan(pack: Pack) -> dict[str, Any]:
    episodes = [
        {"name": name, "first": span.start + 1, "count": len(span)}
        for name, span in pack.spans.items()
    ]
    plan = {"episodes": episodes, "fields": list(map(field_data, pack.fields))}
    return {key: value for key, value in plan.items() if value}


def _planned(pack: Pack, row: Row, level: Level) -> dict[str, Any]:
    planned = {
        "episode": row.slot.episode,
        "tier": row.slot.tier,
        "released": bool(row.slot.released),
        "fields": values_in(level, pack.fields),
    }
    return {key: value for key, value in planned.items() if value}


def _needs(level: Level) -> dict[str, list[str] | bool]:
    """What a runtime must be able to do, beyond the classic rules and the level's elements."""
    rules = level.rules
    flow = {
        **dict.fromkeys((part.name.lower() for part in flow_parts(level)), True),
        "walls": level.walls,
        rules.draws: rules.draws != "weighted",
        "slides_right": rules.slides == "right",
        "clears_sliding": rules.clears == "sliding",
        "exits_clear": rules.exits == "clear",
        "dead_deal": rules.dead == "deal",
        "ends_limit": rules.ends == "limit",
    }
    charges = own_charges(level) | {"taps": level.has_taps, "boosters": rules.boosters}
    return {
        "flow": [part for part, used in flow.items() if used],
        "charges": [part for part, used in charges.items() if used],
        "tutorial": bool(level.tutorial),
    }


def _files_of(
    row: Row, file: str, level: Level, rulebooks: Rulebooks
) -> Iterator[tuple[str, str, str]]:
    """The role, the name in the zip and the text of each of a level's files."""
    data = rulebooks.data_of(level)
    yield "level", f"levels/{file}", dump_json(data)
    if "certificate" in data and row.state not in (State.SCRIPTED, State.RELEASED):
        yield "certificate", f"certificates/{file}", dump_json(data["certificate"])
    picture = board_svg(rulebooks.shipped(level), cell=_THUMBNAIL_CELL)
    yield "thumbnail", f"thumbnails/{file.removesuffix('.json')}.svg", picture
    if replays := recorded_replays(level):
        games = [{"source": source} | game.replay() for source, game in replays.items()]
        yield "replays", f"replays/{file}", compact(games)
        yield "events", f"events/games/{file}", compact([it.events() for it in replays.values()])
