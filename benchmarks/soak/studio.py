"""A studio's files, so that each editor has something to work on."""

import shutil
from dataclasses import replace
from pathlib import Path

from tilewright.engine import Cell, Goal, Level, Objective, Placed, place
from tilewright.engine.presets import PRESETS
from tilewright.levels import load_pack, load_rulebook, save, save_rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.levels.mapping_files import mapping_path
from tilewright.levels.rulebook_file import pack_rulebook_path
from tilewright.levels.text import dump_json

_DATA = Path(__file__).parents[2] / "tests" / "data"
_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2"/></svg>'
_FILES = [f"{number}.json" for number in range(1, 13)]
_MANIFEST = {
    "format": 2,
    "name": "Studio",
    "plays": 20,
    "fields": [{"name": "music", "type": "choice", "choices": ["calm", "tense"]}],
    "episodes": [
        {"name": "Spring", "pattern": ["normal", "hard"], "levels": _FILES[:6]},
        {"name": "Summer", "curve": {"start": 0.9, "end": 0.5}, "levels": _FILES[6:]},
    ],
}


def lay_out_files(folder: Path) -> None:
    """A picture, its players' results, and levels in its own formats."""
    (folder / "own").mkdir(parents=True, exist_ok=True)
    (folder / "picture.svg").write_text(_PICTURE, encoding="utf-8")
    results = (f"{number},1000,{990 - 50 * number}\n" for number in range(1, len(_FILES) + 1))
    (folder / "players.csv").write_text("level,attempts,wins\n" + "".join(results), "utf-8")
    for file in _DATA.glob("mappings/*"):
        if ".mapping" not in file.name:
            shutil.copy(file, folder / "own")


def new_pack(folder: Path) -> Path:
    """With episodes, a field, a mapping and a rulebook of its own."""
    book = PRESETS["modern"].with_elements(catalogue()["bubble"])
    save_rulebook(book, pack_rulebook_path(folder))
    book = load_rulebook(pack_rulebook_path(folder))
    for number, file in enumerate(_FILES):
        goal = Objective(Goal.COLLECT, 8 + 2 * number, "R")
        level = Level(("??????",) * 6, 12, name=f"Level {number + 1}", rulebook=book)
        bubble = Placed("bubble", Cell(number % 6, 2))
        save(place(replace(level, objectives=(goal,)), bubble), folder / file)
    (folder / "pack.json").write_text(dump_json(_MANIFEST), encoding="utf-8")
    mapping_path(folder, "word-grid").parent.mkdir()
    shutil.copy(_DATA / "mappings" / "word-grid.mapping.json", mapping_path(folder, "word-grid"))
    return load_pack(folder).folder
