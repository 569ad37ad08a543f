"""The Cookie Crunch tutorial's Level_N.json: a shape, a score to reach and the moves for it."""

from typing import Annotated

import msgspec
from msgspec import Meta

from tilewright.engine.level import DEALT, HOLE, Goal, Level, Objective
from tilewright.engine.presets.kits import COOKIE_CRUNCH
from tilewright.levels.errors import quote
from tilewright.levels.formats.base import Format, Imported, Input, checked
from tilewright.levels.formats.kit_play import under_preset
from tilewright.levels.text.records import convert_keeping


class _Fields(msgspec.Struct, rename="camel"):
    tiles: list[list[Annotated[int, Meta(ge=0, le=1)]]]
    target_score: Annotated[int, Meta(ge=1)]
    moves: int


def _recognises(file: Input) -> bool:
    return file.has_field("targetscore", "tiles")


def _read(file: Input) -> list[Imported]:
    fields, unused = convert_keeping(file.json, _Fields, file.source)
    level = Level(
        board=tuple(
            "".join(DEALT if cell else HOLE for cell in row) for row in fields.tiles if row
        ),
        moves=fields.moves,
        rulebook=COOKIE_CRUNCH,
        objectives=(Objective(Goal.SCORE, fields.target_score),),
    )
    warnings = [
        "It plays by the cookie-crunch preset. A dead board is dealt again for free, where the "
        "tutorial takes a move for it.",
        *(
            f"The field {quote(name)} is not one of the tutorial's, and is left out."
            for name in unused
        ),
    ]
    return checked(level, warnings, file)


def _adopt(level: Level, warnings: list[str]) -> Level:
    return under_preset(level, COOKIE_CRUNCH, warnings)


FORMAT = Format("cookie-crunch", "Cookie Crunch", (".json",), _recognises, _read, adopt=_adopt)
