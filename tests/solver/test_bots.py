import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.engine import Game, Level, Outcome, Swap
from tilewright.levels import load
from tilewright.levels.catalogue import templates
from tilewright.solver import Bot, BotSpec, hint, simulate
from tilewright.solver.bots import make_bot, next_swap, rank_swaps

from support.random_levels import random_level
from support.random_rulebooks import random_game

LEVELS = Path(__file__).parents[1] / "data" / "levels"
OWN_BOT = """
from tilewright.solver import Bot

class Keen(Bot):
    def choose(self, view):
        return min(view.legal_swaps, key=lambda swap: view.imagine(swap).position.remaining)
"""


class Dreamer(Bot):
    def choose(self, view):
        assert not view.level.refill.queues and view.level.seed == 0
        return max(view.legal_swaps, key=lambda swap: view.imagine(swap, 3).position.score)


def twins(seed):
    """Two games that look the same, with other seeds, queues and moves left."""
    level, dice = random_level(seed, sides=(6, 8), kinds=(5, 6)), random.Random(seed)
    opening = Game(level).position
    level = replace(level, board=opening.board, charges=opening.charges)
    level = replace(level, refill=replace(level.refill, worth=None))
    queues = {col: "".join(dice.choices(level.kinds + "*", k=9)) for col in range(level.cols)}
    other = replace(level, moves=1, refill=replace(level.refill, queues=queues, then="stop"))
    return Game(level, 1), Game(other, 2)


def choices_differ(bot):
    games = [twins(seed) for seed in range(40)]
    playing = [(one, other) for one, other in games if one.outcome is Outcome.PLAYING]
    assert len(playing) > 30
    return sum(next_swap(bot, one) != next_swap(bot, other) for one, other in playing)


@pytest.mark.parametrize("bot", ["solver", BotSpec("mcts", rollouts=24), Dreamer()])
def test_the_real_generator_and_queues_never_change_a_blind_choice(bot):
    assert choices_differ(bot) == 0


def test_they_do_change_the_peeking_bots():
    assert choices_differ("peek") > 10


@pytest.mark.parametrize("bot", ["random", "greedy", "novice"])
def test_the_queues_never_change_the_choice_of_a_bot_with_dice(bot):
    for seed in range(30):
        one, other = twins(seed)
        if one.outcome is Outcome.PLAYING:
            assert next_swap(bot, one) == next_swap(bot, Game(other.level, one.seed))


def test_random_picks_each_legal_swap_equally_often():
    level = load(LEVELS / "conservatory.json")
    picks = Counter(next_swap("random", Game(level, seed)) for seed in range(400))
    assert sorted(picks) == Game(level).legal_swaps()
    assert all(70 < count < 130 for count in picks.values())


def test_greedy_takes_the_most_progress_in_the_first_wave():
    level = load(LEVELS / "bench-collect.json")
    for seed in range(20):
        game = Game(level, seed)
        gains = {s: sum(game.copy().play(s).waves[0].after.progress) for s in game.legal_swaps()}
        assert gains[next_swap("greedy", game)] == max(gains.values())


def mean_moves(name, bot, plays=300):
    result = simulate(load(LEVELS / f"bench-{name}.json"), plays=plays, bot=bot, budget=2000)
    assert result.wins == plays
    return result.moves_played / plays


@pytest.mark.parametrize(
    ("name", "by_random", "by_greedy", "most"),
    [("collect", 45.1, 39.9, 25), ("cores", 133, 98, 26), ("jelly", 55.7, 22.7, 13.5)],
)
def test_strength_against_the_independent_figures(name, by_random, by_greedy, most):
    assert mean_moves(name, "random", 2000) == pytest.approx(by_random, rel=0.06)
    assert mean_moves(name, "greedy", 2000) == pytest.approx(by_greedy, rel=0.06)
    solver = mean_moves(name, "solver")
    assert solver <= most
    assert mean_moves(name, "mcts", 50) < solver


def test_skill_makes_the_novice_better():
    means = [mean_moves("jelly", BotSpec("novice", skill=skill)) for skill in (0, 0.5, 1)]
    assert (
        mean_moves("jelly", "random")
        > means[0]
        > means[1]
        > means[2]
        > mean_moves("jelly", "solver")
    )


def test_the_ranking_lists_every_swap_and_starts_with_the_hint():
    game = Game(load(LEVELS / "bench-cores.json"))
    before, ranked = game.save(), [swap for swap, _ in rank_swaps(game)]
    assert (ranked[0], sorted(ranked)) == (hint(game), game.legal_swaps())
    assert game.save() == before


def test_a_users_bot_plays_from_a_file_and_is_named_by_its_hash(tmp_path):
    (tmp_path / "my bot.py").write_text(OWN_BOT, encoding="utf-8")
    bot = make_bot(f"{tmp_path / 'my bot.py'}:Keen")
    assert (bot.spec.name, len(bot.spec.digest)) == ("my bot.py:Keen", 64)
    assert mean_moves("jelly", bot, 6) < 40


def test_a_users_bot_may_name_its_swaps():
    class First(Bot):
        def choose(self, view):
            name = str(view.legal_swaps[0])
            assert view.imagine(name).position.score >= view.position.score + 60
            return name

    assert simulate(Level(("??????",) * 6, 3), plays=2, bot=First()).moves_played == 6


def test_a_users_bot_that_raises_is_told_the_line(tmp_path):
    lines = ["from tilewright.solver import Bot", "class A(Bot):", " def choose(self, view):"]
    (file := tmp_path / "a.py").write_text("\n".join([*lines, "  view.imagine('r1c1-r3c3')"]))
    with pytest.raises(ValueError, match=r"r1c1-r3c3 is not a legal swap \(line 4\)"):
        simulate(Level(("?????",) * 5, 3), plays=2, bot=f"{file}:A")


def test_a_users_bot_that_goes_wrong_is_a_clear_error(tmp_path):
    class Cheat(Bot):
        def choose(self, view):
            return Swap.parse("r1c1-r3c3")

    with pytest.raises(ValueError, match="Cheat chose r1c1-r3c3, which is not a legal swap"):
        simulate(Level(("?????",) * 5, 3), plays=2, bot=Cheat())
    (tmp_path / "bot.py").write_text(OWN_BOT, encoding="utf-8")
    with pytest.raises(ValueError, match="has no class Other"):
        make_bot(f"{tmp_path / 'bot.py'}:Other")
    with pytest.raises(ValueError, match="no bot named 'sovler'"):
        make_bot("sovler")


@pytest.mark.parametrize("template", templates(), ids=lambda template: template.name)
def test_the_solver_aims_at_each_template(template):
    solver, greedy, chance = (
        simulate(template.example, plays=150, bot=bot, budget=200, threads=1).moves_played
        for bot in ("solver", "greedy", "random")
    )
    assert solver <= min(greedy, 0.75 * chance)


def test_the_solver_wins_more_than_greedy_under_random_rulebooks():
    wins = Counter()
    for level in map(random_game, range(60)):
        for bot in ("solver", "greedy"):
            wins[bot] += simulate(level, plays=10, bot=bot, threads=1).wins
    assert wins["solver"] > 1.1 * wins["greedy"] > 0


def test_a_users_bot_sees_any_level_as_it_stands():
    class Watcher(Dreamer):
        def choose(self, view):
            assert view.position == game.position
            return super().choose(view)

    for seed in range(40):
        game = Game(random_game(seed))
        if game.legal_swaps():
            assert game.advance(next_swap(Watcher(), game))
