"""Modes, clocks and endings in words. No Qt."""

import math

from tilewright.editor.ui.scoreboard.terms import SCORE_MODES, objectives_of, time_limit
from tilewright.engine.elements import plural_of
from tilewright.engine.grid import Swap
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.mode import (
    DAILY_MOVES,
    ENDLESS_DEEP_WAVES,
    ENDLESS_MOST,
    ENDLESS_START,
    TIMED_SECONDS,
    Mode,
)
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.position import Outcome, Position
from tilewright.resources.sentences import listed
from tilewright.solver.wording import budget, counted

MODE_NAMES = {mode: mode.value.capitalize() for mode in Mode}
MODE_RULES = {
    Mode.CAMPAIGN: "Meet every objective within the level's moves, or its time.",
    Mode.ENDLESS: (
        f"Start with {ENDLESS_START} moves. Win one back for each charge, and one for a cascade "
        f"of {ENDLESS_DEEP_WAVES} waves, up to {ENDLESS_MOST} in hand."
    ),
    Mode.TIMED: f"Score as much as you can in {TIMED_SECONDS} seconds.",
    Mode.DAILY: f"One board for everybody. Play all {DAILY_MOVES} moves and meet what you can.",
    Mode.RELAXED: "Meet the objectives with no budget, no clock and no way to lose.",
}


def rules(level: Level, mode: Mode) -> str:
    """A mode's rules as they apply to one level."""
    if mode is Mode.CAMPAIGN:
        text = f"Meet every objective within {budget(level, level.budget)}."
        if level.rules.ends == "limit":
            text += " Play goes on to the end."
        elif _ends_before_the_score(level):
            text += " The score is judged when the rest are met, with a bonus for moves left."
        elif level.bonus is not None:
            text += " Moves left over earn a bonus."
        return f"{text} Let no {timers} run out." if (timers := _countdowns(level)) else text
    return MODE_RULES[mode]


def hint(swap: Swap) -> str:
    return f"Hint: {'tap ' * swap.is_tap}{swap}"


def gain(level: Level, gained: int) -> str:
    """What elements gave, on a level as its mode has it: "5 seconds"."""
    return counted(gained, "second" if level.timed else "move")


def offer(level: Level, amount: int) -> str:
    return f"{amount:,} more {level.unit if amount != 1 else level.unit[:-1]}"


def extra(level: Level, amount: int) -> str:
    return counted(amount, f"extra {level.unit[:-1]}")


def clock(seconds: float) -> str:
    """Rounded up, so that 0:00 shows only once time has ended."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def brief(count: int) -> str:
    """A count that fits the scoreboard: "999,999", then "1.2M"."""
    return f"{count:,}" if count < 10**6 else f"{count // 10**5 / 10:,.1f}M"


def amount(level: Level, objective: Objective, count: int) -> str:
    """So much of an objective: "2 cores", "1 red leaf", "5 × red leaf"."""
    measure, subject = objective.measure, objective.subject
    if measure is Goal.SCORE:
        return counted(count, "point")
    if measure in CHARGE_GOALS:
        return f"{count:,} {level.describe_charges(objective, count)}"
    if subject is None or subject not in level.rulebook:
        return f"{count:,}{' ×' * (count > 1)} {level.describe(objective)}"
    element = level.rulebook[subject]
    if measure is Goal.LAYERS:
        return counted(count, f"{element.called()} layer")
    if measure is Goal.COVER:
        return f"{counted(count, 'cell')} of {element.called()}"
    if measure is Goal.YIELD and not element.product:
        return f"{count:,} from {element.called(2)}"
    if measure is Goal.YIELD:
        return f"{count:,} {element.product if count == 1 else plural_of(element.product)}"
    return f"{count:,} {element.called(count)}"


def still_needed(level: Level, mode: Mode, position: Position) -> str:
    pairs = zip(objectives_of(level, mode), position.remaining, strict=False)
    missing = [amount(level, objective, left) for objective, left in pairs if left]
    return f"Still needed: {', '.join(missing)}." if missing else ""


def headline(level: Level, mode: Mode, outcome: Outcome, moves: int | None = None) -> str:
    """How a game ended, in a few words. `moves` were played."""
    if outcome is Outcome.WON and mode not in SCORE_MODES:
        return "All objectives met" if mode is Mode.DAILY else "Level won"
    spent = "Out of moves" if time_limit(level, mode) is None else "Time's up"
    early = mode is Mode.CAMPAIGN and moves is not None and moves < level.budget
    if early and _ends_before_the_score(level):
        spent = "The score fell short"
    return {
        Outcome.PLAYING: "Given up",
        Outcome.STUCK: "The board is stuck",
        Outcome.RUNAWAY: "The cascade never settled",
        Outcome.QUEUE_EMPTY: "A refill queue ran out",
        Outcome.EXPIRED: f"The {_countdowns(level) or 'countdown'} ran out",
    }.get(outcome, spent)


def _ends_before_the_score(level: Level) -> bool:
    """Meeting the other objectives ends the game, whether the bonus brings the score or not."""
    scores = {one.type is Goal.SCORE for one in level.objectives}
    return level.bonus is not None and level.bonus.wins and len(scores) == 2


def _countdowns(level: Level) -> str:
    sorts = (level.rulebook[each] for each in level.sorts)
    return listed([each.called() for each in sorts if each.counts_down], "or")
