"""All that a level could count, for a picker."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from tilewright.editor.edits import objectives
from tilewright.editor.ui import art
from tilewright.editor.ui.widgets.picker import Choice
from tilewright.engine.level import Level, Objective
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import trade_words


def objective_choices(
    level: Level, rulebook: Rulebook, taken: Collection[Objective] = ()
) -> list[Choice]:
    counted, shown = set(map(objectives.counts, taken)), replace(level, rulebook=rulebook)
    return [
        Choice(
            each,
            objectives.name(shown, each),
            partial(art.objective_icon, shown, each),
            objectives.DEEDS[each.measure],
            heading,
            enabled=objectives.counts(each) not in counted,
            words=trade_words(rulebook[each.subject])
            if each.subject and each.subject in rulebook
            else "",
        )
        for heading, offered in objectives.offered(level, rulebook).items()
        for each in offered
    ]
