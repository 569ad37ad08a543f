"""The ways of playing that a rulebook sets and that each level may change."""

from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Literal, Self

from tilewright.engine.charge import charge_id, spell

MAX_BOOSTERS = 16


@dataclass(frozen=True)
class Rules:
    charges: bool = True
    swap_cores: bool = True
    fall: Literal["slide", "through", "rest"] = "slide"
    seconds_per_move: float = 3
    _: KW_ONLY
    holes: Literal["cross", "rest"] = "cross"
    opening: Literal["painted", "settled"] = "painted"
    draws: Literal["weighted", "no_runs", "no_third", "no_repeats"] = "weighted"
    slides: Literal["either", "right"] = "either"  # the side that goes first
    clears: Literal["settled", "sliding"] = "settled"  # when shapes are looked for
    exits: Literal["open", "clear"] = "open"  # "clear": only with nothing left below
    dead: Literal["reshuffle", "deal"] = "reshuffle"  # what a dead board gets
    ends: Literal["met", "limit"] = "met"  # when a game whose objectives are met is won
    hits: Literal["round", "each"] = "round"  # an element loses one a round, or one to each blow
    portals: Literal["shared", "own"] = "shared"  # "own": nothing else falls into an exit
    dispenses: Literal["first", "random"] = "first"  # of the supplies that are due
    boosters: tuple[str, ...] = ()  # the charges that the player starts with

    def __post_init__(self) -> None:
        spell(self, boosters=lambda ids: tuple(map(charge_id, ids)))

    def following(self, old: Self, new: Self) -> Self:
        """With each way that was the `old` rulebook's set to the `new` one's."""
        same = (it.name for it in fields(self) if getattr(self, it.name) == getattr(old, it.name))
        return replace(self, **{name: getattr(new, name) for name in same})
