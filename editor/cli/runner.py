"""Running a command over its inputs: one result for each, in order, and the exit status."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

from tilewright.editor.cli import console
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.levels.errors import FileError, explain
from tilewright.levels.origin import loss_text
from tilewright.solver.watch import Cancelled, Watch


class Status(IntEnum):
    """Exit statuses. Of the first three, the highest that any input earned is given."""

    FINE = 0
    FINDING = 1
    UNUSABLE = 2
    CANCELLED = 130
    OUTPUT_CLOSED = 141


@dataclass(frozen=True)
class Result:
    data: Mapping[str, Any]  # for --json
    text: str  # for people
    finding: bool = False  # a check failed, or a target is out of reach


def by_outcome(counts: Mapping[Outcome, int]) -> dict[str, int]:
    """Counts for --json. Each way in which any level can end is named, even with a zero."""
    return {
        outcome.value: counts.get(outcome, 0)
        for outcome in Outcome
        if outcome not in (Outcome.PLAYING, Outcome.EXPIRED) or counts.get(outcome)
    }


def run_each(
    paths: Sequence[Path], work: Callable[[Path, Watch], Result], *, as_json: bool
) -> Status:
    """Do `work` on each input. One that cannot be used is reported, and the rest go on."""
    worst = Status.FINE
    for number, path in enumerate(paths, 1):
        title = path.name + (f" ({number} of {len(paths)})" if len(paths) > 1 else "")
        try:
            with watching(title) as watch:
                result = work(path, watch)
        except Cancelled:
            raise
        except Exception as error:
            refuse(path, error_line(error, path), as_json=as_json)
            worst = Status.UNUSABLE
        else:
            if as_json:
                console.say_json({"file": str(path), **result.data})
            else:
                console.say(result.text)
            worst = max(worst, Status.FINDING if result.finding else Status.FINE)
    return worst


def refuse(path: Path, message: str, *, as_json: bool) -> None:
    """The line of an input that cannot be used."""
    if as_json:
        console.say_json({"file": str(path), "error": message})
    else:
        console.note(f"error: {message}")


def run_levels(
    paths: Sequence[Path], work: Callable[[Path, Level, Watch], Result], *, as_json: bool
) -> Status:
    """`run_each` for commands that play level files."""
    from tilewright.editor.cli.opening import open_level

    def on_level(path: Path, watch: Watch) -> Result:
        level = open_level(path)
        prepare_engine()
        result, loss = work(path, level, watch), loss_text(level.lost)
        text = result.text if loss in result.text else f"{result.text}\n  {loss}"
        return Result({**result.data, "lost": list(level.lost)}, text, result.finding)

    return run_each(paths, on_level, as_json=as_json)


def note_if_scripted(path: Path, level: Level) -> None:
    from tilewright.solver.checks.prover import is_scripted

    if is_scripted(level):
        console.note(
            f"warning: {path}: the level is fully scripted, so a blind bot's win rate means "
            "little; see `tilewright prove`"
        )


def note_errors(path: Path, level: Level) -> None:
    """A level that the checks call unwinnable is measured all the same, but not in silence."""
    from tilewright.solver.checks import static_errors
    from tilewright.solver.checks.opening import STANDING_RUN
    from tilewright.solver.checks.tutorial import tutorial_errors

    errors = [] if level.routes.faults else static_errors(level)  # playing names a fault
    for error in (*errors, *tutorial_errors(level)):
        if error.code != STANDING_RUN:  # which playing refuses
            console.note(f"warning: {path}: {error.message}")


@cache
def prepare_engine() -> None:
    """On the first run, compile the rules and say why it takes a while."""
    from tilewright.solver import warmup

    if not warmup.is_compiled():
        console.note("Compiling the rules for this machine. This happens once.")
        warmup.compile_elsewhere()
        warmup.load()


@contextmanager
def watching(title: str) -> Iterator[Watch]:
    """A watch that shows a progress bar on a terminal, and that Ctrl-C cancels."""
    with console.progress_bar(title) as watch:
        if threading.current_thread() is not threading.main_thread():
            yield watch
            return

        def interrupt(*_: object) -> None:
            watch.cancel()  # so that worker threads stop too
            raise KeyboardInterrupt

        previous = signal.signal(signal.SIGINT, interrupt)
        try:
            yield watch
        except Exception:
            watch.check()  # compiled code turns an interrupt into a SystemError
            raise
        finally:
            signal.signal(signal.SIGINT, previous)


def error_line(error: Exception, path: Path | None = None) -> str:
    """An error as a message that names the file and the cause."""
    if isinstance(error, FileError) or (isinstance(error, OSError) and error.filename):
        return explain(error)
    if isinstance(error, OSError | ValueError):
        cause = explain(error)
    elif os.environ.get("TILEWRIGHT_DEBUG"):
        raise error
    else:
        cause = f"unexpected {error!r}; set TILEWRIGHT_DEBUG=1 to see where"
    return f"{path}: {cause}" if path else cause
