"""The picture, the name and the sentence above a form."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel

from tilewright.editor.features.elements.form.pictures import Slot
from tilewright.editor.features.elements.form.sheet import Sheet, Text
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column, row


class Heading(Sheet):
    def __init__(self) -> None:
        super().__init__()
        self.picture = Slot("Picture", 64)
        self.picture.setToolTip("Click to choose a PNG or SVG of your own, or drop one here.")
        self.name = self.field(Text(), "Name")
        widgets.set_role(self.name, "title")
        self._icon, self._title = QLabel(), widgets.label(role="title")
        self.sentence = widgets.label(wrap=True)
        self.sentence.setAccessibleName("What it does")
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Or the form would jump under the pointer as the sentence grows.
        self.sentence.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        words = column(self.name, self._title, self.sentence)
        words.setSpacing(4)
        line = row(column(self.picture, self._icon, None), words, grow=words)
        line.setSpacing(12)
        self.cards.insertLayout(0, line)

    def show_thing(self, icon: QIcon, name: str, usual: str, sentence: str, *, fixed: bool) -> None:
        """A `fixed` one cannot be given a name or a picture."""
        for own, stand_in in ((self.picture, self._icon), (self.name, self._title)):
            own.setVisible(not fixed)
            stand_in.setVisible(fixed)
        self.picture.setIcon(icon)
        self._icon.setPixmap(icon.pixmap(48))
        self._title.setText(usual)
        emptied = self.name.hasFocus() and not self.name.text()  # to be typed anew
        self.name.show_text(name or ("" if emptied else usual), usual)
        self.sentence.setText(sentence)
