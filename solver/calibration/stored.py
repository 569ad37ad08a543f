"""A calibration and its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec

from tilewright.engine.certificate import RULES_VERSION, BotSpec
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError
from tilewright.levels.level_file.data import bot_data
from tilewright.levels.pack import Pack
from tilewright.levels.schema import Share
from tilewright.levels.text import check_version, convert, dump_json, read_json
from tilewright.solver.calibration.model import Model
from tilewright.solver.certificates import SOLVER_VERSION

# Format 1 used the solver and the novice, and was not tested against chance.
FORMAT: Final = 2
SUFFIX = ".calibration"
STALE = "the calibration was made with other rules or bots; calibrate again"
_BOTS = ("crowd", "player", "solver", "novice")

_Coefficient = Annotated[float, msgspec.Meta(ge=0, le=1e6)]


@dataclass(frozen=True)
class Term:
    """What one bot's two figures add to the players' log-odds of a win."""

    bot: BotSpec
    slack: _Coefficient
    margin: _Coefficient


@dataclass(frozen=True)
class Calibration:
    format: Literal[1, 2]
    rules_version: int
    solver_version: int
    intercept: Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
    terms: Annotated[tuple[Term, ...], msgspec.Meta(min_length=1, max_length=8)]
    levels: int
    attempts: int
    seen: tuple[Share, Share]  # the lowest and highest win rate among those levels
    error: Share  # the mean miss on levels left out of the fit
    error_of_average: Share  # the same for guessing the other levels' average
    chance: Share | None = None  # how often the same results, shuffled, fit as well

    @property
    def stale(self) -> bool:
        """Whether the bots play differently now."""
        return (self.rules_version, self.solver_version) != (RULES_VERSION, SOLVER_VERSION)

    @property
    def model(self) -> Model:
        return Model(self.intercept, tuple(c for t in self.terms for c in (t.slack, t.margin)))

    def require_fresh(self) -> None:
        if self.stale:
            raise ValueError(STALE)


def check_destination(path: Path, pack: Pack | None, sources: Sequence[Path]) -> None:
    """Refuse a place where the file would do harm, before the long work of fitting."""
    place = path.resolve()
    if any(place == source.resolve() for source in sources):
        raise FileError(path, "this is the players' data; save the calibration elsewhere")
    if pack is not None and place.parent == pack.folder.resolve() and place.suffix == ".json":
        raise FileError(path, f"the pack would take this for a level; end its name in {SUFFIX}")
    if not place.parent.is_dir():
        raise FileError(path, "there is no such folder")


def save_calibration(calibration: Calibration, path: Path) -> None:
    data = {key: it for key, it in msgspec.to_builtins(calibration).items() if it is not None}
    for fields, term in zip(data["terms"], calibration.terms, strict=True):
        fields["bot"] = bot_data(term.bot)
    write_atomic(path, dump_json(data))


def load_calibration(path: Path) -> Calibration:
    data = read_json(path)
    check_version(data, path, FORMAT)
    if not isinstance(data, dict) or not {"terms", "intercept"} & {key.lower() for key in data}:
        raise FileError(path, "this is not a calibration; make one with `tilewright calibrate`")
    calibration = convert(data, Calibration, path)
    # Any other name is a file of code or weights, which opening a calibration must not load.
    for term in calibration.terms:
        if term.bot.name not in _BOTS:
            raise FileError.at(
                path, "terms", f"a calibration uses only the bots {', '.join(_BOTS)}"
            )
    return calibration
