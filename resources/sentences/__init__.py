"""What an element, a charge or a table of a rulebook does, in plain words, read off its data."""

from tilewright.resources.sentences.charges import (
    AIMS,
    SHAPE_NAMES,
    describe_effect,
    explain_bonus,
    explain_charge,
    explain_earning,
    explain_game,
    explain_pair,
    explain_reward,
    explain_scoring,
    preset_name,
)
from tilewright.resources.sentences.elements import PREY, describe_making, explain
from tilewright.resources.sentences.trade import CHARGE_WORDS, KIND_WORDS, trade_words
from tilewright.resources.sentences.words import DONE, an, listed, reached, some

__all__ = [
    "AIMS",
    "CHARGE_WORDS",
    "DONE",
    "KIND_WORDS",
    "PREY",
    "SHAPE_NAMES",
    "an",
    "describe_effect",
    "describe_making",
    "explain",
    "explain_bonus",
    "explain_charge",
    "explain_earning",
    "explain_game",
    "explain_pair",
    "explain_reward",
    "explain_scoring",
    "listed",
    "preset_name",
    "reached",
    "some",
    "trade_words",
]
