"""What to generate: levels to a recipe, or variations of an open level."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QFormLayout, QFrame, QSizePolicy

from tilewright.editor.features.analysis.generator.choices import Choices
from tilewright.editor.features.analysis.generator.kept_cells import KeptCells
from tilewright.editor.features.difficulty.service import Meter
from tilewright.editor.features.painting.service import Painting
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets import button
from tilewright.editor.ui.widgets.fields import PlaysField, RateField, choice, spin
from tilewright.editor.ui.widgets.layouts import row
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import MAX_KINDS, MAX_SIDE, Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.generator import recipe as limits
from tilewright.solver.generator.generate import generate, vary
from tilewright.solver.generator.recipe import Recipe
from tilewright.solver.generator.sketch import has_flow
from tilewright.solver.watch import Watch

Order = Callable[[Watch], Iterator[Level]]

_MOST_AT_ONCE, _MOST_SEED = 200, 999_999


class Form(QFrame):
    def __init__(self, title: str, target: float, how_many: int) -> None:
        super().__init__()
        self.title = title
        self.target = RateField("Target", target)
        self.how_many = spin("How many levels", 1, _MOST_AT_ONCE, how_many)
        self.plays = PlaysField()
        self.seed = spin("Seed", 0, _MOST_SEED, 0)
        self.seed.setToolTip("The same seed gives the same levels. It moves on after each batch.")
        self.fields = QFormLayout(self)
        self.fields.setContentsMargins(0, 0, 4, 0)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add_common_fields(self) -> None:
        self.fields.addRow("Target", self.target)
        self.fields.addRow("Certify on", self.plays)
        self.fields.addRow("Levels", row(self.how_many, "Seed", self.seed, grow=self.how_many))

    def take_seed(self) -> int:
        seed = self.seed.value()
        self.seed.setValue((seed + 1) % _MOST_SEED)
        return seed

    def order(self) -> Order:
        """The work that the fields describe now, to run on any thread. Raises ValueError."""
        raise NotImplementedError


class RecipeForm(Form):
    def __init__(self, bench: Workbench) -> None:
        usual = Recipe()
        super().__init__("New levels", usual.target, 8)
        self._bench, self._document = bench, bench.document
        self.rows = spin("Rows", limits.FEWEST_CELLS_A_SIDE, MAX_SIDE, usual.rows)
        self.cols = spin("Columns", limits.FEWEST_CELLS_A_SIDE, MAX_SIDE, usual.cols)
        self.symmetry = choice("Symmetry", ["A mixture", *map(str.capitalize, Symmetry)])
        self.kinds = spin("Kinds", limits.FEWEST_KINDS - 1, MAX_KINDS, limits.FEWEST_KINDS - 1)
        self.kinds.setSpecialValueText("To suit the board")
        self.fewest, self.most = (
            spin(name, limits.FEWEST_MOVES, limits.MOST_MOVES, value)
            for name, value in zip(("Fewest moves", "Most moves"), usual.moves, strict=True)
        )
        self.fewest.valueChanged.connect(lambda n: self.most.setValue(max(n, self.most.value())))
        self.most.valueChanged.connect(lambda n: self.fewest.setValue(min(n, self.fewest.value())))

        self.fields.addRow("Size", row(self.rows, "rows", self.cols, "columns"))
        self.fields.addRow("Symmetry", self.symmetry)
        self.fields.addRow("Kinds", self.kinds)
        self.fields.addRow("Moves", row(self.fewest, "to", self.most, None))
        self.add_common_fields()
        self.choices = Choices()
        self.fields.addRow(self.choices)
        for changed in (bench.rulebook_changed, bench.document_changed):
            changed.connect(self._follow_rulebook)
        self._follow_rulebook()
        self._range = usual.moves
        bench.pack_changed.connect(self._follow_pack)
        self._follow_pack()

    def _follow_pack(self) -> None:
        if self._bench.pack is not None:
            self._bench.pack.changed.connect(self._follow_range)
        self._follow_range()

    def _follow_range(self) -> None:
        """What has been typed stays until the pack's range changes."""
        pack = self._bench.pack
        if (moves := limits.moves_for(pack.pack) if pack else Recipe.moves) != self._range:
            self._range = moves
            self.fewest.setValue(moves[0])
            self.most.setValue(moves[1])

    def order(self) -> Order:
        recipe = Recipe(
            self.rows.value(),
            self.cols.value(),
            [None, *Symmetry][self.symmetry.currentIndex()],
            self.choices.elements(),
            self.choices.aims(),
            None if self.kinds.value() == self.kinds.minimum() else self.kinds.value(),
            (self.fewest.value(), self.most.value()),
            self.target.rate(),
            self.choices.rulebook,
        )
        bot = BotSpec() if self._bench.pack is None else self._bench.pack.pack.bot
        how_many, plays, seed = self.how_many.value(), self.plays.plays(), self.take_seed()
        return lambda watch: generate(
            recipe, how_many, plays=plays, seed=seed, bot=bot, watch=watch
        )

    def _follow_rulebook(self) -> None:
        """That of the level last in front, or else the open pack's."""
        bench, document = self._bench, self._bench.document or self._document
        self._document = document if document in bench.documents else None
        rulebook = bench.rulebooks.for_new(Level(())).rulebook
        if self._document is not None and (own := bench.rulebook_for(self._document)) != CLASSIC:
            rulebook = own
        self.choices.offer(rulebook)


class VariationForm(Form):
    def __init__(self, bench: Workbench, document: LevelDocument) -> None:
        super().__init__(f"Variations of {document.title}", bench.target_of(document), 6)
        self._bench, self._document = bench, document
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.kept = KeptCells(document)
        self.kept.setFixedHeight(290)
        if (area := bench.service(Painting).board(document).selection.area) is not None:
            self.kept.mark(area.cells())
        advice = widgets.label("Click or drag over the cells to keep.", "muted", wrap=True)
        self.fields.addRow(self.kept)
        self.fields.addRow(row(advice, button("Clear", self.kept.clear), grow=advice))
        if has_flow(document.level):
            self.fields.addRow(widgets.label("The flow, walls, outline and cargo stay.", "muted"))
        self.add_common_fields()

    def order(self) -> Order:
        level, bot = self._document.level, self._bench.service(Meter).bot_of(self._document)
        keep, target = frozenset(self.kept.cells), self.target.rate()
        how_many, plays, seed = self.how_many.value(), self.plays.plays(), self.take_seed()
        return lambda watch: vary(
            level, how_many, target, keep=keep, plays=plays, seed=seed, bot=bot, watch=watch
        )
