"""Moving levels to a kit's preset from the window, and offering to."""

from functools import partial
from typing import NamedTuple
from weakref import WeakSet

from tilewright.editor.features.transfer.report import Outcome, Report
from tilewright.editor.frame.documents import LevelDocument, PackDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.formats import KITS, Format, adopted
from tilewright.levels.formats.kits import awaited_kit
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_TITLE, _STEP = "Move to a Kit's Preset", "Move to the kit's preset"
_LEVEL, _PACK, _CANCEL = "This Level", "Whole Pack", "Cancel"
_MEANS = (
    "Charges, falling and scoring become the kit's, and goals are counted as it counts them. "
    "Edits are kept, win rates have to be measured again, and Undo takes it back."
)


class _Move(NamedTuple):
    old: Level | None  # None if it cannot be read
    new: Level | None
    outcomes: list[Outcome]  # none if it stays as it is


class Adopting:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._offered: WeakSet[LevelDocument | PackDocument] = WeakSet()

    def offer(self, document: LevelDocument) -> None:
        """Once for each tab, if its level came from a kit and plays by the classic rules."""
        if (key := awaited_kit(document.level)) in KITS and document not in self._offered:
            self._offered.add(document)
            text = f"“{document.title}” came from the {KITS[key].title}, but plays by other rules."
            self._bench.notify(text, "info", ("Move to Its Preset", partial(self._take, document)))

    def offer_for_pack(self, pack: PackDocument, level: Level) -> None:
        """Once for each pack, as the first such level of it is read."""
        if (key := awaited_kit(level)) in KITS and pack not in self._offered:
            self._offered.add(pack)
            text = f"This pack has levels from the {KITS[key].title} that play by other rules."
            self._bench.notify(text, "info", ("Move All to Its Preset", partial(self._all, pack)))

    def ask(self) -> None:
        """Any level can move. One that has moved gets the kit's dispensers and exits anew."""
        document, pack = self._bench.document, self._bench.pack
        first = document.level if document else pack.peek(0) if pack and len(pack) else None
        kit = next((KITS[k] for k in KITS if isinstance(first, Level) and k in first.foreign), None)
        if kit is None:
            titles = {one.title: one for one in KITS.values()}
            text = f"Which kit? {_MEANS}"
            kit = titles.get(widgets.ask(self._bench.window, _TITLE, text, [*titles, _CANCEL]))
        if kit is not None:
            self._move(document, kit, kit)

    def _take(self, document: LevelDocument) -> None:
        if document in self._bench.documents and (key := awaited_kit(document.level)) in KITS:
            self._move(document, KITS[key], None)

    def _move(self, document: LevelDocument | None, kit: Format, others: Format | None) -> None:
        bench, scope = self._bench, _LEVEL
        if document is None or bench.row_of(document) is not None:
            choices = [_PACK, *[_LEVEL] * (document is not None), _CANCEL]
            text = f"Move to the preset of the {kit.title}? {_MEANS}"
            scope = widgets.ask(bench.window, _TITLE, text, choices)
        if scope == _PACK and bench.pack is not None:
            self._all(bench.pack, others)
        elif scope == _LEVEL and document is not None:
            outcomes: list[Outcome] = []
            document.edit(_STEP, _moved(kit, outcomes, document.title, document.level))
            self._report(outcomes, document)

    def _all(self, pack: PackDocument, others: Format | None = None) -> None:
        """Each goes to the kit that it awaits, or else to `others`, unless it is another kit's."""
        if pack is not self._bench.pack:
            return
        saved, tabs = pack.pack, [pack.document_at(row) for row in range(len(pack))]
        edited = {row: tab.level for row, tab in enumerate(tabs) if tab}

        def plan(watch: Watch) -> dict[str, _Move]:
            moves = {}
            for row, entry in enumerate(saved.entries):
                watch.report(row / len(saved.entries))
                try:
                    level = edited.get(row) or saved.level(row)
                except FileError as error:
                    moves[entry.file] = _Move(None, None, [_failure(entry.file, error)])
                    continue
                moves[entry.file] = _plan_move(entry.file, level, others)
            return {name: move for name, move in moves.items() if move.outcomes}

        def write(moves: dict[str, _Move]) -> None:
            outcomes = [it for move in moves.values() if move.old is None for it in move.outcomes]

            def take(name: str, level: Level) -> Level:
                move = moves[name] if moves[name].old == level else _plan_move(name, level, others)
                outcomes.extend(move.outcomes)
                return move.new or level

            names = (name for name, move in moves.items() if move.old is not None)
            pack.change_levels(_STEP, [pack.folder / name for name in names], take)
            self._report(outcomes, pack)

        self._bench.jobs.start("Moving levels", plan, on_done=write, owner=pack, needs_engine=False)

    def _report(self, outcomes: list[Outcome], owner: LevelDocument | PackDocument) -> None:
        bench, moved = self._bench, sum(not one.errors for one in outcomes)
        if moved:
            text = f"Moved {counted(moved, 'level')} to the kit's preset."
            bench.notify(text, "good", bench.undo_offer(owner))
        elif not outcomes:
            bench.notify("Nothing had to be moved.")
        if any(one.errors or one.warnings for one in outcomes):
            Report(bench.window, "Moved", outcomes).show()


def _plan_move(name: str, level: Level, others: Format | None) -> _Move:
    kit, outcomes = KITS.get(awaited_kit(level) or ""), list[Outcome]()
    if kit is None and others and KITS.keys() & level.foreign.keys() <= {others.key}:
        kit = others
    return _Move(level, _moved(kit, outcomes, name, level) if kit else None, outcomes)


def _failure(name: str, error: FileError) -> Outcome:
    return Outcome(name, errors=tuple(map(str, error.problems)))


def _moved(kit: Format, outcomes: list[Outcome], name: str, level: Level) -> Level:
    try:
        found = adopted(level, kit, name)
    except FileError as error:
        outcomes.append(_failure(name, error))
        return level
    if found.level != level:
        outcomes.append(Outcome(name, found.warnings))
    return found.level
