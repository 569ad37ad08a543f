"""Every heat map of a level, roughly and then closely. No Qt; importing it imports Numba."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tilewright.editor.features.analysis.parts.maps import Map, applies, heat_map, leftover_map
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.solver.analysis.places import Heat, heat_maps, leftovers
from tilewright.solver.batch.survey import survey
from tilewright.solver.watch import Watch

PLAYS = (40, 400)


class Atlas(NamedTuple):
    plays: int
    final: bool
    maps: Mapping[str, Map]  # by Heat; only those that the level has something for
    left: Mapping[str, Map]  # by element


def atlases(level: Level, bot: BotSpec, watch: Watch) -> Iterator[Atlas]:
    for plays in PLAYS:
        # One thread, since the live win rate is being measured too.
        seen = survey(level, plays=plays, bot=bot, threads=1, watch=watch)
        found, left = heat_maps(level, seen), leftovers(level, seen)
        yield Atlas(
            plays,
            plays == PLAYS[-1],
            {it: heat_map(level, it, found.get(it, {})) for it in Heat if applies(it, level)},
            {element: leftover_map(level, element, each) for element, each in left.items()},
        )
