"""The picture of what is counted, for an objective or for a count that opens an element."""

from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art.charges import charge_icon, sort_of
from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    Sprite,
    disc,
    fill,
    graded,
    outlined,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements import icon
from tilewright.resources.art.elements.parts import about
from tilewright.resources.art.likeness import element_icon, product_icon
from tilewright.resources.art.tiles import cut_gem, tile

_BOLT = [(60, 16), (55, 43), (72, 43), (41, 85), (46, 57), (28, 57)]
_SCORE = Sprite("score", cut_gem(star(5, 48, 24, (50, 52)), 6, 0.45, "#ffbf2b"))
_PLATE = fill(disc(50, 50, 44), "#5560d8")
_CHARGES = Sprite("charges", _PLATE + cut_gem(_BOLT, 2, 0.01, "#ffe066"))
_BLAST = graded(rounded(star(11, 51, 37), 1.5), "#ffd23f", "#ff6a2b")
_PLUS = outlined(disc(76, 24, 15), INK, WHITE, 2) + stroke("M68 24H84M76 16V32", WHITE, 5)


def objective_sprite(level: Level, objective: Objective) -> Sprite:
    if objective.measure is Goal.COLLECT:
        return tile(level.look(objective.kind or level.kinds[0]))
    if objective.measure is Goal.SCORE:
        return _SCORE
    if objective.measure in CHARGE_GOALS:
        return _of_charges(level.rulebook, objective)
    if objective.subject not in level.rulebook:
        return icon("block", label=objective.subject or "")
    element = level.rulebook[str(objective.subject)]
    if objective.measure is Goal.YIELD:
        return product_icon(element)
    # If all that are painted are tied to one kind, the icon is too.
    kinds = {one.kind for one in level.placed if one.element == element.id}
    kind = kinds.pop() if len(kinds) == 1 else None
    return element_icon(element, level.look(kind) if kind else None)


def _of_charges(rulebook: Rulebook, objective: Objective) -> Sprite:
    first = _counted(rulebook, objective.charge)
    if objective.measure is Goal.FIRED:
        return Sprite(f"fired-{first.name}", _BLAST + about(first.markup, 50, 50, 0.72))
    if objective.measure is Goal.PAIRS:
        second = _counted(rulebook, objective.partner)
        both = about(first.markup, 32, 34, 0.64) + about(second.markup, 67, 68, 0.64)
        return Sprite(f"pair-{first.name}-{second.name}", both + _PLUS)
    return first


def _counted(rulebook: Rulebook, charge: str | None) -> Sprite:
    """A bolt stands for any charge, and a plate for the tile that would carry a mark."""
    if charge is None:
        return _CHARGES
    sort = sort_of(rulebook, charge)
    own = charge_icon(sort)
    if not sort.has_kind or sort.picture:
        return own
    return Sprite(f"plated-{own.name}", _PLATE + about(own.markup, 50, 50, 0.86))
