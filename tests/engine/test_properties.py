"""What holds for every level, tried on seeded random ones."""

import json
import random
from collections import Counter

import pytest

from tilewright.engine import Cell, Game, Level, Outcome, Swap
from tilewright.engine.level import Refill

from support.audits import audit_flow, audit_pieces, moves_of, pieces
from support.oracle import Oracle
from support.random_charges import random_charged
from support.random_flows import random_flow
from support.random_levels import random_level
from support.random_rulebooks import random_game

each_sort_of_level = pytest.mark.parametrize("make", [random_level, random_game, random_flow])


@pytest.mark.parametrize("make", [random_level, random_flow])
def test_a_rejected_swap_changes_nothing(make):
    for seed in range(30):
        game, dice = Game(make(seed)), random.Random(seed)
        for _ in moves_of(game, dice):
            before, legal = game.blocks()[1].tobytes(), game.legal_swaps()
            cell = Cell(dice.randint(-1, 10), dice.randint(-1, 10))
            for other in (*cell.neighbours(), cell, Cell(cell.row + 1, cell.col + 1), Cell(99, 99)):
                if Swap(cell, other).ordered() not in legal:
                    assert not game.advance(Swap(cell, other))
            assert game.blocks()[1].tobytes() == before


@pytest.mark.parametrize("make", [random_level, random_game])
def test_the_recorded_falls_account_for_every_piece(make):
    for seed in range(25):
        level = make(seed)
        for move in moves_of(Game(level), random.Random(seed)):
            for wave in move.waves[:12]:
                audit_pieces(level, wave)


@each_sort_of_level
def test_the_recorded_events_account_for_every_change_before_the_fall(make):
    for seed in range(25):
        level = make(seed)
        for move in moves_of(Game(level), random.Random(seed)):
            before = move.swapped
            for wave in move.waves[:12]:
                if move.conveyed and move.conveyed.after_waves == wave.number - 1:
                    assert move.conveyed.before == before
                    before = move.conveyed.after
                hits = {one.order(): one.hits for one in before.placed}
                hits |= {each.placed.order(): each.left for each in wave.damage}
                hits |= {one.order(): one.hits for one in wave.spawned}
                after = wave.after_clear
                assert {one.order(): one.hits for one in after.placed} == {
                    where: left for where, left in hits.items() if left
                }
                filled = {one.cell for one in wave.spawned if level.rulebook[one.element].fills}
                was, now = ({c for c in level.cells() if at[c].isalpha()} for at in (before, after))
                assert now == (was - wave.cleared | wave.left_tiles) - filled
                before = wave.after


@each_sort_of_level
def test_a_restored_game_continues_identically(make):
    for seed in range(15):
        level = make(seed)
        reloaded = Game(level)
        for move in moves_of(Game(level), random.Random(seed)):
            reloaded = Game.restore(level, json.loads(json.dumps(reloaded.save())))
            again = reloaded.play(move.swap)
            restored = Game.restore(level, reloaded.save())
            assert restored.save() == reloaded.save()
            assert restored.key() == reloaded.key() or move.outcome is not Outcome.PLAYING
            assert (again.end, again.outcome, again.moves_left) == (
                move.end,
                move.outcome,
                move.moves_left,
            )


@each_sort_of_level
def test_a_copy_and_an_unrecorded_move_play_as_the_original_does(make):
    for seed in range(20):
        game = Game(make(seed))
        twin, untouched, start = game.copy(), game.copy(), game.save()
        for move in moves_of(game, random.Random(seed)):
            assert twin.advance(move.swap)
            assert twin.save() == game.save()
        assert untouched.save() == start


def test_a_game_with_any_charges_is_recorded_in_full_and_goes_on_alike_once_restored():
    for seed in range(6):
        level = random_charged(seed, moves=5)
        reloaded = Game(level)
        for move in moves_of(Game(level), random.Random(seed)):
            reloaded = Game.restore(level, json.loads(json.dumps(reloaded.save())))
            assert reloaded.advance(move.swap)
            assert (reloaded.position, reloaded.moves_left) == (move.end, move.moves_left)
            for wave in move.waves[:4]:
                audit_pieces(level, wave)


def test_pieces_keep_to_their_ways_and_dispensers_to_their_limits():
    seen = Counter()
    for seed in range(60):
        seen += audit_flow(Game(random_flow(seed)), random.Random(seed), most_waves=12)
    assert all(
        seen[it] > 5 for it in ("portal", "slid beside a wall", "gave its total", "at its most")
    )


def test_a_deal_keeps_painted_cells_and_opens_without_a_run():
    playable = 0
    for seed in range(150):
        level = random_level(seed, sides=(4, 12))
        game = Game(level)
        for cell in level.cells():
            dealt = level[cell] == "?"
            assert game.dealt[cell] in (level.kinds if dealt else level[cell])
            assert not dealt or level.refill.weight(game.dealt[cell]) > 0
        assert game.dealt.charges == level.charges
        assert not Oracle(level, 0, game.dealt).runs()
        playable += bool(game.dealt_swaps)
    assert playable > 145


def test_a_deal_follows_the_seed_and_the_weights():
    level = Level(("?" * 16,) * 16, 1, kinds="ROYGBPTV", refill=Refill(weights={"R": 0.25}))
    boards = [Game(level, seed).position.board for seed in range(40)]
    assert len(set(boards)) == 40
    assert boards[7] == Game(level, 7).position.board
    counts = Counter("".join(row for board in boards for row in board))
    assert counts["R"] / counts["G"] == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize(("make", "levels"), [(random_game, 150), (random_flow, 45)])
def test_a_reshuffle_keeps_every_piece_with_what_it_carries_and_all_else_in_place(make, levels):
    reshuffles = 0
    for seed in range(levels):
        level = make(seed, sides=(4, 6))
        for move in moves_of(Game(level), random.Random(seed)):
            if move.reshuffled:
                reshuffles += 1
                dead, new = (
                    sorted(map(repr, pieces(level, at).values())) for at in (move.settled, move.end)
                )
                assert dead == new
                fixed = [
                    [one for one in at.placed if not level.rulebook[one.element].moves]
                    for at in (move.settled, move.end)
                ]
                assert fixed[0] == fixed[1]
                oracle = Oracle(level, 0, move.end)
                assert oracle.legal_swaps() and not oracle.runs()
    assert reshuffles > levels // 3
