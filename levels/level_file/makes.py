"""A level's `makes`: what its makers make, in place of what the rulebook says."""

from collections.abc import Iterator, Mapping

from tilewright.engine.elements import Made, Making
from tilewright.engine.level import Level
from tilewright.engine.references import making_faults
from tilewright.levels.errors import Problem
from tilewright.levels.rulebook_file.validation import with_suggestion
from tilewright.levels.schema import MakingFields
from tilewright.levels.text.records import field_place


def read_makes(given: Mapping[str, MakingFields]) -> dict[str, Making]:
    def making(it: MakingFields) -> Making:
        then = tuple(Made(each.element, each.hits) for each in it.then)
        return Making(it.element, it.hits, it.amount, it.reach, then)

    return {maker: making(it) for maker, it in given.items()}


def makes_problems(level: Level) -> Iterator[Problem]:
    book = level.rulebook
    for maker, making in level.makes.items():
        place = field_place("makes", maker)
        if maker not in book:
            yield Problem(place, with_suggestion(f"the rulebook has no element {maker!r}", book))
        elif book[maker].makes is None:
            yield Problem(place, f"{book[maker].called()} makes nothing")
        else:
            for trait, cause in making_faults(book[maker], making, book):
                yield Problem(place + trait.removeprefix("makes"), with_suggestion(cause, book))
