"""A level of the classic elements, in the kit's own elements and goals.

The first release read the kit's files into those, and kept the tiles and goals that it blurred.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine.classic import SUPPLIED
from tilewright.engine.elements import Placed
from tilewright.engine.grid import name_cells
from tilewright.engine.level import DEALT, EMPTY, Goal, Level, Objective
from tilewright.engine.placing import stacks
from tilewright.engine.presets.kits import CANDY_KIT
from tilewright.levels.formats import kits
from tilewright.levels.formats.candy_kit import goals, play, tiles
from tilewright.levels.formats.candy_kit.kept import KEY, Kept, kept_by
from tilewright.levels.formats.candy_kit.names import (
    CHERRY,
    FLOORS,
    HONEY,
    ICE,
    SYRUP,
    THICK_SYRUP,
    UNBREAKABLE,
    WATERMELON,
)
from tilewright.levels.formats.kit_play import under_preset
from tilewright.levels.formats.stand_ins import added_up

_CHANCE = 10  # for a level whose cargo enters, and that brought no chance of its own
# The classic goal that each of these was counted in.
_BLURRED = {
    **dict.fromkeys((HONEY, SYRUP, THICK_SYRUP), Goal.JELLY),
    **dict.fromkeys((CHERRY, WATERMELON), Goal.CORES),
    ICE: Goal.LOCKS,
}


def adopt(level: Level, warnings: list[str]) -> Level:
    kept = kept_by(level, warnings)
    kept.chance = chance_for(level, kept, warnings)
    moved = in_kits_words(level, kept, warnings)
    for old, new in overdrawn(level, moved):
        warnings.append(f"{too_many(moved, old)}, so it now asks for all of them.")
        objectives = (new if one == old else one for one in moved.objectives)
        moved = replace(moved, objectives=tuple(objectives))
    kept.preset = True
    return kits.keeping(play.set_up(moved, kept.chance, warnings), KEY, kept)


def chance_for(level: Level, kept: Kept, warnings: list[str]) -> int:
    """The level's `collectableChance`."""
    if (own := play.chance_of(level, kept.chance)) is not None:
        return own
    cargo = {each for each in level.sorts if level.rulebook[each].cargo}
    enters = bool(level.cores) or any(each.element in cargo for each in level.supplies)
    wanted = sum(level.needed(one) for one in level.objectives if one.subject in cargo)
    lacking = wanted > sum(one.element in cargo for one in level.placed)
    if kept.chance is not None and (kept.preset or (kept.chance > 0 and lacking) == enters):
        return kept.chance
    if enters:
        warnings.append(f"The kit drops collectables by chance; {_CHANCE}% is taken.")
    return _CHANCE * enters


def in_kits_words(level: Level, kept: Kept, warnings: list[str]) -> Level:
    """Under the preset, with no jelly, lock or core. Its flow is as it was."""
    was = {} if kept.preset else {cell: tiles.read(it)[0] for cell, it in kept.tiles.items()}
    placed = [_element(one, was.get(str(one.cell), kits.Square())) for one in level.placed]
    if deep := [cell for cell, layers in level.jelly.items() if layers > 2]:
        where = name_cells(deep)
        warnings.append(f"The kit's syrup has two layers, so the third is left out ({where}).")
    there, rows = stacks(placed), [list(line) for line in level.board]
    for cell in level.cells():
        old, held = was.get(str(cell), kits.Square()), [it.element for it in there.get(cell, ())]
        if old.symbol == EMPTY and level[cell] == DEALT and not (held or cell in level.charges):
            rows[cell.row][cell.col] = EMPTY
        elif held and old == kits.Square().holding(*held, ICE):  # no lock could lie on a block
            placed.append(Placed(ICE, cell))
    moved = replace(level, board=tuple(map("".join, rows)))
    moved = under_preset(moved, CANDY_KIT, warnings, dict.fromkeys(placed))
    return replace(moved, objectives=_objectives(level, moved, kept, warnings))


def overdrawn(level: Level, moved: Level) -> Iterator[tuple[Objective, Objective]]:
    """Each goal for more than the board has, where the level asked for all; and that for all."""
    for one in moved.objectives:
        floor = one.subject or ""
        if floor in FLOORS.values() and Objective(_BLURRED[floor]) in level.objectives:
            every = replace(one, count=None)
            if moved.needed(one) > moved.needed(every):
                yield one, every


def too_many(level: Level, goal: Objective) -> str:
    has = level.needed(replace(goal, count=None))
    return f"The kit's goal is {goal.count} {level.describe(goal)}, and the board has {has}"


def _element(one: Placed, old: kits.Square) -> Placed:
    thin = SYRUP if SYRUP in old.elements else HONEY
    names = {
        "jelly": thin if one.hits == 1 else THICK_SYRUP,
        "lock": ICE,
        SUPPLIED: WATERMELON if WATERMELON in old.elements else CHERRY,
    }
    return Placed(names[one.element], one.cell) if one.element in names else one


def _objectives(
    level: Level, moved: Level, kept: Kept, warnings: list[str]
) -> tuple[Objective, ...]:
    """One that is still as it was read is the kit's own again."""
    read = {}
    if not kept.preset and kept.goals is not None:
        read = _as_first_read(goals.asked(kept.goals, []), level)
        if tuple(read) == level.objectives:
            return goals.read(kept.goals, warnings)
    return added_up(
        new
        for one in level.objectives
        for new in read.get(one) or _recounted(one, level, moved, warnings)
    )


def _as_first_read(asked: tuple[Objective, ...], level: Level) -> dict[Objective, list[Objective]]:
    """Each classic objective that the kit's goals were on this board, with those goals."""
    groups: defaultdict[tuple[Goal, str | None], list[Objective]] = defaultdict(list)
    for one in asked:
        if one.subject != UNBREAKABLE:
            groups[_BLURRED.get(one.subject or "", one.type), one.kind].append(one)
    found = {}
    for (goal, kind), group in groups.items():
        count = sum((one.count or 0) * (1 + (one.subject == THICK_SYRUP)) for one in group)
        every = goal in (Goal.JELLY, Goal.LOCKS) and 0 < level.needed(Objective(goal)) <= count
        every |= any(one.count is None for one in group)
        found[Objective(goal, None if every else count, kind)] = group
    return found


def _recounted(one: Objective, level: Level, moved: Level, warnings: list[str]) -> list[Objective]:
    painted, count = Counter(each.element for each in moved.placed), level.needed(one)
    if one.subject == "lock":
        return [Objective.on(ICE, Goal.LAYERS, one.count)]
    if one.subject == SUPPLIED:
        melons = min(count, painted[WATERMELON])
        shares = {CHERRY: count - melons, WATERMELON: melons}
        return [Objective.on(it, Goal.DELIVER, share) for it, share in shares.items() if share]
    if one.subject != "jelly":
        return [one]
    # Thick syrup leaves syrup, so a goal of syrup asks for both of its layers.
    cells = {HONEY: painted[HONEY], SYRUP: painted[SYRUP] + painted[THICK_SYRUP]}
    sorts, whole = [it for it in cells if cells[it]], level.needed(replace(one, count=None))
    if one.count is None or count == whole:
        return [Objective.on(it, Goal.LAYERS) for it in sorts or [HONEY]]
    if len(sorts) < 2 and not painted[THICK_SYRUP]:
        return [Objective.on(it, Goal.LAYERS, count) for it in sorts or [HONEY]]
    shared = [
        Objective.on(it, Goal.LAYERS, math.ceil(cells[it] * count / max(whole, 1))) for it in sorts
    ]
    told = " and ".join(f"{each.count} {moved.describe(each)}" for each in shared)
    warnings.append(f"The kit counts each element apart, so {count} jelly becomes {told}.")
    return shared
