"""A tutorial is played as its level deals it, and every step has to be legal in its turn."""

from tilewright import engine
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.checks.problem import Problem, Severity
from tilewright.solver.wording import budget, countdown

_REDO = "Find a seed on which it works, record it again from that step, or delete the step."


def tutorial_errors(level: Level) -> list[Problem]:
    """At most one: nothing is known of the steps after the first that fails."""
    if not level.tutorial:
        return []
    from tilewright.engine.game import UnplayableLevel  # loads the compiled resolver

    try:
        game = engine.Game(level)
    except UnplayableLevel:  # other checks tell of that
        return []
    while (step := game.step) is not None:
        game.advance(step.action)
    played = game.moves_played
    if played < len(level.tutorial):
        step = level.tutorial[played]
        named = f"Step {played + 1} of the tutorial ({step.action})"
        cells = tuple(sorted(cell for cell in set(step.action) if cell in level))
        if game.outcome is Outcome.PLAYING:
            cause = f"{named} is not a legal {'tap' if step.action.is_tap else 'swap'}."
            return [Problem(Severity.ERROR, "tutorial_illegal", cause, _REDO, cells)]
        ending, remedy = _ending(level, game)
        cause = f"{named} comes after the game has ended: {ending}."
        return [Problem(Severity.ERROR, "tutorial_after_end", cause, remedy, cells)]
    if game.outcome not in (Outcome.PLAYING, Outcome.WON):
        ending, remedy = _ending(level, game)
        cause = f"Step {played}, the tutorial's last, loses the game for everybody: {ending}."
        cells = tuple(sorted(set(level.tutorial[-1].action)))
        return [Problem(Severity.ERROR, "tutorial_loses", cause, remedy, cells)]
    return []


def _ending(level: Level, game: "engine.Game") -> tuple[str, str]:
    """What has happened, and what would mend it."""
    fewer = "or shorten the tutorial."
    match game.outcome:
        case Outcome.WON:
            return "the level is already won", f"Ask for more in the objectives, {fewer}"
        case Outcome.LOST if game.moves_left:
            return "the score has fallen short", f"Lower the score that is asked for, {fewer}"
        case Outcome.LOST:
            spent = f"its budget of {budget(level, level.budget)} is spent"
            return spent, f"Raise the budget, {fewer}"
        case Outcome.EXPIRED:
            return f"{countdown(level)} has run out", f"Start it at a higher number, {fewer}"
        case Outcome.QUEUE_EMPTY:
            return "a queue has run out", f"Extend that queue, {fewer}"
        case _:
            ending = "is stuck" if game.outcome is Outcome.STUCK else "never settles"
            return f"the board {ending}", f"Change the board, {fewer}"
