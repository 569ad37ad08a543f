"""A pack's levels as the files that they came from, and again under a corrected mapping."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewright.editor.features.transfer.report import Outcome, Report
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.formats.base import Input
from tilewright.levels.formats.joining import PackRules
from tilewright.levels.formats.mapping import Mapping, as_format
from tilewright.levels.pack import load_pack
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_Change = tuple[Level, Level] | FileError  # as the old mapping and the new one read its file
_SETTINGS = "name", "moves", "seconds", "stars", "seed", "target", "foreign"
_EDITED = (
    "It has been edited since it was imported, so it is left as it is. Import its file again, "
    "or mend it by hand: it is written with the codes that now mean what it shows."
)


def _kept(
    folder: Path, mapping: Mapping, rulebook: Rulebook, watch: Watch
) -> Iterator[tuple[Path, Input]]:
    pack = load_pack(folder)
    for index in range(len(pack.entries)):
        watch.report(index / len(pack.entries))
        with suppress(FileError):  # the pack's own list tells of a damaged level
            record, path = pack.level(index).foreign.get(mapping.name), pack.path_of(index)
            if isinstance(record, dict) and isinstance(lines := record.get("lines"), list):
                text = "\n".join(map(str, lines)).encode(errors="replace")
                yield path, Input(text, path.with_suffix(mapping.file_suffix), None, rulebook)


def kept_files(folder: Path, mapping: Mapping, rulebook: Rulebook, watch: Watch) -> list[Input]:
    return [file for _, file in _kept(folder, mapping, rulebook, watch)]


def _followed(level: Level, before: Level, after: Level) -> Level | None:
    """It keeps its own settings, such as a balanced budget. None if more than those was edited."""
    mine = {name: getattr(level, name) for name in _SETTINGS}
    if replace(before, **mine, certificate=level.certificate, rulebook=level.rulebook) != level:
        return None
    if (level.moves, level.seconds) != (before.moves, before.seconds):
        after = replace(after, moves=level.moves, seconds=level.seconds)
    own = (it for it in mine if it not in ("moves", "seconds") and mine[it] != getattr(before, it))
    return replace(after, **{it: mine[it] for it in own})


def follow(bench: Workbench, old: Mapping, new: Mapping, then: Callable[[], object] | None) -> None:
    """Or else a level would keep a wrong meaning, and saving it would change the studio's file."""
    if (pack := bench.pack) is None:
        return
    folder, read_old, read_new = pack.folder, as_format(old).read, as_format(new).read

    def work(watch: Watch) -> dict[str, _Change]:
        assert read_old is not None and read_new is not None
        rules, changes = PackRules(folder), dict[str, _Change]()
        for path, file in _kept(folder, old, rules.offered(), watch):
            try:
                after = read_new(file)[0].level
            except FileError as error:
                changes[path.name] = error
                continue
            before = after
            with suppress(FileError):
                before = read_old(file)[0].level
            if before != after:
                changes[path.name] = before, rules.join(after, [])
        return changes

    def apply(changes: dict[str, _Change]) -> None:
        outcomes: list[Outcome] = []

        def change(name: str, level: Level) -> Level:
            if isinstance(found := changes[name], FileError):
                outcomes.append(Outcome(name, errors=tuple(map(str, found.problems))))
                return level
            followed = _followed(level, *found)
            outcomes.append(Outcome(name, errors=() if followed else (_EDITED,)))
            return followed or level

        if pack is bench.pack:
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
