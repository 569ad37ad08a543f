"""Games side by side: what each shape earns in each, and what that hits."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.diagrams import effect_icon, shape_icon
from tilewright.editor.ui.widgets.layouts import column
from tilewright.editor.ui.widgets.lists import List
from tilewright.engine.charge import WIDER, Aim, Shape
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art import piece_svg
from tilewright.resources.sentences import SHAPE_NAMES, explain_game, preset_name
from tilewright.solver.wording import capitalised, counted

_SHAPES = Shape.FOUR, Shape.CROSS, Shape.FIVE, Shape.SQUARE
_ROW, _PICTURE, _NAME, _COLUMN = 72, 42, 170, 140
_Align = Qt.AlignmentFlag


class ShapeChart(QWidget):
    """The shapes, and under them what they earn in a rulebook, if it is given one."""

    def __init__(self, indent: int = 0) -> None:
        super().__init__()
        self._rulebook: Rulebook | None = None
        self._indent = indent
        self.setAccessibleName("What each shape earns, and what that hits")
        self.setFixedHeight(_ROW)

    def show_rulebook(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self.setFixedHeight(2 * _ROW)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = QRect(self._indent, 0, self.width() - self._indent, _ROW)
        with QPainter(self) as painter:
            for shape, room in zip(_SHAPES, _columns(line), strict=True):
                _paint_cell(painter, room, [shape_icon(shape)], capitalised(SHAPE_NAMES[shape]))
            if self._rulebook is not None:
                _paint_rewards(painter, line.translated(0, _ROW), self._rulebook)


class _Rows(QStyledItemDelegate):
    def __init__(self, view: QListWidget, games: Sequence[Rulebook]) -> None:
        super().__init__(view)
        self._view, self._games = view, games

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(0, _ROW)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        game, colours, line = self._games[index.row()], theme.colours(), option.rect
        painter.save()
        if index == self._view.currentIndex():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QColor(colours.selection))
            painter.drawRoundedRect(line.adjusted(1, 1, -1, -1), 6, 6)
        _paint_rewards(painter, line.adjusted(_NAME, 0, 0, 0), game)
        half = QRect(line.x() + 14, line.y(), _NAME - 14, _ROW // 2)
        painter.setPen(QColor(colours.muted))
        pairs = counted(len(game.pairs), "pair") if game.pairs else "No pairs"
        painter.drawText(half.translated(0, _ROW // 2 + 2), _Align.AlignTop, pairs)
        bold = painter.font()
        bold.setBold(True)
        painter.setFont(bold)
        painter.setPen(QColor(colours.text))
        painter.drawText(half, _Align.AlignBottom, preset_name(game))
        painter.restore()


class GameChoice(QDialog):
    def __init__(self, parent: QWidget, title: str, text: str, verb: str, current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._offered = list(PRESETS.values())
        self.games = List()
        self.games.setAccessibleName("Games")
        self.games.setItemDelegate(_Rows(self.games, self._offered))
        self.games.addItems([preset_name(each) for each in self._offered])
        self.games.setMinimumSize(_NAME + len(_SHAPES) * _COLUMN, len(PRESETS) * _ROW + 6)
        self.games.itemDoubleClicked.connect(self.accept)
        self.sentence = widgets.label(wrap=True)
        self.sentence.setAlignment(_Align.AlignTop)
        self.sentence.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        asked = widgets.label(text, wrap=True)
        self.setLayout(
            lines := column(asked, ShapeChart(_NAME), self.games, self.sentence, buttons)
        )
        lines.setContentsMargins(14, 12, 14, 12)
        self.games.currentRowChanged.connect(self._describe)
        self.games.setCurrentRow(list(PRESETS).index(current))

    @property
    def chosen(self) -> Rulebook:
        return self._offered[self.games.currentRow()]

    def ask(self) -> Rulebook | None:
        try:
            return self.chosen if self.exec() else None
        finally:
            self.deleteLater()

    def _describe(self) -> None:
        self.sentence.setText(explain_game(self.chosen))


def _columns(line: QRect) -> list[QRect]:
    width = line.width() // len(_SHAPES)
    return [QRect(line.x() + n * width, line.y(), width, _ROW) for n in range(len(_SHAPES))]


def _paint_rewards(painter: QPainter, line: QRect, rulebook: Rulebook) -> None:
    for shape, room in zip(_SHAPES, _columns(line), strict=True):
        fitting = shape, *WIDER.get(shape, ())
        reward = next((each for each in rulebook.shapes if each.shape in fitting), None)
        if reward is not None and reward.earns is not None:
            # The shapes are drawn along a row.
            earned = rulebook.with_twin(reward.earns)[-1 if reward.aim is Aim.ACROSS else 0]
            effect = rulebook.charges[earned].effect
            piece = art.svg_icon(piece_svg("R", charge=earned, rulebook=rulebook))
            name = capitalised(rulebook.family_name(reward.earns)) + ", twice" * effect.again
            _paint_cell(painter, room, [piece, effect_icon(effect)], name)
        else:
            matches = reward is not None or shape is not Shape.SQUARE
            painter.setPen(QColor(theme.colours().muted))
            painter.drawText(room, _Align.AlignCenter, "Nothing" if matches else "No match")


def _paint_cell(painter: QPainter, room: QRect, icons: Sequence[QIcon], words: str) -> None:
    step = _PICTURE + 4
    left = room.center().x() - len(icons) * step // 2 + 2
    for index, icon in enumerate(icons):
        icon.paint(painter, left + index * step, room.y() + 6, _PICTURE, _PICTURE)
    painter.setPen(QColor(theme.colours().text))
    words = widgets.fitted(painter.fontMetrics(), words, room.width())
    painter.drawText(room.adjusted(0, 0, 0, -5), _Align.AlignHCenter | _Align.AlignBottom, words)
