"""An episode's name, targets and budgets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QRadioButton, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.fields import commit_typing, spin
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.editor.ui.widgets.plans import CurveForm, RangeField
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack import Entry, Episode, Pack, TargetCurve, arranging
from tilewright.levels.pack.manifest import MAX_EPISODE_NAME, MAX_PATTERN
from tilewright.levels.pack.tiers import Tier, read_pattern
from tilewright.solver import wording

_SHOWN = 15  # targets


class EpisodeDialog(QDialog):
    def __init__(
        self, parent: QWidget, pack: Pack, given: Episode, take: Callable[[Episode], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Episode" if given.name in pack.spans else "New Episode")
        self._pack, self._given = pack, given
        self.name = QLineEdit(given.name, maxLength=MAX_EPISODE_NAME)
        self.name.setAccessibleName("Name")
        self.name.selectAll()
        self.by_pattern = QRadioButton("A pattern of tiers, repeated")
        self.by_curve = QRadioButton("A curve")
        self.by_neither = QRadioButton("The pack's curve" if pack.curve else "Each level's own")
        chosen = (
            self.by_pattern if given.pattern else self.by_curve if given.curve else self.by_neither
        )
        chosen.setChecked(True)
        self.curve = CurveForm(given.curve or TargetCurve(0.9, 0.6))
        self.length = spin("Over", 1, MAX_PACK_LEVELS, given.length, " levels")
        self.curve.form.insertRow(2, "Over", self.length)
        self._tiers = self._pattern_form()
        title = "Certify within" if pack.budgets is None else "Its own range:"
        self.range = RangeField(title, given.budgets, pack.budgets)
        self.preview = widgets.label(role="muted", wrap=True)
        self.preview.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self._ok = buttons.button(standard.Ok)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(commit_typing)
        self.accepted.connect(lambda: take(self.episode()))
        page = column(
            row("Name", self.name, grow=self.name),
            widgets.label("Targets", "heading"),
            *(self.by_pattern, self._tiers, self.by_curve, self.curve, self.by_neither),
            self.preview,
            widgets.label("Budgets", "heading"),
            self.range,
            buttons,
        )
        page.setContentsMargins(20, 16, 20, 16)
        self.setLayout(page)
        self.setMinimumWidth(480)
        for news in (
            *(self.name.textChanged, self.pattern.textChanged, self.length.valueChanged),
            *(self.curve.changed, self.by_pattern.toggled, self.by_curve.toggled),
        ):
            news.connect(self._refresh)
        self._refresh()

    def _pattern_form(self) -> QWidget:
        self.pattern = QLineEdit(", ".join(self._given.pattern or arranging.FIRST_EPISODE.pattern))
        self.pattern.setAccessibleName("Pattern of tiers")
        self.pattern.setClearButtonEnabled(True)
        adds = []
        for tier in Tier:
            text = f"+ {tier} {wording.percent(self._pack.tier_targets.of(tier))}"
            tip = "Add this tier to the pattern. Its target is in Campaign Settings."
            adds.append(widgets.button(text, partial(self._add, tier), tip=tip))
            adds[-1].setAutoDefault(False)
        form = holder(layout := column(self.pattern, row(*adds)))
        layout.setContentsMargins(24, 0, 0, 0)
        return form

    def _add(self, tier: Tier) -> None:
        self.pattern.setText(", ".join(filter(None, (self.pattern.text().strip(" ,"), tier))))

    def episode(self) -> Episode:
        """Raises ValueError."""
        name = " ".join(self.name.text().split())
        if not name:
            raise ValueError("an episode needs a name")
        if name != self._given.name and name in self._pack.spans:
            raise ValueError("another episode has this name")
        pattern = read_pattern(self.pattern.text()) if self.by_pattern.isChecked() else ()
        if self.by_pattern.isChecked() and not 0 < len(pattern) <= MAX_PATTERN:
            raise ValueError(f"a pattern has 1 to {MAX_PATTERN} tiers")
        curve = self.curve.curve if self.by_curve.isChecked() else None
        return Episode(name, curve, self.length.value(), pattern, self.range.budgets)

    def _refresh(self) -> None:
        self._tiers.setEnabled(self.by_pattern.isChecked())
        self.curve.setEnabled(self.by_curve.isChecked())
        try:
            text, fine = self._targets(self.episode()), True
        except ValueError as error:
            text, fine = wording.sentence(str(error)), False
        self.preview.setText(text)
        widgets.set_role(self.preview, "muted" if fine else "error")
        self._ok.setEnabled(fine)

    def _targets(self, episode: Episode) -> str:
        entries = tuple(Entry(str(number)) for number in range(_SHOWN))
        trial = replace(self._pack, entries=entries, episodes=(episode,))
        targets = [trial.target_of(index) for index in range(_SHOWN)]
        shown = "  ".join(wording.percent(target) for target in targets if target is not None)
        return (
            f"{shown}{' …' * bool(shown)}\nAdding a level last changes no other's target.".strip()
        )
