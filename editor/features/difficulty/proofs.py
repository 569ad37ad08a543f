"""The prover's findings on a scripted level, where a blind bot's win rate means little."""

from PySide6.QtWidgets import QListWidgetItem, QVBoxLayout, QWidget

from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.engine.level import Level
from tilewright.solver.checks.prover import Proof, Route, Verdict
from tilewright.solver.wording import capitalised

VERDICT_LOOKS: dict[Verdict, tuple[str, theme.Tone]] = {
    Verdict.WINNABLE: ("mdi6.check-decagram", "good"),
    Verdict.UNWINNABLE: ("mdi6.close-octagon", "error"),
    Verdict.UNKNOWN: ("mdi6.help-circle", "warning"),
}
_MOST_ROWS = 100  # of each sort


def watch_route(bench: Workbench, level: Level, route: Route, title: str) -> None:
    bench.service(Playtest).open_replay(level, level.seed, route, title=title)


class RoutesView(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._proof: Proof | None = None
        self._routes: list[Route] = []
        self.summary = widgets.label(wrap=True)
        self.list = widgets.SentenceList("Routes that win, or run out of queue")
        self.list.setSpacing(2)
        self.list.itemActivated.connect(self._watch)
        about = (
            "Every tile here is painted or queued, so the prover rates the level in place of a "
            "bot. It sees the queues. Double-click a route to watch it."
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 10, 12, 10)
        column.addWidget(self.summary)
        column.addWidget(self.list, 1)
        column.addWidget(widgets.label(about, "muted", wrap=True))

    def show_proof(self, proof: Proof | None) -> None:
        self.summary.setText(f"{proof.headline}. {proof.summary}" if proof else "Not proved yet.")
        if proof is self._proof:
            return
        self._proof = proof
        self._routes.clear()
        self.list.clear()
        for route in proof.routes[:_MOST_ROWS] if proof else ():
            self._add(route, "wins", "mdi6.trophy-outline", "good")
        for spent in proof.spent[:_MOST_ROWS] if proof else ():
            self._add(spent.route, spent.ending, "mdi6.tray-remove", "warning")

    def _add(self, route: Route, ending: str, icon: str, tone: theme.Tone) -> None:
        self._routes.append(route)
        text = f"{capitalised(ending)}:\n{', '.join(map(str, route))}"
        self.list.addItem(QListWidgetItem(theme.icon(icon, tone), text))

    def _watch(self, item: QListWidgetItem) -> None:
        if document := self._bench.document:
            watch_route(self._bench, document.level, self._routes[self.list.row(item)], "Route")
