"""An analysis in sentences: the cause first, and then what else is worth knowing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from tilewright.engine.elements import Layer
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.analysis.analyse import EXTRA_MOVES, Analysis
from tilewright.solver.analysis.places import Heat
from tilewright.solver.checks.prover import is_scripted

_FEW_CHOICES = 4
_OFTEN_DEAD = 0.2  # reshuffles a play
_STALL = 2.0  # times the usual stay of cargo in a cell
_TELLING = 0.02  # a smaller share is not worth a sentence
_MOST_LEFT = 3  # elements that get one


class Topic(StrEnum):
    PLAYERS = "players"
    OBJECTIVES = "objectives"
    BOARD = "board"
    PACE = "pace"


@dataclass(frozen=True)
class Finding:
    topic: Topic
    text: str
    heat: Heat | None = None  # the map that shows it
    element: str | None = None  # or the element whose map of what losses leave does


def findings(analysis: Analysis) -> list[Finding]:
    finders = (
        _scripted,
        _broken_plays,
        _expired,
        _missing,
        _left,
        _places,
        _margins,
        _skill,
        _pace,
    )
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
            yield Finding(Topic.PACE, f"{share} of plays {cause}.")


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


def _hottest(values: Mapping[Cell, float]) -> str:
    top = max(values.values())
    return name_cells((cell for cell in values if values[cell] >= 0.8 * top), most=4)


def _expired(analysis: Analysis) -> Iterator[Finding]:
    if analysis.expired:
        share = wording.percent(analysis.expired / analysis.losses)
        yield Finding(
            Topic.BOARD,
            f"{'Every loss' if analysis.expired == analysis.losses else f'{share} of losses'} came "
            f"when {wording.countdown(analysis.level)} ran out, most often at "
            f"{_hottest(analysis.heat[Heat.EXPIRED])}.",
            Heat.EXPIRED,
        )
    if analysis.capped:
        best = (analysis.wins + int(analysis.moves_short.sum())) / analysis.plays
        yield Finding(
            Topic.PLAYERS,
            f"Moves are not what loses: with {len(analysis.moves_short) - 1} more the win rate is "
            f"{wording.percent(best)}, as {wording.countdown(analysis.level)} ends "
            f"{wording.percent(analysis.ever_expired / analysis.plays)} of plays.",
        )


def _left(analysis: Analysis) -> Iterator[Finding]:
    """What objectives count comes first. Floors of one sort, and countdowns, are told of apart."""
    level = analysis.level
    asked = {objective.subject for objective in level.objectives}
    floors = Heat.FLOORS.shows(level)
    worth_telling = [
        it
        for it in (level.rulebook[e] for e, left in analysis.left.items() if left.share >= _TELLING)
        if floors != [it] and not it.counts_down and (it.id in asked or not it.permanent)
    ]
    for it in sorted(worth_telling, key=lambda it: it.id not in asked)[:_MOST_LEFT]:
        left, name = analysis.left[it.id], it.called(2)
        what = f"cells without {it.called()}" if it.extends else name
        yield Finding(
            Topic.BOARD,
            f"{wording.percent(left.share)} of losses left {what} on the board, most often "
            f"{'beside' if it.layer is Layer.WALL else 'at'} {_hottest(left.cells)}.",
            element=it.id,
        )


def _places(analysis: Analysis) -> Iterator[Finding]:
    def subject(heat: Heat, verb: str) -> str:
        name, plural = heat.subject(analysis.level)
        if len(shown := heat.shows(analysis.level)) == 2:
            name, plural = " and ".join(it.called(2) for it in shown), True
        return f"{wording.capitalised(name)} {verb}{'s' * (not plural)}"

    floors = analysis.heat.get(Heat.FLOORS, {})
    if (top := max(floors.values(), default=0)) >= _TELLING:
        them = "their layers are" if Heat.FLOORS.subject(analysis.level)[1] else "it is"
        text = f"{subject(Heat.FLOORS, 'survive')} most at {_hottest(floors)}: "
        text += f"up to {wording.percent(top)} of {them} left at the end."
        yield Finding(Topic.BOARD, text, Heat.FLOORS)
    obstacles = analysis.heat.get(Heat.OBSTACLES, {})
    told = any(it.id in analysis.left for it in Heat.OBSTACLES.shows(analysis.level))
    if not told and (top := max(obstacles.values(), default=0)) >= _TELLING:
        text = f"{subject(Heat.OBSTACLES, 'survive')} most at {_hottest(obstacles)}: "
        yield Finding(
            Topic.BOARD, f"{text}in up to {wording.percent(top)} of plays.", Heat.OBSTACLES
        )
    if stays := analysis.heat.get(Heat.CARGO):
        top, usual = max(stays.values()), sum(stays.values()) / len(stays)
        if top >= max(1, _STALL * usual):
            text = f"{subject(Heat.CARGO, 'stall')} at {_hottest(stays)}, "
            yield Finding(Topic.BOARD, f"{text}for up to {top:.1f} moves a play.", Heat.CARGO)


def _margins(analysis: Analysis) -> Iterator[Finding]:
    if analysis.losses and not analysis.capped:
        yield Finding(
            Topic.PLAYERS,
            f"{EXTRA_MOVES} more moves would rescue "
            f"{wording.percent(analysis.rescued / analysis.losses)} of the losses, for a win rate "
            f"of {wording.percent((analysis.wins + analysis.rescued) / analysis.plays)}.",
        )
    if (spare := analysis.typical_moves_left) is not None and analysis.level.rules.ends == "met":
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


def _pace(analysis: Analysis) -> Iterator[Finding]:
    if analysis.mean_choices < _FEW_CHOICES:
        text = f"There is little to choose from: {analysis.mean_choices:.1f} legal swaps a move."
        yield Finding(Topic.PACE, text)
    if analysis.reshuffles >= _OFTEN_DEAD:
        text = f"The board goes dead {analysis.reshuffles:.1f} times a play."
        yield Finding(Topic.BOARD, text, Heat.DEAD if Heat.DEAD in analysis.heat else None)
