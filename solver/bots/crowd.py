"""Who is in the crowd, and which of them makes a play. Importing this does not import Numba."""

from tilewright.engine.certificate import BotSpec
from tilewright.solver.kernel.roster import member_of

CROWD = BotSpec("crowd")
# Each member makes an equal share of the plays.
SKILLS = (0.1, 0.3, 0.5, 0.7, 0.9)


def skills_of(spec: BotSpec) -> tuple[float, ...]:
    """Of the players that a complete spec stands for: none, unless it is `player` or `crowd`."""
    return {"crowd": SKILLS, "player": (spec.skill or 0,)}.get(spec.name, ())


def skill_of(game_seed: int) -> float:
    """The skill of the member who makes the play with this seed."""
    return SKILLS[member_of(int(game_seed), len(SKILLS))]
