"""The guide's step for where a level's goals come from."""

from functools import partial
from typing import Any

from tilewright.editor.features.transfer.guide import meanings
from tilewright.editor.features.transfer.guide.code_table import CodeTable
from tilewright.editor.features.transfer.guide.form import Page, Parts
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import column, holder
from tilewright.editor.ui.widgets.picker import PickerBox
from tilewright.levels.formats.mapping import GoalRule
from tilewright.levels.formats.mapping.drafting import Place
from tilewright.levels.formats.mapping.finding import is_number, leaves
from tilewright.levels.formats.mapping.paths import get, steps

_SOURCES = {
    "field": "A number, such as a score to reach",
    "board": "The board: all of an element",
    "fields": "Two fields: what, and how many",
    "list": "A list of goals",
    "dictionary": "A dictionary of counts",
}
_MOST_RULES = 64
_NO_GOALS = (
    "No goal was found in the files. A level with no goal cannot be won, and a goal that you add "
    "in the editor cannot be written back until the mapping has a place for it."
)


def _source(rule: GoalRule) -> str:
    if rule.goal:
        return "field" if rule.count else "board"
    return "fields" if rule.path is None else "list" if rule.fields else "dictionary"


class GoalsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rules = Parts("Goal", self._add, self._drop)
        self.rules.tabs.currentChanged.connect(self.refresh)
        self.add_box("From", self._take_source)
        self.goal = self.field(PickerBox(self._goal_choices), "Asks for")
        self.goal.picked.connect(partial(self._set, "goal"))
        self.add_row("Asks for", self.goal)
        self.add_box("Where", self._take_path)
        self.what = self.add_fields("A goal's code", 8, self._take_fields)
        self.add_box("Count", partial(self._set, "count"))
        self.add_box("Applies to", lambda mode: self._set("when", dict([mode] if mode else [])))
        self.codes = CodeTable(
            session, "Codes of goals", lambda at: at == Place("goals", self.rules.index)
        )
        self.codes.add.hide()
        self.rules.tabs.currentChanged.connect(self.codes.fill)
        self._none, self._body = widgets.label(_NO_GOALS, "muted", wrap=True), holder(self.form)
        self.form.setContentsMargins(0, 0, 0, 0)
        layout = column(self.rules, self._none, self._body, self.codes, grow=self.codes)
        layout.addStretch()
        self.setLayout(layout)
        self.refresh()

    @property
    def _rule(self) -> GoalRule:
        return self.session.draft.goals[self.rules.index]

    def _goal_choices(self) -> list[Any]:
        return meanings.goal_choices(self.session.known, on_board=not self._rule.count)

    def _goal_name(self, text: str) -> str:
        try:
            return meanings.goal_name(text, self.session.known)
        except ValueError:  # of another rulebook
            return ""

    def _holders(self, source: str) -> list[str]:
        """Where such goals could be."""
        survey = self.session.survey
        grids = {it.path for it in self.session.draft.layers}
        paths = [path for path in survey.fields if path and path not in grids]
        if source == "list":
            return [path for path in paths if leaves(survey.items(path))]
        return [path for path in paths if isinstance(survey.fields[path], dict)]

    def _within(self, source: str, path: str | None) -> list[str]:
        """The fields of one goal."""
        survey = self.session.survey
        if path is None:
            return [it for it, value in survey.fields.items() if not isinstance(value, dict | list)]
        items = survey.items(path)
        if source == "dictionary":
            items = [it for one in items if isinstance(one, dict) for it in one.values()]
        return leaves(items)

    def refresh(self) -> None:
        rules, survey = self.session.draft.goals, self.session.survey
        places = [(steps(it.path or it.count or "") or ["Goal"])[-1] for it in rules]
        self.rules.name(
            [
                self._goal_name(it.goal or "") if it.goal else at
                for it, at in zip(rules, places, strict=True)
            ]
        )
        self.rules.drop.setEnabled(bool(rules))
        self.rules.add.setEnabled(len(rules) < _MOST_RULES)
        self._none.setVisible(not rules)
        self._body.setVisible(bool(rules))
        self.codes.setVisible(bool(rules) and not self._rule.goal)
        if not rules:
            self.setFocusProxy(self.rules.add)
            return
        self.setFocusProxy(self.boxes["From"] if self._rule.goal else self.codes)
        rule, source = self._rule, _source(self._rule)
        self.offer("From", {it: text for it, text in _SOURCES.items() if self._fresh(it)}, source)
        self.form.setRowVisible(self.goal, bool(rule.goal))
        if rule.goal and (name := self._goal_name(rule.goal)):
            self.goal.show_choice(name, meanings.goal_icon(rule.goal, self.session.known))
        else:
            self.goal.show_choice("Choose…", theme.icon("mdi6.help-circle-outline", "warning"))
        self.offer(
            "Where", {it: it for it in self._holders(source)}, rule.path, rule.path is not None
        )
        within = self._within(source, rule.path)
        self.what.offer(within, rule.fields)
        self.form.setRowVisible(self.what, bool(rule.fields))
        none = "The value itself" if source == "dictionary" else "None: all that the board has"
        counts = self.fields(survey.numbers) if rule.path is None else {it: it for it in within}
        self.offer(
            "Count", ({} if rule.goal else {None: none}) | counts, rule.count, source != "board"
        )
        self.offer_modes("Applies to", "Every file", rule.when)

    def _fresh(self, source: str, path: str | None = None) -> GoalRule | None:
        """A first guess at a rule of this sort, if the files could have one."""
        session, survey = self.session, self.session.survey
        spare = [
            it
            for it in survey.numbers
            if it not in (session.draft.moves, session.draft.width, session.draft.height)
        ]
        count = next(iter(spare), None)
        if source == "field":
            return GoalRule(goal="score", count=count) if count else None
        if source == "board":
            return next(
                (GoalRule(goal=it.value) for it in meanings.goal_choices(session.known, True)), None
            )
        if source == "fields":
            named = [it for it in self._within(source, None) if it != count]
            return GoalRule(fields=named[:1], count=count) if named and count else None
        if (path := path or next(iter(self._holders(source)), None)) is None:
            return None
        if source == "dictionary":
            return GoalRule(path=path)
        fields, items = self._within(source, path), survey.items(path)
        numbers = [it for it in fields[1:] if any(is_number(get(one, it)) for one in items)]
        return GoalRule(path=path, fields=fields[:1], count=next(reversed(numbers), None))

    def _set(self, field: str, value: Any) -> None:
        self.session.edit_part("goals", self.rules.index, **{field: value})

    def _take_fields(self, fields: list[str]) -> None:
        self._set("fields", fields or self._rule.fields)

    def _take_source(self, source: str) -> None:
        if source != _source(self._rule):
            self._put(self._fresh(source))

    def _take_path(self, path: str) -> None:
        if path != self._rule.path:
            self._put(self._fresh(_source(self._rule), path))

    def _put(self, rule: GoalRule | None) -> None:
        rules, index = self.session.draft.goals, self.rules.index
        self.session.edit(goals=[*rules[:index], *filter(None, [rule]), *rules[index + 1 :]])

    def _drop(self) -> None:
        self._put(None)

    def _add(self) -> None:
        rules = self.session.draft.goals
        if rule := self._fresh("field") or self._fresh("board"):
            self.session.edit(goals=[*rules, rule])
            self.rules.tabs.setCurrentIndex(len(rules))
            self.boxes["From"].setFocus()
