"""What a pack asks of its levels, in words."""

from collections.abc import Iterator
from dataclasses import asdict

from tilewright.levels.pack import Episode, Pack, TargetCurve
from tilewright.levels.pack.studio_fields import StudioField, field_text
from tilewright.levels.pack.tiers import Tier
from tilewright.solver import wording


def describe_curve(curve: TargetCurve | None) -> str:
    if curve is None:
        return "each level's own"
    text = f"{wording.percent(curve.start)} to {wording.percent(curve.end)}"
    if curve.easier_every:
        text += f", one level in {curve.easier_every} easier by {100 * curve.easier_by:.3g} points"
    return text


def describe_episode(pack: Pack, episode: Episode) -> str:
    """Like "90% to 60% over 15 levels · 20 to 30 moves"."""
    if episode.pattern:
        text = ", ".join(episode.pattern)
    elif curve := episode.curve or pack.curve:
        line, comma, breathers = describe_curve(curve).partition(",")
        text = f"{line} over {wording.counted(episode.length, 'level')}{comma}{breathers}"
    else:
        text = "each level's own target"
    budgets = episode.budgets or pack.budgets
    return f"{text} · {budgets}" if budgets else text


def describe_targets(pack: Pack) -> str:
    return "by episode" if pack.episodes else describe_curve(pack.curve)


def plan_changes(old: Pack, new: Pack) -> Iterator[str]:
    before, after = _settings(old), _settings(new)
    for setting in before | after:
        if setting not in before:
            yield f"{setting} added: {after[setting]}"
        elif setting not in after:
            yield f"{setting} removed"
        elif before[setting] != after[setting]:
            yield f"{setting}: {before[setting]} → {after[setting]}"


def _settings(pack: Pack) -> dict[str, object]:
    aims = (f"{tier} {wording.percent(pack.tier_targets.of(tier))}" for tier in Tier)
    defaults = (f"{key} {value}" for key, value in asdict(pack.defaults).items() if value)
    return {
        "name": pack.name,
        "targets": describe_targets(pack),
        "bot": pack.bot,
        "plays": pack.plays,
        "seed": pack.seed,
        "tolerance": pack.tolerance,
        "budgets": pack.budgets or "any",
        "tiers": "from " + ", ".join(f"{bound:g}" for bound in pack.tiers),
        "tiers' targets": ", ".join(aims),
        "new levels": ", ".join(defaults) or "blank",
        **{f'episode "{it.name}"': describe_episode(pack, it) for it in pack.episodes},
        **{f'field "{it.name}"': _definition(it) for it in pack.fields},
    }


def _definition(field: StudioField) -> str:
    text = " or ".join(field.choices) or field.type
    return text if field.default is None else f"{text}, by default {field_text(field.default)}"
