"""What an element does, in plain words, read off its traits."""

from collections.abc import Iterator

from tilewright.engine.charge import (
    WHOLE_BOARD,
)
from tilewright.engine.elements import (
    BLASTS,
    Cause,
    Element,
    Grip,
    Habit,
    Layer,
    Leaving,
    Making,
    Prey,
)
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences.words import an, counted, listed, reached, sentences, some

_GRIPS = {
    Grip.HOLDS: "holds what is under it",
    Grip.TRAVELS: "travels with its piece",
    Grip.STAYS: "stays while pieces pass beneath",
}
PREY = {Prey.PLAIN: "a tile", Prey.BARE: "a tile with no floor", Prey.ANY: "any loose piece"}
_HABITS = {
    Habit.COUNTS_DOWN: "counts down",
    Habit.SPREADS: "spreads",
    Habit.MAKES: "makes things",
    Habit.FEEDS: "feeds what spreads",
    Habit.REGROWS: "grows back",
}
_PLACES = {Cause.SHAPE_ON: "on", Cause.SHAPE_BESIDE: "beside"}


def explain(element: Element, rulebook: Rulebook) -> str:
    """A few sentences. It also takes an element that is half made, or contradicts itself."""
    parts = [_being(element), *_hurting(element, rulebook), *_acting(element, rulebook)]
    parts += _ending(element, rulebook)
    if element.counts_as is not None:
        parts.append(f"It counts as {some(element.counts_as, rulebook)}")
    if element.hit_points or element.points:
        gone = "delivered" if element.cargo else "destroyed"
        scores = [f"{element.hit_points:,} for a hit"] * bool(element.hit_points)
        scores += [f"{element.points:,} when {gone}"] * bool(element.points)
        parts.append(f"It scores {listed(scores)}")
    return sentences(parts)


def describe_making(makes: Making, rulebook: Rulebook) -> str:
    """ "2 eggs on tiles beside it"."""
    tiles = "a tile" if makes.amount == 1 else "tiles"
    near = "beside it" if makes.reach == 1 else f"up to {makes.reach} steps away"
    where = f"{tiles} {near}"
    if makes.passes_walls:
        where = "the nearest tile" + "s" * (makes.amount > 1) + ", past any wall"
    if not makes.then:
        return f"{_with_hits(makes.element, makes.hits, rulebook, makes.amount)} on {where}"
    things = [_with_hits(each.element, each.hits, rulebook) for each in makes.in_turn]
    amount = "one thing" if makes.amount == 1 else f"{makes.amount} things"
    return f"{amount} on {where}, taking in turn {listed(things)}"


def _with_hits(element: str, hits: int, rulebook: Rulebook, count: int = 1) -> str:
    unit = "moves" if element in rulebook and rulebook[element].counts_down else "hits"
    return some(element, rulebook, count) + f" with {hits} {unit}" * (hits > 1)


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
    elif it.layer is Layer.FLOOR:
        does += ["bars swaps"] * (not it.swappable)
        does += ["is not hit in an empty cell"] * it.needs_piece
    elif it.layer is Layer.WALL:
        stopped = ["swaps", "falling pieces", *["runs"] * it.stops_runs]
        stopped += ["spreading"] * it.stops_spreading + ["beams"] * it.stops_beams
        return f"{noun} between two cells that stops {listed(stopped)}"
    through = "no other hit" if it.lets_past else "no hit"
    does += [f"lets {through} through"] * it.shields + ["stops beams"] * it.stops_beams
    does += ["keeps every hit from the floors"] * it.shields_floors
    does += ["extends under any shape or blast that touches it"] * it.extends
    return f"{noun} that {listed(does)}" if does else noun


def _strikes(causes: frozenset[Cause], by_kind: bool = False) -> list[str]:
    where = " or ".join(word for cause, word in _PLACES.items() if cause in causes)
    words = [f"a shape {'of its kind ' * by_kind}{where} it"] * bool(where)
    words += ["anything cleared beside it"] * (Cause.CLEAR_BESIDE in causes)
    if causes >= BLASTS:
        return [*words, "any charge"]
    return words + [f"a {cause}" for cause in Cause if cause in causes & BLASTS]


def _hurting(it: Element, rulebook: Rulebook) -> Iterator[str]:
    causes = _strikes(it.hurt_by, it.by_kind)
    if Cause.KEY in it.hurt_by:
        causes.append(f"{some(it.key, rulebook)} cleared anywhere")
    if causes:
        hits = "is hit by" if it.permanent else "is broken by"
        if it.hits > 1 and not it.counts_down:
            hits = f"takes up to {it.hits} hits, from"
        yield f"{'Each of its cells' if it.hits_apart else 'It'} {hits} {listed(causes, 'or')}"
    if it.hits_apart:
        yield "It stays whole until all of them are spent"
    if it.beside_off_tiles:
        yield "A shape beside it counts only where it is on no tile"
    if past := _strikes(it.lets_past):
        yield f"The hit of {listed(past, 'or')} goes on to what is under it"
    if it.lets_act == set(Habit):
        yield "What is under it still acts after a move"
    elif acts := [words for habit, words in _HABITS.items() if habit in it.lets_act]:
        yield f"What is under it still {listed(acts, 'or')}"
    if Cause.COUNT in it.hurt_by and it.until is not None:
        yield f"It goes once {reached(it.until, rulebook)}"
    if Cause.BARE in it.hurt_by:
        yield "It is freed once no floor or block lies on it"


def _acting(it: Element, rulebook: Rulebook) -> Iterator[str]:
    moves = "a move" if it.every == 1 else f"{it.every} moves"
    if it.regrows:
        yield f"After {moves} in which none is hurt, each grows back a hit, up to {it.regrows_to}"
    elif it.after_move is Habit.SPREADS:
        hurt = "hurt" if it.checked_by_blasts else "hurt by a shape"
        sides = f", trying {listed(it.spreads_to, 'then')}" * bool(it.spreads_to)
        prey = f"{PREY[it.takes]} beside it{sides}"
        yield f"After {moves} in which none is {hurt}, it spreads to {prey}"
    elif it.after_move is Habit.MAKES and (made := it.makes) is not None:
        when = "After each move" if it.every == 1 else f"Every {it.every} moves"
        yield f"{when} it puts {describe_making(made, rulebook)}"
        if it.restarts:
            yield "Each counts its own moves, and starts again when it is hit"
    elif it.after_move is Habit.FEEDS and (made := it.makes) is not None:
        fed = _with_hits(made.element, made.hits, rulebook)
        yield f"{fed} can spread from it, even when none is left"
    elif it.counts_down:
        yield "It counts down after each move, and at 0 the game is lost"
    if it.yields:
        what = an(it.product) if it.product else "one"
        yield f"It yields {what} each time"
    if it.fires:
        yield f"When hit it fires {an(rulebook.charge_name(it.fires))}"


def _ending(it: Element, rulebook: Rulebook) -> Iterator[str]:
    ends = []
    if it.blast:
        side = f"{it.blast} cell{'s' * (it.blast > 1)}"
        ends.append(
            "hits the whole board" if it.blast >= WHOLE_BOARD else f"hits all within {side}"
        )
    if it.releases:
        ends.append(f"sets off {an(rulebook.charge_name(it.releases))}")
    if it.leaves is not None:
        ends.append(_leaving(it.leaves, rulebook))
    if it.gives:
        ends.append(f"gives {counted(it.gives, 'move')} (on a timed level, seconds)")
    if ends:
        yield f"When destroyed it {listed(ends)}"


def _leaving(left: Leaving, rulebook: Rulebook) -> str:
    what = some(left.element, rulebook) if left.element else "a tile"
    if left.charge:
        what = an(rulebook.charge_name(left.charge))
    if left.wanted:
        what = "something that the level still asks for"
    more = f", adding to what is there up to {counted(left.up_to, 'layer')}" * bool(left.up_to)
    return f"leaves {what}" + " in and around its place" * left.around + more
