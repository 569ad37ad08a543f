"""Turns drafts into distinct levels that pass every check and are certified at a target."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from random import Random

from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Level
from tilewright.solver import wording
from tilewright.solver.analysis.plays import require_objectives
from tilewright.solver.batch import DEFAULT_PLAYS, play_seed
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.checks import static_problems
from tilewright.solver.generator.drafts import Length, NoDraft, draft, lengths
from tilewright.solver.generator.finishing import Finisher, Rejected, TooQuick
from tilewright.solver.generator.names import make_name
from tilewright.solver.generator.recipe import Recipe
from tilewright.solver.generator.sketch import has_flow
from tilewright.solver.generator.variations import terrain_of, variation
from tilewright.solver.shippable import length_fault
from tilewright.solver.watch import Watch

_PATIENCE = 40  # drafts measured in vain, one after another
_PATIENCE_WITH_REPEATS = 400  # which cost no plays
_DISTINCT = 0.12  # of the cells that may differ
_BUDGET_LEEWAY = 0.2  # for a variation


class GaveUp(ValueError):
    """No further level could be made. Those that came before it are good."""


class _TooShort(GaveUp):
    """Drafts that last longer might do."""


def generate(
    recipe: Recipe,
    how_many: int,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> Iterator[Level]:
    """Each level as soon as it is certified. The same arguments give the same levels."""
    finisher = Finisher(
        recipe.target, recipe.moves, recipe.kinds is None, plays, seed, make_bot(bot), threads
    )
    drawn = recipe.elements or any(
        aim.subject and aim.measure is not Goal.DELIVER for aim in recipe.aims
    )
    least = max(2, round(_DISTINCT * recipe.rows * recipe.cols))
    batch = _Batch(finisher, _unlike_layouts(least) if drawn else _unlike_goals)

    def drafted(length: Length, index: int) -> Level:
        return draft(recipe, f"{seed}/{index}", length)

    drafters = [partial(drafted, length) for length in lengths(recipe)]
    return batch.fill(drafters, how_many, watch or Watch())


def vary(
    level: Level,
    how_many: int,
    target: float,
    *,
    keep: Collection[Cell] = (),
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    threads: int | None = None,
    watch: Watch | None = None,
) -> Iterator[Level]:
    """Variations that hold in the `keep` cells what the level does, at about its budget."""
    require_objectives(level)
    if faults := level.routes.faults:
        raise ValueError(f"{faults[0].cause}; mend that first")
    if outside := [cell for cell in keep if cell not in level]:
        raise ValueError(f"{min(outside)} is not on the {level.rows}x{level.cols} board")
    keep = frozenset(keep)
    least = max(2, round(_DISTINCT / 2 * (level.rows * level.cols - len(keep))))
    # A flow stays as it is, and so would a warning about it that its designer has let stand.
    excused = frozenset(each.code for each in static_problems(level) if has_flow(level))
    batch = _Batch(
        Finisher(target, _budgets_near(level), False, plays, seed, make_bot(bot), threads, excused),
        _unlike_layouts(least),
    )

    def drafted(index: int) -> Level:
        name = f"{level.name or 'Level'}, variation {len(batch.made) + 1}"
        return replace(variation(level, keep, f"{seed}/{index}"), name=name, target=target)

    return batch.fill([drafted], how_many, watch or Watch(), unlike=[level])


def _budgets_near(level: Level) -> tuple[int, int]:
    leeway = 0 if level.budget_locked else round(_BUDGET_LEEWAY * level.budget)
    near = range(level.budget - leeway, level.budget + leeway + 1)
    usable = [each for each in near if length_fault(level) or not length_fault(level, each)]
    return usable[0], usable[-1]


Unlike = Callable[[Level, Level], bool]


def _unlike_layouts(least: int) -> Unlike:
    def unlike(one: Level, other: Level) -> bool:
        """A mirror image is the same level."""
        mine, theirs = terrain_of(one), terrain_of(other)
        mirrored = {Cell(c.row, other.cols - 1 - c.col): content for c, content in theirs.items()}
        return all(sum(mine[c] != side[c] for c in mine) >= least for side in (theirs, mirrored))

    return unlike


def _unlike_goals(one: Level, other: Level) -> bool:
    """For a recipe with nothing to draw."""
    mine, theirs = (
        (level.board, len(level.kinds), [(o.measure, o.subject) for o in level.objectives])
        for level in (one, other)
    )
    return mine != theirs


@dataclass
class _Batch:
    finisher: Finisher
    unlike: Unlike
    made: list[Level] = field(default_factory=list)
    tried: Iterator[int] = field(default_factory=count)

    def fill(
        self,
        drafters: Sequence[Callable[[int], Level]],
        how_many: int,
        watch: Watch,
        unlike: Sequence[Level] = (),
    ) -> Iterator[Level]:
        """When one drafter's levels are over too soon, the next takes its place."""
        drafted, *longer = drafters
        while (number := len(self.made)) < how_many:
            step = f"Level {number + 1} of {how_many}"
            part = watch.part(number / how_many, (number + 1) / how_many, step)
            try:
                level = self._next(drafted, [*unlike, *self.made], part)
            except _TooShort:
                if not longer:
                    raise
                drafted, *longer = longer
            else:
                self.made.append(self._named(level))
                yield self.made[-1]

    def _next(
        self, drafted: Callable[[int], Level], others: Sequence[Level], watch: Watch
    ) -> Level:
        reasons: Counter[str] = Counter()
        repeats = quick = 0
        while reasons.total() < _PATIENCE and repeats < _PATIENCE_WITH_REPEATS:
            watch.report(0)
            try:
                level = drafted(next(self.tried))
            except NoDraft as error:
                if not self.made:
                    raise
                raise GaveUp(str(error)) from None
            if not all(self.unlike(level, other) for other in others):
                repeats += 1
                continue
            try:
                level = self._reseeded().finish(level, watch)
            except Rejected as rejected:
                reasons[str(rejected)] += 1
                quick += isinstance(rejected, TooQuick)
                continue
            if all(self.unlike(level, other) for other in others):  # sizing may change the kinds
                return level
            reasons["were too like the others"] += 1
        cause = "were too like the others; allow more elements or free cells"
        if reasons.total() >= _PATIENCE:
            cause = reasons.most_common(1)[0][0]
        failure = _TooShort if quick else GaveUp
        if not self.made:
            raise failure(f"no level could be made: most drafts {cause}")
        made = wording.counted(len(self.made), "level")
        raise failure(f"stopped after {made}: most further drafts {cause}")

    def _reseeded(self) -> Finisher:
        """Like drafts would meet the same luck on the same seeds, and all fail alike."""
        self.finisher = replace(self.finisher, seed=play_seed(self.finisher.seed, 0))
        return self.finisher

    def _named(self, level: Level) -> Level:
        taken, name = {other.name for other in self.made}, level.name
        if name in taken:
            name = make_name(Random(f"{name} {len(taken)}"))
        return replace(level, name=f"{name} {len(taken) + 1}" if name in taken else name)
