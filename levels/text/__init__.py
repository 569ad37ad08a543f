"""Reading files as people save them. Every reader in the project starts from these."""

from tilewright.levels.text.decoding import decode, read_bytes, read_text
from tilewright.levels.text.numbers import parse_int, parse_number
from tilewright.levels.text.records import check_version, convert
from tilewright.levels.text.tables import Row, Sheet, parse_sheets, read_sheets, stream_sheets
from tilewright.levels.text.tolerant_json import dump_json, parse_json, read_json

__all__ = [
    "Row",
    "Sheet",
    "check_version",
    "convert",
    "decode",
    "dump_json",
    "parse_int",
    "parse_json",
    "parse_number",
    "parse_sheets",
    "read_bytes",
    "read_json",
    "read_sheets",
    "read_text",
    "stream_sheets",
]
