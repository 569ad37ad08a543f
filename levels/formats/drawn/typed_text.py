"""A board typed or pasted as text: `G T T V` or `GTTV`, a row to a line."""

from tilewright.levels.formats.base import Format, Imported, Input
from tilewright.levels.formats.drawn.board import read_board
from tilewright.levels.formats.words import Words
from tilewright.levels.text import Row


def _recognises(file: Input) -> bool:
    return not file.is_json and not file.is_xml


def _read(file: Input) -> list[Imported]:
    lines = enumerate(map(str.strip, file.text.replace("\N{NO-BREAK SPACE}", " ").split("\n")), 1)
    rows = [Row(number, (line,)) for number, line in lines if line]
    return [read_board(rows, file.source, "line", Words(file.rulebook))]


FORMAT = Format("text", "text", (".txt",), _recognises, _read)
