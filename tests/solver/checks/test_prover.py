import random
from collections import Counter
from dataclasses import replace

import pytest

from tilewright.engine import Game, Level, Outcome, Swap
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Objective, Refill
from tilewright.engine.placing import place
from tilewright.levels.catalogue import catalogue
from tilewright.solver.checks import prover
from tilewright.solver.checks.prover import prove
from tilewright.solver.watch import Cancelled, Watch

from support.conservatory import conservatory
from support.oracle import Oracle
from support.random_rulebooks import random_game


def puzzle(seed, side=4, moves=3):
    dice = random.Random(seed)
    dealt = Level(("?" * side,) * side, dice.randint(1, moves), kinds="RGBY")
    queues = {col: "".join(dice.choices("RGBY", k=dice.randint(2, 9))) for col in range(side)}
    return replace(
        dealt,
        board=Game(dealt, seed).position.board,
        refill=Refill(queues, "stop"),
        objectives=(Objective(Goal.COLLECT, dice.randint(3, 9), "R"),),
    )


def brute_force(level, route=()):
    """Each whole route and its end, by the slow reading of the rules. A dead board ends one."""
    oracle = Oracle(level, level.seed, Game(level).position)
    for swap in route:
        oracle.play(swap)
    swaps = oracle.legal_swaps() if oracle.outcome == "playing" else []
    if not swaps:
        yield route, Outcome(oracle.outcome)
    for swap in swaps:
        yield from brute_force(level, (*route, swap))


def test_of_the_conservatorys_four_swaps_one_wins_one_loses_and_two_run_out():
    proof = prove(conservatory())
    assert (proof.verdict, proof.fewest_moves, proof.unique) == ("winnable", 1, True)
    assert proof.routes == ((Swap.parse("r3c3-r3c4"),),)
    assert proof.endings == {Outcome.WON: 1, Outcome.LOST: 1, Outcome.QUEUE_EMPTY: 2}
    assert [each.queue.column + 1 for each in proof.spent] == [4, 4]


def test_seven_leaves_are_proved_out_of_reach():
    proof = prove(conservatory(leaves=7))
    assert (proof.verdict, proof.fewest_moves, proof.routes) == ("unwinnable", None, ())


def test_it_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr(prover, "_MOST_GAMES_KEPT", 3)  # so that replaying is tested too
    verdicts = Counter()
    for seed in range(40):
        level = puzzle(seed)
        proof, ends = prove(level), list(brute_force(level))
        wins = [route for route, outcome in ends if outcome is Outcome.WON]
        spent = [route for route, outcome in ends if outcome is Outcome.QUEUE_EMPTY]
        assert sorted(proof.routes) == sorted(wins), seed
        assert sorted(each.route for each in proof.spent) == sorted(spent), seed
        if any(outcome is Outcome.PLAYING for _, outcome in ends):
            assert proof.verdict == "unknown", seed
        else:
            assert proof.verdict == ("winnable" if wins else "unwinnable"), seed
            assert proof.endings == Counter(outcome for _, outcome in ends), seed
            assert proof.fewest_moves == min(map(len, wins), default=None), seed
            assert proof.unique == (len(wins) == 1), seed
        verdicts[proof.verdict] += 1
    assert len(verdicts) == 3


def test_under_its_limit_it_does_not_know():
    assert prove(conservatory(leaves=7), nodes=4).verdict == "unwinnable"
    proof = prove(conservatory(leaves=7), nodes=3)
    assert (proof.verdict, proof.unique, proof.nodes) == ("unknown", None, 3)


def test_where_chance_enters_it_does_not_know_but_keeps_the_sure_win():
    level = conservatory()
    proof = prove(replace(level, refill=replace(level.refill, then="random")))
    assert (proof.verdict, proof.fewest_moves, proof.by_chance) == ("unknown", None, 2)
    assert proof.routes == prove(level).routes


@pytest.mark.parametrize("board", [["?TTV", "TGRR", "RRVR", "VGTG"], ["RGT", "GTR", "TRG"]])
def test_a_dealt_or_reshuffled_opening_is_unknown(board):
    assert prove(conservatory(board=board, route=[])).verdict == "unknown"


def test_routes_past_the_listing_are_still_counted(monkeypatch):
    level = replace(puzzle(1), moves=2, objectives=(Objective(Goal.SCORE, 1),))
    monkeypatch.setattr(prover, "MOST_LISTED", 1)
    proof = prove(level)
    assert (len(proof.routes), proof.unique) == (1, False)
    assert proof.endings[Outcome.WON] == sum(end is Outcome.WON for _, end in brute_force(level))


def test_it_can_be_cancelled():
    watch = Watch()
    watch.cancel()
    with pytest.raises(Cancelled):
        prove(conservatory(), watch=watch)


def every_route(game, route=()):
    """As the prover must find them, but with no two positions taken for one."""
    if game.used_chance or game.outcome is not Outcome.PLAYING:
        yield route, None if game.used_chance else game.outcome
        return
    for swap in game.legal_swaps():
        after = game.copy()
        after.advance(swap)
        yield from every_route(after, (*route, swap))


def test_under_any_rulebook_it_counts_every_route_and_its_wins_hold_on_any_seed():
    seen = Counter()
    for seed in range(120):
        dealt, dice = random_game(seed, sides=(4, 5), moves=3), random.Random(seed)
        queues = {col: "".join(dice.choices(dealt.kinds, k=12)) for col in range(dealt.cols)}
        level = replace(
            dealt,
            board=Game(dealt, seed).dealt.board,
            refill=Refill(queues, "stop"),
            objectives=(Objective(Goal.SCORE, 500),),
        )
        if Game(level).reshuffled_at_start or not Game(level).legal_swaps():
            continue
        proof, ends = prove(level), Counter(end for _, end in every_route(Game(level)))
        assert (proof.by_chance, proof.endings) == (ends.pop(None, 0), ends), seed
        for route in proof.routes[:5]:
            game = Game(level, seed + 1)
            assert all(map(game.advance, route)) and game.outcome is Outcome.WON, seed
        seen.update([proof.verdict, *ends])
    assert min(seen[each] for each in ("winnable", "unknown", Outcome.EXPIRED)) > 0, seen


def test_a_countdown_ends_the_routes_that_do_not_win_first():
    def timed(level):
        return place(replace(level, rulebook=catalogue(), moves=5), Placed("timer", Cell(3, 0)))

    # Its one move left runs out on the very move that wins.
    proof = prove(timed(conservatory()))
    assert (proof.fewest_moves, proof.endings[Outcome.EXPIRED]) == (1, 1)
    assert "1 loses to a countdown" in proof.summary
    assert prove(timed(conservatory(leaves=7))).verdict == "unwinnable"
