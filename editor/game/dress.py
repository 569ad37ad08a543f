"""Making every screen and mode look like the pack's own game."""

from dataclasses import replace

from tilewright.editor.frame.jobs import JobWatch
from tilewright.engine.elements import Element
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError
from tilewright.levels.pack import Pack

Cast = list[tuple[Element, Rulebook]]


def rulebook_of(pack: Pack) -> Rulebook:
    """If it cannot be read, each level that needs it says why."""
    try:
        return pack.rulebook
    except FileError:
        return CLASSIC


def dressed(level: Level, like: Rulebook) -> Level:
    """With another rulebook's names and pictures. It plays as before."""
    own = level.rulebook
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
    rulebook = replace(own.with_elements(*elements), kinds=like.kinds, charges=like.charges)
    return replace(level, rulebook=rulebook)


def elements_of(pack: Pack, watch: JobWatch) -> Cast:
    """Those that a player of the pack can meet, in the order met, each with its rulebook."""
    found: dict[str, tuple[Element, Rulebook]] = {}
    for index in range(len(pack.entries)):
        watch.report(index / len(pack.entries))
        try:
            level = pack.level(index)
        except FileError:
            continue
        for each in level.sorts:
            found.setdefault(each, (level.rulebook[each], level.rulebook))
    return list(found.values())
