"""The title screen, with a card for each mode."""

from functools import partial
from itertools import cycle

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from tilewright.editor.game.dress import dressed_rules
from tilewright.editor.game.host import Host
from tilewright.editor.game.look.controls import Picture, button, centred
from tilewright.editor.game.progress import PACK_MODES, Progress
from tilewright.editor.ui import widgets
from tilewright.editor.ui.scoreboard.words import MODE_NAMES
from tilewright.engine.daily import utc_day
from tilewright.engine.level import DEALT, MAX_KINDS, Charge
from tilewright.engine.mode import TIMED_SECONDS, Mode
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.bundled import campaign_in, campaigns
from tilewright.resources.art import piece_svg

_LONGEST_TITLE = 36
_EMBLEMS = {
    Mode.CAMPAIGN: ("R", None, "Level by level, along the map"),
    Mode.ENDLESS: ("P", Charge.PRISM, "Win moves back, and keep going"),
    Mode.TIMED: ("O", Charge.ROW_BEAM, f"{TIMED_SECONDS} seconds against the clock"),
    Mode.DAILY: ("Y", Charge.BURST, "The same board for everybody"),
    Mode.RELAXED: ("G", None, "No limits, and no way to lose"),
}


class ModeCard(QPushButton):
    def __init__(self, mode: Mode) -> None:
        super().__init__()
        kind, charge, blurb = _EMBLEMS[mode]
        self.emblem = Picture(piece_svg(kind, charge=charge), 84)
        self.standing = centred(role="good")
        self.setAccessibleName(MODE_NAMES[mode])
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaximumWidth(200)
        self.setFixedHeight(256)
        widgets.set_role(self, "mode")
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 18, 10, 16)
        column.addWidget(self.emblem, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addWidget(centred(MODE_NAMES[mode], "heading"))
        column.addWidget(centred(blurb, "muted"))
        column.addStretch()
        column.addWidget(self.standing)


class HomeScreen(QWidget):
    mode_chosen = Signal(object)
    guide_wanted = Signal()
    settings_wanted = Signal()
    pack_wanted = Signal()
    campaign_wanted = Signal(object)  # its folder

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.cards = {mode: ModeCard(mode) for mode in Mode}
        self.pack_name = centred(role="heading")
        self.guide = button("How to play", self.guide_wanted.emit, "mdi6.help-circle-outline")
        self.settings = button("Settings", self.settings_wanted.emit, "mdi6.cog-outline")
        self.other_pack = button("Other pack", self.pack_wanted.emit, "mdi6.folder-outline")
        self.campaigns = {
            each: button(
                each.name, partial(self.campaign_wanted.emit, each.folder), "mdi6.map-outline"
            )
            for each in campaigns()
        }
        self.title = centred()
        self._tiles = [Picture(piece_svg(DEALT), 38) for _ in range(MAX_KINDS)]

        column = QVBoxLayout(self)
        column.setContentsMargins(24, 16, 24, 16)
        column.addStretch(2)
        column.addLayout(_row(list(self._tiles), 4))
        column.addWidget(self.title)
        column.addWidget(self.pack_name)
        column.addStretch(1)
        column.addLayout(_row(list(self.cards.values()), 14, grow=20))
        column.addSpacing(18)
        others = [*self.campaigns.values(), self.other_pack]
        column.addLayout(_row([self.guide, self.settings, *others], 12))
        column.addStretch(4)
        for mode, card in self.cards.items():
            card.clicked.connect(partial(self._choose, mode))
        self.setFocusProxy(self.cards[Mode.CAMPAIGN])

    def refresh(self) -> None:
        rulebook, kinds = self._host.rulebook, self._host.kinds
        self.title.setText(title := rulebook.name[:_LONGEST_TITLE] or "Tilewright")
        size = 64 if len(title) <= _LONGEST_TITLE // 2 else 32
        self.title.setStyleSheet(f"font-size: {size}px; font-weight: 900")
        self.pack_name.setText(self._host.pack.name[:80])
        playing = campaign_in(self._host.pack.folder)
        for campaign, offer in self.campaigns.items():
            # A studio's game shows none of ours.
            offer.setVisible(playing not in (None, campaign))
        for picture, kind in zip(self._tiles, cycle(kinds)):
            picture.show_svg(piece_svg(kind, rulebook=rulebook))
        classic = dressed_rules(CLASSIC, rulebook)  # which the other modes play by
        for (mode, card), spare in zip(self.cards.items(), cycle(kinds)):
            kind, charge, _ = _EMBLEMS[mode]
            own = mode in PACK_MODES
            kind = spare if own and kind not in kinds else kind
            svg = piece_svg(kind, charge=charge, rulebook=rulebook if own else classic)
            card.emblem.show_svg(svg)
            card.standing.setText(standing := self._standing(mode))
            card.setAccessibleDescription(standing)

    def _choose(self, mode: Mode) -> None:
        self.setFocusProxy(self.cards[mode])
        self.mode_chosen.emit(mode)

    def _standing(self, mode: Mode) -> str:
        host = self._host
        if mode in PACK_MODES:
            progress = Progress(host.pack, mode, host.saves)
            if progress.running is not None:
                return f"Continue level {progress.running + 1:,}"
            return f"{progress.done:,} of {len(progress):,} done"
        if (run := host.saves.run(mode)) is not None and (run.route or mode is Mode.DAILY):
            return f"Continue at {run.score:,}"
        records = host.saves.records()
        if mode is Mode.DAILY:
            today = records.daily.get(utc_day(host.world.now()))
            return f"Today: {today.met} of {today.objectives} met" if today else "New today"
        return f"Best {records.best[mode]:,}" if mode in records.best else "No best yet"


def _row(items: list[QWidget], spacing: int, grow: int = 0) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(spacing)
    row.addStretch(1)
    for item in items:
        row.addWidget(item, grow)
    row.addStretch(1)
    return row
