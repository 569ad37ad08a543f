"""The record of a measurement that a level carries. solver.certificates issues and judges it."""

from dataclasses import dataclass

# Raised whenever the same level, seed and swaps would play differently.
RULES_VERSION = 1

POLICY_SUFFIX = ".policy"  # a bot's name that ends so is a trained policy's file


@dataclass(frozen=True)
class BotSpec:
    """A bot and its strength. A setting left out is the bot's default, or not one of its own."""

    name: str = "solver"
    futures: int | None = None  # solver
    skill: float | None = None  # novice, 0 to 1
    rollouts: int | None = None  # mcts
    digest: str | None = None  # the SHA-256 of the file that a policy or a user's bot came from

    def __str__(self) -> str:
        settings = (
            (self.futures, f"{self.futures} future{'s' * (self.futures != 1)}"),
            (self.skill, f"skill {self.skill}"),
            (self.rollouts, f"{self.rollouts} rollouts"),
        )
        return ", ".join([self.name, *(text for value, text in settings if value is not None)])


@dataclass(frozen=True)
class Certificate:
    """The search played plays 0 to plays - 1 of `seed`; the rate is from as many after those."""

    play_hash: str  # of everything that affects play, the budget included
    rules_version: int
    solver_version: int
    bot: BotSpec
    seed: int
    plays: int
    target: float
    budget: int  # moves, or seconds for a timed level
    win_rate: float
    interval: tuple[float, float]
    novice_rate: float | None = None  # the novice bot, at the same budget and on the same seeds
