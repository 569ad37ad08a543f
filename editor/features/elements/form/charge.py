"""What a charge is, what sets it off, and how it looks."""

from dataclasses import replace
from functools import partial

from tilewright.editor.features.elements.form.pictures import Pictures
from tilewright.editor.features.elements.form.records import RecordSheet
from tilewright.editor.features.elements.form.sheet import Option
from tilewright.editor.ui import art
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.charge import ChargeSort, Trigger
from tilewright.resources.art.charges import CHARGE_DRAWINGS, charge_icon

_BEINGS = [("Carried by a tile, which keeps its kind", True), ("A piece with no kind", False)]
_TRIGGERS = {
    Trigger.CLEARED: ("Being cleared", "By a shape or a blast. If not, a hit only removes it."),
    Trigger.SWAP: ("Any swap", "With any piece, though that makes no shape."),
    Trigger.TAP: ("A tap", "It costs a move."),
}


class ChargeSheet(RecordSheet[ChargeSort]):
    def __init__(self) -> None:
        super().__init__()
        self.card("What it is")
        self.add_row("has_kind", "It is", self._choice("has_kind", "It is", lambda _: _BEINGS))

        def toggle(trigger: Trigger, _: bool) -> None:
            self._set(fired_by=self.record.fired_by ^ {trigger})

        boxes = {
            trigger: self.switch(words, partial(toggle, trigger), tip)
            for trigger, (words, tip) in _TRIGGERS.items()
        }
        self.add_row("fired_by", "Fired by", *boxes.values(), None)
        tip = "No effect reaches its cell."
        self.add_row("spared", "It also", self._switch("spared", "Is spared by blasts", tip))
        tip = "What it is after a quarter turn, as a column beam is to a row beam."
        self.add_row("turned", "Its twin", self._choice("turned", "Its twin", self._others, tip))
        tip = "Whatever counts that charge counts this one too."
        counts = self._choice("counts_as", "Counts as", partial(self._others, none="Itself"), tip)
        self.add_row("counts_as", "Counts as", counts)

        def show(it: ChargeSort) -> None:
            for trigger, box in boxes.items():
                box.setChecked(trigger in it.fired_by)

        self._showers.append(show)

    def _others(self, it: ChargeSort, none: str = "None") -> list[Option]:
        return [(none, None), *(each for each in self._charges("{}") if each[1] != it.id)]


class ChargeLooks(RecordSheet[ChargeSort]):
    def __init__(self) -> None:
        super().__init__()
        self.card("Pictures")
        self.pictures = Pictures()
        self.pictures.changed.connect(lambda given: self._set(picture=next(iter(given), None)))
        self.add_row("picture", "Your picture", column(self.pictures))
        drawing = self._choice("art", "Drawing", _drawings, "Shown where it has no picture.")
        self.add_row("art", "Built-in drawing", drawing)
        self._showers.append(self._show_picture)

    def _show_picture(self, it: ChargeSort) -> None:
        icon = art.sprite_icon(charge_icon(it))
        self.pictures.show_pictures([it.picture] if it.picture else [], [icon])


def _drawings(it: ChargeSort) -> list[Option]:
    return [
        (
            each.replace("_", " ").capitalize() or "One that suits its effect",
            each,
            art.sprite_icon(charge_icon(replace(it, art=each, picture=None))),
        )
        for each in dict.fromkeys(["", *CHARGE_DRAWINGS, it.art])
    ]
