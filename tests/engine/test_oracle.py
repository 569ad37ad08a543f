"""The resolver against the slow second reading, on seeded random levels and rulebooks."""

import random
from collections import Counter

import pytest

from tilewright.engine import Game, Outcome
from tilewright.engine.elements import Cause
from tilewright.levels import validate
from tilewright.levels.catalogue import templates

from support.oracle import Oracle
from support.oracle.board import view_of
from support.random_levels import random_level
from support.random_rulebooks import changed_classic, random_game

WAVES_COMPARED = 12  # some rulebooks run away on every move


def compare(level):
    """Yields each move once it has been found to agree, with the causes that hurt in it."""
    game, dice = Game(level), random.Random(level.seed)
    oracle = Oracle(level, game.seed, game.position)
    while game.outcome is Outcome.PLAYING:
        assert game.legal_swaps() == oracle.legal_swaps()
        swap = dice.choice(game.legal_swaps())
        move = game.play(swap)
        finished = [view_of(wave.after) for wave in move.waves[:WAVES_COMPARED] if wave.finished]
        assert finished == oracle.play(swap, WAVES_COMPARED)
        assert (oracle.outcome == "runaway") == (len(move.waves) > WAVES_COMPARED)
        if oracle.outcome == "runaway":
            return
        assert view_of(move.settled) == oracle.view()
        dead = oracle.outcome == "playing" and not oracle.legal_swaps()
        assert dead == (move.reshuffled or move.outcome is Outcome.STUCK)
        assert dead or move.outcome == oracle.outcome
        oracle.adopt(move.end)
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
    for seed in range(150):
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
    assert len(moves) > 16
