"""What a charge or a table of a rulebook does, in plain words, read off its data."""

from collections.abc import Sequence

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
    plural_of,
)
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.engine.scoring import MAX_MULTIPLIER, EndBonus, Multiplier, Scoring
from tilewright.resources.sentences.words import an, counted, listed, sentences

SHAPE_NAMES = {
    Shape.THREE: "three in a line",
    Shape.FOUR: "four in a line",
    Shape.FIVE: "five in a line",
    Shape.CROSS: "an L or a T",
    Shape.SQUARE: "a 2x2 square",
}
AIMS = {Aim.ALONG: "along the run", Aim.ACROSS: "across the run", Aim.SWAP: "along the swap"}
_MOST_NAMED = 12
_TRIGGERS = {Trigger.CLEARED: "cleared", Trigger.SWAP: "swapped", Trigger.TAP: "tapped"}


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
        sent = f"sends {counted(effect.seekers, 'seeker')} to what the level needs"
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
    if charge.counts_as is not None:
        parts.append(f"It counts as {an(rulebook.charge_name(charge.counts_as))}")
    return sentences(parts)


def explain_pair(pair: Pair, rulebook: Rulebook) -> str:
    """ "A prism swapped with a tile hits every tile of that tile's kind."."""
    first = an(rulebook.charge_name(pair.first))
    second = "a tile" if pair.second is None else an(rulebook.charge_name(pair.second))
    second = "another" if pair.first == pair.second else second
    return sentences([f"{first} swapped with {second} {_pair_does(pair, rulebook)}"])


def explain_reward(reward: Reward, rulebook: Rulebook) -> str:
    """ "Four in a line earns a beam that points along the run."."""
    does = [f"scores {reward.points:,}"] * bool(reward.points)
    if reward.earns is not None:
        turns = len(rulebook.with_twin(reward.earns)) > 1
        name = an(rulebook.family_name(reward.earns))
        does.append(f"earns {name}" + f" that points {AIMS[reward.aim]}" * turns)
    return sentences([f"{SHAPE_NAMES[reward.shape]} {listed(does) or 'earns nothing'}"])


def explain_earning(earning: Earning) -> str:
    keeper = "the middle one" if earning.keeper is Keeper.MIDDLE else "one at random"
    parts = [f"The swapped tile keeps the charge, or else {keeper}"]
    parts += ["It also counts as cleared"] * earning.keeper_cleared
    parts += ["Only one shape earns in a wave"] * earning.once_a_wave
    parts += ["From a shape with a charge in it, none earns in that wave"] * earning.fizzles
    return sentences(parts)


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
    return sentences(parts)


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
    own = [it.called() for it in PRESETS[rulebook.preset] if it.id not in CLASSIC]
    more += own if len(own) <= _MOST_NAMED else [f"{len(own)} elements of its own"]
    return sentences(parts + [f"It also has {listed(more)}"] * bool(more))


def preset_name(rulebook: Rulebook) -> str:
    """The game that it started from: "Candy Kit"."""
    return rulebook.preset.replace("-", " ").title()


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
    tiles = counted(effect.count, "tile")
    if effect.calls is Call.RANDOM:
        return f"{tiles} at random"
    return f"{tiles if effect.count else 'every tile'} in its path"


def _pair_does(pair: Pair, rulebook: Rulebook) -> str:
    kind = "that tile's kind"
    if pair.second is not None:
        kinded = [it for it in (pair.second, pair.first) if not rulebook.kindless(it)]
        kind = f"the {rulebook.charge_name(kinded[0])}'s kind" if kinded else "the commonest kind"
    return describe_effect(pair.effect, rulebook, kind)
