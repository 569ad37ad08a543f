"""The cases for a pack's rulebooks. They follow from the rules alone, never from its levels."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import msgspec

from tilewright.engine.elements import as_data
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.engine.trace import Recording
from tilewright.levels import level_file
from tilewright.levels.rulebook_file.pictures import without_pictures
from tilewright.solver.campaign.export.conformance import (
    charges,
    elements,
    endings,
    falling,
    flow,
    keeping,
    laying,
    medleys,
    moves,
    shapes,
)
from tilewright.solver.campaign.export.conformance.search import Scene, search
from tilewright.solver.watch import Watch

_LARGE = {"general": 14, "later": 8, "medleys": 5, "later medleys": 5}  # in elements


class Case(NamedTuple):
    name: str
    text: str = ""  # none if no game was found that shows the rule
    events: str = ""

    @property
    def file(self) -> str:
        return "-".join(re.findall(r"[a-z0-9_]+", self.name.lower())) + ".json"


def compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def _general(book: Rulebook) -> Iterator[Scene]:
    for module in (moves, shapes, charges, falling, laying, endings):
        yield from module.scenes(book)


def _later(book: Rulebook) -> Iterator[Scene]:
    yield from charges.later_scenes(book)
    yield from flow.scenes(book)


@dataclass(frozen=True)
class _Part:
    """Some scenes, known by all that they depend on, so that no others are played twice."""

    sort: str
    rules: str
    scenes: Callable[[], Iterable[Scene]] = field(compare=False)


def _part(sort: str, book: Rulebook, scenes: Callable[..., Iterable[Scene]], *more: Any) -> _Part:
    book = CLASSIC if book == CLASSIC else book  # which is known at once by its identity
    return _Part(sort, compact(as_data(book)), partial(scenes, book, *more))


def _parts(given: Rulebook, later: bool) -> Iterator[_Part]:
    """Under `classic`, those that are not `later` are in format 1."""
    book = replace(without_pictures(given), name="", preset=CLASSIC.preset, kinds={}, path=None)
    yield _part("general", book.only(()), _general)
    if later:
        yield _part("later", book.only(()), _later)
    for it in book:
        acting = [each.id for each in book if each.after_move in it.lets_act]
        peers = [each.id for each in book if it.height and each.layer is it.layer and each != it]
        own = book.only([it.id, *acting[:3], *peers[-2:]])
        yield _part(f"element {it.id}", own, elements.scenes, it)
        if later:
            yield _part(f"later element {it.id}", own, elements.later_scenes, it)
    yield _part("medleys", book, medleys.scenes, False)
    if later:
        yield _part("later medleys", book, medleys.scenes, True)


@lru_cache(maxsize=256)
def _kept(part: _Part, title: str) -> dict[int, list[Case]]:
    """The cases of each of its scenes that has been played, in case it is cancelled or not kept."""
    return {}


def _played(part: _Part, title: str, watch: Watch) -> list[Case]:
    key = compact([title, part.sort, part.rules])
    if (data := keeping.recall(key)) is not None:
        return msgspec.msgpack.decode(data, type=list[Case])
    kept, scenes = _kept(part, title), list(part.scenes())
    for done, scene in enumerate(scenes):
        if done not in kept:
            watch.report(done / len(scenes), "Recording the conformance cases")
            kept[done] = [_case(f"{title}: {rule}", played) for rule, played in search(scene)]
    cases = [case for done in range(len(scenes)) for case in kept[done]]
    keeping.keep(key, msgspec.msgpack.encode(cases))
    return cases


def _case(name: str, played: Recording | None) -> Case:
    if played is None:
        return Case(name)
    level = level_file.to_data(replace(played.level, route=()))
    case = {"name": name, "level": level} | played.replay()
    return Case(name, compact(case), compact([played.events()]))


def cases_for(rulebooks: Sequence[Rulebook], watch: Watch | None = None) -> list[Case]:
    """Those of format 1, and then all that each of these rulebooks adds in format 2."""
    titles = dict.fromkeys(_parts(CLASSIC, later=False), "classic")
    for number, book in enumerate(rulebooks, 1):
        for part in _parts(book, later=True):
            titles.setdefault(part, f"rulebook {number}" if number > 1 else "rulebook")
    cases, watch = list[Case](), watch or Watch()
    shares = [_LARGE.get(part.sort, 1) for part in titles]
    ends = pairwise(it / sum(shares) for it in accumulate(shares, initial=0))
    for (part, title), span in zip(titles.items(), ends, strict=True):
        cases += _played(part, title, watch.part(*span))
    return cases
