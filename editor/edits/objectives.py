"""What a level could count, and the edits of its objectives."""

from dataclasses import replace
from itertools import combinations_with_replacement

from tilewright.editor.edits.laying import adopting, under
from tilewright.engine.charge_needs import counted_charges
from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.contradictions import subject_fault
from tilewright.engine.level import CoreSupply, Goal, Level, Objective
from tilewright.engine.rulebook import Rulebook
from tilewright.solver.wording import capitalised

_FIRST_COUNTS = {
    Goal.COLLECT: 30,
    Goal.SCORE: 5000,
    Goal.CHARGES: 5,
    Goal.FIRED: 5,
    Goal.PAIRS: 1,
    Goal.YIELD: 10,
}
_FIRST_SUPPLY = 3
DEEDS = {
    Goal.COLLECT: "clear",
    Goal.SCORE: "reach",
    Goal.CHARGES: "earn",
    Goal.FIRED: "fire",
    Goal.PAIRS: "swap together",
    Goal.DESTROY: "destroy",
    Goal.LAYERS: "remove layers",
    Goal.DELIVER: "deliver",
    Goal.YIELD: "collect",
    Goal.COVER: "spread over cells",
}


def offered(level: Level, rulebook: Rulebook) -> dict[str, list[Objective]]:
    """Each thing that could be counted, with a count to start from, under headings."""
    basic = [Objective(Goal.COLLECT, _FIRST_COUNTS[Goal.COLLECT], kind) for kind in level.kinds]
    basic.append(Objective(Goal.SCORE, _FIRST_COUNTS[Goal.SCORE]))
    present = replace(level, objectives=()).sorts
    own, others = list[Objective](), list[Objective]()
    for element in rulebook:
        for measure in element.measures:
            count = _FIRST_COUNTS.get(measure)
            if (element.id, measure) == (SUPPLIED, Goal.DELIVER):
                count = _supplied_placed(level) or _FIRST_SUPPLY
            (own if element.id in present else others).append(
                Objective.on(element.id, measure, count)
            )
    charged = on_charges(rulebook)
    return {
        "On the board": own,
        "Tiles and score": basic,
        "Charges": [each for each in charged if each.measure is not Goal.PAIRS],
        "Not on the board yet": others,
        "Pairs of charges": [each for each in charged if each.measure is Goal.PAIRS],
    }


def on_charges(rulebook: Rulebook) -> list[Objective]:
    """Each count of charges. One of two twins stands for both, and only shapes earn."""
    families: list[str] = []
    for charge in rulebook.charges:
        families += [charge] * set(rulebook.with_twin(charge)).isdisjoint(families)
    earned = {twin for it in rulebook.shapes if it.earns for twin in rulebook.with_twin(it.earns)}
    halves = combinations_with_replacement(families, 2)
    named: list[tuple[Goal, str | None, str | None]] = [
        *((Goal.CHARGES, it, None) for it in (None, *families) if it is None or it in earned),
        *((goal, it, None) for goal in (Goal.FIRED, Goal.PAIRS) for it in (None, *families)),
        *((Goal.PAIRS, *both) for both in halves),
    ]
    return [Objective(goal, _FIRST_COUNTS[goal], charge=a, partner=b) for goal, a, b in named]


def counts(objective: Objective) -> tuple[Goal, str | None, str | None]:
    """What it counts, however it is spelt and whatever its number."""
    what = objective.kind or objective.subject or objective.charge
    return objective.measure, what, objective.partner


def may_be_all(objective: Objective) -> bool:
    return objective.measure not in _FIRST_COUNTS


def recounted(objective: Objective, count: int | None) -> Objective:
    if objective.subject is None:
        return replace(objective, count=count)
    return Objective.on(objective.subject, objective.measure, count)


def name(level: Level, objective: Objective) -> str:
    """Different for each measure of an element, which `describe` need not be."""
    words, subject = capitalised(level.describe(objective)), objective.subject
    if objective.measure is Goal.DESTROY and subject in level.rulebook:
        first = next(iter(level.rulebook[str(subject)].measures), Goal.DESTROY)
        return words if first is Goal.DESTROY else f"{words} destroyed"
    return words


def with_objective(
    level: Level, index: int, objective: Objective | None, rulebook: Rulebook | None = None
) -> Level:
    """Set, append or remove an objective. If it wants more than the supply can bring, more come.

    The level takes `rulebook` if its own cannot count the objective.
    """
    if objective is not None and rulebook is not None and subject_fault(objective, level.rulebook):
        level = under(level, rulebook)
    level = adopting(level, rulebook, charges=counted_charges(objective))
    objectives = list(level.objectives)
    objectives[index : index + 1] = [objective] if objective else []
    level = replace(level, objectives=tuple(objectives))
    if objective is None or objective.subject != SUPPLIED:
        return level
    wanted, supply = level.needed(objective), level.cores or CoreSupply(0)
    if any(each.element == SUPPLIED for each in level.supplies):  # a dispenser brings them
        return level
    if wanted <= max(supply.total, _supplied_placed(level)) or level.refill.then == "stop":
        return level
    return replace(level, cores=replace(supply, total=wanted))


def _supplied_placed(level: Level) -> int:
    queued = sum(spawn.queue.count(CORE) for spawn in level.routes.spawns.values())
    return queued + sum(one.element == SUPPLIED for one in level.placed)
