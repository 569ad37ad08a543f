"""An analysis in sentences: the cause first, and then what else is worth knowing."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from tilewright.engine.grid import name_cells
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.analysis.analyse import EXTRA_MOVES, Analysis, Heat
from tilewright.solver.checks.prover import is_scripted

_FEW_CHOICES = 4
_OFTEN_DEAD = 0.2  # reshuffles a play
_STALL = 2.0  # times the usual stay of a core in a cell


class Topic(StrEnum):
    PLAYERS = "players"
    OBJECTIVES = "objectives"
    BOARD = "board"
    FLOW = "flow"


@dataclass(frozen=True)
class Finding:
    topic: Topic
    text: str
    heat: Heat | None = None  # the map that shows it


def findings(analysis: Analysis) -> list[Finding]:
    finders = (_scripted, _broken_plays, _missing, _places, _margins, _skill, _flow)
    return [finding for finder in finders for finding in finder(analysis)]


def _scripted(analysis: Analysis) -> Iterator[Finding]:
    if is_scripted(analysis.level):
        text = "The level is fully scripted, so a blind bot's win rate means little: prove it."
        yield Finding(Topic.PLAYERS, text)


def _broken_plays(analysis: Analysis) -> Iterator[Finding]:
    causes = {
        Outcome.STUCK: "ended on a board that could not be reshuffled",
        Outcome.RUNAWAY: "ended in a cascade that never settled",
        Outcome.QUEUE_EMPTY: "ended when a refill queue ran out",
    }
    for outcome, cause in causes.items():
        if count := analysis.outcomes.get(outcome):
            share = wording.percent(count / analysis.plays)
            yield Finding(Topic.FLOW, f"{share} of plays {cause}.")


def _missing(analysis: Analysis) -> Iterator[Finding]:
    if not analysis.losses:
        return
    worst, *others = sorted(analysis.objectives, key=lambda objective: -objective.missing)
    short = f"typically by {worst.short_by:,} of {worst.needed:,}"
    if not others:
        yield Finding(Topic.OBJECTIVES, f"Losses fell short on {worst.name}, {short}.")
        return
    yield Finding(
        Topic.OBJECTIVES,
        f"{wording.percent(worst.missing)} of losses fell short on {worst.name}, {short}. "
        f"In {wording.percent(worst.only_missing)} nothing else was missing.",
    )
    if idle := [objective.name for objective in others if objective.missing < 0.05]:
        yield Finding(Topic.OBJECTIVES, f"Hardly ever the cause of a loss: {', '.join(idle)}.")


def _places(analysis: Analysis) -> Iterator[Finding]:
    for heat, sentence in (
        (Heat.JELLY, "Jelly survives most at {}: up to {} of it is left at the end."),
        (Heat.OBSTACLES, "Obstacles survive most at {}: in up to {} of plays."),
    ):
        values = analysis.heat.get(heat, {})
        if (top := max(values.values(), default=0)) >= 0.02:
            cells = name_cells((c for c in values if values[c] >= 0.8 * top), most=4)
            yield Finding(Topic.BOARD, sentence.format(cells, wording.percent(top)), heat)
    if stays := analysis.heat.get(Heat.CORES):
        top, usual = max(stays.values()), sum(stays.values()) / len(stays)
        if top >= max(1, _STALL * usual):
            cells = name_cells((c for c in stays if stays[c] >= 0.8 * top), most=4)
            text = f"Cores stall at {cells}, for up to {top:.1f} moves a play."
            yield Finding(Topic.BOARD, text, Heat.CORES)


def _margins(analysis: Analysis) -> Iterator[Finding]:
    if analysis.losses:
        yield Finding(
            Topic.PLAYERS,
            f"{EXTRA_MOVES} more moves would rescue "
            f"{wording.percent(analysis.rescued / analysis.losses)} of the losses, for a win rate "
            f"of {wording.percent((analysis.wins + analysis.rescued) / analysis.plays)}.",
        )
    if (spare := analysis.typical_moves_left) is not None:
        yield Finding(Topic.PLAYERS, f"A typical win has {wording.counted(spare, 'move')} left.")


def _skill(analysis: Analysis) -> Iterator[Finding]:
    solver, novice = analysis.player("solver"), analysis.player("novice")
    if solver is None or novice is None or is_scripted(analysis.level):
        return
    if novice.win_rate > 0.9:
        verdict = "Anybody wins"
    elif solver.win_rate < 0.1:
        verdict = "Skill is not enough"
    elif solver.win_rate - novice.win_rate < 0.25 * solver.win_rate:
        verdict = "Luck decides more than skill"
    else:
        verdict = "Skill pays"
    yield Finding(
        Topic.PLAYERS,
        f"{verdict}: the solver wins {wording.percent(solver.win_rate)}, and the novice "
        f"{wording.percent(novice.win_rate)}.",
    )


def _flow(analysis: Analysis) -> Iterator[Finding]:
    if analysis.mean_choices < _FEW_CHOICES:
        text = f"There is little to choose from: {analysis.mean_choices:.1f} legal swaps a move."
        yield Finding(Topic.FLOW, text)
    if analysis.reshuffles >= _OFTEN_DEAD:
        text = f"The board goes dead {analysis.reshuffles:.1f} times a play."
        yield Finding(Topic.BOARD, text, Heat.DEAD if Heat.DEAD in analysis.heat else None)
