"""Unmeasured levels: a layout, objectives and a guess at their counts. Nothing here plays."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import count
from random import Random

from tilewright.engine import classic
from tilewright.engine.level import DEALT, Goal, Level, Objective
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.placing import with_placed
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.generator.drawing import crowd, draw
from tilewright.solver.generator.names import make_name
from tilewright.solver.generator.recipe import COLLECT, OUTLINE, Aim, Recipe, stands_alone
from tilewright.solver.generator.sketch import NoRoom, Sketch
from tilewright.solver.tuner.needs import is_made, lacks, most_of, until

TRIES = 50
LEAST_FREE = 0.5  # of the board, as it opens
_SYMMETRIES = (*[Symmetry.LEFT_RIGHT] * 5, *[Symmetry.BOTH] * 3, Symmetry.ROTATIONAL)

# Roughly what the solver collects of one kind in a move on an open 8x8 board, by kinds in play.
_PACE = {4: 5.0, 5: 2.3, 6: 1.4, 7: 1.0, 8: 0.8}


class NoDraft(ValueError):
    """Nothing that was tried would fit on the board."""


class Length(IntEnum):
    """How far a draft goes to last for its budget."""

    PLAIN = 0
    CROWDED = 1  # with more of what is to be cleared, and thicker
    COLLECTING = 2  # with tiles to collect as well


def lengths(recipe: Recipe) -> list[Length]:
    """Those to try in turn. A count that can be raised makes any draft last."""
    return list(Length) if all(aim.subject for aim in recipe.aims) else [Length.PLAIN]


def draft(recipe: Recipe, seed: int | str, length: Length = Length.PLAIN) -> Level:
    """One level to the recipe, the same for the same seed."""
    random = Random(f"draft {seed}")
    for _ in range(TRIES):
        try:
            return _draw(recipe, random, length)
        except NoRoom:
            continue
    raise NoDraft(
        f"these elements and objectives do not fit on {recipe.rows}x{recipe.cols} cells; "
        "choose a larger board or fewer of them"
    )


def varied_drafts(seed: int, rulebook: Rulebook = CLASSIC) -> Iterator[Level]:
    """Drafts without end, of the usual sizes and with every element and objective."""
    random = Random(f"varied {seed}")
    for index in count():
        rows, cols = random.randint(6, 9), random.randint(6, 9)
        recipe = Recipe.everything(rulebook, rows=rows, cols=cols, moves=(20, 35))
        yield draft(recipe, f"{seed}/{index}")


def _draw(recipe: Recipe, random: Random, length: Length) -> Level:
    aims = _pick_aims(recipe, random)
    board, moves = (DEALT * recipe.cols,) * recipe.rows, random.randint(*recipe.moves)
    blank = Level(board, moves, rulebook=recipe.rulebook)
    sketch = Sketch(blank, recipe.symmetry or random.choice(_SYMMETRIES), random)
    draw(sketch, _pick_elements(recipe, aims, random))
    least_free = LEAST_FREE * recipe.rows * recipe.cols
    if length is Length.CROWDED:
        crowd(sketch, [aim.subject for aim in aims if aim.subject], least_free)
    elif length is Length.COLLECTING:
        aims = [COLLECT, *aims]
    free = len(sketch.free())
    if free < least_free:
        raise NoRoom
    kinds = _pick_kinds(recipe.kinds or _kinds_to_suit(free, random), random)
    level = replace(
        _with_kinds(sketch.level(), kinds), name=make_name(random), target=recipe.target
    )
    level = replace(level, objectives=_objectives(level, aims, free, random))
    if any(lacks(level)):
        raise NoRoom
    return level


def _pick_aims(recipe: Recipe, random: Random) -> list[Aim]:
    places = {it.id: place for place, it in enumerate(recipe.rulebook)}

    def order(aim: Aim) -> tuple[int, int]:
        return list(Goal).index(aim.objective(1).type), places.get(aim.subject or "", 0)

    def fleeting(aim: Aim) -> bool:
        """Obstacles alone are gone in a few moves, whatever the budget."""
        if aim.subject is None or aim.measure is Goal.YIELD:
            return False
        return stands_alone(recipe.rulebook[aim.subject])

    aims = sorted(recipe.aims, key=order)
    picked = random.sample(aims, min(len(aims), random.choice((1, 2, 2))))
    if all(map(fleeting, picked)):
        lasting = [aim for aim in aims if not fleeting(aim)]
        picked += random.sample(lasting, min(1, len(lasting)))
    return sorted(picked, key=order)


def _pick_elements(recipe: Recipe, aims: list[Aim], random: Random) -> set[str]:
    """More than two sorts of obstacle make a muddle."""
    aimed = {aim.subject for aim in aims if aim.subject is not None}
    picked = {each for each in aimed if stands_alone(recipe.rulebook[each])}
    others = [it.id for it in recipe.rulebook if it.id in recipe.elements - aimed]
    wanted = random.choice((0, 1, 1, 1, 2) if len(others) + len(picked) > 2 else (1, 2))
    picked.update(random.sample(others, min(len(others), max(0, wanted - len(picked)))))
    if OUTLINE in recipe.elements and (not picked or random.random() < 0.85):
        picked.add(OUTLINE)
    return picked | aimed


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


def _with_kinds(level: Level, kinds: str) -> Level:
    """Elements are tied to these kinds instead, which give way to any kind that opens one."""
    opening = {each.kind for one in level.placed if (each := until(level, one)) and each.kind}
    if missing := "".join(sorted(opening.difference(kinds))):
        kinds = (missing + "".join(sorted(kinds, key=lambda k: k not in opening)))[: len(kinds)]
    others = {kind: kinds[place % len(kinds)] for place, kind in enumerate(level.kinds)}
    placed = (replace(one, kind=others[one.kind]) if one.kind else one for one in level.placed)
    return with_placed(replace(level, kinds=kinds), placed)


def _objectives(level: Level, aims: list[Aim], free: int, random: Random) -> tuple[Objective, ...]:
    """What play brings without end gets a count. Of the rest, all is asked for."""
    a_kind = _PACE[len(level.kinds)] * level.budget * free / 64
    objectives: list[Objective] = []
    for aim in aims:
        if aim.measure is Goal.COLLECT:
            kinds = random.sample(level.kinds, random.randint(1, max(1, 4 - len(aims))))
            objectives += [
                Objective(aim.measure, round(a_kind), kind) for kind in level.kinds if kind in kinds
            ]
        elif aim.measure is Goal.SCORE:
            objectives.append(aim.objective(100 * round(3 * a_kind)))
        elif aim.subject == classic.SUPPLIED and level.cores is not None:
            objectives.append(aim.objective(level.cores.total))
        elif aim.measure in (Goal.CHARGES, Goal.YIELD) or is_made(level, aim.subject):
            most = most_of(level, aim.objective(1))
            objectives.append(aim.objective(most or max(2, round(a_kind / 4))))
        else:
            objectives.append(aim.objective())
    return tuple(objectives)
