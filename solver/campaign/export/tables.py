"""A pack's table as CSV and as xlsx. A name stays text in both, whatever it begins with."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from tilewright.engine.level import FieldValue
from tilewright.levels.pack.studio_fields import field_text
from tilewright.levels.text.csv_writing import Value, csv_bytes
from tilewright.levels.text.xml_text import NOT_XML
from tilewright.solver.campaign.export.summary import Summary


class _Column(NamedTuple):
    title: str
    width: int = 10
    format: str = "General"


_COLUMNS = (
    _Column("number"),
    _Column("name", 26),
    _Column("file", 28),
    _Column("objectives", 44),
    _Column("moves"),
    _Column("seconds"),
    _Column("target", format="0.0%"),
    _Column("bot_win_rate", 15, "0.0%"),
    _Column("low", format="0.0%"),
    _Column("high", format="0.0%"),
    _Column("plays"),
    _Column("novice_win_rate", 18, "0.0%"),
    _Column("bot", 18),
    _Column("state", 12),
    _Column("introduces", 24),
    _Column("findings", 60),
)
_PLANNED = (
    _Column("episode", 20),
    _Column("tier"),
    _Column("budget_locked", 16),
    _Column("released"),
)
HEADINGS = tuple(column.title for column in (*_COLUMNS, *_PLANNED))
FIELD = "field: "  # begins the heading of a studio's own field


def _is_planned(summary: Summary) -> bool:
    rows = summary.ladder.rows
    slots = any(row.slot.episode or row.slot.tier or row.slot.released for row in rows)
    return slots or any(row.level.budget_locked for row in rows if row.level)


def _columns(summary: Summary) -> list[_Column]:
    own = (_Column(FIELD + each.name, 18) for each in summary.pack.fields)
    return [*_COLUMNS, *_PLANNED * _is_planned(summary), *own]


def _cell(value: FieldValue | None) -> Value:
    return field_text(value) if isinstance(value, bool) else value


def _lines(summary: Summary) -> Iterator[list[Value]]:
    planned = _is_planned(summary)
    for row in summary.ladder.rows:
        level, rate = row.level, row.rate
        certificate = level.certificate if level and rate else None
        rates = (rate.win_rate, *rate.interval) if rate else (None,) * 3
        marks = (bool(level and level.budget_locked), bool(row.slot.released))
        plan = (row.slot.episode, row.slot.tier and row.slot.tier.value, *map(_cell, marks))
        yield [
            row.number,
            row.name,
            row.file,
            row.objectives,
            level.moves if level else None,
            level.seconds if level else None,
            row.target,
            *(None if share is None else round(share, 4) for share in rates),
            rate.plays if rate else None,
            None if row.novice_rate is None else round(row.novice_rate, 4),
            str(certificate.bot) if certificate else None,
            row.state.value,
            ", ".join(summary.ladder.introduced.get(row.index, ())),
            "; ".join(summary.findings(row)),
            *(plan if planned else ()),
            *(_cell(each.value_in(level)) if level else None for each in summary.pack.fields),
        ]


def csv_table(summary: Summary) -> bytes:
    return csv_bytes([[column.title for column in _columns(summary)], *_lines(summary)])


def xlsx_table(summary: Summary) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Levels"
    columns = _columns(summary)
    for place, column in enumerate(columns, 1):
        heading = sheet.cell(1, place, NOT_XML.sub(" ", column.title))
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.coordinate[:-1]].width = column.width
    for number, line in enumerate(_lines(summary), 2):
        for place, (column, value) in enumerate(zip(columns, line, strict=True), 1):
            if isinstance(value, str) and value:
                sheet.cell(number, place, NOT_XML.sub(" ", value)).data_type = "s"
            elif not isinstance(value, str | None):
                sheet.cell(number, place, value).number_format = column.format
    sheet.freeze_panes, sheet.auto_filter.ref = "C2", sheet.dimensions
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
