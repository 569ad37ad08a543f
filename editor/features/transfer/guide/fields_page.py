"""The guide's step for the values that become the pack's own fields."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSizePolicy

from tilewright.editor.features.transfer.guide.form import OptionBox, Page
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.features.transfer.guide.tie_guessing import guessed_tie, loose_paths, of_type
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.level import MAX_FIELDS
from tilewright.levels.formats.mapping import Tie
from tilewright.levels.formats.mapping.paths import text_of
from tilewright.levels.pack.studio_fields import MAX_NAME, FieldType, StudioField
from tilewright.levels.tying import as_defined

_TYPES = {it.value: it.capitalize() for it in FieldType}
_NONE = "The files have no other values."
_REST = "Those that you leave unticked are kept as they are, and written back."
_MOST_ROWS, _PATH_WIDTH = 100, 190


class _Row:
    def __init__(self, page: "FieldsPage", path: str) -> None:
        self.path, self._page = path, page
        sample = " ".join(text_of(page.session.survey.fields.get(path, ""))[:40].split())
        metrics, elide = page.fontMetrics(), Qt.TextElideMode
        shown = metrics.elidedText(path, elide.ElideLeft, _PATH_WIDTH)
        self.tick = page.field(QCheckBox(widgets.menu_text(shown)), path, f"{path}\n{sample}")
        self.sample = widgets.label(sample, "muted")
        self.name = page.field(
            widgets.DropDown(), f"The field for {path}", "A new name, or the pack's."
        )
        self.name.setEditable(True)
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.setCompleter(None)  # type: ignore[arg-type]
        self.name.addItems([field.name for field in page.defined])
        for widget in (self.sample, self.name):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.type = page.field(OptionBox(), f"The type of {path}")
        self.tick.clicked.connect(self._toggle)
        self.name.editTextChanged.connect(self._rename)
        self.type.picked.connect(self._retype)
        self._tie: Tie | None = None
        self._own: Tie | None = None  # before a name of the pack's gave it that field's type

    def show(self, tie: Tie | None, offered: bool, room: bool) -> None:
        self._tie = tie
        self.tick.setChecked(tie is not None)
        self.tick.setVisible(offered or tie is not None)
        self.tick.setEnabled(room or tie is not None)
        self.sample.setVisible(offered and tie is None)
        for widget in (self.name, self.type):
            widget.setVisible(tie is not None)
        if tie is None:
            return
        if self.name.currentText().strip().casefold() != tie.name.casefold():
            self.name.blockSignals(True)
            self.name.setEditText(tie.name)
            self.name.blockSignals(False)
        self.type.offer(_TYPES, tie.type)
        packs = any(field.name == tie.name for field in self._page.defined)
        self.type.setEnabled(not packs)
        self.type.setToolTip("The pack defines this field." * packs)

    def _toggle(self, on: bool) -> None:
        session = self._page.session
        self._own = guessed_tie(session.survey, session.draft, self.path) if on else None
        self._page.put(self.path, self._own)

    def _rename(self, name: str) -> None:
        if tie := self._own or self._tie:
            self._own = replace(tie, name=name.strip()[:MAX_NAME])
            self._page.put(self.path, self._own)

    def _retype(self, sort: str) -> None:
        if self._tie is not None and sort != self._tie.type:
            self._own = of_type(self._page.session.survey, self._tie, FieldType(sort))
            self._page.put(self.path, self._own)


class FieldsPage(Page):
    def __init__(self, session: Session, defined: Sequence[StudioField]) -> None:
        super().__init__(session)
        self.defined = defined
        self.rows: dict[str, _Row] = {}
        self._grid = QGridLayout()
        for index, stretch in enumerate((0, 3, 2)):
            self._grid.setColumnStretch(index, stretch)
        self._note = widgets.label(role="muted", wrap=True)
        self.setLayout(column(self._grid, self._note, None))
        self.refresh()

    def put(self, path: str, tie: Tie | None) -> None:
        ties = {it.path: it for it in self.session.draft.fields} | {path: tie}
        self.session.edit(fields=[as_defined(it, self.defined) for it in ties.values() if it])

    def refresh(self) -> None:
        draft = self.session.draft
        ties = {tie.path: tie for tie in draft.fields}
        offered = loose_paths(self.session.survey, draft)[:_MOST_ROWS]
        for path in (*offered, *ties):
            if path not in self.rows:
                self._add(path)
        for path, row in self.rows.items():
            row.show(ties.get(path), path in offered, len(ties) < MAX_FIELDS)
        self._note.setText(_REST if offered or ties else _NONE)
        if first := next(iter((*offered, *ties)), None):
            self.setFocusProxy(self.rows[first].tick)

    def _add(self, path: str) -> None:
        at, row = len(self.rows), _Row(self, path)
        self.rows[path] = row
        row.tick.setMinimumHeight(row.type.sizeHint().height())
        self._grid.addWidget(row.tick, at, 0)
        self._grid.addWidget(row.sample, at, 1, 1, 2)
        self._grid.addWidget(row.name, at, 1)
        self._grid.addWidget(row.type, at, 2)
