"""The resolver against the slow second reading, on seeded random levels and rulebooks."""

import random
import re
from collections import Counter

import pytest

from tilewright.engine import Game, Outcome
from tilewright.engine.elements import Cause
from tilewright.engine.events import SpentQueue
from tilewright.engine.grid import Direction
from tilewright.levels import validate
from tilewright.levels.catalogue import templates

from support.oracle import Oracle
from support.oracle.board import view_of
from support.oracle.ways import number
from support.random_flows import random_flow
from support.random_levels import random_level
from support.random_rulebooks import changed_classic, random_game

WAVES_COMPARED = 12  # some rulebooks run away on every move
RARE_FLOWS = 65, 93, 95, 105, 164, 227, 245  # seeds with what the first few dozen lack


def compare_waves(waves, oracle):
    """Says whether there were few enough to compare them all."""
    compared = waves[:WAVES_COMPARED]
    assert [view_of(wave.after) for wave in compared if wave.finished] == oracle.waves
    assert (oracle.outcome == "runaway") == (len(waves) > WAVES_COMPARED)
    for wave, journeys in zip(compared, oracle.journeys, strict=False):
        if not oracle.level.falls_straight:
            assert Counter(map(way_of, wave.falls)) == Counter(map(way_of, journeys))
    return oracle.outcome != "runaway"


def way_of(fall):
    return tuple(fall.path), tuple(fall.beats), fall.spawn, fall.supply, fall.delivered


def compare_end(game, oracle, reshuffled):
    dead = oracle.outcome == "playing" and not oracle.legal_swaps()
    assert dead == (reshuffled or game.outcome is Outcome.STUCK)
    assert dead or game.outcome == oracle.outcome
    if spent := game.spent_queue:
        first = min(oracle.run_out, key=number)
        named = None if oracle.ways.is_top(first) else first
        assert spent == SpentQueue(first.col, oracle.wave, named)
    assert reshuffled or view_of(game.position) == oracle.view()
    oracle.adopt(game.position)


def compare(level):
    """Yields each move once it has been found to agree, with all that the oracle met in it."""
    game, dice = Game(level), random.Random(level.seed)
    oracle = Oracle(level, game.seed, (game.opening.before if game.opening else game.position))
    if game.opening:
        oracle.open(WAVES_COMPARED)
        if not compare_waves(game.opening.waves, oracle):
            return
        compare_end(game, oracle, game.reshuffled_at_start)
    while game.outcome is Outcome.PLAYING:
        assert game.legal_swaps() == oracle.legal_swaps()
        swap = dice.choice(game.legal_swaps())
        move = game.play(swap)
        oracle.play(swap, WAVES_COMPARED)
        if not compare_waves(move.waves, oracle):
            return
        step = move.conveyed
        assert (step and (step.after_waves, step.steps, view_of(step.after))) == oracle.conveyed
        assert view_of(move.settled) == oracle.view()
        compare_end(game, oracle, move.reshuffled)
        yield move, oracle.met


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
        **{cause: cause in causes for cause in Cause},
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
    for seed in range(220):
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
