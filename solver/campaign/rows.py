"""What is known of each level of a pack without playing it."""

import atexit
import shutil
import tempfile
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.pack import MANIFEST, Pack
from tilewright.levels.pack.parts import Slot
from tilewright.levels.pack.places import SUFFIX
from tilewright.levels.pack.releases import change_since
from tilewright.solver import wording
from tilewright.solver.bots.specs import POLICY_SUFFIX, complete
from tilewright.solver.campaign.traits import Silhouette, elements_of, layout_of
from tilewright.solver.certificates import Standing, standing
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.watch import Watch


class State(StrEnum):
    """From the most in need of attention to the least."""

    UNREADABLE = "unreadable"
    STALE = "stale"
    UNCERTIFIED = "uncertified"
    SCRIPTED = "scripted"  # a puzzle with no chance in it is proved, not rated
    RELEASED = "released"  # as it shipped, which needs no certificate
    FRESH = "fresh"


class Rate(NamedTuple):
    win_rate: float
    interval: tuple[float, float]
    plays: int


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    file: str
    state: State
    level: Level | None = None
    error: str = ""  # why there is no level
    target: float | None = None
    # Kept when only the target has moved, since they still describe the level.
    rate: Rate | None = None
    novice_rate: float | None = None
    elements: tuple[str, ...] = ()
    layout: Silhouette | None = None
    slot: Slot = field(default_factory=Slot)
    change: str = ""  # since its release
    retargeted: bool = False  # it is stale only because its target has moved

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def name(self) -> str:
        return (self.level and self.level.name) or self.file.rpartition(".")[0]

    @property
    def as_released(self) -> bool:
        """Nothing may change it, so it is not held to a target."""
        return bool(self.slot.released and self.level and not self.change)

    @property
    def lost(self) -> tuple[str, ...]:
        return self.level.lost if self.level else ()

    @property
    def objectives(self) -> str:
        return wording.objectives(self.level) if self.level else ""


def targets_apart(was: float, now: float) -> tuple[str, str]:
    """Two targets in words, with a decimal where whole percents would read the same."""
    whole = wording.percent(was), wording.percent(now)
    return whole if whole[0] != whole[1] else (f"{was:.1%}", f"{now:.1%}")


def rating_bot(pack: Pack) -> BotSpec:
    """The pack's bot. A policy file is named relative to the pack's folder."""
    name, folder = pack.bot.name, pack.folder
    if not name.endswith(POLICY_SUFFIX):
        return pack.bot
    if pack.read_only and (policy := pack.policy()) is not None:
        folder = _unpacked(name, policy)
    return replace(pack.bot, name=str((folder / name).absolute()))


@cache
def _unpacked(name: str, policy: bytes) -> Path:
    """A bot is loaded from a file, so a zip's policy is given one for as long as we run."""
    folder = Path(tempfile.mkdtemp(prefix="tilewright-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    (folder / name).write_bytes(policy)
    return folder


def identified(bot: BotSpec) -> BotSpec:
    """As certificates name it, so that a policy's file is hashed once and not for each level."""
    try:
        return complete(bot)
    except ValueError:
        return bot  # no certificate will match it


def row_of(pack: Pack, index: int, level: Level, bot: BotSpec) -> Row:
    target: float | None = pack.target_for(index, level)
    certificate, rate, novice_rate = level.certificate, None, None
    slot = pack.slot_of(index)
    change = change_since(slot.released, level)
    fresh = standing(level, target, bot) is Standing.FRESH
    # A level that was made a puzzle keeps its old certificate, which no bot could renew.
    if not fresh and is_scripted(level):
        state, target = State.SCRIPTED, None
    elif not fresh and slot.released and not change:
        state, target = State.RELEASED, None
    elif certificate is None:
        state = State.UNCERTIFIED
    else:
        state = State.FRESH if fresh else State.STALE
        if fresh or standing(level, None, bot) is Standing.FRESH:
            rate = Rate(certificate.win_rate, certificate.interval, certificate.plays)
            novice_rate = certificate.novice_rate
    file, elements, layout = pack.entries[index].file, elements_of(level), layout_of(level)
    row = Row(index, file, state, level, "", target, rate, novice_rate, elements, layout, slot)
    return replace(row, change=change, retargeted=state is State.STALE and rate is not None)


def read_row(pack: Pack, index: int, bot: BotSpec) -> Row:
    try:
        return row_of(pack, index, pack.level(index), bot)
    except FileError as error:
        causes = "; ".join(map(str, error.problems[:5]))
        file = pack.entries[index].file
        if file in pack.missing:
            lists = f"{MANIFEST} or {file}{SUFFIX}" if pack.episodes else MANIFEST
            causes = f"{lists} lists it, but there is no such file"
        return Row(index, file, State.UNREADABLE, error=causes, slot=pack.slot_of(index))


def read_rows(pack: Pack, watch: Watch | None = None) -> list[Row]:
    """A row for every level, in order. One that cannot be read says why."""
    watch, bot, rows = watch or Watch(), identified(rating_bot(pack)), []
    for index in range(len(pack.entries)):
        if index % 100 == 0:
            watch.report(index / len(pack.entries), "Reading the levels")
        rows.append(read_row(pack, index, bot))
    return rows
