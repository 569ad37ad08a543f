"""The frame of a view that measures one open level."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tilewright.editor.features.analysis.parts.remark import Remark
from tilewright.editor.features.analysis.parts.run_bar import RunBar
from tilewright.editor.features.difficulty.service import Meter
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import Part, column, row
from tilewright.editor.ui.widgets.losses import LossNote
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.solver import wording


class LevelView(QWidget):
    """It measures again when it comes forward and finds that the level has changed.

    A subclass lays itself out with `build`, and provides `measure` and `forget`.
    """

    def __init__(self, bench: Workbench, document: LevelDocument, verb: str) -> None:
        super().__init__()
        self.bench, self.document = bench, document
        self.run_bar = RunBar(bench.jobs, verb)
        self.remark, self.loss = Remark(), LossNote()
        self._title = widgets.short_label(document.title, "title")
        self._measured: object = None  # the `question` that the results answer
        self.run_bar.requested.connect(self.run)
        self.run_bar.failed.connect(self.remark.complain)
        self.run_bar.cancelled.connect(self._note_cancel)
        document.changed.connect(self._follow_level)
        document.title_changed.connect(self._retitle)
        bench.pack_changed.connect(self._follow_pack)
        self._follow_pack()

    def build(self, fields: tuple[Part, ...], body: QWidget) -> None:
        controls = row(*fields, self.run_bar, grow=self.run_bar)
        layout: QVBoxLayout = column(self._title, controls, self.loss, self.remark, body, grow=body)
        layout.setContentsMargins(14, 10, 14, 10)
        self.setLayout(layout)
        self.setFocusProxy(self.run_bar.button)

    def measure(self, level: Level) -> None:
        """Start the work, on the run bar."""
        raise NotImplementedError

    def forget(self) -> None:
        """Show no result."""
        raise NotImplementedError

    def restyle(self) -> None:
        """The results still hold, but a name or a picture may have changed."""

    def rating_bot(self) -> BotSpec:
        """The one behind the live estimate and Balance, so that all rates are of one player."""
        return self.bench.service(Meter).bot_of(self.document)

    def question(self) -> object:
        """Whatever the results depend on, besides the view's own fields."""
        return play_hash(self.document.level), self.rating_bot()

    def run(self) -> None:
        self.remark.say("")
        self.forget()
        self._measured = self.question()
        self.measure(self.document.level)

    def apply_certified(self, label: str, level: Level) -> None:
        """The level's target becomes its certificate's, so that the certificate is fresh."""
        assert level.certificate is not None
        target = level.certificate.target
        self.document.edit(label, replace(level, target=target))
        # The pack's comes last: Undo reaches only its changes since the level's own last edit.
        if self.bench.target_of(self.document) != target:
            self.bench.set_target(self.document, target)
        self.bench.notify(f"Applied and certified: {wording.demands(level)}.", "good")

    def _follow_pack(self) -> None:
        """A pack may set the level's target and its bot."""
        if self.bench.pack is not None:
            self.bench.pack.changed.connect(self._follow_level)

    def _follow_level(self) -> None:
        self.loss.show_level(self.document.level)
        if self._measured == self.question():
            self.restyle()
            return
        if self.isVisible():
            self.run()
        elif self._measured is not None:
            self._measured = None
            self.run_bar.stop()
            self.forget()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_level()

    def _retitle(self) -> None:
        self._title.setText(self.document.title)

    def _note_cancel(self) -> None:
        self.remark.say("Cancelled. Only what was finished is shown.")
