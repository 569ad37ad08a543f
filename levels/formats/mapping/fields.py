"""The fields of a mapping file."""

# ruff: noqa: RUF012 (msgspec copies an empty default)

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from tilewright.engine.level import MAX_FIELDS
from tilewright.levels.formats.tie import Tie
from tilewright.levels.limits import MAX_LIST, MAX_WORDS
from tilewright.levels.schema import Record, about, schema_of

FORMAT = 1
MAX_LAYERS, MAX_CODES, MAX_GOAL_RULES = 16, 2000, 64

_Words = Annotated[str, Meta(max_length=MAX_WORDS)]
_Path = _Words
_Paths = Annotated[list[_Path], Meta(max_length=8)]
_Values = Annotated[dict[str, Any], Meta(max_length=MAX_LIST)]
Codes = dict[str, str | None]  # null for one that has no meaning yet
_Codes = Annotated[dict[str, _Words | None], Meta(max_length=MAX_CODES)]
_Count = Annotated[int, Meta(ge=1, le=100_000)]


class Layer(Record, kw_only=True):
    """One grid of codes. A cell holds all that the layers say of it."""

    path: Annotated[_Path, about("Where the grid is.")]
    shape: Annotated[
        Literal["rows", "flat", "cells"],
        about("A list of rows, one run of cells, or a list of cells with their positions."),
    ] = "rows"
    first_row: Literal["top", "bottom"] = "top"
    by_column: Annotated[bool, about("The file runs along columns, not rows.")] = False
    row: Annotated[_Path, about("Where the cells are in a row that is an object.")] = ""
    row_split: Annotated[_Words | None, about("What parts the rows of a grid in one string.")] = (
        None
    )
    split: Annotated[_Words | None, about('What parts the cells in a string; "" for nothing.')] = (
        None
    )
    packed: Annotated[
        Literal[1, 2, 4, 8] | None, about("The bytes of each number in Unity's hex string.")
    ] = None
    x: Annotated[_Path | None, about("Where a listed cell has its column.")] = None
    y: Annotated[_Path | None, about("Where a listed cell has its row.")] = None
    origin: Annotated[int, Meta(ge=-99, le=99), about("The number of the first position.")] = 0
    fields: Annotated[_Paths, about("In a cell that is an object, those that make its code.")] = []
    code_width: Annotated[_Count | None, about("For codes of one width, joined in a cell.")] = None
    code_split: Annotated[_Words | None, about("What parts several codes in a cell.")] = None
    codes: Annotated[_Codes, about("What each code means: red, crate 2, R + lock, hole, ?")] = {}


class GoalRule(Record, kw_only=True):
    """Where goals come from: a field, a list, a dictionary, or with `goal` alone the board."""

    goal: Annotated[_Words | None, about("What it asks for: score, red, jelly.")] = None
    path: Annotated[_Path | None, about("Where a list or a dictionary of goals is.")] = None
    fields: Annotated[_Paths, about("Those that make a goal's code; a dictionary has none.")] = []
    count: Annotated[_Path | None, about("Where its count is.")] = None
    when: Annotated[_Values, about("It applies to files with these values.")] = {}
    codes: Annotated[_Codes, about("What each code asks for.")] = {}


class Defaults(Record, kw_only=True):
    """What a level has where its file does not say."""

    moves: _Count | None = None
    seconds: _Count | None = None
    kinds: Annotated[str, Meta(max_length=8), about("Their letters, in the game's order.")] = ""
    width: Annotated[_Count | None, about("The columns of a flat grid.")] = None


class Mapping(Record, kw_only=True):
    """A studio's level format, for reading and writing."""

    schema: str | None = msgspec.field(default=None, name="$schema")
    format: Annotated[int, Meta(ge=1, le=FORMAT), about("The version of this file format.")]
    name: Annotated[str, Meta(max_length=40), about("As in `convert --to NAME`.")]
    container: Literal["json", "yaml", "xml", "text"]
    suffix: Annotated[str | None, about("How the files' names end, such as .asset")] = None
    rulebook: Annotated[str, about("A preset's name, or pack for the pack's rulebook.")] = "pack"
    constants: Annotated[_Values, about("The values that every file has, by path.")] = {}
    width: _Path | None = None
    height: _Path | None = None
    level_name: _Path | None = None
    moves: _Path | None = None
    seconds: _Path | None = None
    moves_when: Annotated[_Values, about("The values that mark a level with moves.")] = {}
    seconds_when: Annotated[_Values, about("The values that mark a timed level.")] = {}
    seed: _Path | None = None
    stars: Annotated[_Paths, about("Where each of the three scores is.")] = []
    kinds: Annotated[_Path | None, about("The number of colours, or a list of codes.")] = None
    kind_codes: Annotated[_Codes, about("For that list, if not the first layer's.")] = {}
    defaults: Defaults = msgspec.field(default_factory=Defaults)
    layers: Annotated[list[Layer], Meta(min_length=1, max_length=MAX_LAYERS)]
    goals: Annotated[list[GoalRule], Meta(max_length=MAX_GOAL_RULES)] = []
    fields: Annotated[list[Tie], Meta(max_length=MAX_FIELDS)] = []
    template: Annotated[list[str], about("The lines of a file that new levels start from.")] = []

    @property
    def file_suffix(self) -> str:
        return self.suffix or (".txt" if self.container == "text" else f".{self.container}")


def json_schema() -> dict[str, Any]:
    return schema_of(Mapping, "Tilewright mapping")
