"""The ways of playing that the lab compares."""

from dataclasses import dataclass

from tilewright.engine.certificate import BotSpec
from tilewright.solver.bots.crowd import CROWD
from tilewright.solver.learning.policy.networks import Network
from tilewright.solver.wording import caveat

STEPS, EPISODES, SEARCH_EPISODES = 500_000, 500, 48  # the defaults
MAX_SEEDS = 100


@dataclass(frozen=True)
class Method:
    """It either learns a network, or is a fixed bot that serves as a reference line."""

    name: str
    title: str
    about: str
    network: Network | None = None
    bot: BotSpec | None = None
    searches: bool = False  # far slower, so it plays fewer episodes


METHODS = {
    method.name: method
    for method in (
        Method(
            "conv",
            "Convolutional",
            "Learns what every legal swap is worth. Blind to colour; fits any board.",
            Network.CONV,
        ),
        Method("ppo-vector", "PPO vector", "PPO on the board as one flat list.", Network.VECTOR),
        Method("ppo-visual", "PPO visual", "PPO through two 3x3 convolutions.", Network.VISUAL),
        Method("sac", "SAC", "Masked discrete soft actor-critic on the flat list.", Network.VECTOR),
        Method("simple", "Simple heuristic", "A random legal swap.", bot=BotSpec("random")),
        Method("greedy", "Greedy heuristic", "The best first wave.", bot=BotSpec("greedy")),
        Method("solver", "Solver", "The editor's one-move search.", bot=BotSpec(), searches=True),
        Method("mcts", "MCTS", "Monte Carlo tree search.", bot=BotSpec("mcts"), searches=True),
        Method("player", "Player", "A player of middling skill.", bot=BotSpec("player")),
        Method("crowd", "Crowd", f"Players of mixed skill. {caveat(CROWD)}", bot=CROWD),
    )
}
LEARNERS = tuple(name for name, method in METHODS.items() if method.network)
REFERENCES = tuple(name for name, method in METHODS.items() if method.bot)
