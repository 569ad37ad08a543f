"""The words that people write for a rulebook's charges."""

from tilewright.engine.elements import plural_of
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.text.records import folded


def charge_words(rulebook: Rulebook) -> dict[str, str]:
    """The id that each `folded` id, name or plural stands for. "rocket" is the first twin."""
    return {
        folded(word): charge
        for name_of in (rulebook.family_name, rulebook.charge_name, str)
        for charge in reversed([*rulebook.charges])
        for word in (plural_of(name_of(charge)), name_of(charge))
    }
