"""The editors that random commands would seldom stay in, and how each is reached."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtWidgets import QWidget


class Editor(NamedTuple):
    modules: tuple[str, ...]  # of its widgets, within editor.features
    ways_in: tuple[str, ...]  # commands
    related: tuple[str, ...] = ()  # commands that are used while in it


_CHARGE_FORMS = "charge", "effect", "pair_table", "shape_table"
EDITORS = {
    "charges": Editor(tuple(f"elements.form.{it}" for it in _CHARGE_FORMS), ("elements.open",)),
    "elements": Editor(("elements.view", "elements.gallery"), ("elements.open",), ("pack.game",)),
    "flow": Editor(("properties.spawn_point",), ("paint.set_up_spawn",)),
    "guide": Editor(("transfer.guide",), ("file.describe", "file.mapping")),
    "tutorials": Editor(
        ("playtest.panel.tutorial",),
        ("page.play",),
        ("play.record", "play.teach", "play.bright", "play.restart", "play.hint"),
    ),
    "episodes": Editor(
        ("files.pack",),
        ("panel.pack",),
        (
            *("pack.add_episode", "pack.edit_episode", "pack.begin_episode", "pack.divide"),
            *("pack.fold", "pack.unfold", "pack.up", "pack.down", "pack.release", "pack.undo"),
        ),
    ),
    "fields": Editor(("properties.fields",), ("pack.fields",), ("pack.fields",)),
    "tuner": Editor(("analysis.tuner",), ("analysis.tune",)),
    "calibration": Editor(("analysis.calibration",), ("analysis.calibrate",)),
    "campaign": Editor(
        ("campaign",), ("pack.campaign",), ("pack.certify", "pack.rate", "pack.settings")
    ),
}


def is_part(widget: QWidget, editor: Editor) -> bool:
    module = type(widget).__module__.removeprefix("tilewright.editor.features.")
    return f"{module}.".startswith(tuple(f"{it}." for it in editor.modules))


def editors_around(control: QWidget | None) -> Iterator[str]:
    """The innermost first."""
    while control is not None:
        yield from (name for name, editor in EDITORS.items() if is_part(control, editor))
        control = control.parentWidget()
