"""Checks that the studio's own pictures could be read."""

from collections.abc import Iterator

from tilewright.engine.level import Level
from tilewright.engine.palette import Picture
from tilewright.solver import wording
from tilewright.solver.checks.elements import cells_of
from tilewright.solver.checks.problem import Problem, Severity


def pictures(level: Level) -> Iterator[Problem]:
    rulebook = level.rulebook
    shown: list[tuple[str | None, str | None, Picture | None]] = [
        (rulebook[each].called(), each, picture)
        for each in level.sorts
        for picture in rulebook[each].pictures
    ]
    if rulebook.kinds:
        shown += [(look.name, None, look.picture) for look in map(level.look, level.kinds)]
    shown += [(rulebook.charge_name(c), None, look.picture) for c, look in rulebook.charges.items()]
    for name, element, picture in shown:
        if picture is not None and picture.fault:
            yield Problem(
                Severity.WARNING,
                "unreadable_picture",
                wording.sentence(
                    f"the picture of {name}, {picture.file}, is not shown: {picture.fault}"
                ),
                "Put the file back, or choose another in the rulebook.",
                cells_of([one for one in level.placed if one.element == element]),
            )
