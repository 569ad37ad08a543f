"""A pack with a rulebook, in a studio's own names and pictures."""

import struct
import zlib
from dataclasses import replace

from tilewright.engine import Cell
from tilewright.engine.certificate import BotSpec
from tilewright.engine.elements import Placed
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.palette import Look, Picture
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import load_pack, save, save_pack
from tilewright.levels.catalogue import catalogue
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path, save_rulebook


def png(red, green, blue):
    """Eight pixels square, of one colour."""

    def chunk(name, data):
        return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)

    rows = zlib.compress((b"\0" + bytes([red, green, blue]) * 8) * 8)
    head = struct.pack(">IIBBBBB", 8, 8, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


MAGENTA = Picture("pictures/geode.png", png(255, 0, 255))
RING = Picture(
    "pictures/ruby.svg",
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
    b'<circle cx="5" cy="5" r="4" fill="#c00"/></svg>',
)
STUDIO = replace(
    catalogue().with_elements(replace(catalogue()["egg"], name="geode", pictures=(MAGENTA,))),
    name="Caves",
    kinds={"R": Look("ruby", picture=RING)},
    charges={**CLASSIC.charges, "burst": replace(CLASSIC.charges["burst"], name="firecracker")},
)


def level_with(*placed, objectives=None, rulebook=STUDIO, name=""):
    asked = objectives or (Objective.on(placed[0].element, Goal.DESTROY),)
    blank = Level(("??????",) * 6, 12, name=name, kinds="ROYGB", objectives=tuple(asked))
    return place(replace(blank, rulebook=rulebook), *placed)


def studio_pack(folder):
    """1.json has geodes, 2.json a cupboard and chains, and 3.json no element."""
    save_rulebook(STUDIO, pack_rulebook_path(folder))
    rulebook = load_rulebook(pack_rulebook_path(folder))
    eggs = [Placed("egg", Cell(row, col)) for row, col in ((0, 0), (5, 0), (5, 5), (4, 2))]
    heavy = Placed("cupboard", Cell(4, 2), 8, size=(2, 2)), Placed("chain", Cell(2, 0), 2)
    levels = (
        level_with(*eggs, name="Geodes"),
        level_with(*heavy, name="Pantry"),
        level_with(objectives=[Objective(Goal.COLLECT, 30, "R")], name="Rubies"),
    )
    for number, level in enumerate(levels, 1):
        save(replace(level, rulebook=rulebook), folder / f"{number}.json")
    save_pack(replace(load_pack(folder), name="Caves", bot=BotSpec("greedy"), plays=40))
    return load_pack(folder)


def change_element(folder, element, **traits):
    file = pack_rulebook_path(folder)
    rulebook = load_rulebook(file)
    save_rulebook(rulebook.with_elements(replace(rulebook[element], **traits)), file)
