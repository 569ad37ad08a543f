"""The campaign's settings: its target curve, bot and tiers, and where its levels are played."""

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
)

from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.bots import BotField
from tilewright.editor.ui.widgets.fields import spin
from tilewright.engine.certificate import BotSpec
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack import TargetCurve
from tilewright.levels.pack.manifest import MAX_BOUND
from tilewright.levels.pack.tiers import Tier, Tiers
from tilewright.solver.bots import specs

CLUSTER = "campaign/cluster"  # this machine's setting, not the pack's
_MOST_PLAYS = 1_000_000


class _Share(QDoubleSpinBox):
    def __init__(self, name: str, share: float, least: float, suffix: str) -> None:
        super().__init__(decimals=1, minimum=least, maximum=100, suffix=suffix)
        self.setAccessibleName(name)
        self.setValue(100 * share)

    @property
    def share(self) -> float:
        return round(self.value() / 100, 3)


class SettingsDialog(QDialog):
    """OK makes one undoable edit of the pack."""

    def __init__(self, bench: Workbench, document: PackDocument) -> None:
        super().__init__(bench.window)
        self.setWindowTitle("Campaign Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self._document = bench, document
        self._form = QFormLayout(self)
        self._form.setContentsMargins(20, 16, 20, 16)
        self._add_curve(document.pack.curve)
        self._add_rating()
        self._add_tiers(document.pack.tiers)
        self._add_cluster()
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._form.addRow(buttons)
        self.accepted.connect(self._apply)
        bench.pack_changed.connect(self.reject)
        self.setMinimumWidth(430)

    def _add_heading(self, text: str) -> None:
        heading = widgets.label(text, "heading")
        heading.setContentsMargins(0, 10 if self._form.rowCount() else 0, 0, 0)
        self._form.addRow(heading)

    def _add_curve(self, given: TargetCurve | None) -> None:
        curve = given or TargetCurve()
        self.curved = QCheckBox("Targets follow a curve, unless a level has an override")
        self.curved.setChecked(given is not None)
        self.start = _Share("First level", curve.start, 1, "%")
        self.end = _Share("Last level", curve.end, 1, "%")
        self.every = spin("Easier every", 0, MAX_PACK_LEVELS, curve.easier_every, " levels")
        self.every.setSpecialValueText("never")
        self.by = _Share("Easier by", curve.easier_by, 0, " points")
        self._add_heading("Targets")
        self._form.addRow(self.curved)
        for field in (self.start, self.end, self.every, self.by):
            field.setEnabled(given is not None)
            self.curved.toggled.connect(field.setEnabled)
            self._form.addRow(field.accessibleName(), field)

    def _add_rating(self) -> None:
        pack = self._document.pack
        policies = sorted(path.name for path in pack.folder.glob(f"*{specs.POLICY_SUFFIX}"))
        self.bot = BotField(policies)
        self.bot.setAccessibleName("Bot")
        self.bot.chosen.connect(self._choose_bot)
        self._choose_bot(pack.bot)
        self.plays = spin("Plays", 1, max(_MOST_PLAYS, pack.plays), pack.plays)
        self.tolerance = _Share("Off target beyond", pack.tolerance, 0, " points")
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
        self._form.addRow(widgets.label(remark, "muted"))

    def _choose_bot(self, spec: BotSpec) -> None:
        self._chosen = spec
        self.bot.show_bot(spec)

    def _apply(self) -> None:
        self._bench.settings.setValue(CLUSTER, self.cluster.text().strip())
        curve = TargetCurve(self.start.share, self.end.share, self.every.value(), self.by.share)
        settings: dict[str, Any] = {
            "curve": curve if self.curved.isChecked() else None,
            "bot": self._chosen,
            "plays": self.plays.value(),
            "tolerance": self.tolerance.share,
        }
        bounds = Tiers(*(field.value() for field in self.bounds))
        if list(bounds) != self._given and bounds.rise:
            settings["tiers"] = bounds
        self._document.edit("Change campaign settings", lambda pack: replace(pack, **settings))
