"""Any level, with only what the game has words for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tilewright.engine.elements import Layer, Placed
from tilewright.engine.flow import Portal, Spawn, Supply
from tilewright.engine.grid import Cell, Direction, name_cells
from tilewright.engine.level import HOLE, Level, Refill
from tilewright.engine.objectives import Objective
from tilewright.engine.placing import place, tidy, with_placed
from tilewright.engine.presets.saga import SAGA
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.formats.saga import codes, goals, inflow
from tilewright.levels.formats.saga.spelling import THINGS
from tilewright.levels.formats.stand_ins import added_up, stand_in

_STONE = "stone"  # the game has none, but its pieces rest above a hole as they do on one


def in_games_words(level: Level, warnings: list[str]) -> Level:
    """Raises CannotHold. What only plays otherwise is for `losses` to tell."""
    if fault := next(iter(level.routes.faults), None):
        raise CannotHold(f"its flow cannot be played ({name_cells(fault.cells)})")
    if level.flow.gravity is not Direction.DOWN or level.flow.currents:
        raise CannotHold("the game's pieces only fall down")
    kinds, names = _kinds(level, warnings), _names(level, warnings)
    spawns = {cell: _spawn(it, level, kinds, names) for cell, it in level.routes.spawns.items()}
    placed = [new for one in level.placed for new in _carried(one, level, kinds, names)]
    stones = {one.cell for one in placed if one.element == _STONE}
    symbols = {cell: kinds.get(level[cell], level[cell]) for cell in level.cells()}
    symbols |= dict.fromkeys(stones, HOLE)
    carries = any(level.rulebook[each].cargo for each in level.sorts)
    flat = replace(
        level,
        board=tuple(
            "".join(symbols.get(Cell(row, col), HOLE) for col in range(level.cols))
            for row in range(level.rows)
        ),
        moves=level.moves_in(level.budget),
        seconds=None,
        kinds="".join(kinds.values()),
        charges={cell: it for cell, it in level.charges.items() if it in codes.CHARGES.values()},
        refill=Refill(weights={kinds[kind]: it for kind, it in level.refill.weights.items()}),
        cores=None,
        rules=SAGA.rules,
        rulebook=SAGA,
        objectives=added_up(
            filter(None, (_count(it, level, kinds, names) for it in level.objectives))
        ),
        flow=replace(
            level.flow,
            portals=(*level.flow.portals, *_bridges(level)),
            exits=level.routes.exits if carries else level.flow.exits,
        ),
        makes={maker: it for maker, it in level.makes.items() if maker == codes.MAKER},
    )
    flat = tidy(with_placed(flat, ()))
    flat = place(flat, *SAGA.stacked(one for one in placed if one.element != _STONE))
    spawns = {cell: it for cell, it in _with_cores(spawns, level).items() if cell not in stones}
    if goals.mode_of(flat) is None:
        asked = " and ".join(map(level.describe, level.objectives)) or "nothing"
        raise CannotHold(f"the game has no mode that asks for {asked}")
    if level.timed:
        warnings.append(f"The game has no clock, so the time is written as {flat.moves:,} moves.")
    return replace(flat, flow=inflow.with_spawns(flat.flow, spawns, frozenset(flat.cells())))


def _kinds(level: Level, warnings: list[str]) -> dict[str, str]:
    if (count := len(level.kinds)) > len(codes.COLOURS):
        raise CannotHold(f"the game has {len(codes.COLOURS)} colours, and the level has {count}")
    spare = (kind for kind in codes.COLOURS if kind not in level.kinds)
    kinds = {kind: kind if kind in codes.COLOURS else next(spare) for kind in level.kinds}
    warnings += [
        f"The game has no {level.look(kind).name}, so it is written as {other}."
        for kind, other in kinds.items()
        if kind != other
    ]
    return kinds


def _names(level: Level, warnings: list[str]) -> dict[str, str]:
    """The game's element for each of the level's that has one."""
    names = {}
    for element in (level.rulebook[each] for each in level.sorts):
        other = stand_in(element, SAGA)
        if other is None:
            warnings.append(f"The game has no {element.called(2)}; left out.")
            continue
        names[element.id] = other.id
        if other.id == _STONE or other.id != element.id:
            instead = "holes" if other.id == _STONE else other.called(2)
            warnings.append(f"The game has no {element.called(2)}; written as {instead}.")
    return names


def _carried(
    one: Placed, level: Level, kinds: Mapping[str, str], names: Mapping[str, str]
) -> Iterator[Placed]:
    if (name := names.get(one.element)) is None:
        return
    held = (hits for element, hits in THINGS if element == name and name != codes.TIMER)
    hits = min(held, key=lambda it: abs(it - one.hits), default=min(one.hits, SAGA[name].hits))
    if name == codes.GATE:
        until = one.until or level.rulebook[one.element].until
        if (until := until and _count(until, level, kinds, names)) and goals.order_for(
            until, level
        ):
            yield Placed(name, one.cell, size=one.size, until=until)
    elif SAGA[name].layer is Layer.WALL or (name, one.size) == (codes.CAKE, codes.CAKE_SIZE):
        yield Placed(name, one.cell, hits, size=one.size, side=one.side)
    elif name in (codes.CAKE, "parcel"):  # the game has no other size, and no empty one
        yield from (Placed("crate", cell, hits) for cell in one.cells)
    else:
        yield from (Placed(name, cell, hits) for cell in one.cells)


def _count(
    count: Objective, level: Level, kinds: Mapping[str, str], names: Mapping[str, str]
) -> Objective | None:
    if count.subject is None:
        return replace(count, kind=count.kind and kinds.get(count.kind))
    if (name := names.get(count.subject, count.subject)) not in SAGA:
        return None
    return Objective.on(
        name, count.measure, level.needed(count) if SAGA[name].cargo else count.count
    )


def _spawn(spawn: Spawn, level: Level, kinds: Mapping[str, str], names: Mapping[str, str]) -> Spawn:
    supplies = (
        replace(it, element=names[it.element]) if it.element else it
        for it in spawn.supplies
        if it.element is None or it.element in names
    )
    weights = spawn.weights and {kinds[kind]: it for kind, it in spawn.weights.items()}
    return Spawn(weights=weights, tiles=spawn.tiles or bool(spawn.queue), supplies=tuple(supplies))


def _with_cores(spawns: dict[Cell, Spawn], level: Level) -> dict[Cell, Spawn]:
    """The level's `cores` section, as dispensers."""
    if (cores := level.cores) is None:
        return spawns
    supply = Supply(codes.CORE, keep=cores.at_once, total=cores.total, shared=True)
    return spawns | {
        cell: replace(it, supplies=(supply, *it.supplies))
        for cell, it in spawns.items()
        if cores.columns is None or cell.col in cores.columns
    }


def _bridges(level: Level) -> Iterator[Portal]:
    """The game's pieces cross a hole only by a portal."""
    routes = level.routes
    for a, b in routes.steps.items():
        if a not in routes.portals and b != a.towards(Direction.DOWN):
            yield Portal(a, b)
