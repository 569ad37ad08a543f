"""The bots' names and default strengths. Importing this does not import Numba."""

import hashlib
from pathlib import Path

from tilewright.engine.certificate import POLICY_SUFFIX as POLICY_SUFFIX
from tilewright.engine.certificate import BotSpec as BotSpec

BOT_NAMES = ("solver", "random", "greedy", "novice", "mcts", "peek", "player", "crowd")
DEFAULT_FUTURES, DEFAULT_SKILL, DEFAULT_ROLLOUTS = 4, 0.5, 128
MOST_FUTURES, MOST_ROLLOUTS = 4096, 100_000


def bot_file(name: str) -> Path | None:
    """The file of a policy, or of a user's bot named as `file.py:Class`."""
    if name.endswith(POLICY_SUFFIX):
        return Path(name)
    file = name.rpartition(":")[0]
    return Path(file) if file.endswith(".py") else None


def _within(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")


def complete(spec: BotSpec) -> BotSpec:
    """The spec as a certificate holds it: defaults filled in, and other bots' settings dropped."""
    match spec.name:
        case "solver":
            futures = DEFAULT_FUTURES if spec.futures is None else spec.futures
            _within("futures", futures, 1, MOST_FUTURES)
            return BotSpec(spec.name, futures=futures)
        case "novice" | "player":
            skill = DEFAULT_SKILL if spec.skill is None else spec.skill
            _within("skill", skill, 0, 1)
            return BotSpec(spec.name, skill=skill)
        case "mcts":
            rollouts = DEFAULT_ROLLOUTS if spec.rollouts is None else spec.rollouts
            _within("rollouts", rollouts, 1, MOST_ROLLOUTS)
            return BotSpec(spec.name, rollouts=rollouts)
        case name if name in BOT_NAMES:
            return BotSpec(name)
    file = bot_file(spec.name)
    if file is None:
        raise ValueError(
            f"there is no bot named {spec.name!r}; choose {', '.join(BOT_NAMES)}, "
            f"a {POLICY_SUFFIX} file, or your own as file.py:Class"
        )
    try:
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
    except OSError as error:
        raise ValueError(f"{file}: cannot read the bot: {error.strerror}") from None
    return BotSpec(Path(spec.name).name, digest=digest)
