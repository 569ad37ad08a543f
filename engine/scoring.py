"""What a game gives points for. Elements and the lines of the shape table have their own."""

from dataclasses import dataclass
from enum import StrEnum

from tilewright.engine.charge import charge_id, spell

MAX_MULTIPLIER = 1_000


class Multiplier(StrEnum):
    WAVE = "wave"  # the wave's number
    RUN = "run"  # the run's number in its move; only `run` points are multiplied
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class Scoring:
    tile: int = 20  # for each unit of worth cleared in a shape
    blasted: int = 20  # and cleared in any other way
    run: int = 0  # for each tile of a run after its second
    earned: int = 60  # for each charge
    fired: int = 0
    multiplier: Multiplier = Multiplier.WAVE
    most: int = 6  # of the multiplier
    shapes_only: bool = False  # `blasted`, `fired` and elements' points are not multiplied
    collects_charged: bool = True  # a tile with a charge counts towards collecting its kind

    def __post_init__(self) -> None:
        spell(self, multiplier=Multiplier)


@dataclass(frozen=True, kw_only=True)
class EndBonus:
    """What each move that is left becomes."""

    points: int = 0
    charges: tuple[str, ...] = ()  # one of these, which fires
    wins: bool = False  # the game ends on the other objectives, and a score is judged after this

    def __post_init__(self) -> None:
        spell(self, charges=lambda ids: tuple(map(charge_id, ids)))
