"""Names for a zip's files that unpack on Windows, macOS and Linux alike."""

import itertools
import re
import unicodedata
from collections.abc import Sequence

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')
# Whatever ending follows, these are devices.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))", re.I)


def _mended(name: str) -> str:
    name = re.sub(r"[. ]$", "_", _FORBIDDEN.sub("_", name))
    return f"{device[0]}_{name[device.end() :]}" if (device := _DEVICE.match(name)) else name


def _folded(name: str) -> str:
    """Equal for two names that some file system takes for one."""
    return unicodedata.normalize("NFD", name).upper().casefold()


def is_portable(path: str) -> bool:
    return all(part == _mended(part) for part in path.split("/"))


def portable_names(names: Sequence[str]) -> list[str]:
    """For the files of one folder, each with an ending. A sound name is kept, by its first file."""
    owners = {_folded(it): at for at, it in reversed([*enumerate(names)]) if it == _mended(it)}
    found = []
    for index, name in enumerate(names):
        stem, _, ending = _mended(name).rpartition(".")
        stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        choices = (f"{each}.{ending}" for each in stems)
        found.append(next(it for it in choices if owners.setdefault(_folded(it), index) == index))
    return found
