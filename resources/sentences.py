"""What an element does, in plain words, read off its traits."""

from collections.abc import Iterator, Sequence

from tilewright.engine.elements import (
    BLASTS,
    WHOLE_BOARD,
    Cause,
    Element,
    Grip,
    Habit,
    Layer,
)
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.palette import look_of
from tilewright.engine.rulebook import Rulebook

_GRIPS = {
    Grip.HOLDS: "holds what is under it",
    Grip.TRAVELS: "travels with its piece",
    Grip.STAYS: "stays while pieces pass beneath",
}
DONE = {
    Goal.DESTROY: "destroyed",
    Goal.DELIVER: "delivered",
    Goal.LAYERS: "hit",
    Goal.YIELD: "yielded",
    Goal.COVER: "laid",
}


def explain(element: Element, rulebook: Rulebook) -> str:
    """A few sentences. It also takes an element that is half made, or contradicts itself."""
    parts = [_being(element), *_hurting(element, rulebook), *_acting(element, rulebook)]
    if element.hit_points or element.points:
        gone = "delivered" if element.cargo else "destroyed"
        scores = [f"{element.hit_points:,} for a hit"] * bool(element.hit_points)
        scores += [f"{element.points:,} when {gone}"] * bool(element.points)
        parts.append(f"It scores {listed(scores)}")
    return " ".join(f"{part}." for part in parts)


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some(element: str | None, rulebook: Rulebook, count: int = 1) -> str:
    """ "an egg", "3 eggs", or "jelly", which is not counted in ones."""
    if element is None or element not in rulebook:
        return "something"
    one, many = rulebook[element].called(), rulebook[element].called(2)
    if count > 1:
        return f"{count:,} {many}"
    return one if one == many else _an(one)


def reached(count: Objective, rulebook: Rulebook) -> str:
    """ "20 red hexagon tiles are cleared"."""
    number = count.count or 1
    if count.measure is Goal.COLLECT:
        kind = count.kind or ""
        return f"{number:,} {look_of(kind, rulebook.kinds.get(kind)).name} tiles are cleared"
    if count.measure is Goal.SCORE:
        return f"the score reaches {number:,}"
    if count.measure is Goal.CHARGES:
        return "a charge is earned" if number == 1 else f"{number:,} charges are earned"
    verb = "is" if number == 1 else "are"
    return f"{some(count.subject, rulebook, number)} {verb} {DONE[count.measure]}"


def _an(name: str) -> str:
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def _being(it: Element) -> str:
    size = f"{it.size[1]}x{it.size[0]} " * it.big
    noun = f"A {'permanent ' * it.permanent}{size}{it.layer}"
    does = []
    if it.layer is Layer.MARK:
        does.append("a tile carries, until that tile is hit")
    elif it.layer is Layer.PIECE:
        noun = "Cargo" if it.cargo else noun
        does.append("falls" if it.falls else "does not fall")
        does.append("can be swapped" if it.swappable else "cannot be swapped")
        does += ["is reshuffled"] * it.reshuffled + ["leaves by an exit"] * it.cargo
    elif it.layer is Layer.COVER:
        does.append(_GRIPS[it.grip])
        does += ["keeps its tile out of runs"] * (not it.in_runs)
        does += ["bars swaps"] * (not it.swappable)
    elif it.layer is Layer.WALL:
        stopped = ["swaps", "falling pieces", *["runs"] * it.stops_runs]
        stopped += ["spreading"] * it.stops_spreading + ["beams"] * it.stops_beams
        return f"{noun} between two cells that stops {listed(stopped)}"
    does += ["lets no hit through"] * it.shields + ["stops beams"] * it.stops_beams
    does += ["extends under any shape or blast that touches it"] * it.extends
    return f"{noun} that {listed(does)}" if does else noun


def _hurting(it: Element, rulebook: Rulebook) -> Iterator[str]:
    places = {Cause.SHAPE_ON: "on", Cause.SHAPE_BESIDE: "beside"}
    where = " or ".join(word for cause, word in places.items() if cause in it.hurt_by)
    causes = [f"a shape {'of its kind ' * it.by_kind}{where} it"] * bool(where)
    if it.hurt_by >= BLASTS:
        causes.append("any charge")
    else:
        causes += [f"a {cause}" for cause in Cause if cause in it.hurt_by & BLASTS]
    if Cause.KEY in it.hurt_by:
        causes.append(f"{some(it.key, rulebook)} cleared anywhere")
    if causes:
        hits = "is hit by" if it.permanent else "is broken by"
        if it.hits > 1 and not it.counts_down:
            hits = f"takes up to {it.hits} hits, from"
        yield f"It {hits} {listed(causes, 'or')}"
    if Cause.COUNT in it.hurt_by and it.until is not None:
        yield f"It goes once {reached(it.until, rulebook)}"
    if Cause.BARE in it.hurt_by:
        yield "It is freed once no floor or block lies on it"


def _acting(it: Element, rulebook: Rulebook) -> Iterator[str]:
    if it.after_move is Habit.SPREADS:
        moves = "a move" if it.every == 1 else f"{it.every} moves"
        yield f"After {moves} in which none is hurt, it spreads to a tile beside it"
    elif it.after_move is Habit.MAKES and (made := it.makes) is not None:
        when = "After each move" if it.every == 1 else f"Every {it.every} moves"
        tiles = "a tile" if made.amount == 1 else "tiles"
        near = "beside it" if made.reach == 1 else f"up to {made.reach} steps away"
        yield f"{when} it puts {some(made.element, rulebook, made.amount)} on {tiles} {near}"
    elif it.counts_down:
        yield "It counts down after each move, and at 0 the game is lost"
    if it.yields:
        what = _an(it.product) if it.product else "one"
        yield f"It yields {what} each time"
    if it.fires:
        yield f"When hit it fires {_an(rulebook.charge_name(it.fires))}"
    ends = []
    if it.blast:
        side = f"{it.blast} cell{'s' * (it.blast > 1)}"
        ends.append(
            "hits the whole board" if it.blast >= WHOLE_BOARD else f"hits all within {side}"
        )
    if (left := it.leaves) is not None:
        what = some(left.element, rulebook) if left.element else "a tile"
        if left.charge:
            what = _an(rulebook.charge_name(left.charge))
        ends.append(f"leaves {what}" + " in and around its place" * left.around)
    if ends:
        yield f"When destroyed it {listed(ends)}"
