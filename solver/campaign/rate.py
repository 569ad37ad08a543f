"""Rating many levels, and what their ratings and lengths say against shipping them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from tilewright.engine.level import Level
from tilewright.solver.bots.crowd import CROWD
from tilewright.solver.calibration.stored import Calibration
from tilewright.solver.campaign.ladder import Concern, Flag
from tilewright.solver.campaign.rows import Row, State
from tilewright.solver.campaign.workers import Workers
from tilewright.solver.campaign.workers.luggage import for_worker
from tilewright.solver.rating import PLAYS, Rating
from tilewright.solver.shippable import length_remark
from tilewright.solver.watch import Watch
from tilewright.solver.wording import percent

Rated = Rating | str  # or why it has no rating

LEAST_RATE = 0.1  # ten attempts for a win
LEAST_OF_TARGET = 0.5


@dataclass(frozen=True)
class _Task:
    level: Level | str
    plays: int
    seed: int
    calibration: Calibration | None


@dataclass(frozen=True)
class _Tasks(Mapping[int, _Task]):
    """Each level is fetched as its turn comes, so that thousands take no more memory than ten."""

    count: int
    fetch: Callable[[int], Level | str]
    plays: int
    seed: int
    calibration: Calibration | None

    def __getitem__(self, index: int) -> _Task:
        level = self.fetch(index)
        sent = level if isinstance(level, str) else for_worker(level)
        return _Task(sent, self.plays, self.seed, self.calibration)

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.count))

    def __len__(self) -> int:
        return self.count


def rate_each(
    count: int,
    fetch: Callable[[int], Level | str],
    on_result: Callable[[int, Rated], object],
    *,
    plays: int = PLAYS,
    seed: int = 0,
    calibration: Calibration | None = None,
    workers: Workers | None = None,
    watch: Watch | None = None,
) -> None:
    """`fetch` gives a level, or why there is none. Results come as they finish."""
    tasks = _Tasks(count, fetch, plays, seed, calibration)
    (workers or Workers()).run(_measure, tasks, on_result, watch or Watch())


def _measure(task: _Task, threads: int, watch: Watch) -> Rated:
    from tilewright.solver.rating.plays import rate

    if isinstance(task.level, str):
        return task.level
    try:
        return rate(
            task.level,
            plays=task.plays,
            seed=task.seed,
            calibration=task.calibration,
            threads=threads,
            watch=watch,
        )
    except ValueError as error:
        return str(error)


def certified_by_the_crowd(row: Row) -> bool:
    certificate = row.level and row.level.certificate
    return bool(row.rate and certificate and certificate.bot == CROWD)


def player_flags(row: Row, rated: Rated | None) -> list[Flag]:
    """What players would mind: advice, which is no part of the verdict."""
    if row.level is None or row.state is State.SCRIPTED or row.slot.released:
        return []
    flags = [Flag(Concern.LENGTH, remark)] if (remark := length_remark(row.level)) else []
    players = rated.players if isinstance(rated, Rating) else None
    known = players or (row.rate if certified_by_the_crowd(row) else rated)
    if known is None or isinstance(known, str):
        return flags
    who = "players are predicted to win" if players else "the crowd wins"
    wins = f"{who} {percent(known.win_rate)}"
    target = row.target if row.state is State.FRESH else None
    if target is not None and known.win_rate < LEAST_OF_TARGET * target:
        flags.append(Flag(Concern.HARSH, f"{wins}, under half of its target of {percent(target)}"))
    elif known.win_rate < LEAST_RATE and not (target and target <= LEAST_RATE):
        flags.append(Flag(Concern.HARSH, f"{wins}, so a win takes over ten attempts"))
    return flags
