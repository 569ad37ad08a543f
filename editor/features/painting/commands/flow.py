"""Commands for painting flow and walls."""

from dataclasses import replace

from tilewright.editor.edits.inks import ElementInk
from tilewright.editor.edits.spawns import own_spawns, without_spawns
from tilewright.editor.features.painting import newcomers
from tilewright.editor.features.painting.commands import add_tools, adder
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Menu
from tilewright.editor.ui.board import Layer
from tilewright.engine import elements

_TOOLS = {
    Tool.PORTAL: ("Shift+P", "transit-connection-variant", "Drag from its entry to its exit."),
    Tool.CONVEYOR: ("Shift+L", "repeat", "Draw a belt, which moves one cell after each move."),
    Tool.CURRENT: ("Shift+G", "arrow-right-bottom", "Draw the way that gravity pulls."),
    Tool.SPAWN: ("Shift+S", "import", "Add a cell where pieces enter, or set one up."),
    Tool.DISPENSER: ("Shift+I", "package-down", "A spawn point that gives elements or charges."),
    Tool.EXIT: ("Shift+E", "export", "Add a cell where cargo is delivered."),
}


class FlowCommands:
    def __init__(self, painting: Painting) -> None:
        self._board, self._bench, self._hand = painting.board, painting.bench, painting.hand
        self._painting = painting
        add = adder(self._bench, Menu.PAINT, "kit", "Flow")
        add_tools(add, _TOOLS, self._take_tool)
        tip = "Click or drag along the edges of cells. Again takes the next sort."
        add("paint.wall", "Wall", "Shift+W", self._take_wall, icon="mdi6.wall", tip=tip)
        title, tip = "Set up the spawn point", "The one under the cursor, or else the chosen one."
        add("paint.set_up_spawn", title, "Shift+Q", self._set_up, tip=tip)
        title, has = "Restore the default spawn points", self._has_spawns
        add("paint.default_spawns", title, (), self._restore_spawns, enabled=has)
        title, has = "Restore the default exits", self._has_exits
        add("paint.default_exits", title, (), self._restore_exits, enabled=has)
        adder(self._bench, Menu.VIEW, "board")(
            "view.flow",
            "Show the flow",
            "Ctrl+F",
            self._toggle_map,
            icon="mdi6.waves-arrow-right",
            tip="Where pieces go, what feeds each cell, and cargo's way to an exit.",
            checked=False,
        )

    def _take_tool(self, tool: Tool) -> None:
        self._hand.change(tool=tool, hidden=self._hand.kit.hidden - {Layer.FLOW})

    def _toggle_map(self) -> None:
        kit = self._hand.kit
        self._hand.change(**{"maps_tools" if kit.tool.flows else "maps_flow": not kit.shows_map})

    def _take_wall(self) -> None:
        hand = self._hand
        if not self._walls() and not newcomers.add_wall(self._bench, self._board().document):
            return
        walls, kit = self._walls(), hand.kit
        if kit.holds_wall and isinstance(kit.ink, ElementInk):
            hand.take_element(walls[(walls.index(kit.ink.element) + 1) % len(walls)])
        else:
            hand.take_element(next((it for it in reversed(hand.recent) if it in walls), walls[0]))

    def _walls(self) -> list[str]:
        return [each.id for each in self._hand.kit.rulebook if each.layer is elements.Layer.WALL]

    def _set_up(self) -> None:
        board = self._board()
        cell = board.aim if board.aim in board.level.routes.spawns else board.spawn
        if cell is None:
            self._bench.notify("Point at a spawn point first, or add one with Shift+S.")
        else:
            self._painting.show_spawn(cell)

    def _has_spawns(self) -> bool:
        return bool(self._board().document.level.flow.spawns)

    def _has_exits(self) -> bool:
        return self._board().document.level.flow.exits is not None

    def _restore_spawns(self) -> None:
        board = self._board()
        level = without_spawns(board.level, own_spawns(board.level))
        board.choose_spawn(None)
        board.document.edit("Restore the default spawn points", level)

    def _restore_exits(self) -> None:
        document = self._board().document
        level = replace(document.level, flow=replace(document.level.flow, exits=None))
        document.edit("Restore the default exits", level)
