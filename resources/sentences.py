"""What an element, a charge or a table of a rulebook does, in plain words, read off its data."""

from collections.abc import Iterator, Sequence

from tilewright.engine.charge import (
    WHOLE_BOARD,
    Aim,
    Call,
    ChargeSort,
    Earning,
    Effect,
    Keeper,
    Pair,
    Reward,
    Shape,
    Trigger,
)
from tilewright.engine.elements import (
    BLASTS,
    Cause,
    Element,
    Grip,
    Habit,
    Layer,
    Prey,
    plural_of,
)
from tilewright.engine.objectives import CHARGE_GOALS, Goal, Objective
from tilewright.engine.palette import look_of
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.engine.scoring import MAX_MULTIPLIER, EndBonus, Multiplier, Scoring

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
SHAPE_NAMES = {
    Shape.THREE: "three in a line",
    Shape.FOUR: "four in a line",
    Shape.FIVE: "five in a line",
    Shape.CROSS: "an L or a T",
    Shape.SQUARE: "a 2x2 square",
}
AIMS = {Aim.ALONG: "along the run", Aim.ACROSS: "across the run", Aim.SWAP: "along the swap"}
PREY = {Prey.PLAIN: "a tile", Prey.BARE: "a tile with no floor", Prey.ANY: "any loose piece"}
_TRIGGERS = {Trigger.CLEARED: "cleared", Trigger.SWAP: "swapped", Trigger.TAP: "tapped"}
_PLACES = {Cause.SHAPE_ON: "on", Cause.SHAPE_BESIDE: "beside"}


def explain(element: Element, rulebook: Rulebook) -> str:
    """A few sentences. It also takes an element that is half made, or contradicts itself."""
    parts = [_being(element), *_hurting(element, rulebook), *_acting(element, rulebook)]
    if element.hit_points or element.points:
        gone = "delivered" if element.cargo else "destroyed"
        scores = [f"{element.hit_points:,} for a hit"] * bool(element.hit_points)
        scores += [f"{element.points:,} when {gone}"] * bool(element.points)
        parts.append(f"It scores {listed(scores)}")
    return _sentences(parts)


def describe_effect(effect: Effect, rulebook: Rulebook, kind: str = "one kind") -> str:
    """Words that follow "it": "hits its row". `kind` says which kind it calls, if it calls one."""
    hit, then = _areas(effect), []
    if effect.calls is not None:
        called = _called(effect, kind)
        if effect.turns:
            into = listed([plural_of(name) for name in _names(effect.turns, rulebook)], "or")
            then.append(f"turns {called} into {into}, which {'stay' if effect.waits else 'fire'}")
        else:
            hit.append(called)
    if effect.seekers:
        sent = f"sends {_counted(effect.seekers, 'seeker')} to what the level needs"
        if effect.carries is not None:
            load = an(rulebook.charge_name(effect.carries))
            sent += f", {'each ' * (effect.seekers > 1)}with {load}"
        then.append(sent)
    does = ", and ".join([f"hits {listed(hit)}"] * bool(hit) + then)
    if not does:
        return "does nothing"
    does += ", without firing other charges" * effect.quiet
    return does + ", then falls and does so again" * effect.again


def explain_charge(charge: ChargeSort, rulebook: Rulebook) -> str:
    """A few sentences, the first of which say what it is and does."""
    parts = ["A charge that a tile carries" if charge.has_kind else "A piece with no kind"]
    ways = [word for trigger, word in _TRIGGERS.items() if trigger in charge.fired_by]
    kind = "its kind" if charge.has_kind else "the commonest kind"
    if Trigger.SWAP in charge.fired_by:
        kind = f"the kind that it is swapped with, or else of {kind}"
    does = describe_effect(charge.effect, rulebook, kind)
    if ways:
        parts.append(f"When {listed(ways, 'or')} it {does}")
    else:
        parts.append(f"It goes off only when swapped with a charge, and then {does}")
    if (pair := rulebook.pair(charge.id, None)) is not None:
        parts.append(f"Swapped with a tile, it {_pair_does(pair, rulebook)}")
    parts += ["Blasts spare it"] * charge.spared
    return _sentences(parts)


def explain_pair(pair: Pair, rulebook: Rulebook) -> str:
    """ "A prism swapped with a tile hits every tile of that tile's kind."."""
    first = an(rulebook.charge_name(pair.first))
    second = "a tile" if pair.second is None else an(rulebook.charge_name(pair.second))
    second = "another" if pair.first == pair.second else second
    return _sentences([f"{first} swapped with {second} {_pair_does(pair, rulebook)}"])


def explain_reward(reward: Reward, rulebook: Rulebook) -> str:
    """ "Four in a line earns a beam that points along the run."."""
    does = [f"scores {reward.points:,}"] * bool(reward.points)
    if reward.earns is not None:
        turns = len(rulebook.with_twin(reward.earns)) > 1
        name = an(rulebook.family_name(reward.earns))
        does.append(f"earns {name}" + f" that points {AIMS[reward.aim]}" * turns)
    return _sentences([f"{SHAPE_NAMES[reward.shape]} {listed(does) or 'earns nothing'}"])


def explain_earning(earning: Earning) -> str:
    keeper = "the middle one" if earning.keeper is Keeper.MIDDLE else "one at random"
    parts = [f"The swapped tile keeps the charge, or else {keeper}"]
    parts += ["It also counts as cleared"] * earning.keeper_cleared
    parts += ["Only one shape earns in a wave"] * earning.once_a_wave
    parts += ["From a shape with a charge in it, none earns in that wave"] * earning.fizzles
    return _sentences(parts)


def explain_scoring(scoring: Scoring) -> str:
    rates = {
        "a tile in a shape": scoring.tile,
        "a tile that is blasted": scoring.blasted,
        "each tile of a run after its second": scoring.run,
        "earning a charge": scoring.earned,
        "firing a charge": scoring.fired,
    }
    scored = [f"{points:,} for {what}" for what, points in rates.items() if points]
    parts = [f"A game scores {listed(scored)}" if scored else "Only shapes and elements score"]
    most = f", up to {scoring.most:,}" * (scoring.most < MAX_MULTIPLIER)
    if scoring.multiplier is Multiplier.WAVE:
        whose = "Shapes' points" if scoring.shapes_only else "Points"
        parts.append(f"{whose} are multiplied by the wave's number{most}")
    elif scoring.multiplier is Multiplier.RUN:
        parts.append(f"A run's points are multiplied by its number in the move{most}")
    parts += ["A tile with a charge is not collected"] * (not scoring.collects_charged)
    return _sentences(parts)


def explain_bonus(bonus: EndBonus | None, rulebook: Rulebook) -> str:
    if bonus is None:
        return "Moves left at the end give nothing."
    does = [f"scores {bonus.points:,}"] * bool(bonus.points)
    if bonus.charges:
        does.append(f"fires {listed([an(it) for it in _names(bonus.charges, rulebook)], 'or')}")
    counts = "stars and for a score that is needed to win" if bonus.wins else "stars only"
    return f"Each move left at the end {listed(does) or 'gives nothing'}. That counts for {counts}."


def explain_game(rulebook: Rulebook) -> str:
    """What sets it apart, besides what its shapes earn."""
    earned = {each.earns for each in rulebook.shapes if each.earns}
    sorts = [each for each in rulebook.charges.values() if each.id in earned]
    parts = ["No shape earns a charge"] * (not sorts)
    if alone := [plural_of(rulebook.family_name(it.id)) for it in sorts if not it.has_kind]:
        parts.append(f"{listed(alone)} have no kind")
    parts += ["A tap fires a charge"] * any(Trigger.TAP in it.fired_by for it in sorts)
    for it in (each for each in sorts if each.effect.again):
        parts.append(f"{an(it.called())} goes off twice")
    if sorts:
        parts.append(f"Two swapped charges {'combine' if rulebook.pairs else 'both go off'}")
    if rulebook.bonus is not None:
        parts.append(f"Moves left become {'charges' if rulebook.bonus.charges else 'points'}")
    painted = rulebook.charges.keys() - CLASSIC.charges.keys() - earned
    more = [it.called() for it in rulebook.charges.values() if it.id in painted]
    more += [it.called() for it in PRESETS[rulebook.preset] if it.id not in CLASSIC]
    return _sentences(parts + [f"It also has {listed(more)}"] * bool(more))


def preset_name(rulebook: Rulebook) -> str:
    """The game that it started from: "Candy Kit"."""
    return rulebook.preset.replace("-", " ").title()


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some(element: str | None, rulebook: Rulebook, count: int = 1) -> str:
    """ "an egg", "3 eggs", or "jelly", which is not counted in ones."""
    if element is None or element not in rulebook:
        return "something"
    one, many = rulebook[element].called(), rulebook[element].called(2)
    if count > 1:
        return f"{count:,} {many}"
    return one if one == many else an(one)


def reached(count: Objective, rulebook: Rulebook) -> str:
    """ "20 red hexagon tiles are cleared"."""
    number = count.count or 1
    if count.measure is Goal.COLLECT:
        kind = count.kind or ""
        return f"{number:,} {look_of(kind, rulebook.kinds.get(kind)).name} tiles are cleared"
    if count.measure is Goal.SCORE:
        return f"the score reaches {number:,}"
    verb = "is" if number == 1 else "are"
    if count.measure in CHARGE_GOALS:
        done = {Goal.PAIRS: "swapped", Goal.FIRED: "fired"}.get(count.measure, "earned")
        return f"{_counted(number, rulebook.counted_name(count))} {verb} {done}"
    return f"{some(count.subject, rulebook, number)} {verb} {DONE[count.measure]}"


def an(name: str) -> str:
    return f"{'an' if name[:1].lower() in tuple('aeiou') else 'a'} {name}"


def _counted(count: int, name: str) -> str:
    return an(name) if count == 1 else f"{count:,} {plural_of(name)}"


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(f"{part[:1].upper()}{part[1:]}." for part in parts)


def _names(charges: Sequence[str], rulebook: Rulebook) -> list[str]:
    """A charge and its twin go by one name, where both are among them."""
    names = (
        rulebook.family_name(it) if set(rulebook.with_twin(it)) <= set(charges) else None
        for it in charges
    )
    own = map(rulebook.charge_name, charges)
    return list(dict.fromkeys(family or name for family, name in zip(names, own, strict=True)))


def _areas(effect: Effect) -> list[str]:
    if effect.square >= WHOLE_BOARD:
        return ["the whole board"]
    lines = (effect.rows, "row"), (effect.columns, "column")
    areas = [f"its {line}" if n == 1 else f"{n} {line}s" for n, line in lines if n]
    side = 2 * effect.square + 1
    areas += [f"the {side}x{side} around it"] * bool(effect.square)
    if effect.diamond:
        near = effect.diamond == 1
        areas.append("its four neighbours" if near else f"all within {effect.diamond} steps")
    return areas


def _called(effect: Effect, kind: str) -> str:
    if effect.calls is Call.KIND:
        return f"every tile of {kind}"
    if effect.calls is Call.ALL:
        return "every tile"
    tiles = _counted(effect.count, "tile")
    if effect.calls is Call.RANDOM:
        return f"{tiles} at random"
    return f"{tiles if effect.count else 'every tile'} in its path"


def _pair_does(pair: Pair, rulebook: Rulebook) -> str:
    kind = "that tile's kind"
    if pair.second is not None:
        kinded = [it for it in (pair.second, pair.first) if not rulebook.kindless(it)]
        kind = f"the {rulebook.charge_name(kinded[0])}'s kind" if kinded else "the commonest kind"
    return describe_effect(pair.effect, rulebook, kind)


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
    does += ["lets no hit through"] * it.shields + ["stops beams"] * it.stops_beams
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
        yield f"It {hits} {listed(causes, 'or')}"
    if past := _strikes(it.lets_past):
        yield f"The hit of {listed(past, 'or')} goes on to what is under it"
    if Cause.COUNT in it.hurt_by and it.until is not None:
        yield f"It goes once {reached(it.until, rulebook)}"
    if Cause.BARE in it.hurt_by:
        yield "It is freed once no floor or block lies on it"


def _acting(it: Element, rulebook: Rulebook) -> Iterator[str]:
    if it.after_move is Habit.SPREADS:
        moves = "a move" if it.every == 1 else f"{it.every} moves"
        hurt = "hurt" if it.checked_by_blasts else "hurt by a shape"
        sides = f", trying {listed(it.spreads_to, 'then')}" * bool(it.spreads_to)
        prey = f"{PREY[it.takes]} beside it{sides}"
        yield f"After {moves} in which none is {hurt}, it spreads to {prey}"
    elif it.after_move is Habit.MAKES and (made := it.makes) is not None:
        when = "After each move" if it.every == 1 else f"Every {it.every} moves"
        tiles = "a tile" if made.amount == 1 else "tiles"
        near = "beside it" if made.reach == 1 else f"up to {made.reach} steps away"
        yield f"{when} it puts {some(made.element, rulebook, made.amount)} on {tiles} {near}"
    elif it.counts_down:
        yield "It counts down after each move, and at 0 the game is lost"
    if it.yields:
        what = an(it.product) if it.product else "one"
        yield f"It yields {what} each time"
    if it.fires:
        yield f"When hit it fires {an(rulebook.charge_name(it.fires))}"
    ends = []
    if it.blast:
        side = f"{it.blast} cell{'s' * (it.blast > 1)}"
        ends.append(
            "hits the whole board" if it.blast >= WHOLE_BOARD else f"hits all within {side}"
        )
    if (left := it.leaves) is not None:
        what = some(left.element, rulebook) if left.element else "a tile"
        if left.charge:
            what = an(rulebook.charge_name(left.charge))
        ends.append(f"leaves {what}" + " in and around its place" * left.around)
    if it.gives:
        ends.append(f"gives {_counted(it.gives, 'move')} (on a timed level, seconds)")
    if ends:
        yield f"When destroyed it {listed(ends)}"
