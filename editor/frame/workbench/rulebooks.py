"""The rulebooks of the open pack and levels, and keeping those levels in step with them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.fitting import fit, fits, joined
from tilewright.editor.frame.documents.rulebook import (
    EmbeddedRulebook,
    RulebookDocument,
    SharedRulebook,
)
from tilewright.editor.frame.workbench.state import WorkbenchState
from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import explain, name_some
from tilewright.levels.pack import MANIFEST
from tilewright.levels.rulebook_file import pack_rulebook_path, picture_faults


class Rulebooks(QObject):
    def __init__(self, bench: WorkbenchState) -> None:
        super().__init__(bench)
        self._bench = bench
        self._shared: dict[Path, SharedRulebook] = {}
        bench.pack_changed.connect(self._follow_pack)
        bench.tabs.opening.connect(self._follow_document)

    @property
    def of_pack(self) -> SharedRulebook | None:
        pack = self._bench.pack
        return None if pack is None else self.in_pack(pack.folder)

    @property
    def in_use(self) -> list[SharedRulebook]:
        return [each for each in self._shared.values() if each is self.of_pack or each.followers]

    def in_pack(self, folder: Path) -> SharedRulebook:
        shared = self.at(pack_rulebook_path(folder))
        shared.packs.add(folder)
        return shared

    def at(self, path: Path) -> SharedRulebook:
        if path not in self._shared and (path := path.resolve()) not in self._shared:
            bench = self._bench
            shared = SharedRulebook(path, lambda: bench.documents, bench.window, self)
            self._shared[path] = shared
            shared.reloaded.connect(lambda: self._take_reloaded(shared))
            shared.changed.connect(lambda: self._announce(shared))
            shared.level_saved.connect(bench.level_saved)
            shared.failed.connect(bench.jobs.failed)
            self._tell_faults(shared)
        return self._shared[path]

    def of(self, document: LevelDocument) -> RulebookDocument:
        """The one that a level follows, or that it will once it is painted with its elements."""
        own, pack = document.level.rulebook, self.of_pack
        if own.path is not None:
            return self.at(own.path)
        if own == CLASSIC and pack is not None:
            if self._bench.row_of(document) is not None or document.path is None:
                return pack
        elif own == CLASSIC and document.path and (document.path.parent / MANIFEST).is_file():
            return self.in_pack(document.path.parent)
        embedded = document.findChild(EmbeddedRulebook)
        if embedded is None:
            embedded = EmbeddedRulebook(document)
            embedded.changed.connect(self._bench.rulebook_changed)
            embedded.failed.connect(self._bench.jobs.failed)
        return embedded

    def is_open(self, book: RulebookDocument) -> bool:
        return book is self.of_pack or book in map(self.of, self._bench.documents)

    def offered_to(self, document: LevelDocument) -> Rulebook:
        book = self.of(document)
        unusable = isinstance(book, SharedRulebook) and (book.fault or not book.exists)
        return document.level.rulebook if unusable else book.rulebook

    def add_elements(
        self, document: LevelDocument, elements: Iterable[Element], charges: Iterable[ChargeSort]
    ) -> bool:
        book = self.of(document)
        new = [each for each in elements if each.id not in book.rulebook]
        sorts = [each for each in charges if each.id not in book.rulebook.charges]
        names = [each.called() for each in new] + [each.called() for each in sorts]
        label = f"Add {name_some(names, 3)} to the rulebook"
        return not names or book.edit(label, lambda it: it.with_elements(*new).with_charges(*sorts))

    def current(self, level: Level) -> Level:
        """The level under its rulebook as that now is."""
        if level.rulebook.path is not None:
            self.at(level.rulebook.path)
        return self._as_edited(level)

    def _as_edited(self, level: Level) -> Level:
        """For any thread. A rulebook that is not open here has had no edits."""
        shared = self._shared.get(level.rulebook.path) if level.rulebook.path else None
        if shared is None or level.rulebook is shared.rulebook:
            return level
        if fits(level, shared.rulebook):
            return level.under(shared.rulebook)
        # The level may be the newer of the two, read from a file that has not been looked at yet.
        return level if shared.behind else fit(level, shared.rulebook)

    def for_new(self, level: Level) -> Level:
        """A new level starts with the rulebook of the open pack, if that has one."""
        shared = self.of_pack
        if shared is None or shared.fault or not shared.exists or level.rulebook != CLASSIC:
            return level
        return fit(level, shared.rulebook)

    def add_to_pack(self, level: Level) -> Path | None:
        """A level that was made elsewhere takes the pack's rulebook, if it then plays the same."""
        if (pack := self._bench.pack) is None:
            return None
        if play_hash(adopted := self.for_new(level)) == play_hash(level):
            level = adopted
        return pack.add(self.bound_for(level, pack.folder))

    def bound_for(self, level: Level, folder: Path) -> Level:
        """The level as it is to be saved in a folder: in a pack, it joins the pack's rulebook."""
        pack, own = self._bench.pack, level.rulebook
        if (pack and pack.folder == folder) or (folder / MANIFEST).is_file():
            shared = self.in_pack(folder)
            if own.path != shared.path and (own.path is not None or own != CLASSIC):
                level = self._join(level, shared)
        if level.rulebook.path is not None:
            self.at(level.rulebook.path).write_again()
        return level

    def _join(self, level: Level, shared: SharedRulebook) -> Level:
        shared.refresh()
        try:
            if shared.fault:
                raise ValueError(shared.fault)
            both = joined(shared.rulebook, level)
        except ValueError as error:
            self._bench.notify(f"The level keeps rules of its own: {explain(error)}.", "warning")
        else:
            if shared.edit("Add a level's elements to the rulebook", lambda _: both):
                return replace(level, rulebook=shared.rulebook)
        return replace(level, rulebook=replace(level.rulebook, path=None))

    def _follow_pack(self) -> None:
        known = set(self._shared.values())
        if (shared := self.of_pack) is not None and self._bench.pack is not None:
            self._bench.pack.set_rules(self._as_edited)
            if shared in known:
                shared.refresh()
                self._tell_faults(shared)
        self._bench.rulebook_changed.emit()

    def _follow_document(self, document: LevelDocument) -> None:
        own = document.level.rulebook
        if own.path is not None and own.path.is_file():
            self.at(own.path).refresh()
        else:
            if own.path is not None:  # as for a level out of a zip
                document.level = replace(document.level, rulebook=replace(own, path=None))
            self._tell_pictures(own)
        document.under_rulebook = self.current
        document.follow_rulebook()

    def _take_reloaded(self, shared: SharedRulebook) -> None:
        """A level that the new rulebook does not fit keeps the old one, so that nothing is lost."""
        for document in shared.followers:
            if fits(document.level, shared.rulebook):
                document.follow_rulebook()
            elif document.edited or not document.changed_outside():  # else it is about to reload
                own = replace(document.level.rulebook, path=None)
                document.edit("Keep the old rules", replace(document.level, rulebook=own))
                document.note_outside_change()
                self._bench.notify(
                    f"The rulebook was changed outside the editor, and no longer fits "
                    f"“{document.title}”, which keeps the old rules. Undo fits it to the new.",
                    "warning",
                )
        if not shared.exists and shared.followers:
            text = f"{shared.path} is no longer there. Saving a level writes it again."
            self._bench.notify(text, "warning")
        if self._bench.pack is not None:
            self._bench.pack.read_again()
        self._tell_faults(shared)

    def _announce(self, shared: SharedRulebook) -> None:
        if self._bench.pack is not None:
            self._bench.pack.follow_rulebook(shared.path)
        self._bench.rulebook_changed.emit()

    def _tell_faults(self, shared: SharedRulebook) -> None:
        if shared.fault:
            self._bench.notify(f"{shared.fault}\nThe rulebook is left as it is.", "error")
        else:
            self._tell_pictures(shared.rulebook)

    def _tell_pictures(self, rulebook: Rulebook) -> None:
        if lost := picture_faults(rulebook):
            more = f", and {len(lost) - 1} more" * (len(lost) > 1)
            self._bench.notify(f"{lost[0]}{more}. Built-in drawings stand in.", "warning")
