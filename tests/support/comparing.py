"""A level played at random by the resolver and by the oracle, which have to agree."""

import random
from collections import Counter
from dataclasses import replace

from tilewright.engine import Game, Outcome
from tilewright.engine.events import SpentQueue

from .audits import moves_of
from .oracle import Oracle
from .oracle.board import view_of
from .oracle.ways import number

WAVES_COMPARED = 12  # some rulebooks run away on every move


def compare(level, seed=None):
    """Yields each move once it has been found to agree, with all that the oracle met in it."""
    game, dice = Game(level, seed), random.Random(level.seed)
    dealt = _plain_deal(game)
    if any(dealt[cell] == "?" and cell not in dealt.charges for cell in level.cells()):
        assert game.outcome is Outcome.STUCK
        return
    oracle = Oracle(level, game.seed, dealt)
    oracle.open(WAVES_COMPARED)
    if not _compare_waves(game.opening.waves if game.opening else (), oracle):
        return
    assert view_of(game.dealt) == oracle.view()
    _compare_end(game, oracle, game.reshuffled_at_start)
    met = oracle.met
    for move in moves_of(game, dice):
        gained = oracle.gained
        oracle.play(move.swap, WAVES_COMPARED)
        if not _compare_waves(move.waves, oracle):
            return
        step = move.conveyed
        assert (step and (step.after_waves, step.steps, view_of(step.after))) == oracle.conveyed
        rounds = [(it.after_waves, it.moves, it.charges, view_of(it.after)) for it in move.bonus]
        assert rounds == oracle.bonus
        assert sum(it.points for it in move.bonus) == oracle.bonus_points
        assert (move.gained, game.gained) == (oracle.gained - gained, oracle.gained)
        assert level.timed or move.moves_left == oracle.moves_left()
        assert view_of(move.settled) == oracle.view()
        _compare_end(game, oracle, move.reshuffled)
        yield move, oracle.met | met
        met = set()


def _plain_deal(game):
    """Before any supply or booster has been put on it."""
    level = game.level
    if level.rules.boosters or any(each.dealt for each in level.supplies):
        spawns = {cell: replace(spawn, supplies=()) for cell, spawn in level.flow.spawns.items()}
        bare = {
            "flow": replace(level.flow, spawns=spawns),
            "rules": replace(level.rules, boosters=()),
        }
        game = Game(replace(level, **bare), game.seed)
    return game.opening.before if game.opening else game.dealt


def _compare_waves(waves, oracle):
    """Says whether there were few enough to compare them all."""
    compared = waves[:WAVES_COMPARED]
    for place, (wave, strike) in enumerate(zip(compared, oracle.strikes, strict=False)):
        matched, earned, blasts, cleared = strike
        assert wave.matched == matched
        assert Counter(wave.earned) == Counter(earned)
        assert sorted(wave.blasts, key=_in_chain) == sorted(blasts, key=_in_chain)
        assert wave.cleared == cleared
        assert not wave.finished or [view_of(wave.after)] == oracle.waves[place : place + 1]
        if not oracle.level.falls_straight:
            assert Counter(map(_way, wave.falls)) == Counter(map(_way, oracle.journeys[place]))
    assert sum(wave.finished for wave in compared) == len(oracle.waves)
    assert oracle.cut_short == (len(waves) > WAVES_COMPARED)
    return not oracle.cut_short


def _in_chain(blast):
    return blast.link, blast.cell, blast.element or "", blast.charge


def _way(fall):
    return tuple(fall.path), tuple(fall.beats), fall.spawn, fall.supply, fall.delivered


def _clocks(oracle, anywhere):
    """No position shows them, and a reshuffle may move their makers."""
    ticking = (thing for thing in oracle.things() if thing.clock)
    return Counter((it.element.id, it.clock, anywhere or it.cells) for it in ticking)


def _compare_end(game, oracle, reshuffled):
    legal = oracle.legal_swaps() if oracle.outcome == "playing" else []
    dead = oracle.outcome == "playing" and not legal
    assert dead == (reshuffled or game.outcome is Outcome.STUCK)
    assert dead or game.outcome == oracle.outcome
    if spent := game.spent_queue:
        first = min(oracle.run_out, key=number)
        named = None if oracle.ways.is_top(first) else first
        assert spent == SpentQueue(first.col, oracle.wave, named)
    assert reshuffled or view_of(game.position) == oracle.view()
    clocks = _clocks(oracle, reshuffled)
    oracle.adopt(game.position)
    if game.outcome is Outcome.PLAYING and any(element.restarts for element in oracle.sorts()):
        saved = game.save().get("clocks", {})
        for thing in oracle.things():
            thing.clock = saved.get(thing.element.id, {}).get(str(thing.cells[0]), 0)
        assert _clocks(oracle, reshuffled) == clocks
    if reshuffled:
        legal = oracle.legal_swaps()
        assert legal and not oracle.any_shape()
    assert sorted(game.legal_swaps()) == (legal and oracle.allowed())
