"""Editing a rulebook's charges."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tilewright.editor.features.elements import charge_changes
from tilewright.editor.features.elements.form.charge import ChargeLooks, ChargeSheet
from tilewright.editor.features.elements.form.effect import EffectSheet
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.pages import Entry, Listing
from tilewright.editor.features.elements.trial import first_moves
from tilewright.editor.ui import art
from tilewright.engine.charge import CLASSIC_CHARGES, ChargeSort
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import explain_charge, trade_words


class ChargePage(Listing[ChargeSort]):
    title, noun, built_in = "Charges", "charge", CLASSIC_CHARGES

    def build(self) -> dict[str, list[Sheet]]:
        self._being, self._effect, self._looks = ChargeSheet(), EffectSheet(), ChargeLooks()
        self.pictures = self._looks.pictures
        self._being.edited.connect(self._change)
        self._looks.edited.connect(self._change)
        self._effect.edited.connect(self._change_effect)
        return {"How it plays": [self._being, self._effect], "How it looks": [self._looks]}

    def things(self, rulebook: Rulebook) -> dict[str, ChargeSort]:
        return dict(rulebook.charges)

    def put(self, rulebook: Rulebook, thing: ChargeSort) -> Rulebook:
        return charge_changes.with_charge(rulebook, thing)

    def faults_in(self, rulebook: Rulebook) -> dict[str, str]:
        return charge_changes.faults(rulebook, "charges", self.key, self.last_changed)

    def with_id(self, rulebook: Rulebook, old: str, new: str) -> Rulebook:
        return charge_changes.with_id(rulebook, old, new)

    def called(self) -> str:
        return self.thing.called()

    def entries(self) -> list[Entry]:
        rulebook = self.book.rulebook.with_charges(*self.drafts.values())
        return [
            Entry(
                it.id,
                it.name,
                replace(it, name="").called(),
                art.charge_icon(it.id, rulebook),
                explain_charge(it, rulebook),
                unsaved=it.id in self.drafts,
                words=trade_words(it),
            )
            for it in rulebook.charges.values()
        ]

    def fill_form(self) -> None:
        rulebook, faults = self.drafted, self.faults
        self._being.show_record(self.thing, rulebook, faults)
        self._effect.show_record(self.thing.effect, rulebook, faults)
        self._looks.show_record(self.thing, rulebook, faults)

    def sample(self) -> Level:
        return first_moves.of_charge(self.key, self.book.rulebook)

    def reaches(self, outline: Level, elements: Collection[str]) -> bool:
        return self.key in outline.charge_sorts

    def rename(self, name: str) -> None:
        self._change({"name": name})

    def add(self, model: ChargeSort) -> None:
        """A copy of it, under a free name."""
        it = charge_changes.copy_of(model, self.book.rulebook)
        self._add(it.id, f"Add the {it.called()}", lambda old: old.with_charges(it))

    def duplicate(self) -> None:
        self.add(self.book.rulebook.charges[self.key])

    def delete(self) -> None:
        key = self.key
        needing = charge_changes.needing(self.book.rulebook, key)
        self._delete(needing, lambda old: charge_changes.without_charge(old, key))

    def _change(self, traits: dict[str, Any]) -> None:
        self.last_changed = trait = next(iter(traits))
        it = replace(self.thing, **traits)
        self.keep(it, f"Change the {it.called()}", trait if trait == "name" else None)

    def _change_effect(self, parts: dict[str, Any]) -> None:
        self.last_changed = part = next(iter(parts))
        it = replace(self.thing, effect=charge_changes.steer(self.thing.effect, **parts))
        self.keep(it, f"Change the effect of the {it.called()}", self._effect.typed(part))
