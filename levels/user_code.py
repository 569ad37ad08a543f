"""Running a Python file that the user named. Never take such a name from a level or a pack."""

import runpy
import traceback
from typing import Any


def names_in(file: str) -> dict[str, Any]:
    """Raises whatever the file does."""
    return runpy.run_path(file)


def failure(error: BaseException, file: str) -> str:
    """What went wrong in a user's file, and on which of its lines."""
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == file]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")
