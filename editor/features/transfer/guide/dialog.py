"""The guide's window: its steps beside a board, over a verdict on all the files."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from tilewright.editor.features.transfer.guide.board_page import BoardPage
from tilewright.editor.features.transfer.guide.code_table import CodeTable
from tilewright.editor.features.transfer.guide.codes_page import CodesPage
from tilewright.editor.features.transfer.guide.fields_page import FieldsPage
from tilewright.editor.features.transfer.guide.form import OptionBox
from tilewright.editor.features.transfer.guide.goals_page import GoalsPage
from tilewright.editor.features.transfer.guide.level_page import LevelPage
from tilewright.editor.features.transfer.guide.preview import Preview
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import column, holder, row, scrolled
from tilewright.engine.grid import Cell
from tilewright.levels.formats.mapping.drafting import Verdict
from tilewright.levels.pack import Pack
from tilewright.solver.wording import counted

_STEPS = {
    "Board": "Check where the board is in the files, and which way up it lies.",
    "Codes": "Say what each code means. Click a meaning, or just type its name.",
    "Level": "Check the fields that hold the budget and the rest.",
    "Goals": "Say where a level's goals come from.",
    "Fields": "Tick any other values that you want to see and edit, as the pack's own fields.",
}
_SIZE, _STEPS_WIDTH = (1120, 660), 540
_DISCARD = "Discard"


class Guide(QDialog):
    """`finish` is called to save the mapping, and closes the guide if it does."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        pack: Pack | None,
        importing: bool,
        finish: Callable[["Guide"], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Your Own Format")
        self.session = session
        session.setParent(self)
        self.board_page, self.codes_page = BoardPage(session), CodesPage(session)
        self.level_page, self.goals_page = LevelPage(session), GoalsPage(session)
        self.fields_page = FieldsPage(session, pack.fields if pack else ())
        self._pages = [self.board_page, self.codes_page, self.level_page, self.goals_page]
        self._pages.append(self.fields_page)
        self.steps, self._stack = QTabBar(expanding=False), QStackedWidget()
        self.steps.setAccessibleName("Steps")
        for number, (title, page) in enumerate(zip(_STEPS, self._pages, strict=True), 1):
            self.steps.addTab(f"&{number}  {title}")
            self._stack.addWidget(area := scrolled(page, title))
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._lead = widgets.label(wrap=True)
        self.preview = Preview(session)

        self._sign, self.verdict = widgets.Sign(18), widgets.label()
        self.verdict.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.misfit = widgets.button(
            "Next Misfit", self._show_misfit, tip="The next file that does not fit."
        )
        self.misfit.setFlat(True)
        self.name = QLineEdit(session.draft.name, maxLength=40, readOnly=bool(session.saved))
        self.name.setAccessibleName("The format's name")
        self.name.setToolTip("Small letters, digits, - and _. Export offers it by this name.")
        self.name.setValidator(
            QRegularExpressionValidator(QRegularExpression("[a-z0-9][a-z0-9_-]*"))
        )
        self.name.setFixedWidth(110)
        self.into = OptionBox()
        self.into.setAccessibleName("The pack")
        self.into.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.into.setFixedWidth(170)
        others = {} if session.saved else {False: "A folder to choose…"}
        self.into.offer(({} if pack is None else {True: pack.name}) | others, pack is not None)
        self.back = widgets.button("&Back", lambda: self._go(-1))
        self.next = widgets.button("&Next", lambda: self._go(1))
        self.finish = widgets.button(
            "&Save and Import" if importing else "&Save", lambda: finish(self)
        )
        cancel = widgets.button("Cancel", self.reject)

        steps = holder(
            column(self.steps, self._lead, self._stack, grow=self._stack),
            card=True,
            width=_STEPS_WIDTH,
        )
        shown = holder(column(self.preview), card=True)
        body = row(steps, shown, grow=shown)
        heading = widgets.label("Describe your level format", "title")
        head = row(heading, None, self._sign, self.verdict, self.misfit)
        foot = row(
            "Save it as",
            self.name,
            "in the pack",
            self.into,
            None,
            cancel,
            self.back,
            self.next,
            self.finish,
        )
        layout = column(head, body, foot, grow=body)
        layout.setContentsMargins(16, 12, 16, 12)
        layout.setSpacing(10)
        self.setLayout(layout)
        heading.setMinimumHeight(self.misfit.sizeHint().height())
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

        self.steps.currentChanged.connect(self._turn)
        self.preview.board.clicked.connect(self._select_code)
        for table in (self.codes_page.codes, self.goals_page.codes):
            table.pointed.connect(self._point)
        session.judged.connect(self._judge)
        self.finished.connect(session.stop)
        self.resize(*_SIZE)
        self.steps.setCurrentIndex(1 if session.saved else 0)
        self._turn()
        self._judge()

    @property
    def into_open_pack(self) -> bool:
        return bool(self.into.values[self.into.currentIndex()])

    @property
    def _table(self) -> CodeTable | None:
        return getattr(self._pages[self.steps.currentIndex()], "codes", None)

    def _go(self, by: int) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + by)

    def _turn(self) -> None:
        index, last = self.steps.currentIndex(), len(_STEPS) - 1
        self._stack.setCurrentIndex(index)
        self._lead.setText([*_STEPS.values()][index])
        if not self.steps.hasFocus():
            self._pages[index].setFocus()
        self.back.setEnabled(index > 0)
        self.next.setEnabled(index < last)
        first = self.finish if index == last or self.session.saved else self.next
        first.setDefault(True)
        for button in (self.next, self.finish):
            widgets.set_role(button, "primary" if button is first else None)
        self._point()

    def _point(self) -> None:
        self.preview.point_at(self._table.current if self._table else None)

    def _select_code(self, cell: Cell) -> None:
        """Of a cell's codes, one that has no meaning comes first."""
        grids, table = self.session.sight.codes, self.codes_page.codes
        here = [
            use
            for place, use in table.rows.values()
            if place.sort == "layers" and use.spellings & {*grids[place.number].get(cell, ())}
        ]
        if here:
            chosen = min(here, key=lambda use: bool(use.meaning))
            table.select(lambda _, use: use is chosen)
            self.steps.setCurrentIndex(self._pages.index(self.codes_page))
            table.setFocus()

    def _amiss(self) -> list[int]:
        return [at for at, it in enumerate(self.session.verdicts) if it.misfits or it.unequal]

    def _show_misfit(self) -> None:
        if amiss := self._amiss():
            self.session.turn_to(next((it for it in amiss if it > self.session.index), amiss[0]))

    def _judge(self) -> None:
        session = self.session
        total, amiss = len(session.survey.files), len(self._amiss())
        text = _verdict(total, session.verdicts)
        sign: tuple[str, theme.Tone] = "mdi6.check-circle-outline", "good"
        if len(session.verdicts) < total:
            sign = "mdi6.timer-sand", "muted"
        elif amiss or session.survey.unread:
            sign = "mdi6.alert-outline", "warning"
        if unread := session.survey.unread:
            text += f"; {len(unread):,} more cannot be read as {session.survey.container.upper()}"
            self.verdict.setToolTip(widgets.plain_tip("\n".join(map(str, unread[:10]))))
        self.verdict.setText(text)
        self._sign.show_icon(*sign)
        self.misfit.setVisible(total > 1 and amiss > 0)
        for index, sorts in ((1, ("layers", "kinds")), (3, ("goals",))):
            uses = [
                it for at, table in session.filled.uses.items() if at.sort in sorts for it in table
            ]
            left = sum(not it.meaning and it.times > 0 for it in uses)
            self.steps.setTabText(
                index, f"&{index + 1}  {[*_STEPS][index]}" + f"  ({left:,} to go)" * bool(left)
            )

    def reject(self) -> None:
        text, choices = (
            "The mapping is not saved. Discard your choices?",
            [_DISCARD, "Keep Working"],
        )
        if (
            not self.session.touched
            or widgets.ask(self, "Close the Guide", text, choices) == _DISCARD
        ):
            super().reject()


def _verdict(total: int, verdicts: Sequence[Verdict]) -> str:
    if len(verdicts) < total:
        return f"Checking {counted(total, 'file')}…" + f" {len(verdicts):,}" * bool(verdicts)
    fit, equal = sum(not it.misfits for it in verdicts), verdicts.count(Verdict())
    if total == 1:
        back = "and writes back equal" if equal else "but does not write back equal"
        return f"The file fits, {back}" if fit else "The file does not fit yet"
    if equal == total:
        return f"All {total:,} files fit, and write back equal"
    return f"Files that fit: {fit:,} of {total:,}" + f". Written back equal: {equal:,}" * bool(fit)
