"""The traits of a level's elements, written into the resolver's table."""

from collections.abc import Callable

from tilewright.engine import classic
from tilewright.engine.elements import (
    ONE_CELL,
    SHAPES,
    STRIKES,
    Cause,
    Element,
    Grip,
    Habit,
    Layer,
    Prey,
)
from tilewright.engine.encoding.planes import EVERYWHERE, Record, plane_of
from tilewright.engine.encoding.pool import Pool, Slot
from tilewright.engine.grid import Direction
from tilewright.engine.identity import plays_classic
from tilewright.engine.kernel.state import NOTHING, OBJECTIVE_ROOM, REMOVED, SORT_ROOM
from tilewright.engine.level import Goal, Level, Objective

_IN_ITS_CELL = tuple(cause for cause in Cause if cause in STRIKES)


def _covers(it: Element) -> bool:
    return it.layer is Layer.COVER


def _unswappable(it: Element) -> bool:
    # A tile that stepped out from under such a cover would have to be judged as it is not yet.
    veils = _covers(it) and it.grip is Grip.STAYS and not it.in_runs
    return veils or not it.swappable


def _distant(it: Element) -> bool:
    return bool(it.hurt_by.difference(_IN_ITS_CELL))


_TRAITS: dict[str, Callable[[Element], object]] = {
    "floors": lambda it: it.layer is Layer.FLOOR,
    "blocks": lambda it: it.layer is Layer.BLOCK,
    "pieces": lambda it: it.layer is Layer.PIECE,
    "marks": lambda it: it.layer is Layer.MARK,
    "covers": _covers,
    "walls": lambda it: it.layer is Layer.WALL,
    "splitting": lambda it: it.stops_runs,
    "fencing": lambda it: it.stops_spreading,
    "jamming": lambda it: it.jams,
    "permanent": lambda it: it.permanent,
    "obstacles": lambda it: it.obstructs,
    "by_kind": lambda it: it.by_kind,
    "holding": lambda it: it.holds,
    "travelling": lambda it: _covers(it) and it.moves,
    "hiding": lambda it: not it.in_runs,
    "shielding": lambda it: _covers(it) and it.shields,
    "roofing": lambda it: it.shields_floors,
    "off_tiles": lambda it: it.beside_off_tiles,
    "stopping": lambda it: it.stops_beams,
    "anchored": lambda it: not it.falls,
    "reshuffled": lambda it: it.reshuffled,
    "cargo": lambda it: it.cargo,
    "yielding": lambda it: it.yields,
    "extending": lambda it: it.extends,
    "distant": _distant,
    "buried": lambda it: Cause.BARE in it.hurt_by,
    "going_off": lambda it: it.fires or it.blast or it.releases,
    "leaving": lambda it: it.leaves,
    "reacting": lambda it: it.fires or it.blast or it.releases or _distant(it),
    "ticking": lambda it: it.counts_down,
    "spreading": lambda it: it.after_move is Habit.SPREADS,
    "making": lambda it: it.after_move is Habit.MAKES,
    "restarting": lambda it: it.restarts,
    "regrowing": lambda it: it.regrows,
    "giving": lambda it: it.gives,
    "by_clear": lambda it: Cause.CLEAR_BESIDE in it.hurt_by,
}


def write_sorts(table: Record, level: Level, pool: Pool) -> None:
    table["sort_count"], table["tallied"] = len(pool.sorts), pool.tallied
    table["carried"], table["conveyed"] = pool.carried, pool.conveyed
    table["visible"], table["pooled"] = pool.visible, pool.planes
    table["supplied"] = pool.number(classic.SUPPLIED)
    table["seen_sorts"] = [pool.number(element) for element, _ in classic.SEEN]
    table["seen_layers"] = [layer for _, layer in classic.SEEN]
    table["beyond_classic"] = not plays_classic(level)
    if pool.slots:
        _write_traits(table["are"], level, pool)
        table["blows"] = level.rules.hits == "each"
    bigs = 0
    for slot in pool.sorts:
        sort = table["sorts"][slot.number]
        _write_sort(sort, level, pool, slot)
        _write_gates(table, sort, level, pool, slot.element)
        own = [one for one in level.elements if one.element == slot.element.id]
        sort["first_big"] = bigs
        for one in (one for one in own if one.size != ONE_CELL):
            table["bigs"][bigs], bigs = plane_of(one.cells), bigs + 1
        sort["end_big"] = bigs
        others = plane_of(cell for one in own for cell in one.cells[1:])
        sort["corners"] = [EVERYWHERE ^ lane for lane in others]
    for number, objective in enumerate(level.objectives):
        _write_wish(table["wishes"][number], level, pool, objective)


def _sorts(pool: Pool, test: Callable[[Element], object]) -> int:
    return sum(1 << slot.number for slot in pool.sorts if test(slot.element))


def _write_traits(are: Record, level: Level, pool: Pool) -> None:
    for name, test in _TRAITS.items():
        are[name] = _sorts(pool, test)
    are["twins"] = sum(1 << slot.number for slot in pool.twins.values())
    are["dispensed_ticking"] = sum(slot.dispensed_ticking << slot.number for slot in pool.sorts)
    are["unswappable"] = _sorts(pool, _unswappable) | are["cargo"] * (not level.rules.swap_cores)
    are["struck"] = _sorts(pool, lambda it: it.hurt_by.intersection(_IN_ITS_CELL) or it.shields)
    if are["floors"]:
        are["struck"] |= are["blocks"] | are["pieces"]
    for number, cause in enumerate(_IN_ITS_CELL):
        stopping = sum(1 << s.number for s in pool.slots.values() if _stops(s.element, cause))
        choosy = are["by_kind"] & ~are["shielding"] if cause in SHAPES else 0
        are["sheltering"][number] = are["covers"] & stopping & ~choosy


def _stops(it: Element, cause: Cause) -> bool:
    return (cause in it.hurt_by or it.shields or it.fills) and cause not in it.lets_past


def _write_sort(sort: Record, level: Level, pool: Pool, slot: Slot) -> None:
    it = slot.element
    for name in ("plane", "bits", "end_plane", "least", "most", "tally", "spent", "clock"):
        sort[name] = getattr(slot, name)
    for name in ("every", "regrows_to", "gives", "hit_points", "points"):
        sort[name] = getattr(it, name)
    sort["hurt_by"] = [[EVERYWHERE * (cause in it.hurt_by)] for cause in _IN_ITS_CELL]
    sort["stops"] = [[EVERYWHERE * _stops(it, cause)] for cause in _IN_ITS_CELL]
    sort["needs_piece"], sort["blast"]["square"] = EVERYWHERE * it.needs_piece, it.blast
    sort["takes"], sort["side_count"] = list(Prey).index(it.takes), len(it.spreads_to)
    sort["sides"][: len(it.spreads_to)] = [list(Direction).index(side) for side in it.spreads_to]
    sort["checked"] = slot.number + SORT_ROOM * (not it.checked_by_blasts)
    sort["shields"] = EVERYWHERE * (it.shields or it.fills)
    sort["key"] = pool.slots[it.key].tally + REMOVED if it.key in pool.slots else 0
    lasting = _sorts(pool, lambda other: other.layer is Layer.FLOOR and not other.permanent)
    sort["buried_by"] = lasting & (1 << slot.number) - 1
    sort["twin"] = pool.twins[it.id].number if it.id in pool.twins else NOTHING
    sort["fires"], sort["releases"] = pool.codes.of(it.fires), pool.codes.of(it.releases)
    sort["counted_as"] = pool.slots[it.counts_as].tally if it.counts_as else 0
    if it.after_move is not None:
        _write_habit(sort, pool, slot)
    if (left := it.leaves) is not None:
        sort["leaves"], sort["leaves_hits"] = pool.number(left.element), left.hits
        sort["leaves_charge"], sort["leaves_around"] = pool.codes.of(left.charge), left.around
        sort["leaves_kind"] = level.kinds.find(left.kind) if left.kind else NOTHING
        sort["leaves_up_to"], sort["leaves_wanted"] = left.up_to, left.wanted


def _write_habit(sort: Record, pool: Pool, slot: Slot) -> None:
    it = slot.element
    stilling = _sorts(pool, lambda c: _covers(c) and c.shields and it.after_move not in c.lets_act)
    sort["stilled_by"] = stilling & (1 << slot.number) - 1
    sort["feeders"] = _sorts(pool, lambda other: other.feeds == it.id)
    if it.makes is not None:
        sort["amount"], sort["reach"] = it.makes.amount, it.makes.reach
        walls = _sorts(pool, lambda other: other.stops_spreading)
        sort["fenced_by"] = 0 if it.makes.passes_walls else walls
        sort["made_count"], sort["made_next"] = len(it.made), pool.made_next.get(it.id, 0)
        sort["makes"][: len(it.made)] = [pool.number(each.element) for each in it.made]
        sort["makes_hits"][: len(it.made)] = [each.hits for each in it.made]


def _write_wish(record: Record, level: Level, pool: Pool, count: Objective) -> None:
    if (wish := level.wishes.get(count)) is None:
        return
    record["kind"] = level.kinds.index(wish.kind) if wish.kind else NOTHING
    record["sort"] = pool.number(wish.element)
    record["hits"] = level.wished_hits(wish.element)
    record["charge_count"] = len(wish.charges)
    record["charges"][: len(wish.charges)] = [pool.codes[each] for each in wish.charges]


def _write_gates(table: Record, sort: Record, level: Level, pool: Pool, it: Element) -> None:
    sort["first_gate"] = table["gate_count"]
    for _, count, cells in (gate for gate in pool.gates if gate[0] == it.id):
        gate = table["gates"][table["gate_count"]]
        gate["cells"], gate["tally"], gate["needed"] = cells, pool.tally_of(count), count.count
        _write_wish(table["wishes"][OBJECTIVE_ROOM + table["gate_count"]], level, pool, count)
        table["gate_count"] += 1
        if count.measure is Goal.COLLECT:
            table["collected"] |= 1 << int(gate["tally"])
    sort["end_gate"] = table["gate_count"]
