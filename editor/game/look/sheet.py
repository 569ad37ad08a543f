"""A card over the dimmed screen: the pause, a result or a question."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QWidget

from tilewright.editor.game.look.controls import Card, button, centred
from tilewright.editor.game.look.landscape import scatter
from tilewright.editor.ui import art
from tilewright.engine.level import Level

Choice = tuple[str, Callable[[], object]]

_WIDTH = 480
_CONFETTI, _CONFETTI_MS = 44, 2200
_REACTION_SECONDS = 1


class Sheet(QWidget):
    """It keeps the mouse and the keyboard to itself, and never blocks the event loop."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.title = self.text = ""
        self.buttons: dict[str, QPushButton] = {}
        self._card: Card | None = None
        self._escape: QPushButton | None = None
        self._return_to: QWidget | None = None
        self._thrown: Level | None = None
        self._too_soon: Callable[[], bool] = lambda: False
        self._grid = QGridLayout(self)
        self._confetti = QVariantAnimation(
            self, duration=_CONFETTI_MS, startValue=0.0, endValue=1.0
        )
        self._confetti.valueChanged.connect(lambda _: self.update())
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()

    def open(
        self,
        title: str,
        text: str,
        choices: Sequence[Choice],
        *,
        body: QWidget | None = None,
        escape: int = -1,
    ) -> None:
        """Enter takes the first choice, and Esc the one at `escape`."""
        self.dismiss()
        self._return_to = self.window().focusWidget()
        self.title, self.text = title, text
        self.buttons = {
            name: button(name, self._chooser(run), primary=place == 0)
            for place, (name, run) in enumerate(choices)
        }
        buttons = list(self.buttons.values())
        self._escape = buttons[escape]
        self._card = card = Card(centred(title, "title"))
        card.column.setContentsMargins(28, 24, 28, 24)
        card.column.setSpacing(14)
        if body is not None:
            card.column.addWidget(body)
        if text:
            card.column.addWidget(centred(text))
        row = QHBoxLayout()
        for each in buttons:
            row.addWidget(each)
        card.column.addLayout(row)
        self._grid.addWidget(card, 1, 1)
        for edge in (0, 2):
            self._grid.setRowStretch(edge, 1)
            self._grid.setColumnStretch(edge, 1)
        self.setGeometry(self.window().rect())
        self.show()
        self.raise_()
        card.setFixedWidth(max(_WIDTH, card.minimumSizeHint().width()))
        card.show()
        buttons[0].setFocus()

    def dismiss(self) -> None:
        if self._card is None:
            return
        self._confetti.stop()
        card, self._card, self.buttons, self.title, self.text = self._card, None, {}, "", ""
        if self._return_to is not None:
            self._return_to.setFocus()
        self.hide()
        self._grid.removeWidget(card)
        card.hide()
        card.deleteLater()

    def hold_off_space(self, clock: Callable[[], float]) -> None:
        """For a card that cuts into play: a Space that was meant for a piece must not choose."""
        until = clock() + _REACTION_SECONDS
        self._too_soon = lambda: clock() < until
        for each in self.buttons.values():
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space and self._too_soon()

    def celebrate(self, level: Level) -> None:
        """Throw the level's tiles up from behind the card."""
        self._thrown = level
        self._confetti.start()

    def _chooser(self, run: Callable[[], object]) -> Callable[[], None]:
        def choose() -> None:
            self.dismiss()
            run()

        return choose

    def focusNextPrevChild(self, forward: bool) -> bool:
        buttons = list(self.buttons.values())
        here = next((i for i, each in enumerate(buttons) if each is self.focusWidget()), 0)
        if not buttons:
            return super().focusNextPrevChild(forward)
        buttons[(here + (1 if forward else -1)) % len(buttons)].setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._escape and not event.isAutoRepeat():
            self._escape.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(16, 16, 40, 130))
            if self._thrown and self._confetti.state() is QVariantAnimation.State.Running:
                self._paint_confetti(painter, self._thrown, self._confetti.currentValue())

    def _paint_confetti(self, painter: QPainter, level: Level, time: float) -> None:
        icons = [art.piece_icon(level, kind).pixmap(48) for kind in level.kinds]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(min(1.0, 4 * (1 - time)))
        for number in range(_CONFETTI):
            angle, speed = (scatter(number) - 0.5) * 2.4, 1 + 0.9 * scatter(number, 3)
            flown = QPointF(math.sin(angle), -math.cos(angle)) * (speed * time)
            side, icon = 22 + 22 * scatter(number, 5), icons[number % len(icons)]
            painter.resetTransform()
            painter.translate(self.rect().center())
            painter.translate((flown + QPointF(0, 1.5 * time**2)) * self.height())
            painter.rotate(500 * time * math.sin(angle))
            painter.drawPixmap(QRectF(-side / 2, -side / 2, side, side), icon, QRectF(icon.rect()))
