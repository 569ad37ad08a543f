"""The paper board under the `saga` preset, and one on which moves can be played aside."""

from dataclasses import replace

from tilewright.engine import Game, Refill
from tilewright.engine.presets import PRESETS

from .paper import at, paper

SAGA = PRESETS["saga"]

# Moves on the left touch nothing on the right, where TOUCH makes RRR in r1c7 to r1c9.
_HALVES = tuple(f"?????.{row}" for row in ("RRYR", "BOGB", "OYBG", "GBOY", "YGYO"))
TOUCH = "r1c9-r1c10"


def saga(*placed, charges=(), elements=(), rules=(), **more):
    """`charges` are by the cell's name, and `rules` are those that differ from the preset's."""
    return paper(
        *placed,
        rulebook=SAGA.with_elements(*elements),
        rules=replace(SAGA.rules, **{"opening": "painted", **dict(rules)}),
        charges={at(cell): charge for cell, charge in dict(charges).items()},
        **more,
    )


def halves(*placed, rules=(), **more):
    queues = {col: ("PTV" * 9)[col % 3 :] for col in range(6, 10)}
    refill = Refill(queues, weights=dict.fromkeys("OPTV", 0))
    rules = {"charges": False, **dict(rules)}
    return saga(*placed, board=_HALVES, refill=refill, rules=rules, moves=20, **more)


def aside(game):
    return game.play(next(swap for swap in game.legal_swaps() if max(swap).col < 5))


def made(level, moves, seed=0):
    """What appears after each move, as "element hits". A move is "." aside, or "x" for TOUCH."""
    game = level if isinstance(level, Game) else Game(level, seed)
    played = [game.play(TOUCH) if move == "x" else aside(game) for move in moves]
    return [", ".join(sorted(f"{it.element} {it.hits}" for it in one.spawned)) for one in played]
