"""Keeping a pack's own fields and its mappings' ties in step."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from tilewright.levels.errors import FileError
from tilewright.levels.formats.mapping import Mapping, Tie, dumps, parse_mapping
from tilewright.levels.mapping_files import read_mappings
from tilewright.levels.pack.studio_fields import (
    FieldType,
    Redefinition,
    StudioField,
    as_choices,
    field_text,
)


def definition(tie: Tie) -> StudioField:
    """A choice that lists none has those of its codes, if it has any."""
    listed = as_choices(tie.choices or tie.codes.values()) if tie.type == "choice" else ()
    return StudioField(tie.name, FieldType(tie.type), listed, tie.default)


def as_defined(tie: Tie, defined: Iterable[StudioField]) -> Tie:
    """The pack has the last word on a field that it defines."""
    for it in defined:
        if it.name.casefold() == tie.name.casefold():
            sort = it.type.value
            return replace(tie, name=it.name, type=sort, choices=it.choices, default=it.default)
    return tie


def under(mapping: Mapping, defined: Sequence[StudioField]) -> Mapping:
    return replace(mapping, fields=[as_defined(tie, defined) for tie in mapping.fields])


def retied(mapping: Mapping, changes: Iterable[Redefinition]) -> Mapping:
    """After the pack's fields have changed. The studio's files keep their own words."""
    by_name, ties = {change.old.name.casefold(): change for change in changes}, []
    for tie in mapping.fields:
        if (change := by_name.get(tie.name.casefold())) is None:
            ties.append(tie)
        elif change.new is not None:
            own = {was: was for was in change.choices if was not in tie.codes.values()}
            carried = {code: change.carry(text) for code, text in (own | tie.codes).items()}
            codes = {code: field_text(it) for code, it in carried.items() if it is not None}
            codes = {code: text for code, text in codes.items() if code != text}
            ties.append(as_defined(replace(tie, name=change.new.name, codes=codes), [change.new]))
    return replace(mapping, fields=ties)


def retied_files(
    pack: Path, changes: Sequence[Redefinition]
) -> tuple[dict[Path, bytes], dict[Path, bytes]]:
    """The pack's mapping files that these changes touch, before and after. Raises FileError."""
    before, after = {}, {}
    for name, data in read_mappings(pack).items():
        with suppress(FileError):  # importing and converting tell of a damaged one
            old = parse_mapping(data, name, None)
            if (new := retied(old, changes)) != old:
                before[pack / name], after[pack / name] = data, dumps(new).encode(errors="replace")
    return before, after
