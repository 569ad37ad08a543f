"""Setting a level up to play as it would in a kit."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.charge_needs import bringing, charges_in
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Spawn, Supply
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import Level
from tilewright.engine.placing import with_placed
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.level_file.rules import elements_named


def under_preset(
    level: Level, kit: Rulebook, warnings: list[str], placed: Iterable[Placed] | None = None
) -> Level:
    """With these elements, by default its own. Any that the kit lacks come along with their rules.

    A level that has a studio's version of the preset keeps that.
    """
    book = level.rulebook
    if book.preset != kit.preset:
        extra = [it for it in book.only(elements_named(level)) if it.id not in kit]
        moved = bringing(kit.with_elements(*extra), book, charges_in(level), extra)
        book = replace(moved, kinds=book.kinds)
    placed = list(level.placed if placed is None else placed)
    for it in book:
        if cut := [one.cell for one in placed if one.element == it.id and one.hits > it.hits]:
            where = name_cells(cut)
            warnings.append(f"In the kit, {it.called(2)} lose the hits beyond {it.hits} ({where}).")
    return with_placed(
        level.under(kit if book == kit and book.path is None else book),
        (replace(one, hits=min(one.hits, book[one.element].hits)) for one in placed),
    )


def with_inflow(level: Level, supplies: Sequence[Supply], exits: Collection[Cell]) -> Level:
    """With the kit's supplies at each column's top and its exits, in place of any other cargo's."""
    book, routes = level.rulebook, level.routes

    def stays(it: Supply) -> bool:
        return it.element is None or not (book[it.element].cargo or book[it.element].gives)

    def coreless(queue: str) -> str:
        return queue.replace(classic.CORE, "")

    spawns = {
        cell: replace(it, queue=coreless(it.queue), supplies=tuple(filter(stays, it.supplies)))
        for cell, it in level.flow.spawns.items()
    }
    for cell in routes.default_spawns - level.sealed:
        spawn = spawns.get(cell, Spawn())
        spawns[cell] = replace(spawn, supplies=(*supplies, *spawn.supplies))
    usual = {cell for cell in routes.default_spawns if spawns.get(cell) == Spawn()}
    queues = {col: left for col, queue in level.refill.queues.items() if (left := coreless(queue))}
    level = replace(
        level,
        cores=None,
        refill=replace(level.refill, queues=queues),
        flow=replace(level.flow, spawns={c: it for c, it in spawns.items() if c not in usual}),
    )
    listed = any(book[each].cargo for each in level.sorts) and set(exits) != routes.default_exits
    return replace(level, flow=replace(level.flow, exits=frozenset(exits) if listed else None))
