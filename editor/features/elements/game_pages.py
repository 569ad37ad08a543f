"""The parts of a rulebook of which there is one each: its preset, scoring, bonus and ways."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from tilewright.editor.edits.ways import WAYS
from tilewright.editor.features.elements import charge_changes
from tilewright.editor.features.elements.form import settings
from tilewright.editor.features.elements.form.records import RecordSheet
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.pages import Drafting, Entry, Page
from tilewright.editor.features.elements.trial import first_moves
from tilewright.editor.frame.documents.rulebook import RulebookDocument
from tilewright.editor.ui import theme
from tilewright.editor.ui.widgets.games import GameChoice
from tilewright.engine.charge import Earning, Shape
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import Rules
from tilewright.engine.scoring import EndBonus, Scoring
from tilewright.resources import sentences

_Thing = TypeVar("_Thing")
_FIRST_BONUS = EndBonus(points=1000)


class PresetPage(Page):
    title = "Preset"

    def __init__(self, book: RulebookDocument, window: QWidget) -> None:
        super().__init__(book, window)
        self.key = "preset"

    def build(self) -> dict[str, list[Sheet]]:
        self.form = settings.PresetSheet(self.choose)
        return {self.title: [self.form]}

    def entries(self) -> list[Entry]:
        rulebook, icon = self.book.rulebook, theme.icon("mdi6.gamepad-variant-outline", "accent")
        name = f"Preset: {sentences.preset_name(rulebook)}"
        return [Entry(self.key, "", name, icon, sentences.explain_game(rulebook))]

    def fill_form(self) -> None:
        self.form.chart.show_rulebook(self.book.rulebook)

    def sample(self) -> Level:
        return first_moves.of_shape(Shape.FIVE, self.book.rulebook)

    def turn_to_change(self, old: Rulebook, new: Rulebook) -> bool:
        return old.preset != new.preset

    def choose(self) -> None:
        text = (
            "The game's charges, shapes, pairs, scoring and ways replace this rulebook's. "
            "Your own elements, charges, names and pictures stay. Measurements go stale."
        )
        now = self.book.rulebook.preset
        if preset := GameChoice(self.window, "Change the Game", text, "Change", now).ask():
            text = "These levels hold what that game does not allow."
            self.book.move_to(preset, self.consent(text, "Change Them Too"))


class PartPage(Drafting[_Thing]):
    """One field of the rulebook, as one entry."""

    part: str
    icon: str

    def __init__(self, book: RulebookDocument, window: QWidget) -> None:
        super().__init__(book, window)
        self.key = self.part

    def sentence(self, rulebook: Rulebook) -> str:
        raise NotImplementedError

    def things(self, rulebook: Rulebook) -> dict[str, _Thing]:
        return {self.part: getattr(rulebook, self.part)}

    def put(self, rulebook: Rulebook, thing: _Thing) -> Rulebook:
        part: dict[str, Any] = {self.part: thing}
        return replace(rulebook, **part)

    def faults_in(self, rulebook: Rulebook) -> dict[str, str]:
        return charge_changes.faults(rulebook, self.part, "", self.last_changed)

    def entries(self) -> list[Entry]:
        icon, said = theme.icon(self.icon, "accent"), self.sentence(self.drafted)
        return [Entry(self.key, "", self.title, icon, said, unsaved=bool(self.drafts))]


class _Record(PartPage[_Thing]):
    sheet: type[RecordSheet[_Thing]]

    def build(self) -> dict[str, list[Sheet]]:
        self.form = self.sheet()
        self.form.edited.connect(self._change)
        return {self.title: [self.form]}

    def fill_form(self) -> None:
        self.form.show_record(self.thing, self.drafted, self.faults)

    def sample(self) -> Level:
        return first_moves.of_shape(Shape.FOUR, self.book.rulebook)

    def _changed(self, traits: dict[str, Any]) -> _Thing:
        record: Any = self.thing
        changed: _Thing = replace(record, **traits)
        return changed

    def _change(self, traits: dict[str, Any]) -> None:
        self.last_changed = trait = next(iter(traits))
        self.keep(self._changed(traits), f"Change the {self.called()}", self.form.typed(trait))


class EarningPage(_Record[Earning]):
    title, part, icon = "Earning", "earning", "mdi6.flash-outline"
    sheet = settings.EarningSheet

    def sentence(self, rulebook: Rulebook) -> str:
        return sentences.explain_earning(rulebook.earning)

    def reaches(self, outline: Level, elements: Collection[str]) -> bool:
        return outline.may_have_charges


class ScoringPage(_Record[Scoring]):
    title, part, icon = "Scoring", "scoring", "mdi6.star-outline"
    sheet = settings.ScoringSheet

    def sentence(self, rulebook: Rulebook) -> str:
        return sentences.explain_scoring(rulebook.scoring)


class BonusPage(_Record[EndBonus | None]):
    title, part, icon = "End bonus", "bonus", "mdi6.gift-outline"
    sheet = settings.BonusSheet

    def sentence(self, rulebook: Rulebook) -> str:
        return sentences.explain_bonus(rulebook.bonus, rulebook)

    def sample(self) -> Level:
        return first_moves.of_bonus(self.book.rulebook)

    def reaches(self, outline: Level, elements: Collection[str]) -> bool:
        return outline.under(self.put(outline.rulebook, _FIRST_BONUS)).bonus is not None

    def _changed(self, traits: dict[str, Any]) -> EndBonus | None:
        if "given" in traits:
            return (self.preset.bonus or _FIRST_BONUS) if traits["given"] else None
        return super()._changed(traits)


class WaysPage(_Record[Rules]):
    title, part, icon = "Ways of playing", "rules", "mdi6.tune-variant"
    sheet = settings.WaysSheet

    def sentence(self, rulebook: Rulebook) -> str:
        ways = {name: getattr(rulebook.rules, name) for name in WAYS}
        unusual = (
            f" {WAYS[name].caption} {WAYS[name].options[way]}."
            for name, way in ways.items()
            if way != getattr(Rules, name)
        )
        return "How each level plays, unless it says otherwise." + "".join(unusual)

    def sample(self) -> Level:
        return first_moves.of_ways(self.book.rulebook)
