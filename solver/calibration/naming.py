"""Which level of a pack a table means. Where it could mean two, it never guesses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path, PurePath

from tilewright.levels.errors import FileError, quote
from tilewright.levels.text import parse_int

_BEFORE_NUMBER = re.compile(r"^((level|lvl|lv|stage|l)[\s_#-]*|#\s*)", re.IGNORECASE)
_NUMBER = re.compile(r"(\d+)([a-z](?![a-z]))?", re.ASCII)  # 03, or 03b
# New files end in four random characters, so that two people's never clash.
_SUFFIX = re.compile(r"-[a-z0-9]{4}(?![a-z0-9])")
_SUFFIX_UNLESS_NUMBER = re.compile(r"-(?!(l|lv|lvl)?\d+(?![a-z0-9]))[a-z0-9]{4}(?![a-z0-9])")
_MOST_DIGITS = 18

_Places = dict[int, list[int]]  # the places in the pack, from 0, of the levels that bear a number


class Numbering(StrEnum):
    """What a level's number in a table refers to."""

    FILE = "file"  # the number in its file's name
    POSITION = "position"  # its place in the pack, from 1
    NAME = "name"  # it is called "Level 12"

    @property
    def words(self) -> str:
        named = {"file": "numbers in the file names", "name": "numbers in the level names"}
        return named.get(self, "positions in the pack")


class AmbiguousNumbers(FileError):
    """The table's numbers could be read in several ways, which disagree."""

    ways: Sequence[Numbering] = ()
    example: str = ""


class Names:
    """The ways in which a table may name a pack's levels."""

    def __init__(self, files: Sequence[str], names: Sequence[str]) -> None:
        self._files = files
        stems = [PurePath(file).stem for file in files]
        self._by_file: defaultdict[str, list[int]] = defaultdict(list)
        self._by_name: defaultdict[str, list[int]] = defaultdict(list)
        self._by_number: dict[Numbering, _Places] = {way: {} for way in Numbering}
        self._by_number[Numbering.FILE] = _file_numbers([stem.lower() for stem in stems])
        for place, (file, stem, name) in enumerate(zip(files, stems, names, strict=True)):
            for key in {_fold(file), _fold(stem)}:
                self._by_file[key].append(place)
            self._by_name[_fold(name)].append(place)
            self._by_number[Numbering.POSITION][place + 1] = [place]
            if (number := _number(name)) is not None:
                self._by_number[Numbering.NAME].setdefault(number, []).append(place)

    def places(self, label: str, numbering: Numbering | None) -> list[int]:
        """Of the levels that the label could mean."""
        number = self._number_in(label)
        if numbering and number is not None:
            return self._by_number[numbering].get(number, [])
        by_file, by_name = self._by_file.get(_fold(label), []), self._by_name.get(_fold(label), [])
        # A copy keeps its original's name, and is told from it by its file.
        return by_file if by_file and {*by_file} <= {*by_name} else sorted({*by_file, *by_name})

    def numbering(self, source: Path, labels: Iterable[str]) -> Numbering | None:
        """The reading of the labels' numbers that no other contradicts, if they have numbers."""
        numbers = {n for label in labels if (n := self._number_in(label)) is not None}
        if not numbers:
            return None
        fits = {
            way: {n: places for n, places in every.items() if n in numbers}
            for way, every in self._by_number.items()
        }
        if 0 in numbers and not any(0 in fit for fit in fits.values()):
            cause = "its levels count from 0, and the pack's from 1; renumber them or use names"
            raise FileError(source, cause)
        ways = [way for way in Numbering if fits[way]] or [Numbering.POSITION]
        for way in ways:
            if all(self._prevails(way, other, fits) for other in ways):
                return way
        raise self._ambiguous(source, {way: fits[way] for way in ways})

    def _prevails(self, way: Numbering, other: Numbering, fits: dict[Numbering, _Places]) -> bool:
        own, rival = fits[way], fits[other]
        if own == rival or (other is Numbering.POSITION and own.keys() > rival.keys()):
            return True
        # It may fill the other's gaps only if they agree on every level that both number.
        everywhere = self._by_number[way]
        return all(everywhere.get(n) == places for n, places in self._by_number[other].items())

    def _ambiguous(self, source: Path, fits: dict[Numbering, _Places]) -> AmbiguousNumbers:
        def meant(number: int, way: Numbering) -> str:
            files = [quote(self._files[place]) for place in fits[way].get(number, [])[:3]]
            return " or ".join(files) or "no level"

        numbers = sorted({number for fit in fits.values() for number in fit})
        number = next(n for n in numbers if len({(*f.get(n, ()),) for f in fits.values()}) > 1)
        readings = ", and ".join(f"{meant(number, way)} by {way}" for way in fits)
        example = f"level {number} is {readings}"
        choices = " or ".join(f"--numbering {way}" for way in fits)
        error = AmbiguousNumbers(source, f"{example}; say which it means with {choices}")
        error.ways, error.example = list(fits), example
        return error

    def _number_in(self, label: str) -> int | None:
        """None for a label such as level_07 that is a file's whole name."""
        is_file = not label.isdigit() and _fold(label) in self._by_file
        return None if is_file else _number(label)


def _file_numbers(stems: Sequence[str]) -> _Places:
    """Each file's first number. 03b bears 3 only if there is no plain 03."""
    series = Counter(map(_before_number, stems))
    plain: _Places = {}
    lettered: _Places = {}
    for place, stem in enumerate(stems):
        # level-1200, or saga-0001 among its like, is numbered; meadow-4821 only looks it.
        before = _before_number(stem)
        numbered = series[before] > 1 or _BEFORE_NUMBER.fullmatch(before)
        bare = (_SUFFIX_UNLESS_NUMBER if numbered else _SUFFIX).sub("", stem)
        if (found := _NUMBER.search(bare)) and len(found[1]) <= _MOST_DIGITS:
            (lettered if found[2] else plain).setdefault(int(found[1]), []).append(place)
    return lettered | plain


def _before_number(stem: str) -> str:
    return re.sub(r"\d+(?![a-z0-9]).*", "", stem)


def _number(name: str) -> int | None:
    """Of a level that is called 12, "Level 12" or "L012"."""
    try:
        return parse_int(_BEFORE_NUMBER.sub("", name))
    except ValueError:
        return None


def _fold(name: str) -> str:
    return " ".join(name.casefold().split())
