"""The level beside another version of it, on the same seeds."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from tilewright.editor.features.analysis.parts.remark import Remark
from tilewright.editor.features.analysis.parts.run_bar import RunBar
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.jobs import JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.plots import Axis, Line, Mark, Plot, Points
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.fields import choice
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels import load
from tilewright.solver import wording
from tilewright.solver.analysis.compare import Comparison, compare
from tilewright.solver.batch.results import Curve

_PICTURE = 150


class ComparePage(QWidget):
    def __init__(
        self, bench: Workbench, document: LevelDocument, settings: Callable[[], tuple[BotSpec, int]]
    ) -> None:
        super().__init__()
        self._bench, self._document, self._settings = bench, document, settings
        self.comparison: Comparison | None = None
        self._analysed: Level | None = None
        self._earlier: Level | None = None
        self._files: list[Path] = []
        self._versions: list[Level | Path] = []
        self.other = choice("The version to compare with")
        self.other.setMinimumContentsLength(24)
        self.other.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.browse = button("File…", self._choose_file, "mdi6.folder-open-outline")
        self.run_bar, self.remark = RunBar(bench.jobs, "Compare"), Remark()
        self.verdict = widgets.label(role="title", wrap=True)
        self._detail = widgets.label(role="muted", wrap=True)
        self._pictures = [QLabel(alignment=Qt.AlignmentFlag.AlignCenter) for _ in range(2)]
        self._captions = [widgets.label(role="muted", wrap=True) for _ in range(2)]
        self.curves = Plot("Win rate of both versions, by budget")
        boards = column(
            self._pictures[0], self._captions[0], self._pictures[1], self._captions[1], None
        )
        self._boards = holder(boards, width=_PICTURE + 50)
        results = row(self._boards, self.curves, grow=self.curves)
        controls = row("Compare with", self.other, self.browse, self.run_bar, grow=self.run_bar)
        layout = column(controls, self.remark, self.verdict, self._detail, results, grow=results)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)
        self.other.activated.connect(self.run)
        self.run_bar.requested.connect(self.run)
        self.run_bar.cancelled.connect(self.forget)
        self.run_bar.failed.connect(self.forget)
        self.run_bar.failed.connect(self.remark.complain)
        theme.changed().connect(self._show_boards)

    def follow(self, level: Level) -> None:
        """Note the version that is being analysed, so that the next can be compared with it."""
        if self._analysed is not None and play_hash(self._analysed) != play_hash(level):
            self._earlier = self._analysed
        self._analysed = level
        self._list_versions()

    def forget(self) -> None:
        self.run_bar.stop()
        self.comparison = None
        self.remark.say("")
        self._boards.hide()
        for label in (self.verdict, self._detail, *self._pictures, *self._captions):
            label.clear()
        self.curves.clear("Choose another version: both play the same seeds.")

    def run(self) -> None:
        self.forget()
        if not self._versions:
            self._choose_file()
            return
        other, level = self._versions[self.other.currentIndex()], self._document.level
        bot, plays = self._settings()

        def work(watch: JobWatch) -> Comparison:
            before = load(other) if isinstance(other, Path) else other
            return compare(before, level, plays=plays, bot=bot, watch=watch)

        self.curves.clear("Playing both versions…")
        self.run_bar.start("Comparing", work, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list_versions()

    def _list_versions(self) -> None:
        document, chosen = self._document, self.other.currentText()
        versions: list[tuple[str, Level | Path]] = []
        if self._earlier is not None:
            versions.append(("The version analysed before", self._earlier))
        if document.path is not None:
            versions.append(("The saved version", document.path))
        versions += [(d.title, d.level) for d in self._bench.documents if d is not document]
        versions += [(path.name, path) for path in self._files]
        self._versions = [version for _, version in versions]
        self.other.clear()
        self.other.addItems([name for name, _ in versions])
        self.other.setCurrentIndex(max(0, self.other.findText(chosen)))
        self.other.setEnabled(bool(versions))

    def _choose_file(self) -> None:
        if paths := widgets.choose_open(self, "Compare With", "Levels (*.json)"):
            self._files = [*(path for path in self._files if path != paths[0]), paths[0]]
            self._list_versions()
            self.other.setCurrentIndex(self.other.count() - 1)
            self.run()

    def _show(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.verdict.setText(str(comparison))
        self._detail.setText(
            f"Bot win rates on the same {comparison.after.plays:,} seeds, with a 95% interval. "
            f"Only this version won {comparison.gained:,} of them, and only the other "
            f"{comparison.lost:,}."
        )
        sides = ("the other", "muted", comparison.before), ("this one", "accent", comparison.after)
        self.curves.draw(
            *(_by_budget(side.curve, name, colour) for name, colour, side in sides),
            x=Axis(comparison.after.level.unit.capitalize(), whole=True),
            y=Axis("Bot win rate", "{:.0%}", low=0, high=1),
        )
        for caption, (name, _, side) in zip(self._captions, sides, strict=True):
            caption.setText(f"{name.capitalize()}: {wording.demands(side.level)}")
        self._boards.show()
        self._show_boards()

    def _show_boards(self) -> None:
        if self.comparison is not None:
            sides = self.comparison.before, self.comparison.after
            for picture, side in zip(self._pictures, sides, strict=True):
                picture.setPixmap(
                    art.thumbnail(side.level, _PICTURE, ratio=self.devicePixelRatio())
                )


def _by_budget(curve: Curve, name: str, colour: str) -> Mark:
    """Where the rules look at the budget, only the level's own was played."""
    if len(curve.budgets) == 1:
        return Points(curve.budgets, curve.rates, name=name, colour=colour, errors=curve.band())
    return Line(curve.budgets, curve.rates, name=name, colour=colour, band=curve.band())
