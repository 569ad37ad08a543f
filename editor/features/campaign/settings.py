"""The campaign's settings: its targets and budgets, how it is rated, and its new levels."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QTabWidget,
)

from tilewright.editor.features.files.service import blank_for
from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.bots import BotField
from tilewright.editor.ui.widgets.fields import commit_typing, spin
from tilewright.editor.ui.widgets.layouts import column, holder
from tilewright.editor.ui.widgets.plans import CurveForm, RangeField, ShareField
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import MAX_KINDS, MAX_MOVES, MAX_SIDE, MIN_KINDS, MIN_SIDE
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.pack import Pack, TargetCurve
from tilewright.levels.pack.manifest import MAX_BOUND
from tilewright.levels.pack.parts import Defaults
from tilewright.levels.pack.tiers import Tier, Tiers, TierTargets
from tilewright.solver.bots import specs
from tilewright.solver.extras import how_to_install, in_bundle

CLUSTER = "campaign/cluster"  # this machine's setting, not the pack's
RATING_PAGE = 1
_MOST_PLAYS = 1_000_000


class SettingsDialog(QDialog):
    """OK makes one undoable edit of the pack."""

    def __init__(self, bench: Workbench, document: PackDocument) -> None:
        super().__init__(bench.window)
        self.setWindowTitle("Campaign Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self._document = bench, document
        self.pages = QTabWidget(documentMode=True)
        self._add_page("Targets and Budgets")
        self._add_targets(document.pack)
        self._add_page("Rating")
        self._add_rating()
        self._add_tiers(document.pack.tiers)
        self._add_cluster()
        self._add_page("New Levels")
        self._add_defaults(document.pack)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(page := column(self.pages, buttons))
        page.setContentsMargins(16, 12, 16, 16)
        self.accepted.connect(self._apply)
        bench.pack_changed.connect(self.reject)
        self.setMinimumWidth(470)

    def _add_page(self, title: str) -> None:
        self._form = QFormLayout()
        self._form.setContentsMargins(4, 14, 4, 8)
        self.pages.addTab(holder(self._form), title)

    def _add_heading(self, text: str) -> None:
        heading = widgets.label(text, "heading")
        heading.setContentsMargins(0, 10 if self._form.rowCount() else 0, 0, 0)
        self._form.addRow(heading)

    def _add_targets(self, pack: Pack) -> None:
        self.range = RangeField("Certify within", pack.budgets)
        self._add_heading("Budgets")
        self._form.addRow(self.range)
        self.curved = QCheckBox("Targets follow a curve, unless a level has an override")
        self.curved.setChecked(pack.curve is not None)
        self.curve = CurveForm(pack.curve or TargetCurve())
        self.curve.setEnabled(pack.curve is not None)
        self.curved.toggled.connect(self.curve.setEnabled)
        self._add_heading("Targets")
        self._form.addRow(self.curved)
        self._form.addRow(self.curve)
        if pack.episodes and pack.curve is None:
            for widget in (self.curved, self.curve):
                self._form.setRowVisible(widget, False)
            remark = "Each episode has its own curve or pattern: right-click its heading."
            self._form.addRow(widgets.label(remark, "muted", wrap=True))
        self._add_heading("The target of each tier")
        self.aims = [ShareField(it.capitalize(), pack.tier_targets.of(it)) for it in Tier]
        for field in self.aims:
            self._form.addRow(field.accessibleName(), field)

    def _add_defaults(self, pack: Pack) -> None:
        level = blank_for(replace(pack, budgets=None))
        self.rows = spin("Rows", MIN_SIDE, MAX_SIDE, level.rows)
        self.columns = spin("Columns", MIN_SIDE, MAX_SIDE, level.cols)
        self.kinds = spin("Kinds of tile", MIN_KINDS, MAX_KINDS, len(level.kinds))
        self.moves = spin("Moves", 1, MAX_MOVES, level.budget)
        self.locked = QCheckBox("The budget is locked")
        self.locked.setChecked(level.budget_locked)
        self._add_heading("A new level starts with")
        for field in (self.rows, self.columns, self.kinds, self.moves):
            self._form.addRow(field.accessibleName(), field)
        self._form.addRow(self.locked)
        remark = "Your own fields have their defaults in Pack > Studio Fields."
        self._form.addRow(widgets.label(remark, "muted", wrap=True))
        self._kinds = "".join(dict.fromkeys([*level.kinds, *BUILT_IN]))
        self._shown_defaults = self._defaults()

    def _defaults(self) -> Defaults:
        size, kinds = (self.rows.value(), self.columns.value()), self._kinds[: self.kinds.value()]
        return Defaults(*size, kinds, self.moves.value(), self.locked.isChecked())

    def _add_rating(self) -> None:
        pack = self._document.pack
        policies = sorted(path.name for path in pack.folder.glob(f"*{specs.POLICY_SUFFIX}"))
        self.bot = BotField(policies)
        self.bot.setAccessibleName("Bot")
        self.bot.chosen.connect(self._choose_bot)
        self._choose_bot(pack.bot)
        self.plays = spin("Plays", 1, max(_MOST_PLAYS, pack.plays), pack.plays)
        self.tolerance = ShareField("Off target beyond", pack.tolerance, 0, " points")
        self._add_heading("Rating")
        for field in (self.bot, self.plays, self.tolerance):
            self._form.addRow(field.accessibleName(), field)

    def _add_tiers(self, tiers: Tiers) -> None:
        self._add_heading("Tiers")
        self.bounds: list[QDoubleSpinBox] = []
        for tier, bound in zip(list(Tier)[1:], tiers, strict=True):
            field = QDoubleSpinBox(decimals=1, minimum=-MAX_BOUND, maximum=MAX_BOUND)
            field.setValue(bound)
            field.setAccessibleName(f"{tier.capitalize()} from difficulty")
            field.setKeyboardTracking(False)
            field.valueChanged.connect(partial(self._keep_in_order, len(self.bounds)))
            self.bounds.append(field)
            self._form.addRow(field.accessibleName(), field)
        self._given = [field.value() for field in self.bounds]

    def _keep_in_order(self, moved: int, value: float) -> None:
        """A bound pushes its neighbours along."""
        for place, field in enumerate(self.bounds):
            if place != moved and (field.value() - value) * (place - moved) <= 0:
                field.setValue(value + place - moved)

    def _add_cluster(self) -> None:
        self.cluster = QLineEdit(str(self._bench.settings.value(CLUSTER) or ""))
        self.cluster.setPlaceholderText("None: play on this machine")
        self.cluster.setAccessibleName("Dask scheduler")
        self._add_heading("More than one machine")
        self._form.addRow("Dask scheduler", self.cluster)
        remark = "An address like tcp://host:8786, on a network that you trust."
        if in_bundle():
            remark = f"A cluster needs Dask. {how_to_install('cluster')}"
        self._form.addRow(widgets.label(remark, "muted", wrap=in_bundle()))

    def _choose_bot(self, spec: BotSpec) -> None:
        self._chosen = spec
        self.bot.show_bot(spec)

    def _apply(self) -> None:
        commit_typing()
        self._bench.settings.setValue(CLUSTER, self.cluster.text().strip())
        settings: dict[str, Any] = {
            "curve": self.curve.curve if self.curved.isChecked() else None,
            "budgets": self.range.budgets,
            "tier_targets": TierTargets(*(field.share for field in self.aims)),
            "bot": self._chosen,
            "plays": self.plays.value(),
            "tolerance": self.tolerance.share,
        }
        if self._defaults() != self._shown_defaults:
            settings["defaults"] = self._defaults()
        bounds = Tiers(*(field.value() for field in self.bounds))
        if list(bounds) != self._given and bounds.rise:
            settings["tiers"] = bounds
        self._document.edit("Change campaign settings", lambda pack: replace(pack, **settings))
