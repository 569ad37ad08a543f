"""The File menu's import and export commands, and files dropped on the window."""

from functools import cache, partial
from typing import TYPE_CHECKING

from tilewright.editor.features.transfer.drops import accept_drops
from tilewright.editor.frame.workbench import Command, Menu, Needs, Workbench
from tilewright.engine.level import Level

if TYPE_CHECKING:
    from tilewright.editor.features.transfer.adopting import Adopting
    from tilewright.editor.features.transfer.exporting import Exporting
    from tilewright.editor.features.transfer.importing import Importing


def install(bench: Workbench) -> None:
    @cache
    def importing() -> "Importing":
        from tilewright.editor.features.transfer.importing import Importing

        return Importing(bench)

    @cache
    def exporting() -> "Exporting":
        from tilewright.editor.features.transfer.exporting import Exporting

        return Exporting(bench)

    @cache
    def adopting() -> "Adopting":
        from tilewright.editor.features.transfer.adopting import Adopting

        return Adopting(bench)

    def offer_for_level() -> None:
        if bench.document is not None and bench.document.level.foreign:
            adopting().offer(bench.document)

    def watch_pack() -> None:
        if (pack := bench.pack) is not None:
            pack.level_changed.connect(offer_for_pack)

    def offer_for_pack(row: int) -> None:
        pack = bench.pack
        level = pack.peek(row) if pack is not None and row < len(pack) else None
        if pack is not None and isinstance(level, Level) and level.foreign:
            adopting().offer_for_pack(pack, level)

    command = partial(Command, menu=Menu.FILE, section="transfer")
    for one in (
        command(
            "file.import",
            "&Import…",
            lambda: importing().choose_files(),
            tip="Make levels from a kit's files, Tiled maps, spreadsheets or text.",
            shortcut="Ctrl+I",
            icon="mdi6.file-import-outline",
        ),
        command(
            "file.import_folder",
            "Import &Folder…",
            lambda: importing().choose_folder(),
            tip="Make a pack from a folder of a game's levels.",
            shortcut="Ctrl+Shift+I",
        ),
        command(
            "file.paste_level",
            "&Paste as New Level",
            lambda: importing().paste(),
            tip="Make a level from a board copied as text or from a spreadsheet.",
            shortcut="Ctrl+Alt+V",
        ),
        command(
            "file.export_level",
            "Export &Level As…",
            lambda: exporting().level(),
            tip="Write this level for a kit or for Tiled.",
            shortcut="Ctrl+Alt+E",
            icon="mdi6.file-export-outline",
            needs=Needs.LEVEL,
        ),
        command(
            "file.export_levels",
            "Export All Le&vels As…",
            lambda: exporting().pack(),
            tip="Write every level of the pack for a kit or for Tiled.",
            needs=Needs.PACK,
        ),
        command(
            "file.adopt",
            "Move to a Kit's Preset…",
            lambda: adopting().ask(),
            tip="Let this level, or its whole pack, play and count as a kit does.",
            enabled=lambda: bench.document is not None or bench.pack is not None,
        ),
    ):
        bench.commands.add(one)
    bench.document_changed.connect(offer_for_level)
    bench.pack_changed.connect(watch_pack)
    bench.add_opener(lambda path: importing().open_foreign(path))
    accept_drops(bench.window, lambda paths: importing().dropped(paths))
