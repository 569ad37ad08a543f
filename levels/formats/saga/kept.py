"""What a level keeps of the game's file: only what would be written differently."""

from typing import Any

import msgspec

from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.levels.formats.saga import codes, goals
from tilewright.levels.formats.saga.fields import TILE_MAP, Data, read_rates
from tilewright.levels.formats.saga.spelling import MIXED, Spelling, spell, written

KEY, GAME_DATA = "saga", "gameData"
LISTS = ("portals", "gates", "orlocks", goals.ORDERS)  # an edit leaves their other entries alone

_AS_WRITTEN = "="
_SHORT_EPISODES, _SHORT, _LONG = 2, 10, 15  # and the levels in an episode


class Kept(msgspec.Struct, omit_defaults=True):
    preset: bool = False
    episode: int | None = None
    level: int | None = None  # in its episode
    beside: Data | None = None  # the record's other fields; None for a bare gameData
    listed: bool = False  # it was bare in an array
    cells: list[str] = []  # a line for each row
    fields: str = ""  # as JSON text, which takes one line of the level's file and not hundreds
    zeros: str = ""  # the names of the fields that are 0
    absent: list[str] = []
    unread: list[str] = []  # entries of LISTS, and a mixer's list, that the level lacks


def number_of(episode: int, level: int) -> int:
    short = min(episode - 1, _SHORT_EPISODES)
    return _SHORT * short + _LONG * (episode - 1 - short) + level


def place_of(number: int) -> tuple[int, int]:
    """The episode, and the level in it."""
    early = _SHORT * _SHORT_EPISODES
    before, level = (
        divmod(number - 1, _SHORT) if number <= early else divmod(number - early - 1, _LONG)
    )
    return before + 1 + _SHORT_EPISODES * (number > early), level + 1


def entry_name(field: str, entry: Any) -> str:
    """What tells an entry of one of the LISTS from the others: its item, or where it starts."""
    if field == goals.ORDERS:
        return f"{field} {entry.get('item')}"
    return " ".join(map(str, [field, *(entry if field == "orlocks" else entry[0])[:2]]))


def fuse_of(data: Data) -> int:
    return read_rates(data, KEY)[codes.TIMER]


def differences(data: Data, level: Level) -> Kept:
    """`level` was just read from `data`."""
    ours, fuse = spell(level), fuse_of(data)
    rows = [
        " ".join(
            _AS_WRITTEN if text == _text(ours, Cell(row, col), fuse) else text
            for col, text in enumerate(line)
        )
        for row, line in enumerate(data[TILE_MAP])
    ]
    own = {
        name: it for name, it in data.items() if name not in ours.fields or ours.fields[name] != it
    }
    del own[TILE_MAP]
    zeros = [name for name, it in own.items() if type(it) is int and not it and name.isalnum()]
    others = {name: it for name, it in own.items() if name not in zeros}
    read = {entry_name(field, it) for field in LISTS for it in ours.fields.get(field, ())}
    given = dict.fromkeys(entry_name(field, it) for field in LISTS for it in entries(own, field))
    idle = MIXED in ours.fields and not level.makes
    return Kept(
        preset=True,
        cells=[line if data[TILE_MAP][row] else "-" for row, line in enumerate(rows)],
        fields=msgspec.json.encode(others).decode() if others else "",
        zeros=" ".join(zeros),
        absent=[name for name in ours.fields if name not in data],
        unread=[name for name in given if name not in read] + [MIXED] * idle,
    )


def entries(data: Data, field: str) -> list[Any]:
    return found if isinstance(found := data.get(field), list) else []


def restored(kept: Kept, ours: Spelling, rows: int, cols: int) -> Data:
    """The file as it was, wherever it differed from ours. Raises ValueError if that is damaged."""
    data = {name: it for name, it in ours.fields.items() if name not in kept.absent}
    data |= dict.fromkeys(kept.zeros.split(), 0) | msgspec.json.decode(
        kept.fields or "{}", type=Data
    )
    fuse = fuse_of(data)
    lines = kept_rows(kept) or [[_AS_WRITTEN] * cols] * rows
    data[TILE_MAP] = [
        [
            _text(ours, Cell(row, col), fuse) if text == _AS_WRITTEN else text
            for col, text in enumerate(line)
        ]
        for row, line in enumerate(lines)
    ]
    return data


def kept_rows(kept: Kept) -> list[list[str]]:
    return [[] if line == "-" else line.split(" ") for line in kept.cells]


def _text(ours: Spelling, cell: Cell, fuse: int) -> str:
    return codes.joined(written(ours.cells.get(cell), fuse))
