"""What a charge or a pair does when it goes off."""

from tilewright.editor.features.elements.form.records import RecordSheet
from tilewright.editor.features.elements.form.sheet import Option
from tilewright.editor.ui.widgets.diagrams import effect_icon
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine import charge as limits
from tilewright.engine.charge import WHOLE_BOARD, Call, Effect

_DIAGRAM = 70
_CALLS = [
    ("No tiles", None),
    ("Every tile of one kind", Call.KIND),
    ("Every tile", Call.ALL),
    ("Tiles at random", Call.RANDOM),
    ("The tiles in its path", Call.PATH),
]


class EffectSheet(RecordSheet[Effect]):
    def __init__(self) -> None:
        super().__init__()
        self.card("What it does")
        self._add_areas()
        tip = "Wherever they are. They are hit as by a prism."
        self.add_row(
            "calls", "Picks out", self._choice("calls", "Picks out", lambda _: _CALLS, tip)
        )
        count = self._number("count", "How many it picks out", 0, limits.MAX_CALLED)
        count.setSpecialValueText("all")
        self.add_row("count", "How many", count, None)
        turns = self._charge_list("turns", "what they turn into", limits.MAX_TURNS)
        self.add_row("turns", "Turns them into", column(turns))
        self.add_row("waits", "", self._switch("waits", "They stay, unfired"))
        tip = "Each flies to what the objectives need."
        seekers = self._number("seekers", "Seekers", 0, limits.MAX_SEEKERS, tip)
        self.add_row("seekers", "Sends", seekers, "seekers", None)
        load = self._choice(
            "carries", "What they carry", lambda _: [("Nothing", None), *self._charges("{}")]
        )
        self.add_row("carries", "Each carries", load)
        tip = "Its piece stays, falls, and goes off once more in the next wave."
        self.add_row(
            "again", "It also", self._switch("again", "Goes off again after the fall", tip)
        )
        self.add_row("quiet", "", self._switch("quiet", "Removes other charges unfired"))

    def _add_areas(self) -> None:
        rows = self._choice("rows", "Rows", lambda it: _lines("row", it.rows))
        columns = self._choice("columns", "Columns", lambda it: _lines("column", it.columns))
        square = self._choice("square", "Square", lambda it: _squares(it.square))
        diamond = self._choice("diamond", "Diamond", lambda it: _diamonds(it.diamond))
        self.add_row("effect", "Hits", column(row(rows, columns), row(square, diamond), None))
        diagram = self.caption("effect")
        diagram.setAccessibleName("What it hits")
        self._showers.append(lambda it: diagram.setPixmap(effect_icon(it).pixmap(_DIAGRAM)))

    def _idle(self, it: Effect) -> set[str]:
        means = {
            "count": it.calls in (Call.RANDOM, Call.PATH),
            "turns": it.calls,
            "waits": it.turns,
            "carries": it.seekers,
        }
        return {trait for trait, something in means.items() if not something}


def _lines(line: str, now: int) -> list[Option]:
    words = {0: f"No {line}", 1: f"Its {line}"}
    return [(words.get(n, f"{n} {line}s"), n) for n in sorted({0, 1, 3, 5, 7, 9, now})]


def _squares(now: int) -> list[Option]:
    words = {0: "No square", WHOLE_BOARD: "Whole board"}
    radii = sorted({*range(7), now, WHOLE_BOARD})
    return [(words.get(n, f"{2 * n + 1}x{2 * n + 1} square"), n) for n in radii]


def _diamonds(now: int) -> list[Option]:
    words = {0: "No diamond", 1: "4 neighbours"}
    return [(words.get(n, f"Diamond of {n}"), n) for n in sorted({*range(7), now})]
