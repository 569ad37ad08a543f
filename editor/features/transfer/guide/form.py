"""A page of choices, each of which shows the draft and edits it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QTabBar, QWidget

from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.fields import Form
from tilewright.editor.ui.widgets.layouts import row
from tilewright.levels.formats.mapping.paths import steps, text_of

Options = Mapping[Any, str]  # the label of each value
_MOST_OPTIONS, _LABELS = 300, 130


class OptionBox(widgets.DropDown):
    """It always offers the value that it is given, which a mapping written by hand may have."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__(most_shown=16)
        self.values: list[Any] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.activated.connect(lambda index: self.picked.emit(self.values[index]))

    def offer(self, options: Options, value: Any) -> None:
        options = dict([*options.items()][:_MOST_OPTIONS])
        options.setdefault(value, "Choose…" if value is None else str(value))
        self.values = list(options)
        self.clear()
        self.addItems(list(options.values()))
        self.setCurrentIndex(self.values.index(value))


class Page(Form):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.boxes = session, dict[str, OptionBox]()
        self.form = QFormLayout()
        self.form.setVerticalSpacing(8)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        session.edited.connect(self.refresh)

    def refresh(self) -> None:
        raise NotImplementedError

    def add_row(self, name: str, widget: QWidget) -> None:
        label = widgets.label(name, "muted")
        label.setMinimumWidth(_LABELS)
        self.form.addRow(label, widget)

    def box(self, name: str, take: Callable[[Any], object], tip: str = "") -> OptionBox:
        box = self.boxes[name] = self.field(OptionBox(), name, tip)
        box.picked.connect(take)
        return box

    def add_box(self, name: str, take: Callable[[Any], object], tip: str = "") -> None:
        self.add_row(name, self.box(name, take, tip))

    def offer(self, name: str, options: Options, value: Any, shown: object = True) -> None:
        self.boxes[name].offer(options, value)
        self.form.setRowVisible(self.boxes[name], bool(shown))

    def offer_modes(self, name: str, none: str, when: dict[str, Any], shown: object = True) -> None:
        """Each option is a field and one of its values."""
        modes: dict[Any, str] = {None: none}
        modes |= {it: f"{it[0]} is {text_of(it[1])}" for it in self.session.survey.modes}
        now = next((it for it in modes if it and dict([it]) == when), None)
        self.offer(name, modes, now, shown)
        if when and now is None:  # written by hand, and kept unless another is chosen
            said = " and ".join(f"{path} is {text_of(it)}" for path, it in when.items())
            self.boxes[name].setPlaceholderText(said)
            self.boxes[name].setCurrentIndex(-1)

    def fields(self, paths: Iterable[str], none: str = "") -> dict[str | None, str]:
        """Each path with a value that it has, after `none`."""
        values = self.session.survey.fields
        samples = {path: " ".join(text_of(values.get(path))[:30].split()) for path in paths}
        first: dict[str | None, str] = {None: none} if none else {}
        return first | {path: f"{path}   ({text})" for path, text in samples.items()}

    def add_fields(self, name: str, count: int, take: Callable[[list[str]], object]) -> "Paths":
        paths = Paths([self.field(OptionBox(), f"{name} {it + 1}") for it in range(count)], take)
        self.add_row(name, paths)
        return paths


class Paths(QWidget):
    """Several fields in order. There is always room for one more."""

    def __init__(self, boxes: list[OptionBox], take: Callable[[list[str]], object]) -> None:
        super().__init__()
        self.boxes = boxes
        self.setLayout(row(*boxes))
        for box in boxes:
            box.picked.connect(lambda: take(self._chosen()))

    def _chosen(self) -> list[str]:
        return [*dict.fromkeys(filter(None, (it.values[it.currentIndex()] for it in self.boxes)))]

    def offer(self, paths: list[str], chosen: list[str]) -> None:
        options = {None: "—"} | {it: ".".join(steps(it)[-2:]) for it in paths}  # room is short
        if len(set(options.values())) < len(options):
            options |= {it: it for it in paths}
        for index, box in enumerate(self.boxes):
            box.offer(options, chosen[index] if index < len(chosen) else None)
            box.setVisible(index <= len(chosen) and index < max(len(options) - 1, len(chosen), 1))


class Parts(QWidget):
    """The tabs of a mapping's layers or goals, with buttons for one more and one fewer."""

    def __init__(self, noun: str, add: Callable[[], object], drop: Callable[[], object]) -> None:
        super().__init__()
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName(f"{noun}s")
        self.add = widgets.button(f"Add {noun}", add, "mdi6.plus")
        self.drop = widgets.button("Remove", drop, tip=f"Leave this {noun.lower()} out")
        self.setLayout(row(self.tabs, self.add, self.drop, grow=self.tabs))

    @property
    def index(self) -> int:
        return self.tabs.currentIndex()

    def name(self, titles: list[str]) -> None:
        self.tabs.blockSignals(True)
        while self.tabs.count() > len(titles):
            self.tabs.removeTab(self.tabs.count() - 1)
        for index, title in enumerate(titles):
            if index == self.tabs.count():
                self.tabs.addTab("")
            self.tabs.setTabText(index, widgets.menu_text(title)[-24:])
        self.tabs.blockSignals(False)
