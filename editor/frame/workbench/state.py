"""The part of the workbench that opening and saving work on."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Qt, Signal

from tilewright.editor.frame.documents import LevelDocument, PackDocument
from tilewright.editor.frame.documents.paths import same_file
from tilewright.editor.frame.jobs import Jobs
from tilewright.editor.frame.workbench.activity import Activity
from tilewright.editor.frame.workbench.commands import Commands, Needs
from tilewright.editor.frame.workbench.notices import Notices, Offer, Tone
from tilewright.editor.frame.workbench.panels import Panels
from tilewright.editor.frame.workbench.tabs import Page, Tabs
from tilewright.editor.frame.workbench.window import MainWindow
from tilewright.editor.ui import widgets
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.pack import Entry, Pack
from tilewright.solver.batch.holds import hold_of
from tilewright.solver.campaign.ladder import Concern, Flag
from tilewright.solver.campaign.rows import row_of
from tilewright.solver.campaign.verdict import own_flags

_MENTION_MS = 4000
_PACK_OF_ONE = Pack(Path(), "", (Entry(""),))  # for a level that is in none


class WorkbenchState(QObject):
    """Holds the parts of the frame, and knows which level and pack are current."""

    document_changed = Signal()  # another level is current, or none
    level_changed = Signal()  # that, or an edit of it, or a change of what its pack asks
    pack_changed = Signal()  # another pack is open, or none
    rulebook_changed = Signal()  # one was edited, or another pack's is open
    level_saved = Signal(object)  # the path of a level's file that the editor has written
    closing = Signal()

    def __init__(self, window: MainWindow, settings: QSettings) -> None:
        super().__init__(window)
        self.window = window
        self.settings = settings
        self.document: LevelDocument | None = None
        self.pack: PackDocument | None = None
        self.jobs = Jobs(self)
        self.tabs = Tabs(self.is_outside)
        window.setCentralWidget(self.tabs)
        self.commands = Commands(window, self._met)
        self.panels = Panels(window, self.tabs)
        self.notices = Notices(window, self.tabs)
        self._aim: object = None
        window.statusBar().addPermanentWidget(Activity(self.jobs))
        window.closing.connect(self._close)
        self.jobs.failed.connect(lambda message: self.notify(message, "error"))
        self.tabs.changed.connect(self._follow_tabs)
        self.tabs.opened.connect(self._follow_documents)
        self.tabs.closed.connect(self._follow_documents)

    @property
    def documents(self) -> list[LevelDocument]:
        return [tab.document for tab in self.tabs.levels]

    def document_at(self, path: Path) -> LevelDocument | None:
        """By whichever name or link it was opened."""
        return next((it for it in self.documents if it.path and same_file(it.path, path)), None)

    def open_level(self, level: Level, label: str = "", *, modified: bool = True) -> LevelDocument:
        """A new tab for a level that has no file. Closing it asks first if it is `modified`."""
        document = LevelDocument(level, label)
        if modified:
            document.mark_modified()
        self.tabs.add_document(document)
        return document

    def set_pack(self, pack: PackDocument | None) -> None:
        old, self.pack = self.pack, pack
        if pack is not None:
            pack.setParent(self)
            pack.track(self.documents)
            pack.changed.connect(self._follow_pack)
            pack.level_saved.connect(self.level_saved)
            pack.failed.connect(self.jobs.failed)
            pack.spared.connect(self.notify)
        self.pack_changed.emit()
        self.panels.update()
        self._follow_pack()
        if old is not None:
            old.deleteLater()

    def row_of(self, document: LevelDocument | None) -> int | None:
        """Where this level is in the open pack, if it is."""
        if self.pack is None or document is None or document.path is None:
            return None
        return self.pack.index_of(document.path)

    def is_outside(self, document: LevelDocument) -> bool:
        return self.pack is not None and self.row_of(document) is None

    def target_of(self, document: LevelDocument) -> float:
        pack, row = self._place_of(document)
        return pack.target_for(row, document.level)

    def bot_of(self, document: LevelDocument) -> BotSpec:
        in_pack = self.row_of(document) is not None
        return self.pack.bot if self.pack is not None and in_pack else BotSpec()

    def hold_of(self, document: LevelDocument) -> range | None:
        """The budgets that its lock or its pack allows."""
        pack, row = self._place_of(document)
        return hold_of(document.level, pack.slot_of(row).budgets)

    def flags_of(self, document: LevelDocument) -> list[Flag]:
        """What the verdict holds against a level that is as it was measured, the checks aside."""
        held = document.level.certificate
        if held is None or held.play_hash != play_hash(document.level):
            return []  # as it is after every stroke, which must stay quick
        pack, row = self._place_of(document)
        in_pack = self.row_of(document) is not None
        bot = self.bot_of(document) if in_pack else held.bot
        flags = own_flags(pack, row_of(pack, row, document.level, bot))
        return [flag for flag in flags if in_pack or flag.concern is not Concern.FIELD]

    def _place_of(self, document: LevelDocument) -> tuple[Pack, int]:
        if self.pack is not None and (row := self.row_of(document)) is not None:
            return self.pack.pack, row
        return _PACK_OF_ONE, 0

    def set_target(self, document: LevelDocument, target: float) -> None:
        if self.pack is not None and (row := self.row_of(document)) is not None:
            self.pack.set_target(row, target)
        else:
            document.edit("Set the target", replace(document.level, target=target), "target")

    def notify(self, text: str, tone: Tone = "info", action: Offer | None = None) -> None:
        self.notices.post(text, tone, action)

    def mention(self, text: str) -> None:
        """In the status bar, for what needs no notice."""
        self.window.statusBar().showMessage(widgets.one_line(text), _MENTION_MS)

    def undo_offer(self, owner: LevelDocument | PackDocument) -> Offer:
        """For a notice. It takes back the step that was just made, unless another has followed."""
        step = owner.undo_stack.index()

        def undo() -> None:
            if (owner is self.pack or owner in self.documents) and owner.undo_stack.index() == step:
                owner.undo_stack.undo()

        return "Undo", undo

    def _met(self, needs: Needs) -> bool:
        tab = self.tabs.current
        match needs:
            case Needs.NOTHING:
                return True
            case Needs.PACK:
                return self.pack is not None
            case Needs.LEVEL:
                return tab is not None
            case Needs.PAINT | Needs.PLAY:
                return tab is not None and tab.page is Page[needs.name]

    def _follow_tabs(self) -> None:
        tab = self.tabs.current
        old, self.document = self.document, tab.document if tab else None
        if self.document is not old:
            if old is not None:
                old.changed.disconnect(self._announce_level)
            if self.document is not None:
                self.document.changed.connect(self._announce_level)
            self.document_changed.emit()
            self._announce_level()
        self.panels.update()
        self.commands.refresh()

    def _follow_documents(self) -> None:
        for document in self.documents:
            for signal in (document.saved, document.moved):
                signal.connect(self._follow_documents, Qt.ConnectionType.UniqueConnection)
        if self.pack is not None:
            self.pack.track(self.documents)
        self._follow_pack()

    def _current_aim(self) -> object:
        if (document := self.document) is None:
            return None
        pack, row = self._place_of(document)
        return self.target_of(document), self.bot_of(document), pack.slot_of(row), pack.tolerance

    def _announce_level(self) -> None:
        self._aim = self._current_aim()
        self.level_changed.emit()
        self.commands.refresh()

    def _follow_pack(self) -> None:
        self.tabs.retitle()
        if self._aim != self._current_aim():
            self._announce_level()
        self.commands.refresh()

    def _close(self) -> None:
        self.window.remember(self.settings)
        self.panels.remember(self.settings)
        self.closing.emit()
        self.jobs.shutdown()
        self.settings.sync()
