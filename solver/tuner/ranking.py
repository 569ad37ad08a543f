"""Measures single edits against the level as it is, on the same seeds."""

from collections.abc import Callable
from dataclasses import dataclass

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.solver.analysis.compare import Comparison
from tilewright.solver.analysis.plays import play_rows
from tilewright.solver.batch import DEFAULT_PLAYS
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.tuner.edits import single_edits
from tilewright.solver.tuner.levers import Edit
from tilewright.solver.tuner.trials import Trials
from tilewright.solver.tuner.tune import require_tunable
from tilewright.solver.watch import Watch


@dataclass(frozen=True)
class Effect:
    edit: Edit
    comparison: Comparison


def rank_edits(
    level: Level,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
    on_partial: Callable[[list[Effect]], None] | None = None,
) -> list[Effect]:
    """The largest effect first. An edit that would break the level is not offered."""
    require_tunable(level)
    watch, player = watch or Watch(), make_bot(bot)
    watch.report(0, "Finding the hard cells")
    survival = Trials(level, plays, seed, player, threads, watch).survival
    edits = list(single_edits(level, survival))

    old = play_rows(level, plays, seed, player, threads, watch.part(0.02, 0.1, "As it is"))
    effects: list[Effect] = []
    for index, edit in enumerate(edits):
        start, end = (0.1 + 0.9 * done / len(edits) for done in (index, index + 1))
        new = play_rows(
            edit.level, plays, seed, player, threads, watch.part(start, end, edit.label)
        )
        effect = Effect(edit, Comparison.of(level, old, edit.level, new))
        effects = sorted([*effects, effect], key=lambda each: -abs(each.comparison.difference))
        if on_partial is not None:
            on_partial(effects)
    return effects


def nearest_to(target: float, effects: list[Effect]) -> Effect | None:
    """The edit that lands nearest the target, if it is a real step toward it."""

    def helps(comparison: Comparison) -> bool:
        before, after = comparison.before.win_rate, comparison.after.win_rate
        return not comparison.noise and abs(after - target) < abs(before - target)

    helpful = [effect for effect in effects if helps(effect.comparison)]
    return min(helpful, key=lambda e: abs(e.comparison.after.win_rate - target), default=None)
