"""Balance: the budget at which a bot wins as often as the designer wants."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tilewright.engine.certificate import RULES_VERSION, BotSpec, Certificate
from tilewright.engine.identity import play_hash
from tilewright.engine.level import MAX_SECONDS, Level
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.batch.play import DEFAULT_PLAYS, iter_plays, simulate
from tilewright.solver.batch.results import Curve, Simulation, budget_for
from tilewright.solver.batch.stats import wilson
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.certificates import SOLVER_VERSION
from tilewright.solver.watch import Watch

MOST_MOVES = 200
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
    certificate: Certificate | None = None
    expired: float = 0.0  # the share of the search's plays that a countdown ended

    @property
    def reachable(self) -> bool:
        return self.budget is not None

    @property
    def best_rate(self) -> float:
        return self.curve.rates[-1]

    def apply(self, level: Level) -> Level:
        """The level with its budget and certificate. It may be renamed, but not repainted."""
        if self.budget is None or self.certificate is None:
            raise ValueError(f"there is no budget to apply: {self.reason}")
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


def _expired(search: Simulation) -> float:
    return search.outcomes.get(Outcome.EXPIRED, 0) / search.plays


def _out_of_reach(level: Level, search: Simulation, target: float) -> Balance | None:
    curve, unit = search.curve, level.unit
    least, best = wilson(curve.wins[0], curve.plays), wilson(curve.wins[-1], curve.plays)
    if curve.rates[-1] < target:
        reason = f"the bot wins at most {curve.rates[-1]:.1%}, even with {curve.budgets[-1]} {unit}"
        if expired := _expired(search):
            reason += f": {wording.expiry(level, expired)}"
        if not level.objectives:
            reason = "a level without objectives is never won"
        return Balance(target, None, curve.rates[-1], best, curve, reason, expired=expired)
    if least[0] > target and curve.rates[0] > target + TOO_EASY:
        reason = (
            f"the bot wins {curve.rates[0]:.0%} on its first move, so no budget is tight enough"
        )
        return Balance(target, None, curve.rates[0], least, curve, reason)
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
) -> Balance:
    """Find the budget whose win rate is closest to `target`, and confirm it on as many new plays.

    `on_curve` sees the curve as it fills in, on the calling thread.
    """
    if not 0 < target <= 1:
        raise ValueError(f"a target is a win rate above 0 and up to 1, not {target}")
    watch, player = watch or Watch(), make_bot(bot)
    most = min(budget_for(level, MOST_MOVES), MAX_SECONDS)

    def extend(so_far: Simulation, until: int, budget: int) -> Simulation:
        """Play on until there are `until` plays, each as far as `budget`."""
        first, played = so_far.plays, level.with_budget(budget)
        part = watch.part(first / plays / 2, until / plays / 2, "Searching")
        for rows in iter_plays(
            played,
            plays=until - first,
            seed=seed,
            bot=player,
            first=first,
            threads=threads,
            watch=part,
        ):
            so_far += Simulation.of_rows(played, rows)
            if on_curve is not None:
                on_curve(so_far.curve)
        return so_far

    if plays < 1:
        raise ValueError(f"plays must be at least 1, not {plays}")
    search = pilot = extend(Simulation(level.with_budget(most)), min(plays, PILOT_PLAYS), most)
    if plays > pilot.plays and wilson(pilot.wins, pilot.plays, _SURE)[1] >= target:
        search = extend(pilot, plays, _horizon(pilot.curve, target))
        if search.curve.rates[-1] < target and search.level.budget < most:
            search = extend(pilot, plays, most)
    if refusal := _out_of_reach(level, search, target):
        return refusal

    budget = search.curve.closest(target)
    level, part = level.with_budget(budget), watch.part(0.5, 1, "Confirming")
    issued = confirm(level, target, plays=plays, seed=seed, bot=player, threads=threads, watch=part)
    rate, interval = issued.win_rate, issued.interval
    return Balance(target, budget, rate, interval, search.curve, "", issued, _expired(search))
