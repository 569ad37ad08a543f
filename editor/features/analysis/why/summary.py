"""The win rate, the findings and the notable plays."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QListWidgetItem

from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.bots import CrowdNote
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine.certificate import BotSpec
from tilewright.solver import wording
from tilewright.solver.analysis.analyse import Analysis
from tilewright.solver.analysis.findings import Finding, Topic, findings
from tilewright.solver.analysis.plays import NOTABLE, Play

_ICONS = {
    Topic.PLAYERS: "mdi6.account-multiple-outline",
    Topic.OBJECTIVES: "mdi6.flag-outline",
    Topic.BOARD: "mdi6.grid",
    Topic.PACE: "mdi6.waves",
}


class Summary(QFrame):
    def __init__(
        self, show_finding: Callable[[Finding], None], open_replay: Callable[[Play, str], None]
    ) -> None:
        super().__init__()
        self._open_replay = open_replay
        self._analysis: Analysis | None = None
        self._found: list[Finding] = []
        self.rate = widgets.label(role="figure")
        self._method = widgets.label(role="muted", wrap=True)
        self.caveat = CrowdNote()
        self.findings = widgets.SentenceList("Findings")
        self.findings.setSpacing(3)
        for signal in (self.findings.clicked, self.findings.activated):
            signal.connect(lambda index: show_finding(self._found[index.row()]))
        self.replays = {
            name: button(name.capitalize(), partial(self._replay, name)) for name in NOTABLE
        }
        layout = column(
            self.rate,
            self._method,
            self.caveat,
            self.findings,
            "Watch a replay",
            row(*self.replays.values()),
            grow=self.findings,
        )
        layout.setContentsMargins(12, 10, 12, 10)
        layout.setSpacing(4)
        self.setLayout(layout)
        widgets.set_role(self, "card")
        self.setFixedWidth(330)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self._analysis = analysis
        found = [] if analysis is None else findings(analysis)
        if found != self._found:
            self._found = found
            self.findings.clear()
            for finding in found:
                icon = theme.icon(_ICONS[finding.topic], "muted")
                self.findings.addItem(QListWidgetItem(icon, finding.text))
        for name, replay in self.replays.items():
            replay.setEnabled(analysis is not None and name in analysis.notable)
        self.caveat.show_bot(analysis.bot if analysis else BotSpec())
        if analysis is None:
            self.rate.setText("–")
            self._method.setText("Bot win rate")
            return
        level = analysis.level
        self.rate.setText(wording.percent(analysis.win_rate))
        self._method.setText(
            f"Bot win rate ({wording.span(analysis.interval)}) in "
            f"{wording.budget(level, level.budget)}, from "
            f"{wording.counted(analysis.plays, 'play')} by {wording.bot(analysis.bot)}"
        )

    def _replay(self, name: str) -> None:
        if self._analysis is not None:
            self._open_replay(self._analysis.notable[name], name.capitalize())
