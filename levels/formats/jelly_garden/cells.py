"""The kit's two-digit cells, to and from what is at a cell."""

import re
from collections.abc import Mapping

from tilewright.engine.grid import Cell
from tilewright.engine.level import EMPTY, HOLE, Level
from tilewright.engine.presets.kits import JELLY_GARDEN
from tilewright.levels.formats import kits
from tilewright.levels.formats.kits import Square

WIRE = "wire"
_JELLY, _STONE = "jelly", "stone"
_GROUNDS = {"1": 0, "2": 1, "5": 2}  # layers of jelly; 0 is a hole
_OBSTACLES = {"4": "crate", "6": _STONE, "7": "moss", "3": WIRE, "0": None}


def read(code: str) -> tuple[Square, list[str]]:
    """What is at the cell, and what is lost or changed on the way."""
    ground, obstacle = code[0], code[1]
    if ground == "0":
        return Square(HOLE), [] if obstacle == "0" else ["An obstacle in a hole is left out"]
    lost = []
    if ground not in _GROUNDS:
        lost.append(f"The unknown ground {ground} is read as a plain cell")
    if obstacle not in _OBSTACLES:
        lost.append(f"The unknown obstacle {obstacle} is left out")
    held = Square().holding(_OBSTACLES.get(obstacle))
    if buried(code):
        return held, [
            *lost,
            "Jelly under an indestructible block is never cleared, and is not shown",
        ]
    return held.holding(*[_JELLY] * _GROUNDS.get(ground, 0)), lost


def unknown(code: str) -> list[str]:
    """What a studio added to the kit, and `read` has nothing for."""
    parts = ("ground", code[0], _GROUNDS), ("obstacle", code[1], _OBSTACLES)
    return [f"{part} {it}" for part, it, known in parts if code[0] != "0" and it not in known]


def buried(code: str) -> int:
    """The layers of jelly that nothing can ever reach."""
    return _GROUNDS.get(code[0], 0) * (_OBSTACLES.get(code[1]) == _STONE)


def write(held: Square) -> tuple[str, list[str]]:
    """The kit's cell, and what it cannot hold."""
    if held.symbol == HOLE:
        return "00", []
    obstacles = [code for code, it in _OBSTACLES.items() if it in held.elements]
    losses = {
        "The kit deals every tile, so painted ones are left out": held.symbol.isalpha(),
        "The kit has no empty cells, so these are dealt": held.symbol == EMPTY,
        "The kit cannot start with special tiles, so charges are left out": held.charge,
        "A cell has one obstacle in the kit, so the wire is left out": len(obstacles) > 1,
    }
    lost = [loss for loss, applies in losses.items() if applies]
    loose = (JELLY_GARDEN[it] for it in held.elements if JELLY_GARDEN[it].moves)
    lost += [f"The kit deals its {it.called(2)}, so painted ones are left out" for it in loose]
    ground = next(code for code, n in _GROUNDS.items() if n == held.elements.count(_JELLY))
    return ground + next(iter(obstacles), "0"), lost


def unchanged(level: Level, kept: Mapping[str, str]) -> dict[Cell, str]:
    """Those of the kit's own codes that still say what the level has."""
    return {
        cell: code
        for cell, held in kits.squares(level).items()
        if re.fullmatch("[0-9]{2}", code := kept.get(str(cell), "")) and read(code)[0] == held
    }
