"""Plugs painting into the workbench."""

from functools import partial

from tilewright.editor.painting.commands.board import BoardCommands
from tilewright.editor.painting.commands.clipboard import ClipboardCommands
from tilewright.editor.painting.commands.kit import KitCommands
from tilewright.editor.painting.page.page import PaintPage
from tilewright.editor.painting.panels.palette import Palette
from tilewright.editor.painting.service import Painting
from tilewright.editor.workbench import Page, Panel, Place, Workbench


def install(bench: Workbench) -> None:
    painting = Painting(bench)
    bench.provide(painting)
    KitCommands(painting)
    ClipboardCommands(painting)
    BoardCommands(painting)
    bench.tabs.set_page_factory(Page.PAINT, partial(PaintPage, bench, painting.hand))
    palette = partial(Palette, bench, painting.hand)
    bench.panels.add(Panel("palette", "Palette", palette, Place.LEFT_BOTTOM, Page.PAINT))
