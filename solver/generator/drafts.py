"""Unmeasured levels: a layout, objectives and a guess at their counts. Nothing here plays."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count
from random import Random

from tilewright.engine.level import CLEARING_GOALS, DEALT, Goal, Level, Objective
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.generator.names import make_name
from tilewright.solver.generator.recipe import ELEMENT_OF, Element, Recipe
from tilewright.solver.generator.sketch import NoRoom, Sketch

TRIES = 50
LEAST_FREE = 0.5  # of the board, as it opens
_SYMMETRIES = (*[Symmetry.LEFT_RIGHT] * 5, *[Symmetry.BOTH] * 3, Symmetry.ROTATIONAL)

# Roughly what the solver collects of one kind in a move on an open 8x8 board, by kinds in play.
_PACE = {4: 5.0, 5: 2.3, 6: 1.4, 7: 1.0, 8: 0.8}


class NoDraft(ValueError):
    """Nothing that was tried would fit on the board."""


def draft(recipe: Recipe, seed: int | str) -> Level:
    """One level to the recipe, the same for the same seed."""
    random = Random(f"draft {seed}")
    for _ in range(TRIES):
        try:
            return _draw(recipe, random)
        except NoRoom:
            continue
    raise NoDraft(
        f"these elements and objectives do not fit on {recipe.rows}x{recipe.cols} cells; "
        "choose a larger board or fewer of them"
    )


def varied_drafts(seed: int) -> Iterator[Level]:
    """Drafts without end, of the usual sizes and with every element and objective."""
    random = Random(f"varied {seed}")
    for index in count():
        rows, cols = random.randint(6, 9), random.randint(6, 9)
        recipe = Recipe(rows, cols, None, frozenset(Element), frozenset(Goal), moves=(20, 35))
        yield draft(recipe, f"{seed}/{index}")


def _draw(recipe: Recipe, random: Random) -> Level:
    goals = _pick_goals(recipe.goals, random)
    blank = Level((DEALT * recipe.cols,) * recipe.rows, moves=random.randint(*recipe.moves))
    sketch = Sketch(blank, recipe.symmetry or random.choice(_SYMMETRIES), random)
    for element in _pick_elements(recipe.elements, goals, random):
        sketch.draw(element)
    if Goal.JELLY in goals:
        sketch.draw_jelly()
    if Goal.CORES in goals:
        sketch.draw_cores()
    free = len(sketch.free())
    if free < LEAST_FREE * recipe.rows * recipe.cols:
        raise NoRoom
    kinds = _pick_kinds(recipe.kinds or _kinds_to_suit(free, random), random)
    level = replace(sketch.level(), kinds=kinds, name=make_name(random), target=recipe.target)
    return replace(level, objectives=_objectives(level, goals, free, random))


def _pick_goals(allowed: Collection[Goal], random: Random) -> list[Goal]:
    goals = [goal for goal in Goal if goal in allowed]
    picked = random.sample(goals, min(len(goals), random.choice((1, 2, 2))))
    # Obstacles alone are gone in a few moves, whatever the budget.
    if all(goal in ELEMENT_OF for goal in picked):
        lasting = [goal for goal in goals if goal not in ELEMENT_OF]
        picked += random.sample(lasting, min(1, len(lasting)))
    return sorted(picked, key=goals.index)


def _pick_elements(
    allowed: Collection[Element], goals: list[Goal], random: Random
) -> list[Element]:
    """In drawing order. More than two sorts of obstacle make a muddle."""
    picked = {ELEMENT_OF[goal] for goal in goals if goal in ELEMENT_OF}
    others = [e for e in Element if e in allowed and e not in picked and e is not Element.HOLES]
    wanted = random.choice((0, 1, 1, 1, 2) if len(others) + len(picked) > 2 else (1, 2))
    picked.update(random.sample(others, min(len(others), max(0, wanted - len(picked)))))
    if Element.HOLES in allowed and (not picked or random.random() < 0.85):
        picked.add(Element.HOLES)
    return [element for element in Element if element in picked]


def _kinds_to_suit(free: int, random: Random) -> int:
    """Few enough that the board seldom goes dead, and enough that cascades end."""
    if free < 34:
        return 4
    if free < 54:
        return 5
    return random.choice((5, 6)) if free < 90 else 6


def _pick_kinds(how_many: int, random: Random) -> str:
    letters = list(BUILT_IN)[: max(6, how_many)]  # the first six are the easiest to tell apart
    return "".join(sorted(random.sample(letters, how_many), key=letters.index))


def _objectives(
    level: Level, goals: list[Goal], free: int, random: Random
) -> tuple[Objective, ...]:
    a_kind = _PACE[len(level.kinds)] * level.budget * free / 64
    objectives: list[Objective] = []
    for goal in goals:
        if goal in CLEARING_GOALS:
            objectives.append(Objective(goal))
        elif goal is Goal.COLLECT:
            kinds = random.sample(level.kinds, random.randint(1, max(1, 4 - len(goals))))
            objectives += [
                Objective(goal, round(a_kind), kind) for kind in level.kinds if kind in kinds
            ]
        elif goal is Goal.CORES:
            objectives.append(Objective(goal, level.cores.total if level.cores else 1))
        elif goal is Goal.CHARGES:
            objectives.append(Objective(goal, max(2, round(a_kind / 4))))
        else:
            objectives.append(Objective(goal, 100 * round(3 * a_kind)))
    return tuple(objectives)
