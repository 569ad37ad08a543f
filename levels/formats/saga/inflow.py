"""Spawners, portals and conveyors, as a level's flow."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from tilewright.engine import flow as limits
from tilewright.engine.flow import Flow, Portal, Spawn, Supply
from tilewright.engine.grid import Cell, name_cells
from tilewright.levels.formats.saga import codes
from tilewright.levels.formats.saga.fields import Fields, cell_at


def supplies(fields: Fields, rates: Mapping[str, int], to_come: int) -> dict[int, Supply]:
    """By the code that lists it, all that can ever fall due."""
    found = {codes.CARGO: _cargo(fields, to_come)} if to_come > 0 else {}
    for code, drop in codes.DROPS.items():
        every, keep = rates[f"{drop.stem}Spawn"], rates[f"{drop.stem}Max"]
        if every or keep:
            found[code] = Supply(
                drop.element,
                charge=drop.charge,
                hits=rates.get(drop.element or "", 1),
                either_way=drop.either_way,
                wraps=drop.element == "husk",
                every=min(every, limits.MAX_SUPPLY_EVERY) or None,
                keep=min(keep, limits.MAX_ON_BOARD),
                shared=True,
            )
    return found


def _cargo(fields: Fields, total: int) -> Supply:
    least = min(max(1, fields.num_ingredients_on_screen), limits.MAX_ON_BOARD)
    most = min(max(0, fields.max_num_ingredients_on_screen), limits.MAX_ON_BOARD)
    every = min(fields.ingredient_spawn_density, limits.MAX_SUPPLY_EVERY)
    supply = Supply(codes.CORE, keep=least, total=min(total, limits.MAX_SUPPLY_TOTAL), shared=True)
    if every <= 0:
        return replace(supply, keep=max(least, most))
    if 0 < most <= least:
        return supply
    return replace(supply, every=every, restarts=True, most=most or None)


def spawn(drops: Collection[int], given: Mapping[int, Supply], palette: str, kinds: str) -> Spawn:
    drawn = {kind for code, kind in codes.DROPPED_KINDS.items() if code in drops}
    drawn.update(palette if codes.PLAIN in drops else ())
    own = drawn and drawn != set(palette)
    return Spawn(
        weights={kind: float(kind in drawn) for kind in kinds} if own else None,
        tiles=bool(drawn),
        supplies=tuple(supply for code, supply in given.items() if code in drops),
    )


def default_spawns(flow: Flow, cells: Collection[Cell]) -> set[Cell]:
    """Those of `Level.routes` where all falls down, in a fraction of the time."""
    tops = {cell.col: cell for cell in sorted(cells, reverse=True)}
    return set(tops.values()).difference(portal.exit for portal in flow.portals)


def with_spawns(flow: Flow, spawns: Mapping[Cell, Spawn], cells: Collection[Cell]) -> Flow:
    """With these spawn points and no others."""
    usual = default_spawns(flow, cells)
    every, plain = dict.fromkeys(usual, Spawn(tiles=False)) | dict(spawns), Spawn()
    return replace(flow, spawns={c: it for c, it in every.items() if c not in usual or it != plain})


def portals(
    fields: Fields, cells: Collection[Cell], lost: list[str], warnings: list[str]
) -> tuple[Portal, ...]:
    found: dict[Cell, Cell] = {}
    skipped = []
    for entry, out in ((cell_at(it[0]), cell_at(it[1])) for it in fields.portals):
        if entry not in cells or out not in cells:
            skipped.append(entry)
        elif entry != out and found.setdefault(entry, out) != out:
            lost.append("a portal with two exits")
    if skipped:
        warnings.append(f"Portals that touch a hole are skipped ({name_cells(skipped)}).")
    lost += [f"portals beyond {limits.MAX_PORTALS}"] * (len(found) > limits.MAX_PORTALS)
    return tuple(Portal(*ends) for ends in found.items())[: limits.MAX_PORTALS]


def conveyors(fields: Fields, cells: Collection[Cell], lost: list[str]) -> dict[Cell, Cell]:
    """Only the belts that close."""
    given = {(cell_at(it[0]), cell_at(it[1])) for it in fields.gates}
    moving = sorted((a, b) for a, b in given if a != b)
    steps = {a: b for a, b in moving if a in cells and b in cells}
    while (reached := set(steps.values())) != steps.keys():
        steps = {a: b for a, b in steps.items() if a in reached and b in steps}
    if len(steps) < len(moving):
        lost.append("a conveyor that does not close")
    return steps
