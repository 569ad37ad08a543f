"""Reading what went off in a wave from its journal."""

from dataclasses import replace

from tilewright.engine.charge import Charge, Effect, charge_order
from tilewright.engine.encoding.planes import cells_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.encoding.recording import Entries
from tilewright.engine.events import Blast, Flight
from tilewright.engine.grid import Cell
from tilewright.engine.kernel import journal
from tilewright.engine.level import Level


def _blast(level: Level, value: int, cell: Cell, reached: frozenset[Cell]) -> Blast:
    """`value` is from `journal.fired`."""
    codes, code, partner = Pool.of(level).codes, value & 255, (value >> 8 & 255) - 1
    element, link = [None, *level.sorts][value >> 16 & 255], value >> 24
    if not code:
        effect = Effect(square=level.rulebook[str(element)].blast)
        return Blast(Charge.BURST, cell, reached, link, element, effect)
    charge, effect = codes.meanings[code]
    second = codes.meanings[partner][0] if partner > 0 else None
    pair = level.rulebook.pair(charge, second) if partner >= 0 else None
    return Blast(
        charge,
        cell,
        reached,
        link,
        element,
        pair.effect if pair else effect,
        paired=pair is not None,
        partner=second,
        again=code in codes.lit.values(),
    )


def blasts_of(level: Level, entries: Entries) -> tuple[Blast, ...]:
    """By link, and then by charge."""
    blasts, meanings = list[Blast](), Pool.of(level).codes.meanings
    for entry in entries.of(journal.FIRED, journal.REACHED, journal.TURNED, journal.FLEW):
        event, value = entry.event, entry.value
        cells, others = cells_of(entry.cells), frozenset(cells_of(entry.others))
        if event == journal.FIRED:
            blasts.append(_blast(level, value, cells[0], others))
            continue
        last = blasts.pop()
        if event == journal.REACHED:
            last = replace(last, beamed=frozenset(cells), called=others)
        elif event == journal.TURNED:
            last = replace(last, turned={**last.turned, cells[0]: meanings[value][0]})
        else:
            flights = (*last.flights, Flight(cells[0], others))
            last = replace(last, flights=flights, reached=last.reached | others)
        blasts.append(last)

    def order(blast: Blast) -> tuple[int, int]:
        return blast.link, -1 if blast.element or blast.paired else charge_order(blast.charge)[0]

    return tuple(sorted(blasts, key=order))
