"""Making every screen and mode look like the pack's own game."""

from dataclasses import replace
from typing import NamedTuple

from tilewright.editor.frame.jobs import JobWatch
from tilewright.engine.charge import ChargeSort
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.flow_legend import TEXTS, part_svg
from tilewright.levels.flow_parts import Part, flow_parts
from tilewright.levels.pack import Pack
from tilewright.resources.art import element_svg
from tilewright.resources.sentences import explain

# These only steer the luck, which a player does not see.
_UNSEEN = frozenset({Part.NO_TILES, Part.SPAWN_QUEUES, Part.SPAWN_WEIGHTS, Part.NO_RUNS})


class Sight(NamedTuple):
    name: str
    svg: str
    text: str


class Charges(NamedTuple):
    """Those of the levels that play by one rulebook's tables."""

    rulebook: Rulebook
    first: int  # of those levels, from 0
    met: set[str]


class Contents(NamedTuple):
    sights: list[Sight]  # elements and flow
    charges: list[Charges]


def rulebook_of(pack: Pack) -> Rulebook:
    """If it cannot be read, each level that needs it says why."""
    try:
        return pack.rulebook
    except FileError:
        return CLASSIC


def dressed(level: Level, like: Rulebook) -> Level:
    """With another rulebook's names and pictures. It plays as before."""
    return replace(level, rulebook=dressed_rules(level.rulebook, like))


def dressed_rules(own: Rulebook, like: Rulebook) -> Rulebook:
    """Only what plays the same under both takes the other's look."""
    elements = (
        replace(
            each,
            name=other.name,
            plural=other.plural,
            product=other.product,
            art=other.art,
            pictures=other.pictures,
        )
        for each in own
        if each.id in like and (other := like[each.id]).rules() == each.rules()
    )
    charges = (
        each
        for each in like.charges.values()
        if each.id in own.charges and _bare(each) == _bare(own.charges[each.id])
    )
    return replace(own.with_elements(*elements).with_charges(*charges), kinds=like.kinds)


def _bare(charge: ChargeSort) -> ChargeSort:
    return replace(charge, name="", art="", picture=None)


def contents_of(pack: Pack, watch: JobWatch) -> Contents:
    """What a player of the pack can meet, in the order met."""
    games: list[Charges] = []
    found: dict[tuple[bool, str], Sight] = {}
    for index in range(len(pack.entries)):
        watch.report(index / len(pack.entries))
        try:
            level = pack.level(index)
        except FileError:
            continue
        book = level.rulebook
        alike = (it for it in games if _tables(it.rulebook) == _tables(book))
        if (game := next(alike, None)) is None:
            games.append(game := Charges(book, index, set()))
        game.met.update(level.charge_sorts)
        for it in (level.rulebook[each] for each in level.sorts if (False, each) not in found):
            # What is made may differ from level to level, and the first stands for them all.
            does = explain(level.element(it.id), level.rulebook)
            found[False, it.id] = Sight(it.called(), element_svg(it), does)
        for part in flow_parts(level):
            if part not in _UNSEEN and (True, part) not in found:
                found[True, part] = Sight(part.value, part_svg(part, level), TEXTS[part])
    return Contents(list(found.values()), games)


def _tables(rulebook: Rulebook) -> object:
    return rulebook.shapes, rulebook.pairs, set(map(_bare, rulebook.charges.values()))
