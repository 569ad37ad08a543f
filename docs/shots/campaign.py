"""The pictures of packs.md and campaign.md."""

from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from tilewright.editor.ui import art, widgets
from tilewright.levels import load_pack
from tilewright.levels.bundled import campaign_folder

_ACROSS, _SIDE = 8, 150


def take(studio: Any) -> None:
    bench = studio.bench
    bench.open_path(campaign_folder())
    studio.settle()
    bench.commands.run("pack.campaign")
    studio.settle()
    studio.save("campaign")

    pack, sheet = load_pack(campaign_folder()), QWidget()
    grid = QGridLayout(sheet)
    for index in range(len(pack.entries)):
        level, (row, col) = pack.level(index), divmod(index, _ACROSS)
        grid.addWidget(QLabel(pixmap=art.thumbnail(level, _SIDE)), 2 * row, col)
        grid.addWidget(widgets.label(f"{index + 1}. {level.name}"), 2 * row + 1, col)
    studio.save("campaign-boards", sheet)
