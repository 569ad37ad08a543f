"""How kinds look, as a level's palette and a rulebook both say it."""

import re
import string
from collections.abc import Iterator, Mapping

from tilewright.engine.palette import SHAPES, Look
from tilewright.levels.errors import Problem, quote, suggest
from tilewright.levels.schema import LookFields
from tilewright.levels.text.records import field_place

LETTERS = frozenset(string.ascii_uppercase)
_COLOUR = re.compile(r"#([0-9a-fA-F]{3}){1,2}")


def read_look(given: LookFields) -> Look:
    shape, colour = (
        given.shape and given.shape.strip().lower(),
        given.colour and given.colour.strip(),
    )
    return Look(given.name, shape or None, colour or None)


def look_problems(field: str, looks: Mapping[str, Look]) -> Iterator[Problem]:
    for kind, look in looks.items():
        place = field_place(field, kind)
        if kind not in LETTERS:
            yield Problem(place, "a kind is one letter from A to Z")
        if look.shape is not None and look.shape not in SHAPES:
            cause = f"{quote(look.shape)} is not a shape; {suggest(look.shape, SHAPES)}"
            yield Problem(f"{place}.shape", cause)
        if look.colour is not None and not _COLOUR.fullmatch(look.colour):
            cause = f"{quote(look.colour)} is not a colour; write it like #e0a800"
            yield Problem(f"{place}.colour", cause)
