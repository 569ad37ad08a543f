"""What changed between two versions of a pack, and what that did to difficulty."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import to_data
from tilewright.levels.pack import Pack
from tilewright.levels.pack.parts import Slot
from tilewright.levels.pack.releases import change_since
from tilewright.levels.pack.studio_fields import field_text, values_in
from tilewright.levels.targets import SAME_TARGET
from tilewright.solver import wording
from tilewright.solver.bots.specs import complete
from tilewright.solver.campaign import flow_changes, rule_changes
from tilewright.solver.campaign.ladder import Concern
from tilewright.solver.campaign.plan_words import plan_changes
from tilewright.solver.campaign.rows import Row, rating_bot, read_rows, targets_apart
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.luggage import for_worker
from tilewright.solver.watch import Watch

if TYPE_CHECKING:
    from tilewright.solver.analysis.compare import Comparison

PLAYS = 1000


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


@dataclass(frozen=True)
class Change:
    kind: Kind
    row: Row  # in the new pack, unless it was removed
    edits: tuple[str, ...] = ()
    effect: "Comparison | None" = None  # where play differs, and both versions can be played
    released: bool = False  # a level that had shipped is gone, or is not what it was


@dataclass(frozen=True)
class Diff:
    settings: list[str]  # the pack's own
    changes: list[Change]
    unchanged: int

    def __str__(self) -> str:
        tally = Counter(change.kind for change in self.changes)
        counts = [f"{tally[kind]:,} {kind}" for kind in Kind if tally[kind]]
        text = ", ".join([*counts, f"{self.unchanged:,} unchanged"])
        released = sum(change.released for change in self.changes)
        return (
            f"{text}; {wording.counted(released, 'released level')} among them"
            if released
            else text
        )


def diff(
    old: Pack,
    new: Pack,
    *,
    plays: int = PLAYS,
    workers: Workers | None = None,
    watch: Watch | None = None,
) -> Diff:
    """Both versions of a level are played by the new pack's bot."""
    watch, bot = watch or Watch(), rating_bot(new)
    before, after = read_rows(old, watch.part(0, 0.01)), read_rows(new, watch.part(0.01, 0.02))
    origins = _pair(before, after)
    in_order = _longest_rising([origins[index] for index in sorted(origins)])
    changes, tasks = [], {}
    for row in after:
        if row.index not in origins:
            changes.append(Change(Kind.ADDED, row, _summary(row)))
            continue
        was = before[origins[row.index]]
        if was.level and row.level and _play(was) != _play(row):
            tasks[len(changes)] = _Task(
                for_worker(was.level), for_worker(row.level), bot, plays, new.seed
            )
        since = list(_since_release(was, row, old, new))
        if edits := (*since, *_edits(was, row, moved=was.index not in in_order)):
            changes.append(Change(Kind.CHANGED, row, edits, released=bool(since)))
    unchanged, kept = len(after) - len(changes), set(origins.values())
    changes += [
        Change(Kind.REMOVED, row, _summary(row), released=bool(row.slot.released))
        for row in before
        if row.index not in kept
    ]

    def keep(at: int, effect: "Comparison | None") -> None:
        changes[at] = replace(changes[at], effect=effect)

    if tasks:
        from tilewright.solver.analysis.plays import require_few

        require_few(plays)
        complete(bot)  # an unknown bot is the pack's fault, not each level's
    (workers or Workers()).run(_measure, tasks, keep, watch.part(0.02, 1))
    return Diff(list(_settings(old, new)), changes, unchanged)


def _play(row: Row) -> str | None:
    return None if row.level is None else play_hash(row.level)


def _pair(before: Sequence[Row], after: Sequence[Row]) -> dict[int, int]:
    """The old index of each new level that has one. Files may have been renamed or renumbered."""
    clues: tuple[Callable[[Row], Hashable], ...] = (
        lambda row: (row.file, _play(row)),
        _play,
        lambda row: row.level and row.level.name and (row.file, row.level.name),
        lambda row: row.level and row.level.name,
        lambda row: row.file,
    )
    origins: dict[int, int] = {}
    for clue in clues:
        taken, free = set(origins.values()), defaultdict[Hashable, deque[int]](deque)
        for row in before:
            if row.index not in taken and (key := clue(row)):
                free[key].append(row.index)
        for row in after:
            if row.index not in origins and (same := free.get(clue(row))):
                origins[row.index] = same.popleft()
    return origins


def _longest_rising(numbers: Sequence[int]) -> set[int]:
    """The most levels that kept their order, so that one move is not told as a thousand."""
    ends: list[int] = []
    previous: dict[int, int | None] = {}
    for number in numbers:
        length = bisect_left(ends, number)
        previous[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]
    rising, link = set(), ends[-1] if ends else None
    while link is not None:
        rising.add(link)
        link = previous[link]
    return rising


def _summary(row: Row) -> tuple[str, ...]:
    if row.level is None:
        return (f"unreadable: {row.error}",)
    return (wording.demands(row.level),)


def _budget(level: Level) -> str:
    return wording.budget(level, level.budget)


def _since_release(was: Row, row: Row, old: Pack, new: Pack) -> Iterator[str]:
    """Marking it again, or taking the mark off, does not hide a change."""
    if was.level is None or row.level is None:
        return
    marks = (was.slot.released, row.slot.released) if was.level != row.level else ()
    found = [change_since(mark, row.level) for mark in marks]
    if was.slot.released:
        before, after = values_in(was.level, old.fields), values_in(row.level, new.fields)
        found += ["its fields export differently"] * (not before.items() <= after.items())
        found += [f"it shipped as level {was.number}"] * (was.number != row.number)
    yield from (f"{Concern.CHANGED}: {change}" for change in dict.fromkeys(found) if change)


def _edits(was: Row, row: Row, moved: bool) -> Iterator[str]:
    if moved:
        yield f"moved from {was.number} to {row.number}"
    if was.file != row.file:
        yield f"file {was.file} → {row.file}"
    yield from _slot_edits(was.slot, row.slot)
    if was.level is None or row.level is None:
        if was.error != row.error:
            yield f"unreadable: {row.error}" if row.error else "readable again"
        return
    if was.level != row.level:
        yield from _level_edits(was.level, row.level)
    if was.target and row.target and abs(was.target - row.target) > SAME_TARGET:
        yield "target " + " → ".join(targets_apart(was.target, row.target))
    if was.state != row.state:
        yield f"{was.state} → {row.state}"


def _slot_edits(old: Slot, new: Slot) -> Iterator[str]:
    if old.episode and new.episode and old.episode != new.episode:
        yield f'episode "{old.episode}" → "{new.episode}"'
    if old.tier != new.tier:
        yield f"tier {old.tier or 'none'} → {new.tier or 'none'}"
    if bool(old.released) != bool(new.released):
        yield "marked as released" if new.released else "no longer marked as released"


def _level_edits(old: Level, new: Level) -> Iterator[str]:
    if old.name != new.name:
        yield f'name "{old.name}" → "{new.name}"'
    if (old.rows, old.cols) != (new.rows, new.cols):
        yield f"board {old.rows}x{old.cols} → {new.rows}x{new.cols}"
    elif cells := sum(map(str.__ne__, "".join(old.board), "".join(new.board))):
        yield f"board: {wording.counted(cells, 'cell')}"
    if old.objectives != new.objectives:
        yield f"objectives {wording.objectives(old)} → {wording.objectives(new)}"
    if _budget(old) != _budget(new):
        yield f"{_budget(old)} → {_budget(new)}"
    if old.budget_locked != new.budget_locked:
        yield "budget locked" if new.budget_locked else "budget unlocked"
    for name in sorted({*old.fields, *new.fields}):
        values = [field_text(level.fields.get(name)) or "unset" for level in (old, new)]
        yield from [f"{name}: {' → '.join(values)}"] * (values[0] != values[1])
    yield from rule_changes.changes_for(old, new)
    for each in dict.fromkeys(one.element for one in (*old.elements, *new.elements)):
        was, now = ([one for one in it.placed if one.element == each] for it in (old, new))
        name = (new if now else old).rulebook[each].called(2)
        if len(was) != len(now):
            yield f"{name}: {len(was)} → {len(now)} on the board"
        elif was != now:
            yield f"{name}: {len(set(now) - set(was))} moved or changed"
    makes = list(rule_changes.changed_makes(old, new))
    yield from makes
    yield from flow_changes.changes(old, new)
    yield from rule_changes.changed_ways(old.rules, new.rules)
    yield from _tutorial_edits(old, new)
    before, after = (to_data(for_worker(level)) for level in (old, new))
    told: tuple[str, ...] = (
        "name",
        "board",
        "objectives",
        "moves",
        "seconds",
        "format",
        "rulebook",
    )
    told += ("elements", "flow", "rules", "tutorial", "budget_locked", "fields") + (
        "makes",
    ) * bool(makes)
    others = [f for f in before | after if f not in told and before.get(f) != after.get(f)]
    if others:
        yield "changed " + ", ".join(others)


def _tutorial_edits(old: Level, new: Level) -> Iterator[str]:
    if len(old.tutorial) != len(new.tutorial):
        was, now = (wording.counted(len(it.tutorial), "step") for it in (old, new))
        yield f"tutorial: {was} → {now}"
    for number, (before, after) in enumerate(zip(old.tutorial, new.tutorial, strict=False), 1):
        if before.action != after.action:
            yield f"tutorial step {number}: {before.action} → {after.action}"
        elif before.bright != after.bright:
            yield f"tutorial step {number}: bright cells"
        if before.caption != after.caption:
            yield f"tutorial step {number}: caption"


def _settings(old: Pack, new: Pack) -> Iterator[str]:
    yield from plan_changes(old, new)
    with suppress(FileError):  # the levels that name it are then told as unreadable
        yield from (f"rulebook: {it}" for it in rule_changes.changes(old.rulebook, new.rulebook))


@dataclass(frozen=True)
class _Task:
    old: Level
    new: Level
    bot: BotSpec
    plays: int
    seed: int


def _measure(task: _Task, threads: int, watch: Watch) -> "Comparison | None":
    from tilewright.solver.analysis.compare import compare

    try:
        return compare(
            task.old,
            task.new,
            plays=task.plays,
            seed=task.seed,
            bot=task.bot,
            threads=threads,
            watch=watch,
        )
    except ValueError:  # a version cannot be played, or not by this policy
        return None
