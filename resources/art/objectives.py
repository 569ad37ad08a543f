"""The picture of what is counted, for an objective or for a count that opens an element."""

from tilewright.engine.level import Goal, Level, Objective
from tilewright.resources.art.drawing import Sprite, disc, fill, star
from tilewright.resources.art.elements import icon
from tilewright.resources.art.likeness import element_icon, product_icon
from tilewright.resources.art.tiles import cut_gem, tile

_BOLT = [(60, 16), (55, 43), (72, 43), (41, 85), (46, 57), (28, 57)]
_SCORE = Sprite("score", cut_gem(star(5, 48, 24, (50, 52)), 6, 0.45, "#ffbf2b"))
_CHARGES = Sprite("charges", fill(disc(50, 50, 44), "#5560d8") + cut_gem(_BOLT, 2, 0.01, "#ffe066"))


def objective_sprite(level: Level, objective: Objective) -> Sprite:
    if objective.measure is Goal.COLLECT:
        return tile(level.look(objective.kind or level.kinds[0]))
    if objective.measure in (Goal.SCORE, Goal.CHARGES):
        return _SCORE if objective.measure is Goal.SCORE else _CHARGES
    if objective.subject not in level.rulebook:
        return icon("block", label=objective.subject or "")
    element = level.rulebook[str(objective.subject)]
    if objective.measure is Goal.YIELD:
        return product_icon(element)
    # If all that are painted are tied to one kind, the icon is too.
    kinds = {one.kind for one in level.placed if one.element == element.id}
    kind = kinds.pop() if len(kinds) == 1 else None
    return element_icon(element, level.look(kind) if kind else None)
