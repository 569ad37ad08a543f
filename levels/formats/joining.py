"""An imported level's rulebook, and that of the folder which it joins."""

from dataclasses import replace
from pathlib import Path

from tilewright.engine.identity import own_charges
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.level_file import validate
from tilewright.levels.level_file.rules import is_preset, used_by
from tilewright.levels.rulebook_file import (
    PACK_RULEBOOK,
    load_rulebook,
    pack_rulebook_path,
    rulebook_problems,
    save_rulebook,
)
from tilewright.resources.sentences import listed


class PackRules:
    """Levels share the folder's rulebook, which gains the elements that they bring."""

    def __init__(self, folder: Path, founding: bool = False) -> None:
        """With `founding` the levels make a new pack, whose rulebook can be their preset."""
        self._file, self._founding = pack_rulebook_path(folder), founding
        self._was_there = self._file.exists()

    def offered(self) -> Rulebook:
        """For the files that cannot name one. Raises FileError."""
        return load_rulebook(self._file) if self._was_there else CLASSIC

    def join(self, level: Level, warnings: list[str]) -> Level:
        """Raises FileError or OSError."""
        if level.rulebook == CLASSIC:
            return level
        if not self._file.exists():
            if is_preset(level.rulebook) and not self._founding:
                return replace(level, rulebook=used_by(level))
            save_rulebook(level.rulebook, self._file)
        if (shared := load_rulebook(self._file)) == level.rulebook:
            return replace(level, rulebook=shared)
        used = used_by(level)
        if shared.preset != used.preset:
            warnings.append(
                f"It keeps its own rules, of the {used.preset} preset, since the pack's rulebook "
                f"starts from {shared.preset}."
            )
            return replace(level, rulebook=used)
        new = [it for it in used if it.id not in shared]
        known = [it for it in used if it.id in shared and it.id in level.sorts]
        others = listed([it.called(2) for it in known if shared[it.id].rules() != it.rules()])
        joined = replace(level, rulebook=shared.with_elements(*new))
        if own_charges(joined) != own_charges(level):
            warnings.append("It keeps its own rules, since the pack has other charges or scoring.")
            return replace(level, rulebook=used)
        # The first of a batch has no right to change how the rest of it plays.
        if others and not self._was_there:
            warnings.append(f"It keeps its own rules, since {PACK_RULEBOOK} has other {others}.")
            return replace(level, rulebook=used)
        if problems := [*rulebook_problems(joined.rulebook)] or validate(joined):
            warnings.append(f"It keeps its own rules. Under the pack's, {problems[0]}.")
            return replace(level, rulebook=used)
        if new:
            save_rulebook(joined.rulebook, self._file)
            warnings.append(f"Added to the pack's rulebook: {listed([it.called() for it in new])}.")
        if others:
            warnings.append(f"It came with another rule for {others}, and now plays by the pack's.")
        elif restyled := listed([it.called(2) for it in known if shared[it.id] != it]):
            warnings.append(f"It now has the pack's names and pictures for {restyled}.")
        return replace(level, rulebook=load_rulebook(self._file))
