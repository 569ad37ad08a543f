"""A pack's manifest as text, less all that is at its default."""

from dataclasses import asdict
from typing import Any

from tilewright.engine.certificate import BotSpec
from tilewright.levels.level_file.data import bot_data
from tilewright.levels.pack import manifest
from tilewright.levels.pack.model import Pack
from tilewright.levels.pack.parts import Entry, Episode
from tilewright.levels.pack.studio_fields import StudioField
from tilewright.levels.pack.tiers import Tiers, TierTargets
from tilewright.levels.text.tolerant_json import dump_json


def dumps(pack: Pack) -> str:
    first = {
        "name": pack.name,
        "curve": pack.curve and vars(pack.curve),
        "bot": bot_data(pack.bot) if pack.bot != BotSpec() else None,
        "plays": pack.plays if pack.plays != manifest.PLAYS else None,
        "seed": pack.seed or None,
        "tolerance": pack.tolerance if pack.tolerance != manifest.TOLERANCE else None,
    }
    levels = None if pack.episodes else list(map(_entry_data, pack.entries))
    return dump_json(_given(format=format_of(pack), **first, **_later(pack), levels=levels))


def format_of(pack: Pack) -> int:
    """The oldest that holds it."""
    marked = any(entry.tier or entry.released for entry in pack.entries)
    return manifest.FORMAT if marked or _later(pack) else 1


def _later(pack: Pack) -> dict[str, Any]:
    targets = pack.tier_targets
    patterned = any(it.pattern for it in pack.episodes) or any(it.tier for it in pack.entries)
    return _given(
        tiers=pack.tiers._asdict() if pack.tiers != Tiers() else None,
        tier_targets=targets._asdict() if patterned or targets != TierTargets() else None,
        budgets=pack.budgets,
        defaults={key: value for key, value in asdict(pack.defaults).items() if value} or None,
        fields=list(map(field_data, pack.fields)) or None,
        episodes=[_episode_data(pack, episode) for episode in pack.episodes] or None,
    )


def field_data(field: StudioField) -> dict[str, Any]:
    return _given(**asdict(field) | {"choices": field.choices or None})


def _episode_data(pack: Pack, episode: Episode) -> dict[str, Any]:
    curved = not episode.pattern and (episode.curve or pack.curve)
    return _given(
        name=episode.name,
        curve=episode.curve and vars(episode.curve),
        length=episode.length if curved or episode.length != Episode.length else None,
        pattern=episode.pattern or None,
        budgets=episode.budgets,
        levels=[_entry_data(pack.entries[index]) for index in pack.spans[episode.name]],
    )


def _entry_data(entry: Entry) -> str | dict[str, Any]:
    own = _given(target=entry.target, tier=entry.tier, released=entry.released or None)
    return {"file": entry.file, **own} if own else entry.file


def _given(**data: Any) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}
