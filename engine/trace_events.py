"""What happened in each wave, as JSON data. docs/export.md says what the fields mean."""

from collections.abc import Iterable
from typing import Any

from tilewright.engine.elements import as_data
from tilewright.engine.events import Blast, Fall, Move, Wave
from tilewright.engine.grid import Cell


def _cells(cells: Iterable[Cell]) -> list[str]:
    return [str(cell) for cell in sorted(cells)]


def _told(**parts: Any) -> dict[str, Any]:
    return {name: part for name, part in parts.items() if part}


def _fired(blast: Blast) -> dict[str, Any]:
    return {
        "charge": str(blast.charge),
        "cell": str(blast.cell),
        "link": blast.link,
        "reached": _cells(blast.reached),
    } | _told(
        element=blast.element,
        paired=blast.paired,
        partner=as_data(blast.partner),
        again=blast.again,
        turned=as_data(dict(sorted(blast.turned.items()))),
        targets=[str(flight.target) for flight in blast.flights],
    )


def _fall(fall: Fall) -> dict[str, Any]:
    way = {"piece": fall.piece, "path": list(map(str, fall.path))}
    return way | _told(drawn=fall.drawn, delivered=fall.delivered)


def wave_events(wave: Wave) -> dict[str, Any]:
    """In the order in which they happen."""
    return {
        "number": wave.number,
        "matched": _cells(wave.matched),
        "earned": [
            {"charge": str(it.charge), "keeper": str(it.keeper), "shape": _cells(it.shape)}
            for it in wave.earned
        ],
        "fired": [_fired(blast) for blast in wave.blasts],
        "cleared": _cells(wave.cleared),
        "hit": [{"was": as_data(it.placed), "left": it.left} for it in wave.damage],
        "added": as_data(wave.spawned),
        "after_clear": list(wave.after_clear.board),
        "falls": [_fall(fall) for fall in wave.falls],
        "multiplier": wave.multiplier,
        "points": wave.points,
    }


def move_events(move: Move) -> dict[str, Any]:
    return {
        "waves": [wave_events(wave) for wave in move.waves],
        "ticked": as_data(move.ticked),
        "added": as_data(move.spawned),
        "settled": list(move.settled.board),
    }
