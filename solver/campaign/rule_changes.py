"""What changed between two versions of a rulebook, in words."""

import json
from collections.abc import Iterator
from dataclasses import fields, replace

from tilewright.engine.elements import Element, as_data
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import explain, listed


def changes_for(old: Level, new: Level) -> Iterator[str]:
    """The changed rules of the elements that both versions of a level use."""
    if old.rulebook != new.rulebook:
        for each in filter(old.sorts.__contains__, new.sorts):
            yield from _rule(old.rulebook[each], new.rulebook[each], old.rulebook, new.rulebook)


def changes(old: Rulebook, new: Rulebook) -> Iterator[str]:
    """Names and pictures too, and the elements that no level uses."""
    for word, ours, theirs in (("added", new, old), ("removed", old, new)):
        if names := [it.called() for it in ours if it.id not in theirs]:
            yield f"{word} {listed(names)}"
    for was, now in ((old[it.id], it) for it in new if it.id in old):
        if was.called() != now.called():
            yield f'"{was.called()}" is now called "{now.called()}"'
        if (was.art, was.pictures) != (now.art, now.pictures):
            yield f"another picture of {now.called(2)}"
        if (was.hits, was.size) != (now.hits, now.size):
            yield f"{now.called(2)} can be painted with other hits or another size"
        yield from _rule(was, now, old, new)
    for part, before, after in (
        ("kinds", old.kinds, new.kinds),
        ("charges", old.charges, new.charges),
    ):
        if before != after:
            yield f"other names or pictures of the {part}"


def _rule(was: Element, now: Element, old: Rulebook, new: Rulebook) -> Iterator[str]:
    before, after = was.rules(), now.rules()
    traits = [it.name for it in fields(Element) if before.get(it.name) != after.get(it.name)]
    if not traits:
        return
    # Both are told under the new names, so that only the rule shows.
    names = old.with_elements(*new)
    names = replace(names, kinds=new.kinds, charges=new.charges)

    def sentences(element: Element) -> list[str]:
        return explain(element, names).removesuffix(".").split(". ")

    def with_old(*changed: str) -> Element:
        return replace(now, **{trait: getattr(was, trait) for trait in changed})

    then, today = sentences(with_old(*traits)), sentences(now)
    parts = []
    if then != today:
        sides = (then, today), (today, then)
        told = (". ".join(one for one in ours if one not in theirs) for ours, theirs in sides)
        gone, come = told
        if gone and come:
            parts.append(f'"{gone}" → "{come}"')
        else:
            parts.append(f'now "{come}"' if come else f'no longer "{gone}"')
    # A sentence leaves out some detail, such as which of two floors is on top.
    for trait in (one for one in traits if sentences(with_old(one)) == today):
        values = (json.dumps(as_data(getattr(it, trait))) for it in (was, now))
        parts.append(f"{trait} {' → '.join(values)}")
    yield f"rule of {now.called(2)}: {', '.join(parts)}"
