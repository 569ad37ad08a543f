"""What is wrong with a file, said so that its author can mend it."""

import difflib
import errno
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

Source = str | PathLike[str]  # a file's path, or words such as "the clipboard"

_MOST_SHOWN = 50
_LONGEST_LINE = 900  # a cause may repeat what the file said


class Problem(NamedTuple):
    place: str  # a field, a cell or a line; empty for the file as a whole
    cause: str

    def __str__(self) -> str:
        line = f"{self.place}: {self.cause}" if self.place else self.cause
        return line if len(line) <= _LONGEST_LINE else f"{line[:200]} ... {line[-200:]}"


class FileError(ValueError):
    """A file that cannot be used, with all of its problems. It prints one to a line."""

    def __init__(self, path: Source, problems: str | Iterable[Problem]) -> None:
        self.path = path
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__(path, self.problems)

    def __str__(self) -> str:
        lines = [f"{self.path}: {problem}" for problem in self.problems[:_MOST_SHOWN]]
        if len(self.problems) > _MOST_SHOWN:
            lines.append(f"{self.path}: and more problems besides")
        return "\n".join(lines)

    @classmethod
    def at(cls, path: Source, place: str, cause: str) -> Self:
        return cls(path, [Problem(place, cause)])


class NewerVersion(FileError):
    """A file written by a later Tilewright. It must be neither half read nor saved over."""


def explain(error: Exception) -> str:
    """The file and the cause. Python would begin the system's errors with "[Errno 28]"."""
    if not (isinstance(error, OSError) and error.strerror):
        return str(error)
    if not isinstance(error.filename, str | Path):
        return error.strerror
    folder = Path(error.filename).parent
    if error.errno == errno.ENOENT and not folder.exists():
        return f"{folder}: this folder is not there"
    return f"{error.filename}: {error.strerror}"


def quote(value: object, most: int = 40) -> str:
    """A value from a file, short and printable, for a message."""
    text = str(value)
    return repr(text if len(text) <= most else text[:most] + "...")


def name_some(names: Sequence[str], most: int) -> str:
    """The first few of a list, for a message: "a, b and 5 more"."""
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def suggest(word: str, names: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest real one, or else all of them."""
    known = {name.casefold(): name for name in names}
    nearest = difflib.get_close_matches(word[:60].casefold(), known, n=1, cutoff=0.6)
    if nearest:
        return f"did you mean {known[nearest[0]]!r}?"
    return "the choices are " + ", ".join(known.values())


def is_typo(word: str, names: Iterable[str]) -> bool:
    """Whether an unknown word is so like one of these names that it was surely meant as that."""
    known = [name.casefold() for name in names]
    return bool(difflib.get_close_matches(word[:60].casefold(), known, n=1, cutoff=0.8))
