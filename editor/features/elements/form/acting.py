"""What an element does: after a move, when hit and when destroyed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt

from tilewright.editor.edits.making import addable, fresh, with_turns
from tilewright.editor.features.elements import steering
from tilewright.editor.features.elements.form.sheet import Option, show_number
from tilewright.editor.features.elements.form.traits import TraitSheet, pairs
from tilewright.editor.features.elements.icons import element_icon
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.editor.ui.widgets.made import MadeList
from tilewright.engine import elements as limits
from tilewright.engine.elements import Element, Habit, Layer, Leaving, Made, Making, Prey
from tilewright.engine.grid import Direction
from tilewright.resources.sentences import PREY
from tilewright.solver.wording import capitalised

_HABITS = [
    ("Nothing", None),
    ("Spreads, unless one was hurt", Habit.SPREADS),
    ("Grows back, unless one was hurt", Habit.REGROWS),
    ("Puts elements on tiles nearby", Habit.MAKES),
    ("Lets what spreads start from it", Habit.FEEDS),
    ("Counts down, and at 0 the game is lost", Habit.COUNTS_DOWN),
]


class Acting(TraitSheet):
    def __init__(self) -> None:
        super().__init__()
        self.card("What it does")
        habit = self.choice("After a move", self._setter("after_move"))
        self.add_row("after_move", "After a move", habit)
        every = self._number("every", "Every so many moves", 1, limits.MAX_EVERY)
        self.add_row("every", "Every", every, "moves", None)
        tip = "Each that has fewer hits than this gains one."
        grown = self._number("regrows_to", "Hits that it grows back to", 2, limits.MAX_HITS, tip)
        self.add_row("regrows_to", "Up to", grown, "hits", None)
        tip = "Each counts its own moves, and starts again when it is hit or kept from acting."
        self.add_row("restarts", "", self._switch("restarts", "A hit restarts its count", tip))
        self._add_spreading()
        self._add_making()
        hit = self.choice("When hit", lambda does: self._set(yields=does[0], fires=does[1]))
        self.add_row("fires", "When hit", hit)
        product = self.text("What it yields", self._setter("product"))
        self.add_row("product", "Called", product)
        self._add_leaving()
        blast = self.choice("Blast", self._setter("blast"))
        self.add_row("blast", "and hits", blast)
        releases = self._choice(
            "releases", "What it releases", lambda _: [("Nothing", None), *self._charges("{}")]
        )
        self.add_row("releases", "and sets off", releases)
        tip = "On a timed level, seconds."
        gives = self._number("gives", "Moves that it gives", 0, limits.MAX_GIFT, tip)
        self.add_row("gives", "and gives", gives, "moves, or seconds", None)
        for_hit = self._number("hit_points", "Points for a hit", 0, limits.MAX_POINTS)
        at_end = self._number("points", "Points when it goes", 0, limits.MAX_POINTS)
        hit_words, end_words = widgets.label("a hit", "muted"), widgets.label(role="muted")
        self.add_row("points", "Points", for_hit, hit_words, at_end, end_words, None)
        tip = "Whatever counts that element counts this one too."
        self.add_row(
            "counts_as", "Counts as", self._choice("counts_as", "Counts as", self._namesakes, tip)
        )

        def show(it: Element) -> None:
            applies = steering.applies(it)
            habits = [each for each in _HABITS if each[1] in steering.habits(it)]
            habit.show_options(habits, it.after_move)
            show_number(every, it.every, limits.MAX_RESTARTING if it.restarts else limits.MAX_EVERY)
            show_number(grown, it.regrows_to, max(2, it.hits))
            does: list[Option] = [("Nothing more", (False, None)), ("Yields a count", (True, None))]
            does += self._charges("Fires: {}", lambda charge: (False, charge))
            hit.show_options(does, (it.yields, it.fires))
            product.show_text(it.product, "What it yields, such as “letter”")
            reaches = sorted({0, 1, 2, 3, 4, 5, it.blast, limits.WHOLE_BOARD})
            blast.show_options([(_blast_words(n), n) for n in reaches], it.blast)
            end_words.setText("if delivered" if it.cargo else "if destroyed")
            for trait, *parts in (
                ("hit_points", for_hit, hit_words),
                ("points", at_end, end_words),
            ):
                for part in parts:
                    part.setVisible(trait in applies)

        self._showers.append(show)

    def _namesakes(self, it: Element) -> list[Option]:
        return [("Itself", None), *self._listed(steering.namesakes(it, self.rulebook))]

    def _add_spreading(self) -> None:
        def prey(it: Element) -> list[Option]:
            return [(capitalised(w), p) for p, w in PREY.items() if it.fills or p is not Prey.ANY]

        self.add_row("takes", "It takes", self._choice("takes", "It takes", prey))

        def toggle(side: Direction, on: bool) -> None:
            others = tuple(each for each in self.record.spreads_to if each is not side)
            self._set(spreads_to=others + (side,) * on)

        tip = "It tries the sides in the order in which you tick them. With none, any at random."
        sides = {it: self.switch(it.capitalize(), partial(toggle, it), tip) for it in Direction}
        self.add_row("spreads_to", "Sides, in turn", pairs(sides.values()))
        tip = "If not, only a hit from a shape keeps it from spreading."
        checked = self._switch("checked_by_blasts", "A blast's hit stops it too", tip)
        self.add_row("checked_by_blasts", "", checked)

        def show(it: Element) -> None:
            turns = {side: f"{turn}. " for turn, side in enumerate(it.spreads_to, 1)}
            for side, box in sides.items():
                box.setChecked(side in turns)
                box.setText(turns.get(side, "") + side.capitalize())

        self._showers.append(show)

    def _add_making(self) -> None:
        part = partial(self._part_setter, "makes")
        amount = self.number("How many it makes", 1, limits.MAX_AMOUNT, part("amount"))
        tip = f"The nearest go first. At {limits.MAX_REACH} it reaches past walls too."
        reach = self.number("Reach", 1, limits.MAX_REACH, part("reach"), tip)

        def remake(turns: tuple[Made, ...]) -> None:
            if (makes := self.record.makes) is not None:
                self._set(makes=with_turns(makes, turns))

        turns = MadeList(self)
        turns.changed.connect(remake)
        making = holder(column(turns, row(amount, "at a time, within", reach, "steps", None)))
        fed = self.choice("What it feeds", lambda element: self._set(makes=Making(element)))
        hits = self.number("Hits of what it feeds", 1, limits.MAX_HITS, part("hits"))
        feeding = holder(row(fed, "with", hits, "hits", grow=fed))
        self.add_row("makes", "It puts", column(making, feeding))

        def show(it: Element) -> None:
            feeds, makes = it.after_move is Habit.FEEDS, it.makes
            making.setVisible(makes is not None and not feeds)
            feeding.setVisible(makes is not None and feeds)
            self.set_caption("makes", "It feeds" if feeds else "It puts")
            if makes is not None and feeds:
                fed.show_options(self._listed(steering.spreaders(it, self.rulebook)), makes.element)
                show_number(hits, makes.hits, self._most(makes.element))
            elif makes is not None:
                turns.show_turns(makes.in_turn, self.rulebook)
                show_number(amount, makes.amount)
                show_number(reach, makes.reach)

        self._showers.append(show)

    def _add_leaving(self) -> None:
        part = partial(self._part_setter, "leaves")

        def leave(what: Leaving | None) -> None:
            was = self.record.leaves or Leaving()
            if what is not None and what.element is not None:
                what = replace(
                    what, hits=fresh(self.rulebook[what.element]).hits, around=was.around
                )
            elif what is not None and not what.wanted:
                what = replace(what, kind=was.kind, around=was.around)
            self._set(leaves=what)

        left = self.choice("What it leaves", leave)
        kind = self.choice("The kind that it leaves", part("kind"))
        hits = self.number("Hits of what it leaves", 1, limits.MAX_HITS, part("hits"))
        hits_words = widgets.label("hits", "muted")
        around = self.switch(
            "Around it too", part("around"), "In the eight cells about it as well."
        )
        more = row(kind, hits, hits_words, around, grow=kind)
        more.setAlignment(Qt.AlignmentFlag.AlignLeft)
        tip = "It adds to the floor that is there. With 0 it goes only where there is none."
        up_to = self.number("Most hits of what it leaves", 0, limits.MAX_HITS, part("up_to"), tip)
        up_to.setSpecialValueText("off")
        adding = holder(row("Adds up to", up_to, "hits", None))
        self.add_row("leaves", "When destroyed", lines := column(left, more, adding))
        lines.setSpacing(4)

        def show(it: Element) -> None:
            now = it.leaves
            options: list[Option] = [("Leaves nothing", None), ("Leaves a tile", Leaving())]
            options.append(("Leaves what the level asks for", Leaving(wanted=True)))
            options += self._charges("Leaves: {}", lambda charge: Leaving(charge=charge))
            options += [
                (f"Leaves: {each.called()}", Leaving(each.id), element_icon(each))
                for each in addable(self.rulebook)
            ]
            left.show_options(
                options, now and Leaving(now.element, charge=now.charge, wanted=now.wanted)
            )
            of_element = now is not None and now.element is not None
            kind.setVisible(now is not None and not (of_element or now.wanted))
            floor = now and now.element and self.rulebook[now.element].layer is Layer.FLOOR
            adding.setVisible(bool(floor))
            hits.setVisible(of_element)
            hits_words.setVisible(of_element)
            around.setVisible(now is not None)
            if now is not None:
                kinds = self._kinds("{}", str, now.kind)
                kind.show_options([("Of any kind", None), *kinds], now.kind)
                show_number(hits, now.hits, self._most(now.element))
                show_number(up_to, now.up_to, self._most(now.element))
                around.setChecked(now.around)

        self._showers.append(show)

    def _most(self, element: str | None) -> int:
        return self.rulebook[str(element)].hits if element in self.rulebook else 1


def _blast_words(reach: int) -> str:
    if reach >= limits.WHOLE_BOARD:
        return "The whole board"
    return f"All within {reach} cell{'s' * (reach > 1)}" if reach else "Nothing"
