"""The guide's step for a level's budget, kinds, name, seed and stars."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QToolButton

from tilewright.editor.features.transfer.guide import meanings
from tilewright.editor.features.transfer.guide.form import Page
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.fields import spin
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.formats.mapping.finding import is_number
from tilewright.levels.formats.mapping.paths import below

_NONE = "Not in the files"


class LevelPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setLayout(column(self.form, None))
        self.add_box("Moves", partial(self._set, "moves"))
        self.add_box("Seconds", partial(self._set, "seconds"))
        self.add_box("Timed when", self._take_mode, "One field holds both, so another must tell.")
        self.usual = self.field(
            spin("Usual moves", 0, 999, 0), "Usual moves", "If a file gives no budget."
        )
        self.usual.setSpecialValueText("None")
        self.usual.valueChanged.connect(lambda moves: session.edit_defaults(moves=moves or None))
        self.add_row("Usual moves", self.usual)
        self.add_box(
            "Kinds", partial(self._set, "kinds"), "A number of colours, or a list of them."
        )
        self.kinds = {kind: QToolButton() for kind in BUILT_IN}
        for kind, button in self.kinds.items():
            widgets.set_role(button, "segment")
            button.setCheckable(True)
            button.setIconSize(QSize(24, 24))
            button.clicked.connect(partial(self._toggle, kind))
        self.add_row("Usual kinds", holder(row(*self.kinds.values(), None)))
        self.add_box("Level's name", partial(self._set, "level_name"))
        self.add_box("Seed", partial(self._set, "seed"))
        self.stars = self.add_fields("Star scores", 3, partial(self._set, "stars"))
        self.setFocusProxy(self.boxes["Moves"])
        self.refresh()

    def _set(self, field: str, value: object) -> None:
        self.session.edit(**{field: value})

    def _toggle(self, kind: str) -> None:
        """They keep the order of the clicks, which a number of colours goes by."""
        others = self.session.draft.defaults.kinds.upper().replace(kind, "")
        self.session.edit_defaults(kinds=others + kind * self.kinds[kind].isChecked())

    def _take_mode(self, mode: tuple[str, object] | None) -> None:
        when = dict([mode] if mode else [])
        others = [it for it in self.session.survey.modes if it[0] in when and it != mode]
        self.session.edit(seconds_when=when, moves_when=dict(others[:1]))

    def refresh(self) -> None:
        draft, survey, known = self.session.draft, self.session.survey, self.session.known
        self.offer("Moves", self.fields([*survey.moves, *survey.numbers], _NONE), draft.moves)
        self.offer("Seconds", self.fields(survey.numbers, _NONE), draft.seconds)
        both = draft.moves and draft.moves == draft.seconds
        self.offer_modes("Timed when", "Choose…", draft.seconds_when, both or draft.seconds_when)
        self.usual.blockSignals(True)
        self.usual.setValue(draft.defaults.moves or 0)
        self.usual.blockSignals(False)
        others = [path for path, it in survey.fields.items() if not isinstance(it, dict)]
        grids = {it.layer.path for it in survey.grids}
        others = [path for path in others if path not in grids]
        self.offer("Kinds", self.fields(others, _NONE), draft.kinds)
        for kind, button in self.kinds.items():
            self.field(button, name := meanings.cell_name(kind, known), name)
            button.setIcon(meanings.cell_icon(kind, known))
            button.setChecked(kind in draft.defaults.kinds.upper())
        plain = [path for path in others if not isinstance(survey.fields[path], list)]
        self.offer("Level's name", self.fields([*survey.names, *plain], _NONE), draft.level_name)
        self.offer("Seed", self.fields(survey.numbers, _NONE), draft.seed)
        threes = [
            below(path, index)
            for path in others
            if isinstance(it := survey.fields[path], list)
            and len(it) == 3
            and all(map(is_number, it))
            for index in range(3)
        ]
        self.stars.offer([*threes, *survey.numbers], draft.stars)
