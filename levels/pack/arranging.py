"""Edits of a pack's order, marks and episodes, each from a pack to a pack."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilewright.levels.errors import quote
from tilewright.levels.pack.model import Pack
from tilewright.levels.pack.parts import Entry, Episode
from tilewright.levels.pack.tiers import Tier
from tilewright.levels.targets import SAME_TARGET

FIRST_EPISODE = Episode("Episode 1", pattern=(*[Tier.NORMAL] * 4, Tier.HARD))


def marked(pack: Pack, files: Collection[str], **marks: Any) -> Pack:
    """With another `target` or `tier` for these levels."""
    entries = (replace(it, **marks) if it.file in files else it for it in pack.entries)
    return replace(pack, entries=tuple(entries))


def released(pack: Pack, fingerprints: Mapping[str, str]) -> Pack:
    """By file. An empty one takes the mark off."""
    entries = (replace(it, released=fingerprints.get(it.file, it.released)) for it in pack.entries)
    return replace(pack, entries=tuple(entries))


def placed(pack: Pack, files: Iterable[str], before: str = "", episode: str = "") -> Pack:
    """With these levels, new or not, before another; or else last in an episode, or in the pack."""
    known = {entry.file: entry for entry in pack.entries}
    moving = {file: known.get(file) or Entry(file) for file in files}
    rest = [entry for entry in pack.entries if entry.file not in moving]
    at = next((index for index, entry in enumerate(rest) if entry.file == before), None)
    if at is None:
        at, episode = len(rest) - len(pack.strays.difference(moving)), episode or last_of(pack)
    else:
        episode = rest[at].episode
    rest[at:at] = (replace(entry, episode=episode) for entry in moving.values())
    return replace(pack, entries=tuple(rest), unlisted=pack.unlisted.difference(moving))


def stepped(pack: Pack, indices: Sequence[int], by: int) -> Pack:
    """One place up or down, which at an episode's edge is into the next."""
    edge = indices[0] if by < 0 else indices[-1]
    files, episode = [pack.entries[index].file for index in indices], pack.entries[edge].episode
    span, beyond = (
        pack.spans.get(episode, range(len(pack.entries))),
        edge - 1 if by < 0 else edge + 2,
    )
    if edge + by not in span:
        names = list(pack.spans) or [""]
        if not 0 <= (place := names.index(episode) + by) < len(names):
            return pack
        episode = names[place]
        span, beyond = pack.spans[episode], -1 if by < 0 else edge + 1
    return placed(pack, files, pack.entries[beyond].file if beyond in span else "", episode)


def last_of(pack: Pack) -> str:
    """The name of its last episode, if it has any."""
    return pack.episodes[-1].name if pack.episodes else ""


def free_name(taken: Collection[str], before: int | None = None) -> str:
    """For an episode that has so many `before` it: by default, all."""
    first = len(taken) + 1 if before is None else before + 1
    names = (f"Episode {number}" for number in itertools.count(first))
    return next(name for name in names if name not in taken)


def in_episodes(pack: Pack) -> Pack:
    """A pack that has none becomes one episode, with the same targets."""
    if pack.episodes:
        return pack
    length = len(pack.as_listed().entries) if pack.curve else 0
    whole = Episode(FIRST_EPISODE.name, pack.curve, length or Episode.length)
    return replace(pack, curve=None, episodes=(whole,), unlisted=pack.strays)


def next_episode(pack: Pack, name: str = "") -> Episode:
    """A new one, planned like the last, or else like the pack."""
    if pack.episodes:
        return replace(pack.episodes[-1], name=name or free_name(pack.spans))
    like = Episode("", pack.curve) if pack.entries else FIRST_EPISODE
    return replace(like, name=name or free_name(in_episodes(pack).spans if pack.entries else ()))


def with_episode(pack: Pack, episode: Episode, instead_of: str = "") -> Pack:
    """In place of another, whose levels it takes, or else last. Raises ValueError."""
    if pack.entries or pack.episodes:
        pack = in_episodes(pack)
    if episode.name != instead_of and episode.name in pack.spans:
        raise ValueError(f"there is already an episode called {quote(episode.name)}")
    if instead_of not in pack.spans:
        return replace(pack, episodes=(*pack.episodes, episode))
    entries = (
        replace(it, episode=episode.name) if it.episode == instead_of else it for it in pack.entries
    )
    episodes = (episode if it.name == instead_of else it for it in pack.episodes)
    return replace(pack, entries=tuple(entries), episodes=tuple(episodes))


def without_episode(pack: Pack, name: str) -> Pack:
    """Its levels join the episode before, or the next if it is the first. Raises ValueError."""
    names = list(pack.spans)
    if name not in names or len(names) == 1:
        raise ValueError("a pack that has episodes keeps at least one")
    heir = names[names.index(name) - 1 if name != names[0] else 1]
    entries = (replace(it, episode=heir) if it.episode == name else it for it in pack.entries)
    episodes = (it for it in pack.episodes if it.name != name)
    return replace(pack, entries=tuple(entries), episodes=tuple(episodes))


def shifted_episode(pack: Pack, name: str, by: int) -> Pack:
    episodes, place = list(pack.episodes), list(pack.spans).index(name)
    episodes.insert(max(0, place + by), episodes.pop(place))
    return replace(pack, episodes=tuple(episodes))


def divided(pack: Pack, starts: Mapping[int, str]) -> Pack:
    """With an episode beginning at each of these indices, under this name or a free one.

    No target changes: a level that its part of the curve would not serve gets an override.
    """
    whole = in_episodes(pack)
    taken, episodes, entries = set(whole.spans), list[Episode](), list[Entry]()
    for episode in whole.episodes:
        span = whole.spans[episode.name]
        cuts = [span.start, *(index for index in span[1:] if index in starts), span.stop]
        for start, stop in itertools.pairwise(cuts):
            name = (
                episode.name
                if start == span.start
                else starts[start] or free_name(taken, len(episodes))
            )
            if start != span.start and name in taken:
                raise ValueError(f"there is already an episode called {quote(name)}")
            taken.add(name)
            end = stop - span.start if stop < span.stop else None
            episodes.append(replace(_part(whole, episode, start - span.start, end), name=name))
            entries += (replace(it, episode=name) for it in whole.entries[start:stop])
    parts = replace(whole, entries=tuple(entries), episodes=tuple(episodes))
    for index, entry in enumerate(entries):
        was, now = whole.target_of(index), parts.target_of(index)
        if was is not None and now is not None and abs(was - now) > SAME_TARGET / 10:
            entries[index] = replace(entry, target=was)
    return replace(parts, entries=tuple(entries))


def _part(pack: Pack, episode: Episode, start: int, stop: int | None) -> Episode:
    """The stretch between two places in it. With no `stop`, all the rest."""
    if pattern := episode.pattern:
        turn = start % len(pattern)
        return replace(episode, pattern=pattern[turn:] + pattern[:turn])
    if (curve := episode.curve or pack.curve) is None or (start, stop) == (0, None):
        return episode
    length = max(1, min(episode.length, stop or episode.length) - start)
    line = replace(curve, easier_every=0)
    first, last = (line.at(place, episode.length) for place in (start, start + length - 1))
    return replace(episode, curve=replace(curve, start=first, end=last), length=length)
