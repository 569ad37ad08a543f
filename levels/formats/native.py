"""Our own level file, so that a folder of mixed files imports whole."""

from tilewright.levels.formats.base import Format, Imported, Input
from tilewright.levels.level_file.data import from_data
from tilewright.levels.limits import MAX_FILE


def _read(file: Input) -> list[Imported]:
    return [Imported(from_data(file.json, file.source))]


FORMAT = Format(
    "tilewright",
    "Tilewright",
    (".json",),
    lambda file: file.has_field("format", "board"),
    _read,
    limit=MAX_FILE,
)
