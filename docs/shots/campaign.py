"""The pictures of packs.md and campaign.md."""

from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from tilewright.editor.ui import art, widgets
from tilewright.engine import Game
from tilewright.levels import Pack, load_pack
from tilewright.levels.bundled import campaign_folder, campaigns

_SIDE = 150


def take(studio: Any) -> None:
    bench = studio.bench
    bench.open_path(campaign_folder())
    studio.settle()
    bench.commands.run("pack.campaign")
    studio.settle()
    studio.save("campaign")

    fair, trail = campaigns()
    studio.save("fair-boards", _boards(load_pack(fair.folder), 10))
    studio.save("campaign-boards", _boards(load_pack(trail.folder), 8))


def _boards(pack: Pack, across: int) -> QWidget:
    sheet = QWidget()
    grid = QGridLayout(sheet)
    for index in range(len(pack.entries)):
        level, (row, col) = pack.level(index), divmod(index, across)
        picture = art.thumbnail(level, _SIDE, position=Game(level).position)
        grid.addWidget(QLabel(pixmap=picture), 2 * row, col)
        grid.addWidget(widgets.label(f"{index + 1}. {level.name}"), 2 * row + 1, col)
    return sheet
