"""A level as the kit plays it: in its elements and goals, with its cargo, clocks and exits."""

from dataclasses import replace

import msgspec

from tilewright.engine.classic import SUPPLIED
from tilewright.engine.elements import Placed
from tilewright.engine.flow import MAX_SUPPLY_TOTAL, Supply
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.presets.kits import JELLY_GARDEN
from tilewright.levels.formats import kits
from tilewright.levels.formats.jelly_garden import cells, goals
from tilewright.levels.formats.jelly_garden.lines import CARGO, COLOURS, JELLY, Header
from tilewright.levels.formats.kit_play import under_preset, with_inflow
from tilewright.levels.formats.stand_ins import added_up

KEY = "jelly-garden"
_CLOCKS = Supply("clock", chance=round(1 / 28, 4), dealt=True, shared=True)
_WORDS = {"lock": cells.WIRE, SUPPLIED: goals.SORTS[0]}


class Kept(msgspec.Struct, omit_defaults=True):
    """Each part is written again for as long as it still means what the level has."""

    preset: bool = False  # it was read under the kit's preset, or has been moved to it
    header: Header = {}
    cells: dict[str, str] = {}  # those that we would write differently
    other_lines: list[str] = []


def set_up(level: Level, to_the_limit: bool) -> Level:
    """A level with the kit's elements and goals, given its dispensers, exits and ending."""
    supplies = []
    for one in level.objectives:
        painted = sum(each.element == one.subject for each in level.placed)
        if one.subject in goals.SORTS and (more := level.needed(one) - painted) > 0:
            total = min(more, MAX_SUPPLY_TOTAL)
            supplies.append(Supply(one.subject, rising=True, dealt=True, total=total, shared=True))
    lowest = {cell.col: cell for cell in level.cells()}.values()
    level = with_inflow(level, supplies + [_CLOCKS] * level.timed, set(lowest) - level.sealed)
    # Clocks can feed a good player's game for ever. A score never falls, so the same games are won.
    waits = to_the_limit and not level.timed
    return replace(level, rules=replace(level.rules, ends="limit" if waits else "met"))


def adopt(level: Level, warnings: list[str]) -> Level:
    kept = kits.kept(level, KEY, Kept, warnings)
    level = in_kits_words(level, kept, warnings)
    kept.preset = True
    only_score = {one.type for one in level.objectives} == {Goal.SCORE}
    return kits.keeping(set_up(level, only_score), KEY, kept)


def in_kits_words(level: Level, kept: Kept, warnings: list[str]) -> Level:
    """Under the preset, with no lock or core. Its flow is as it was.

    The first release read the kit's files into those, with one sort of cargo and no first star.
    """
    placed = (
        Placed(_WORDS[one.element], one.cell) if one.element in _WORDS else one
        for one in level.placed
    )
    moved = under_preset(level, JELLY_GARDEN, warnings, dict.fromkeys(placed))
    header = {} if kept.preset else kept.header
    buried = sum(map(cells.buried, cells.unchanged(moved, kept.cells).values()))
    read: dict[Objective, list[Objective]] = {}
    if header.get("MODE") == [CARGO] and (cargo := goals.cargo(header)):
        read[Objective(Goal.CORES, sum(map(moved.needed, cargo)))] = cargo
    if header.get("MODE") == [JELLY]:
        read[Objective(Goal.JELLY)] = [goals.all_jelly(moved, buried)]
    found = [new for one in level.objectives for new in read.get(one) or [_recounted(one, level)]]
    if header and not found:
        asked = goals.read(header, COLOURS, moved, buried)
        found = list(asked) if asked[0].type is Goal.SCORE else []
    elif all(one.type is not Goal.SCORE for one in found):
        # Stars that were set here are on the classic scale, and may be out of the kit's reach.
        star = goals.first_star(header)
        if level.stars and level.stars != kits.read_stars([*header.get("STARS", ()), 0, 0, 0][:3]):
            star = min(star, level.stars[0])
        found += [Objective(Goal.SCORE, star)] * (star > 0)
    return replace(moved, objectives=added_up(found))


def _recounted(one: Objective, level: Level) -> Objective:
    if one.subject == SUPPLIED:
        return Objective.on(_WORDS[SUPPLIED], Goal.DELIVER, level.needed(one) or None)
    return Objective.on(cells.WIRE, Goal.LAYERS, one.count) if one.subject == "lock" else one
