"""What reaches the terminal: results on standard output, everything else on standard error."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from typing import Any, TextIO, cast

from tilewright.solver.watch import Watch

# A level's name must not be able to move the cursor, recolour the terminal or reverse a line.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class OutputClosed(BaseException):
    """The reader of standard output has gone, as `head` does. Like Ctrl-C, it is no error."""


def tolerate_any_encoding() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


class _Aside:
    """Stands in for standard output, and passes what it is given to standard error."""

    def __init__(self) -> None:
        self.results = sys.stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)


def results_only() -> AbstractContextManager[object]:
    """Keep stray prints, such as those of a user's bot, out from between the JSON lines."""
    return redirect_stdout(cast(TextIO, _Aside()))


def say(text: str) -> None:
    """Print a result for people."""
    out = getattr(sys.stdout, "results", sys.stdout)
    try:
        print(_printable(text), file=out, flush=True)
    except OSError as error:
        # Python flushes once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), out.fileno())
        if isinstance(error, BrokenPipeError) or os.name == "nt":
            raise OutputClosed from None
        raise


def say_json(data: Mapping[str, Any]) -> None:
    """Print one JSON line. It is ASCII, so it reads the same in every console encoding."""
    say(json.dumps(data))


def note(text: str) -> None:
    """Print a remark or an error, apart from the results."""
    print(_printable(text), file=sys.stderr, flush=True)


def table(rows: Iterable[Sequence[object]], indent: str = "  ") -> str:
    """Rows as aligned columns of plain text."""
    cells = [[str(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join((indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in cells)


@contextmanager
def progress_bar(title: str) -> Iterator[Watch]:
    """A watch whose reports draw a bar, on a terminal only. The bar is wiped afterwards."""
    if not sys.stderr.isatty():
        yield Watch()
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.fields[step]}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty() and not isinstance(sys.stdout, _Aside),
    )
    task = bar.add_task(_printable(title), total=1, step="")

    def draw(done: float, step: str) -> None:
        bar.update(task, completed=done, step=_printable(step))
        bar.start()

    try:
        yield Watch(draw)
    finally:
        if bar.live.is_started:
            bar.stop()


def _escaped(character: str) -> str:
    code = ord(character)
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def _printable(text: str) -> str:
    return _CONTROL.sub(lambda found: _escaped(found[0]), text)
