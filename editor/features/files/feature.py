"""Plugs files and packs into the window, and decides what is open at the start."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tilewright.editor.features.files import file_commands, window_commands
from tilewright.editor.features.files.outside import OutsideChanges
from tilewright.editor.features.files.pack.commands import PackCommands
from tilewright.editor.features.files.recovery.autosave import Autosave
from tilewright.editor.features.files.undoing import Undoing
from tilewright.editor.frame.workbench import Command, Menu, Workbench
from tilewright.editor.ui import widgets
from tilewright.levels.bundled import example_files

_LEFT_OPEN = "workspace/left_open"


def install(bench: Workbench) -> None:
    file_commands.install(bench)
    window_commands.add_page_commands(bench)
    Undoing(bench)
    packs = PackCommands(bench)
    bench.service(OutsideChanges)
    bench.service(Autosave)
    bench.commands.add(
        Command(
            "view.start",
            "Start Page",
            lambda: _show_start(bench),
            menu=Menu.VIEW,
            section="tabs",
            shortcut="Alt+Home",
            icon="mdi6.home-outline",
        )
    )

    def never_empty() -> None:
        if bench.tabs.count() == 0 and bench.window.isVisible():
            _show_start(bench)

    def spare_the_strip() -> None:
        bench.tabs.strip.setVisible(bench.tabs.view_keys != ["start"] or bool(bench.documents))

    def leave_the_start() -> None:
        """A pack that has just been opened shows its first level."""
        at_start = bench.tabs.count() == 1 and bench.tabs.view_keys == ["start"]
        if at_start and bench.pack and len(bench.pack) and not bench.service(Autosave).found:
            packs.open_row(0, preview=True)

    bench.tabs.changed.connect(spare_the_strip)
    bench.tabs.closed.connect(spare_the_strip)
    bench.pack_changed.connect(lambda: QTimer.singleShot(0, bench, leave_the_start))
    bench.tabs.changed.connect(lambda: QTimer.singleShot(0, bench, never_empty))
    bench.tabs.retitled.connect(lambda: _name_window(bench))
    bench.tabs.changed.connect(lambda: _name_window(bench))
    bench.closing.connect(lambda: _note_what_is_open(bench))


def begin(bench: Workbench, paths: Sequence[Path], example: bool) -> None:
    """Open what was asked for, or else what was open at the last clean exit."""
    left_open = [Path(name) for name in bench.settings.value(_LEFT_OPEN, [], list)]  # type: ignore[attr-defined]
    # Forgotten at once: if this run crashes, the next must not open straight into the cause.
    bench.settings.remove(_LEFT_OPEN)
    bench.settings.sync()
    asked = [*paths, *example_files()[:1]] if example else paths
    for path in asked or filter(Path.exists, left_open):
        bench.open_path(path)
    if bench.tabs.count() == 0 or bench.service(Autosave).found:
        _show_start(bench)


def _show_start(bench: Workbench) -> None:
    def build() -> QWidget:
        from tilewright.editor.features.files.start_page import StartPage

        return StartPage(bench)

    bench.tabs.show_view("start", "Start", build, "mdi6.home-outline")


def _name_window(bench: Workbench) -> None:
    document = bench.tabs.subject
    parts = [f"{document.title}{' •' * document.modified}"] if document else []
    if bench.pack is not None and not (document and bench.is_outside(document)):
        parts.append(bench.pack.pack.name)
    bench.window.setWindowTitle(widgets.window_title(*parts, "Tilewright"))


def _note_what_is_open(bench: Workbench) -> None:
    documents = [*bench.documents, *filter(None, [bench.document])]  # the last comes to the front
    paths = [bench.pack and bench.pack.folder, *(document.path for document in documents)]
    bench.settings.setValue(_LEFT_OPEN, [str(path) for path in paths if path])
