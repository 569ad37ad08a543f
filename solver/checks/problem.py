"""One finding of a check."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tilewright.engine.grid import Cell
from tilewright.solver.wording import counted


class Severity(StrEnum):
    ERROR = "error"  # certain: the level cannot be opened or won, or a route or step is broken
    WARNING = "warning"


@dataclass(frozen=True)
class Problem:
    severity: Severity
    code: str
    cause: str
    remedy: str
    cells: tuple[Cell, ...] = ()
    columns: tuple[int, ...] = ()  # whose queues are meant, from 0

    @property
    def message(self) -> str:
        return f"{self.cause} {self.remedy}"

    def to_data(self) -> dict[str, Any]:
        return {
            "severity": self.severity.value,
            "code": self.code,
            "message": self.message,
            "cells": [str(cell) for cell in self.cells],
            "columns": [column + 1 for column in self.columns],
        }


def error_if(fatal: bool) -> Severity:
    return Severity.ERROR if fatal else Severity.WARNING


def tally(problems: Iterable[Problem]) -> str:
    """How many there are, in words: "1 error, 2 warnings"."""
    counts = Counter(problem.severity for problem in problems)
    return ", ".join(counted(counts[s], s.value) for s in Severity if counts[s]) or "no problems"
