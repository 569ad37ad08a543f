"""Fitting many levels to a rulebook's change. Work on files is for any thread. No Qt."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from pathlib import Path

from tilewright.editor.frame.documents.census import Census, Needs
from tilewright.editor.frame.documents.fitting import fit, fits, narrowed, refit
from tilewright.engine.level import MAX_SORTS, Level
from tilewright.engine.rulebook import Rulebook
from tilewright.levels import level_file
from tilewright.levels.errors import FileError
from tilewright.levels.pack import released_in
from tilewright.levels.rulebook_file import save_rulebook
from tilewright.solver.watch import Watch

Step = tuple[Level, Level]  # before and after


def reach_in(rulebook: Rulebook) -> Callable[[frozenset[str]], set[str]]:
    """From the elements that a level names to all that it uses. Many levels name the same."""
    return cache(lambda named: {element.id for element in rulebook.needed_by(named)})


def valid(level: Level, name: str) -> Level:
    if problems := level_file.validate(level):
        raise FileError(name, problems)
    return level


def alters(step: Step) -> bool:
    """Whether the level loses or changes anything, besides following another rulebook."""
    before, after = step
    return after != before.under(after.rulebook)


def plan_level(level: Level, name: str, rulebook: Rulebook, earlier: Step | None) -> Step | None:
    """None if its file can stay as it is. What was fitted `earlier` is put back."""
    if earlier and earlier[0].rulebook.path is None:  # it was gathered in, and leaves again
        rulebook = earlier[0].rulebook
    new = fit(refit(level, *earlier) if earlier else level, rulebook)
    # A way of its own that becomes the rulebook's is its own no longer, and Undo must know.
    absorbs = new.under(level.rulebook).rules != level.rules
    changes = absorbs or alters((level, new)) or rulebook.path != level.rulebook.path
    if changes or len(new.sorts) > MAX_SORTS:
        valid(new, name)
    return (level, new) if changes else None


def may_alter(old: Rulebook, new: Rulebook) -> Callable[[Needs], bool] | None:
    """Tells the levels that a change may not leave as they are. None if there can be none."""
    elements, reach = narrowed(old, new), reach_in(old)
    charges = {
        it
        for it in old.charges
        if it not in new.charges or old.charges[it].turned != new.charges[it].turned
    }
    ways = vars(new.rules).items() - vars(old.rules).items()
    if not (elements or charges or ways):
        return None
    return lambda it: bool(elements & reach(it.elements) or charges & it.charges or ways & it.ways)


def plan_files(
    census: Census,
    folders: Iterable[Path],
    old: Rulebook,
    new: Rulebook,
    earlier: Mapping[Path, Step],
    gathered: Collection[Path],
    watch: Watch,
) -> dict[Path, Step]:
    """The classic levels in the `gathered` folders come to follow the rulebook."""
    touched = may_alter(old, new) or (lambda _: False)
    released = cache(released_in)
    users = [
        path
        for path, use in census.take(folders, watch.part(0, 0.3)).items()
        if (use.rulebook == old.path and (path in earlier or touched(use.needs)))
        or (use.classic and path in earlier)
        or (use.classic and path.parent in gathered and path.name not in released(path.parent))
    ]
    plan, planning = {}, watch.part(0.3, 1)
    for done, path in enumerate(users):
        planning.report(done / len(users))
        if step := plan_level(level_file.load(path), path.name, new, earlier.get(path)):
            if path.name in released(path.parent):
                raise FileError(path, "this would rewrite it, and it is marked as released")
            plan[path] = step
    return plan


def write_files(
    path: Path, old: Rulebook, new: Rulebook, files: Mapping[Path, Step], watch: Watch
) -> None:
    """The rulebook and all of its levels, or else none, whether it fails or is stopped."""
    checking, writing = watch.part(0, 0.3), watch.part(0.3, 1)
    for done, (file, (before, _)) in enumerate(files.items()):
        checking.report(done / len(files))
        if level_file.load(file) != before:
            raise ValueError(f"{file.name} has changed meanwhile, so nothing was written")
    begun: dict[Path, Step] = {}
    try:
        _switch(path, old, new, files, begun, writing)
    except BaseException:
        if path.exists():
            back = {file: (after, before) for file, (before, after) in begun.items()}
            _switch(path, new, old, back, {}, Watch())
        raise


def _switch(
    path: Path,
    old: Rulebook,
    new: Rulebook,
    files: Mapping[Path, Step],
    written: dict[Path, Step],
    watch: Watch,
) -> None:
    """In such an order that every level still opens, should the process be killed on the way."""

    def write(levels: Iterable[tuple[Path, Level | None]], part: Watch) -> None:
        for done, (file, level) in enumerate(levels):
            part.report(done / len(files))
            if level is not None:
                level_file.save(level, file, was_read=True)
                written[file] = files[file]

    def meanwhile(file: Path, before: Level, after: Level) -> Level | None:
        """None if it opens under both. One that suits only the new rules has to embed them."""
        if before.rulebook.path != path or fits(before, new):
            return None
        if fits(after, old):
            return after.under(old)
        return after if path.is_relative_to(file.parent) else None  # elsewhere it would keep them

    write(((file, meanwhile(file, *step)) for file, step in files.items()), watch.part(0, 0.5))
    save_rulebook(new, path)
    write(((file, after) for file, (_, after) in files.items()), watch.part(0.5, 1))
