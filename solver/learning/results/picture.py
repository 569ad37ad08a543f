"""A comparison as one picture: the ranking beside the reward and entropy curves. Needs no Qt."""

import io
import warnings
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from tilewright.levels.atomic import write_atomic
from tilewright.solver.learning.results.comparison import Comparison, Entrant
from tilewright.solver.learning.results.curves import LABELS, Measure, colour_of, curves_of
from tilewright.solver.learning.results.table import reward_text

SUFFIXES = (".png", ".svg", ".pdf")


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"{path}: a picture's name must end in one of {', '.join(SUFFIXES)}")


def save_picture(comparison: Comparison, path: Path) -> None:
    check_suffix(path)
    trained = any(standing.entrant.reports for standing in comparison.standings)
    figure = Figure((12, 7.5 if trained else 3.5), dpi=110, layout="constrained")
    figure.suptitle(_plain(f"{comparison.about}: reward by {comparison.reward}"), weight="bold")
    grid = figure.add_gridspec(2, 2, height_ratios=(3, 2)) if trained else figure.add_gridspec()
    if trained:
        for column, measure in enumerate(LABELS):
            _draw_curves(figure.add_subplot(grid[0, column]), comparison, measure)
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right upper")
    _draw_ranking(figure.add_subplot(grid[-1, :]), comparison)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.2)
    data = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # of letters in a name that the font lacks
        figure.savefig(data, format=path.suffix[1:].lower())
    write_atomic(path, data.getvalue())


def _draw_curves(axes: Axes, comparison: Comparison, measure: Measure) -> None:
    for standing in comparison.standings:
        entrant = standing.entrant
        colour, label = _colour(entrant), _plain(entrant.title)
        if any(report.curve for report in entrant.reports):
            curves = curves_of(entrant.reports, measure)
            for raw in curves.raw:
                axes.plot(*raw, color=colour, alpha=0.25, linewidth=1)
            axes.plot(*curves.smoothed, color=colour, linewidth=2, label=label)
        elif measure == "reward" and comparison.on_training_levels:
            axes.axhline(standing.best.mean, color=colour, linestyle="--", linewidth=1, label=label)
    axes.set(xlabel="Training steps", title=f"{LABELS[measure]} in training", xlim=(0, None))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))


def _draw_ranking(axes: Axes, comparison: Comparison) -> None:
    for place, standing in enumerate(comparison.standings):
        best, colour = standing.best, _colour(standing.entrant)
        axes.errorbar(best.mean, place, xerr=best.margin, fmt="o", color=colour, capsize=3)
        figure = reward_text(best.mean, comparison.reward)
        axes.annotate(figure, (best.interval[1], place), (6, -3.5), textcoords="offset points")
        if standing.sampled is not None:
            axes.plot(standing.sampled.mean, place, "o", color=colour, fillstyle="none")
    titles = [_plain(standing.entrant.title) for standing in comparison.standings]
    axes.set_yticks(range(len(titles)), titles)
    axes.set(ylim=(len(titles) - 0.5, -0.5), title="Mean reward on fresh episodes")
    axes.set_xlabel("Filled: best action, with its 95% interval. Hollow: sampled actions.")
    axes.margins(x=0.08)


def _colour(entrant: Entrant) -> str:
    return "black" if entrant.method is None else f"C{colour_of(entrant.method)}"


def _plain(text: str) -> str:
    return text.replace("$", r"\$")  # Matplotlib reads what lies between two as mathematics
