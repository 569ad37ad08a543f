"""Which levels an edit of the rulebook reaches, and those that it does not."""

from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from tilewright.editor.features.elements import level_lists
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.documents.census import Needs, Usage
from tilewright.editor.frame.documents.fitting import fit
from tilewright.editor.frame.documents.refitting import reach_in
from tilewright.editor.frame.documents.rulebook import Home, RulebookDocument
from tilewright.editor.frame.jobs import Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column, holder, row
from tilewright.engine import classic
from tilewright.engine.identity import plays_classic
from tilewright.engine.level import DEALT, Level
from tilewright.engine.rulebook import CLASSIC
from tilewright.resources.sentences import listed
from tilewright.solver.wording import counted

_SETTLE_MS = 200

Reach = Callable[[Level, Collection[str]], bool]  # given a level's outline and its elements


class UsageCard(QFrame):
    def __init__(self, bench: Workbench, book: RulebookDocument) -> None:
        super().__init__()
        self._bench, self._book = bench, book
        self._reaches: Reach = lambda *_: True
        self._found: dict[Home, Usage] | None = None
        self._left_out: list[Path] = []  # the pack's classic levels
        self._counting = Latest(bench.jobs, self)
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self._count)
        self.count = widgets.label()
        self.which = widgets.button("Show Which", self._show_which)
        self.left_out = widgets.label(role="muted", wrap=True)
        self.apply = widgets.button("Apply to Them…", self._apply)
        for button in (self.which, self.apply):
            button.setFlat(True)
        self._offer = holder(row(self.left_out, self.apply, grow=self.left_out))
        lines = column(row(self.count, None, self.which), self._offer)
        lines.setSpacing(0)
        lines.setContentsMargins(10, 4, 4, 4)
        self.setLayout(lines)
        widgets.set_role(self, "card")
        if bench.pack is not None:
            bench.pack.changed.connect(self.count_soon)
            bench.pack.level_changed.connect(self.count_soon)
        book.changed.connect(self.count_soon)

    @property
    def ready(self) -> bool:
        return self._found is not None

    def count_soon(self) -> None:
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def showEvent(self, event: object) -> None:
        self._count()

    def show_reach(self, reaches: Reach) -> None:
        self._reaches = reaches
        users, left_out = self._users(), self._left_out
        if self._found is None:
            self.count.setText("Counting the levels that use it…")
        elif not users:
            self.count.setText("A change reaches no level yet.")
        else:
            self.count.setText(f"A change reaches {counted(len(users), 'level')}.")
        self.which.setVisible(bool(users))
        self.count.setMinimumHeight(self.which.sizeHint().height())
        self._offer.setVisible(bool(left_out))
        keep = "keeps" if len(left_out) == 1 else "keep"
        self.left_out.setText(
            f"{counted(len(left_out), 'level')} {keep} the classic rules and art."
        )
        self.apply.setEnabled(self._book.rulebook != CLASSIC and not self._book.fault)

    def _count(self) -> None:
        self._counting.start(
            "Counting levels",
            self._book.survey(),
            on_done=self._take,
            needs_engine=False,
            quiet=True,
        )

    def _take(self, found: dict[Home, Usage]) -> None:
        pack, self._found = self._bench.pack, found
        own = pack is not None and self._book is self._bench.rulebooks.of_pack
        files = (home for home, use in found.items() if use.classic and isinstance(home, Path))
        self._left_out = [path for path in files if own and pack and pack.folder == path.parent]
        self.show_reach(self._reaches)

    def _users(self) -> dict[Home, Usage]:
        rulebook = self._book.rulebook
        elements = reach_in(rulebook)

        @cache
        def reached(needs: Needs) -> bool:
            return self._reaches(needs.outline(rulebook), elements(needs.elements))

        found = (self._found or {}).items()
        return {home: use for home, use in found if not use.classic and reached(use.needs)}

    def _show_which(self) -> None:
        users = self._users()
        titles = [use.title for use in users.values()]
        text = "A new name or picture leaves their certificates fresh. A new rule does not."
        if (index := level_lists.choose(self, text, titles)) is None:
            return
        if not isinstance(home := list(users)[index], LevelDocument):
            self._bench.open_path(home)
        elif home in self._bench.documents:
            self._bench.tabs.show_document(home)

    def _apply(self) -> None:
        pack, paths, rulebook = self._bench.pack, self._left_out, self._book.rulebook
        altered = [
            rulebook[was.id].called(2)
            for was in classic.ELEMENTS
            if rulebook[was.id].rules() != was.rules() or rulebook[was.id].hits < was.hits
        ]
        text = f"{counted(len(paths), 'level')} will show this rulebook's names and pictures. "
        if not plays_classic(Level((DEALT,), rulebook=rulebook)):
            text += "They will play by its charges, scoring and ways, and go stale."
        elif altered:
            text += f"Any that hold {listed(altered, 'or')} may play differently, and go stale."
        else:
            text += "They play as before, and their certificates stay fresh."
        if pack and widgets.ask(self, "Apply the Rulebook", text, ["Apply", "Cancel"]) == "Apply":
            pack.change_levels(
                "Apply the rulebook",
                paths,
                lambda _, level: fit(level, rulebook) if level.rulebook == CLASSIC else level,
            )
            self._count()
