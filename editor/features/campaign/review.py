"""What certifying found, shown before anything is written."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame

from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.editor.ui.widgets.table import Column, Table
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.solver import wording
from tilewright.solver.campaign.certify import Certified, Verdict
from tilewright.solver.campaign.rate import player_flags
from tilewright.solver.campaign.verdict import OF_THE_STATE, fails
from tilewright.solver.certificates import Standing, standing

_QUICKLY_REDONE = 30  # levels
_NAME = 2  # its column


def accept(document: PackDocument, results: Sequence[Certified]) -> int:
    """One undo step. It gives how many levels were changed."""
    by_file = {result.row.file: result for result in results}

    def certified(file: str, level: Level) -> Level:
        was, new = by_file[file].was, by_file[file].row.level
        assert was is not None and new is not None
        if play_hash(level) != play_hash(was) or level.budget_locked != was.budget_locked:
            raise FileError(file, "it was edited after it was measured, so it was left as it is")
        if not _still_asked(document, by_file[file], level):
            raise FileError(file, "the pack now asks something else of it, so it was left as it is")
        measured = replace(level, objectives=new.objectives, certificate=new.certificate)
        return measured.with_budget(new.budget)

    label = f"Certify {wording.counted(len(results), 'level')}"
    return document.change_levels(label, (document.folder / file for file in by_file), certified)


def _still_asked(document: PackDocument, result: Certified, level: Level) -> bool:
    index, measured = document.index_of(document.folder / result.row.file), result.row.level
    if index is None or measured is None:
        return False
    fresh = standing(measured, document.pack.target_for(index, level), document.bot)
    return (
        fresh is Standing.FRESH and document.pack.slot_of(index).budgets == result.row.slot.budgets
    )


def _old_budget(one: Certified) -> str:
    return wording.budget(one.was, one.was.budget) if one.was else ""


def _change(one: Certified) -> int:
    return one.row.level.budget - one.was.budget if one.was and one.row.level else 0


def _new_budget(one: Certified) -> str:
    if one.failed or (level := one.row.level) is None:
        return ""
    if not _change(one):
        return "locked" if level.budget_locked else "the same"
    return f"{wording.budget(level, level.budget)} ({_change(one):+,})"


def _rate(one: Certified) -> str:
    rate = None if one.failed else one.row.rate
    return wording.rate(rate.win_rate, rate.interval) if rate else ""


def _is_sound(one: Certified) -> bool:
    return not one.failed and not any(map(fails, one.flags))


def _recount(one: Certified) -> str:
    same = not (one.was and one.row.level) or one.was.objectives == one.row.level.objectives
    return "" if same or not one.was else f"{wording.objectives(one.was)} → {one.row.objectives}"


def _notes(one: Certified) -> str:
    words = [str(one.verdict)] * one.failed
    words += [flag.concern for flag in one.flags if flag.concern not in OF_THE_STATE]
    text = ", ".join(dict.fromkeys(words))
    return " · ".join(filter(None, (text, _recount(one), one.remedy)))


def _details(one: Certified) -> str:
    flags = (flag for flag in one.flags if flag.concern not in OF_THE_STATE)
    lines = [one.reason, _recount(one), *(str(it) for it in flags if it.message != one.reason)]
    lines += [f"to meet its target: {one.remedy}"] * bool(one.remedy)
    lines += (f"advice: {flag.message}" for flag in player_flags(one.row, None))
    return " ".join(map(wording.sentence, filter(None, lines))) or "It meets its target."


class Review(QFrame):
    accepted = Signal(list)  # of Certified
    discarded = Signal()

    def __init__(self, bench: Workbench, results: Sequence[Certified], whole: bool) -> None:
        """It is not `whole` if certifying was stopped on the way."""
        super().__init__()
        widgets.set_role(self, "panel")
        self._bench = bench
        self._offered = [one for one in results if one.verdict is Verdict.CERTIFIED]
        self._ticked = {one.row.file for one in self._offered}
        self._settled = False
        self.table = Table("New budgets", self._columns())
        self.table.show_rows(results)
        self.table.ticked.connect(self._tick)
        self.table.on_select(self._show_choice)
        self.table.on_activate(self._open)
        self.details = widgets.label(wrap=True)
        self.details.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.accept = widgets.button("", self._accept)
        widgets.set_role(self.accept, "primary")
        choices = [
            widgets.button(title, partial(self.tick_only, keeps))
            for title, keeps in (
                ("All", lambda _: True),
                ("Those on Target", _is_sound),
                ("None", lambda _: False),
            )
        ]
        heading = column(
            widgets.label("Review the new budgets", "title"),
            widgets.label(self._summary(results, whole), "muted", wrap=True),
        )
        heading.setSpacing(0)
        page = column(
            row(heading, widgets.button("Discard", self.discarded.emit), self.accept, grow=heading),
            row("Tick", *choices, None),
            self.table,
            self.details,
            grow=self.table,
        )
        page.setContentsMargins(12, 8, 12, 10)
        self.setLayout(page)
        self.setFocusProxy(self.table)
        self.table.select(next((one for one in results if not _is_sound(one)), results[0]))
        self.table.setCurrentIndex(self.table.currentIndex().siblingAtColumn(_NAME))
        self._show_choice()

    def _columns(self) -> list[Column[Certified]]:
        def ticked(one: Certified) -> bool | None:
            return None if one.failed else one.row.file in self._ticked

        def tone(one: Certified) -> str | None:
            return "error" if one.failed else None if _is_sound(one) else "warning"

        digit, of = self.fontMetrics().horizontalAdvance("0"), Column[Certified]
        return [
            of("", lambda _: "", ticked=ticked, width=4 * digit),
            of("#", lambda it: str(it.row.number), lambda it: it.row.number, width=8 * digit),
            of("Level", lambda it: " ".join(it.row.name.split()), width=20 * digit),
            of("Now", _old_budget, lambda it: it.was.budget if it.was else 0, width=14 * digit),
            of(
                "New budget",
                _new_budget,
                _change,
                lambda it: "accent" if _change(it) else "muted",
                width=19 * digit,
            ),
            of(
                "Target",
                lambda it: wording.percent(it.row.target) if it.row.target else "",
                lambda it: it.row.target or 0,
                width=11 * digit,
            ),
            of(
                "Bot win rate",
                _rate,
                lambda it: it.row.rate.win_rate if it.row.rate else -1,
                tone,
                width=19 * digit,
            ),
            of("Findings", _notes, tone=tone),
        ]

    def _summary(self, results: Sequence[Certified], whole: bool) -> str:
        tallies = (
            (len(self._offered), "measured"),
            (sum(bool(_change(one)) for one in self._offered), "with a new budget"),
            (sum(not _is_sound(one) for one in self._offered), "flagged"),
            (len(results) - len(self._offered), "not certified"),
        )
        text = ", ".join(f"{count:,} {what}" for count, what in tallies if count)
        return (
            f"{'' if whole else 'Stopped on the way. '}{text}. Nothing is written until you accept."
        )

    def tick_only(self, keeps: Callable[[Certified], bool]) -> None:
        self._ticked = {one.row.file for one in self._offered if keeps(one)}
        self._show_choice()

    def _tick(self, one: Certified) -> None:
        if not one.failed:
            self._ticked ^= {one.row.file}
            self._show_choice()

    def _show_choice(self) -> None:
        one = self.table.selected()
        self.details.setText(f"{one.row.number}. {one.row.name}: {_details(one)}" if one else "")
        self.accept.setText(f"Accept {wording.counted(len(self._ticked), 'Level')}")
        self.accept.setEnabled(bool(self._ticked))
        self.table.viewport().update()

    def _open(self, one: Certified) -> None:
        if self._bench.pack is not None:
            self._bench.open_path(self._bench.pack.folder / one.row.file)

    def _accept(self) -> None:
        self._settled = True
        self.accepted.emit([one for one in self._offered if one.row.file in self._ticked])

    def give_up(self) -> None:
        """It closes without asking."""
        self._settled = True

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._settled and len(self._offered) > _QUICKLY_REDONE:
            text = (
                f"Discard what was measured of {len(self._offered):,} levels? None is written yet."
            )
            answer = widgets.ask(self, "Discard the New Budgets", text, ["Discard", "Cancel"])
            event.setAccepted(answer == "Discard")
