"""Small packs that are quick to certify."""

from dataclasses import replace

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Goal, Level, Objective
from tilewright.levels import load, load_pack, save, save_pack
from tilewright.levels.pack import TargetCurve

PLAYS = 60
STANDING_RUN = ("RRR???", *("??????",) * 5)


def quick_level(count=20, name="", rows=6):
    objectives = (Objective(Goal.COLLECT, count, "R"),)
    return Level(("??????",) * rows, moves=9, name=name, kinds="ROYGB", objectives=objectives)


def quick_pack(folder, levels=3, **settings):
    """Levels 1.json, 2.json... on a curve from 80% to 50%, rated by the greedy bot."""
    folder.mkdir()
    for number in range(1, levels + 1):
        level = quick_level(30 + number, f"Level {number}", rows=5 + number % 4)
        save(level, folder / f"{number}.json")
    usual = {"name": "Quick", "curve": TargetCurve(0.8, 0.5, 0), "plays": PLAYS}
    save_pack(replace(load_pack(folder), **usual | {"bot": BotSpec("greedy")} | settings))
    return load_pack(folder)


def edit_level(path, **changes):
    save(replace(load(path), **changes), path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.json")}
