"""CSV, TSV and xlsx tables, as rows of trimmed text."""

import csv
import io
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.levels.errors import FileError, Source
from tilewright.levels.limits import (
    MAX_TABLE,
    MAX_TABLE_CELLS,
    MAX_TABLE_COLUMNS,
    MAX_TABLE_ROWS,
    MB,
)
from tilewright.levels.text.archives import ZIP_MAGIC, open_archive
from tilewright.levels.text.decoding import decode, read_bytes

_DELIMITERS = "\t;,|"  # of two that fit equally, the first wins: a comma may be a decimal mark
_DECLARED = re.compile(r'"?sep=([^\w"\n])"?[^\w\n]*\n', re.IGNORECASE)
_LINE = re.compile(r".*\n|.+")
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_UNPACKED_FACTOR = 4

OnRow = Callable[[int], object] | None


class Row(NamedTuple):
    number: int  # from 1, as a spreadsheet or a text editor shows it
    cells: tuple[str, ...]  # trimmed, and without the empty ones at the end


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[Row]  # without the blank ones


def read_sheets(path: Source) -> list[Sheet]:
    return [Sheet(name, list(rows)) for name, rows in stream_sheets(path)]


def parse_sheets(data: bytes | str, source: Source, limit: int = MAX_TABLE) -> list[Sheet]:
    """A workbook's visible sheets that hold anything, or a text file's one. Never an empty list."""
    return [Sheet(name, list(rows)) for name, rows in _sheets(data, source, limit, None)]


def stream_sheets(path: Source, *, on_row: OnRow = None) -> list[tuple[str, Iterator[Row]]]:
    """The same by name, with a text file's rows made as they are asked for.

    `on_row` hears the number of every thousandth row, and may raise to stop the reading.
    """
    _refuse_if_long(Path(path))
    return _sheets(read_bytes(path, MAX_TABLE), path, MAX_TABLE, on_row)


def _refuse_if_long(path: Path) -> None:
    """From a count of its line ends and separators, which takes no time or memory to speak of."""
    marks: Counter[str] = Counter()
    # Reading it properly will say what else is wrong.
    with suppress(OSError):
        if not path.is_file() or path.stat().st_size > MAX_TABLE:
            return
        with path.open("rb") as stream:
            if is_workbook(stream.peek()):
                return
            last = b""
            while chunk := stream.read(MB):
                marks.update({mark: chunk.count(mark.encode()) for mark in "\n\r" + _DELIMITERS})
                last = chunk.rstrip(b"\0")[-1:]
        lines = (marks["\n"] or marks["\r"]) + (last not in b"\r\n")
        cells = lines + max(marks[mark] for mark in _DELIMITERS)
        if lines > MAX_TABLE_ROWS or cells + lines > MAX_TABLE_CELLS:
            raise FileError(
                path,
                f"the table is past the limit of its size: it has {lines:,} rows and {cells:,} "
                f"cells, and may have {MAX_TABLE_ROWS:,} rows, or {MAX_TABLE_CELLS:,} cells and "
                "rows together. Split it, or add its rows up",
            )


def _sheets(
    data: bytes | str, source: Source, limit: int, on_row: OnRow
) -> list[tuple[str, Iterator[Row]]]:
    if isinstance(data, bytes) and data.startswith(_OLD_EXCEL_MAGIC):
        cause = "this is an old or password-protected Excel file; save it as plain .xlsx or .csv"
        raise FileError(source, cause)
    if isinstance(data, bytes) and data.startswith(ZIP_MAGIC):
        sheets = [(name, iter(rows)) for name, rows in _workbook(data, source, limit, on_row)]
    else:
        sheets = [("", _rows(_split(decode(data, source), source), source, limit, on_row))]
    filled: list[tuple[str, Iterator[Row]]] = [
        (name, itertools.chain([first], rows))
        for name, rows in sheets
        if (first := next(rows, None))
    ]
    if not filled:
        raise FileError(source, "the file is empty")
    return filled


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_MAGIC, _OLD_EXCEL_MAGIC))


def _rows(
    lines: Iterable[tuple[int, list[str]]], source: Source, limit: int, on_row: OnRow
) -> Iterator[Row]:
    filled = 0
    # A sparse sheet is small on disk however many cells it spans.
    cells_left = min(MAX_TABLE_CELLS, limit // 4)
    for count, (number, cells) in enumerate(lines, 1):
        if on_row is not None and count % 1000 == 0:
            on_row(number)
        cells_left -= len(cells) + 1
        if cells_left < 0 or filled >= MAX_TABLE_ROWS:
            raise FileError.at(source, f"row {number}", "the table is past the limit of its size")
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_TABLE_COLUMNS:
            cause = f"too many columns: the limit is {MAX_TABLE_COLUMNS:,}"
            raise FileError.at(source, f"row {number}", cause)
        if cells:
            filled += 1
            yield Row(number, tuple(cells))


def _split(text: str, source: Source) -> Iterator[tuple[int, list[str]]]:
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], "\n" + text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda mark: _fit(text[:65536], mark))
    lines = (line[0] for line in _LINE.finditer(text))  # StringIO takes four bytes a character
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        cause = f"{error}; is a quotation mark left open?"
        raise FileError.at(source, f"row {reader.line_num}", cause) from None


def _fit(sample: str, delimiter: str) -> int:
    """How many rows this delimiter cuts into the same number of filled cells."""
    reader = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(cells) for cells in itertools.islice(reader, 200) if len(cells) > 1)
    return max(widths.values(), default=0)


def _workbook(data: bytes, source: Source, limit: int, on_row: OnRow) -> list[Sheet]:
    unpacked_limit = limit * _UNPACKED_FACTOR
    with open_archive(source, data, unpacked_limit) as archive:
        if "[Content_Types].xml" not in archive.names:
            raise FileError(source, "this zip is no Excel workbook; unzip it, or save it as .xlsx")
        archive.read_all(archive.names, unpacked_limit)  # openpyxl itself has no limits

    def lines(sheet: Any) -> Iterator[list[str]]:
        with damage_refused(source):
            sheet.reset_dimensions()  # some programs record them wrongly
            yield from ([*map(_cell_text, row)] for row in sheet.iter_rows(values_only=True))

    book = open_workbook(data, source)
    with warnings.catch_warnings(action="ignore"):  # about extensions
        return [
            Sheet(sheet.title, list(_rows(enumerate(lines(sheet), 1), source, limit, on_row)))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]


def open_workbook(data: bytes, source: Source) -> Any:
    import openpyxl  # with defusedxml installed, it refuses XML entities

    with warnings.catch_warnings(action="ignore"), damage_refused(source):  # about styles
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)


@contextmanager
def damage_refused(source: Source) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl has no error of its own for a damaged workbook
        raise FileError(source, f"the workbook is damaged: {error}") from None


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).strip()
