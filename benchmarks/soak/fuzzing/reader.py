"""A reader of files, with the samples that its fuzzing starts from.

Readers import inside their functions, so that a worker instruments only what its reader uses.
"""

import contextlib
import io
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).parents[3] / "tests" / "data"
_LONGEST_MESSAGE = 50_000  # characters, for up to 50 problems
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class Reader(NamedTuple):
    read: Callable[[Path], object]  # may raise FileError
    samples: Callable[[], list[bytes]]
    file: str = "input"

    def failure(self, data: bytes, desk: Path) -> Exception | None:
        """What reading this raised, if anything."""
        shutil.rmtree(desk, ignore_errors=True)
        (path := desk / self.file).parent.mkdir(parents=True)
        path.write_bytes(data)
        try:
            self.read(path)
        except Exception as error:
            return error
        return None


def is_fault(error: Exception | None) -> bool:
    """A refusal is fair if it has a cause that can be printed and read."""
    from tilewright.levels.errors import FileError

    if not isinstance(error, FileError):
        return error is not None
    said = str(error)
    return not error.problems or len(said) > _LONGEST_MESSAGE or bool(_HALF_A_PAIR.search(said))


def stored(*patterns: str) -> Callable[[], list[bytes]]:
    return lambda: [path.read_bytes() for one in patterns for path in sorted(DATA.glob(one))]


@contextlib.contextmanager
def must_open() -> Iterator[None]:
    from tilewright.levels import FileError

    try:
        yield
    except FileError as error:
        if error.problems[0].cause.startswith("too large:"):  # a file near its limit grew past it
            return
        raise AssertionError(f"what was written cannot be read: {error}") from error


def workbook(table: str) -> bytes:
    import openpyxl

    book, stream = openpyxl.Workbook(), io.BytesIO()
    for line in table.splitlines():
        book.worksheets[0].append(
            [int(cell) if cell.isdigit() else cell for cell in line.split(",")]
        )
    book.save(stream)
    return stream.getvalue()
