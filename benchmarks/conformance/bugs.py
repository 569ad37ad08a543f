"""Mistakes that a runtime's author could make, each as one edit of the oracle.

In bugs.txt a bug is its module and name, the text that it replaces (-), and its own (+).
"""

import re
from pathlib import Path
from typing import NamedTuple


class Bug(NamedTuple):
    module: str
    name: str
    right: str
    wrong: str

    def planted_in(self, source: str) -> str:
        if source.count(self.right) != 1:
            raise ValueError(f"{self.name}: {self.module}.py must say {self.right!r} just once")
        return source.replace(self.right, self.wrong)


def _read(text: str) -> dict[str, list[Bug]]:
    _, *parts = re.split(r"^# (\w+)$", text, flags=re.MULTILINE)
    return {
        rules: [Bug(*each) for each in re.findall(r"(\w+): (.*)\n- (.*)\n\+ (.*)", listed)]
        for rules, listed in zip(parts[::2], parts[1::2], strict=True)
    }


# "classic" ones show on levels in format 1, and "later" ones under `modern` with the catalogue.
BUGS = _read(Path(__file__).with_name("bugs.txt").read_text("utf-8"))
