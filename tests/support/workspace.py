"""Small levels and packs on disk, for tests of the editor."""

from dataclasses import replace

from tilewright.engine.level import Level
from tilewright.levels import load_pack, save, save_pack

SMALL = Level(("?????",) * 5, moves=5)


def write_pack(folder, names="abcd"):
    folder.mkdir()
    for name in names:
        save(replace(SMALL, name=name), folder / f"{name}.json")
    save_pack(load_pack(folder))
    return folder.resolve()


def order_on_disk(folder):
    return [entry.file.removesuffix(".json") for entry in load_pack(folder).entries]


def set_moves(document, moves, merge=None):
    document.edit("Set budget", replace(document.level, moves=moves), merge)
