"""Mappings: data files that describe a studio's own level format. See docs/mappings.md."""

from tilewright.levels.formats.mapping.codes import vocabulary
from tilewright.levels.formats.mapping.drafting import drafted
from tilewright.levels.formats.mapping.fields import (
    Defaults,
    GoalRule,
    Layer,
    Mapping,
    json_schema,
)
from tilewright.levels.formats.mapping.files import (
    dumps,
    load_mapping,
    parse_mapping,
    problems_of,
    save_mapping,
)
from tilewright.levels.formats.mapping.format import as_format, container_of, preview
from tilewright.levels.formats.mapping.guessing import Survey, left_to_do
from tilewright.levels.formats.tie import Tie

__all__ = [
    "Defaults",
    "GoalRule",
    "Layer",
    "Mapping",
    "Survey",
    "Tie",
    "as_format",
    "container_of",
    "drafted",
    "dumps",
    "json_schema",
    "left_to_do",
    "load_mapping",
    "parse_mapping",
    "preview",
    "problems_of",
    "save_mapping",
    "vocabulary",
]
