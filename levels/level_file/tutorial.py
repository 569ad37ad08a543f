"""A level's tutorial, to and from its file."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from tilewright.engine.grid import name_cells
from tilewright.engine.level import MAX_SIDE, Level
from tilewright.engine.tutorial import MAX_STEPS, TutorialStep
from tilewright.levels.errors import Problem
from tilewright.levels.level_file.cell_names import area_lines, read_area, read_move
from tilewright.levels.schema import StepFields
from tilewright.levels.text.records import item_place

_MOST_BRIGHT = 4 * MAX_SIDE**2  # rectangles may overlap


def read_tutorial(given: Sequence[StepFields], problems: list[Problem]) -> tuple[TutorialStep, ...]:
    steps = []
    for index, step in enumerate(given):
        field = "action"
        try:
            action = read_move(step.action[:80], taps=True)
            field = "bright"
            if len(bright := list(islice(read_area(step.bright), _MOST_BRIGHT + 1))) > _MOST_BRIGHT:
                raise ValueError(f"names too many cells: the limit is {_MOST_BRIGHT:,}")
            steps.append(TutorialStep(action, step.caption, frozenset(bright)))
        except ValueError as error:
            problems.append(Problem(f"{item_place('tutorial', index)}.{field}", str(error)))
    # With one missing, whatever else is wrong would be told under another step's number.
    return tuple(steps) if len(steps) == len(given) else ()


def tutorial_data(level: Level) -> list[dict[str, Any]]:
    def data(step: TutorialStep) -> dict[str, Any]:
        bright = area_lines(step.bright) if step.bright != {*step.action} else None
        parts = {"action": str(step.action), "caption": step.caption, "bright": bright}
        return {name: part for name, part in parts.items() if part}

    return list(map(data, level.tutorial))


def tutorial_problems(level: Level) -> Iterator[Problem]:
    """Whether a step is legal is for the checks, which can play it."""
    off = f"off the board, which ends at r{level.rows}c{level.cols}"
    if len(level.tutorial) > MAX_STEPS:
        yield Problem("tutorial", f"has {len(level.tutorial):,} steps: the limit is {MAX_STEPS}")
    for index, step in enumerate(level.tutorial):
        place, action = item_place("tutorial", index), step.action
        if not all(cell in level for cell in action):
            yield Problem(f"{place}.action", f"{action} is {off}")
        elif not action.is_move:
            yield Problem(f"{place}.action", f"the cells of {action} are not neighbours")
        elif outside := [cell for cell in step.bright if cell not in level]:
            yield Problem(f"{place}.bright {name_cells(outside)}", off)
