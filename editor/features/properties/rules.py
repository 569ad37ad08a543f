"""Variations on the rules, and scoring."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QToolButton, QWidget

from tilewright.editor.edits.flows import with_gravity
from tilewright.editor.edits.laying import adopting
from tilewright.editor.edits.ways import WAYS
from tilewright.editor.features.properties.section import (
    Section,
    line,
    show_choice,
    show_number,
    show_words,
    shrinkable,
)
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.charges import ChargeList
from tilewright.engine.classic import SUPPLIED
from tilewright.engine.grid import Direction
from tilewright.engine.level import MAX_COUNT, MAX_SECONDS, MAX_SEED, Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import MAX_BOOSTERS
from tilewright.resources.sentences import listed, preset_name
from tilewright.solver.wording import capitalised

_FIRST_STARS = (2000, 4000, 6000)


def with_rule(name: str, level: Level, value: Any) -> Level:
    return replace(level, rules=replace(level.rules, **{name: value}))


def with_refill_end(level: Level, then: Any) -> Level:
    return replace(level, refill=replace(level.refill, then=then))


def with_bonus(multiple: int, level: Level, percent: float) -> Level:
    """Set the chance of tiles worth 2 or 3 times their points. The other gives way if it must."""
    _, double, triple = level.refill.worth or (1, 0, 0)
    chance = round(percent / 100, 4)
    other = round(min(triple if multiple == 2 else double, 1 - chance), 4)
    double, triple = (chance, other) if multiple == 2 else (other, chance)
    plain = max(0.0, round(1 - double - triple, 4))
    worth = (plain, double, triple) if double or triple else None
    return replace(level, refill=replace(level.refill, worth=worth))


def with_star(index: int, level: Level, score: int) -> Level:
    """The other thresholds move as far as they must to stay in order."""
    one, two, three = (
        min(old, score) if each < index else max(old, score) if each > index else score
        for each, old in enumerate(level.stars or _FIRST_STARS)
    )
    return replace(level, stars=(one, two, three))


def _usual(rule: str, rulebook: Rulebook) -> str:
    value = getattr(rulebook.rules, rule)
    if rule in WAYS:
        return WAYS[rule].options[value]
    if isinstance(value, tuple):
        return listed([rulebook.charge_name(each) for each in value]) or "none"
    return ("on" if value else "off") if isinstance(value, bool) else f"{value:g}"


class Rules(Section):
    title = "Refill and rules"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.then = self.choice(
            "What follows a queue",
            {"random": "draws at random", "stop": "stops the game"},
            with_refill_end,
        )
        self.gravity = self.choice(
            "Gravity",
            {way.value: f"pulls {way}" for way in sorted(Direction)},
            lambda level, way: with_gravity(level, Direction(way)),
        )
        self.ways = {
            rule: self.choice(way.name, way.options, partial(with_rule, rule))
            for rule, way in WAYS.items()
        }
        self.charges = self.switch("Shapes earn charges", partial(with_rule, "charges"))
        self.swap_cores = self.switch("Cores can be swapped", partial(with_rule, "swap_cores"))
        self.pace = self.decimal(
            "Seconds a move",
            0.01,
            MAX_SECONDS,
            partial(with_rule, "seconds_per_move"),
            "What a bot's move costs on the clock of a timed level.",
        )
        self.boosters = ChargeList("the boosters", MAX_BOOSTERS)
        self.boosters.changed.connect(self._set_boosters)
        self.resets: dict[str, QToolButton] = {}
        self.standing = widgets.label(role="muted", wrap=True)
        self.add_row("Spent queue", self.then)
        self.add_row("Gravity", self.gravity)
        for rule, way in WAYS.items():
            self.add_row(way.caption, self.ways[rule], self._reset(rule, way.name))
        self.add_row("Boosters", shrinkable(self.boosters), self._reset("boosters", "Boosters"))
        pace = self._reset("seconds_per_move", "A bot's pace")
        self.add_row("Bot's pace", self.pace, "seconds a move", pace)
        for rule, box in (("charges", self.charges), ("swap_cores", self.swap_cores)):
            self.form.addRow(line(shrinkable(box), self._reset(rule, box.text())))
        self.form.addRow(self.standing)

    def _reset(self, rule: str, name: str) -> QWidget:
        """A button that shows where the level departs from its rulebook."""

        def follow(level: Level) -> Level:
            return with_rule(rule, level, getattr(level.rulebook.rules, rule))

        label = f"{name}: as in the rulebook"
        button = widgets.icon_button("mdi6.backup-restore", label, lambda: self.edit(label, follow))
        button.setIcon(theme.icon("mdi6.backup-restore", "accent"))
        return self.resets.setdefault(rule, button)

    def _offered(self, level: Level) -> Rulebook:
        document = self.bench.document
        return self.bench.rulebook_for(document) if document else level.rulebook

    def _set_boosters(self, charges: tuple[str, ...]) -> None:
        def change(level: Level) -> Level:
            level = adopting(level, self._offered(level), charges=charges)
            return with_rule("boosters", level, charges)

        self.edit("Set the boosters", change)

    def part(self, level: Level) -> object:
        books = level.rulebook, self._offered(level)
        return level.rules, level.refill.then, level.flow.gravity, books

    def show_level(self, level: Level) -> None:
        show_choice(self.then, level.refill.then)
        show_choice(self.gravity, level.flow.gravity.value)
        for rule, box in self.ways.items():
            show_choice(box, getattr(level.rules, rule))
        show_number(self.pace, level.rules.seconds_per_move)
        self.charges.setChecked(level.rules.charges)
        cargo = capitalised(level.rulebook[SUPPLIED].called(2))
        show_words(self.swap_cores, f"{cargo} can be swapped")
        self.swap_cores.setChecked(level.rules.swap_cores)
        self.boosters.show_charges(level.rules.boosters, self._offered(level))
        own = 0
        for rule, button in self.resets.items():
            differs = getattr(level.rules, rule) != getattr(level.rulebook.rules, rule)
            own += differs
            button.setVisible(differs)
            usual = f"Back to the rulebook's: {_usual(rule, level.rulebook)}"
            button.setToolTip(widgets.plain_tip(usual))
        unless = f", but for the {own} marked" * bool(own)
        self.standing.setText(f"As in the rulebook ({preset_name(level.rulebook)}){unless}.")


class Scoring(Section):
    title = "Bonus tiles, stars and seed"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bonuses = [
            self.decimal(f"Chance of {word} tiles", 0, 100, partial(with_bonus, multiple))
            for multiple, word in ((2, "double"), (3, "triple"))
        ]
        for box in self.bonuses:
            box.setSuffix("%")
        self.starred = self.switch(
            "Stars grade a win",
            lambda level, on: replace(level, stars=_FIRST_STARS if on else None),
        )
        self.stars = [
            self.number(f"Score for star {index + 1}", 0, MAX_COUNT, partial(with_star, index))
            for index in range(3)
        ]
        for star in self.stars:
            star.setSingleStep(100)
        # A seed does not fit a QSpinBox's 31 bits.
        self.seed = self.decimal(
            "Seed",
            0,
            MAX_SEED,
            lambda level, seed: replace(level, seed=int(seed)),
            "For a playtest and a pinned route. Measuring varies the seed from play to play.",
        )
        self.seed.setDecimals(0)
        self.add_row("Bonus tiles", self.bonuses[0], "×2", self.bonuses[1], "×3")
        self.form.addRow(self.starred)
        self._scores = self.add_row("Scores", *self.stars)
        self.add_row("Seed", self.seed)

    def part(self, level: Level) -> object:
        return level.refill.worth, level.stars, level.seed

    def show_level(self, level: Level) -> None:
        for box, chance in zip(self.bonuses, (level.refill.worth or (1, 0, 0))[1:], strict=True):
            show_number(box, round(chance * 100, 2))
        self.starred.setChecked(level.stars is not None)
        self.form.setRowVisible(self._scores, level.stars is not None)
        for star, score in zip(self.stars, level.stars or _FIRST_STARS, strict=True):
            show_number(star, score)
        show_number(self.seed, level.seed)
