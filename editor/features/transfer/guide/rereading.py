"""A pack's levels as the files that they came from, and again under a corrected mapping."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tilewright.editor.features.transfer.report import Outcome, Report
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.level import Level, same_value
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.joining import PackRules
from tilewright.levels.formats.mapping import Mapping, as_format
from tilewright.levels.formats.mapping.ties import record_of
from tilewright.levels.formats.mapping.writing import tied_in
from tilewright.levels.pack import load_pack
from tilewright.levels.pack.studio_fields import with_field, with_lacking
from tilewright.levels.tying import definition
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_Change = tuple[Level, Level] | FileError  # as the old mapping and the new one read its file
_SETTINGS = "name", "moves", "seconds", "stars", "seed", "target", "budget_locked"
_EDITED = (
    "It has been edited since it was imported, so it is left as it is. Import its file again, "
    "or mend it by hand: it is written with the codes that now mean what it shows."
)


def _kept(
    folder: Path, mapping: Mapping, rulebook: Rulebook, watch: Watch
) -> Iterator[tuple[Path, Level, Input]]:
    pack = load_pack(folder)
    for index in range(len(pack.entries)):
        watch.report(index / len(pack.entries))
        with suppress(FileError):  # the pack's own list tells of a damaged level
            level, path = pack.level(index), pack.path_of(index)
            record = level.foreign.get(mapping.name)
            if isinstance(record, dict) and isinstance(lines := record.get("lines"), list):
                text = "\n".join(map(str, lines)).encode(errors="replace")
                yield (
                    path,
                    level,
                    Input(text, path.with_suffix(mapping.file_suffix), None, rulebook),
                )


def kept_files(folder: Path, mapping: Mapping, rulebook: Rulebook, watch: Watch) -> list[Input]:
    return [file for *_, file in _kept(folder, mapping, rulebook, watch)]


def _followed(level: Level, before: Level, after: Level) -> Level | None:
    """It keeps its own settings, such as a balanced budget. None if more than those was edited."""
    kept: dict[str, Any] = {"foreign": level.foreign, "fields": level.fields}
    before, after = replace(before, **kept), replace(after, **kept)
    if before == after:
        return level
    mine = {name: getattr(level, name) for name in _SETTINGS}
    if replace(before, **mine, certificate=level.certificate, rulebook=level.rulebook) != level:
        return None
    if (level.moves, level.seconds) != (before.moves, before.seconds):
        after = replace(after, moves=level.moves, seconds=level.seconds)
    own = (it for it in mine if it not in ("moves", "seconds") and mine[it] != getattr(before, it))
    return replace(after, **{it: mine[it] for it in own})


def _retied(level: Level, before: Level, after: Level, old: Mapping, new: Mapping) -> Level:
    """It takes its file's value for each field that is now tied, unless it has edited that."""
    read = {tie.name for tie in old.fields if tie.path in tied_in(level, old.name)}
    for tie in new.fields:
        as_read = before.fields.get(tie.name) if tie.name in read else None
        if same_value(level.fields.get(tie.name), as_read):
            level = with_field(level, tie.name, after.fields.get(tie.name))
    record = {key: it for key, it in level.foreign.get(old.name, {}).items() if key != "tied"}
    return replace(level, foreign={**level.foreign, old.name: record | record_of(new)})


def follow(bench: Workbench, old: Mapping, new: Mapping, then: Callable[[], object] | None) -> None:
    """Or else a level would keep a wrong meaning, and saving it would change the studio's file."""
    if (pack := bench.pack) is None:
        return
    folder, read_old, read_new = pack.folder, as_format(old).read, as_format(new).read

    def work(watch: Watch) -> dict[str, _Change]:
        assert read_old is not None and read_new is not None
        rules, changes = PackRules(folder), dict[str, _Change]()
        for path, level, file in _kept(folder, old, rules.offered(), watch):
            try:
                after = read_new(file)[0].level
            except FileError as error:
                changes[path.name] = error
                continue
            before = after
            with suppress(FileError):
                before = read_old(file)[0].level
            if before != after or tied_in(level, old.name) != tied_in(after, new.name):
                changes[path.name] = before, rules.join(after, [])
        return changes

    def apply(changes: dict[str, _Change]) -> None:
        outcomes: list[Outcome] = []

        def change(name: str, level: Level) -> Level:
            if isinstance(found := changes[name], FileError):
                outcomes.append(Outcome(name, errors=tuple(map(str, found.problems))))
                return level
            level = _retied(level, *found, old, new)
            followed = _followed(level, *found)
            outcomes.append(Outcome(name, errors=() if followed else (_EDITED,)))
            return followed or level

        if pack is bench.pack:
            values = [it[1].fields for it in changes.values() if not isinstance(it, FileError)]
            offered = [definition(tie) for tie in new.fields]
            pack.edit(
                "Define the mapping's fields",
                lambda it: replace(it, fields=with_lacking(it.fields, offered, values)),
            )
            pack.change_levels("Follow the mapping", [folder / it for it in changes], change)
        if any(it.errors for it in outcomes):
            Report(bench.window, "Updated", outcomes).show()
        elif outcomes:
            bench.notify(
                f"Saved the mapping, and read {counted(len(outcomes), 'level')} again by it.",
                "good",
            )
        if then:
            then()

    bench.jobs.start("Following the mapping", work, on_done=apply, needs_engine=False, writes=True)
