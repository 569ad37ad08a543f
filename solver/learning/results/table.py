"""A comparison as rows: in words for people, and in numbers for JSON and CSV."""

from pathlib import Path
from typing import Any

from tilewright.levels.atomic import write_atomic
from tilewright.levels.text import read_sheets
from tilewright.levels.text.csv_writing import csv_bytes
from tilewright.solver import wording
from tilewright.solver.learning.results.comparison import Comparison, Score
from tilewright.solver.learning.rewards import Reward


def reward_text(value: float, reward: Reward) -> str:
    return f"{value:.2f}" if reward is Reward.WORTH else f"{value:.3f}"


def text_rows(comparison: Comparison) -> list[list[str]]:
    """The first row holds the headings."""

    def scored(score: Score | None) -> str:
        figures = () if score is None else (score.mean, score.margin)
        return " ± ".join(reward_text(figure, comparison.reward) for figure in figures)

    wins = slice(comparison.winnable)
    rows = [["Method", "Best action", "Sampled", *["Wins"][wins], "Episodes"]]
    rows[0] += ["Seeds", "Steps", "Minutes", "Verdict"]
    for standing, verdict in zip(comparison.standings, comparison.verdicts(), strict=True):
        best, cost = standing.best, standing.cost
        rows.append(
            [
                standing.entrant.title,
                scored(best),
                scored(standing.sampled),
                *[wording.percent(best.win_rate)][wins],
                f"{best.episodes:,}",
                str(len(standing.entrant.policies) or ""),
                f"{cost.steps:,}" if cost else "",
                f"{cost.seconds / 60:.1f}" if cost else "",
                verdict,
            ]
        )
    return rows


def data_rows(comparison: Comparison) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    for standing, verdict in zip(comparison.standings, comparison.verdicts(), strict=True):
        entrant, cost = standing.entrant, standing.cost
        row: dict[str, Any] = {
            "rank": len(rows) + 1,
            "method": entrant.method.name if entrant.method else None,
            "title": entrant.title,
        }
        for name, score in (("best", standing.best), ("sampled", standing.sampled)):
            figures = (score.mean, *score.interval) if score else (None,) * 3
            row |= zip((name, f"{name}_low", f"{name}_high"), figures, strict=True)
        rows.append(
            row
            | {
                "win_rate": standing.best.win_rate if comparison.winnable else None,
                "episodes": standing.best.episodes,
                "seeds": len(entrant.policies),
                "steps": cost.steps if cost else None,
                "minutes": cost.seconds / 60 if cost else None,
                "cpu_minutes": cost.cpu_seconds / 60 if cost else None,
                "verdict": verdict,
            }
        )
    return rows


def save_csv(comparison: Comparison, path: Path) -> None:
    rows = data_rows(comparison)
    figures = ([round(v, 4) if isinstance(v, float) else v for v in row.values()] for row in rows)
    write_atomic(path, csv_bytes([*rows[:1], *figures]))


def is_table(path: Path) -> bool:
    """Whether `save_csv` wrote this file."""
    return read_sheets(path)[0].rows[0].cells[:3] == ("rank", "method", "title")
