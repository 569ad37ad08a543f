"""Finding levels by what is typed: words, and tests of a studio's fields such as coins>100."""

import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tilewright.levels.pack.studio_fields import FieldType, StudioField, field_text
from tilewright.solver.campaign.rows import Row

Test = Callable[[Row], bool]
_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    ":": operator.eq,
}


def tests_of(text: str, fields: Sequence[StudioField]) -> list[Test]:
    """A level must pass them all."""
    tests: list[Test] = []
    signs = "|".join(_SIGNS)
    for field in sorted(fields, key=lambda it: -len(it.name)):
        pattern = rf'(?<!\S){re.escape(field.name)}\s*({signs})\s*(?:"([^"]*)"?|(\S*))'
        for sign, quoted, bare in re.findall(pattern, text, re.IGNORECASE):
            tests.append(_comparing(field, _SIGNS[sign], quoted or bare))
        text = re.sub(pattern, " ", text, flags=re.IGNORECASE)
    if words := text.casefold().split():
        tests.append(lambda row: all(map(_words_of(row, fields).__contains__, words)))
    return tests


def _comparing(field: StudioField, compare: Callable[[Any, Any], bool], typed: str) -> Test:
    wanted: object = None
    with suppress(ValueError):
        wanted = field.read(typed)

    def test(row: Row) -> bool:
        value = field.value_in(row.level) if row.level else None
        if field.type is not FieldType.NUMBER or value is None or wanted is None:
            text = field_text(wanted) if isinstance(wanted, bool) else typed
            alike = compare in (operator.eq, operator.ne)
            return alike and compare(field_text(value).casefold(), text.casefold())
        return not field.fault(value) and compare(value, wanted)

    return test


def _words_of(row: Row, fields: Sequence[StudioField]) -> str:
    values = ((it.name, it.value_in(row.level)) for it in fields if row.level)
    own = (name * value if isinstance(value, bool) else field_text(value) for name, value in values)
    parts = (row.number, row.name, row.file, row.objectives, row.slot.episode, *row.elements, *own)
    return " ".join(map(str, parts)).casefold()
