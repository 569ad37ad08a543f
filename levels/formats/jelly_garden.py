"""The Jelly Garden kit's N.txt: header lines, then rows of two-digit cells."""

import itertools
import re
from dataclasses import replace

import msgspec

from tilewright.engine.classic import CORE, CRATES, MOSS, STONE
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, HOLE, MAX_MOVES, CoreSupply, Goal, Level, Objective
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.errors import FileError, Problem, Source, is_typo, quote, suggest
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import CannotHold, Format, Imported, Input, Written, checked
from tilewright.levels.formats.kits import Square
from tilewright.levels.formats.stand_ins import as_classic
from tilewright.levels.text import parse_int

_KEY = "jelly-garden"
_SCORE, _COLLECT, _CARGO, _JELLY = range(4)
_COLOURS = "".join(BUILT_IN)  # the kit only numbers its colours
_MOST_COLOURS, _MOST_GOALS = 6, 2

# Each header line, in the kit's order, with how many numbers it has (None: any).
_HEADER = {
    "MODE": 1,
    "SIZE": 2,
    "LIMIT": 2,
    "COLOR LIMIT": 1,
    "STARS": 3,
    "COLLECT COUNT": None,
    "COLLECT ITEMS": None,
}
_GROUNDS = {"1": 0, "2": 1, "5": 2}  # layers of jelly; 0 is a hole
_OBSTACLES = {"0": DEALT, "3": DEALT, "4": CRATES[0], "6": STONE, "7": MOSS}
_LOCK = "3"

_SIGNATURE = re.compile(r"^\W{0,40}(mode|size|limit|color\W{1,4}limit)\W{1,40}\d", re.I | re.M)
_HEADER_LINE = re.compile(r"([a-zA-Z][a-zA-Z\s_]*+)[:=;,\s]*+([-+\d].*|)")
_ROW = re.compile(r"[\d\s;,|]+", re.ASCII)


class _Kept(msgspec.Struct, omit_defaults=True):
    """Each part is written again for as long as it still means what the level has."""

    header: dict[str, list[int]] = {}
    cells: dict[str, str] = {}  # those that we would write differently
    other_lines: list[str] = []


def _recognises(file: Input) -> bool:
    words = {found.lower() for found in _SIGNATURE.findall(file.text[:4096])}
    return len(words) > 1 and not file.is_json


class _Lines:
    """A file's lines, sorted into header, rows and the rest."""

    def __init__(self, text: str) -> None:
        self.header: dict[str, list[int]] = {}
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
        required = [name for name, count in _HEADER.items() if count and name not in self._named]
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
        if found and name in _HEADER:
            self._take_header(name, found[2])
        elif name and is_typo(name, _HEADER.keys() - self._named):
            raise ValueError(f"{quote(name)} is not a header line; {suggest(name, _HEADER)}")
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
        needed = _HEADER[name]
        if name == "SIZE" and len(numbers) > 2:  # some games add their own, which the kit skips
            self.warnings.append("SIZE has more than two numbers; the others are kept for export.")
        elif needed not in (None, len(numbers)):
            wanted = "one number" if needed == 1 else f"{needed} numbers"
            raise ValueError(f"{name} needs {wanted}, not {len(numbers)}")
        if any(abs(number) >= 2**31 for number in numbers):
            raise ValueError(f"{name} has a number that is too large")
        self.header[name] = numbers


def _read(file: Input) -> list[Imported]:
    lines = _Lines(file.text)
    header, warnings = lines.header, lines.warnings
    problems = [*lines.problems, *_header_problems(header)]
    codes = _codes(lines, file.source, problems) if "SIZE" in header else {}
    if problems:
        raise FileError(file.source, problems)

    notes, contents = kits.CellNotes(), {}
    for cell, code in codes.items():
        contents[cell], lost = _read_cell(code)
        notes.add(cell, lost)
    timed, limit = header["LIMIT"]
    level = replace(
        kits.lay_out(contents),
        moves=None if timed else limit,
        seconds=limit if timed else None,
        stars=kits.read_stars(header["STARS"]),
        objectives=_objectives(header, _COLOURS),
    )
    level = kits.with_kinds(level, _COLOURS[: header["COLOR LIMIT"][0]])
    if header["MODE"] == [_CARGO] and level.objectives:
        level = replace(level, cores=CoreSupply(level.needed(level.objectives[0])))
        warnings.append(
            "Cargo of every sort becomes cores, which enter in any column, up to three at once."
        )
    warnings += [*notes.warnings(), *kits.differences(level, header["STARS"])]
    own = {
        str(cell): code for cell, code in codes.items() if _write_cell(contents[cell])[0] != code
    }
    goals = {name: header[name] for name in header if name not in ("LIMIT", "COLOR LIMIT")}
    if len(goals["SIZE"]) == 2:
        del goals["SIZE"]
    return checked(kits.keeping(level, _KEY, _Kept(goals, own, lines.others)), warnings, file)


def _header_problems(header: dict[str, list[int]]) -> list[Problem]:
    ranges = {
        "MODE": (range(4), "0 (score), 1 (colours), 2 (cargo) or 3 (jelly)"),
        "LIMIT": (range(2), "0 (moves) or 1 (seconds) before the slash"),
        "COLOR LIMIT": (range(1, len(_COLOURS) + 1), f"1 to {len(_COLOURS)}"),
    }
    problems = [
        Problem(name, f"must be {wanted}, not {header[name][0]}")
        for name, (allowed, wanted) in ranges.items()
        if name in header and header[name][0] not in allowed
    ]
    if "LIMIT" in header and not 1 <= (limit := header["LIMIT"][1]) <= MAX_MOVES:
        cause = f"must be 1 to {MAX_MOVES:,} after the slash, not {limit}"
        problems.append(Problem("LIMIT", cause))
    if header.get("MODE") in ([_COLLECT], [_CARGO]):
        absent = [name for name in ("COLLECT COUNT", "COLLECT ITEMS") if name not in header]
        problems += [
            Problem(name, "this mode needs the line, and it is missing") for name in absent
        ]
    if header.get("MODE") == [_COLLECT]:
        strange = [item for _, item in _wanted(header) if item > len(_COLOURS)]
        problems += [Problem("COLLECT ITEMS", f"there is no colour {item}") for item in strange]
    return problems


def _codes(lines: _Lines, source: Source, problems: list[Problem]) -> dict[Cell, str]:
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


def _read_cell(code: str) -> tuple[Square, list[str]]:
    ground, obstacle = code[0], code[1]
    if ground == "0":
        return Square(HOLE), [] if obstacle == "0" else ["An obstacle in a hole is left out"]
    lost = []
    if ground not in _GROUNDS:
        lost.append(f"The unknown ground {ground} is read as a plain cell")
    if obstacle not in _OBSTACLES:
        lost.append(f"The unknown obstacle {obstacle} is left out")
    symbol, jelly = _OBSTACLES.get(obstacle, DEALT), _GROUNDS.get(ground, 0)
    if symbol == STONE and jelly:
        return Square(STONE), [*lost, "Jelly under a stone can never be cleared, and is left out"]
    return Square(symbol, jelly=jelly, locked=obstacle == _LOCK), lost


def _wanted(header: dict[str, list[int]]) -> list[tuple[int, int]]:
    pairs = zip(header.get("COLLECT COUNT", ()), header.get("COLLECT ITEMS", ()), strict=False)
    return [(count, item) for count, item in pairs if count > 0 and item > 0]


def _objectives(header: dict[str, list[int]], colours: str) -> tuple[Objective, ...]:
    mode, wanted = header.get("MODE"), _wanted(header)
    if mode == [_COLLECT]:
        return tuple(Objective(Goal.COLLECT, n, colours[item - 1 : item]) for n, item in wanted)
    if mode == [_CARGO] and wanted:
        return (Objective(Goal.CORES, sum(count for count, _ in wanted)),)
    if mode == [_SCORE] and (score := next(iter(header.get("STARS", ())), 0)) > 0:
        return (Objective(Goal.SCORE, score),)
    return (Objective(Goal.JELLY),) if mode == [_JELLY] else ()


def _write(level: Level, _number: int | None) -> Written:
    warnings = list(kits.unheld(level))
    asked = " and ".join(map(level.describe, level.objectives))  # before any has a stand-in
    level = as_classic(level, warnings)
    kept = kits.kept(level, _KEY, _Kept, warnings)
    drawn = [kind for kind in level.kinds if level.refill.weight(kind) > 0]
    if len(drawn) > _MOST_COLOURS and "".join(drawn) != _COLOURS[: len(drawn) * bool(kept.header)]:
        raise CannotHold(f"the kit has {_MOST_COLOURS} colours, and the level draws {len(drawn)}")
    if len({level.refill.weight(kind) for kind in drawn}) > 1:
        warnings.append("The kit draws all colours equally often, so the weights are left out.")
    colours = "".join(dict.fromkeys([*drawn, *_COLOURS, *level.kinds]))

    header = {"COLLECT COUNT": [0, 0], "COLLECT ITEMS": [0, 0]} if not kept.header else {}
    header |= kept.header | {
        "SIZE": [level.cols, level.rows, *kept.header.get("SIZE", ())[2:]],
        "LIMIT": [int(level.timed), level.budget],
        "COLOR LIMIT": [len(drawn)],
        "STARS": kits.write_stars(level, kept.header.get("STARS", ()), warnings),
    }
    if "MODE" not in header or _objectives(header, colours) != level.objectives:
        header |= _goal_lines(level, header["STARS"], colours, asked, warnings)
    if level.cores and not kept.header:
        warnings.append("The kit decides for itself when cargo enters.")

    notes, codes = kits.CellNotes(), {}
    for cell, held in kits.squares(level).items():
        own = kept.cells.get(str(cell), "")
        if re.fullmatch("[0-9]{2}", own) and _read_cell(own)[0] == held:
            codes[cell] = own
        else:
            codes[cell], lost = _write_cell(held)
            notes.add(cell, lost)
    rows = itertools.groupby(codes, key=lambda cell: cell.row)
    lines = [
        *(f"{name} {'/'.join(map(str, header[name]))}" for name in _HEADER if name in header),
        *kept.other_lines,
        *(" ".join(codes[cell] for cell in cells) for _, cells in rows),
    ]
    return Written("\r\n".join(lines).encode("utf-8"), (*warnings, *notes.warnings()))


def _goal_lines(
    level: Level, stars: list[int], colours: str, asked: str, warnings: list[str]
) -> dict[str, list[int]]:
    types = [objective.type for objective in level.objectives]
    counts = [level.needed(objective) for objective in level.objectives]
    if types == [Goal.SCORE]:
        if stars[0] != counts[0]:
            warnings.append(f"The kit's score goal is the first star, so that is now {counts[0]}.")
        return {"MODE": [_SCORE], "STARS": [counts[0], *(max(s, counts[0]) for s in stars[1:])]}
    if types == [Goal.JELLY] and counts == [sum(level.jelly.values())]:
        return {"MODE": [_JELLY]}
    if types == [Goal.CORES]:
        mode, items = _CARGO, [1]
    elif set(types) == {Goal.COLLECT} and len(types) <= _MOST_GOALS:
        mode, items = _COLLECT, [colours.index(one.kind or "") + 1 for one in level.objectives]
    else:
        raise CannotHold(
            "the kit's goal is a score, one or two colours, cargo or all the jelly, and this "
            f"level's is {asked or 'nothing'}"
        )
    unused = [0] * (_MOST_GOALS - len(items))
    return {"MODE": [mode], "COLLECT COUNT": counts + unused, "COLLECT ITEMS": items + unused}


def _write_cell(held: Square) -> tuple[str, list[str]]:
    symbol = held.symbol
    if symbol == HOLE:
        return "00", []
    losses = {
        "The kit deals every tile, so painted ones are left out": symbol.isalpha(),
        "The kit cannot start with cargo on the board, so cores are left out": symbol == CORE,
        "The kit cannot start with special tiles, so charges are left out": held.charge,
        "The kit's crates have one layer, so these lose the others": symbol in CRATES[1:],
        "The kit's jelly has at most two layers, so the third is left out": held.jelly > 2,
    }
    ground = next(code for code, layers in _GROUNDS.items() if layers == min(held.jelly, 2))
    written = CRATES[0] if symbol in CRATES else symbol
    obstacle = next((code for code, meaning in _OBSTACLES.items() if meaning == written), "0")
    lost = [loss for loss, applies in losses.items() if applies]
    return ground + (_LOCK if held.locked else obstacle), lost


FORMAT = Format(_KEY, "Jelly Garden kit", (".txt",), _recognises, _read, _write, numbered=True)
