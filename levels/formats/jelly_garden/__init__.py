"""The Jelly Garden kit's N.txt: header lines, then rows of two-digit cells."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine.level import Goal, Level
from tilewright.engine.presets.kits import JELLY_GARDEN
from tilewright.levels.errors import FileError
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import CannotHold, Format, Imported, Input, Written, checked
from tilewright.levels.formats.jelly_garden import adopting, cells, goals
from tilewright.levels.formats.jelly_garden.adopting import KEY, Kept
from tilewright.levels.formats.jelly_garden.lines import (
    CARGO,
    COLOURS,
    HEADER,
    JELLY,
    SCORE,
    Header,
    Lines,
    cell_codes,
    header_problems,
    wanted,
)
from tilewright.levels.formats.kit_losses import losses
from tilewright.levels.formats.stand_ins import with_stand_ins

_MOST_COLOURS = 6
_DIFFERS = (
    "It plays by the jelly-garden preset. The kit differs in small ways: it draws again a run of "
    "only new pieces, its thriving blocks grow in a fixed order, and its pairs with a package "
    "reach a little farther."
)
_SIGNATURE = re.compile(r"^\W{0,40}(mode|size|limit|color\W{1,4}limit)\W{1,40}\d", re.I | re.M)


def _recognises(file: Input) -> bool:
    words = {found.lower() for found in _SIGNATURE.findall(file.text[:4096])}
    return len(words) > 1 and not file.is_json


def _read(file: Input) -> list[Imported]:
    lines = Lines(file.text)
    header, warnings = lines.header, lines.warnings
    problems = [*lines.problems, *header_problems(header)]
    codes = cell_codes(lines, file.source, problems) if "SIZE" in header else {}
    if problems:
        raise FileError(file.source, problems)

    notes, contents = kits.CellNotes(), {}
    for cell, code in codes.items():
        contents[cell], lost = cells.read(code)
        notes.add(cell, lost)
    (timed, limit), buried = header["LIMIT"], sum(map(cells.buried, codes.values()))
    level = kits.lay_out(contents, JELLY_GARDEN)
    level = replace(
        level,
        moves=None if timed else limit,
        seconds=limit if timed else None,
        stars=kits.read_stars(header["STARS"]),
        objectives=goals.read(header, COLOURS, level, buried),
        lost=kits.lost(goals.unknown(header), *map(cells.unknown, codes.values())),
    )
    level = kits.with_kinds(level, COLOURS[: header["COLOR LIMIT"][0]])
    level = adopting.set_up(level, header["MODE"] == [SCORE])
    warnings += [*notes.warnings(), *_traps(header, buried)]
    if level.objectives == (kits.ANY_MOVE,) and goals.first_star(header) < 1:
        warnings.append(kits.ASKS_NOTHING)
    warnings += [*kits.oddities(level, header["STARS"]), _DIFFERS]
    own = {
        str(cell): code for cell, code in codes.items() if cells.write(contents[cell])[0] != code
    }
    aims = {name: header[name] for name in header if name not in ("LIMIT", "COLOR LIMIT")}
    if len(aims["SIZE"]) == 2:
        del aims["SIZE"]
    kept = Kept(preset=True, header=aims, cells=own, other_lines=lines.others)
    return checked(kits.keeping(level, KEY, kept), warnings, file)


def _traps(header: Header, buried: int) -> Iterator[str]:
    if header["MODE"] == [SCORE] and header["LIMIT"][0]:
        yield "It is won as soon as it has its score. The kit plays on, which changes only stars."
    if header["MODE"] == [JELLY] and buried:
        yield "The kit counts the jelly under indestructible blocks, so the level cannot be won."
    if header["MODE"] == [CARGO] and any(item != place + 1 for place, _, item in wanted(header)):
        yield (
            "The kit drops cargo only if COLLECT ITEMS has 1 first and 2 second, so the level may "
            "be unwinnable there. Here it enters."
        )


def _write(given: Level, _number: int | None) -> Written:
    warnings: list[str] = []
    kept = kits.kept(given, KEY, Kept, warnings)
    level = adopting.in_kits_words(with_stand_ins(given, JELLY_GARDEN, warnings), kept, warnings)
    drawn = [kind for kind in level.kinds if level.refill.weight(kind) > 0]
    if len(drawn) > _MOST_COLOURS and "".join(drawn) != COLOURS[: len(drawn) * bool(kept.header)]:
        raise CannotHold(f"the kit has {_MOST_COLOURS} colours, and the level draws {len(drawn)}")
    if len({level.refill.weight(kind) for kind in drawn}) > 1:
        warnings.append("The kit draws all colours equally often, so the weights are left out.")
    colours = "".join(dict.fromkeys([*drawn, *COLOURS, *level.kinds]))

    header = {"COLLECT COUNT": [0, 0], "COLLECT ITEMS": [0, 0]} if not kept.header else {}
    header |= kept.header | {
        "SIZE": [level.cols, level.rows, *kept.header.get("SIZE", ())[2:]],
        "LIMIT": [int(level.timed), level.budget],
        "COLOR LIMIT": [len(drawn)],
        "STARS": goals.stars(level, kept.header.get("STARS", ()), warnings),
    }
    own = cells.unchanged(level, kept.cells)
    buried = sum(map(cells.buried, own.values()))
    if "MODE" not in header or {*goals.read(header, colours, level, buried)} != {*level.objectives}:
        asked = " and ".join(map(given.describe, given.objectives))
        header |= goals.write(level, colours, asked, warnings)
        if header["MODE"] == [JELLY]:  # the kit would count it
            own = {cell: code for cell, code in own.items() if not cells.buried(code)}
    warnings += _unmeasured_star(given, level)

    notes, codes = kits.CellNotes(), {}
    for cell, held in kits.squares(level).items():
        code, lost = cells.write(held)
        codes[cell] = own.get(cell, code)
        notes.add(cell, lost)
    rows = itertools.groupby(codes, key=lambda cell: cell.row)
    lines = [
        *(f"{name} {'/'.join(map(str, header[name]))}" for name in HEADER if name in header),
        *kept.other_lines,
        *(" ".join(codes[cell] for cell in row) for _, row in rows),
    ]
    text = "\r\n".join(lines).encode("utf-8")
    theirs = _read(Input(text, KEY))[0].level
    return Written(text, (*losses(given, theirs), *warnings, *notes.warnings()))


def _unmeasured_star(given: Level, level: Level) -> Iterator[str]:
    """`level` is the given one in the kit's words."""
    for one in level.objectives:
        counted = one in given.objectives and given.rulebook.scoring == JELLY_GARDEN.scoring
        if one.type is Goal.SCORE and not counted:
            yield (
                f"A win in the kit needs the first star, {one.count:,} points by the kit's own "
                "scoring. No play here has counted that, so the level may be unwinnable there."
            )


FORMAT = Format(
    KEY,
    "Jelly Garden kit",
    (".txt",),
    _recognises,
    _read,
    _write,
    numbered=True,
    adopt=adopting.adopt,
)
