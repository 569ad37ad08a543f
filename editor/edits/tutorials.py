"""Edits of a level's tutorial."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tilewright.engine.events import Move
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level
from tilewright.engine.tutorial import MAX_STEPS, TutorialStep


def record(level: Level, moves: Iterable[Move]) -> Level:
    """These moves become the first steps. A step that they replace keeps its caption."""
    steps = list(level.tutorial)
    for place, move in enumerate(moves):
        if place == MAX_STEPS:
            raise ValueError(f"A tutorial has at most {MAX_STEPS} steps.")
        old = steps[place] if place < len(steps) else None
        if old is None or old.action != move.swap:
            matched = move.waves[0].matched if len(move.waves) else frozenset()
            caption = old.caption if old else ""
            steps[place : place + 1] = [TutorialStep(move.swap, caption, matched)]
    return replace(level, tutorial=tuple(steps))


def change_step(level: Level, index: int, **changes: Any) -> Level:
    steps = list(level.tutorial)
    steps[index] = replace(steps[index], **changes)
    return replace(level, tutorial=tuple(steps))


def delete_step(level: Level, index: int) -> Level:
    return replace(level, tutorial=level.tutorial[:index] + level.tutorial[index + 1 :])


def carried(level: Level, to: Mapping[Cell, Cell]) -> tuple[TutorialStep, ...]:
    """Its steps on another board, up to the first whose cells `to` lacks or has parted."""
    steps = []
    for step in level.tutorial:
        if (moved := _moved(step, to)) is None:
            break
        steps.append(moved)
    return tuple(steps)


def shifted(level: Level, went: Mapping[Cell, Cell]) -> Level:
    """After some cells have moved: a step goes along if all of its action did, within the board."""
    to = {cell: new for cell in level.every_cell() if (new := went.get(cell, cell)) in level}
    steps = (
        (_moved(step, to) if went.keys() >= {*step.action} else None) or step
        for step in level.tutorial
    )
    return replace(level, tutorial=tuple(steps))


def _moved(step: TutorialStep, to: Mapping[Cell, Cell]) -> TutorialStep | None:
    a, b = step.action
    if a not in to or b not in to or not (action := Swap(to[a], to[b])).is_move:
        return None
    return TutorialStep(action, step.caption, frozenset(to[it] for it in step.bright if it in to))
