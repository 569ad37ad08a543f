"""The Pack menu's commands for making, opening and arranging a pack."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from tilewright.editor import folders
from tilewright.editor.features.files.pack.browser import PackBrowser
from tilewright.editor.features.files.pack.episodes import Episodes
from tilewright.editor.frame.documents import LevelDocument, PackDocument
from tilewright.editor.frame.workbench import Command, Menu, Needs, Panel, Place, Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.games import GameChoice
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.bundled import campaigns
from tilewright.levels.errors import FileError, explain
from tilewright.levels.pack import MANIFEST, Entry, Pack, arranging, load_pack, save_pack
from tilewright.levels.paths import free_path
from tilewright.levels.rulebook_file import pack_rulebook_path, save_rulebook
from tilewright.solver.bots.crowd import CROWD
from tilewright.solver.wording import counted


class PackCommands(QObject):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench, self._episodes = bench, bench.service(Episodes)
        self._browser: PackBrowser | None = None
        self._preview: LevelDocument | None = None
        self._add_file_commands()
        self._add_level_commands()
        bench.panels.add(
            Panel("pack", "Pack", self._build, Place.LEFT_TOP, shown_if=lambda: bool(bench.pack))
        )
        bench.pack_changed.connect(self._follow_pack)

    def _add_file_commands(self) -> None:
        bench = self._bench

        def add(name: str, title: str, run: Callable[[], object], at: str, **more: Any) -> None:
            bench.commands.add(
                Command(f"pack.{name}", title, run, menu=Menu.FILE, section=at, **more)
            )

        add("new", "New &Pack…", self._new, "new", shortcut="Ctrl+Shift+N")
        add("open", "Open Pac&k…", self._choose, "open", shortcut="Ctrl+Shift+O")
        for name, folder, key in campaigns():
            add(key, f"Open {name}", partial(bench.open_path, folder), "open")
        add("close", "Close Pack", lambda: bench.set_pack(None), "close", needs=Needs.PACK)

    def _add_level_commands(self) -> None:
        bench = self._bench

        def add(name: str, title: str, run: Callable[[PackDocument], object], **more: Any) -> None:
            more = {"section": "levels", "enabled": lambda: bool(self._rows()), **more}
            bench.commands.add(
                Command(
                    f"pack.{name}",
                    title,
                    lambda: bench.pack and run(bench.pack),
                    menu=Menu.PACK,
                    needs=Needs.PACK,
                    **more,
                )
            )

        add("add", "&Add Level", self._add, shortcut="Ctrl+Alt+N", icon="mdi6.plus", enabled=None)
        add(
            "adopt",
            "Add the Open Level",
            self._adopt,
            enabled=lambda: bench.document is not None and bench.row_of(bench.document) is None,
            tip="Save the level in front into the pack.",
        )
        icon = "mdi6.content-copy"
        add("duplicate", "&Duplicate Level", self._duplicate, shortcut="Ctrl+Shift+D", icon=icon)
        add("rename", "&Rename Level…", self._rename, shortcut="F2")
        add("up", "Move Level Up", partial(self._shift, -1), shortcut="Alt+Shift+PgUp")
        add("down", "Move Level Down", partial(self._shift, 1), shortcut="Alt+Shift+PgDown")
        add("delete", "De&lete Level", self._delete, icon="mdi6.trash-can-outline")
        self._add_episode_commands(add)
        go = partial(add, section="go", enabled=None)
        go("previous", "Previous Level", partial(self._step, -1), shortcut="Alt+PgUp")
        go("next", "Next Level", partial(self._step, 1), shortcut="Alt+PgDown")
        whole = partial(add, section="pack")
        whole("name", "Rename Pack…", self._rename_pack, enabled=None)
        whole(
            "undo",
            "Undo Pack Change",
            lambda pack: pack.undo_stack.undo(),
            shortcut="Ctrl+Alt+Z",
            icon="mdi6.undo",
            enabled=lambda: bench.pack is not None and bench.pack.undo_stack.canUndo(),
        )
        whole(
            "redo",
            "Redo Pack Change",
            lambda pack: pack.undo_stack.redo(),
            shortcut="Ctrl+Alt+Shift+Z",
            enabled=lambda: bench.pack is not None and bench.pack.undo_stack.canRedo(),
        )

    def _add_episode_commands(self, add: Callable[..., None]) -> None:
        bench, episodes = self._bench, self._episodes

        def entries() -> list[Entry]:
            return [bench.pack.pack.entries[row] for row in self._rows()] if bench.pack else []

        def release(on: bool, _: PackDocument) -> None:
            episodes.release({entry.file for entry in entries()}, on)

        add(
            "release",
            "Mark as Released",
            partial(release, True),
            icon="mdi6.rocket-launch-outline",
            tip="No bulk action rewrites a released level, and Verify calls out a change to it.",
        )
        add(
            "unrelease",
            "Take the Released Mark Off",
            partial(release, False),
            enabled=lambda: any(entry.released for entry in entries()),
        )
        add = partial(add, submenu="&Episodes", enabled=None)
        add("add_episode", "&Add Episode…", lambda _: episodes.add())
        add(
            "edit_episode",
            "&Edit This Level's Episode…",
            lambda _: episodes.edit(entries()[0].episode),
            enabled=lambda: any(entry.episode for entry in entries()[:1]),
            tip="Its name, its curve or pattern of tiers, and its range of budgets.",
        )
        add(
            "begin_episode",
            "&Begin an Episode Here…",
            lambda _: episodes.begin_at(entries()[0].file),
            enabled=lambda: any(map(episodes.can_begin_at, self._rows()[:1])),
        )
        add("divide", "&Divide into Episodes…", lambda _: episodes.divide())
        add = partial(add, enabled=lambda: bool(bench.pack and bench.pack.pack.episodes))
        add("fold", "&Fold All Episodes", lambda _: episodes.fold_all(True))
        add("unfold", "&Unfold All Episodes", lambda _: episodes.fold_all(False))

    def _build(self) -> PackBrowser:
        self._browser = PackBrowser(self._bench)
        self._browser.open_requested.connect(self.open_row)
        return self._browser

    def _follow_pack(self) -> None:
        if (pack := self._bench.pack) is not None:
            pack.undo_stack.indexChanged.connect(self._bench.commands.refresh)
            pack.changed.connect(self._close_removed)

    def _rows(self) -> list[int]:
        """Those chosen in the browser, or else the level in front."""
        if self._browser is not None and self._browser.isVisible() and (pack := self._bench.pack):
            files = self._browser.list.levels.files  # it may not yet have heard of a change
            rows = (pack.index_of(pack.folder / files[row]) for row in self._browser.list.chosen)
            return sorted(row for row in rows if row is not None)
        row = self._bench.row_of(self._bench.document)
        return [] if row is None else [row]

    def open_row(self, row: int, preview: bool) -> None:
        """A level that was only looked at gives its tab to the next, so tabs do not pile up."""
        bench = self._bench
        if bench.pack is None:
            return
        old, already_open = self._preview, bench.pack.document_at(row)
        bench.open_path(bench.pack.path_at(row))
        if already_open is None and (new := bench.pack.document_at(row)) is not None:
            self._preview = new if preview else None
            if old in bench.documents and old and not self._in_use(old):
                bench.tabs.remove_document(old)
        elif already_open is old and not preview:
            self._preview = None

    def _in_use(self, document: LevelDocument) -> bool:
        """Closing its tab would lose edits, a Balance under way, or a view's results."""
        bench = self._bench
        measured = any(job.owner is document for job in bench.jobs.active)
        edited = document.undo_stack.count() > 0 or document.modified
        return edited or measured or bench.tabs.has_view_of(document)

    def _new(self) -> None:
        bench = self._bench
        parent = bench.pack.folder.parent if bench.pack else folders.projects_dir()
        parent = next(filter(Path.is_dir, (parent, *parent.parents)), Path.home())
        suggested = free_path(parent, "new pack", suffix="")
        text = "Which game is it for? Its levels play by that game's rules, which you can change."
        game = GameChoice(bench.window, "New Pack", text, "Next", CLASSIC.preset).ask()
        if game is None:
            return
        folder = widgets.choose_save(bench.window, "Name the New Pack's Folder", suggested)
        if folder is None:
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
            pack = load_pack(folder)
            # Levels that are there already may be certified by the default bot.
            begun = pack.entries or (folder / MANIFEST).exists()
            save_pack(
                pack if begun else replace(pack, bot=CROWD, episodes=(arranging.FIRST_EPISODE,))
            )
            fresh = not pack.entries and not pack_rulebook_path(folder).exists()
            if fresh and game != CLASSIC:
                save_rulebook(game, pack_rulebook_path(folder))
        except (FileError, OSError) as error:
            widgets.tell(bench.window, "Cannot Make the Pack", explain(error))
            return
        bench.open_path(folder)
        if bench.pack is not None and len(bench.pack) == 0:
            self._add(bench.pack)
        if not fresh and game != CLASSIC:
            text = "That folder has levels or rules already, which stay as they are."
            bench.notify(text, action=("Change the Game", lambda: bench.commands.run("pack.game")))

    def _choose(self) -> None:
        if folder := widgets.choose_folder(self._bench.window, "Open a Pack's Folder"):
            self._bench.open_path(folder)

    def _add(self, pack: PackDocument) -> None:
        self._episodes.add_level()

    def _adopt(self, pack: PackDocument) -> None:
        document = self._bench.document
        if document is None:
            return
        level = replace(document.level, name=document.title)
        if path := pack.add(level := self._bench.rulebooks.bound_for(level, pack.folder)):
            document.edit("Rename", level)
            self._bench.saving.write(document, path)

    def _duplicate(self, pack: PackDocument) -> None:
        self._show(pack.duplicate(self._rows()[0]))

    def _show(self, path: Path | None) -> None:
        if path is not None:
            self._bench.open_path(path)

    def _rename(self, pack: PackDocument) -> None:
        row = self._rows()[0]
        path, level = pack.path_at(row), pack.peek(row)
        old = level.name if isinstance(level, Level) else ""
        name = widgets.ask_text(self._bench.window, "Rename Level", "Name", old)
        if name is not None and (now := pack.index_of(path)) is not None:
            pack.rename(now, name)

    def _rename_pack(self, pack: PackDocument) -> None:
        if name := widgets.ask_text(self._bench.window, "Rename Pack", "Name", pack.pack.name):
            pack.edit("Rename the pack", lambda old: replace(old, name=name))

    def _shift(self, by: int, pack: PackDocument) -> None:
        files = {pack.path_at(row).name for row in self._rows()}

        def step(now: Pack) -> Pack:
            rows = [row for row, entry in enumerate(now.entries) if entry.file in files]
            return arranging.stepped(now, rows, by) if rows else now

        pack.edit("Reorder levels", step)

    def _step(self, by: int, pack: PackDocument) -> None:
        row = self._bench.row_of(self._bench.document)
        row = 0 if row is None else row + by
        if 0 <= row < len(pack):
            self.open_row(row, preview=True)

    def _delete(self, pack: PackDocument) -> None:
        bench, paths = self._bench, [pack.path_at(row) for row in self._rows()]
        if any(pack.pack.entries[row].released for row in self._rows()):
            bench.notify("A released level stays until its mark is taken off.", "warning")
            return
        documents = [document for document in bench.documents if document.path in paths]
        if not bench.saving.settle(documents, "deleting", may_discard=True):
            return
        for document in documents:
            bench.tabs.remove_document(document)
        if pack.remove(row for path in paths if (row := pack.index_of(path)) is not None):
            text = f"Moved {counted(len(paths), 'level')} to the pack's trash."
            bench.notify(text, action=bench.undo_offer(pack))

    def _close_removed(self) -> None:
        """Such as a level whose adding was undone."""
        bench = self._bench
        for document in bench.documents:
            gone = bench.pack and document.path and bench.pack.is_trashed(document.path)
            if gone and not document.modified:
                bench.tabs.remove_document(document)
