"""The File menu: new, open, save and close."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from tilewright.editor.features.files.pack.episodes import blank_for
from tilewright.editor.features.files.templates import blank, templates
from tilewright.editor.frame.workbench import Command, Menu, Needs, Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level

_OPEN_FILTER = "Levels and packs (*.json *.zip);;All files (*)"


def new_level(bench: Workbench, template: Level) -> None:
    taken = {document.title for document in bench.documents}
    titles = ["Untitled", *(f"Untitled {number + 2}" for number in range(len(taken)))]
    level = bench.rulebooks.for_new(template)
    bench.open_level(level, next(t for t in titles if t not in taken), modified=False)


def install(bench: Workbench) -> None:
    add = bench.commands.add
    file = partial(Command, menu=Menu.FILE)
    new, opens, saves = (partial(file, section=name) for name in ("new", "open", "save"))

    def open_files() -> None:
        for path in widgets.choose_open(bench.window, "Open", _OPEN_FILTER):
            bench.open_path(path)

    def save() -> None:
        if document := bench.tabs.subject:
            bench.save(document)

    def save_as() -> None:
        if bench.document is not None:
            bench.saving.save_as(bench.document)

    add(
        new(
            "file.new",
            "&New Level",
            lambda: new_level(bench, blank_for(bench.pack.pack) if bench.pack else blank()),
            shortcut="Ctrl+N",
            icon="mdi6.file-plus-outline",
        )
    )
    for title, template in templates().items():
        run = partial(new_level, bench, template)
        add(new(f"file.new.{title.lower()}", title, run, submenu="New from Template"))
    add(
        opens("file.open", "&Open…", open_files, shortcut="Ctrl+O", icon="mdi6.folder-open-outline")
    )
    recent = bench.commands.menus.submenu(Menu.FILE, "open", "Open &Recent")
    recent.aboutToShow.connect(lambda: _fill_recent(bench, recent))
    add(
        saves(
            "file.save",
            "&Save",
            save,
            shortcut="Ctrl+S",
            icon="mdi6.content-save-outline",
            enabled=lambda: bench.tabs.subject is not None,
        )
    )
    add(saves("file.save_as", "Save &As…", save_as, shortcut="Ctrl+Shift+S", needs=Needs.LEVEL))
    add(
        saves(
            "file.save_all",
            "Save A&ll",
            lambda: bench.saving.save_all(bench.documents),
            shortcut="Ctrl+Alt+S",
            enabled=lambda: bool(bench.documents),
        )
    )
    add(
        file(
            "file.close",
            "&Close Tab",
            lambda: bench.saving.close_tab(bench.tabs.currentWidget()),
            section="close",
            shortcut="Ctrl+W",
        )
    )
    add(file("file.quit", "&Quit", bench.window.close, section="quit", shortcut="Ctrl+Q"))


def _fill_recent(bench: Workbench, menu: QMenu) -> None:
    def add(path: Path) -> None:
        action = menu.addAction(widgets.menu_text(f"{path.name}  ({path.parent})"))
        action.triggered.connect(lambda: bench.open_path(path))

    menu.clear()
    for path in bench.opening.recent:
        add(path)
    menu.addSeparator()
    clear = menu.addAction("Clear This List")
    clear.setEnabled(bool(bench.opening.recent))
    clear.triggered.connect(bench.opening.forget_recent)
