"""What the level's makers make."""

from collections.abc import Callable
from dataclasses import replace

from tilewright.editor.edits.laying import adopting
from tilewright.editor.edits.making import makers, with_making, with_turns
from tilewright.editor.features.properties.section import Section, line, show_number, shrinkable
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.made import MadeList
from tilewright.engine.elements import MAX_AMOUNT, MAX_REACH, Made, Making, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook


class Makers(Section):
    title = "Makers"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._maker = ""
        self.which = shrinkable(self.field(widgets.DropDown(), "Maker"))
        self.which.activated.connect(self._turn_to)
        self.turns = MadeList(self)
        self.turns.changed.connect(self._set_turns)
        self.amount = self.number(
            "Things made at a time",
            1,
            MAX_AMOUNT,
            lambda level, n: self._changed(level, lambda it: replace(it, amount=n)),
        )
        self.reach = self.number(
            "Reach of the maker",
            1,
            MAX_REACH,
            lambda level, n: self._changed(level, lambda it: replace(it, reach=n)),
            f"The nearest tiles go first. At {MAX_REACH} it reaches past walls too.",
        )
        self.standing = widgets.label(role="muted", wrap=True)
        self.reset = widgets.icon_button(
            "mdi6.backup-restore", "Make what the rulebook says", self._follow
        )
        self.reset.setIcon(theme.icon("mdi6.backup-restore", "accent"))
        self._which = self.add_row("Maker", self.which)
        self.form.addRow(self.turns)
        self.add_row("At a time", self.amount, "within", self.reach, "steps")
        self.form.addRow(line(shrinkable(self.standing), self.reset))

    def applies(self, level: Level) -> bool:
        return bool(makers(level))

    def title_for(self, level: Level) -> str:
        names = [level.rulebook[each].called(2) for each in makers(level)]
        return f"What {names[0]} make" if len(names) == 1 else "What makers make"

    def part(self, level: Level) -> object:
        return makers(level), level.makes, level.rulebook, self._offered(level)

    def show_level(self, level: Level) -> None:
        if not (present := makers(level)):
            return
        self._maker = self._maker if self._maker in present else present[0]
        self.which.clear()
        for each in map(level.element, present):
            self.which.addItem(art.element_icon(each), each.called().capitalize(), each.id)
        self.which.setCurrentIndex(present.index(self._maker))
        self.form.setRowVisible(self._which, len(present) > 1)
        makes, own = self._making(level), self._maker in level.makes
        self.turns.show_turns(makes.in_turn, self._offered(level).with_elements(*level.rulebook))
        show_number(self.amount, makes.amount)
        show_number(self.reach, makes.reach)
        self.standing.setText("This level's own." if own else "As in the rulebook.")
        self.reset.setVisible(own)

    def _offered(self, level: Level) -> Rulebook:
        document = self.bench.document
        return self.bench.rulebook_for(document) if document else level.rulebook

    def _making(self, level: Level) -> Making:
        makes = level.element(self._maker).makes
        assert makes is not None
        return makes

    def _changed(self, level: Level, change: Callable[[Making], Making]) -> Level:
        return with_making(level, self._maker, change(self._making(level)))

    def _turn_to(self) -> None:
        self._maker, self._run = self.which.currentData(), None
        self.refresh(force=True)

    def _set_turns(self, turns: tuple[Made, ...]) -> None:
        def change(level: Level) -> Level:
            made = [Placed(each.element, Cell(0, 0), each.hits) for each in turns]
            level = adopting(level, self._offered(level), made)
            return self._changed(level, lambda it: with_turns(it, turns))

        self.edit("Set what is made", change)

    def _follow(self) -> None:
        self.edit("Make what the rulebook says", lambda it: with_making(it, self._maker, None))
