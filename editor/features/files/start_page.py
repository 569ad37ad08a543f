"""The first thing in the window: templates, examples, recent files, and work to recover."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListWidgetItem,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tilewright import engine  # its Game brings in Numba, so that waits until it is used
from tilewright.editor.features.files.file_commands import new_level
from tilewright.editor.features.files.recovery.offer import RecoveryOffer
from tilewright.editor.features.files.templates import templates
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets import layouts
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.levels import level_file
from tilewright.levels.bundled import Campaign, campaigns, example_files
from tilewright.levels.pack import load_pack
from tilewright.solver.wording import counted

_PICTURE, _BADGE, _CARD, _WIDE_CARD = 88, 26, 112, 158
_SIDE_WIDTH = 230
_WIDEST_ROW = 7 * (_CARD + 2) + 2
_BUTTONS = {
    "file.new": "New Level",
    "pack.new": "New Pack…",
    "file.import_folder": "Import Your Levels…",
    "file.open": "Open…",
    "pack.open": "Open Pack…",
}


class _Card(QToolButton):
    def __init__(
        self, title: str, level: Level, run: Callable[[], object], width: int = _CARD
    ) -> None:
        super().__init__()
        self._level = level
        self._position: Position | None = None
        fitted = widgets.fitted(self.fontMetrics(), title, width - 8)
        self.setText(widgets.menu_text(fitted))
        self.setAccessibleName(title)
        self.setToolTip(widgets.plain_tip(f"{title}\n{level.notes}".strip()))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setIconSize(QSize(_PICTURE, _PICTURE))
        self.setFixedWidth(width)
        self.clicked.connect(lambda: run())
        theme.changed().connect(self._draw)
        self._draw()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._draw()
        return super().event(event)

    def deal(self) -> None:
        """Needs the rules to be ready."""
        self._position = engine.Game(self._level).position
        self._draw()

    def _draw(self) -> None:
        """The board, with what it asks for along its foot."""
        ratio = self.devicePixelRatio()
        picture = QPixmap(
            art.thumbnail(self._level, _PICTURE, ratio=ratio, position=self._position)
        )
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.colours().border))
            painter.setBrush(QColor(theme.colours().field))
            for place, objective in enumerate(reversed(self._level.objectives[:3]), 1):
                badge = QRect(_PICTURE - place * _BADGE - 1, _PICTURE - _BADGE - 1, _BADGE, _BADGE)
                painter.drawEllipse(badge)
                art.objective_icon(self._level, objective).paint(
                    painter, badge.adjusted(4, 4, -4, -4)
                )
        self.setIcon(picture)


class _Gallery(QWidget):
    """Cards in as many columns as fit. Only the first row shows, until the rest is asked for."""

    def __init__(self, title: str, cards: list[_Card]) -> None:
        super().__init__()
        self._cards, self._room, self._whole = cards, _WIDEST_ROW, False
        self._more = widgets.button(f"Show all {len(cards)}", self._show_all)
        self._more.setFlat(True)
        self._grid = QGridLayout()
        self._grid.setSpacing(2)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        heading = layouts.row(widgets.label(title, "heading"), self._more, None)
        self.setLayout(lines := layouts.column(heading, self._grid))
        lines.setContentsMargins(0, 0, 0, 24)
        self.fit(self._room)

    def fit(self, room: int) -> None:
        self._room, columns = room, max(2, room // (self._cards[0].width() + 2))
        for index, card in enumerate(self._cards):
            self._grid.addWidget(card, *divmod(index, columns))
            card.setVisible(self._whole or index < columns)
        self._more.setVisible(not self._whole and len(self._cards) > columns)

    def _show_all(self) -> None:
        self._whole = True
        self.fit(self._room)


class StartPage(QScrollArea):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.setAccessibleName("Start")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.recent = widgets.List()
        self.recent.setAccessibleName("Recent levels and packs")
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self._no_recent = widgets.label(
            "Levels and packs that you open appear here.", "muted", True
        )
        self._galleries: list[_Gallery] = []
        body = QWidget()
        row = QHBoxLayout(body)
        row.setContentsMargins(20, 48, 12, 12)
        row.addStretch()
        row.addWidget(self._side())
        row.addSpacing(32)
        row.addLayout(self._main())
        row.addStretch()
        self.setWidget(body)
        bench.pack_changed.connect(self._list_recent)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list_recent()

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._bench.opening.recent:
            icon = "mdi6.file-outline" if path.suffix == ".json" else "mdi6.folder-outline"
            item = QListWidgetItem(theme.icon(icon, "muted"), path.name, self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
            item.setToolTip(widgets.plain_tip(str(path)))
        self.recent.setVisible(self.recent.count() > 0)
        self._no_recent.setVisible(self.recent.count() == 0)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            for gallery in self._galleries:
                gallery.fit(min(self.width() - _SIDE_WIDTH - 80, _WIDEST_ROW))
        return super().viewportEvent(event)

    def _side(self) -> QWidget:
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        mark, heading = QLabel(), QHBoxLayout()
        mark.setPixmap(QApplication.windowIcon().pixmap(36))
        heading.addWidget(mark)
        heading.addWidget(widgets.label("Tilewright", "title"), 1)
        column.addLayout(heading)
        column.addWidget(
            widgets.label(
                "Plays your game's levels, and says how hard players will find them.", "muted", True
            )
        )
        column.addSpacing(10)
        for command_id, text in _BUTTONS.items():
            action = self._bench.commands[command_id]
            button = QPushButton(text, autoDefault=True)
            button.setToolTip(action.toolTip())
            button.clicked.connect(action.trigger)
            column.addWidget(button)
            if command_id == "file.new":
                widgets.set_role(button, "primary")
                self.setFocusProxy(button)
        column.addSpacing(14)
        column.addWidget(widgets.label("Recent", "heading"))
        column.addWidget(self._no_recent)
        column.addWidget(self.recent, 100)
        column.addStretch(1)
        return side

    def _main(self) -> QVBoxLayout:
        bench, column = self._bench, QVBoxLayout()
        column.addWidget(RecoveryOffer(bench))
        starts = [
            _Card(t, level, partial(new_level, bench, level)) for t, level in templates().items()
        ]
        examples = [self._example(path) for path in example_files()]
        for title, cards in (
            ("Start from a template", starts),
            ("Open a campaign", [self._campaign(each) for each in campaigns()]),
            ("Open an example", examples),
        ):
            self._galleries.append(_Gallery(title, cards))
            column.addWidget(self._galleries[-1])
        column.addStretch()
        return column

    def _campaign(self, campaign: Campaign) -> _Card:
        pack = load_pack(campaign.folder)
        last = pack.level(len(pack.entries) - 1)
        cover = replace(last, notes=counted(len(pack.entries), "level"), objectives=())
        run = partial(self._bench.open_path, campaign.folder)
        card, rules = _Card(campaign.name, cover, run, _WIDE_CARD), self._bench.jobs.engine
        rules.became_ready.connect(card.deal)
        if rules.ready:
            card.deal()
        return card

    def _example(self, path: Path) -> _Card:
        level = level_file.load(path)
        return _Card(level.name, level, partial(self._bench.open_path, path), _WIDE_CARD)

    def _open_recent(self, item: QListWidgetItem) -> None:
        self._bench.open_path(Path(item.data(Qt.ItemDataRole.UserRole)))
