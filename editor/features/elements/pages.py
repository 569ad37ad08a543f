"""The parts of a rulebook, each with its entries, its form and a level on which to try it."""

from collections.abc import Callable, Collection, Iterable
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from tilewright.editor.features.elements import level_lists
from tilewright.editor.features.elements.changes import free_id
from tilewright.editor.features.elements.form.pictures import Pictures
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.frame.documents.rulebook import Consent, RulebookDocument
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import listed

_Thing = TypeVar("_Thing")


class Entry(NamedTuple):
    key: str
    name: str  # as it was given
    usual: str  # what it is called without one
    icon: QIcon
    sentence: str
    group: str = ""
    unsaved: bool = False
    words: str = ""  # others that the search finds it by


class Page(QObject):
    changed = Signal()  # though the rulebook may not have

    title: str
    pictures: Pictures | None = None  # without, its entries cannot be named or drawn

    def __init__(self, book: RulebookDocument, window: QWidget) -> None:
        super().__init__(window)
        self.book, self.window = book, window
        self.key = ""  # of the entry that is shown

    @property
    def preset(self) -> Rulebook:
        return PRESETS[self.book.rulebook.preset]

    def build(self) -> dict[str, list[Sheet]]:
        """Its form's cards, by the title of their tab. They are made when it is first shown."""
        raise NotImplementedError

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def fill_form(self) -> None:
        raise NotImplementedError

    def sample(self) -> Level:
        raise NotImplementedError

    def reaches(self, outline: Level, elements: Collection[str]) -> bool:
        """Whether a change here matters to a level with this outline, and these elements."""
        return True

    def rename(self, name: str) -> None:
        """For a page with `pictures`."""

    def can_reset(self) -> bool:
        return False

    def reset(self) -> None:
        """Back to the preset's, for a page that `can_reset`."""

    def turn_to_change(self, old: Rulebook, new: Rulebook) -> bool:
        """Whether any of its entries differs. It then shows one, so that an undo is seen."""
        return False

    def consent(self, text: str, verb: str) -> Consent:
        return lambda fitted: level_lists.agree(self.window, text, verb, fitted)


class Drafting(Page, Generic[_Thing]):
    """Each entry is one thing in the rulebook. One that contradicts itself waits as a draft."""

    def __init__(self, book: RulebookDocument, window: QWidget) -> None:
        super().__init__(book, window)
        self.drafts: dict[str, _Thing] = {}
        self.last_changed = ""  # a trait

    def things(self, rulebook: Rulebook) -> dict[str, _Thing]:
        raise NotImplementedError

    def put(self, rulebook: Rulebook, thing: _Thing) -> Rulebook:
        raise NotImplementedError

    def faults_in(self, rulebook: Rulebook) -> dict[str, str]:
        """By trait, of the thing that is shown."""
        raise NotImplementedError

    @property
    def thing(self) -> _Thing:
        return (self.things(self.book.rulebook) | self.drafts)[self.key]

    @property
    def drafted(self) -> Rulebook:
        """The rulebook as it would be with the draft that is shown."""
        rulebook = self.book.rulebook
        return self.put(rulebook, self.thing) if self.key in self.drafts else rulebook

    @property
    def faults(self) -> dict[str, str]:
        return self.faults_in(self.drafted) if self.key in self.drafts else {}

    def can_reset(self) -> bool:
        return self.thing != self.things(self.preset).get(self.key, self.thing)

    def reset(self) -> None:
        self.keep(self.things(self.preset)[self.key], f"Reset the {self.called()}")

    def called(self) -> str:
        return self.title.lower()

    def discard_draft(self) -> None:
        self.drafts.pop(self.key, None)
        self.changed.emit()

    def keep(self, thing: _Thing, label: str, typed: str | None = None) -> None:
        """Changes of one `typed` trait in a row are one step."""
        before, self.drafts[self.key] = self.book.rulebook, thing
        if not self.faults:
            name = self.called()
            text = f"These levels hold or count the {name} in a way that it no longer allows."
            del self.drafts[self.key]
            merge = typed and (self.title, self.key, typed)
            consent = self.consent(text, "Change Them Too")
            self.book.edit(label, lambda rulebook: self.put(rulebook, thing), merge, consent)
        if self.book.rulebook is before:
            self.changed.emit()

    def turn_to_change(self, old: Rulebook, new: Rulebook) -> bool:
        was, now = self.things(old), self.things(new)
        changed = [key for key, it in now.items() if key not in was or was[key] != it]
        self.drafts = {k: it for k, it in self.drafts.items() if k in now and k not in changed}
        if changed and self.key not in changed:
            self.key = next((each for each in changed if each not in was), changed[0])
        return was != now


class Listing(Drafting[_Thing]):
    """Things with names and ids, which can be added and deleted."""

    noun: str
    built_in: Collection[str]  # the ids that every rulebook has

    def __init__(self, book: RulebookDocument, window: QWidget) -> None:
        super().__init__(book, window)
        # Made here, under an id that may still follow the name; with the name that it came with.
        self._unnamed: dict[str, str] = {}

    def duplicate(self) -> None:
        raise NotImplementedError

    def delete(self) -> None:
        raise NotImplementedError

    def with_id(self, rulebook: Rulebook, old: str, new: str) -> Rulebook:
        raise NotImplementedError

    def can_delete(self) -> bool:
        return self.key not in self.built_in

    def follow_name(self) -> None:
        """A new one's id follows its name for as long as no level holds it."""
        old, held = self.key, self.things(self.book.rulebook)
        if self._unnamed.get(old, self.called()) == self.called() or old in self.drafts:
            return
        new = free_id(self.called(), held.keys() - {old}, self.noun)
        del self._unnamed[old]
        if new == old or self.book.edit(
            f"Change the name of the {self.called()}",
            lambda rulebook: self.with_id(rulebook, old, new),
            (self.title, old, "name"),
            consent=lambda _: False,
        ):
            self._unnamed[new] = ""

    def turn_to_change(self, old: Rulebook, new: Rulebook) -> bool:
        self._unnamed = {k: it for k, it in self._unnamed.items() if k in self.things(new)}
        return super().turn_to_change(old, new)

    def _add(self, key: str, label: str, add: Callable[[Rulebook], Rulebook]) -> None:
        if self.book.edit(label, add):
            self.key = key
            self._unnamed[key] = self.called()
            self.changed.emit()

    def _delete(self, needing: Iterable[str], without: Callable[[Rulebook], Rulebook]) -> None:
        name = self.called()
        if users := list(needing):
            text = f"The {name} is part of how these play: {listed(users)}. Change those first."
            widgets.tell(self.window, "Not Deleted", text)
        else:
            consent = self.consent(f"Deleting the {name} takes it out of these levels.", "Delete")
            self.book.edit(f"Delete the {name}", without, consent=consent)
