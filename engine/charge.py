"""The charges that a tile can carry."""

from enum import StrEnum


class Charge(StrEnum):
    ROW_BEAM = "row_beam"
    COLUMN_BEAM = "column_beam"
    BURST = "burst"
    PRISM = "prism"
