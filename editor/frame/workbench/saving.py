"""Saving and closing levels, so that no edit is lost unasked."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.paths import canonical, is_bundled
from tilewright.editor.frame.workbench.opening import Opening
from tilewright.editor.frame.workbench.rulebooks import Rulebooks
from tilewright.editor.frame.workbench.state import WorkbenchState
from tilewright.editor.frame.workbench.tabs import LevelTab
from tilewright.editor.ui import widgets
from tilewright.levels.errors import explain
from tilewright.levels.pack import MANIFEST
from tilewright.levels.paths import free_path

LEVEL_FILTER = "Levels (*.json)"
_MOST_NAMED = 10


class Saving:
    def __init__(self, bench: WorkbenchState, opening: Opening, rulebooks: Rulebooks) -> None:
        self._bench, self._opening, self._rulebooks = bench, opening, rulebooks
        bench.tabs.close_requested.connect(lambda widget: self.close_tab(widget))

    def save(self, document: LevelDocument) -> bool:
        path = document.path
        if path is None:
            return self.save_as(document)
        if path.exists() and document.changed_outside():
            text = f"{path.name} was changed outside the editor. Saving replaces that version."
            choices = ["Save As…", "Replace", "Cancel"]
            choice = widgets.ask(self._bench.window, "File Changed", text, choices)
            if choice != "Replace":
                return choice == "Save As…" and self.save_as(document)
        return self.write(document, path)

    def save_as(self, document: LevelDocument) -> bool:
        bench = self._bench
        folder = bench.pack.folder if bench.pack is not None else self._opening.last_folder
        suggested = document.path or free_path(folder, document.title)
        path = widgets.choose_save(bench.window, "Save Level As", suggested, LEVEL_FILTER)
        if path is None:
            return False
        path = canonical(path)
        if objection := self._objection(document, path):
            widgets.tell(bench.window, "Not Saved", f"{path.name} {objection}")
            return False
        if not self.write(document, path):
            return False
        if bench.pack is not None:
            bench.pack.refresh()
        self._opening.note_use(path)
        return True

    def save_all(self, documents: Iterable[LevelDocument]) -> bool:
        # Those with files go first, so that calling off a Save As does not leave them unsaved.
        for document in sorted(documents, key=lambda each: each.path is None):
            if document.modified and document.path is None:
                self._bench.tabs.show_document(document)
            if document.modified and not self.save(document):
                return False
        return True

    def settle(self, documents: Iterable[LevelDocument], doing: str, *, may_discard: bool) -> bool:
        """Ask about unsaved edits before `doing` something. True if it may go ahead."""
        unsaved = [document for document in documents if document.modified]
        if not unsaved:
            return True
        if len(unsaved) == 1:
            text = f"Save the changes to “{unsaved[0].title}” before {doing}?"
        else:
            names = [f"  •  {document.title}" for document in unsaved[:_MOST_NAMED]]
            names += ["  …"] * (len(unsaved) > _MOST_NAMED)
            text = f"Save the changes to {len(unsaved)} levels before {doing}?\n\n"
            text += "\n".join(names)
        choices = ["Save", "Discard", "Cancel"] if may_discard else ["Save", "Cancel"]
        choice = widgets.ask(self._bench.window, "Unsaved Changes", text, choices)
        return choice == "Discard" or (choice == "Save" and self.save_all(unsaved))

    def close_tab(self, widget: QWidget | None) -> bool:
        tabs = self._bench.tabs
        if not isinstance(widget, LevelTab):
            return all(tabs.close_view(key) for key in tabs.view_keys if tabs.view(key) is widget)
        if not self.settle([widget.document], "closing it", may_discard=True):
            return False
        tabs.remove_document(widget.document)
        return True

    def may_quit(self) -> bool:
        bench, tabs = self._bench, self._bench.tabs
        if job := next((j for j in bench.jobs.active if j.writes and not j.cancelled), None):
            text = f"{job.title} is still under way. Quitting now leaves it unfinished."
            if widgets.ask(bench.window, "Not Finished", text, ["Quit", "Cancel"]) == "Cancel":
                return False
        if not self.settle(bench.documents, "quitting", may_discard=True):
            return False
        return all(tabs.close_view(key) for key in tabs.view_keys)

    def _objection(self, document: LevelDocument, path: Path) -> str:
        if self._bench.document_at(path) not in (None, document):
            return "is open in another tab. Close that tab first, or choose another name."
        if path.name.lower() == MANIFEST:
            return "is the name of a pack's list of levels. Choose another name."
        if is_bundled(path):
            return "would be inside Tilewright's own installation. Choose a folder of your own."
        return ""

    def write(self, document: LevelDocument, path: Path) -> bool:
        try:
            level = self._rulebooks.bound_for(document.level, path.parent)
            document.edit("Join the pack's rulebook", level)
            document.save(path)
        except (OSError, ValueError) as error:
            text = (
                f"“{document.title}” could not be saved.\n\n{explain(error)}\n\n"
                "Any earlier file is untouched, and your changes are still open."
            )
            choice = widgets.ask(self._bench.window, "Not Saved", text, ["Save As…", "Cancel"])
            return choice == "Save As…" and self.save_as(document)
        self._bench.level_saved.emit(path)
        self._bench.mention(f"Saved {path}")
        return True
