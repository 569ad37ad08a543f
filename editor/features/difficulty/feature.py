"""The Difficulty, Balance and Problems panels, and their commands."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.difficulty import problems
from tilewright.editor.features.difficulty.balance.runs import Balancer
from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.editor.features.difficulty.live.panel import DifficultyPanel
from tilewright.editor.features.difficulty.problems import Checker, ProblemsPanel
from tilewright.editor.features.difficulty.proofs import watch_route
from tilewright.editor.frame.workbench import Command, Menu, Needs, Panel, Place, Workbench
from tilewright.editor.ui import theme
from tilewright.solver import wording
from tilewright.solver.checks.prover import is_scripted
from tilewright.solver.checks.report import errors_at_any_budget

_PAUSE_ICONS = {False: "mdi6.pause", True: "mdi6.play"}
_command = partial(Command, menu=Menu.MEASURE, needs=Needs.LEVEL)


def install(bench: Workbench) -> None:
    meter = bench.service(Meter)
    checker = bench.service(Checker)
    balancer = bench.service(Balancer)

    def balance_panel() -> QWidget:
        from tilewright.editor.features.difficulty.balance.panel import BalancePanel

        return BalancePanel(bench, meter, balancer)

    for panel in (
        Panel("difficulty", "Difficulty", partial(DifficultyPanel, bench, meter), Place.RIGHT_TOP),
        Panel("balance", "Balance", balance_panel, Place.RIGHT),
        Panel(problems.PANEL, "Problems", partial(ProblemsPanel, bench, checker), Place.BOTTOM),
    ):
        bench.panels.add(panel)
    bench.commands.add(
        _command(
            "measure.balance",
            "Balance",
            partial(_balance, bench),
            section="balance",
            shortcut="Ctrl+B",
            icon="mdi6.scale-balance",
            tip="Find and certify the budget that meets the target, or prove a scripted puzzle.",
            toolbar=True,
        )
    )
    _add_live_commands(bench, meter)
    for name, step, keys in (("Next", 1, "F8"), ("Previous", -1, "Shift+F8")):
        bench.commands.add(
            _command(
                f"measure.{name.lower()}_problem",
                f"{name} Problem",
                partial(_step_problem, bench, step),
                section="problems",
                shortcut=keys,
                enabled=lambda: bool(checker.report.problems),
            )
        )


def _add_live_commands(bench: Workbench, meter: Meter) -> None:
    def use_suggestion() -> None:
        if bench.document and meter.reading and (budget := meter.reading.suggestion):
            level = bench.document.level
            bench.document.edit(f"Use {wording.budget(level, budget)}", level.with_budget(budget))

    def watch_solution() -> None:
        if (reading := meter.reading) and reading.solution:
            watch_route(bench, reading.level, reading.solution, "Solution")

    suggested = _command(
        "measure.suggested",
        "Use the Suggested Budget",
        use_suggestion,
        section="balance",
        shortcut="Ctrl+Shift+B",
        tip="Take the live estimate's budget for the target, or a puzzle's fewest moves.",
        enabled=lambda: bool(meter.reading and meter.reading.suggestion),
    )
    solution = _command(
        "measure.solution",
        "Watch the Solution",
        watch_solution,
        section="balance",
        shortcut="Ctrl+Shift+L",
        tip="Replay the shortest winning route that the prover found.",
        enabled=lambda: bool(meter.reading and meter.reading.solution),
    )
    pause = _command(
        "measure.pause",
        "Pause Live Difficulty",
        lambda: meter.set_paused(not meter.paused),
        section="balance",
        shortcut="Ctrl+L",
        icon=_PAUSE_ICONS[meter.paused],
        needs=Needs.NOTHING,
        checked=meter.paused,
        tip="Stop or resume measuring the level after each edit.",
    )
    bench.commands.add(suggested)
    bench.commands.add(solution)
    pausing = bench.commands.add(pause)

    def follow() -> None:
        for command in (suggested, solution):
            bench.commands[command.id].setEnabled(bool(command.enabled and command.enabled()))
        pausing.setChecked(meter.paused)

    pausing.toggled.connect(lambda paused: pausing.setIcon(theme.icon(_PAUSE_ICONS[paused])))
    meter.changed.connect(follow)


def _balance(bench: Workbench) -> None:
    document = bench.document
    assert document is not None
    level = document.level
    if errors_at_any_budget(level):
        bench.panels.show(problems.PANEL)
        bench.notify("Mend the level's errors first: as it stands, it cannot be won.", "warning")
    elif not level.objectives:
        bench.notify("Add an objective first: a level without one is never won.", "warning")
    else:
        bench.panels.show("balance")
        if is_scripted(level):
            bench.service(Meter).measure()
        else:
            bench.service(Balancer).start(document)


def _step_problem(bench: Workbench, by: int) -> None:
    cast(ProblemsPanel, bench.panels.show(problems.PANEL)).step(by)
