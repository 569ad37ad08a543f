"""Ranking methods on fresh episodes, and telling a difference from noise."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.learning import warmup
from tilewright.solver.learning.methods import EPISODES, METHODS, SEARCH_EPISODES, Method
from tilewright.solver.learning.policy.file import load_policy
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.runs import Experiment, Point, Report
from tilewright.solver.learning.sources import describe, name_of
from tilewright.solver.watch import Watch

if TYPE_CHECKING:
    from tilewright.solver.bots import Bot

# Student's t at 95%, by degrees of freedom. Past the table, its last value errs on the wide side.
_T = (0, 12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, *[2.23] * 10, *[2.09] * 20, 2.02)


@dataclass(frozen=True)
class Entrant:
    """A reference bot, or the policies of one method: one for each training seed."""

    title: str
    method: Method | None  # None for a policy file from elsewhere
    policies: tuple[Path, ...] = ()
    reports: tuple[Report, ...] = ()


@dataclass(frozen=True)
class Score:
    mean: float
    margin: float  # half of the 95% interval
    win_rate: float
    episodes: int  # for each training seed

    @property
    def interval(self) -> tuple[float, float]:
        return self.mean - self.margin, self.mean + self.margin

    def differs_from(self, other: "Score") -> bool:
        return abs(self.mean - other.mean) > math.hypot(self.margin, other.margin)


@dataclass(frozen=True)
class Standing:
    entrant: Entrant
    best: Score  # a policy taking its best action; a bot as it is
    sampled: Score | None = None
    cost: Point | None = None  # steps and time of training, as a mean over the seeds


@dataclass(frozen=True)
class Comparison:
    about: str
    reward: Reward
    winnable: bool
    on_training_levels: bool  # so the scores belong on the same plot as the training curves
    standings: list[Standing] = field(default_factory=list)  # best first
    refusals: list[str] = field(default_factory=list)

    @property
    def caption(self) -> str:
        return f"{self.about}: mean episode reward by {self.reward}, with 95% intervals"

    def verdicts(self) -> list[str]:
        """For each standing, how it relates to the one below."""
        verdicts = [
            f"{'ahead of' if upper.best.differs_from(lower.best) else 'only noise apart from'} "
            + lower.entrant.title
            for upper, lower in pairwise(self.standings)
        ]
        return [*verdicts, ""] if self.standings else []


def trained_entrants(experiment: Experiment, prefix: str = "") -> list[Entrant]:
    """One for each method that has saved a policy, finished or not."""
    by_method: dict[Method, list[Report]] = {}
    for run in experiment.runs():
        if (report := run.report()).has_policy:
            by_method.setdefault(run.method, []).append(report)
    return [
        Entrant(prefix + method.title, method, tuple(r.run.policy_path for r in runs), tuple(runs))
        for method, runs in by_method.items()
    ]


def read_entrants(paths: Sequence[Path]) -> tuple[list[Entrant], Experiment | None]:
    """From experiments' folders and policy files; with the first of the experiments."""
    experiments = [Experiment.open(path) for path in paths if path.is_dir()]
    entrants = [Entrant(str(path), None, (path,)) for path in paths if not path.is_dir()]
    for entrant in entrants:
        load_policy(entrant.policies[0])  # a bad file is reported before anything is played
    for experiment in experiments:
        prefix = f"{experiment.folder.resolve().name}: " if len(experiments) > 1 else ""
        entrants += trained_entrants(experiment, prefix)
    return entrants, next(iter(experiments), None)


def reference_entrant(name: str) -> Entrant:
    return Entrant(METHODS[name].title, METHODS[name])


def compare(
    entrants: Sequence[Entrant],
    levels: Sequence[Level],
    reward: Reward,
    *,
    episodes: int = EPISODES,
    search_episodes: int = SEARCH_EPISODES,
    seed: int = 0,
    threads: int | None = None,
    watch: Watch | None = None,
    on_partial: Callable[[Comparison], None] | None = None,
) -> Comparison:
    """All play the same deals, spread evenly over the levels. A policy that does not fit is left
    out, with the reason."""
    watch = watch or Watch()
    judge = _Judge(levels, reward, seed, threads)
    winnable = any(level.objectives for level in levels)
    folders = {report.run.folder.parent for entrant in entrants for report in entrant.reports}
    at_home = all(Experiment.open(folder).is_on(levels, reward) for folder in folders)
    result = Comparison(describe(levels), reward, winnable, at_home)
    for index, entrant in enumerate(entrants):
        part = watch.part(index / len(entrants), (index + 1) / len(entrants), entrant.title)
        standings, refusals = list(result.standings), list(result.refusals)
        searches = entrant.method is not None and entrant.method.searches
        count = min(episodes, search_episodes) if searches else episodes
        if refusal := _refusal(entrant, levels):
            refusals.append(refusal)
        else:
            standings.append(judge.stand(entrant, count, part))
        standings.sort(key=lambda standing: -standing.best.mean)
        result = replace(result, standings=standings, refusals=refusals)
        if on_partial is not None:
            on_partial(result)
    return result


def summarise(rewards: NDArray[np.float64], wins: NDArray[np.bool_]) -> Score:
    """From arrays of training seeds x levels x episodes.

    The levels are given, not drawn, so only luck within a level counts as noise. With several
    seeds the interval also covers the luck of training.
    """
    seeds, levels, each = rewards.shape
    variance = rewards.mean(axis=0).var(axis=1, ddof=1).mean() / (levels * each)
    margin = _t(levels * (each - 1)) * math.sqrt(variance)
    if seeds > 1:
        between = rewards.mean(axis=(1, 2)).std(ddof=1) / math.sqrt(seeds)
        margin = math.hypot(margin, _t(seeds - 1) * between)
    return Score(float(rewards.mean()), margin, float(wins.mean()), levels * each)


def _t(freedom: int) -> float:
    return 1.96 if freedom >= 200 else _T[min(freedom, len(_T) - 1)]


def _refusal(entrant: Entrant, levels: Sequence[Level]) -> str | None:
    for policy in map(load_policy, entrant.policies):
        for level in levels:
            try:
                policy.layout_for(level)
            except ValueError as error:
                return f"{entrant.title} is left out. On {name_of(level)}, {error}"
    return None


@dataclass(frozen=True)
class _Judge:
    levels: Sequence[Level]
    reward: Reward
    seed: int
    threads: int | None

    def stand(self, entrant: Entrant, episodes: int, watch: Watch) -> Standing:
        from tilewright.solver.bots import make_bot
        from tilewright.solver.learning.policy.bot import PolicyBot

        if not entrant.policies:
            assert entrant.method is not None and entrant.method.bot is not None
            return Standing(entrant, self._score([make_bot(entrant.method.bot)], episodes, watch))
        warmup.prepare(watch)
        policies = [load_policy(path) for path in entrant.policies]
        best, sampled = (
            self._score([PolicyBot(each, sampled=sampling) for each in policies], episodes, part)
            for sampling, part in ((False, watch.part(0, 0.5)), (True, watch.part(0.5, 1)))
        )
        ends = [report.last for report in entrant.reports]
        means = [fmean(values) for values in zip(*ends, strict=True)]
        cost = Point(round(means[0]), *means[1:]) if ends else None
        return Standing(entrant, best, sampled, cost)

    def _score(self, bots: "Sequence[Bot]", episodes: int, watch: Watch) -> Score:
        from tilewright.solver.batch import iter_plays
        from tilewright.solver.learning.env.compiled import WORTH_REWARD

        each = max(2, math.ceil(episodes / len(self.levels)))
        rewards = np.empty((len(bots), len(self.levels), each))
        wins = np.empty(rewards.shape, np.bool_)
        parts = len(bots) * len(self.levels)
        for done, (which, index) in enumerate(np.ndindex(rewards.shape[:2])):
            level, part = self.levels[index], watch.part(done / parts, (done + 1) / parts)
            # A few boards take one pass of a network, which threads would only split.
            threads = 1 if each < bots[which].least_batch else self.threads
            chunks = iter_plays(
                level,
                plays=each,
                seed=self.seed,
                bot=bots[which],
                first=index * each,
                threads=threads,
                watch=part,
            )
            plays = np.concatenate(list(chunks))
            wins[which, index] = plays["outcome"] == list(Outcome).index(Outcome.WON)
            if self.reward is Reward.WORTH:
                rewards[which, index] = WORTH_REWARD * plays["worth"]
            else:
                made, left = (
                    plays[f][:, : len(level.objectives)] for f in ("progress", "remaining")
                )
                rewards[which, index] = (1 - left / np.maximum(1, left + made)).mean(axis=1)
        return summarise(rewards, wins)
