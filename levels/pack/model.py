"""A pack as a value: its levels in order, and what it asks of each."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from tilewright.engine.certificate import POLICY_SUFFIX, BotSpec
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import level_file, targets
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, Source
from tilewright.levels.limits import MB
from tilewright.levels.mapping_files import is_mapping_name, read_mappings
from tilewright.levels.pack import manifest
from tilewright.levels.pack.parts import Budgets, Defaults, Entry, Episode, Slot, TargetCurve
from tilewright.levels.pack.studio_fields import StudioField
from tilewright.levels.pack.tiers import Tier, Tiers, TierTargets
from tilewright.levels.pack.zipped_rules import ZippedRules
from tilewright.levels.rulebook_file import (
    PACK_RULEBOOK,
    load_rulebook,
    pack_rulebook_path,
    save_rulebook,
)
from tilewright.levels.text.decoding import read_bytes

MAX_POLICY = 64 * MB
_OTHER_RULEBOOK = re.compile(rf'"rulebook"\s*:\s*"(?!{PACK_RULEBOOK}")[^"]*\.json"'.encode())


@dataclass(frozen=True)
class Pack:
    """Opening a pack reads no level. An edit makes a new pack with dataclasses.replace."""

    folder: Path  # or the zip file
    name: str
    entries: tuple[Entry, ...] = ()
    curve: TargetCurve | None = None
    bot: BotSpec = field(default_factory=BotSpec)
    plays: int = manifest.PLAYS
    seed: int = 0
    tolerance: float = manifest.TOLERANCE
    tiers: Tiers = field(default=Tiers(), kw_only=True)
    episodes: tuple[Episode, ...] = field(default=(), kw_only=True)
    tier_targets: TierTargets = field(default=TierTargets(), kw_only=True)
    budgets: Budgets | None = field(default=None, kw_only=True)
    defaults: Defaults = field(default=Defaults(), kw_only=True)
    fields: tuple[StudioField, ...] = field(default=(), kw_only=True)
    # As found on opening. Both are among the entries, so that nothing is left out unnoticed.
    missing: frozenset[str] = field(default=frozenset(), compare=False)
    unlisted: frozenset[str] = field(default=frozenset(), compare=False)
    zipped: Mapping[str, bytes] | None = field(default=None, compare=False, repr=False)
    zipped_rules: ZippedRules | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.episodes or any(entry.episode for entry in self.entries):
            listed = [entry for entry in self.entries if not self._is_unlisted(entry)]
            strays = [Entry(entry.file) for entry in self.entries if self._is_unlisted(entry)]
            object.__setattr__(self, "entries", _by_episode(listed + strays, self.episodes))

    @cached_property
    def spans(self) -> Mapping[str, range]:
        """The indices of each episode's levels, by its name."""
        sizes, spans, start = Counter(entry.episode for entry in self.entries), {}, 0
        for episode in self.episodes:
            spans[episode.name] = range(start, start := start + sizes[episode.name])
        return spans

    @cached_property
    def episode_named(self) -> Mapping[str, Episode]:
        return {episode.name: episode for episode in self.episodes}

    def episode_of(self, index: int) -> Episode | None:
        return self.episode_named.get(self.entries[index].episode)

    @cached_property
    def strays(self) -> frozenset[str]:
        """The files that come last only because the manifest, which lists others, omits them."""
        last = takewhile(self._is_unlisted, reversed(self.entries))
        names = frozenset(entry.file for entry in last)
        return names if self.episodes or len(names) < len(self.entries) else frozenset()

    def _is_unlisted(self, entry: Entry) -> bool:
        return entry.file in self.unlisted and entry == Entry(entry.file, episode=entry.episode)

    def as_listed(self) -> "Pack":
        """Less its strays, for writing a manifest that still leaves them out."""
        return replace(self, entries=self.entries[: len(self.entries) - len(self.strays)])

    @property
    def rulebook(self) -> Rulebook:
        """The one that its levels share, or the classic one if it has none. Raises FileError."""
        if self.read_only and (rules := self.zipped_rules) is not None:
            return rules.find(PACK_RULEBOOK) if rules.shared else CLASSIC
        path = pack_rulebook_path(self.folder)
        return load_rulebook(path) if os.path.lexists(path) else CLASSIC

    @property
    def read_only(self) -> bool:
        return self.zipped is not None

    def path_of(self, index: int) -> Path:
        """In a zip this only names the level: read it with `level` or `read`."""
        return self.folder / self.entries[index].file

    @cached_property
    def released_files(self) -> frozenset[str]:
        return frozenset(entry.file for entry in self.entries if entry.released)

    def index_of(self, path: Source) -> int | None:
        file = Path(path)
        if file.parent.resolve() != self.folder.resolve():
            return None
        return next((i for i, entry in enumerate(self.entries) if entry.file == file.name), None)

    def read(self, index: int) -> bytes:
        return self._bytes_of(self.path_of(index))

    def level(self, index: int) -> Level:
        """Raises FileError for a level that is missing or malformed."""
        path = self.path_of(index)
        data, rules = self._bytes_of(path), self.zipped_rules if self.read_only else None
        try:
            return level_file.loads(data, path, rules.find if rules else None)
        except FileError as error:
            from tilewright.levels.formats import explained  # slow to import, and seldom needed

            raise explained(error, path, data) from None

    def policy(self) -> bytes | None:
        """The policy file that rates the pack, if it holds one."""
        if not (name := self.bot.name).endswith(POLICY_SUFFIX):
            return None
        if self.zipped is not None:
            return self.zipped.get(name)
        path = self.folder / name
        return read_bytes(path, MAX_POLICY) if path.name == name and path.is_file() else None

    def mapping_files(self) -> dict[str, bytes]:
        """Its mappings, by their paths in the pack."""
        if self.zipped is None:
            return read_mappings(self.folder)
        return {name: data for name, data in self.zipped.items() if is_mapping_name(name)}

    def copy_shared(self, folder: Path) -> None:
        """Give a copy of the pack the policy, rulebook, pictures and mappings that it lacks.

        Do this before saving levels there, so that they name the copy of the rulebook.
        """
        if not (rules := pack_rulebook_path(folder)).exists() and self.rulebook.path is not None:
            save_rulebook(self.rulebook, rules)
        copy = folder / self.bot.name
        if copy.parent == folder and not copy.exists() and (policy := self.policy()) is not None:
            write_atomic(copy, policy)
        for name, data in self.mapping_files().items():
            if not (copy := folder / name).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_atomic(copy, data)

    def copy_level(self, index: int, folder: Path) -> None:
        """Byte for byte, unless it names a rulebook that `copy_shared` does not bring."""
        data, copy = self.read(index), folder / self.entries[index].file
        if _OTHER_RULEBOOK.search(data):
            with suppress(FileError):
                data = level_file.dumps(self.level(index), copy).encode(errors="replace")
        write_atomic(copy, data)

    def _bytes_of(self, path: Path) -> bytes:
        if self.zipped is None:
            return read_bytes(path)
        if (data := self.zipped.get(path.name)) is None:
            raise FileError(path, "there is no such file")
        return data

    def budgets_in(self, episode: str) -> Budgets | None:
        """The episode's range, or else the pack's."""
        found = self.episode_named.get(episode)
        return (found and found.budgets) or self.budgets

    def slot_of(self, index: int) -> Slot:
        entry = self.entries[index]
        budgets, stray = self.budgets_in(entry.episode), entry.file in self.strays
        return Slot(entry.episode, self.tier_of(index), budgets, entry.released, stray)

    def tier_of(self, index: int) -> Tier | None:
        """The tier that the level is meant to be of: its own, or else its episode's pattern's."""
        entry, episode = self.entries[index], self.episode_of(index)
        if entry.tier or entry.target is not None or not (episode and episode.pattern):
            return entry.tier
        return episode.pattern[(index - self.spans[episode.name].start) % len(episode.pattern)]

    def target_of(self, index: int) -> float | None:
        """The target that the pack sets: the level's override, its tier's, or else the curve's."""
        if (own := self.entries[index].target) is not None:
            return own
        if tier := self.tier_of(index):
            return self.tier_targets.of(tier)
        if (episode := self.episode_of(index)) is None:
            return self.curve.at(index, len(self.entries)) if self.curve else None
        curve = episode.curve or self.curve
        return curve.at(index - self.spans[episode.name].start, episode.length) if curve else None

    def target_for(self, index: int, level: Level) -> float:
        """The pack's target, or else the level's own. A released level keeps its certificate's."""
        entry, held = self.entries[index], level.certificate.target if level.certificate else None
        if entry.released and held is not None:
            return held
        target = self.target_of(index)
        on_one_curve = not self.episodes and entry == Entry(entry.file)
        if self.curve and on_one_curve and self.strays and entry.file not in self.strays:
            return self._unstretched(self.curve, index, held)
        return targets.target_for(level, target)

    def _unstretched(self, curve: TargetCurve, index: int, held: float | None) -> float:
        """Strays lengthen the curve. Only a level that was certified for that goes along."""
        count = len(self.entries)
        listed = curve.at(index, count - len(self.strays))
        if held is None:
            return listed
        nearest = sorted((listed, held, curve.at(index, count)))[1]
        return nearest if abs(nearest - held) <= targets.SAME_TARGET else listed


def _by_episode(entries: Sequence[Entry], episodes: Sequence[Episode]) -> tuple[Entry, ...]:
    """In the episodes' order. A level that names none joins the next level's, or the last."""
    order = {episode.name: place for place, episode in enumerate(episodes)}
    name, placed = episodes[-1].name if episodes else "", []
    for entry in reversed(entries):
        name = entry.episode if entry.episode in order else name
        placed.append(entry if entry.episode == name else replace(entry, episode=name))
    placed.reverse()
    return tuple(sorted(placed, key=lambda entry: order.get(entry.episode, 0)))
