"""Editing a rulebook's elements. One that contradicts itself waits as a draft."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.elements import changes, level_lists, steering
from tilewright.editor.features.elements.form.acting import Acting
from tilewright.editor.features.elements.form.appearance import Appearance
from tilewright.editor.features.elements.form.being import Being
from tilewright.editor.features.elements.form.hurting import Hurting
from tilewright.editor.features.elements.icons import element_icon
from tilewright.editor.features.elements.pages import Entry, Page
from tilewright.editor.features.elements.trial import samples
from tilewright.editor.frame.documents.rulebook import Fitted, RulebookDocument
from tilewright.editor.ui import widgets
from tilewright.engine import classic
from tilewright.engine.elements import Element, plural_of
from tilewright.engine.level import Level
from tilewright.resources.sentences import explain, listed

_TYPED = frozenset({"name", "plural", "group", "product", "hits", "size", "height", "every"})
_WORDS = {
    "hurt_by": "what hurts",
    "art": "the drawing of",
    "after_move": "the habit of",
    **{trait: f"the {trait} of" for trait in ("name", "layer", "hits", "size", "pictures")},
}


class ElementPage(Page):
    title = "Elements"

    def __init__(self, book: RulebookDocument, parent: QWidget) -> None:
        super().__init__(book, parent)
        rules, looks = [Being(), Hurting(), Acting()], Appearance()
        self._cards = [*rules, looks]
        self.sheets = {"How it plays": [*rules], "How it looks": [looks]}
        self.pictures = looks.pictures
        for card in self._cards:
            card.edited.connect(self._change)
        self.drafts: dict[str, Element] = {}
        self._window = parent
        self._seen = book.rulebook
        self._unnamed: set[str] = set()  # made here, under an id that may still follow the name
        self._last_changed = "layer"
        book.changed.connect(self._follow)

    @property
    def element(self) -> Element:
        return self.drafts.get(self.key) or self.book.rulebook[self.key]

    @property
    def faults(self) -> dict[str, str]:
        if self.key not in self.drafts:
            return {}
        return steering.faults(self.element, self.book.rulebook, self._last_changed)

    def entries(self) -> list[Entry]:
        rulebook = self.book.rulebook.with_elements(*self.drafts.values())
        by_layer = sorted(rulebook, key=lambda it: (bool(it.group), rulebook.depth(it.id)[0]))
        return [
            Entry(
                it.id,
                it.name,
                replace(it, name="").called(),
                element_icon(it),
                explain(it, rulebook),
                it.group or plural_of(it.layer.capitalize()),
                it.id in self.drafts,
            )
            for it in by_layer
        ]

    def fill_form(self) -> None:
        rulebook, faults = self.book.rulebook.with_elements(self.element), self.faults
        for card in self._cards:
            card.show_element(self.element, rulebook, faults)

    def sample(self) -> Level:
        return samples.of_element(self.book.rulebook[self.key], self.book.rulebook)

    def rename(self, name: str) -> None:
        self._change({"name": name})

    def follow_name(self) -> None:
        """A new element's id follows its name for as long as no level holds it."""
        old, rulebook = self.key, self.book.rulebook
        if old not in self._unnamed or old in self.drafts or not (name := rulebook[old].name):
            return
        new = changes.free_id(name, rulebook.without(old))
        self._unnamed.remove(old)
        if new == old or self.book.edit(
            f"Change the name of the {name}",
            lambda rulebook: changes.with_id(rulebook, old, new),
            self._merge("name"),
            consent=lambda _: False,
        ):
            self._unnamed.add(new)

    def add(self, elements: Sequence[Element], *, named: bool) -> None:
        first = elements[0]
        label = f"Add {listed([each.called() for each in elements])}"
        if self.book.edit(label, lambda rulebook: rulebook.with_elements(*elements)):
            self._unnamed |= set() if named else {first.id}
            self.key = first.id
            self.changed.emit()

    def duplicate(self) -> None:
        self.add([changes.copy_of(self.book.rulebook[self.key], self.book.rulebook)], named=False)

    def can_delete(self) -> bool:
        return self.key not in classic.BY_ID

    def delete(self) -> None:
        key, name = self.key, self.element.called()
        if needing := [it.called() for it in self.book.rulebook if key in it.mentions()]:
            text = f"The {name} is part of how these play: {listed(needing)}. Change those first."
            widgets.tell(self._window, "Not Deleted", text)
            return

        def consent(fitted: Fitted) -> bool:
            text = f"Deleting the {name} takes it out of these levels."
            return level_lists.agree(self._window, text, "Delete", fitted)

        self.book.edit(f"Delete the {name}", lambda old: old.without(key), consent=consent)

    def can_reset(self) -> bool:
        return self.element != classic.BY_ID.get(self.key, self.element)

    def reset(self) -> None:
        self._keep(classic.BY_ID[self.key], f"Reset the {self.element.called()}", None)

    def discard_draft(self) -> None:
        self.drafts.pop(self.key, None)
        self.changed.emit()

    def _change(self, traits: dict[str, Any]) -> None:
        self._last_changed = trait = next(iter(traits))
        it = steering.steer(self.element, self.book.rulebook, **traits)
        label = f"Change {_WORDS.get(trait, '')} the {it.called()}"
        self._keep(it, label, self._merge(trait) if trait in _TYPED else None)

    def _merge(self, trait: str) -> object:
        return self.key, trait

    def _keep(self, it: Element, label: str, merge: object) -> None:
        def consent(fitted: Fitted) -> bool:
            text = (
                f"These levels hold or count the {it.called()} in a way that it no longer allows."
            )
            return level_lists.agree(self._window, text, "Change Them Too", fitted)

        before, self.drafts[it.id] = self.book.rulebook, it
        if not self.faults:
            del self.drafts[it.id]
            self.book.edit(label, lambda rulebook: rulebook.with_elements(it), merge, consent)
        if self.book.rulebook is before:
            self.changed.emit()

    def _follow(self) -> None:
        """Turn to what has changed, so that an undo is seen."""
        old, new = self._seen, self.book.rulebook
        self._seen = new
        changed = [it.id for it in new if it.id not in old or old[it.id] != it]
        self.drafts = {k: it for k, it in self.drafts.items() if k in new and k not in changed}
        self._unnamed &= {it.id for it in new}
        if changed and self.key not in changed:
            self.key = next((each for each in changed if each not in old), changed[0])
