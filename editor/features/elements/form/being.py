"""What an element is: its layer, hits and size, and how it moves."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton

from tilewright.editor.features.elements import steering
from tilewright.editor.features.elements.form.sheet import show_number
from tilewright.editor.features.elements.form.traits import TraitSheet, arrange, pairs
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine import elements as limits
from tilewright.engine.contradictions import MAX_SIZE
from tilewright.engine.elements import Element, Grip, Habit, Layer

_LAYERS = {
    Layer.FLOOR: ("mdi6.texture-box", "Lies under the tiles, which move over it."),
    Layer.BLOCK: ("mdi6.cube-outline", "Takes a tile's place, and stays where it is."),
    Layer.PIECE: ("mdi6.egg-outline", "Takes a tile's place, and moves among the tiles."),
    Layer.MARK: ("mdi6.tag-outline", "Is carried by a tile, and goes when that is cleared."),
    Layer.COVER: ("mdi6.lock-outline", "Lies on top of a tile, a block or an empty cell."),
    Layer.WALL: ("mdi6.wall", "Stands between two cells. No piece is swapped or falls across it."),
}
_GRIPS = [
    ("Holds what is under it", Grip.HOLDS),
    ("Travels with its piece", Grip.TRAVELS),
    ("Stays, while pieces pass beneath", Grip.STAYS),
]
_ACTS = {
    Habit.COUNTS_DOWN: "Countdowns run",
    Habit.SPREADS: "Things spread",
    Habit.MAKES: "Makers make",
    Habit.FEEDS: "Feeders feed",
    Habit.REGROWS: "Things grow back",
}
_WAYS = {
    "falls": ("Falls", "If not, it is an obstacle to the pieces that do."),
    "swappable": ("Can be swapped", "It, or the piece that is on it or under it."),
    "reshuffled": ("Is reshuffled", "A reshuffle trades it with a loose tile."),
    "cargo": ("Is cargo", "It is never hit, and leaves by an exit."),
    "in_runs": ("Its tile counts in runs", ""),
    "tiles_only": ("Lies only on tiles", "It cannot be painted on a block or an empty cell."),
    "shields": ("Lets no hit through", "Not even one that does not hurt it."),
    "shields_floors": ("Shields the floors", "Even a hit that it lets past stops short of them."),
    "stops_runs": ("Stops runs", "A run ends at it, and no shape is beside the cell across it."),
    "stops_spreading": ("Stops spreading", "What spreads, or is made, does not reach across it."),
    "stops_beams": ("Stops beams", "A beam hits it, and goes no further."),
    "needs_piece": ("Needs a piece on it", "It is not hit while its cell is empty."),
    "extends": ("The player spreads it", "It extends under any shape or blast that touches it."),
}


class Being(TraitSheet):
    def __init__(self) -> None:
        super().__init__()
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
        wide = self.number("Width", 1, MAX_SIZE, lambda n: self._set(size=(self.record.size[0], n)))
        high = self.number(
            "Height", 1, MAX_SIZE, lambda n: self._set(size=(n, self.record.size[1]))
        )
        self.add_row("size", "Size", wide, "wide", high, "high", None)
        tip = "It goes only when every cell has lost all of its own."
        self.add_row(
            "hits_apart", "", self._switch("hits_apart", "Each cell has its own hits", tip)
        )
        grip = self.choice("Grip", self._setter("grip"))
        self.add_row("grip", "Grip", grip)
        ways = {trait: self._switch(trait, *words) for trait, words in _WAYS.items()}
        self.add_row("ways", "It also", grid := pairs(ways.values()))
        self._add_lets_act()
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
                part.setEnabled("hits" in applies)  # hidden, they would shift the switch
            show_number(high, it.size[0])
            show_number(wide, it.size[1])
            grip.show_options(_GRIPS, it.grip)
            arrange(grid, ways.values(), [ways[trait] for trait in ways if trait in applies])

        self._showers.append(show)

    def _add_lets_act(self) -> None:
        def toggle(habit: Habit, _: bool) -> None:
            self._set(lets_act=self.record.lets_act ^ {habit})

        tip = "What is under it goes on with this after a move."
        boxes = {it: self.switch(words, partial(toggle, it), tip) for it, words in _ACTS.items()}
        self.add_row("lets_act", "Under it", grid := pairs(boxes.values()))
        grid.setContentsMargins(0, 8, 0, 0)

        def show(it: Element) -> None:
            for habit, box in boxes.items():
                box.setChecked(habit in it.lets_act)

        self._showers.append(show)

    def _layer_button(self, layer: Layer) -> QToolButton:
        icon, tip = _LAYERS[layer]
        button = self.field(QToolButton(), layer.capitalize(), tip)
        button.setText(layer.capitalize())
        button.setCheckable(True)
        button.setIcon(theme.icon(icon))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        widgets.set_role(button, "segment")
        button.clicked.connect(lambda: self._set(layer=layer))
        return button
