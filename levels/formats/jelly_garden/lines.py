"""The lines of the kit's file: its header, and its rows of cells."""

import re

from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_MOVES
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.errors import Problem, Source, is_typo, quote, suggest
from tilewright.levels.formats import kits
from tilewright.levels.text import parse_int

Header = dict[str, list[int]]

SCORE, COLLECT, CARGO, JELLY = range(4)  # the modes
COLOURS = "".join(BUILT_IN)  # the kit only numbers its colours

# Each header line, in the kit's order, with how many numbers it has (None: any).
HEADER = {
    "MODE": 1,
    "SIZE": 2,
    "LIMIT": 2,
    "COLOR LIMIT": 1,
    "STARS": 3,
    "COLLECT COUNT": None,
    "COLLECT ITEMS": None,
}
_HEADER_LINE = re.compile(r"([a-zA-Z][a-zA-Z\s_]*+)[:=;,\s]*+([-+\d].*|)")
_ROW = re.compile(r"[\d\s;,|]+", re.ASCII)


class Lines:
    """A file's lines, sorted into header, rows and the rest."""

    def __init__(self, text: str) -> None:
        self.header: Header = {}
        self.rows: list[tuple[int, list[str]]] = []
        self.others: list[str] = []
        self.warnings: list[str] = []
        self.problems: list[Problem] = []
        self._named: set[str] = set()
        for number, raw in enumerate(text.split("\n"), 1):
            line = " ".join(raw.replace('"', " ").split()).strip(",; ")
            if len(self.problems) + len(self.others) + len(self.warnings) > 100:
                self.problems.append(Problem(f"line {number}", "too many lines are not the kit's"))
                break
            try:
                self._take(number, line)
            except ValueError as error:
                self.problems.append(Problem(f"line {number}", str(error)))
        required = [name for name, count in HEADER.items() if count and name not in self._named]
        self.problems += [Problem(name, "this line is missing") for name in required]

    def _take(self, number: int, line: str) -> None:
        if not line:
            return
        if self._named and _ROW.fullmatch(line):
            # A spreadsheet drops the zero in front: 00 comes back as 0.
            self.rows.append((number, [code.zfill(2) for code in re.findall(r"\d+", line)]))
            return
        found = _HEADER_LINE.fullmatch(line)
        name = " ".join(found[1].upper().replace("_", " ").split()) if found else ""
        if found and name in HEADER:
            self._take_header(name, found[2])
        elif name and is_typo(name, HEADER.keys() - self._named):
            raise ValueError(f"{quote(name)} is not a header line; {suggest(name, HEADER)}")
        elif self._named and line[0].isdigit():
            raise ValueError(f"{quote(line)} is not a row of two-digit cells")
        elif found and self._named and not self.rows:
            self.others.append(line)
            self.warnings.append(
                f"The line {quote(line)} has no meaning here; it is kept as it is."
            )
        else:
            self.warnings.append(f"Line {number}, {quote(line)}, is not the kit's and is left out.")

    def _take_header(self, name: str, values: str) -> None:
        if name in self._named:
            raise ValueError(f"{name} is given twice; keep one")
        self._named.add(name)
        parts = values.split("/") if "/" in values else re.split(r"[;,\s]+", values)
        numbers = [parse_int(part) for part in parts if part.strip()]
        needed = HEADER[name]
        if name == "SIZE" and len(numbers) > 2:  # some games add their own, which the kit skips
            self.warnings.append("SIZE has more than two numbers; the others are kept for export.")
        elif needed not in (None, len(numbers)):
            many = "one number" if needed == 1 else f"{needed} numbers"
            raise ValueError(f"{name} needs {many}, not {len(numbers)}")
        if any(abs(number) >= 2**31 for number in numbers):
            raise ValueError(f"{name} has a number that is too large")
        self.header[name] = numbers


def header_problems(header: Header) -> list[Problem]:
    ranges = {
        "MODE": (range(4), "0 (score), 1 (colours), 2 (cargo) or 3 (jelly)"),
        "LIMIT": (range(2), "0 (moves) or 1 (seconds) before the slash"),
        "COLOR LIMIT": (range(1, len(COLOURS) + 1), f"1 to {len(COLOURS)}"),
    }
    problems = [
        Problem(name, f"must be {allowed}, not {header[name][0]}")
        for name, (numbers, allowed) in ranges.items()
        if name in header and header[name][0] not in numbers
    ]
    if "LIMIT" in header and not 1 <= (limit := header["LIMIT"][1]) <= MAX_MOVES:
        cause = f"must be 1 to {MAX_MOVES:,} after the slash, not {limit}"
        problems.append(Problem("LIMIT", cause))
    if header.get("MODE") in ([COLLECT], [CARGO]):
        absent = [name for name in ("COLLECT COUNT", "COLLECT ITEMS") if name not in header]
        problems += [
            Problem(name, "this mode needs the line, and it is missing") for name in absent
        ]
    if header.get("MODE") == [COLLECT]:
        strange = [item for *_, item in wanted(header) if item > len(COLOURS)]
        problems += [Problem("COLLECT ITEMS", f"there is no colour {item}") for item in strange]
    return problems


def cell_codes(lines: Lines, source: Source, problems: list[Problem]) -> dict[Cell, str]:
    cols, rows = lines.header["SIZE"][:2]
    kits.check_size(rows, cols, source, "SIZE")
    if len(lines.rows) != rows:
        problems.append(Problem("SIZE", f"says {rows} rows, and the file has {len(lines.rows)}"))
    widths = {len(line) for _, line in lines.rows}
    if len(widths) == 1 and (width := widths.pop()) not in (cols, 1):
        problems.append(Problem("SIZE", f"says {cols} columns, and the rows have {width}"))
        return {}
    codes = {}
    for row, (number, line) in enumerate(lines.rows[:rows]):
        if len(line) == 1 and len(line[0]) == 2 * cols:  # typed without spaces
            line = re.findall("..", line[0])
        if len(line) != cols:
            problems.append(Problem(f"line {number}", f"has {len(line)} cells; SIZE says {cols}"))
        for col, code in enumerate(line[:cols]):
            if len(code) != 2:
                cause = f"{quote(code)} is not a cell of two digits"
                problems.append(Problem(f"line {number}, {Cell(row, col)}", cause))
            codes[Cell(row, col)] = code
    return codes


def wanted(header: Header) -> list[tuple[int, int, int]]:
    """The place, the count and the item of each thing to collect."""
    pairs = zip(header.get("COLLECT COUNT", ()), header.get("COLLECT ITEMS", ()), strict=False)
    return [(place, n, item) for place, (n, item) in enumerate(pairs) if n > 0 and item > 0]
