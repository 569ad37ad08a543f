"""The compiled bots behind the common interface."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise

from tilewright.engine.certificate import BotSpec
from tilewright.engine.encoding.planes import plane_of
from tilewright.engine.encoding.swaps import numbered_swap
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.kernel.machine.blocks import Memory, allocate, records
from tilewright.engine.level import Level
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.crowd import skills_of
from tilewright.solver.bots.manners import manner
from tilewright.solver.bots.specs import BOT_NAMES, complete
from tilewright.solver.bots.tasks import Task, tasks_of
from tilewright.solver.bots.view import View
from tilewright.solver.bots.worths import weights_for
from tilewright.solver.kernel.entries import Numbers
from tilewright.solver.kernel.settings import PLAYER, BotSettings

# One set for all levels, fitted by `python -m benchmarks.self_play`.
WEIGHTS: Mapping[str, float] = json.loads(files(__package__).joinpath("weights.json").read_bytes())


def _lines_through(level: Level) -> Mapping[Cell, int]:
    """For each cell, how many lines of three pass through it."""
    parting = {it.id for it in level.rulebook if it.permanent and it.stops_runs}
    parted = frozenset(one.edge for one in level.walls if one.element in parting)
    return _lines_among(frozenset(level.cells()).difference(level.sealed), parted)


@lru_cache(maxsize=8)  # most edits leave a board's shape as it was
def _lines_among(cells: frozenset[Cell], parted: frozenset[Swap | None]) -> Mapping[Cell, int]:
    lines = dict.fromkeys(cells, 0)
    for row, col in cells:
        for down, across in ((0, 1), (1, 0)):
            line = [Cell(row + step * down, col + step * across) for step in range(3)]
            if all(cell in lines for cell in line) and parted.isdisjoint(pairwise(line)):
                for cell in line:
                    lines[cell] += 1
    return lines


def _depths(level: Level) -> tuple[int, list[Cell]]:
    """How far a piece falls at most, and the cells in the later half of that way."""
    if level.falls_straight:
        return level.rows, [cell for cell in level.cells() if 2 * cell.row >= level.rows]
    streams = [level.routes.stream(spawn) for spawn in level.routes.spawns]
    late = [cell for stream in streams for cell in stream[(len(stream) + 1) // 2 :]]
    return max(map(len, streams), default=level.rows), late


class BuiltInBot(Bot):
    def __init__(self, spec: BotSpec, weights: Mapping[str, float] = WEIGHTS) -> None:
        self._spec, self._weights = complete(spec), weights
        self._last: tuple[object, Memory] | None = None

    def choose(self, view: View) -> Swap:
        return numbered_swap(int(self.play_boards(view.boards(), 1)[0]))

    def choose_many(self, boards: Boards) -> Numbers:
        return self.play_boards(
            Boards(boards.level, boards.mode, boards.table, boards.memory.copy()), 1
        )

    def play_boards(self, boards: Boards, moves: int) -> Numbers:
        last, level = self._last, boards.level
        # A view's level is made anew for each move.
        layout = level.board, level.placed, level.flow, level.rules, level.charge_sorts
        key = layout, level.kinds, level.objectives, level.sorts, level.rulebook, level.makes
        if last is None or last[0] != key:
            self._last = last = key, self._settings(level)
        return boards.run(last[1], moves)

    def _settings(self, level: Level) -> Memory:
        spec, skills, lines = self.spec, skills_of(self.spec), _lines_through(level)
        memory = allocate(BotSettings, len(skills) or 1)
        members = records(BotSettings, memory)
        bot = members[0]
        bot["sort"] = PLAYER if skills else BOT_NAMES.index(spec.name)
        bot["members"], (bot["height"], low) = len(members), _depths(level)
        bot["futures"], bot["rollouts"] = spec.futures or 1, spec.rollouts or 1
        bot["skill"] = spec.skill or 0
        bot["edges"] = plane_of(cell for cell, through in lines.items() if through <= 4)
        bot["corners"] = plane_of(cell for cell, through in lines.items() if through <= 2)
        bot["low"] = plane_of(lines.keys() & low)
        tasks = tasks_of(level)
        bot["task_count"] = len(tasks)
        for name in Task._fields:
            bot["tasks"][name][: len(tasks)] = [getattr(task, name) for task in tasks]
        for name, weight in weights_for(level, self._weights).items():
            work, _, part = name.rpartition(".")
            (bot["weights"][work] if work else bot["weights"])[part] = weight
        members[1:] = bot
        for member, skill in zip(members, skills, strict=False):
            for name, amount in manner(skill).items():
                member["manner"][name] = amount
        return memory
