"""The templates from which a new element starts."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from tilewright import engine
from tilewright.editor.features.elements.icons import element_icon
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.editor.ui.widgets.picker import answers
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.catalogue import Template, catalogue, templates
from tilewright.resources.sentences import explain, listed, trade_words

_TILE = QSize(108, 92)
_EXAMPLE = 228
_NOTHING = "From nothing"


class Gallery(QDialog):
    def __init__(self, parent: QWidget, rulebook: Rulebook, *, can_deal: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("New Element")
        self._rulebook, self._can_deal = rulebook, can_deal
        # Those that the rulebook has already come last.
        offered = sorted(templates(), key=lambda each: each.elements[0].id in rulebook)
        self._offered: list[Template | None] = [None, *offered]
        self.search = QLineEdit(placeholderText="Search, such as “beam”", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the templates")
        self.search.textChanged.connect(self._filter)
        self.tiles = self._tiles()
        self._name, self._example = widgets.label(role="title"), QLabel()
        self.sentence, self._note = widgets.label(wrap=True), widgets.label(role="muted", wrap=True)
        about = column(self._name, self._example, self.sentence, self._note, None)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add = buttons.addButton("Add", QDialogButtonBox.ButtonRole.AcceptRole)
        self.add.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        choice = column(self.search, self.tiles)
        body = row(choice, holder(about, card=True, width=_EXAMPLE + 26), grow=choice)
        self.setLayout(lines := column(body, buttons))
        lines.setContentsMargins(12, 12, 12, 12)
        self.resize(5 * _TILE.width() + _EXAMPLE + 84, 5 * _TILE.height() + 104)
        self.tiles.currentRowChanged.connect(self._describe)
        self.tiles.setCurrentRow(0)

    @property
    def chosen(self) -> Template | None:
        """None is from nothing."""
        return self._offered[self.tiles.currentRow()]

    def _tiles(self) -> QListWidget:
        tiles = widgets.List()
        tiles.setViewMode(QListWidget.ViewMode.IconMode)
        tiles.setWordWrap(True)
        tiles.setAccessibleName("Templates")
        tiles.setMovement(QListWidget.Movement.Static)
        tiles.setResizeMode(QListWidget.ResizeMode.Adjust)
        tiles.setIconSize(QSize(52, 52))
        tiles.setGridSize(_TILE)
        tiles.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        tiles.itemDoubleClicked.connect(self.accept)
        for each in self._offered:
            icon = element_icon(each.elements[0]) if each else theme.icon("mdi6.plus", "accent")
            item = QListWidgetItem(icon, each.name if each else _NOTHING, tiles)
            item.setSizeHint(_TILE - QSize(4, 4))
            item.setToolTip(widgets.plain_tip(_sentence(each)))
        return tiles

    def _filter(self, text: str) -> None:
        shown = []
        for index, each in enumerate(self._offered):
            about = f"{_sentence(each)} {trade_words(each.elements[0]) if each else ''}"
            shown += [index] * answers(text, self.tiles.item(index).text(), about)
            self.tiles.setRowHidden(index, index not in shown)
        places = {i: self.tiles.item(i).text().casefold().find(text.casefold()) for i in shown}
        self.tiles.setCurrentRow(min(shown, key=lambda i: (places[i] < 0, places[i]), default=0))
        self.add.setEnabled(bool(shown))

    def _describe(self) -> None:
        template = self.chosen
        self._name.setText(template.name if template else _NOTHING)
        self.sentence.setText(_sentence(template))
        self._example.setVisible(template is not None)
        notes = []
        if template is not None:
            level, ratio = template.example, self.devicePixelRatioF()
            dealt = engine.Game(level).position if self._can_deal else None
            self._example.setPixmap(art.thumbnail(level, _EXAMPLE, ratio=ratio, position=dealt))
            first, *others = template.elements
            notes += ["You have it already, so this adds a copy."] * (first.id in self._rulebook)
            if brought := [each.called() for each in others if each.id not in self._rulebook]:
                notes.append(f"It comes with: {listed(brought)}.")
        self._note.setText(" ".join(notes))


def _sentence(template: Template | None) -> str:
    if template is None:
        return "A plain block, to make your own. Any template can be changed as freely."
    return explain(template.elements[0], catalogue())
