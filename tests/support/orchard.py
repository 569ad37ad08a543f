"""A studio's rulebook and a level under it. tests/data/formats holds both as files."""

import struct
import zlib
from dataclasses import replace

from tilewright.engine import (
    Cell,
    Charge,
    Element,
    Goal,
    Leaving,
    Level,
    Look,
    Making,
    Objective,
    Placed,
    Rulebook,
)
from tilewright.engine.palette import Picture
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import save, save_rulebook


def svg(inside='<circle r="4"/>', before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {spaces} viewBox="-5 -5 10 10">{inside}</svg>'.encode()


def png(width=1):
    def chunk(body):
        return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)

    header = b"IHDR" + struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes(width + 1), 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, pixels, b"IEND")))


BOX = Element(
    "box",
    "block",
    name="apple box",
    pictures=(Picture("pictures/box-1.svg", svg()), Picture("pictures/box-2.png", png())),
    hits=2,
    hurt_by=("shape_beside", "burst"),
    by_kind=True,
    leaves=Leaving(charge=Charge.BURST),
)
ORCHARD = Rulebook(
    name="Orchard",
    kinds={"R": Look("apple", colour="#cc2200", picture=Picture("pictures/apple.png", png(2)))},
    charges={**CLASSIC.charges, "burst": replace(CLASSIC.charges["burst"], name="cider")},
).with_elements(
    replace(CLASSIC["crate"], name="barrel"),
    BOX,
    Element("grass", "floor", plural="grass", hits=2, hurt_by=("shape_on",)),
    Element("shed", "block", hits=4, size=(2, 2), hurt_by=("shape_beside",)),
    Element("gate", "cover", hurt_by=("count",), in_runs=False, until=Objective(Goal.SCORE, 500)),
    Element("seeder", "block", permanent=True, after_move="makes", makes=Making("grass", 2)),
)
HARVEST = Level(
    board=("??????", "??????", "??????", "?????1", "@@????", "@@?@?_"),
    moves=12,
    name="Harvest",
    kinds="RGBY",
    objectives=(Objective(Goal.DESTROY, element="box"), Objective(Goal.LAYERS, 4, element="grass")),
    rulebook=ORCHARD,
    elements=(
        Placed("shed", Cell(4, 0), 4, size=(2, 2)),
        Placed("box", Cell(5, 3), 2, "R"),
        Placed("gate", Cell(5, 5), until=Objective(Goal.COLLECT, 5, "G")),
        *(Placed("grass", Cell(row, col)) for row in (0, 1) for col in (0, 1, 2, 3, 5)),
    ),
)


def orchard_pack(folder, levels=1):
    save_rulebook(ORCHARD, folder / "rules" / "rulebook.json")
    for number in range(1, levels + 1):
        save(HARVEST, folder / f"{number}.json")
    return folder
