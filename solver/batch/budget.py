"""Balance: the budget at which a bot wins as often as the designer wants."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tilewright.engine.certificate import RULES_VERSION, BotSpec, Certificate
from tilewright.engine.identity import play_hash
from tilewright.engine.level import MAX_SECONDS, Level
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.batch.play import DEFAULT_PLAYS, iter_plays, simulate
from tilewright.solver.batch.results import MOST_MOVES, Curve, Simulation, budget_for
from tilewright.solver.batch.stats import wilson
from tilewright.solver.batch.sweep import Sweep
from tilewright.solver.boosters import boosted
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.certificates import SOLVER_VERSION
from tilewright.solver.watch import Watch

PILOT_PLAYS = 100
TOO_EASY = 0.05  # how far over its target the smallest budget may be and still count
_SURE = 5.0  # standard errors by which a pilot must miss the target to end the search


@dataclass(frozen=True)
class Balance:
    """With a budget, the rate is from plays that the search never saw."""

    target: float
    budget: int | None
    win_rate: float
    interval: tuple[float, float]
    curve: Curve
    reason: str = ""  # why the target is out of reach
    certificate: Certificate | None = None  # none with boosters, which are no part of the level
    expired: float = 0.0  # the share of the search's plays that a countdown ended
    remedy: str = ""  # where too many plays end in a way that no budget changes

    @property
    def reachable(self) -> bool:
        return self.budget is not None

    @property
    def best_rate(self) -> float:
        return max(self.curve.rates)

    def apply(self, level: Level) -> Level:
        """The level with its budget and certificate. It may be renamed, but not repainted."""
        if self.budget is None:
            raise ValueError(f"there is no budget to apply: {self.reason}")
        if self.certificate is None:
            raise ValueError("a budget that was found with boosters does not certify the level")
        level = level.with_budget(self.budget)
        if play_hash(level) != self.certificate.play_hash:
            raise ValueError("the level has changed since it was measured")
        return replace(level, certificate=self.certificate)


def _horizon(pilot: Curve, target: float) -> int:
    """How far the other plays need to go: a little past where the pilot clears the target."""
    if pilot.rates[-1] < target:
        return pilot.budgets[-1]
    enough = pilot.closest(max(target + 0.15, 0.9))
    return next((each for each in pilot.budgets if each > 1.2 * enough + 1), pilot.budgets[-1])


def _out_of_reach(
    level: Level, curve: Curve, endings: Mapping[Outcome, float], target: float
) -> Balance | None:
    """`endings` are shares of the plays."""
    expired = endings.get(Outcome.EXPIRED, 0)
    rates, intervals = curve.rates, list(zip(*curve.band(), strict=True))
    if (best := max(rates)) < target:
        how = "with the budgets tried, up to" if level.wins_by_budget else "even with"
        reason = f"the bot wins at most {best:.1%}, {how} {curve.budgets[-1]} {level.unit}"
        if expired:
            reason += f": {wording.expiry(level, expired)}"
        shares = {it: endings[it] for it in wording.DEAD_ENDS if endings.get(it)}
        told = [
            f"{wording.percent(n)} of plays end {wording.DEAD_ENDS[it]}" for it, n in shares.items()
        ]
        remedy = ""
        if shares:
            reason += f"{', and' if expired else ':'} {' and '.join(told)}"
            if 1 - sum(shares.values()) < target:
                cause, remedy = wording.dead_end(level, max(shares, key=shares.__getitem__))
                reason += cause and f". They run away because {cause}"
        if not level.objectives:
            reason = "a level without objectives is never won"
        interval = intervals[rates.index(best)]
        return Balance(target, None, best, interval, curve, reason, expired=expired, remedy=remedy)
    if intervals[0][0] > target and rates[0] > target + TOO_EASY:
        how = "with a single move" if level.wins_by_budget else "on its first move"
        how = "with the fewest moves" if level.tutorial else how
        reason = f"the bot wins {rates[0]:.0%} {how}, so no budget is tight enough"
        return Balance(target, None, rates[0], intervals[0], curve, reason)
    return None


def confirm(
    level: Level,
    target: float,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> Certificate:
    """Measure a level at its own budget, on the plays after those that a search would use."""
    bot = make_bot(bot)
    measured = simulate(
        level, plays=plays, seed=seed, bot=bot, first=plays, threads=threads, watch=watch
    )
    low, high = measured.interval
    return Certificate(
        play_hash(level),
        RULES_VERSION,
        SOLVER_VERSION,
        bot.spec,
        seed,
        plays,
        target,
        level.budget,
        round(measured.win_rate, 6),
        (round(low, 6), round(high, 6)),
    )


def balance(
    level: Level,
    target: float,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
    on_curve: Callable[[Curve], None] | None = None,
    boosters: Sequence[str] = (),
) -> Balance:
    """Find the budget whose win rate is closest to `target`, and confirm it on as many new plays.

    `boosters` are as for `simulate`. `on_curve` sees the curve as it fills in, on the calling
    thread.
    """
    if not 0 < target <= 1:
        raise ValueError(f"a target is a win rate above 0 and up to 1, not {target}")
    if plays < 1:
        raise ValueError(f"plays must be at least 1, not {plays}")
    level, watch, player = boosted(level, boosters), watch or Watch(), make_bot(bot)
    part = watch.part(0, 0.5, "Searching")
    if level.wins_by_budget:
        sweep = Sweep(level, player, seed, threads).searched(target, plays, part, on_curve)
        curve, budget = sweep.curve, sweep.closest(target, plays)
        endings = {outcome: sweep.share(outcome) for outcome in Outcome}
    else:
        search = _search(level, target, plays, seed, player, threads, part, on_curve)
        curve, budget = search.curve, search.curve.closest(target)
        endings = {outcome: search.outcomes.get(outcome, 0) / search.plays for outcome in Outcome}
    expired = endings[Outcome.EXPIRED]
    if refusal := _out_of_reach(level, curve, endings, target):
        return refusal

    assert budget is not None
    level, part = level.with_budget(budget), watch.part(0.5, 1, "Confirming")
    issued = confirm(level, target, plays=plays, seed=seed, bot=player, threads=threads, watch=part)
    certificate = None if boosters else issued
    return Balance(
        target, budget, issued.win_rate, issued.interval, curve, "", certificate, expired
    )


def _search(
    level: Level,
    target: float,
    plays: int,
    seed: int,
    bot: Bot,
    threads: int | None,
    watch: Watch,
    on_curve: Callable[[Curve], None] | None,
) -> Simulation:
    """One batch, played far enough to hold the budget that is wanted."""
    most = min(budget_for(level, MOST_MOVES), MAX_SECONDS)

    def extend(so_far: Simulation, until: int, budget: int) -> Simulation:
        """Play on until there are `until` plays, each as far as `budget`."""
        first, played = so_far.plays, level.with_budget(budget)
        part = watch.part(first / plays, until / plays)
        for rows in iter_plays(
            played,
            plays=until - first,
            seed=seed,
            bot=bot,
            first=first,
            threads=threads,
            watch=part,
        ):
            so_far += Simulation.of_rows(played, rows)
            if on_curve is not None:
                on_curve(so_far.curve)
        return so_far

    search = pilot = extend(Simulation(level.with_budget(most)), min(plays, PILOT_PLAYS), most)
    if plays > pilot.plays and wilson(pilot.wins, pilot.plays, _SURE)[1] >= target:
        search = extend(pilot, plays, _horizon(pilot.curve, target))
        if search.curve.rates[-1] < target and search.level.budget < most:
            search = extend(pilot, plays, most)
    return search
