"""Where each value lies in a text, so that a change leaves the rest of the text alone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Span:
    value: Any
    start: int
    end: int
    head: int = 0  # where its key starts, or else itself
    items: list["Span"] = field(default_factory=list)


def paired(old: Sequence[Any], new: Sequence[Any]) -> list[int]:
    """For each new item, the old one whose spelling it takes."""
    most = min(len(old), len(new))
    front = next((i for i in range(most) if old[i] != new[i]), most)
    back = next((i for i in range(most - front) if old[-1 - i] != new[-1 - i]), most - front)
    last = max(len(old) - back - 1, 0)
    return [min(i, last) for i in range(len(new) - back)] + [*range(len(old) - back, len(old))]


class Spanned(ABC):
    def __init__(self, text: str, root: Span) -> None:
        self.text, self._root, self.data = text, root, root.value

    @abstractmethod
    def spelt(self, value: Any, old: Span) -> str:
        """A value that takes another's place."""

    @abstractmethod
    def entry(self, key: str, value: Any, parent: Span) -> str:
        """A new field, with its key."""

    @abstractmethod
    def gap(self, parent: Span) -> str:
        """What goes between two of its items."""

    def column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1

    def written(self, data: Any) -> str:
        root = self._root
        return self.text[: root.start] + self._changed(root, data) + self.text[root.end :]

    def _changed(self, old: Span, new: Any) -> str:
        text, items = self.text, old.items
        if old.value == new:
            return text[old.start : old.end]
        if not _alike(old, new):
            return self.spelt(new, old)
        if isinstance(new, dict):
            places = {key: index for index, key in enumerate(old.value)}
            order = [places.get(key, len(items)) for key in new]
            parts = [
                self._field(old, at, key, new[key]) for at, key in zip(order, new, strict=True)
            ]
        else:
            order = list(range(len(new)))
            twins = zip(paired(old.value, new), new, strict=True)
            parts = [self._changed(items[at], value) for at, value in twins]
        gaps = [
            text[items[at - 1].end : items[at].head] if 0 < at < len(items) else self.gap(old)
            for at in order[1:]
        ]
        body = "".join(gap + part for gap, part in zip(["", *gaps], parts, strict=True))
        return text[old.start : items[0].head] + body + text[items[-1].end : old.end]

    def _field(self, parent: Span, at: int, key: str, new: Any) -> str:
        if at < len(parent.items):
            old = parent.items[at]
            simple = old.start < old.end and not old.items and not isinstance(new, dict | list)
            if simple or old.value == new or _alike(old, new):
                return self.text[old.head : old.start] + self._changed(old, new)
        return self.entry(key, new, parent)


def _alike(old: Span, new: Any) -> bool:
    return bool(old.items and new) and type(old.value) is type(new)
