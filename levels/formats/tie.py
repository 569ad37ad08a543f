"""A place in a studio's files that holds one of a pack's own fields."""

# ruff: noqa: RUF012 (msgspec copies an empty default)

from typing import Annotated, Literal

from msgspec import Meta

from tilewright.levels.schema import FieldValue, Record, about

_Name = Annotated[str, Meta(max_length=60)]  # as in a pack's manifest


class Tie(Record, kw_only=True):
    """A value in the files that is one of the pack's own fields. The pack's definition wins."""

    name: Annotated[_Name, about("The field's name in the pack.")]
    path: Annotated[str, Meta(max_length=300), about("Where its value is.")]
    type: Literal["number", "text", "choice", "flag"] = "text"
    choices: Annotated[tuple[_Name, ...], Meta(max_length=200)] = ()
    default: FieldValue | None = None
    codes: Annotated[
        dict[str, _Name],
        Meta(max_length=2000),
        about("The value that each code stands for, where the files have codes."),
    ] = {}
