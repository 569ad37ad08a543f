"""The tables of docs/campaign.md: `python -m benchmarks.campaign_table`.

Exits 1 if a level misses its target by more than the pack's tolerance.
"""

import sys
from statistics import mean

from tilewright.levels import load_pack
from tilewright.levels.bundled import campaign_folder
from tilewright.solver import balance, simulate
from tilewright.solver.campaign.verify import PLAYS, verify

_QUICK_PLAYS, _QUICK_SEEDS = 40, range(1, 21)
_HEADINGS = (
    "#",
    "Level",
    "New",
    "Moves",
    "Target",
    "Fresh plays",
    "Miss",
    "Novice",
    "40-play budgets",
    "Their mean miss",
)


def _line(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main() -> int:
    pack = load_pack(campaign_folder())
    ladder = verify(pack)
    misses, quick_misses, strays = [], [], []
    _line(*_HEADINGS)
    _line(*["---"] * len(_HEADINGS))
    for row in ladder.rows:
        level, target, rate = row.level, row.target, row.rate
        assert level and level.certificate and target and rate, f"{row.file} is not certified"
        found = (balance(level, target, plays=_QUICK_PLAYS, seed=seed) for seed in _QUICK_SEEDS)
        budgets = [one.budget for one in found if one.budget is not None]
        # The same fresh plays, carried on far enough to rate every one of those budgets.
        first = 2 * level.certificate.plays
        curve = simulate(level, plays=PLAYS, first=first, budget=max(budgets)).curve
        quick = [100 * abs(curve.rate_at(budget) - target) for budget in budgets]
        misses.append(100 * (rate.win_rate - target))
        quick_misses += quick
        strays += [abs(budget - level.budget) for budget in budgets]
        _line(
            row.number,
            row.name,
            ", ".join(ladder.introduced.get(row.index, ())),
            level.budget,
            f"{target:.1%}",
            f"{rate.win_rate:.1%}",
            f"{misses[-1]:+.1f}",
            f"{row.novice_rate:.0%}",
            f"{min(budgets)}-{max(budgets)}",
            f"{mean(quick):.1f}",
        )
    print()
    _line("Protocol", "Budgets", "Mean miss", "Worst miss", "Within 3 points", "Moves off")
    _line(*["---"] * 6)
    for name, points, moves in (
        ("1,000 plays, counts fitted", list(map(abs, misses)), ""),
        ("40 plays", quick_misses, f"{mean(strays):.1f} on average, {max(strays)} at most"),
    ):
        within = mean(miss <= 3 for miss in points)
        _line(
            name, len(points), f"{mean(points):.1f}", f"{max(points):.1f}", f"{within:.0%}", moves
        )
    return int(max(map(abs, misses)) > 100 * pack.tolerance)


if __name__ == "__main__":
    sys.exit(main())
