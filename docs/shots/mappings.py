"""The picture of mappings.md."""

import json
import tempfile
from pathlib import Path
from random import Random
from typing import Any

from tilewright.editor.features.transfer.guide.dialog import Guide

_CODES = {"any": 30, "Rd": 2, "Gn": 2, "Bl": 2, "Box1": 4, "Box2": 3, "ice": 5, "rope": 2, "Wb": 2}


def take(studio: Any) -> None:
    random = Random(3)
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(1, 25):
            halves = [random.choices([*_CODES], [*_CODES.values()], k=4) for _ in range(8)]
            board = [half + half[::-1] for half in halves]
            level = {"turns": 18, "colours": 5, "targetScore": 4000, "board": board}
            Path(scratch, f"{number}.json").write_text(json.dumps(level), encoding="utf-8")
        studio.bench.open_path(Path(scratch))
        studio.settle()
        guide = studio.bench.window.findChild(Guide)
        guide.next.click()
        studio.settle()
        studio.save("guide", guide)
        guide.reject()
