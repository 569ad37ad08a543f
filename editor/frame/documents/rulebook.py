"""A rulebook being edited: one that is part of a level, or a file that levels share."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack

from tilewright.editor.frame.documents.census import Census, Usage
from tilewright.editor.frame.documents.fitting import fit, narrowed, refit
from tilewright.editor.frame.documents.history import Change, new_history
from tilewright.editor.frame.documents.level import LevelDocument
from tilewright.editor.frame.documents.paths import stamp
from tilewright.engine.contradictions import rulebook_faults
from tilewright.engine.level import MAX_SORTS, Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import level_file
from tilewright.levels.errors import FileError, explain
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path, save_rulebook
from tilewright.levels.rulebook_file.pictures import pictures_of
from tilewright.solver.watch import Cancelled, Watch

Home = Path | LevelDocument  # a level's file, or its tab, which may hold another version
Survey = Callable[[Watch], dict[Home, Usage]]
Fitted = dict[Home, tuple[Level, Level]]  # before and after
Consent = Callable[[Fitted], bool]


class RulebookDocument(QObject):
    changed = Signal()  # `rulebook` is another value, or `fault` is
    failed = Signal(str)
    working = Signal(float)  # the share done of a long edit; `interrupt` stops it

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
        try:
            return self._edit(label, change, merge, consent)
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
        if level != replace(document.level, rulebook=rulebook):
            if not consent({document: (document.level, level)}):
                return False
            merge = None
        document.edit(label, _valid(level, document), merge)
        return True

    def _follow(self) -> None:
        if self.rulebook is not self.document.level.rulebook:
            self.rulebook = self.document.level.rulebook
            self.changed.emit()


class SharedRulebook(RulebookDocument):
    """Like a pack it has no unsaved state. Its file is made by the first edit."""

    reloaded = Signal()  # before `changed`, if another program made the change

    def __init__(
        self, path: Path, documents: Callable[[], list[LevelDocument]], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.path = path
        self.whereabouts = f"Each change is saved at once, in {path.parent.name}/{path.name}."
        self.rulebook = replace(CLASSIC, path=path)
        self.undo_stack = new_history(self)
        self.packs: set[Path] = set()  # those known to have it as theirs, if only by a link
        self._documents = documents
        self._census = Census()
        self._interrupted = self._stranded = False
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
        if not self.behind:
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

    def interrupt(self) -> None:
        self._interrupted = True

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

    def _edit(
        self, label: str, change: Callable[[Rulebook], Rulebook], merge: object, consent: Consent
    ) -> bool:
        self.refresh()
        self._check_writable()
        old = self.rulebook
        if (rulebook := replace(_sound(change(old)), path=self.path)) == old:
            return True
        fitted = self._plan(rulebook, {})
        if fitted and not consent(fitted):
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

    def _plan(self, rulebook: Rulebook, earlier: Fitted) -> Fitted:
        """What becomes of the levels under a rulebook. What was fitted `earlier` is put back."""
        touched = narrowed(self.rulebook, rulebook)
        levels: dict[Home, Level] = {each: each.level for each in self.followers}
        watch, reach = self._watch(), reach_in(self.rulebook)
        try:
            files = self._census.take(self._folders(), watch) if touched or earlier else {}
            users = [
                path
                for path, use in files.items()
                if use.rulebook == self.path and (path in earlier or touched & reach(use.named))
            ]
            for done, path in enumerate(users):
                watch.report(done / len(users))
                levels[path] = level_file.load(path)
        finally:
            self.working.emit(1)
        plan: Fitted = {}
        for home, level in levels.items():
            file = home.path if isinstance(home, LevelDocument) else None
            step = earlier.get(home) or (earlier.get(file) if file else None)
            new = fit(refit(level, *step) if step else level, rulebook)
            if new != replace(level, rulebook=rulebook):
                plan[home] = level, new
            if home in plan or len(new.sorts) > MAX_SORTS:
                _valid(new, home)
        return plan

    def _commit(self, rulebook: Rulebook, fitted: Fitted) -> None:
        """All of it, or else none."""
        self._check_writable()
        files = {home: step for home, step in fitted.items() if isinstance(home, Path)}
        tabs = {each: each.changed_outside() for each in self._documents() if each.path in files}
        if any(level_file.load(path) != before for path, (before, _) in files.items()):
            raise ValueError("a level's file has changed meanwhile, so nothing was written")
        save_rulebook(rulebook, self.path)
        written: list[Path] = []
        try:
            for path, (_, after) in files.items():
                self.working.emit(len(written) / len(files))
                level_file.save(after, path, was_read=True)
                written.append(path)
        except (ValueError, OSError):
            save_rulebook(self.rulebook, self.path)
            for path in written:
                level_file.save(files[path][0], path, was_read=True)
            raise
        else:
            self.rulebook = rulebook
        finally:
            self._seen = self._look()
            self.working.emit(1)
        for document, behind in tabs.items():
            if not behind:
                document.read_file()
        for document in self.followers:
            document.follow_rulebook(fitted[document][1] if document in fitted else None)
        self.changed.emit()

    def _check_writable(self) -> None:
        if self.fault:
            raise ValueError(self.fault)
        if stamp(self.path) != self._seen[0]:
            raise FileError(self.path, "it has been changed outside the editor")

    def _watch(self) -> Watch:
        self._interrupted = False

        def report(share: float, _: str) -> None:
            self.working.emit(share)
            if self._interrupted:
                raise Cancelled

        return Watch(report)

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


def reach_in(rulebook: Rulebook) -> Callable[[frozenset[str]], set[str]]:
    """From the elements that a level names to all that it uses. Many levels name the same."""
    return cache(lambda named: {element.id for element in rulebook.needed_by(named)})


def _sound(rulebook: Rulebook) -> Rulebook:
    for element, _, cause in rulebook_faults(rulebook):
        raise ValueError(f"{element or 'the rulebook'}: {cause}")
    return rulebook


def _valid(level: Level, home: Home) -> Level:
    if problems := level_file.validate(level):
        raise FileError(home.name if isinstance(home, Path) else home.title, problems)
    return level
