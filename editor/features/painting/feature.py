"""Plugs painting into the workbench."""

from functools import partial

from tilewright.editor.features.painting.commands.board import BoardCommands
from tilewright.editor.features.painting.commands.clipboard import ClipboardCommands
from tilewright.editor.features.painting.commands.kit import KitCommands
from tilewright.editor.features.painting.panels.palette import Palette
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.frame.workbench import Page, Panel, Place, Workbench


def install(bench: Workbench) -> None:
    painting = bench.service(Painting)
    KitCommands(painting)
    ClipboardCommands(painting)
    BoardCommands(painting)
    bench.tabs.set_page_factory(Page.PAINT, painting.build_page)
    palette = partial(Palette, bench, painting.hand)
    bench.panels.add(Panel("palette", "Palette", palette, Place.LEFT_BOTTOM, Page.PAINT))
