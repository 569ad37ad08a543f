"""What a level's charges are worth to a bot, read off their effects.

The weights were fitted on the classic charges. Any other table is valued by the cells that each
effect can be expected to hit.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import sqrt
from typing import Any

from tilewright.engine.charge import Call, Charge, Effect, Shape
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.identity import own_charges
from tilewright.engine.kernel.arsenal import CODES, PAIR_ROOM
from tilewright.engine.level import Level

_CLASSIC = dict(zip(("row_beams", "column_beams", "bursts", "prisms"), Charge, strict=True))
_NEXT = {
    "next_beam": Shape.FOUR,
    "next_burst": Shape.CROSS,
    "next_prism": Shape.FIVE,
    "next_square": Shape.SQUARE,
}
OWN = "own."  # the weights that only other tables use


def cells_hit(level: Level, effect: Effect, weights: Mapping[str, float]) -> float:
    """Roughly: parts that overlap, or that the board's edge cuts, count for less."""

    def span(radius: int, side: int) -> float:
        return sum(min(at + radius + 1, side) - max(at - radius, 0) for at in range(side)) / side

    rows, cols, cells = level.rows, level.cols, len(list(level.cells()))
    parts: list[float] = [effect.rows * cols, effect.columns * rows]
    parts += [span(effect.square, rows) * span(effect.square, cols)] * (effect.square > 0)
    parts += [2 * effect.diamond * (effect.diamond + 1) + 1] * (effect.diamond > 0)
    called = {
        None: 0,
        Call.KIND: weights["own.called"] * cells / len(level.kinds),
        Call.ALL: cells,
        Call.RANDOM: effect.count,
        Call.PATH: effect.count or (rows + cols) / 4,
    }[effect.calls]

    def alone(charge: str | None) -> float:
        if charge is None:
            return 1
        own = level.rulebook.charges[charge].effect
        return cells_hit(level, replace(own, turns=(), carries=None), weights)

    parts.append(called * alone(next(iter(effect.turns), None)))
    parts.append(effect.seekers * (weights["own.seeker"] + alone(effect.carries)))
    total = sum(parts)
    once = total * cells / sqrt(total * total + cells * cells) if total else 0
    return float(once * (1 + weights["own.again"] * effect.again))


def weights_for(level: Level, weights: Mapping[str, float]) -> dict[str, Any]:
    """By the fields of `settings.Weights`."""
    found: dict[str, Any] = {
        name: weight
        for name, weight in weights.items()
        if name not in _CLASSIC and not name.startswith(OWN)
    }
    codes, book = Pool.of(level).codes, level.rulebook
    worths: dict[str, float] = {charge: weights[name] for name, charge in _CLASSIC.items()}
    lines = [0.0] * PAIR_ROOM
    if own_charges(level).keys() & {"charges", "shapes", "pairs"}:
        hits = {each: cells_hit(level, book.charges[each].effect, weights) for each in codes}
        worths = {each: weights["own.cell"] * hits[each] for each in codes}
        for number, pair in enumerate(level.pairs, 1):
            apart = hits[pair.first] + hits.get(pair.second or "", 0)
            more = max(0, cells_hit(level, pair.effect, weights) - apart) + weights["own.move"]
            lines[number] = weights["own.pair"] * weights["own.cell"] * more
        earned = {each.shape: worths.get(each.earns or "", 0) for each in book.shapes}
        found |= {name: weights["own.next"] * earned.get(it, 0) for name, it in _NEXT.items()}
        found |= {name: weights[OWN + name] for name in ("near_pair", "glut", "horizon")}
        for name in found:
            found[name] *= weights["own.aimed"] if name.endswith((".aimed", ".primed")) else 1
    by_code = {code: worths[each] for each, code in codes.items()}
    return found | {"charges": [by_code.get(code, 0) for code in range(CODES)], "lines": lines}
