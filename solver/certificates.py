"""Whether a level is still what its certificate measured. Importing this does not import Numba."""

from enum import StrEnum

from tilewright.engine.certificate import RULES_VERSION, BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.targets import SAME_TARGET
from tilewright.solver.bots.specs import complete

# Raised whenever a built-in bot would choose another swap, or Balance another budget.
SOLVER_VERSION = 1


class Standing(StrEnum):
    NONE = "none"
    FRESH = "fresh"
    STALE = "stale"


def _same_bot(rated: BotSpec, wanted: BotSpec) -> bool:
    try:
        wanted = wanted if wanted.digest else complete(wanted)
    except ValueError:
        return False
    return rated.digest == wanted.digest if wanted.digest else rated == wanted


def standing(level: Level, target: float | None = None, bot: BotSpec | None = None) -> Standing:
    """Given a target or a bot, a certificate for another one is stale too."""
    certificate = level.certificate
    if certificate is None:
        return Standing.NONE
    fresh = (
        (certificate.rules_version, certificate.solver_version) == (RULES_VERSION, SOLVER_VERSION)
        and (target is None or abs(target - certificate.target) <= SAME_TARGET)
        and (bot is None or _same_bot(certificate.bot, bot))
        and certificate.play_hash == play_hash(level)
    )
    return Standing.FRESH if fresh else Standing.STALE
