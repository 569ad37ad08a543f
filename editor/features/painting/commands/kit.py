"""Commands that change what is in hand or in view, and leave the level alone."""

from functools import partial

from tilewright.editor.edits.inks import Ink
from tilewright.editor.features.painting.commands import adder
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.painting.swatches import FIXED, all_inks
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Menu
from tilewright.editor.ui.board import Layer
from tilewright.engine.level import MAX_KINDS
from tilewright.engine.symmetry import Symmetry

_TOOLS = {
    Tool.BRUSH: ("B", "brush", "Paint cells and queues. The right button erases."),
    Tool.LINE: ("L", "vector-line", "Drag a straight line."),
    Tool.RECTANGLE: ("R", "rectangle-outline", "Drag a rectangle; with Shift, its outline."),
    Tool.FILL: ("F", "format-color-fill", "Fill like cells that touch; with Shift, all of them."),
    Tool.ERASER: ("E", "eraser", "Leave plain dealt cells. Hidden layers are spared."),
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


class KitCommands:
    def __init__(self, painting: Painting) -> None:
        self._painting, self._bench, self._hand = painting, painting.bench, painting.hand
        self._add_tools()
        self._add_inks()
        self._add_view()
        self._hand.changed.connect(self._check)
        self._bench.level_changed.connect(self._keep_ink_usable)
        self._check()

    def _add_tools(self) -> None:
        add = adder(self._bench, Menu.PAINT, "tools")
        for tool, (key, icon, tip) in _TOOLS.items():
            name, run = f"paint.{tool.name.lower()}", partial(self._take_tool, tool)
            add(name, tool.value, key, run, icon=f"mdi6.{icon}", tip=tip, group="tool")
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
        for swatch in (swatch for section in FIXED.values() for swatch in section):
            name = f"paint.ink.{swatch.name.split()[0].lower()}"
            tip = "Again takes the next one." if len(swatch.inks) > 1 else ""
            add(name, swatch.name, swatch.key, partial(self._cycle, swatch.inks), tip=tip)
        add("paint.ink.previous", "Previous in the palette", ("[", ","), partial(self._step, -1))
        add("paint.ink.next", "Next in the palette", ("]", "."), partial(self._step, 1))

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
        for number, layer in enumerate(Layer, 1):
            run = partial(self._toggle, layer)
            add(f"view.layer.{layer}", f"Show {layer}", f"Ctrl+{number}", run, checked=True)

    def _check(self) -> None:
        kit, commands = self._hand.kit, self._bench.commands
        commands[f"paint.{kit.tool.name.lower()}"].setChecked(True)
        commands["view.legal_swaps"].setChecked(kit.shows_swaps)
        for symmetry in Symmetry:
            commands[f"paint.symmetry.{symmetry.value}"].setChecked(symmetry is kit.symmetry)
        for layer in Layer:
            commands[f"view.layer.{layer}"].setChecked(layer not in kit.hidden)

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

    def _has_kind(self, number: int) -> bool:
        document = self._bench.document
        return document is not None and number <= len(document.level.kinds)

    def _take_kind(self, number: int) -> None:
        self._hand.take_ink(Ink("symbol", self._painting.board().level.kinds[number - 1]))

    def _cycle(self, inks: tuple[Ink, ...]) -> None:
        kit = self._hand.kit
        index = inks.index(kit.ink) + kit.tool.uses_ink if kit.ink in inks else 0
        self._hand.take_ink(inks[index % len(inks)])

    def _step(self, by: int) -> None:
        inks = all_inks(self._painting.board().level)
        self._hand.take_ink(inks[(inks.index(self._hand.kit.ink) + by) % len(inks)])

    def _keep_ink_usable(self) -> None:
        """The kind in hand may be one that this level does not have."""
        document, ink = self._bench.document, self._hand.kit.ink
        if document is not None and ink not in (inks := all_inks(document.level)):
            self._hand.change(ink=inks[0])
