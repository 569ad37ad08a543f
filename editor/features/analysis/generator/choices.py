"""The list in which a designer ticks what generated levels may hold, and ask for."""

from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from tilewright.editor.ui import art, widgets
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.editor.ui.widgets.picker import answers
from tilewright.engine import classic
from tilewright.engine.level import DEALT, HOLE, Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.sentences import explain
from tilewright.solver import wording
from tilewright.solver.generator import recipe
from tilewright.solver.generator.recipe import OUTLINE, Aim, Recipe

PLACE, ASK = 1, 2  # columns
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class _Row(NamedTuple):
    name: str
    icon: QIcon
    tip: str
    element: str | None = None  # to place
    aim: Aim | None = None


def _rows(rulebook: Rulebook) -> list[_Row]:
    """A studio's own elements come before the classic ones."""
    level = Level((DEALT,), rulebook=rulebook)
    counts = (
        (recipe.COLLECT, "Tiles", "Collect tiles of a few kinds.", art.piece_icon(level, "R")),
        (recipe.SCORE, "Score", "Reach a score.", None),
        (recipe.CHARGES, "Charges", "Earn charges.", None),
    )
    rows = [_Row("Holes", art.piece_icon(level, HOLE), "Cut the board to an outline.", OUTLINE)]
    rows += [
        _Row(name, icon or art.objective_icon(level, aim.objective(1)), tip, aim=aim)
        for aim, name, tip, icon in counts
        if aim in recipe.counts_in(rulebook)
    ]
    return rows + [
        _Row(
            wording.capitalised(it.called()),
            art.element_icon(it),
            explain(it, rulebook),
            it.id if recipe.stands_alone(it) else None,
            Aim.at(it) if it.measures else None,
        )
        for it in sorted(recipe.drawable(rulebook), key=lambda it: it.id in classic.BY_ID)
    ]


class Choices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rulebook = CLASSIC
        self._items: dict[str | Aim, tuple[QTreeWidgetItem, int]] = {}
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the elements")
        self.tree = widgets.Tree()
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName("Elements and objectives to choose from")
        self.tree.setHeaderLabels(["Choose from", "Place", "Objective"])
        self.tree.headerItem().setToolTip(PLACE, "It may stand on a board as an obstacle.")
        self.tree.headerItem().setToolTip(ASK, "A level may ask for it, which also places it.")
        self.tree.setIconSize(QSize(22, 22))
        self.tree.setSelectionBehavior(QTreeWidget.SelectionBehavior.SelectItems)
        self.tree.setMinimumHeight(150)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.all = widgets.button("All", lambda: self._tick_shown(_TICKED))
        self.none = widgets.button("None", lambda: self._tick_shown(_UNTICKED))
        self.all.setToolTip("Tick every row that is listed.")
        self.none.setToolTip("Untick every row that is listed.")
        self.setLayout(column(row(self.search, self.all, self.none, grow=self.search), self.tree))
        self.search.textChanged.connect(self._filter)

    def offer(self, rulebook: Rulebook) -> None:
        """What was offered before keeps its tick, and the rest start as usual."""
        changed, self.rulebook = rulebook != self.rulebook, rulebook
        if self._items and not changed:
            return
        usual = Recipe.usual(rulebook)
        ticked = (usual.elements | usual.aims).difference(self._items) | self._ticked()
        self._items = {}
        self.tree.clear()
        for each in _rows(rulebook):
            item = QTreeWidgetItem(self.tree, [each.name])
            item.setIcon(0, each.icon)
            item.setToolTip(0, widgets.plain_tip(f"{each.name}\n{each.tip}"))
            for key, section in ((each.element, PLACE), (each.aim, ASK)):
                if key is not None:
                    item.setCheckState(section, _TICKED if key in ticked else _UNTICKED)
                    said = f"{each.name}: {self.tree.headerItem().text(section).lower()}"
                    item.setData(section, Qt.ItemDataRole.AccessibleTextRole, said)
                    self._items[key] = item, section
        self._filter()

    def elements(self) -> frozenset[str]:
        return frozenset(key for key in self._ticked() if isinstance(key, str))

    def aims(self) -> frozenset[Aim]:
        return frozenset(key for key in self._ticked() if isinstance(key, Aim))

    def _ticked(self) -> set[str | Aim]:
        return {key for key, (item, at) in self._items.items() if item.checkState(at) is _TICKED}

    def _tick_shown(self, state: Qt.CheckState) -> None:
        for item, section in self._items.values():
            if not item.isHidden():
                item.setCheckState(section, state)

    def _filter(self) -> None:
        for item, _ in self._items.values():
            item.setHidden(not answers(self.search.text(), item.text(0)))
