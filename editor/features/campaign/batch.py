"""Edits of all the chosen levels at once. Each is one step in the pack's history."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QInputDialog, QMenu, QWidget

from tilewright.editor.features.campaign.pack_jobs import PackJobs
from tilewright.editor.features.files.service import Episodes
from tilewright.editor.frame.documents.outline import Spot
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.field_values import FieldEditor
from tilewright.editor.ui.widgets.fields import commit_typing
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.level import MAX_COUNT, MAX_MOVES, FieldValue, Goal, Level
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.levels.pack import arranging
from tilewright.levels.pack.studio_fields import StudioField, with_field
from tilewright.levels.pack.tiers import Tier
from tilewright.levels.targets import DEFAULT_TARGET
from tilewright.solver.campaign.rows import Row
from tilewright.solver.wording import counted

_MOST_EPISODES = 25  # in a menu: the latest


def scaled_counts(level: Level, percent: int) -> Level:
    """Only those that are not bound to what is on the board."""
    objectives = tuple(
        replace(one, count=min(MAX_COUNT, max(1, round(one.count * percent / 100))))
        if one.count and one.measure in (Goal.COLLECT, Goal.SCORE, *CHARGE_GOALS, Goal.YIELD)
        else one
        for one in level.objectives
    )
    return replace(level, objectives=objectives)


class BatchMenu(QMenu):
    def __init__(
        self, pack_jobs: PackJobs, chosen: Callable[[], Sequence[Row]], parent: QWidget
    ) -> None:
        super().__init__(parent)
        assert pack_jobs.bench.pack is not None
        self._bench, self._document = pack_jobs.bench, pack_jobs.bench.pack
        self._selected, self._owner = chosen, parent
        self._opened_on: Sequence[Row] = ()
        episodes = self._bench.service(Episodes)
        self.addAction(
            "&Certify Again", lambda: pack_jobs.certify(everything=True, only=self._files())
        )
        self.addSeparator()
        self.addAction("Override &Target…", self._ask_target)
        tiers = self.addMenu("Aim at a T&ier")
        for tier in Tier:
            tiers.addAction(tier.capitalize(), partial(self._aim, None, tier))
        self.addAction("&Remove Target Override", lambda: self._aim(None))
        self.addSeparator()
        self.addAction("&Add to Budget…", self._ask_budget)
        self.addAction("&Lock Budget", lambda: self._lock(True))
        self.addAction("&Unlock Budget", lambda: self._lock(False))
        self.addAction("&Scale Objective Counts…", self._ask_scale)
        self.fields = self.addMenu("Set a &Field")
        self.fields.aboutToShow.connect(self._list_fields)
        self.addSeparator()
        self.addAction("&Move to Position…", self._ask_position)
        self.episodes = self.addMenu("Move to &Episode")
        self.episodes.aboutToShow.connect(self._list_episodes)
        self._begin = self.addAction(
            "&Begin an Episode Here…", lambda: episodes.begin_at(self._files()[0])
        )
        self.addSeparator()
        self.addAction("Mark as Release&d", lambda: episodes.release(set(self._files())))
        self._unmark = self.addAction(
            "Take the Released Mark &Off", lambda: episodes.release(self._files(), False)
        )
        self.aboutToShow.connect(self._enable)

    def _chosen(self) -> Sequence[Row]:
        """Rows can leave a filtered table, and so its selection, while the menu is open."""
        return self._selected() or self._opened_on

    def _files(self) -> list[str]:
        return [row.file for row in self._chosen()]

    def _enable(self) -> None:
        rows = self._opened_on = self._selected()
        episodes = self._bench.service(Episodes)
        self._begin.setEnabled(bool(rows) and episodes.can_begin_at(rows[0].index))
        self._unmark.setEnabled(any(row.slot.released for row in rows))
        self.episodes.setEnabled(len(self._document.pack.episodes) > 1)

    def _list_episodes(self) -> None:
        self.episodes.clear()
        for name in reversed(list(self._document.pack.spans)[-_MOST_EPISODES:]):
            self.episodes.addAction(
                widgets.menu_text(name), partial(self._move, Spot(episode=name))
            )

    def _move(self, to: Spot) -> None:
        self._document.move(self._files(), to)

    def _list_fields(self) -> None:
        self.fields.clear()
        for field in self._document.pack.fields:
            self.fields.addAction(
                f"{widgets.menu_text(field.name)}…", partial(self._ask_field, field)
            )
        self.fields.addSeparator()
        self.fields.addAction(self._bench.commands["pack.fields"])

    def _ask_field(self, field: StudioField) -> None:
        rows, editor = self._chosen(), FieldEditor(field)
        editor.set_value(next((field.value_in(row.level) for row in rows if row.level), None))
        dialog = QDialog(self._owner)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(f"Edit {counted(len(rows), 'Level')}")

        def take(value: Callable[[], FieldValue | None]) -> None:
            commit_typing()
            given = value()
            self._edit(f"Set {field.name}", lambda level: with_field(level, field.name, given))
            dialog.accept()

        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        default = buttons.addButton("Use the Default", QDialogButtonBox.ButtonRole.ResetRole)
        default.clicked.connect(lambda: take(lambda: None))
        buttons.accepted.connect(lambda: None if editor.fault else take(editor.value))
        buttons.rejected.connect(dialog.reject)
        dialog.setLayout(page := column(widgets.label(field.name), editor, buttons))
        page.setContentsMargins(16, 14, 16, 14)
        dialog.open()

    def _ask(
        self, prompt: str, bounds: tuple[int, int], value: int, then: Callable[[int], object]
    ) -> None:
        if rows := self._chosen():
            dialog = QInputDialog(self._owner)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setWindowTitle(f"Edit {counted(len(rows), 'Level')}")
            dialog.setLabelText(prompt)
            dialog.setIntRange(*bounds)
            dialog.setIntValue(value)
            dialog.intValueSelected.connect(then)
            dialog.open()

    def _ask_target(self) -> None:
        now = next((row.target for row in self._chosen() if row.target), DEFAULT_TARGET)
        prompt = "The bot win rate to aim at, in percent"
        self._ask(prompt, (1, 100), round(100 * now), lambda percent: self._aim(percent / 100))

    def _aim(self, target: float | None, tier: Tier | None = None) -> None:
        files = set(self._files())
        self._document.edit(
            f"Set the target of {counted(len(files), 'level')}",
            lambda pack: arranging.marked(pack, files, target=target, tier=tier),
        )

    def _ask_budget(self) -> None:
        def add(more: int) -> None:
            def changed(level: Level) -> Level:
                budget = max(1, min(MAX_MOVES, level.budget + more))
                return level if level.budget_locked else level.with_budget(budget)

            if locked := sum(row.level.budget_locked for row in self._chosen() if row.level):
                self._bench.notify(f"Left as locked: {counted(locked, 'budget')}.")
            self._edit("Change the budget", changed)

        self._ask(
            "Moves to add, or seconds for a timed level; below 0 takes away", (-999, 999), 1, add
        )

    def _lock(self, on: bool) -> None:
        label = f"{'Lock' if on else 'Unlock'} the budget"
        self._edit(label, lambda level: replace(level, budget_locked=on))

    def _ask_scale(self) -> None:
        def scale(percent: int) -> None:
            self._edit("Scale the objectives", lambda level: scaled_counts(level, percent))

        self._ask(
            "Collect, score, charge and yield counts, in percent of now", (1, 1000), 100, scale
        )

    def _edit(self, label: str, edit: Callable[[Level], Level]) -> None:
        paths = [self._document.folder / row.file for row in self._chosen() if row.level]
        label = f"{label} of {counted(len(paths), 'level')}"
        self._document.change_levels(label, paths, lambda _, level: edit(level))

    def _ask_position(self) -> None:
        def move(number: int) -> None:
            files = set(self._files())
            others = [e.file for e in self._document.pack.entries if e.file not in files]
            self._move(Spot(next(iter(others[number - 1 :]), "")))

        first = min((row.number for row in self._chosen()), default=1)
        self._ask("The number that the first of them gets", (1, len(self._document)), first, move)
