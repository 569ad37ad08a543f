"""A drop-down list of the levels that the lab could play."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox

from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.bundled import campaign_folder
from tilewright.solver.learning.sources import BENCHMARK, generated_levels, read_levels

Loader = Callable[[], list[Level]]  # may read the disk, so call it on a worker

GENERATED = 500
_TRAINED, _BROWSE = "The levels trained on", "From files…"


class LevelChoice(widgets.DropDown):
    """While an experiment is open, the first entry stands for its levels, and has no loader."""

    def __init__(self, bench: Workbench, name: str) -> None:
        super().__init__()
        self._bench, self._trained = bench, False
        self._files: list[Path] = []
        self._loaders: list[Loader | None] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.textActivated.connect(self._browse)
        bench.pack_changed.connect(self._fill)
        self._fill()

    def loader(self) -> Loader | None:
        self._fill()  # a level may have been edited or reloaded since
        return self._loaders[self.currentIndex()]

    def offer_trained(self, offered: bool, *, choose: bool) -> None:
        self._trained = offered
        self._fill()
        if offered and choose:
            self.setCurrentIndex(0)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()
        super().showEvent(event)

    def _fill(self) -> None:
        bench = self._bench
        choices: list[tuple[str, Loader | None]] = [(_TRAINED, None)] if self._trained else []
        choices += [(each.title, partial(list, [each.level])) for each in bench.documents]
        if bench.pack is not None:
            pack = bench.pack.pack
            choices.append((f"Pack: {pack.name}", partial(read_levels, [pack.folder])))
        choices.append(("The learning benchmark", partial(list, [BENCHMARK])))
        choices.append((f"{GENERATED} generated levels", partial(generated_levels, GENERATED)))
        if (rulebook := bench.rulebooks.for_new(BENCHMARK).rulebook) != CLASSIC:
            own = partial(generated_levels, GENERATED, rulebook)
            choices.append((f"{GENERATED} generated with the pack's elements", own))
        choices.append(("The Glasshouse Trail", partial(read_levels, [campaign_folder()])))
        if self._files:
            names = ", ".join(file.name for file in self._files[:3])
            choices.append((names, partial(read_levels, self._files)))
        texts = [*(text for text, _ in choices), _BROWSE]
        self._loaders = [*(loader for _, loader in choices), None]
        if texts != [self.itemText(index) for index in range(self.count())]:
            chosen = self.currentText()
            self.clear()
            self.addItems(texts)
            self.setCurrentText(chosen)

    def _browse(self) -> None:
        if self.currentIndex() < self.count() - 1:
            return
        files = widgets.choose_open(self, "Choose Levels", "Levels and packs (*.json *.zip)")
        self._files = files or self._files
        self._fill()
        self.setCurrentIndex(self.count() - 2 if files else 0)
