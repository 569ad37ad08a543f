"""The resolver against the slow second reading, on seeded random levels and rulebooks."""

import re
from collections import Counter

import pytest

from tilewright.engine import Outcome
from tilewright.engine.charge import Call
from tilewright.engine.elements import Cause
from tilewright.engine.grid import Direction
from tilewright.engine.presets import PRESETS
from tilewright.levels import validate
from tilewright.levels.catalogue import templates

from support.comparing import WAVES_COMPARED, compare
from support.random_charges import random_charged, random_preset
from support.random_flows import random_flow
from support.random_levels import random_level
from support.random_rulebooks import changed_classic, random_game
from support.random_twists import random_twisted

RARE_FLOWS = 65, 93, 95, 105, 164, 179, 227, 245  # seeds with what the first few dozen lack
CHARGED = 10, 29, 35, 64, 93, 102, 129, 136, 146  # seeds that between them meet all of CHARGES
TWISTED = 15, 19, 22, 23, 36, 42, 45, 53, 69, 94, 124, 140  # and all of TWISTS


def happenings(level, move):
    falls = [fall for wave in move.waves for fall in wave.falls]
    hit = [level.rulebook[each.placed.element] for wave in move.waves for each in wave.damage]
    return {
        "slide": any(fall.path[0].col != fall.path[-1].col for fall in falls),
        "delivery": any(fall.delivered for fall in falls),
        "cover": any(element.layer == "cover" for element in hit),
        "spread": bool(move.spawned),
        "reshuffle": move.reshuffled,
    }


def traits_at_work(level, move, causes):
    hit = [level.rulebook[each.placed.element] for wave in move.waves for each in wave.damage]
    spawned = [level.rulebook[each.element] for wave in move.waves for each in wave.spawned]
    return {
        **{cause: cause in causes for cause in Cause if cause is not Cause.CLEAR_BESIDE},
        **{
            trait: any(getattr(element, trait) for element in hit)
            for trait in ("big", "by_kind", "yields", "shields", "stops_beams", "counts_down")
        },
        "went off": any(blast.element for wave in move.waves for blast in wave.blasts),
        "extended": any(element.extends for element in spawned),
        "left an element": any(not element.extends for element in spawned),
        "left a tile": any(wave.left_tiles for wave in move.waves),
        "expired": move.outcome is Outcome.EXPIRED,
    }


def test_every_wave_agrees_on_classic_levels():
    seen = Counter()
    for seed in range(80):
        level = random_level(seed, sides=(4, 9))
        for move, _ in compare(level):
            seen.update(happenings(level, move))
    assert min(seen.values()) >= 10, seen


def test_every_wave_agrees_under_random_rulebooks():
    seen = Counter()
    for seed in range(180):
        level = random_game(seed, sides=(5, 8), moves=8)
        for move, causes in compare(level):
            seen.update(happenings(level, move) | traits_at_work(level, move, causes))
    assert min(seen.values()) >= 3, seen


FLOW = """slide, a wall stopped a slide, a slide could have led back, portal, waited at a portal,
streams met, drawn past an obstacle, a core entered, redrawn, dispensers took turns, keep, every,
chance, most on the board, most in a wave, total, dispensed a piece, dispensed a mark,
dispensed a cover, dispensed a charge, a new countdown was spared, conveyed a block,
conveyed a cover, a belt waited, shape_beside hurt a wall, beam hurt a wall, burst hurt a wall,
prism hurt a wall, a wall stopped a beam, a wall stopped spreading"""


def flow_at_work(level, move):
    falls = [fall for wave in move.waves[:WAVES_COMPARED] for fall in wave.falls]
    rules, carried = level.rules, move.conveyed
    return {
        **{f"fall {way}": rules.fall == way for way in ("slide", "rest", "through")},
        **{f"gravity {way}": level.flow.gravity is way for way in Direction},
        "holes stop pieces": rules.holes == "rest",
        "settled opening": rules.opening == "settled",
        "cargo left by a listed exit": any(
            fall.delivered and fall.path[-1] not in level.routes.default_exits for fall in falls
        ),
        "waves resumed": bool(carried) and len(move.waves) > carried.after_waves,
        "waves did not resume": bool(carried) and len(move.waves) == carried.after_waves,
        "a wall broke": any(
            each.placed.side and not each.left for wave in move.waves for each in wave.damage
        ),
        "a queue ran out": move.outcome is Outcome.QUEUE_EMPTY,
    }


def test_every_wave_agrees_on_random_flows():
    seen = Counter(dict.fromkeys(re.split(r",\s", FLOW), 0))
    for seed in [*range(42), *RARE_FLOWS]:
        level = random_flow(seed, moves=6)
        for move, met in compare(level):
            seen.update({name: name in met for name in seen} | flow_at_work(level, move))
    assert min(seen.values()) >= 2, seen


CHARGES = """a tap, fired by a swap, a pair, a pair with a tile, fizzled,
a random keeper, earned by three, earned by five, earned by square, aimed across,
aimed swap, sought by line 1, sought by line 2, sought by line 3, sought by line 4,
sought by line 5, a booster, clear_beside, let past, spread to a side, took what is not plain,
cleared while sliding, no_third, no_repeats, rising, a supply was dealt, an exit waited"""


def charges_at_work(move):
    waves = move.waves[:WAVES_COMPARED]
    blasts = [blast for wave in waves for blast in wave.blasts]
    return {
        **{call: any(it.called and it.effect.calls is call for it in blasts) for call in Call},
        "turned": any(it.turned and not it.effect.waits for it in blasts),
        "waited": any(it.turned and it.effect.waits for it in blasts),
        "carried": any(it.flights and it.effect.carries for it in blasts),
        "went off again": any(it.again for it in blasts),
        "an element's seekers": any(it.element and it.flights for it in blasts),
        "a bonus of charges": any(each.charges for each in move.bonus),
        "gained": bool(move.gained),
    }


def test_every_wave_agrees_on_random_charges():
    seen = Counter(dict.fromkeys(re.split(r",\s", CHARGES), 0))
    for seed in CHARGED:
        level = random_charged(seed, moves=5)
        assert not validate(level)
        for move, met in compare(level):
            seen.update({name: name in met for name in seen} | charges_at_work(move))
    assert min(seen.values()) >= 1, seen


TWISTS = """hit by several blows, hit apart, destroyed apart, not hurt from beside on a tile,
a floor was shielded, acted under a shield, a maker restarted, made in turn, the level's own makes,
fed, fed more than one hit, released, counted as another, a charge counted as another,
added to a floor, left a wanted kind, left a wanted charge, left a wanted element, came as its twin,
wrapped, wrapped a supply, a supply restarted, dispensed at random, kept out of a portal's exit,
a wall beside a hole, a floor under a permanent block, grew back, fully grown,
a big one grew back, kept from growing back, a hit put off growing back"""


def test_every_wave_agrees_on_random_twists():
    seen = Counter(dict.fromkeys(re.split(r",\s", TWISTS), 0))
    for seed in TWISTED:
        level = random_twisted(seed, moves=5)
        assert not validate(level)
        for _, met in compare(level):
            seen.update(met & seen.keys())
    assert min(seen.values()) >= 2, seen


@pytest.mark.parametrize("preset", list(PRESETS)[1:])
def test_every_wave_agrees_under_each_preset(preset):
    assert sum(len(list(compare(random_preset(seed, preset, moves=5)))) for seed in range(3)) > 5


def test_every_wave_agrees_when_the_classic_elements_are_changed():
    levels = (level for level in map(changed_classic, range(30)) if not validate(level))
    assert sum(len(list(compare(level))) for level in levels) > 80


@pytest.mark.parametrize("template", templates(), ids=lambda template: template.name)
def test_every_wave_agrees_on_the_catalogue(template):
    assert len(list(compare(template.example))) > 1


def test_the_largest_boards_and_rulebooks_agree_too():
    moves = []
    for seed in range(4):
        moves += compare(random_level(seed, sides=(15, 16), kinds=(6, 8), moves=4))
        moves += compare(random_game(seed, sides=(15, 16), moves=3, elements=18))
    moves += compare(random_flow(2, sides=(16, 16), moves=2))
    assert len(moves) > 16
