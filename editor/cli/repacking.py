"""Moving a pack, with its levels, to another preset."""

from pathlib import Path

from tilewright.editor.cli.outputs import write_studio_file
from tilewright.editor.edits.rebasing import rebased
from tilewright.engine.charge_needs import charges_in
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError, Problem, name_some
from tilewright.levels.level_file import save, validate
from tilewright.levels.level_file.rules import elements_named, is_preset
from tilewright.levels.pack import Pack
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path, save_rulebook
from tilewright.solver.watch import Watch


def move_pack(pack: Pack, preset: Rulebook, watch: Watch) -> tuple[list[str], list[str]]:
    """The files of the levels that now play by it, and of those that keep rules of their own.

    Raises FileError, and writes nothing, unless every level can be read and fits as it is.
    """
    old, file = pack.rulebook, pack_rulebook_path(pack.folder)
    levels: dict[Path, Level] = {}
    own = []
    for index, entry in enumerate(pack.entries):
        watch.report(index / len(pack.entries))
        book = (level := pack.level(index)).rulebook
        if (book.path == old.path) if book.path else is_preset(book):
            levels[pack.path_of(index)] = level
        else:
            own.append(entry.file)
    if shipped := [it.file for it in pack.entries if it.released and it.file not in own]:
        cause = f"nothing was moved to {preset.preset}: that would rewrite released levels"
        raise FileError(pack.folder, f"{cause} ({name_some(shipped, 3)})")
    new = _rebased(old, preset, list(levels.values()))
    problems = [
        Problem(path.name, str(problem))
        for path, level in levels.items()
        for problem in validate(level.under(new))[:1]
    ]
    if problems:
        advice = "change these first, or change the game in the editor, which offers to fit them"
        kept = Problem("", f"nothing was moved to {preset.preset}; {advice}")
        raise FileError(pack.folder, [kept, *problems])
    save_rulebook(new, file)
    new = load_rulebook(file)
    for path, level in levels.items():
        save(level.under(new), path, was_read=True)
        write_studio_file(path, level.under(new))
    return [path.name for path in levels], own


def _rebased(old: Rulebook, preset: Rulebook, levels: list[Level]) -> Rulebook:
    if old.path is None:  # the pack has none, and its levels may name another preset
        others = (it.rulebook for it in levels if it.rulebook not in (old, preset))
        old = next(others, old)
    if old.preset == preset.preset:
        return old
    elements = {each for level in levels for each in elements_named(level)}
    charges = {each for level in levels for each in charges_in(level)}
    return rebased(old, preset, elements, charges)
