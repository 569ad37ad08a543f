"""Tile Conservatory, the worked example, with changes."""

import json
from pathlib import Path

from tilewright.levels.level_file import from_data

PATH = Path(__file__).parent.parent / "data" / "levels" / "conservatory.json"


def conservatory(leaves=6, **fields):
    data = json.loads(PATH.read_text(encoding="utf-8"))
    data["objectives"][0]["count"] = leaves
    return from_data(data | fields)
