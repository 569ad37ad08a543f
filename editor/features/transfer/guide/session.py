"""The mapping that the guide is making, and what the files look like under it."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.jobs import Jobs, JobWatch, Latest
from tilewright.levels.formats.mapping import Mapping, Survey
from tilewright.levels.formats.mapping.drafting import (
    Filled,
    Place,
    Sight,
    Verdict,
    codes_at,
    filled,
    sight_of,
    verdicts,
    with_table,
    without_codes,
)
from tilewright.levels.formats.mapping.reading import rulebook_for
from tilewright.levels.formats.words import Words


class Session(QObject):
    """`draft` holds the designer's own choices. All the rest is worked out from it, on a thread."""

    edited = Signal()  # `draft`
    counted = Signal()  # `filled`
    seen = Signal()  # `sight`
    judged = Signal()  # `verdicts`

    def __init__(self, jobs: Jobs, survey: Survey, draft: Mapping, saved: bool) -> None:
        super().__init__()
        self.survey, self.saved = survey, draft if saved else None
        self.draft = self._first = draft if saved else without_codes(draft)
        self.filled = Filled(self.draft, {})
        self.index = 0  # of the file in view
        self.sight = Sight(None, [])
        self.verdicts: list[Verdict] = []  # of the files checked so far
        self._counted: Mapping | None = None
        self._looking, self._judging = Latest(jobs, self), Latest(jobs, self)
        self._look()

    @property
    def touched(self) -> bool:
        return self.draft != self._first

    @property
    def known(self) -> Words:
        return Words(rulebook_for(self.draft, self.survey.files[0].rulebook), in_full=True)

    def edit(self, **fields: Any) -> None:
        self._take(replace(self.draft, **fields))

    def edit_part(self, sort: str, index: int, **fields: Any) -> None:
        """Of a layer, or of a rule for goals."""
        parts = list(getattr(self.draft, sort))
        parts[index] = replace(parts[index], **fields)
        self.edit(**{sort: parts})

    def edit_defaults(self, **fields: Any) -> None:
        self.edit(defaults=replace(self.draft.defaults, **fields))

    def give(self, place: Place, meanings: dict[str, str | None]) -> None:
        self._take(with_table(self.draft, place, codes_at(self.draft, place) | meanings))

    def turn_to(self, index: int) -> None:
        self.index = index % len(self.survey.files)
        self._look()

    def stop(self) -> None:
        self._looking.cancel()
        self._judging.cancel()

    def _take(self, draft: Mapping) -> None:
        if draft != self.draft:
            self.draft = draft
            self._judging.cancel()
            self._look()
        self.edited.emit()

    def _look(self) -> None:
        draft, survey, saved, index = self.draft, self.survey, self.saved, self.index
        ready = self.filled if draft is self._counted else None

        def work(_watch: JobWatch) -> tuple[Filled, Sight]:
            found = ready or filled(survey, draft, saved)
            return found, sight_of(found.mapping, survey.files[index])

        def show(found: tuple[Filled, Sight]) -> None:
            self.filled, self.sight = found
            if ready is None:
                self._counted = draft
                self._judge()
                self.counted.emit()
            self.seen.emit()

        self._looking.start("Reading", work, on_done=show, needs_engine=False, quiet=True)

    def _judge(self) -> None:
        mapping, files = self.filled.mapping, self.survey.files

        def work(watch: JobWatch) -> list[Verdict]:
            found = []
            for verdict in verdicts(mapping, files):
                found.append(verdict)
                watch.publish(found[:])
            return found

        def show(found: list[Verdict]) -> None:
            self.verdicts = found
            self.judged.emit()

        show([])
        self._judging.start(
            "Checking", work, on_done=show, on_partial=show, needs_engine=False, quiet=True
        )
