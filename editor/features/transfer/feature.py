"""The File menu's import and export commands, and files dropped on the window."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.editor.features.transfer.drops import accept_drops
from tilewright.editor.frame.workbench import Command, Menu, Needs, Workbench
from tilewright.engine.level import Level
from tilewright.levels.on_save import SETTING

if TYPE_CHECKING:
    from tilewright.editor.features.transfer.adopting import Adopting
    from tilewright.editor.features.transfer.exporting import Exporting
    from tilewright.editor.features.transfer.importing import Importing
    from tilewright.editor.features.transfer.studio_files import StudioFiles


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

    @cache
    def studio_files() -> "StudioFiles":
        from tilewright.editor.features.transfer.studio_files import StudioFiles

        return StudioFiles(bench)

    def after_save(path: Path) -> None:
        if (path.parent / SETTING).is_file():
            studio_files().write(path)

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
    own = partial(command, submenu="&Your Own Format")
    for one in (
        command(
            "file.import",
            "&Import…",
            lambda: importing().choose_files(),
            tip="Make levels from your own or a kit's files, Tiled maps, spreadsheets or text.",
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
            tip="Write this level for your game, a kit or for Tiled.",
            shortcut="Ctrl+Alt+E",
            icon="mdi6.file-export-outline",
            needs=Needs.LEVEL,
        ),
        command(
            "file.export_levels",
            "Export All Le&vels As…",
            lambda: exporting().pack(),
            tip="Write every level of the pack for your game, a kit or for Tiled.",
            needs=Needs.PACK,
        ),
        own(
            "file.describe",
            "&Describe a Format…",
            lambda: importing().describe(),
            tip="Make a mapping for your studio's own level files, with a guide.",
        ),
        own(
            "file.mapping",
            "&Edit Mapping…",
            lambda: importing().guiding.reopen(),
            tip="Open the pack's mapping for your studio's own format in the guide.",
            needs=Needs.PACK,
        ),
        own(
            "file.on_save",
            "&Write on Every Save…",
            lambda: studio_files().ask(),
            tip="Have each saved level written to your game's folder too, or turn that off.",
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
    bench.level_saved.connect(after_save)
    bench.pack_changed.connect(watch_pack)
    bench.add_opener(lambda path: importing().open_foreign(path))
    accept_drops(bench.window, lambda paths: importing().dropped(paths))
