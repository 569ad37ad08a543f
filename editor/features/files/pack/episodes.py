"""What can be done to the open pack's episodes, and marking its levels as released."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from tilewright.editor import edits
from tilewright.editor.features.files.templates import blank
from tilewright.editor.frame.documents.outline import Spot, is_released
from tilewright.editor.frame.jobs import JobWatch
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level
from tilewright.levels.errors import name_some
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack import Episode, Pack, arranging, releases
from tilewright.levels.pack.parts import EPISODE_LENGTH
from tilewright.solver.wording import counted


def blank_for(pack: Pack, episode: str = "") -> Level:
    """With the pack's defaults, and a budget within the range."""
    level, given = blank(), pack.defaults
    level = edits.resize(level, given.rows or level.rows, given.columns or level.cols)
    moves, budgets = given.moves or level.budget, pack.budgets_in(episode)
    moves = min(max(moves, budgets.least), budgets.most) if budgets else moves
    kinds = given.kinds or level.kinds
    return replace(level, kinds=kinds, moves=moves, budget_locked=given.budget_locked)


class Episodes(QObject):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench

    def add_level(self, episode: str = "") -> None:
        bench = self._bench
        if (document := bench.pack) is None:
            return
        pack = document.pack
        episode = episode or arranging.last_of(pack)
        number = (pack.spans[episode].stop if episode else len(document)) + 1
        level = replace(bench.rulebooks.for_new(blank_for(pack, episode)), name=f"Level {number}")
        if path := document.add(level, Spot(episode=episode)):
            bench.open_path(path)

    def drop_placeholder(self) -> None:
        """The level that a new pack begins with, if it is still blank and others have come."""
        if (document := self._bench.pack) is None or len(document) < 2:
            return
        blank = self._bench.rulebooks.for_new(
            blank_for(document.pack, document.pack.entries[0].episode)
        )
        if document.peek(0) == replace(blank, name="Level 1"):
            document.remove([0])

    def add(self) -> None:
        """It is planned like the last one."""
        if (document := self._bench.pack) is not None:
            pack = arranging.in_episodes(document.pack) if len(document) else document.pack
            self._ask(pack, arranging.next_episode(document.pack), "")

    def edit(self, name: str) -> None:
        if (document := self._bench.pack) is not None:
            pack = document.pack
            self._ask(pack, pack.episode_named[name], name)

    def _ask(self, pack: Pack, episode: Episode, instead_of: str) -> None:
        from tilewright.editor.features.files.pack.episode_dialog import EpisodeDialog

        def take(new: Episode) -> None:
            label = "Change an episode" if instead_of else "Add an episode"
            self._edit(label, lambda now: arranging.with_episode(now, new, instead_of))

        dialog = EpisodeDialog(self._bench.window, pack, episode, take)
        self._bench.pack_changed.connect(dialog.reject)
        dialog.open()

    def can_begin_at(self, index: int) -> bool:
        pack = self._bench.pack
        return pack is not None and index not in (0, *(it.start for it in pack.pack.spans.values()))

    def begin_at(self, file: str) -> None:
        if (document := self._bench.pack) is None:
            return
        free = arranging.free_name(arranging.in_episodes(document.pack).spans)
        name = widgets.ask_text(self._bench.window, "Begin an Episode Here", "Name", free)

        def divide(pack: Pack) -> Pack:
            starts = {
                at: (name or "").strip() for at, it in enumerate(pack.entries) if it.file == file
            }
            return arranging.divided(pack, starts)

        if name is not None:
            self._edit("Begin an episode", divide)

    def divide(self) -> None:
        def by(size: int, pack: Pack) -> Pack:
            spans = arranging.in_episodes(pack).spans.values()
            return arranging.divided(pack, {at: "" for span in spans for at in span[size::size]})

        dialog = QInputDialog(self._bench.window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Divide into Episodes")
        dialog.setLabelText("The most levels in an episode. No target changes.")
        dialog.setIntRange(1, MAX_PACK_LEVELS)
        dialog.setIntValue(EPISODE_LENGTH)
        dialog.intValueSelected.connect(
            lambda n: self._edit("Divide into episodes", partial(by, n))
        )
        dialog.open()

    def fold_all(self, folded: bool) -> None:
        if (document := self._bench.pack) is not None:
            document.fold(document.pack.spans, folded)

    def release(self, files: Collection[str], on: bool = True) -> None:
        """As they now stand, once their unsaved edits are saved."""
        bench, document = self._bench, self._bench.pack
        if document is None:
            return
        levels = counted(len(files), "level")
        if not on:
            marks = dict.fromkeys(files, "")
            self._edit(f"Take the mark off {levels}", lambda now: arranging.released(now, marks))
            return
        tabs = [it for it in bench.documents if it.path and bench.row_of(it) is not None]
        if not bench.settle_unsaved(
            [it for it in tabs if it.path and it.path.name in files], "releasing"
        ):
            return
        pack = document.pack

        def work(watch: JobWatch) -> dict[str, str]:
            return releases.fingerprints_of(pack, files, watch.report)

        def done(marks: dict[str, str]) -> None:
            changed = releases.changed_among(document.pack, marks)
            if changed and not self._accepts(changed):
                marks = {file: mark for file, mark in marks.items() if file not in changed}
            levels = counted(len(marks), "level")
            if document.edit(
                f"Mark {levels} as released", lambda it: arranging.released(it, marks)
            ):
                bench.notify(f"Marked {levels} as released. No bulk action rewrites them.", "good")

        bench.jobs.start(
            "Marking as released", work, on_done=done, owner=document, needs_engine=False
        )

    def _accepts(self, changed: Sequence[str]) -> bool:
        text = (
            f"Changed since release: {name_some(changed, 5)}.\n\n"
            "Marking a level again takes it as it now is for what shipped."
        )
        choices = ["Mark Them Again", "Leave Them Flagged"]
        return widgets.ask(self._bench.window, "Mark as Released", text, choices) == choices[0]

    def menu(self, name: str, parent: QWidget) -> QMenu:
        """For an episode's heading. It deletes itself when it closes."""
        assert self._bench.pack is not None
        pack, commands = self._bench.pack.pack, self._bench.commands
        names, span = list(pack.spans), pack.spans[name]
        files, shipped = {pack.entries[index].file for index in span}, is_released(pack, span)
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Edit Episode…", lambda: self.edit(name))
        menu.addAction("Add a &Level to It", lambda: self.add_level(name))
        title = "Take the &Released Marks Off" if shipped else "Mark as &Released"
        menu.addAction(title, lambda: self.release(files, not shipped)).setEnabled(bool(files))
        menu.addSeparator()
        for title, by, end in (("Move &Up", -1, names[0]), ("Move &Down", 1, names[-1])):
            shift = partial(arranging.shifted_episode, name=name, by=by)
            menu.addAction(title, partial(self._edit, "Move an episode", shift)).setEnabled(
                name != end
            )
        title = "Remove the Heading, and &Keep Its Levels" if files else "Remo&ve Episode"
        remove = partial(
            self._edit, "Remove an episode", partial(arranging.without_episode, name=name)
        )
        menu.addAction(title, remove).setEnabled(len(names) > 1)
        menu.addSeparator()
        menu.addActions([commands[f"pack.{it}"] for it in ("add_episode", "fold", "unfold")])
        return menu

    def _edit(self, label: str, change: Callable[[Pack], Pack]) -> None:
        if self._bench.pack is not None:
            self._bench.pack.edit(label, change)
