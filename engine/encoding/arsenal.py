"""A level's charges, shapes, pairs and scoring, written into the resolver's table."""

from collections.abc import Callable

from tilewright.engine.charge import Aim, Call, ChargeSort, Effect, Keeper, Shape, Trigger
from tilewright.engine.encoding.codes import Codes
from tilewright.engine.encoding.planes import Record
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.kernel.arsenal import CODES
from tilewright.engine.level import Level
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.scoring import Multiplier, Scoring

_SETS: dict[str, Callable[[ChargeSort], object]] = {
    "codes": lambda _: True,
    "kindless": lambda it: not it.has_kind,
    "inert": lambda it: Trigger.CLEARED not in it.fired_by,
    "swapped_off": lambda it: Trigger.SWAP in it.fired_by,
    "tapped_off": lambda it: Trigger.TAP in it.fired_by,
    "spared": lambda it: it.spared,
}


def write_arsenal(arsenal: Record, level: Level, pool: Pool) -> None:
    book, codes = level.rulebook, pool.codes
    for name, test in _SETS.items():
        arsenal[name] = sum(1 << code for it, code in codes.items() if test(book.charges[it]))
    for code, (charge, effect) in codes.meanings.items():
        _write_effect(arsenal["effects"][code], charge, effect, codes)
    arsenal["lit"] = sum(1 << code for code in codes.lit.values())
    arsenal["codes"] |= arsenal["lit"]
    _write_pairs(arsenal, level, codes)
    _write_shapes(arsenal, level, codes)
    _write_points(arsenal["points"], book.scoring)
    more = ("has_lines", "squares", "swapped_off", "tapped_off")
    arsenal["more_moves"] = any(arsenal[name] for name in more)
    arsenal["booster_count"] = _write_list(arsenal["boosters"], level.rules.boosters, codes)
    if level.bonus is not None:
        bonus = arsenal["bonus"]
        bonus["points"], bonus["wins"] = level.bonus.points, level.bonus.wins
        bonus["charge_count"] = _write_list(bonus["charges"], level.bonus.charges, codes)
    arsenal["count_total"] = len(pool.charge_counts)
    for count, (objective, tally) in zip(
        arsenal["counts"], pool.charge_counts.items(), strict=False
    ):
        count["what"], count["tally"] = CHARGE_GOALS.index(objective.type), tally
        count["charges"] = codes.family(objective.charge)
        count["partners"] = codes.family(objective.partner)


def _write_list(row: Record, charges: tuple[str, ...], codes: Codes) -> int:
    row[: len(charges)] = [codes[each] for each in charges]
    return len(charges)


def _write_effect(record: Record, charge: str, effect: Effect, codes: Codes) -> None:
    for name in ("rows", "columns", "square", "diamond", "count", "waits", "seekers", "quiet"):
        record[name] = getattr(effect, name)
    record["calls"] = [None, *Call].index(effect.calls)
    record["turn_count"] = _write_list(record["turns"], effect.turns, codes)
    record["carries"], record["lit"] = codes.of(effect.carries), codes.lit.get((charge, effect), 0)


def _write_pairs(arsenal: Record, level: Level, codes: Codes) -> None:
    for number, pair in enumerate(level.pairs, 1):
        line, first, second = arsenal["lines"][number], codes[pair.first], codes.of(pair.second)
        line["first"], arsenal["has_lines"] = first, True
        _write_effect(line["effect"], pair.first, pair.effect, codes)
        arsenal["line_of"][[CODES * first + second, CODES * second + first]] = number
        arsenal["pair_with_tiles"] |= (not second) << first


def _write_shapes(arsenal: Record, level: Level, codes: Codes) -> None:
    book, earning = level.rulebook, level.rulebook.earning
    arsenal["reward_count"], arsenal["squares"] = len(book.shapes), book.matches_squares
    for record, reward in zip(arsenal["rewards"], book.shapes, strict=False):
        record["shape"], record["aim"] = (
            list(Shape).index(reward.shape),
            list(Aim).index(reward.aim),
        )
        record["points"] = reward.points
        if reward.earns and level.rules.charges:
            twins = book.with_twin(reward.earns)
            record["earns"], record["upright"] = codes[twins[0]], codes[twins[-1]]
        if record["earns"] or reward.points:
            arsenal["weighs_all" if reward.shape is Shape.THREE else "weighs_shapes"] = True
    # Where one shape bears on the next, they have to be taken in their order.
    arsenal["weighs_all"] |= bool(earning.once_a_wave or earning.fizzles or book.scoring.run)
    arsenal["random_keeper"] = earning.keeper is Keeper.RANDOM
    for name in ("keeper_cleared", "once_a_wave", "fizzles"):
        arsenal[name] = getattr(earning, name)


def _write_points(points: Record, scoring: Scoring) -> None:
    for name in ("tile", "blasted", "run", "earned", "fired", "shapes_only"):
        points[name] = getattr(scoring, name)
    points["most"] = scoring.most if scoring.multiplier is Multiplier.WAVE else 1
    points["most_by_run"] = scoring.most * (scoring.multiplier is Multiplier.RUN)
    points["plain_only"] = not scoring.collects_charged
