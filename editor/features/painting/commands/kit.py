"""Commands that change what is in hand or in view, and leave the level alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tilewright.editor.edits.inks import ChargeInk, ElementInk, Ink, SymbolInk
from tilewright.editor.features.painting import swatches
from tilewright.editor.features.painting.commands import add_tools, adder
from tilewright.editor.features.painting.commands.flow import FlowCommands
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Command, Menu, Needs
from tilewright.editor.ui import widgets
from tilewright.editor.ui.board import Layer
from tilewright.engine.level import DEALT, EMPTY, HOLE, MAX_KINDS
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.wording import capitalised

_TOOLS = {
    Tool.BRUSH: ("B", "brush", "Paint cells and queues. The right button erases."),
    Tool.LINE: ("L", "vector-line", "Drag a straight line."),
    Tool.RECTANGLE: ("R", "rectangle-outline", "Drag a rectangle; with Shift, its outline."),
    Tool.FILL: ("F", "format-color-fill", "Fill like cells that touch; with Shift, all of them."),
    Tool.ERASER: ("E", "eraser", "Leave plain dealt cells. With Shift, take the top thing alone."),
    Tool.EYEDROPPER: ("I", "eyedropper", "Take up what a cell holds. Alt+click does too."),
    Tool.SELECT: ("M", "select-drag", "Drag to select, and drag the selection to move it."),
    Tool.STAMP: ("T", "stamper", "Paint with a saved stamp. Again takes the next one."),
}
_SYMMETRIES = {
    Symmetry.NONE: ("No symmetry", "Shift+N", ""),
    Symmetry.LEFT_RIGHT: ("Mirror left-right", "Shift+X", "mdi6.border-vertical"),
    Symmetry.UP_DOWN: ("Mirror up-down", "Shift+Y", "mdi6.border-horizontal"),
    Symmetry.BOTH: ("Mirror both ways", "Shift+B", "mdi6.border-inside"),
    Symmetry.ROTATIONAL: ("Rotational symmetry", "Shift+O", "mdi6.autorenew"),
}
_CELLS = {DEALT: "Dealt cell", HOLE: "Hole", EMPTY: "Empty cell"}
_SIZES = {
    "Wider": ("Right", 0, 1),
    "Narrower": ("Left", 0, -1),
    "Taller": ("Down", 1, 0),
    "Shorter": ("Up", -1, 0),
}
# In the order of their keys.
_LAYERS = tuple(
    dict.fromkeys([Layer.TILES, Layer.CHARGES, Layer.FLOORS, Layer.BLOCKS, Layer.QUEUES, *Layer])
)


class KitCommands:
    def __init__(self, painting: Painting) -> None:
        self._painting, self._bench, self._hand = painting, painting.bench, painting.hand
        self._add_tools()
        FlowCommands(painting)
        self._add_inks()
        self._add_settings()
        self._add_view()
        self._hand.changed.connect(self._check)
        self._hand.offer_changed.connect(self._name_keys)
        self._bench.commands.finders.append(self._inks)
        self._name_keys()
        self._check()

    def _inks(self) -> Iterator[Command]:
        """For the search: each tile, charge and element, by its name in this game."""
        if self._bench.document is None:
            return
        palette = self._painting.palette
        for choice in palette.choices.values():
            if choice.words:
                yield Command(
                    "paint.with",
                    widgets.menu_text(f"Paint with {choice.name}"),
                    partial(palette.choose, choice.value),
                    submenu=choice.detail,
                    tip=choice.tip,
                    needs=Needs.PAINT,
                    words=choice.words,
                    picture=choice.draw,
                )

    def _add_tools(self) -> None:
        add = adder(self._bench, Menu.PAINT, "tools")
        add_tools(add, _TOOLS, self._take_tool)
        add = adder(self._bench, Menu.PAINT, "kit", "Symmetry")
        tip = "Every stroke is repeated across the board. Again turns it off."
        for symmetry, (title, key, icon) in _SYMMETRIES.items():
            name, run = f"paint.symmetry.{symmetry.value}", partial(self._mirror, symmetry)
            add(name, title, key, run, icon=icon, tip=tip if icon else "", checked=False)

    def _add_inks(self) -> None:
        add = adder(self._bench, Menu.PAINT, "kit", "Paint with")
        for number in range(1, MAX_KINDS + 1):
            run, enabled = partial(self._take_kind, number), partial(self._has_kind, number)
            add(f"paint.kind.{number}", f"Kind {number}", str(number), run, enabled=enabled)
        for symbol, title in _CELLS.items():
            run = partial(self._hand.take_ink, SymbolInk(symbol))
            add(f"paint.ink.{title.split()[0].lower()}", title, swatches.CELL_KEYS[symbol], run)
        tip = "Again takes the next one."
        add("paint.ink.charge", "Charge", swatches.CHARGE_KEY, self._take_charge, tip=tip)
        tip = "Again adds a hit."
        for element, key in swatches.CLASSIC_KEYS.items():
            add(f"paint.ink.{element}", element, key, partial(self._take_element, element), tip=tip)
        for key in swatches.SPARE_KEYS:
            run, enabled = partial(self._take_keyed, key), partial(self._is_given, key)
            add(f"paint.key.{key}", f"The element on {key}", key, run, tip=tip, enabled=enabled)
        add("paint.find", "Find in the palette", "/", self._find, icon="mdi6.magnify")
        add("paint.ink.previous", "Previous in the palette", ("[", ","), partial(self._step, -1))
        add("paint.ink.next", "Next in the palette", ("]", "."), partial(self._step, 1))

    def _add_settings(self) -> None:
        add = adder(self._bench, Menu.PAINT, "kit", "Hits, kind and size")
        tip = "Of the selected elements, or else the one in hand."
        add("paint.hits.more", "More hits", ("+", "="), partial(self._step_hits, 1), tip=tip)
        add("paint.hits.fewer", "Fewer hits", "-", partial(self._step_hits, -1), tip=tip)
        add("paint.next_kind", "Next kind", "N", self._step_kind, tip=tip, enabled=self._is_tied)
        for title, (arrow, *step) in _SIZES.items():
            run = partial(self._step_size, *step)
            add(f"paint.size.{title.lower()}", title, f"Alt+{arrow}", run, tip=tip)

    def _add_view(self) -> None:
        board = self._painting.board
        add = adder(self._bench, Menu.VIEW, "board")
        keys = "Ctrl++", "Ctrl+="
        add(
            "view.zoom_in",
            "Zoom In",
            keys,
            lambda: board().zoom_in(),
            icon="mdi6.magnify-plus-outline",
        )
        add(
            "view.zoom_out",
            "Zoom out",
            "Ctrl+-",
            lambda: board().zoom_out(),
            icon="mdi6.magnify-minus-outline",
        )
        add(
            "view.fit",
            "Zoom to fit",
            "Ctrl+0",
            lambda: board().zoom_to_fit(),
            icon="mdi6.fit-to-screen-outline",
        )
        add(
            "view.legal_swaps",
            "Show legal swaps",
            "W",
            lambda: self._hand.change(shows_swaps=not self._hand.kit.shows_swaps),
            icon="mdi6.swap-horizontal",
            tip="Of the opening, as the level's seed deals it.",
            checked=False,
        )
        add = adder(self._bench, Menu.VIEW, "board", "Layers")
        for number, layer in enumerate(_LAYERS, 1):
            run = partial(self._toggle, layer)
            usual = layer.value, f"Ctrl+{number}"
            name, key = ("the signs of flow", "Ctrl+Shift+F") if layer is Layer.FLOW else usual
            add(f"view.layer.{layer}", f"Show {name}", key, run, checked=True)

    def _check(self) -> None:
        kit, commands = self._hand.kit, self._bench.commands
        commands[kit.tool.command].setChecked(True)
        commands["view.legal_swaps"].setChecked(kit.shows_swaps)
        commands["view.flow"].setChecked(kit.shows_map)
        for symmetry in Symmetry:
            commands[f"paint.symmetry.{symmetry.value}"].setChecked(symmetry is kit.symmetry)
        for layer in Layer:
            commands[f"view.layer.{layer}"].setChecked(layer not in kit.hidden)
        commands.refresh()

    def _take_tool(self, tool: Tool) -> None:
        if tool is Tool.STAMP:
            self._painting.palette.shelf.take_next()
        else:
            self._hand.change(tool=tool)
        self._check()

    def _mirror(self, symmetry: Symmetry) -> None:
        again = symmetry is self._hand.kit.symmetry
        self._hand.change(symmetry=Symmetry.NONE if again else symmetry)
        self._check()

    def _toggle(self, layer: Layer) -> None:
        self._hand.change(hidden=self._hand.kit.hidden ^ {layer})

    def _name_keys(self) -> None:
        """The menu calls each element as the rulebook does."""
        commands, rulebook = self._bench.commands, self._hand.kit.rulebook
        holders = {f"paint.key.{key}": self._hand.holder(key) for key in swatches.SPARE_KEYS}
        holders |= {f"paint.ink.{element}": element for element in swatches.CLASSIC_KEYS}
        for command, element in holders.items():
            commands[command].setVisible(element is not None)
            if element is not None:
                name = capitalised(rulebook[element].called())
                commands[command].setText(widgets.menu_text(name))
        commands.refresh()

    def _has_kind(self, number: int) -> bool:
        return number in self._hand.kinds.values()

    def _take_kind(self, number: int) -> None:
        kind = next(kind for kind, each in self._hand.kinds.items() if each == number)
        self._hand.take_ink(SymbolInk(kind))

    def _take_charge(self) -> None:
        self._cycle([ChargeInk(charge) for charge in self._hand.kit.rulebook.charges])

    def _take_element(self, element: str) -> None:
        """A classic one starts from one hit, and any other as it was last set."""
        kit = self._hand.kit
        most = kit.rulebook[element].hits
        self._hand.take_element(element)
        taken = self._hand.kit.ink
        assert isinstance(taken, ElementInk)
        if swatches.swatch_of(kit.ink) == element:
            hits = taken.model.hits % most + 1 if kit.tool.uses_ink else taken.model.hits
        else:
            hits = 1 if element in swatches.CLASSIC_KEYS else taken.model.hits
        self._hand.change(ink=ElementInk(replace(taken.model, hits=hits)))

    def _is_given(self, key: str) -> bool:
        return self._hand.holder(key) is not None

    def _take_keyed(self, key: str) -> None:
        self._take_element(str(self._hand.holder(key)))

    def _find(self) -> None:
        self._bench.panels.show("palette")
        self._painting.palette.search.setFocus()

    def _cycle(self, inks: list[Ink]) -> None:
        kit = self._hand.kit
        index = inks.index(kit.ink) + kit.tool.uses_ink if kit.ink in inks else 0
        self._hand.take_ink(inks[index % len(inks)])

    def _step(self, by: int) -> None:
        ink, inks = self._hand.kit.ink, swatches.all_inks(self._hand.kinds, self._hand.kit.rulebook)
        own = [
            i for i, each in enumerate(inks) if swatches.swatch_of(each) == swatches.swatch_of(ink)
        ]
        at = own[ink.model.hits - 1] if isinstance(ink, ElementInk) and len(own) > 1 else own[0]
        if at + by in own:
            self._hand.resume_painting()
            self._step_hits(by)
        else:
            self._hand.take_ink(inks[(at + by) % len(inks)])

    def _step_hits(self, by: int) -> None:
        self._painting.board().chosen.step_hits(by)

    def _is_tied(self) -> bool:
        now = self._painting.board().chosen.now()
        return now is not None and now[1].kind is not None

    def _step_kind(self) -> None:
        self._painting.board().chosen.step_kind(1)

    def _step_size(self, down: int, right: int) -> None:
        self._painting.board().chosen.step_size(down, right)
