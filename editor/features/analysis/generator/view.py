"""The generator's views: a form on the left, and the gallery that it fills."""

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.analysis.generator.forms import Form
from tilewright.editor.features.analysis.generator.gallery import Gallery
from tilewright.editor.features.analysis.parts.remark import Remark
from tilewright.editor.features.analysis.parts.run_bar import RunBar
from tilewright.editor.frame.jobs import JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.layouts import column, holder, row, scrolled
from tilewright.engine.level import Level
from tilewright.levels import save
from tilewright.levels.paths import free_path
from tilewright.solver import wording
from tilewright.solver.generator.generate import GaveUp

_EMPTY = (
    "Press Generate. Every level here will have passed the checks, and be certified at the "
    "target on fresh seeds."
)


class GeneratorView(QWidget):
    def __init__(self, bench: Workbench, form: Form) -> None:
        super().__init__()
        self._bench, self.form = bench, form
        self._delivered = 0  # of the current run's levels
        self.run_bar, self.remark = RunBar(bench.jobs, "Generate"), Remark()
        self.gallery = Gallery(_EMPTY)
        self.open = button("Open", self._open, "mdi6.pencil-outline", "Each in a tab of its own.")
        self.add = button("Add to Pack", self._add_to_pack, "mdi6.playlist-plus")
        self.save = button("Save to Folder…", self._save, "mdi6.content-save-outline")
        self._picked = widgets.label(role="muted")

        fields = scrolled(form, form.title)
        side = column(widgets.label(form.title, "title", wrap=True), fields, grow=fields)
        bar = row(self.run_bar, self._picked, self.open, self.add, self.save, grow=self.run_bar)
        results = column(bar, self.remark, self.gallery, grow=self.gallery)
        layout = row(holder(side, width=312), results, grow=results)
        layout.setContentsMargins(14, 10, 14, 10)
        layout.setSpacing(14)
        self.setLayout(layout)
        self.setFocusProxy(self.run_bar.button)

        self.run_bar.requested.connect(self.run)
        self.run_bar.failed.connect(self.remark.complain)
        self.gallery.itemSelectionChanged.connect(self._follow_selection)
        self.gallery.itemActivated.connect(self._open)
        bench.pack_changed.connect(self._follow_selection)
        self._follow_selection()

    def run(self) -> None:
        """The levels that are selected stay, and the rest make way."""
        try:
            make = self.form.order()
        except ValueError as error:
            self.remark.complain(error)
            return
        self.remark.say("")
        self.gallery.keep_picked()
        self._delivered = 0

        def work(watch: JobWatch) -> tuple[list[Level], str]:
            made: list[Level] = []
            try:
                for level in make(watch):
                    made = [*made, level]
                    watch.publish(made)
            except GaveUp as error:
                return made, str(error)
            return made, ""

        self.run_bar.start("Generating", work, self._finish, self._show)

    def _show(self, made: list[Level]) -> None:
        self.gallery.add(made[self._delivered :])
        self._delivered = len(made)
        self._follow_selection()

    def _finish(self, result: tuple[list[Level], str]) -> None:
        made, trouble = result
        self._show(made)
        self.remark.say(trouble and wording.sentence(trouble), "warning")

    def _follow_selection(self) -> None:
        picked = len(self.gallery.selectedIndexes())
        for action in (self.open, self.save):
            action.setEnabled(picked > 0)
        self.add.setEnabled(picked > 0 and self._bench.pack is not None)
        idle = "Pick the ones to keep" if self.gallery.levels else ""
        self._picked.setText(f"{picked} picked" if picked else idle)

    def _open(self) -> None:
        for level in self.gallery.picked():
            self._bench.open_level(level)

    def _add_to_pack(self) -> None:
        pack = self._bench.pack
        if pack is None:
            return
        pack.undo_stack.beginMacro("Add generated levels")
        added = list(filter(None, map(self._bench.rulebooks.add_to_pack, self.gallery.picked())))
        pack.undo_stack.endMacro()
        if added:
            self._bench.notify(f"Added {wording.counted(len(added), 'level')} to the pack.", "good")

    def _save(self) -> None:
        if (folder := widgets.choose_folder(self, "Save the Levels In")) is None:
            return
        picked = self.gallery.picked()
        try:
            for level in picked:
                save(self._bench.rulebooks.bound_for(level, folder), free_path(folder, level.name))
        except (OSError, ValueError) as error:
            self.remark.complain(error)
        else:
            self._bench.notify(
                f"Saved {wording.counted(len(picked), 'level')} in {folder}.", "good"
            )
