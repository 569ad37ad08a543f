"""The meaning that a code's own word suggests."""

import re
from contextlib import suppress

from tilewright.levels.formats.mapping.codes import LISTED, NUMBER, family_of, table
from tilewright.levels.formats.mapping.fields import Codes
from tilewright.levels.formats.mapping.goals import goal_of
from tilewright.levels.formats.words import Words

_USUAL = {
    "red": "r rd",
    "green": "g gn gr grn",
    "blue": "b bl blu",
    "yellow": "y ye yl yw yel",
    "orange": "o or og org",
    "purple": "p pu pr pp violet",
    "dealt": "any rand rnd random normal ?",
    "hole": "null void blank off",
    "crate": "box bo wood barrel",
    "stone": "rock wall",
    "lock": "rope chain cage",
    "jelly": "ice grass",
    "core": "ingredient",
}
_MEANT = {word: meaning for meaning, words in _USUAL.items() for word in words.split()}
_NONE = ("0", "00", "-1", "null", "", "none", "false", "empty", ".", "-", "_")
_PADDING = r"(?<=\w)(tile|gem|candy|piece|cube)$|^(tile|gem|candy|piece)(?=\w)"


def suggested(code: str, known: Words, layer: str | None = None) -> str | None:
    """`layer` is the name of a further layer, in which 1 means what the layer is called."""
    if layer is not None and code.lower() in _NONE:
        return "nothing"
    if layer and re.fullmatch(r"[1-9]|true|\(listed\)", code):
        word = _word(layer.removesuffix("s"), known) or _word(layer, known)
        text = word and word + f" {code}" * (code not in ("1", "true", LISTED))
    elif code.endswith(NUMBER):
        word = _word(code.removesuffix(NUMBER), known)
        text = f"{word} {NUMBER}" if word and known.element(word) else None
    else:
        parts = [_word(part, known) for part in code.split("|") if part.lower() not in _NONE]
        named = [part for part in parts if part != "dealt"] or parts
        text = " + ".join(map(str, named)) if parts and all(parts) else _MEANT.get(code.lower())
    with suppress(ValueError):
        return text if table({code: text}, known) else None
    return None


def listed_as(code: str, codes: Codes, known: Words) -> str:
    """`Box{n}` for `Box2`, if that gives it a meaning. A crate of 99 hits has none."""
    if code in codes or (family := family_of(code)) == code:
        return code
    with suppress(ValueError):
        if code in table({family: codes.get(family) or suggested(family, known)}, known):
            return family
    return code


def _word(code: str, known: Words) -> str | None:
    word = re.sub(_PADDING, "", re.sub(r"[\s_|-]", "", code).lower())
    if len(word) > 1 and (known.element(word) or known.symbol(word) or known.charge(word)):
        return word
    return _MEANT.get(word)


def suggested_goal(code: str, known: Words) -> str | None:
    words = [_word(part, known) or part.lower() for part in code.split("|") if part != "null"]
    with suppress(ValueError):
        if all(len(word) > 1 for word in words) and goal_of(text := " ".join(words), known):
            return text
    return None
