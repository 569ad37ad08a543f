"""One supply of a dispenser, as a card of the Spawn Point panel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QFrame, QHBoxLayout, QWidget

from tilewright.editor.edits.laying import adopting
from tilewright.editor.edits.spawns import has_twin, is_cover, supply_of, trimmed
from tilewright.editor.features.properties.section import Section, line, show_number, shrinkable
from tilewright.editor.ui import art, widgets
from tilewright.editor.ui.widgets.charges import charge_choices
from tilewright.editor.ui.widgets.picker import Choice, PickerBox
from tilewright.engine import flow
from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Spawn, Supply, can_be_supplied
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.spawning import resupplied
from tilewright.resources.art.flow_words import describe_supply
from tilewright.resources.sentences import explain
from tilewright.solver.wording import capitalised

# For each setting: its caption, the words after it, its greatest value, and what 0 stands for.
_COUNTS = {
    "keep": ("Keep", "on the board", flow.MAX_ON_BOARD, "off"),
    "every": ("One every", "moves", flow.MAX_SUPPLY_EVERY, "off"),
    "most": ("At most", "on the board", flow.MAX_ON_BOARD, "no limit"),
    "total": ("At most", "in the game", flow.MAX_SUPPLY_TOTAL, "no limit"),
}
_TIPS = {
    "keep": "It gives one whenever fewer than this many are on the board.",
    "every": "It gives one at its next draw, after this many moves.",
    "most": "It gives none while this many are on the board.",
    "total": "It gives none once it has given this many.",
}


class SupplyCard(QFrame):
    def __init__(
        self,
        section: Section,
        setting: Callable[[Callable[..., Spawn]], Callable[..., Level]],
        index: int,
    ) -> None:
        """`setting` makes a change of the level out of one of the spawn point."""
        super().__init__()
        self._section, self._setting, self._index = section, setting, index
        name = f"supply {index + 1}"
        widgets.set_role(self, "card")
        self.what = shrinkable(section.field(PickerBox(self._choices), name.capitalize()))
        self.what.picked.connect(self._retype)
        self.remove = widgets.icon_button("mdi6.close", f"Remove {name}", self._remove)
        self.hits = section.number(f"Hits of {name}", 1, 1, partial(self._set, "hits"))
        self.counts = {
            key: section.number(
                f"{key.capitalize()} of {name}", 0, most, partial(self._count, key), _TIPS[key]
            )
            for key, (_, _, most, _) in _COUNTS.items()
        }
        self.chance = section.decimal(
            f"Chance of {name}",
            0,
            100,
            self._set_chance,
            "Each piece that it draws may be one.",
        )
        self.chance.setSuffix("%")
        self.chance.setSpecialValueText("off")
        tip = "Its chance is one in the moves that are left, so that the last move is sure of one."
        self.rising = section.switch("Likelier as moves run out", self._rise, tip)
        tip = "Each dealt tile may be one, by the same chance."
        self.dealt = section.switch("Also in the deal", partial(self._set, "dealt"), tip)
        tip = "Equal shared supplies keep one count, and are set together."
        self.shared = section.switch(
            "Shared with other dispensers", partial(self._set, "shared"), tip
        )
        tip = "It comes as itself or as its twin, at random."
        self.either_way = section.switch(
            "Pointing either way", partial(self._set, "either_way"), tip
        )
        tip = "If not, it comes on a tile of its own."
        self.wraps = section.switch("On whatever else it gives", partial(self._set, "wraps"), tip)
        tip = "If not, it is due on each move whose number is a multiple."
        self.restarts = section.switch(
            "Counted from the last one", partial(self._set, "restarts"), tip
        )
        self.words = widgets.label(role="muted", wrap=True)
        self._unit = widgets.label(role="muted")
        form = self._form = QFormLayout(self)
        form.setContentsMargins(8, 6, 6, 8)
        form.setVerticalSpacing(3)
        form.addRow(line(self.what, self.remove))
        self._hits = self._add_row("Each with", self.hits, self._unit)
        form.addRow(self.either_way)
        form.addRow(self.wraps)
        for key, (caption, after, _, none) in _COUNTS.items():
            self.counts[key].setSpecialValueText(none)
            self._add_row(caption, self.counts[key], widgets.label(after, "muted"))
            if key == "every":
                form.addRow(self.restarts)
                self._add_row("By chance", self.chance, widgets.label("of its draws", "muted"))
                form.addRow(self.rising)
                form.addRow(self.dealt)
        form.addRow(self.shared)
        form.addRow(self.words)

    def _add_row(self, caption: str, field: QWidget, after: QWidget) -> QHBoxLayout:
        after.setFixedWidth(self.fontMetrics().horizontalAdvance("on the board") + 6)
        row = line(field, after)
        self._form.addRow(widgets.label(caption, "muted"), row)
        return row

    def show_supply(self, level: Level, supply: Supply) -> None:
        rulebook, most = level.rulebook, 1
        if supply.charge is not None:
            name, icon = (
                rulebook.charge_name(supply.charge),
                art.charge_icon(supply.charge, rulebook),
            )
        else:
            element = rulebook[str(supply.element)]
            name, icon, most = element.called(), art.element_icon(element), element.hits
            self._unit.setText("moves left" if element.counts_down else "hits")
        self.what.show_choice(capitalised(name), icon)
        self._form.setRowVisible(self._hits, most > 1)
        for switch, on, applies in (
            (self.either_way, supply.either_way, has_twin(supply, rulebook)),
            (self.wraps, supply.wraps, is_cover(supply, rulebook)),
            (self.restarts, supply.restarts, bool(supply.every)),
        ):
            switch.setChecked(on)
            self._form.setRowVisible(switch, applies)
        self.hits.setMaximum(most)
        show_number(self.hits, supply.hits)
        for key, box in self.counts.items():
            show_number(box, getattr(supply, key) or 0)
        show_number(self.chance, round(supply.chance * 100, 2))
        self.chance.setEnabled(not supply.rising)
        self.rising.setChecked(supply.rising)
        self.dealt.setChecked(supply.dealt)
        self.dealt.setEnabled(bool(supply.chance or supply.rising or supply.dealt))
        self.shared.setChecked(supply.shared)
        self.words.setText(f"It gives {describe_supply(supply, rulebook)}.")
        widgets.set_role(self.words, "muted" if supply.ever_due else "warning")

    def _changed(self, level: Level, change: Callable[[Supply], Supply]) -> Level:
        made: list[Supply] = []

        def of_spawn(spawn: Spawn) -> Spawn:
            supplies = list(spawn.supplies)
            made.extend(
                (supplies[self._index], trimmed(change(supplies[self._index]), level.rulebook))
            )
            supplies[self._index] = made[1]
            return replace(spawn, supplies=tuple(supplies))

        level = self._setting(of_spawn)(level)
        return resupplied(level, *made) if all(each.shared for each in made) else level

    def _set(self, key: str, level: Level, value: Any) -> Level:
        return self._changed(level, lambda supply: replace(supply, **{key: value}))

    def _set_chance(self, level: Level, percent: float) -> Level:
        chance = round(percent / 100, 4)
        return self._changed(
            level, lambda it: replace(it, chance=chance, dealt=it.dealt and bool(chance))
        )

    def _rise(self, level: Level, on: bool) -> Level:
        """A rising chance takes the place of a fixed one."""
        return self._changed(
            level, lambda it: replace(it, rising=on, chance=0, dealt=it.dealt and on)
        )

    def _count(self, key: str, level: Level, count: int) -> Level:
        return self._set(key, level, count or getattr(Supply, key))

    def _choices(self) -> list[Choice]:
        if (document := self._section.bench.document) is None:
            return []
        rulebook = self._section.bench.rulebook_for(document)
        elements = [
            Choice(
                each.id,
                capitalised(each.called()),
                partial(art.element_icon, each),
                heading="Elements",
                tip=explain(each, rulebook),
            )
            for each in rulebook
            if can_be_supplied(each)
        ]
        return elements + charge_choices(rulebook)

    def _retype(self, what: str | ChargeSort) -> None:
        bench = self._section.bench

        def change(level: Level) -> Level:
            offered = bench.rulebook_for(bench.document) if bench.document else None
            if isinstance(what, ChargeSort):
                return self._changed(
                    adopting(level, offered, charges=[what.id]),
                    lambda it: replace(it, element=None, charge=what.id, hits=1),
                )
            level = adopting(level, offered, [Placed(what, Cell(0, 0))])
            return self._changed(level, partial(supply_of, level.rulebook, what))

        self._section.edit(f"Set supply {self._index + 1}", change)

    def _remove(self) -> None:
        def without(spawn: Spawn) -> Spawn:
            kept = spawn.supplies[: self._index] + spawn.supplies[self._index + 1 :]
            return replace(spawn, supplies=kept)

        self._section.edit("Remove a supply", self._setting(without))
