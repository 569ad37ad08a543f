"""The rulebooks that go into a zip, and the levels as they point at them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import level_file
from tilewright.levels.pack import Pack
from tilewright.levels.rulebook_file import PACK_RULEBOOK, RULES, picture_faults, rulebook_files
from tilewright.levels.rulebook_file.pictures import named_apart, pictures_of, without_pictures
from tilewright.solver.campaign.export.names import is_portable


def _in_full(name: str) -> str:
    return f"{name.removesuffix('.json')}-in-full.json"


class Rulebooks:
    """The pack's own, and any other that a level names or embeds. Raises FileError."""

    def __init__(self, pack: Pack, levels: list[Level]) -> None:
        self.held: dict[str, Rulebook] = {}  # by path from the levels' folder
        self.warnings: list[tuple[str, str]] = []  # a path, and the cause
        self._folder = None if pack.read_only else Path(os.path.realpath(pack.folder))
        self._names: dict[int, str] = {}  # by identity, since levels share one object
        self._given = [pack.rulebook, *(level.rulebook for level in levels)]
        for rulebook in self._given:
            if id(rulebook) not in self._names and rulebook != CLASSIC:
                self._names[id(rulebook)] = self._add(rulebook)

    def _add(self, given: Rulebook) -> str:
        folder, file = self._folder, given.path
        outside = folder is not None and file is not None and not file.is_relative_to(folder)
        rulebook = without_pictures(given) if outside else given
        rulebook = named_apart(rulebook, lambda picture: not is_portable(picture.file))
        for name, other in self.held.items():
            if other == rulebook:
                return name
        name = f"{RULES}/{len(self.held) + 1}/rulebook.json" if self.held else PACK_RULEBOOK
        self.held[name] = rulebook
        self.warnings += [(name, str(fault)) for fault in picture_faults(rulebook)]
        if outside and any(pictures_of(given)):
            cause = f"{file} is outside the pack, so its pictures are left out; move it to {RULES}/"
            self.warnings.append((name, cause))
        return name

    def files(self) -> Iterator[tuple[str, bytes]]:
        for name, rulebook in self.held.items():
            yield from rulebook_files(rulebook, name).items()
            if rulebook.preset != CLASSIC.preset:  # of which a studio's runtime knows nothing
                whole = replace(rulebook, preset=CLASSIC.preset)
                yield _in_full(name), rulebook_files(whole, name)[name]

    def paths_for(self, level: Level) -> dict[str, str]:
        """By their roles in the manifest."""
        if (name := self.name_of(level)) is None:
            return {}
        preset = level.rulebook.preset != CLASSIC.preset
        return {"rulebook": name} | ({"rulebook_in_full": _in_full(name)} if preset else {})

    def name_of(self, level: Level) -> str | None:
        return self._names.get(id(level.rulebook))

    def shipped(self, level: Level) -> Level:
        """As it will be read from the zip."""
        name = self.name_of(level)
        return level if name is None else replace(level, rulebook=self.held[name])

    def data_of(self, level: Level) -> dict[str, Any]:
        if (name := self.name_of(level)) is None:
            return level_file.to_data(level)
        data = level_file.to_data(replace(level, rulebook=without_pictures(level.rulebook)))
        head = {key: data[key] for key in ("$schema",) if key in data}
        pointer = {"format": 2, "rulebook": name}
        return head | pointer | data | pointer
