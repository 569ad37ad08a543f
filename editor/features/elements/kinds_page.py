"""What a rulebook calls its kinds, and how they look."""

from dataclasses import replace
from typing import Any

from tilewright.editor.features.elements.changes import with_look
from tilewright.editor.features.elements.form.looks import LookForm
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.icons import kind_icon
from tilewright.editor.features.elements.pages import Entry, Page
from tilewright.editor.features.elements.trial import samples
from tilewright.engine.level import Level
from tilewright.engine.palette import BUILT_IN, Look, look_of
from tilewright.engine.rulebook import Rulebook


class KindsPage(Page):
    title = "Kinds"

    def build(self) -> dict[str, list[Sheet]]:
        self.form = LookForm()
        self.form.edited.connect(self._restyle)
        self.pictures = self.form.pictures
        return {"How it looks": [self.form]}

    def look(self, kind: str) -> Look:
        return self.book.rulebook.kinds.get(kind, Look())

    def entries(self) -> list[Entry]:
        rulebook = self.book.rulebook
        return [
            Entry(
                kind,
                self.look(kind).name or "",
                look_of(kind).name or kind,
                kind_icon(kind, rulebook),
                f"A kind of tile, {kind} on a board. A level can still give it a look of its own.",
            )
            for kind in dict.fromkeys([*BUILT_IN, *rulebook.kinds])
        ]

    def fill_form(self) -> None:
        icon = kind_icon(self.key, self.book.rulebook)
        self.form.show_look(self.look(self.key), icon, self.key)

    def sample(self) -> Level:
        return samples.of_kind(self.key, self.book.rulebook)

    def rename(self, name: str) -> None:
        self._restyle({"name": name or None})

    def can_reset(self) -> bool:
        return self.look(self.key) != Look()

    def reset(self) -> None:
        self._restyle(vars(Look()))

    def turn_to_change(self, old: Rulebook, new: Rulebook) -> bool:
        changed = [
            it for it in {**old.kinds, **new.kinds} if old.kinds.get(it) != new.kinds.get(it)
        ]
        if changed and self.key not in changed:
            self.key = changed[0]
        return bool(changed)

    def _restyle(self, parts: dict[str, Any]) -> None:
        kind, look = self.key, replace(self.look(self.key), **parts)
        what = next(iter(parts)) if len(parts) == 1 else "look"
        self.book.edit(
            f"Change the {what} of the {look_of(kind).name}",
            lambda old: replace(old, kinds=with_look(old.kinds, kind, look)),
            (self.title, kind) if what == "name" else None,
        )
        self.changed.emit()
