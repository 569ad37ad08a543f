"""One of the files as a board, with the means to step through them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent
from PySide6.QtWidgets import QListWidgetItem, QSizePolicy, QWidget

from tilewright.editor.features.transfer.guide.code_table import Row, shown_code
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.board import BoardCanvas, Highlight
from tilewright.editor.ui.board.stage import Stage
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, HOLE, Level
from tilewright.levels.formats.mapping.drafting import Place

_NOTES_HEIGHT, _MOST_NOTES = 92, 40


@dataclass(frozen=True)
class _Codes:
    """Written on the cells where they have no meaning yet."""

    texts: Mapping[Cell, str]

    def paint(self, stage: Stage) -> None:
        for cell, text in self.texts.items():
            rect, side = stage.layout.rect(cell), stage.layout.cell
            stage.frame(rect, stage.colours.hover, 0, 0.9)
            text, font = text if len(text) <= 10 else text[:9] + "…", QFont()
            font.setPixelSize(max(7, round(side * min(0.3, 1.3 / len(text)))))
            font.setWeight(QFont.Weight.DemiBold)
            stage.painter.setFont(font)
            stage.painter.setPen(QColor(stage.colours.text))
            stage.painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)


class _Board(BoardCanvas):
    clicked = Signal(object)  # Cell

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cell := self.cell_at(event.position())) is not None:
            self.clicked.emit(cell)


class Preview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pointed: Row | None = None
        paths = [Path(file.source) for file in session.survey.files]
        several = len({path.parent for path in paths}) > 1
        self.files = widgets.DropDown(most_shown=20)
        self.files.setAccessibleName("File")
        self.files.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.files.addItems([f"{it.parent.name}/" * several + it.name for it in paths])
        self.files.activated.connect(session.turn_to)
        back = widgets.icon_button(
            "mdi6.chevron-left", "Previous file (Alt+Left)", lambda: self._step(-1)
        )
        on = widgets.icon_button(
            "mdi6.chevron-right", "Next file (Alt+Right)", lambda: self._step(1)
        )
        for button, keys in ((back, "Alt+Left"), (on, "Alt+Right")):
            button.setShortcut(keys)
            button.setEnabled(len(paths) > 1)
        self._place = widgets.label(role="muted")
        self.board = _Board(queues=False, navigable=False)
        self.terms = widgets.label(role="heading")
        self.terms.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notes = widgets.SentenceList("What is amiss in this file")
        self.notes.setFixedHeight(_NOTES_HEIGHT)
        self.notes.setSelectionMode(widgets.SentenceList.SelectionMode.NoSelection)
        self.notes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        head = row(back, self.files, on, self._place, grow=self.files)
        self.setLayout(column(head, self.board, self.terms, self.notes, grow=self.board))
        self._said: object = None
        session.seen.connect(self._show)
        session.judged.connect(self._tell)

    def _step(self, by: int) -> None:
        self._session.turn_to(self._session.index + by)

    def point_at(self, pointed: Row | None) -> None:
        """Outline a code's cells. If it is another code, turn to a file that has it."""
        was, self._pointed = self._pointed, pointed
        if pointed and not (was and (was[0], was[1].code) == (pointed[0], pointed[1].code)):
            files = pointed[1].files if was or not pointed[1].meaning else []  # not on arriving
            if files and self._session.index not in files:
                self._session.turn_to(files[0])
        self._outline()

    def _outline(self) -> None:
        grids, cells = self._session.sight.codes, []
        if (at := self._pointed) and at[0].sort == "layers" and at[0].number < len(grids):
            cells = [it for it, codes in grids[at[0].number].items() if at[1].spellings & {*codes}]
        self.board.set_overlay("code", Highlight(cells) if cells else None)

    def _show(self) -> None:
        session, sight = self._session, self._session.sight
        self.files.setCurrentIndex(session.index)
        self._place.setText(f"{session.index + 1:,} of {self.files.count():,}")
        level, texts = sight.level, dict[Cell, str]()
        for index, grid in enumerate(sight.codes):
            uses = session.filled.uses[Place("layers", index)]
            meant = {it for use in uses if use.meaning and level for it in use.spellings}
            for cell, codes in grid.items():
                for code in (it for it in codes if it not in meant and (level or not index)):
                    texts[cell] = f"{texts.get(cell, '')} {shown_code(code)}".strip()
        last = max(sight.codes[0], default=None)
        rows = (DEALT * (last.col + 1),) * (last.row + 1) if last else (HOLE * 3,) * 3
        self.board.show_level(level or Level(rows))
        self.board.set_covered(last is None, "No board")
        self.board.set_overlay("codes", _Codes(texts))
        self._outline()
        terms = []
        if level is not None:
            terms = [level.name, f"{level.budget:,} {level.unit}", f"{len(level.kinds)} kinds"]
            terms += [f"{level.describe(it)}: {level.needed(it):,}" for it in level.objectives]
        self.terms.setText("  ·  ".join(" ".join(it.split()) for it in terms if it))
        self._tell()

    def _tell(self) -> None:
        session, sight = self._session, self._session.sight
        verdict = session.verdicts[session.index] if session.index < len(session.verdicts) else None
        errors = [*sight.misfits]
        errors += (
            [f"Not written back equal: {verdict.unequal}."] if verdict and verdict.unequal else []
        )
        if (said := (errors, sight.warnings)) == self._said:
            return
        self._said = said
        self.notes.clear()
        # With a board in view, all that is amiss is a code that is still to be given a meaning.
        amiss = theme.icon("mdi6.alert-circle-outline", "warning" if sight.level else "error")
        remark = theme.icon("mdi6.information-outline", "muted")
        for index, text in enumerate([*errors, *sight.warnings][:_MOST_NOTES]):
            QListWidgetItem(amiss if index < len(errors) else remark, text, self.notes)
