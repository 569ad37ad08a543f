"""A rulebook being edited: one that is part of a level, or a file that levels share."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from tilewright.editor.edits.rebasing import rebased
from tilewright.editor.frame.documents.census import Census, Usage
from tilewright.editor.frame.documents.fitting import fit
from tilewright.editor.frame.documents.history import Change, new_history
from tilewright.editor.frame.documents.level import LevelDocument
from tilewright.editor.frame.documents.paths import stamp
from tilewright.editor.frame.documents.refitting import (
    Step,
    alters,
    may_alter,
    plan_files,
    plan_level,
    valid,
    write_files,
)
from tilewright.editor.ui.widgets.progress import hold
from tilewright.engine.contradictions import rulebook_faults
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, explain
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path, save_rulebook
from tilewright.levels.rulebook_file.pictures import pictures_of
from tilewright.resources.sentences import preset_name
from tilewright.solver.watch import Cancelled, Watch

Home = Path | LevelDocument  # a level's file, or its tab, which may hold another version
Survey = Callable[[Watch], dict[Home, Usage]]
Fitted = dict[Home, Step]
Consent = Callable[[Fitted], bool]
_Result = TypeVar("_Result")


class RulebookDocument(QObject):
    changed = Signal()  # `rulebook` is another value, or `fault` is
    failed = Signal(str)

    rulebook: Rulebook
    undo_stack: QUndoStack
    whereabouts: str  # for the designer
    fault = ""  # why it cannot be edited

    def edit(
        self,
        label: str,
        change: Callable[[Rulebook], Rulebook],
        merge: object = None,
        consent: Consent = lambda _: True,
    ) -> bool:
        """One undo step, in which levels that would no longer be sound are fitted, given consent.

        False if nothing was done, with `failed` unless that was the designer's choice.
        """
        return self._attempt(label, lambda: self._edit(label, change, merge, consent))

    def move_to(self, preset: Rulebook, consent: Consent = lambda _: True) -> bool:
        """Make it another game's, in one step. In a pack, the classic levels come along."""
        label = f"Change the game to {preset_name(preset)}"
        return self._attempt(label, lambda: self._move(label, preset, consent))

    def _attempt(self, label: str, step: Callable[[], bool]) -> bool:
        try:
            return step()
        except (ValueError, OSError) as error:
            self.failed.emit(f"{label}: {explain(error)}")
        except Cancelled:
            pass
        return False

    def survey(self) -> Survey:
        """Work for any thread: each level that follows the rulebook, or could."""
        raise NotImplementedError

    def _edit(
        self, label: str, change: Callable[[Rulebook], Rulebook], merge: object, consent: Consent
    ) -> bool:
        raise NotImplementedError

    def _move(self, label: str, preset: Rulebook, consent: Consent) -> bool:
        return self._edit(label, _rebasing(preset, self.survey()(Watch())), None, consent)


class EmbeddedRulebook(RulebookDocument):
    """It is saved with its level, and shares that level's history."""

    whereabouts = "These rules are part of the level, and are saved with it."

    def __init__(self, document: LevelDocument) -> None:
        super().__init__(document)
        self.document = document
        self.rulebook, self.undo_stack = document.level.rulebook, document.undo_stack
        document.changed.connect(self._follow)

    def survey(self) -> Survey:
        usage = Usage.of(self.document.level, self.document.title)._replace(classic=False)
        return lambda _: {self.document: usage}

    def _edit(
        self, label: str, change: Callable[[Rulebook], Rulebook], merge: object, consent: Consent
    ) -> bool:
        document, rulebook = self.document, _sound(change(self.rulebook))
        level = fit(document.level, rulebook)
        if alters((document.level, level)):
            if not consent({document: (document.level, level)}):
                return False
            merge = None
        document.edit(label, valid(level, document.title), merge)
        return True

    def _follow(self) -> None:
        if self.rulebook is not self.document.level.rulebook:
            self.rulebook = self.document.level.rulebook
            self.changed.emit()


class SharedRulebook(RulebookDocument):
    """Like a pack it has no unsaved state. Its file is made by the first edit."""

    level_saved = Signal(object)  # the path of one that was fitted to a change
    reloaded = Signal()  # before `changed`, if another program made the change

    def __init__(
        self,
        path: Path,
        documents: Callable[[], list[LevelDocument]],
        window: QWidget,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.path = path
        self.whereabouts = f"Each change is saved at once, in {path.parent.name}/{path.name}."
        self.rulebook = replace(CLASSIC, path=path)
        self.undo_stack = new_history(self)
        self.packs: set[Path] = set()  # those known to have it as theirs, if only by a link
        self._documents, self._window = documents, window
        self._census = Census()
        self._busy = self._stranded = False
        self._seen = self._look()
        self._read()

    @property
    def exists(self) -> bool:
        return self._seen[0] is not None

    @property
    def files(self) -> list[Path]:
        """Its own and its pictures'."""
        pictures = dict.fromkeys(each.file for _, each in pictures_of(self.rulebook))
        return [self.path, *(self.path.parent / file for file in pictures)]

    @property
    def followers(self) -> list[LevelDocument]:
        return [each for each in self._documents() if each.level.rulebook.path == self.path]

    @property
    def behind(self) -> bool:
        """Whether its files have changed since it last read or wrote them."""
        return self._look() != self._seen

    def refresh(self) -> None:
        """Take in a change made on disk, as a step that can be undone."""
        if self._busy or not self.behind:
            return
        old = self.rulebook
        self._read()
        if self.rulebook != old:
            self._push("Reload the rulebook", old, {}, None)
        self.reloaded.emit()
        self.changed.emit()

    def write_again(self) -> None:
        """After its file has gone."""
        if not self.exists:
            save_rulebook(self.rulebook, self.path)
            self._seen = self._look()

    def survey(self) -> Survey:
        census, folders, path = self._census, self._folders(), self.path
        tabs: dict[Home, Usage] = {
            each.path or each: Usage.of(each.level, each.title)
            for each in self._documents()
            if each.level.rulebook.path == path or (each.path and each.path.parent in folders)
        }

        def take(watch: Watch) -> dict[Home, Usage]:
            found = dict[Home, Usage](census.take(folders, watch).items()) | tabs
            return {home: use for home, use in found.items() if use.classic or use.rulebook == path}

        return take

    def _move(self, label: str, preset: Rulebook, consent: Consent) -> bool:
        self._check_writable()
        found = self._hold("Finding what the levels use", self.survey())
        return self._edit(label, _rebasing(preset, found), None, consent, self.packs)

    def _edit(
        self,
        label: str,
        change: Callable[[Rulebook], Rulebook],
        merge: object,
        consent: Consent,
        gathered: Collection[Path] = (),
    ) -> bool:
        self.refresh()
        self._check_writable()
        old = self.rulebook
        rulebook = replace(_sound(change(old)), path=self.path)
        fitted = self._plan(rulebook, {}, () if rulebook == CLASSIC else gathered)
        if rulebook == old and not fitted:
            return True
        altered = {home: step for home, step in fitted.items() if alters(step)}
        if altered and not consent(altered):
            return False
        self._commit(rulebook, fitted)
        self._push(label, old, fitted, None if fitted else merge)
        return True

    def _push(self, label: str, old: Rulebook, fitted: Fitted, merge: object) -> None:
        def travel(_: Rulebook, rulebook: Rulebook) -> bool:
            """Levels painted since may need fitting too, and the way back restores them."""
            nonlocal fitted
            if self._stranded:
                return True
            try:
                self._check_writable()
                self._commit(rulebook, plan := self._plan(rulebook, fitted))
            except (ValueError, OSError, Cancelled) as error:
                self.failed.emit(f"{label}: {explain(error) or 'stopped'}")
                self._stay_at(self.undo_stack.index())
            else:
                fitted = plan
            return True

        self.undo_stack.push(Change(label, travel, old, self.rulebook, merge, done=True))

    def _stay_at(self, index: int) -> None:
        """A step that failed is kept to try again, since only it holds the levels as they were."""

        def go_back() -> None:
            self.undo_stack.setIndex(index)
            self._stranded = False

        self._stranded = True
        QTimer.singleShot(0, self, go_back)

    def _plan(self, rulebook: Rulebook, earlier: Fitted, gathered: Collection[Path] = ()) -> Fitted:
        """What becomes of the levels under a rulebook. What was fitted `earlier` is put back."""
        files: dict[Path, Step] = {}
        if earlier or gathered or may_alter(self.rulebook, rulebook):
            given = self._census, self._folders(), self.rulebook, rulebook, _files(earlier)
            work = partial(plan_files, *given, gathered)
            files = self._hold("Finding the levels that change", work)
        plan: Fitted = {}
        classic = (it for it in self._documents() if Usage.of(it.level, "").classic)
        for tab in (*self.followers, *(it for it in classic if it.path in files)):
            before = earlier.get(tab) or earlier.get(tab.path or tab)
            if step := plan_level(tab.level, tab.title, rulebook, before):
                plan[tab] = step
        plan.update(files.items())
        return plan

    def _commit(self, rulebook: Rulebook, fitted: Fitted) -> None:
        """All of it, or else none."""
        self._check_writable()
        files = _files(fitted)
        tabs = {each: each.changed_outside() for each in self._documents() if each.path in files}
        write = partial(write_files, self.path, self.rulebook, rulebook, files)
        try:
            if files:
                self._hold("Fitting levels to the rulebook", write)
            else:
                write(Watch())
            self.rulebook = rulebook
        finally:
            self._seen = self._look()
        moving = {
            tab: (step[1], tab.modified)
            for tab, step in fitted.items()
            if isinstance(tab, LevelDocument) and step[0].rulebook.path != step[1].rulebook.path
        }
        for document, behind in tabs.items():
            if not behind:
                document.read_file()
        for document in self.followers:
            if document not in moving:
                document.follow_rulebook(fitted[document][1] if document in fitted else None)
        for document, (level, modified) in moving.items():
            # A step of its own, since its history holds it under its other rulebook.
            document.edit("Follow the pack's change of game", level)
            if not (modified or document.edited):
                document.undo_stack.setClean()
        self.changed.emit()
        for path in files:
            self.level_saved.emit(path)

    def _check_writable(self) -> None:
        if self.fault or self._busy:
            raise ValueError(self.fault or "levels are still being fitted to the last change")
        if stamp(self.path) != self._seen[0]:
            raise FileError(self.path, "it has been changed outside the editor")

    def _hold(self, text: str, work: Callable[[Watch], _Result]) -> _Result:
        self._busy = True
        try:
            return hold(self._window, text, work)
        finally:
            self._busy = False

    def _folders(self) -> list[Path]:
        """Where its levels may be: in its pack, and beside those that are open."""
        home = self.path.parent.parent
        found = [*self.packs, *[home] * (pack_rulebook_path(home) == self.path)]
        found += [each.path.parent for each in self.followers if each.path]
        return list(dict.fromkeys(found))

    def _look(self) -> list[object]:
        return [stamp(file) for file in self.files]

    def _read(self) -> None:
        """A file that is damaged or gone leaves the rulebook as it was last seen."""
        seen, self.fault = stamp(self.path), ""
        try:
            if seen is not None:
                self.rulebook = replace(load_rulebook(self.path), path=self.path)
        except FileError as error:
            self.fault = str(error)
        self._seen = [seen, *self._look()[1:]]


def _files(fitted: Fitted) -> dict[Path, Step]:
    return {home: step for home, step in fitted.items() if isinstance(home, Path)}


def _rebasing(preset: Rulebook, found: dict[Home, Usage]) -> Callable[[Rulebook], Rulebook]:
    needs = {use.needs for use in found.values()}
    elements = {each for it in needs for each in it.elements}
    charges = {each for it in needs for each in it.charges}
    return lambda old: rebased(old, preset, elements, charges)


def _sound(rulebook: Rulebook) -> Rulebook:
    for element, _, cause in rulebook_faults(rulebook):
        raise ValueError(f"{element or 'the rulebook'}: {cause}")
    return rulebook
