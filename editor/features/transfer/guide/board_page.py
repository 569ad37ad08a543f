"""The guide's first step: where the grids are, and how their cells are spelt."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from tilewright.editor.features.transfer.guide.form import Page, Parts
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column
from tilewright.engine.level import MAX_SIDE, MIN_SIDE
from tilewright.levels.formats.mapping import Layer
from tilewright.levels.formats.mapping.fields import MAX_LAYERS
from tilewright.levels.formats.mapping.finding import leaves, walk
from tilewright.levels.formats.mapping.paths import get, listed, steps

_SHAPES = {"rows": "A list of rows", "flat": "One run of cells", "cells": "Cells with positions"}
_MARKS = {" ": "Spaces", ",": "Commas", ";": "Semicolons", "\t": "Tabs", "|": "Bars |"}
_ANOTHER = "another mark"
_OTHER = {_ANOTHER: "Another mark…"}
_SPLITS: dict[Any, str] = {None: "Items of a list", "": "One character each"}
_SPLITS |= {mark: f"Parted by {name.lower()}" for mark, name in _MARKS.items()} | _OTHER
_SPLITS |= {size: f"Unity's hex, {size} byte{'s' * (size > 1)} each" for size in (4, 1, 2, 8)}
_ROW_SPLITS: dict[Any, str] = {None: "Items of a list", "\n": "Lines"}
_ROW_SPLITS |= {mark: f"Parted by {mark}" for mark in ";|/,"} | _OTHER
_JOINS: dict[Any, str] = {None: "One code"}
_JOINS |= {it: f"Several, of {it} character{'s' * (it > 1)} each" for it in range(1, 5)}
_JOINS |= {mark: f"Several, parted by {mark}" for mark in "+&,;:_-"} | _OTHER


class BoardPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.layers = Parts("Layer", self._add, self._drop)
        self.layers.tabs.currentChanged.connect(self.refresh)
        self.setLayout(column(self.layers, self.form, None))
        self.add_box("Grid", self._take_grid)
        self.add_box("Shape", partial(self._set, "shape"))
        self.add_box("Column's field", partial(self._set, "x"))
        self.add_box("Row's field", partial(self._set, "y"))
        self.add_box("Counted from", partial(self._set, "origin"))
        self.add_box("First row", self._take_first_row, "Files seldom show this: check the board.")
        self.add_box("Runs along", partial(self._set, "by_column"))
        self.add_box("Rows", partial(self._take_mark, "row_split", None))
        self.add_box("A row's cells", partial(self._set, "row"))
        self.add_box("Cells", partial(self._take_mark, "split", "packed"))
        self.code_fields = self.add_fields("A cell's code", 8, partial(self._set, "fields"))
        self.add_box("In a cell", partial(self._take_mark, "code_split", "code_width"))
        self.add_box("Width", self._take_width, "Of the board, and so of every layer.")
        self.add_box("Height", lambda path: session.edit(height=path))
        self.setFocusProxy(self.boxes["Grid"])
        self.refresh()

    @property
    def _layer(self) -> Layer:
        return self.session.draft.layers[self.layers.index]

    def _grids(self) -> dict[str, str]:
        survey = self.session.survey
        found = {it.layer.path: f"   ({it.size[1]} by {it.size[0]})" for it in survey.grids}
        for path, value in survey.fields.items():
            if isinstance(value, list) or (isinstance(value, str) and len(value) >= MIN_SIDE**2):
                found.setdefault(path, "")
        return {path: (path or "The whole file") + size for path, size in found.items()}

    def refresh(self) -> None:
        draft, survey, grids = self.session.draft, self.session.survey, self._grids()
        self.layers.name([(steps(it.path) or ["Grid"])[-1] for it in draft.layers])
        self.layers.drop.setEnabled(len(draft.layers) > 1)
        self.layers.add.setEnabled(len(draft.layers) < MAX_LAYERS)
        layer, items = self._layer, survey.items(self._layer.path)
        rows, placed = layer.shape == "rows", layer.shape == "cells"
        runs = [get(it, layer.row) for it in items] if rows else items
        cells = [cell for run in runs for cell in listed(run)]
        inner = {path: path for path in leaves(items)}
        objects = [it for it in items[:1] if isinstance(it, dict)]
        within = {path: path or "The row itself" for it in objects for path, _ in walk(it)}
        whole = isinstance(survey.fields.get(layer.path), str)
        texts = whole or (rows and any(isinstance(it, str) for it in runs))

        self.offer("Grid", grids, layer.path)
        self.offer("Shape", _SHAPES, layer.shape)
        self.offer("Column's field", inner, layer.x, placed)
        self.offer("Row's field", inner, layer.y, placed)
        self.offer("Counted from", {0: "0", 1: "1"}, layer.origin, placed)
        self.offer("First row", {"top": "At the top", "bottom": "At the bottom"}, layer.first_row)
        self.offer("Runs along", {False: "Rows", True: "Columns"}, layer.by_column, not placed)
        self.offer("Rows", _ROW_SPLITS, layer.row_split, rows and (whole or layer.row_split))
        self.offer("A row's cells", within, layer.row, rows and (within or layer.row))
        self.offer(
            "Cells", _SPLITS, layer.packed or layer.split, not placed and (texts or layer.packed)
        )
        paths = [it for it in leaves(cells) if not placed or it not in (layer.x, layer.y)]
        self.code_fields.offer(paths, layer.fields)
        self.form.setRowVisible(self.code_fields, bool(paths or layer.fields))
        self.offer("In a cell", _JOINS, layer.code_width or layer.code_split)
        flat = draft.layers[0].shape == "flat"
        sides = self.fields(survey.numbers, "As the grid has it")
        fixed = {it: f"Always {it}" for it in range(MIN_SIDE, MAX_SIDE + 1) if flat}
        self.offer("Width", {**sides, **fixed}, draft.width or draft.defaults.width)
        self.offer("Height", sides, draft.height)

    def _set(self, field: str, value: Any) -> None:
        self.session.edit_part("layers", self.layers.index, **{field: value})

    def _take_mark(self, field: str, sized: str | None, value: Any) -> None:
        """A number goes to the field `sized`, which rules the other out."""
        if value == _ANOTHER:
            typed = widgets.ask_text(self, "Another Mark", "What stands between them?")
            value = typed or getattr(self._layer, field)
        number = isinstance(value, int)
        fields = {field: None if number else value}
        fields |= {sized: value if number else None} if sized else {}
        self.session.edit_part("layers", self.layers.index, **fields)

    def _take_first_row(self, side: Any) -> None:
        """The layers that agreed with the first follow it."""
        layers, index = self.session.draft.layers, self.layers.index
        was = layers[index].first_row
        turned = [
            replace(it, first_row=side)
            if at == index or (not index and it.first_row == was)
            else it
            for at, it in enumerate(layers)
        ]
        self.session.edit(layers=turned)

    def _take_width(self, width: str | int | None) -> None:
        fixed = width if isinstance(width, int) else None
        defaults = replace(self.session.draft.defaults, width=fixed)
        self.session.edit(width=None if fixed else width, defaults=defaults)

    def _guessed(self, path: str) -> Layer:
        found = (it.layer for it in self.session.survey.grids if it.layer.path == path)
        return next(found, Layer(path=path, shape="flat"))

    def _take_grid(self, path: str) -> None:
        draft, index = self.session.draft, self.layers.index
        if path == self._layer.path:
            return
        layers = [*draft.layers[:index], self._guessed(path), *draft.layers[index + 1 :]]
        found = next((it for it in self.session.survey.grids if it.layer.path == path), None)
        if found and not index:
            defaults = replace(draft.defaults, width=found.columns)
            layers[1:] = [it for it in layers[1:] if it.path != path]
            self.session.edit(
                layers=layers, width=found.width, height=found.height, defaults=defaults
            )
        else:
            self.session.edit(layers=layers)

    def _add(self) -> None:
        layers = self.session.draft.layers
        spare = (it for it in self._grids() if all(it != layer.path for layer in layers))
        layer = replace(self._guessed(next(spare, layers[0].path)), first_row=layers[0].first_row)
        self.session.edit(layers=[*layers, layer])
        self.layers.tabs.setCurrentIndex(len(layers))

    def _drop(self) -> None:
        layers = self.session.draft.layers
        self.session.edit(layers=[it for at, it in enumerate(layers) if at != self.layers.index])
