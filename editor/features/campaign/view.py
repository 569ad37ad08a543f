"""The campaign view: the ladder over the table of levels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.features.campaign.batch import BatchMenu
from tilewright.editor.features.campaign.live_ladder import LiveLadder
from tilewright.editor.features.campaign.pack_jobs import PackJobs
from tilewright.editor.features.campaign.plot import LadderPlot
from tilewright.editor.features.campaign.ratings import Unasked
from tilewright.editor.features.campaign.table.model import SHOWS
from tilewright.editor.features.campaign.table.view import LadderTable
from tilewright.editor.features.campaign.usage_chart import UsageChart
from tilewright.editor.features.files.service import Episodes
from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.documents.outline import outline
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.layouts import column, holder, row, scrolled
from tilewright.levels.errors import name_some
from tilewright.levels.pack import MANIFEST, Pack
from tilewright.levels.pack.studio_fields import fields_text
from tilewright.solver import wording
from tilewright.solver.campaign import verify
from tilewright.solver.campaign.ladder import Ladder
from tilewright.solver.campaign.plan_words import describe_targets
from tilewright.solver.campaign.rows import Row, State
from tilewright.solver.rating.words import basis

_STEPS = 1000
_COMMANDS = {
    "pack.settings": "Settings",
    "pack.diff": "Compare",
    "pack.report": "Report",
    "pack.rate": "Rate",
    "pack.verify": "Verify",
}


class CampaignView(QFrame):
    def __init__(self, pack_jobs: PackJobs, document: PackDocument) -> None:
        super().__init__()
        widgets.set_role(self, "panel")
        self._pack_jobs, self._document = pack_jobs, document
        self.plot, self.chart, self.table = LadderPlot(), UsageChart(), LadderTable()
        self.live = LiveLadder(pack_jobs.bench, document, self.table.on_screen, self)
        self.table.levels.problems_of = self.live.problems_of
        self.table.levels.rating_of = pack_jobs.ratings.of
        self._unasked = Unasked(pack_jobs.bench, pack_jobs.ratings, self._rows_to_rate, self)
        self.batch = BatchMenu(pack_jobs, lambda: self.table.chosen, self)
        self._lay_out()
        self.setFocusProxy(self.table)

        self.live.changed.connect(self._show_ladder)
        self.live.checked.connect(self._show_problems)
        pack_jobs.ratings.changed.connect(self._show_ratings)
        self.table.verticalScrollBar().valueChanged.connect(self._unasked.look_again)
        pack_jobs.verified.connect(self._show_ladder)
        pack_jobs.progressed.connect(self._show_progress)
        self.plot.opened.connect(self._open)
        self.table.opened.connect(self._open)
        self.table.moved.connect(document.move)
        self.chart.opened.connect(self._open)
        self.chart.chosen.connect(self.search.setText)
        self.plot.unfolded.connect(lambda name: document.fold([name], False))
        self.table.folded.connect(lambda name, folded: document.fold([name], folded))
        document.folds_changed.connect(self._show_ladder)
        self.table.verticalScrollBar().valueChanged.connect(self.live.hold_checks)
        self.table.selectionModel().selectionChanged.connect(self._show_choice)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.search.textChanged.connect(self._filter)
        self.shows.currentIndexChanged.connect(self._filter)
        self._show_ladder()
        self._show_progress()

    def _lay_out(self) -> None:
        levels = holder(column(self._filter_row(), self.table, grow=self.table))
        halves = QSplitter(Qt.Orientation.Vertical, handleWidth=8)
        halves.addWidget(self._charts())
        halves.addWidget(levels)
        halves.setCollapsible(1, False)
        halves.setSizes([370, 630])
        page = QVBoxLayout(self)
        page.setContentsMargins(12, 8, 12, 10)
        page.addLayout(self._heading_row())
        self.strays = widgets.short_label(role="warning")
        self.list_strays = button("Add to the Pack", self._list_strays)
        self._stray_row = holder(row(self.strays, self.list_strays, grow=self.strays))
        page.addWidget(self._stray_row)
        page.addWidget(halves, 1)
        self.caveat = widgets.short_label(self._basis(), "muted")  # the crowd rates every pack
        page.addWidget(self.caveat)

    def _charts(self) -> QWidget:
        """The choice between them lies over their top right corner."""
        self.charts, self.chart_choice = QStackedWidget(), QButtonGroup(self)
        self.charts.addWidget(self.plot)
        self.charts.addWidget(scrolled(self.chart, "Elements"))
        self.charts.currentChanged.connect(self._show_ladder)
        self.chart_choice.idClicked.connect(self.charts.setCurrentIndex)
        for place, title in enumerate(("Ladder", "Elements")):
            choice = QToolButton()
            choice.setText(title)
            choice.setCheckable(True)
            choice.setChecked(not place)
            widgets.set_role(choice, "segment")
            self.chart_choice.addButton(choice, place)
        choices = holder(corner := row(*self.chart_choice.buttons()))
        corner.setContentsMargins(0, 4, 14, 0)
        corner.setSpacing(2)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.charts, 0, 0)
        grid.addWidget(choices, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        return holder(grid)

    def _heading_row(self) -> QHBoxLayout:
        commands = self._pack_jobs.bench.commands
        self._name, self.summary = (
            widgets.short_label(role="title"),
            widgets.short_label(role="muted"),
        )
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._bar.setFixedSize(110, 6)
        self._bar.setAccessibleName("Progress")
        words = column(self._name, row(self._bar, self.summary, grow=self.summary))
        words.setSpacing(0)
        buttons = []
        for command, text in _COMMANDS.items():
            buttons.append(button(text, commands[command].trigger))
            buttons[-1].setIcon(commands[command].icon())
            buttons[-1].setToolTip(commands[command].toolTip())
        self.run = button("", self._certify_or_cancel)
        self.run.setMinimumWidth(96)
        return row(words, *buttons, self.run, grow=words)

    def _filter_row(self) -> QHBoxLayout:
        self.search = QLineEdit(placeholderText="Name, objective or element")
        self.search.setFixedWidth(30 * self.fontMetrics().horizontalAdvance("0"))
        self.search.setAccessibleName("Find levels")
        self.shows = widgets.DropDown()
        self.shows.setAccessibleName("Levels to show")
        self.shows.addItems([show.title for show in SHOWS])
        self.detail = widgets.short_label(role="muted")
        self._edit = QPushButton("Edit Selected")
        self._edit.setMenu(self.batch)
        episodes, commands = QPushButton("Episodes"), self._pack_jobs.bench.commands
        episodes.setMenu(menu := QMenu(episodes))
        menu.addActions(
            [commands[f"pack.{it}"] for it in ("add_episode", "divide", "fold", "unfold")]
        )
        return row(self.search, self.shows, self.detail, episodes, self._edit, grow=self.detail)

    def showEvent(self, event: QShowEvent) -> None:
        self.live.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.live.set_active(False)
        self._unasked.stop()

    def _rows_to_rate(self) -> tuple[Sequence[Row], Sequence[Row]]:
        idle = self.isVisible() and self.live.complete and self._pack_jobs.job is None
        return (self.table.on_screen(), self.live.ladder.rows) if idle else ((), ())

    def _basis(self) -> str:
        return basis(self._pack_jobs.ratings.calibration is not None)

    def _show_ratings(self) -> None:
        self.caveat.setText(self._basis())
        self.table.levels.show_ratings()
        self._show_choice()

    def _verification(self) -> Ladder | None:
        """The last one, for as long as the pack is the one that it measured."""
        verified, rows = self._pack_jobs.verification, self.live.ladder.rows
        if verified is None or len(verified.rows) != len(rows):
            return None
        pairs = zip(verified.rows, rows, strict=True)
        same = all(replace(a, rate=b.rate) == b for a, b in pairs)
        return verified if same else None

    def _show_ladder(self) -> None:
        pack, verified, folded = self.live.pack, self._verification(), self._document.folded
        ladder = verified or self.live.ladder
        self.table.levels.show_ladder(pack, ladder, folded)
        self._show_strays(pack)
        if self.charts.currentWidget() is not self.plot:
            self.chart.show_rows(ladder.rows)
        elif self.live.complete:
            self.plot.show_ladder(ladder, outline(pack, folded))
        else:
            levels = wording.counted(len(pack.entries), "level")
            self.plot.clear(f"Reading the pack: {len(ladder.rows):,} of {levels}…")
        states = Counter(one.state for one in ladder.rows)
        tally = ", ".join(f"{states[state]:,} {state}" for state in State if states[state])
        facts = [tally, f"targets {describe_targets(pack)}", str(pack.budgets or "")]
        facts.append(wording.bot(pack.bot))
        hint = "Name, element or field=value" if pack.fields else "Name, objective or element"
        self.search.setPlaceholderText(hint)
        self._facts = " · ".join(filter(None, facts)) if self.live.complete else ""
        if verified is not None and not self._pack_jobs.judged:
            self._facts = f"Measured at these budgets, on {verify.PLAYS:,} plays each"
        elif verified is not None:
            self._facts = (
                f"Verified: {verify.describe(verified, verify.PLAYS)}. These are its rates."
            )
        self._name.setText(" ".join(pack.name.split()))
        self._show_progress()
        self._show_choice()

    def _show_strays(self, pack: Pack) -> None:
        names = name_some(sorted(pack.strays), 3)
        self.strays.setText(f"In the folder but not in {MANIFEST}: {names}")
        self._stray_row.setVisible(bool(names))

    def _list_strays(self) -> None:
        self._document.edit("List the levels", lambda pack: replace(pack, unlisted=frozenset()))

    def _show_problems(self) -> None:
        self.table.levels.show_problems()
        self._show_choice()

    def _show_progress(self) -> None:
        job = self._pack_jobs.job
        self._bar.setVisible(job is not None)
        self._unasked.look_again()
        self.run.setText("Cancel" if job else "Certify")
        self.run.setToolTip("" if job else self._pack_jobs.bench.commands["pack.certify"].toolTip())
        widgets.set_role(self.run, None if job else "primary")
        if job is None:
            self.summary.setText(self._facts)
            self.summary.setToolTip(widgets.plain_tip(self._facts))
        else:
            self._bar.setValue(round((job.share or 0) * _STEPS))
            self.summary.setText(f"{job.title}: {job.step or 'waiting for the rules to load'}")

    def _show_choice(self) -> None:
        model, chosen = self.table.levels, self.table.chosen
        self._edit.setEnabled(bool(chosen))
        level = chosen[0].level if len(chosen) == 1 else None
        if len(chosen) == 1 and (details := model.findings(chosen[0]).details):
            text = " ".join(details)
        elif level and (own := fields_text(level, model.pack.fields)):
            text = own
        elif len(chosen) > 1:
            text = f"{len(chosen):,} selected"
        elif model.filtered:
            text = f"{len(model.lines):,} of {wording.counted(len(model.ladder.rows), 'level')}"
        else:
            text = "Click a name to open the level. Drag rows to reorder them."
        self.detail.setText(text)
        self.detail.setToolTip(widgets.plain_tip(text))
        empty = "No level matches." if model.filtered else "This pack has no levels yet."
        self.table.placeholder = empty if self.live.complete else ""

    def _filter(self) -> None:
        self.table.levels.set_filter(self.search.text(), SHOWS[self.shows.currentIndex()])
        self._unasked.look_again()
        self._show_choice()

    def _show_menu(self, point: QPoint) -> None:
        heading, where = (
            self.table.heading_at(self.table.rowAt(point.y())),
            self.table.viewport().mapToGlobal(point),
        )
        if heading and heading.name in self._document.pack.spans:
            self._pack_jobs.bench.service(Episodes).menu(heading.name, self).popup(where)
        elif self.table.chosen:
            self.batch.popup(where)

    def _certify_or_cancel(self) -> None:
        if self._pack_jobs.job is None:
            self._pack_jobs.certify()
        else:
            self._pack_jobs.job.cancel()

    def _open(self, file: str) -> None:
        self._pack_jobs.bench.open_path(self._document.folder / file)
