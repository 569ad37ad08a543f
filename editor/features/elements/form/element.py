"""Every trait of an element, in plain words."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QSpinBox, QToolButton

from tilewright.editor.features.elements import steering
from tilewright.editor.features.elements.form.pictures import Pictures
from tilewright.editor.features.elements.form.sheet import Option, Sheet, show_number
from tilewright.editor.features.elements.icons import element_icon, kind_icon
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine import elements as limits
from tilewright.engine.charge import Charge
from tilewright.engine.contradictions import MAX_SIZE
from tilewright.engine.elements import Cause, Element, Grip, Habit, Layer, Leaving, plural_of
from tilewright.engine.level import MAX_COUNT
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.palette import BUILT_IN, look_of
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.resources.art.pictures import element_sprite
from tilewright.resources.sentences import DONE
from tilewright.solver.wording import capitalised

_LAYERS = {
    Layer.FLOOR: ("mdi6.texture-box", "Lies under the tiles, which move over it."),
    Layer.BLOCK: ("mdi6.cube-outline", "Takes a tile's place, and stays where it is."),
    Layer.PIECE: ("mdi6.egg-outline", "Takes a tile's place, and moves among the tiles."),
    Layer.MARK: ("mdi6.tag-outline", "Is carried by a tile, and goes when that is cleared."),
    Layer.COVER: ("mdi6.lock-outline", "Lies on top of a tile, a block or an empty cell."),
}
_CAUSES = {
    Cause.SHAPE_ON: ("A shape on it", "Three or more alike, one of them in its cell."),
    Cause.SHAPE_BESIDE: ("A shape beside it", "Three or more alike, in a cell next to it."),
    Cause.BEAM: ("A beam", "Along its row or its column."),
    Cause.BURST: ("A burst", "Or another element's blast."),
    Cause.PRISM: ("A prism", "On or beside a tile that the prism calls."),
    Cause.KEY: ("A key, anywhere", "One hit for each key that is cleared."),
    Cause.COUNT: ("A count reached", "It goes all at once when the count is reached."),
    Cause.BARE: ("Being laid bare", "It goes once no block or higher floor lies on it."),
}
_GRIPS = [
    ("Holds it in place", Grip.HOLDS),
    ("Travels with it", Grip.TRAVELS),
    ("Stays, while pieces pass beneath", Grip.STAYS),
]
_HABITS = [
    ("Nothing", None),
    ("Spreads, unless one was hurt", Habit.SPREADS),
    ("Puts elements on tiles nearby", Habit.MAKES),
    ("Counts down, and at 0 the game is lost", Habit.COUNTS_DOWN),
]
# A row is named for the trait that decides whether it shows. These share another's row.
_ROW_OF = {
    "permanent": "hits",
    "yields": "fires",
    "swappable": "ways",
    "reshuffled": "ways",
    "falls": "ways",
    "cargo": "ways",
    "in_runs": "ways",
    "tiles_only": "ways",
    "shields": "ways",
    "stops_beams": "ways",
    "extends": "ways",
    "hit_points": "points",
}
_WAYS = {
    "falls": ("Falls", "If not, it is an obstacle to the pieces that do."),
    "swappable": ("Can be swapped", "The other piece has to make the run."),
    "reshuffled": ("Is reshuffled", "A reshuffle trades it with a loose tile."),
    "cargo": ("Is cargo", "It is never hit, and leaves at the bottom of its column."),
    "in_runs": ("Its tile counts in runs", ""),
    "tiles_only": ("Lies only on tiles", "It cannot be painted on a block or an empty cell."),
    "shields": ("Lets no hit through", "Not even one that does not hurt it."),
    "stops_beams": ("Stops beams", "A beam hits it, and goes no further."),
    "extends": ("The player spreads it", "It extends under any shape or blast that touches it."),
}


class ElementForm(Sheet):
    edited = Signal(dict)  # new values, by trait

    def __init__(self) -> None:
        super().__init__()
        self.element, self.rulebook = CLASSIC.elements[0], CLASSIC
        self._showers: list[Callable[[Element], object]] = []
        self._switches: dict[str, QCheckBox] = {}
        self._numbers: dict[str, QSpinBox] = {}
        self._add_being()
        self._add_hurting()
        self._add_acting()
        self._add_looks()

    def show_element(self, it: Element, rulebook: Rulebook, faults: dict[str, str]) -> None:
        self.element, self.rulebook = it, rulebook
        applies, fixed = steering.applies(it), steering.fixed(it)
        for trait, box in self._switches.items():
            box.setChecked(getattr(it, trait))
            box.setVisible(trait in applies)
            box.setEnabled(trait not in fixed)
        for trait, number in self._numbers.items():
            show_number(number, getattr(it, trait))
        for show in self._showers:
            show(it)
        rows = {_ROW_OF.get(trait, trait) for trait in applies - fixed} | {"layer"}
        self.show_rows(rows.__contains__, {_ROW_OF.get(t, t): why for t, why in faults.items()})

    def _set(self, **changes: Any) -> None:
        self.edited.emit(changes)

    def _setter(self, trait: str) -> Callable[[Any], None]:
        return lambda value: self._set(**{trait: value})

    def _part_setter(self, trait: str, part: str) -> Callable[[Any], None]:
        return lambda value: self._set(
            **{trait: replace(getattr(self.element, trait), **{part: value})}
        )

    def _switch(self, trait: str, words: str, tip: str = "") -> QCheckBox:
        return self._switches.setdefault(trait, self.switch(words, self._setter(trait), tip))

    def _number(self, trait: str, name: str, low: int, high: int, tip: str = "") -> QSpinBox:
        made = self.number(name, low, high, self._setter(trait), tip)
        return self._numbers.setdefault(trait, made)

    def _listed(
        self, elements: Iterable[Element], wrap: Callable[[str], Any] = str
    ) -> list[Option]:
        return [(capitalised(e.called()), wrap(e.id), element_icon(e)) for e in elements]

    def _charges(self, words: str, wrap: Callable[[Charge], Any]) -> list[Option]:
        book = self.rulebook
        return [
            (f"{words} {book.charge_name(each)}", wrap(each), art.charge_icon(each, book))
            for each in Charge
        ]

    def _kinds(self, words: str, wrap: Callable[[str], Any], named: str | None) -> list[Option]:
        own = self.rulebook.kinds
        kinds = dict.fromkeys([*BUILT_IN, *own, *filter(None, [named])])
        looks = {kind: look_of(kind, own.get(kind)) for kind in kinds}
        return [
            (words.format(look.name), wrap(kind), kind_icon(kind, self.rulebook))
            for kind, look in looks.items()
        ]

    def _add_being(self) -> None:
        self.card("What it is")
        buttons = {layer: self._layer_button(layer) for layer in Layer}
        strip, hint = row(*buttons.values()), widgets.label(role="muted", wrap=True)
        strip.setSpacing(3)
        stack = column(strip, hint)
        stack.setSpacing(3)
        self.add_row("layer", "Layer", stack)
        tip = "The most that can be painted. Each cell is given its own as it is painted."
        hits = self.number("Hits", 1, limits.MAX_HITS, self._setter("hits"), tip)
        upto = widgets.label("Up to", "muted")
        permanent = self._switch("permanent", "Permanent", "Hits never destroy it.")
        self.add_row("hits", "Hits", upto, hits, permanent, None)
        wide = self.number(
            "Width", 1, MAX_SIZE, lambda n: self._set(size=(self.element.size[0], n))
        )
        high = self.number(
            "Height", 1, MAX_SIZE, lambda n: self._set(size=(n, self.element.size[1]))
        )
        self.add_row("size", "Size", wide, "wide", high, "high", None)
        grip = self.choice("Grip", self._setter("grip"))
        self.add_row("grip", "The piece under it", grip)
        ways = {trait: self._switch(trait, *words) for trait, words in _WAYS.items()}
        self.add_row("ways", "It also", grid := _pairs(ways.values()))
        most = limits.MAX_HEIGHT
        height = self._number("height", "Stacking order", -most, most)
        self.add_row("height", "Stacking order", height, "The higher lies on top.", None)

        def show(it: Element) -> None:
            applies, fixed = steering.applies(it), steering.fixed(it)
            for layer, button in buttons.items():
                button.setChecked(layer is it.layer)
                button.setEnabled(layer is it.layer or "layer" not in fixed)
            kept = " A classic element keeps its layer; a duplicate need not."
            hint.setText(_LAYERS[it.layer][1] + kept * bool(fixed))
            self.set_caption("hits", "Moves on it" if it.counts_down else "Hits")
            show_number(hits, it.hits, limits.MAX_COUNTDOWN if it.counts_down else limits.MAX_HITS)
            for part in (upto, hits):
                part.setVisible("hits" in applies)
            show_number(high, it.size[0])
            show_number(wide, it.size[1])
            grip.show_options(_GRIPS, it.grip)
            _arrange(grid, ways.values(), [ways[trait] for trait in ways if trait in applies])

        self._showers.append(show)

    def _layer_button(self, layer: Layer) -> QToolButton:
        icon, tip = _LAYERS[layer]
        button = self.field(QToolButton(text=layer.capitalize()), layer.capitalize(), tip)
        button.setCheckable(True)
        button.setIcon(theme.icon(icon))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        widgets.set_role(button, "segment")
        button.clicked.connect(lambda: self._set(layer=layer))
        return button

    def _add_hurting(self) -> None:
        self.card("What hurts it")

        def toggle(cause: Cause, _: bool) -> None:
            self._set(hurt_by=self.element.hurt_by ^ {cause})

        boxes = {
            cause: self.switch(words, partial(toggle, cause), tip)
            for cause, (words, tip) in _CAUSES.items()
        }
        self.add_row("hurt_by", "Any of", grid := _pairs(boxes.values()))
        tip = "Each is painted with a kind. Charges hurt it whatever their kind."
        self.add_row(
            "by_kind", "Shapes", self._switch("by_kind", "Only those of its own kind", tip)
        )
        key = self.choice("Its key", self._setter("key"))
        self.add_row("key", "Its key", key)
        count = self.number("Count", 1, MAX_COUNT, self._part_setter("until", "count"))

        def recount(what: Objective) -> None:
            self._set(until=_with_count(what, count.value()))

        counted = self.choice("What is counted", recount)
        self.add_row("until", "It goes after", count, counted)

        def show(it: Element) -> None:
            offered = [c for c in Cause if c in steering.causes(it) or c in it.hurt_by]
            _arrange(grid, boxes.values(), [boxes[cause] for cause in offered])
            for cause, box in boxes.items():
                box.setChecked(cause in it.hurt_by)
            if Cause.KEY in it.hurt_by:
                key.show_options(self._listed(steering.keys(it, self.rulebook)), it.key)
            if it.until is not None:
                show_number(count, it.until.count or 1)
                counted.show_options(self._counts(it.until), _with_count(it.until, 1))

        self._showers.append(show)

    def _counts(self, until: Objective) -> list[Option]:
        options = self._kinds("{} tiles cleared", partial(Objective, Goal.COLLECT, 1), until.kind)
        options += [("points", Objective(Goal.SCORE, 1), theme.icon("mdi6.star-outline"))]
        options += [
            ("charges earned", Objective(Goal.CHARGES, 1), theme.icon("mdi6.flash-outline"))
        ]
        return options + [
            (f"{it.called(2)} {DONE[goal]}", Objective.on(it.id, goal, 1), element_icon(it))
            for it in self.rulebook
            for goal in it.measures
        ]

    def _add_acting(self) -> None:
        self.card("What it does")
        habit = self.choice("After a move", self._setter("after_move"))
        self.add_row("after_move", "After a move", habit)
        every = self._number("every", "Every so many moves", 1, limits.MAX_EVERY)
        self.add_row("every", "Every", every, "moves", None)
        self._add_making()
        hit = self.choice("When hit", lambda does: self._set(yields=does[0], fires=does[1]))
        self.add_row("fires", "When hit", hit)
        product = self.text("What it yields", self._setter("product"))
        self.add_row("product", "Called", product)
        self._add_leaving()
        blast = self.choice("Blast", self._setter("blast"))
        self.add_row("blast", "and hits", blast)
        for_hit = self._number("hit_points", "Points for a hit", 0, limits.MAX_POINTS)
        at_end = self._number("points", "Points when it goes", 0, limits.MAX_POINTS)
        hit_words, end_words = widgets.label("a hit", "muted"), widgets.label(role="muted")
        self.add_row("points", "Points", for_hit, hit_words, at_end, end_words, None)

        def show(it: Element) -> None:
            applies = steering.applies(it)
            habits = [each for each in _HABITS if each[1] in steering.habits(it)]
            habit.show_options(habits, it.after_move)
            does: list[Option] = [("Nothing more", (False, None)), ("Yields a count", (True, None))]
            does += self._charges("Fires a", lambda charge: (False, charge))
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
                    part.setVisible(trait in applies)  # type: ignore[attr-defined]

        self._showers.append(show)

    def _add_making(self) -> None:
        part = partial(self._part_setter, "makes")
        amount = self.number("How many it makes", 1, limits.MAX_AMOUNT, part("amount"))
        hits = self.number("Hits of what it makes", 1, limits.MAX_HITS, part("hits"))
        reach = self.number("Reach", 1, limits.MAX_REACH, part("reach"), "The nearest go first.")

        def remake(element: str) -> None:
            if (makes := self.element.makes) is not None:
                self._set(makes=replace(makes, element=element, hits=self._fresh(element)))

        made = self.choice("What it makes", remake)
        more = row("with", hits, "hits, within", reach, "steps", None)
        self.add_row("makes", "It puts", column(row(amount, made, grow=made), more))

        def show(it: Element) -> None:
            if (makes := it.makes) is not None:
                made.show_options(self._listed(steering.addable(self.rulebook)), makes.element)
                show_number(amount, makes.amount)
                show_number(hits, makes.hits, self._most(makes.element))
                show_number(reach, makes.reach)

        self._showers.append(show)

    def _add_leaving(self) -> None:
        part = partial(self._part_setter, "leaves")

        def leave(what: Leaving | None) -> None:
            was = self.element.leaves or Leaving()
            if what is not None and what.element is not None:
                what = replace(what, hits=self._fresh(what.element), around=was.around)
            elif what is not None:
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
        self.add_row("leaves", "When destroyed", lines := column(left, more))
        lines.setSpacing(4)

        def show(it: Element) -> None:
            now = it.leaves
            options: list[Option] = [("Leaves nothing", None), ("Leaves a tile", Leaving())]
            options += self._charges("Leaves a", lambda charge: Leaving(charge=charge))
            options += [
                (f"Leaves: {each.called()}", Leaving(each.id), element_icon(each))
                for each in steering.addable(self.rulebook)
            ]
            left.show_options(options, now and Leaving(now.element, charge=now.charge))
            of_element = now is not None and now.element is not None
            kind.setVisible(now is not None and not of_element)
            hits.setVisible(of_element)
            hits_words.setVisible(of_element)
            around.setVisible(now is not None)
            if now is not None:
                kinds = self._kinds("{}", str, now.kind)
                kind.show_options([("Of any kind", None), *kinds], now.kind)
                show_number(hits, now.hits, self._most(now.element))
                around.setChecked(now.around)

        self._showers.append(show)

    def _most(self, element: str | None) -> int:
        return self.rulebook[str(element)].hits if element in self.rulebook else 1

    def _fresh(self, element: str) -> int:
        """A countdown of 1 would end the game at once."""
        return self._most(element) if self.rulebook[element].counts_down else 1

    def _add_looks(self) -> None:
        self.card("How it looks")
        self.pictures = Pictures()
        self.pictures.changed.connect(self._setter("pictures"))
        self.add_row("pictures", "Your pictures", column(self.pictures))
        drawing = self.choice("Drawing", self._setter("art"), "Shown where it has no picture.")
        self.add_row("art", "Built-in drawing", drawing)
        plural = self.text("Plural", self._setter("plural"))
        self.add_row("plural", "Plural", plural)
        group = self.text("Palette group", self._setter("group"), "Its heading in the palette.")
        self.add_row("group", "Palette group", group)

        def show(it: Element) -> None:
            look = look_of("R", self.rulebook.kinds.get("R")) if it.by_kind else None
            stages = [it.hits] if it.counts_down else range(1, min(it.hits, limits.MAX_HITS) + 1)
            icons = [art.sprite_icon(element_sprite(it, hits, it.size, look)) for hits in stages]
            self.pictures.show_pictures(it.pictures, icons)
            named = {each.art: capitalised(each.called()) for each in catalogue()} | {"": "Plain"}
            drawing.show_options(
                [
                    (
                        named.get(each, each),
                        each,
                        element_icon(replace(it, art=each, pictures=())),
                    )
                    for each in dict.fromkeys(["", *steering.drawings(it), it.art])
                ],
                it.art,
            )
            plural.show_text(it.plural, plural_of(it.called()))
            group.show_text(it.group, plural_of(it.layer.capitalize()))

        self._showers.append(show)


def _with_count(what: Objective, count: int) -> Objective:
    if what.subject is None:
        return replace(what, count=count)
    return Objective.on(what.subject, what.measure, count)


def _blast_words(reach: int) -> str:
    if reach >= limits.WHOLE_BOARD:
        return "The whole board"
    return f"All within {reach} cell{'s' * (reach > 1)}" if reach else "Nothing"


def _pairs(boxes: Iterable[QCheckBox]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(0, 1)
    grid.setColumnStretch(1, 1)
    for index, box in enumerate(boxes):
        grid.addWidget(box, *divmod(index, 2))
    return grid


def _arrange(grid: QGridLayout, boxes: Iterable[QCheckBox], shown: list[QCheckBox]) -> None:
    """Two to a line, with no gaps."""
    for box in boxes:
        grid.removeWidget(box)
        if box not in shown:
            box.hide()
    for index, box in enumerate(shown):
        grid.addWidget(box, *divmod(index, 2))
        box.show()
