"""Editing a rulebook's elements."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from tilewright.editor.features.elements import changes, steering
from tilewright.editor.features.elements.form.acting import Acting
from tilewright.editor.features.elements.form.appearance import Appearance
from tilewright.editor.features.elements.form.being import Being
from tilewright.editor.features.elements.form.hurting import Hurting
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.icons import element_icon
from tilewright.editor.features.elements.pages import Entry, Listing
from tilewright.editor.features.elements.trial import samples
from tilewright.engine import classic
from tilewright.engine.elements import Element, plural_of
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import explain, listed, trade_words

_TYPED = {"name", "plural", "group", "product", "hits", "size", "height", "every", "gives"}
_TYPED |= {"regrows_to"}
_WORDS = {
    "hurt_by": "what hurts",
    "art": "the drawing of",
    "after_move": "the habit of",
    "regrows_to": "the growth of",
    **{trait: f"the {trait} of" for trait in ("name", "layer", "hits", "size", "pictures")},
}


class ElementPage(Listing[Element]):
    title, noun, built_in = "Elements", "element", classic.BY_ID

    def build(self) -> dict[str, list[Sheet]]:
        rules, looks = [Being(), Hurting(), Acting()], Appearance()
        self._cards = [*rules, looks]
        self.pictures = looks.pictures
        for card in self._cards:
            card.edited.connect(self._change)
        return {"How it plays": [*rules], "How it looks": [looks]}

    def things(self, rulebook: Rulebook) -> dict[str, Element]:
        return {each.id: each for each in rulebook}

    def put(self, rulebook: Rulebook, thing: Element) -> Rulebook:
        return rulebook.with_elements(thing)

    def faults_in(self, rulebook: Rulebook) -> dict[str, str]:
        return steering.faults(rulebook[self.key], rulebook, self.last_changed)

    def with_id(self, rulebook: Rulebook, old: str, new: str) -> Rulebook:
        return changes.with_id(rulebook, old, new)

    def called(self) -> str:
        return self.thing.called()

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
                trade_words(it),
            )
            for it in by_layer
        ]

    def fill_form(self) -> None:
        it, rulebook, faults = self.thing, self.drafted, self.faults
        for card in self._cards:
            card.show_record(it, rulebook, faults)

    def sample(self) -> Level:
        return samples.of_element(self.book.rulebook[self.key], self.book.rulebook)

    def rename(self, name: str) -> None:
        self._change({"name": name})

    def reaches(self, outline: Level, elements: Collection[str]) -> bool:
        return self.key in elements

    def add(self, elements: Sequence[Element]) -> None:
        label = f"Add {listed([each.called() for each in elements])}"
        self._add(elements[0].id, label, lambda old: old.with_elements(*elements))

    def duplicate(self) -> None:
        self.add([changes.copy_of(self.book.rulebook[self.key], self.book.rulebook)])

    def delete(self) -> None:
        key = self.key
        needing = (it.called() for it in self.book.rulebook if key in it.mentions())
        self._delete(needing, lambda old: old.without(key))

    def _change(self, traits: dict[str, Any]) -> None:
        self.last_changed = trait = next(iter(traits))
        it = steering.steer(self.thing, self.book.rulebook, **traits)
        label = f"Change {_WORDS.get(trait, '')} the {it.called()}"
        self.keep(it, label, trait if trait in _TYPED else None)
