"""Checks that the studio's own pictures could be read."""

from collections.abc import Container, Iterator

from tilewright.engine.level import Level
from tilewright.levels.rulebook_file import picture_faults
from tilewright.solver import wording
from tilewright.solver.checks.elements import cells_of
from tilewright.solver.checks.problem import Problem, Severity


def pictures(level: Level) -> Iterator[Problem]:
    shown: dict[str, Container[str]] = {
        "elements": level.sorts,
        "kinds": set(level.kinds),
        "charges": level.rulebook.charges,
    }
    for fault in picture_faults(level.rulebook):
        if fault.key in shown[fault.field]:
            own = [one for one in level.placed if one.element == fault.key]
            yield Problem(
                Severity.WARNING,
                "unreadable_picture",
                wording.sentence(str(fault)),
                "Restore or mend the file, or choose another in the rulebook.",
                cells_of(own if fault.field == "elements" else ()),
            )
