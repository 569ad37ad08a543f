"""The budgets that a level may be given, where its designer has a say. This imports no Numba."""

from tilewright.engine.level import MAX_SECONDS, Level
from tilewright.levels.pack.parts import Budgets
from tilewright.solver.batch.results import budget_for


def hold_of(level: Level, budgets: Budgets | None = None, *, keep: bool = False) -> range | None:
    """In the level's own unit. None leaves the budget free, and a lock outranks a range."""
    if keep or level.budget_locked:
        return range(level.budget, level.budget + 1)
    if budgets is None:
        return None
    least, most = (min(budget_for(level, moves), MAX_SECONDS) for moves in budgets)
    return range(least, most + 1)
