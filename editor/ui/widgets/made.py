"""The things that a maker makes in turn, one to a line."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QWidget

from tilewright.editor.edits.making import addable, fresh
from tilewright.editor.ui import art, widgets
from tilewright.editor.ui.widgets.fields import Form
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.editor.ui.widgets.picker import Choice, Picker, PickerBox
from tilewright.engine.elements import MAX_MADE, Element, Made
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.sentences import explain
from tilewright.solver.wording import capitalised


class MadeList(QWidget):
    """It is never empty. Its fields take the keys and the wheel as the `form`'s others do."""

    changed = Signal(tuple)  # of Made

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form, self._rulebook = form, CLASSIC
        self._turns: tuple[Made, ...] = ()
        self._lines: list[QWidget] = []
        self.things: list[PickerBox] = []
        self.hits: list[QSpinBox] = []
        self.removers: list[QWidget] = []
        self.add = widgets.button("Then another", self._offer, "mdi6.plus")
        self.add.setFlat(True)
        self.add.setToolTip("It goes through the list, round and round.")
        self._column = column(row(self.add, None))
        self._column.setSpacing(3)
        self.setLayout(self._column)

    def show_turns(self, turns: Sequence[Made], rulebook: Rulebook) -> None:
        self._turns, self._rulebook = tuple(turns), rulebook
        for index in range(len(self._lines), len(turns)):
            self._add_line(index)
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(turns))
        for index, made in enumerate(turns):
            element, hits = rulebook[made.element], self.hits[index]
            self.things[index].show_choice(capitalised(element.called()), art.element_icon(element))
            hits.blockSignals(True)
            hits.setMaximum(max(element.hits, made.hits))
            hits.setValue(made.hits)
            hits.blockSignals(False)
            hits.setEnabled(hits.maximum() > 1)
            hits.setToolTip("The moves on it." if element.counts_down else "Its hits.")
            self.removers[index].setEnabled(len(turns) > 1)
        self.add.setVisible(len(turns) < MAX_MADE)

    def _add_line(self, index: int) -> None:
        name = f"thing {index + 1} that it makes"
        thing = self._form.field(PickerBox(self._choices), name.capitalize())
        thing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        thing.picked.connect(lambda element: self._put(index, fresh(element)))
        hits = self._form.field(QSpinBox(minimum=1), f"Hits of {name}")
        hits.setKeyboardTracking(False)
        hits.setFixedWidth(52)
        hits.valueChanged.connect(lambda n: self._put(index, replace(self._turns[index], hits=n)))
        remove = widgets.icon_button("mdi6.close", f"Remove {name}", lambda: self._put(index))
        line = holder(row(thing, hits, remove, grow=thing))
        self._column.insertWidget(index, line)
        before = self.removers[-1] if self.removers else self.add.previousInFocusChain() or self
        for field in (thing, hits, remove):
            self.setTabOrder(before, field)
            before = field
        self._lines.append(line)
        self.things.append(thing)
        self.hits.append(hits)
        self.removers.append(remove)

    def _put(self, index: int, *made: Made) -> None:
        self.changed.emit((*self._turns[:index], *made, *self._turns[index + 1 :]))

    def _choices(self) -> list[Choice]:
        return [
            Choice(
                each,
                capitalised(each.called()),
                partial(art.element_icon, each),
                tip=explain(each, self._rulebook),
            )
            for each in addable(self._rulebook)
        ]

    def _offer(self) -> None:
        def append(element: Element) -> None:
            self._put(len(self._turns), fresh(element))

        Picker(self.add, "What it makes next", self._choices(), append)
