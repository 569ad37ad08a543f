"""Each bot's strength against its time, on levels that the weights were not fitted on."""

from collections.abc import Iterator

from benchmarks.figure import LEVELS, Figure
from tilewright.levels import load
from tilewright.solver import BotSpec, simulate

SEED, NO_BUDGET = 2026, 2000
SOLVER_AT_MOST = {"collect": 25, "cores": 26, "jelly": 13.5}
BOTS = (
    BotSpec("random"),
    BotSpec("novice", skill=0.5),
    BotSpec("greedy"),
    *(BotSpec("solver", futures=futures) for futures in (1, 4, 16)),
    *(BotSpec("mcts", rollouts=rollouts) for rollouts in (32, 128)),
    BotSpec("peek"),
)


def measure() -> Iterator[Figure]:
    for name, at_most in SOLVER_AT_MOST.items():
        level, moves = load(LEVELS / f"bench-{name}.json"), {}
        for bot in BOTS:
            plays = 400 if bot.name == "mcts" else 2000
            result = simulate(level, plays=plays, seed=SEED, bot=bot, budget=NO_BUDGET, threads=1)
            moves[bot] = result.moves_played / plays
            time = f"{1000 * result.seconds / plays:.2g} ms a play"
            target = at_most if bot.futures == 4 else None
            yield Figure(f"bench-{name}, {bot} ({time})", moves[bot], "moves", at_most=target)
        ratio = moves[BotSpec("mcts", rollouts=128)] / moves[BotSpec("solver", futures=4)]
        yield Figure(f"bench-{name}, mcts / solver", ratio, at_most=0.9)
