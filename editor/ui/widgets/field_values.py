"""The control for one value of a studio's field."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column
from tilewright.editor.ui.widgets.lists import DropDown
from tilewright.engine.level import MAX_FIELD_TEXT, FieldValue, same_value
from tilewright.levels.pack.studio_fields import FieldType, StudioField, field_text


class FieldEditor(QWidget):
    """None stands for the field's default. A value that does not fit is shown with its fault."""

    changed = Signal()  # by the user, to a value that fits

    def __init__(self, field: StudioField) -> None:
        super().__init__()
        self.field = field
        self._value: FieldValue | None = None
        default = field.default
        self._unset = (
            "Not set" if default is None else f"{widgets.plain(field_text(default))} (default)"
        )
        self.control: QCheckBox | QComboBox | QLineEdit
        if field.type is FieldType.FLAG:
            self.control = QCheckBox()
            self.control.clicked.connect(self._take)
        elif field.type is FieldType.CHOICE:
            self.control = DropDown()
            self.control.activated.connect(self._chosen)
        else:
            self.control = QLineEdit()
            self.control.textEdited.connect(self._typed)
        self.control.setAccessibleName(field.name)
        self.control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.control.setMinimumWidth(80)
        self._note = widgets.label(role="error", wrap=True)
        self._note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        lines = column(self.control, self._note)
        lines.setSpacing(2)
        self.setLayout(lines)
        self.setFocusProxy(self.control)
        self.set_value(None)

    @property
    def fault(self) -> str:
        """What is wrong with what it shows. After a slip, `value` is the last good one."""
        return self._note.text()

    def value(self) -> FieldValue | None:
        return self._value

    def set_value(self, value: FieldValue | None) -> None:
        fault = "" if value is None else self.field.fault(value)
        # Somebody may be typing it: "1." on the way to "1.5".
        if not (self.control.hasFocus() and same_value(value, self._value) and not self.fault):
            self._show(value, bool(fault))
        self._settle(value, fault)

    def _show(self, value: FieldValue | None, misfit: bool) -> None:
        control, default = self.control, self.field.default
        if isinstance(control, QCheckBox):
            control.setChecked((default if value is None else value) is True)
        elif isinstance(control, QComboBox):
            control.clear()
            control.addItem(self._unset)
            control.addItems([*self.field.choices, *[field_text(value)] * misfit])
            if misfit:
                control.setCurrentIndex(control.count() - 1)
            elif value is not None:
                control.setCurrentIndex(1 + self.field.choices.index(str(value)))
        else:
            control.setMaxLength(MAX_FIELD_TEXT + 1)  # so that too long a text is told, not cut
            control.setText(field_text(value))
            control.setCursorPosition(0)

    def _settle(self, value: FieldValue | None, fault: str) -> None:
        self._value = value
        self._note.setText(fault)
        self._note.setVisible(bool(fault))
        if isinstance(self.control, QLineEdit):
            self.control.setPlaceholderText("Empty" if value == "" else self._unset)
            widgets.set_role(self.control, "error" if fault else None)
        elif isinstance(self.control, QCheckBox):
            self.control.setText("(default)" if value is None else "")

    def _take(self, value: FieldValue | None) -> None:
        self._settle(value, "")
        self.changed.emit()

    def _chosen(self, index: int) -> None:
        if index <= len(self.field.choices):  # past them is the value that did not fit
            value = self.field.choices[index - 1] if index else None
            self._show(value, misfit=False)
            self._take(value)

    def _typed(self, text: str) -> None:
        is_text = self.field.type is FieldType.TEXT
        if not (text if is_text else text.strip()):
            self._take("" if is_text and self.field.default else None)
            return
        try:
            value = self.field.read(text)
        except ValueError as slip:
            self._settle(self._value, str(slip))
        else:
            self._take(value)
