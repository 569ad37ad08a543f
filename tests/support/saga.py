"""A level of our own in Candy Crush Saga's format, and changes to it."""

import json

from support.files import IMPORTS


def record(cells=None, episode=3, level=2, **fields):
    """`cells` is by (x, y), as the game's other fields are. A field of None is left out."""
    data = json.loads((IMPORTS / "saga.json").read_text())["gameData"] | fields
    for (x, y), text in (cells or {}).items():
        data["tileMap"][y][x] = text
    data = {name: value for name, value in data.items() if value is not None}
    return {"episode": episode, "level": level, "gameData": data}


def array_file(folder):
    """Out of order: levels 22, 3 (with a frog), 21 (broken) and 11."""
    records = [
        record(),
        record({(1, 5): "036057"}, episode=1, level=3),
        record({(1, 5): "00"}, level=1),
        record(episode=2, level=1, moveLimit=9),
    ]
    (path := folder / "game.json").write_text(json.dumps(records))
    return path, records
