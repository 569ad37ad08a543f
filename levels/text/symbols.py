"""Letters as people type them."""

import re
import unicodedata

_SEPARATORS = re.compile(r"[\s,;|\u200b]+")


def symbols(text: str) -> str:
    """A row or a queue as it may be typed, "g t t v", as we hold it: "GTTV"."""
    if text.isascii():
        return _SEPARATORS.sub("", text).upper()
    # Autocorrect joins three holes into an ellipsis, and Asian keyboards type full-width letters.
    text = _SEPARATORS.sub("", unicodedata.normalize("NFKC", text))
    return "".join(symbol.upper() if symbol.isascii() else symbol for symbol in text)
