"""How far the player has come in one pack. No Qt."""

import hashlib
import os
from pathlib import Path

from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.identity import play_hash
from tilewright.engine.mode import Mode
from tilewright.levels.attempts import Attempt
from tilewright.levels.bundled import campaign_in, campaigns
from tilewright.levels.errors import FileError
from tilewright.levels.pack import Pack, load_pack
from tilewright.levels.saves import LevelRecord, Saves

PACK_MODES = frozenset({Mode.CAMPAIGN, Mode.RELAXED})


def open_pack(path: Path | None) -> Pack:
    """A folder or a zip, or else the first bundled campaign. Raises FileError."""
    pack = load_pack(path or campaigns()[0].folder)
    if not pack.entries:
        raise FileError(pack.folder, "there are no levels here")
    return pack


def pack_key(pack: Pack) -> str:
    """A pack is known by its place. That is hashed, since a log that is sent holds the key."""
    place = pack.folder.resolve()
    if campaign := campaign_in(place):
        return campaign.key
    return hashlib.sha256(os.fsencode(os.path.normcase(place))).hexdigest()[:16]


class Progress:
    """As the saves stand when it is made."""

    def __init__(self, pack: Pack, mode: Mode, saves: Saves) -> None:
        self.pack, self.mode, self.key = pack, mode, pack_key(pack)
        self.run = saves.run(mode, self.key)
        kept, blank = saves.records().packs.get(self.key, {}), LevelRecord()
        self.records = [kept.get(entry.file, blank) for entry in pack.entries]
        # By the furthest level passed, so that one inserted earlier locks nobody out.
        passed = [index for index, record in enumerate(self.records) if record.passed]
        self._reached = max(passed, default=-1) + 1
        self._all_open = mode is Mode.RELAXED or saves.settings().open_all_levels

    def __len__(self) -> int:
        return len(self.records)

    def is_open(self, index: int) -> bool:
        return self._all_open or index <= self._reached or index == self.running

    def is_done(self, index: int) -> bool:
        record = self.records[index]
        return record.relaxed if self.mode is Mode.RELAXED else record.won

    @property
    def done(self) -> int:
        return sum(map(self.is_done, range(len(self))))

    @property
    def stars(self) -> int:
        return sum(record.stars for record in self.records)

    @property
    def running(self) -> int | None:
        """The level of the run in progress."""
        return None if self.run is None else index_of(self.pack, self.run)

    @property
    def current(self) -> int:
        """The level to go on with."""
        if (running := self.running) is not None:
            return running
        if self.mode is Mode.RELAXED:
            return next((i for i in range(len(self)) if not self.is_done(i)), 0)
        return max(0, min(self._reached, len(self) - 1))


def index_of(pack: Pack, attempt: Attempt) -> int | None:
    return next((i for i, entry in enumerate(pack.entries) if entry.file == attempt.file), None)


def what_changed(attempt: Attempt, pack: Pack) -> str:
    """Why a saved run cannot go on, if it cannot."""
    if attempt.rules_version != RULES_VERSION:
        return "The rules of the game have changed since this run was saved."
    if attempt.mode not in PACK_MODES:
        return ""
    name = f"“{attempt.level.name or attempt.file}”"
    if (index := index_of(pack, attempt)) is None:
        return f"{name} has left the pack since this run was saved."
    try:
        same = play_hash(pack.level(index)) == attempt.level_hash
    except FileError:
        same = False
    return "" if same else f"The designer has changed {name} since this run was saved."
