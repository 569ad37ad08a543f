"""The Cookie Crunch tutorial's Level_N.json: a shape, a score to reach and the moves for it."""

from typing import Annotated

import msgspec
from msgspec import Meta

from tilewright.engine.level import DEALT, HOLE, Goal, Level, Objective, Rules
from tilewright.levels.errors import quote
from tilewright.levels.formats.base import Format, Imported, Input, checked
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
        rules=Rules(charges=False),
        objectives=(Objective(Goal.SCORE, fields.target_score),),
    )
    warnings = [
        "The target score is carried over as it is, but Tilewright scores in its own way (20 a "
        "tile, times the wave), so the level may be easier or harder than in the tutorial.",
        "Charges are switched off, since the tutorial has no special tiles.",
        *(
            f"The field {quote(name)} is not one of the tutorial's, and is left out."
            for name in unused
        ),
    ]
    return checked(level, warnings, file)


FORMAT = Format("cookie-crunch", "Cookie Crunch", (".json",), _recognises, _read)
