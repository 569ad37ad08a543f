"""What hurts an element."""

from dataclasses import replace
from functools import partial

from tilewright.editor.edits.objectives import on_charges
from tilewright.editor.features.elements import steering
from tilewright.editor.features.elements.form.sheet import Option, show_number
from tilewright.editor.features.elements.form.traits import TraitSheet, arrange, pairs
from tilewright.editor.features.elements.icons import element_icon
from tilewright.editor.ui import theme
from tilewright.engine.elements import STRIKES, Cause, Element
from tilewright.engine.level import MAX_COUNT, Level
from tilewright.engine.objectives import CHARGE_GOALS, Goal, Objective
from tilewright.resources.sentences import DONE

_CAUSES = {
    Cause.SHAPE_ON: ("A shape on it", "Three or more alike, one of them in its cell."),
    Cause.SHAPE_BESIDE: ("A shape beside it", "Three or more alike, in a cell next to it."),
    Cause.BEAM: ("A beam", "Along its row or its column."),
    Cause.BURST: ("A burst", "Or another element's blast."),
    Cause.PRISM: ("A prism", "On or beside a tile that the prism calls."),
    Cause.CLEAR_BESIDE: ("Any clear beside it", "A tile next to it that is cleared in any way."),
    Cause.KEY: ("A key, anywhere", "One hit for each key that is cleared."),
    Cause.COUNT: ("A count reached", "It goes all at once when the count is reached."),
    Cause.BARE: ("Being laid bare", "It goes once no block or higher floor lies on it."),
}


class Hurting(TraitSheet):
    def __init__(self) -> None:
        super().__init__()
        self.card("What hurts it")

        def toggle(cause: Cause, _: bool) -> None:
            self._set(hurt_by=self.record.hurt_by ^ {cause})

        boxes = {
            cause: self.switch(words, partial(toggle, cause), tip)
            for cause, (words, tip) in _CAUSES.items()
        }
        self.add_row("hurt_by", "Any of", grid := pairs(boxes.values()))

        def let_past(cause: Cause, _: bool) -> None:
            self._set(lets_past=self.record.lets_past ^ {cause})

        tip = "It is hurt, and the hit goes on to what is under it."
        passing = {
            cause: self.switch(_CAUSES[cause][0], partial(let_past, cause), tip)
            for cause in Cause
            if cause in STRIKES
        }
        for box in passing.values():
            box.setAccessibleName(f"Lets past {box.text().lower()}")
        tip = "Each is painted with a kind. Charges hurt it whatever their kind."
        self.add_row(
            "by_kind", "Shapes", self._switch("by_kind", "Only those of its own kind", tip)
        )
        tip = "On a tile, a shape beside it does nothing."
        off_tiles = self._switch("beside_off_tiles", "Only where it is on no tile", tip)
        self.add_row("beside_off_tiles", "Shapes beside", off_tiles)
        key = self.choice("Its key", self._setter("key"))
        self.add_row("key", "Its key", key)
        count = self.number("Count", 1, MAX_COUNT, self._part_setter("until", "count"))

        def recount(what: Objective) -> None:
            self._set(until=_with_count(what, count.value()))

        counted = self.choice("What is counted", recount)
        self.add_row("until", "It goes after", count, counted)

        self.add_row("lets_past", "Lets past", past := pairs(passing.values()))
        past.setContentsMargins(0, 8, 0, 0)

        def show(it: Element) -> None:
            offered = [c for c in Cause if c in steering.causes(it) or c in it.hurt_by]
            arrange(grid, boxes.values(), [boxes[cause] for cause in offered])
            for cause, box in boxes.items():
                box.setChecked(cause in it.hurt_by)
            arrange(past, passing.values(), [b for c, b in passing.items() if c in it.hurt_by])
            for cause, box in passing.items():
                box.setChecked(cause in it.lets_past)
            if Cause.KEY in it.hurt_by:
                key.show_options(self._listed(steering.keys(it, self.rulebook)), it.key)
            if it.until is not None:
                show_number(count, it.until.count or 1)
                counted.show_options(self._counts(it.until), _with_count(it.until, 1))

        self._showers.append(show)

    def _counts(self, until: Objective) -> list[Option]:
        options = self._kinds("{} tiles cleared", partial(Objective, Goal.COLLECT, 1), until.kind)
        options += [("points", Objective(Goal.SCORE, 1), theme.icon("mdi6.star-outline"))]
        shown, flash = Level((), rulebook=self.rulebook), theme.icon("mdi6.flash-outline")
        charged = [_with_count(each, 1) for each in on_charges(self.rulebook)]
        if until.measure in CHARGE_GOALS:
            charged.append(_with_count(until, 1))
        options += [
            (shown.describe(each) + " earned" * (each.measure is Goal.CHARGES), each, flash)
            for each in dict.fromkeys(charged)
        ]
        return options + [
            (f"{it.called(2)} {DONE[goal]}", Objective.on(it.id, goal, 1), element_icon(it))
            for it in self.rulebook
            for goal in it.measures
        ]


def _with_count(what: Objective, count: int) -> Objective:
    if what.subject is None:
        return replace(what, count=count)
    return Objective.on(what.subject, what.measure, count)
