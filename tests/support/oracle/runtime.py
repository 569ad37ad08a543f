"""The oracle as a studio's runtime: it plays a recorded game from the level and the seed alone."""

from dataclasses import replace

from tilewright.engine import Cell, Swap
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Direction
from tilewright.engine.position import Position

from . import Oracle
from .board import view_of
from .laying import deal, revive
from .ways import number

UNDEALT = "Z"


def _placed(one):
    given = {"cell": Cell.parse(one["cell"]), "until": None}
    given |= {name: tuple(one[name]) for name in ("size", "parts") if name in one}
    return Placed(**one | given | ({"side": Direction(one["side"])} if "side" in one else {}))


def _view(snapshot):
    """In the terms of `Board.view`, less what remains of the objectives."""

    def amounts(name):
        rows = enumerate(snapshot.get(name, ()))
        return {Cell(r, c): int(n) for r, row in rows for c, n in enumerate(row) if n != "0"}

    position = Position(
        tuple(snapshot["board"]),
        {Cell.parse(cell): charge for cell, charge in snapshot["charges"].items()},
        amounts("jelly"),
        frozenset(map(Cell.parse, snapshot.get("locks", ()))),
        amounts("worth"),
        snapshot["score"],
        tuple(snapshot["progress"]),
        elements=tuple(map(_placed, snapshot.get("elements", ()))),
        lit=frozenset(map(Cell.parse, snapshot.get("lit", ()))),
    )
    return view_of(position)[:-1]


class Runtime(Oracle):
    def __init__(self, level, seed):
        painted = Position.painted(level)
        self.undealt = [
            cell
            for cell in level.cells("?")
            if not level.rulebook.kindless(level.charges.get(cell))
        ]
        rows = [list(row) for row in painted.board]
        for row, col in self.undealt:
            rows[row][col] = UNDEALT
        super().__init__(level, seed, replace(painted, board=tuple(map("".join, rows))))

    def deal(self):
        self._begin(0)
        if self.undealt and not deal(self, self.undealt):
            self.outcome = "stuck"

    def check_board(self):
        """Says whether it was reshuffled."""
        dead = self.outcome == "playing" and not self.legal_swaps()
        if dead and not revive(self):
            self.outcome = "stuck"
        for thing in self.things():
            thing.just_dispensed = False
        return dead and self.outcome == "playing"

    def spent_queue(self):
        if self.outcome != "queue_empty":
            return None
        first = min(self.run_out, key=number)
        named = {} if self.ways.is_top(first) else {"spawn": str(first)}
        return {"column": first.col + 1, "wave": self.wave} | named


def _opening(game, start):
    game.deal()
    if game.outcome == "playing":
        waves = [it[:-1] for it in game.open()]
        yield "opening", waves, list(map(_view, start.get("opening", {}).get("waves", ())))
        yield "reshuffled", game.check_board(), start.get("reshuffled", False)
        yield "board", game.view()[:-1], _view(start)
    yield "outcome", game.outcome, start["outcome"]


def _step(game, swap, step):
    allowed = {it.ordered() for it in game.allowed()} if game.outcome == "playing" else ()
    yield "accepted", swap.ordered() in allowed, step["accepted"]
    if step["accepted"]:
        yield "waves", [it[:-1] for it in game.play(swap)], list(map(_view, step["waves"]))
        belts = step.get("conveyed")
        conveyed = game.conveyed and (game.conveyed[0], game.conveyed[2][:-1])
        yield "conveyed", conveyed, belts and (belts["after_waves"], _view(belts))
        rounds = [(it["after_waves"], it["moves"], _view(it)) for it in step.get("bonus", ())]
        yield "bonus", [(*it[:2], it[3][:-1]) for it in game.bonus], rounds
        yield "reshuffled", game.check_board(), step["reshuffled"]
        yield "queue_empty", game.spent_queue(), step.get("queue_empty")
    yield "outcome", game.outcome, step["outcome"]
    if game.outcome != "runaway":  # the oracle has by then played the wave that is too many
        yield "end", game.view()[:-1], _view(step["end"])
    yield "moves_left", None if game.level.timed else game.moves_left(), step["moves_left"]


def divergence(level, recorded):
    """Where it first differs from a replay or a case, or None."""
    game = Runtime(level, recorded["seed"])
    steps = zip(recorded["route"], recorded["steps"], strict=True)
    parts = {"start": _opening(game, recorded["start"])}
    parts |= {f"step {n}": _step(game, Swap.parse(a), b) for n, (a, b) in enumerate(steps, 1)}
    found = (f"{at}: {it}" for at, part in parts.items() for it, own, told in part if own != told)
    return next(found, None)
