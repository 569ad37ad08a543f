"""Editing a rulebook's shape table and pair table."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tilewright.editor.features.elements import charge_changes
from tilewright.editor.features.elements.form.effect import EffectSheet
from tilewright.editor.features.elements.form.pair_table import Halves, PairTable
from tilewright.editor.features.elements.form.shape_table import RewardSheet, ShapeTable
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.game_pages import PartPage
from tilewright.editor.features.elements.trial import first_moves
from tilewright.engine.charge import Aim, Charge, Pair, Reward, Shape, Trigger
from tilewright.engine.charge_faults import pair_key
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import SHAPE_NAMES, explain_pair, explain_reward


class ShapesPage(PartPage[tuple[Reward, ...]]):
    title, part, icon = "Shapes", "shapes", "mdi6.shape-outline"

    shape = Shape.FOUR  # of the line that is shown

    def build(self) -> dict[str, list[Sheet]]:
        self.table, self._line = ShapeTable(), RewardSheet()
        self.table.chosen.connect(self._choose)
        self.table.added.connect(self._add)
        self.table.rearranged.connect(lambda lines: self.keep(lines, "Rearrange the shapes"))
        self._line.edited.connect(self._change)
        return {self.title: [self.table, self._line]}

    @property
    def line(self) -> Reward | None:
        """The first stands in for one that has gone."""
        return min(self.thing, key=lambda each: each.shape is not self.shape, default=None)

    def sentence(self, rulebook: Rulebook) -> str:
        if self.line is None:
            return "No shape earns a charge."
        return f"A shape takes the first line that fits. {explain_reward(self.line, rulebook)}"

    def faults_in(self, rulebook: Rulebook) -> dict[str, str]:
        return charge_changes.faults(rulebook, self.part, self.shape, "table")

    def fill_form(self) -> None:
        line, faults = self.line, self.faults
        self.shape = line.shape if line else self.shape
        self.table.show_table(self.drafted, line, faults)
        self._line.setVisible(line is not None)
        if line is not None:
            self._line.show_record(line, self.drafted, faults)

    def sample(self) -> Level:
        return first_moves.of_shape(self.shape, self.book.rulebook)

    def reaches(self, outline: Level, elements: Collection[str]) -> bool:
        return outline.rules.charges or any(
            it.points or it.shape is Shape.SQUARE for it in self.thing
        )

    def turn_to_change(self, old: Rulebook, new: Rulebook) -> bool:
        self.shape = next((it.shape for it in new.shapes if it not in old.shapes), self.shape)
        return super().turn_to_change(old, new)

    def _choose(self, shape: Shape) -> None:
        self.shape = Shape(shape)
        self.changed.emit()

    def _add(self, shape: Shape) -> None:
        self.shape = Shape(shape)
        lines = charge_changes.with_shape(self.thing, self.shape)
        self.keep(lines, f"Add {SHAPE_NAMES[self.shape]} to the shapes")

    def _change(self, traits: dict[str, Any]) -> None:
        assert self.line is not None
        new, trait = replace(self.line, **traits), next(iter(traits))
        if new.earns is None or len(self.book.rulebook.with_twin(new.earns)) == 1:
            new = replace(new, aim=Aim.ALONG)
        lines = tuple(new if each.shape is new.shape else each for each in self.thing)
        typed = self._line.typed(trait) and f"{new.shape} {trait}"
        self.keep(lines, f"Change the line for {SHAPE_NAMES[new.shape]}", typed)


class PairsPage(PartPage[tuple[Pair, ...]]):
    title, part, icon = "Pairs", "pairs", "mdi6.swap-horizontal"

    _halves: Halves = Charge.BURST, Charge.ROW_BEAM

    def build(self) -> dict[str, list[Sheet]]:
        self.table, self._effect = PairTable(), EffectSheet()
        self.table.chosen.connect(self._choose)
        self.table.switched.connect(self._switch)
        self.table.reversed.connect(self._reverse)
        self._effect.edited.connect(self._change)
        return {self.title: [self.table, self._effect]}

    @property
    def halves(self) -> Halves:
        """Of the cell that is shown."""
        known = {None, *self.book.rulebook.charges}
        return self._halves if known.issuperset(self._halves) else (Charge.BURST, Charge.BURST)

    @property
    def line(self) -> Pair | None:
        return self.drafted.pair(*self.halves)

    def sentence(self, rulebook: Rulebook) -> str:
        if self.line is not None:
            return explain_pair(self.line, rulebook)
        first, second = self.halves
        name = charge_changes.pair_name(
            charge_changes.first_pair(rulebook, first, second), rulebook
        )
        does = "Both go off, each with its own effect."
        if second is None:
            fires = Trigger.SWAP in rulebook.charges[first].fired_by
            does = "The charge goes off." if fires else "Their swap has to make a shape."
        return f"There is no line for {name}. {does}"

    def faults_in(self, rulebook: Rulebook) -> dict[str, str]:
        line = rulebook.pair(*self.halves)
        return charge_changes.faults(rulebook, self.part, pair_key(line) if line else "", "table")

    def fill_form(self) -> None:
        line, faults = self.line, self.faults
        self.table.show_table(self.drafted, self.halves, faults)
        self._effect.setVisible(line is not None)
        if line is not None:
            self._effect.show_record(line.effect, self.drafted, faults)

    def sample(self) -> Level:
        line = self.book.rulebook.pair(*self.halves)
        first, second = (line.first, line.second) if line else self.halves
        return first_moves.of_pair(first, second, self.book.rulebook)

    def reaches(self, outline: Level, elements: Collection[str]) -> bool:
        return {None, *outline.charge_sorts}.issuperset(self.halves)

    def turn_to_change(self, old: Rulebook, new: Rulebook) -> bool:
        changed = {it.halves: it for it in set(old.pairs) ^ set(new.pairs)}
        if len(changed) == 1 and frozenset(self._halves) not in changed:
            (line,) = changed.values()
            self._halves = line.first, line.second
        if old.charges.keys() - new.charges.keys():
            self.drafts.clear()
        return super().turn_to_change(old, new)

    def _choose(self, halves: Halves) -> None:
        self._halves = halves
        self.changed.emit()

    def _switch(self, on: bool) -> None:
        line = self.line or charge_changes.first_pair(self.book.rulebook, *self.halves)
        self._keep(line, "Add" if on else "Remove", present=on)

    def _reverse(self) -> None:
        if (line := self.line) is not None and line.second is not None:
            self._keep(Pair(line.second, line.first, line.effect), "Change")

    def _change(self, parts: dict[str, Any]) -> None:
        assert self.line is not None
        line = replace(self.line, effect=charge_changes.steer(self.line.effect, **parts))
        typed = self._effect.typed(next(iter(parts)))
        self._keep(line, "Change", typed and f"{pair_key(line)} {typed}")

    def _keep(self, line: Pair, verb: str, typed: str | None = None, present: bool = True) -> None:
        others = [each for each in self.thing if each.halves != line.halves]
        label = f"{verb} the pair {charge_changes.pair_name(line, self.book.rulebook)}"
        self.keep((*others, *[line] * present), label, typed)
