"""Importing many files into one folder, for the window and the command line."""

import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import FieldValue, Level
from tilewright.levels import formats, level_file
from tilewright.levels.atomic import hurried
from tilewright.levels.available import formats_for
from tilewright.levels.destination import Destination, Done, Task, identity, is_zip, refusal
from tilewright.levels.errors import FileError, name_some
from tilewright.levels.formats import native
from tilewright.levels.formats.base import Format, Imported, Input, Listed
from tilewright.levels.formats.joining import PackRules
from tilewright.levels.formats.tiled import own_tiles
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.mapping_files import MAPPINGS
from tilewright.levels.origin import episode_of
from tilewright.levels.pack import (
    MANIFEST,
    Entry,
    Episode,
    Pack,
    arranging,
    is_level_name,
    list_new,
    load_pack,
    natural_key,
    save_pack,
)
from tilewright.levels.pack.studio_fields import with_lacking
from tilewright.levels.tying import definition

# What lies beside levels in a game's or a designer's folder, and is no level.
_COMPANIONS = re.compile(
    r"(\.(meta|png|jpe?g|gif|svg|psd|tsx|tsj|tiled-\w+|md|pdf|bak|policy|place|(schema|mapping)\.json)|~)$"
    r"|^(~\$|thumbs\.db$|desktop\.ini$|readme|licen[cs]e)",
    re.IGNORECASE,
)
_RULEBOOK = "rulebook.json"


class Import:
    """Files and folders of any format, as level files. `review` adds warnings about a level.

    With a `bot`, an import that begins a pack and brings no manifest makes one with episodes,
    which that bot rates; and one into any pack lists its levels in the manifest.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        into: Destination,
        review: Callable[[Level], Iterable[str]] = lambda level: (),
        own: Sequence[Format] | None = None,
        bot: BotSpec | None = None,
    ) -> None:
        """`own` is the studio's formats: by default the folder's mappings, and the plug-ins."""
        self._own = formats_for(into.folder).own if own is None else own
        self._into, self._review = into, review
        self.tasks: list[Task] = []
        self.passed_over: list[Path] = []  # pictures, tilesets and the like, in the folders
        self._pack: Pack | None = None  # the input, if that is one pack and nothing else
        paths = list(paths)
        for path in paths:
            try:
                self.tasks += self._tasks_of(path)
                if len(paths) == 1 and (is_zip(path) or (path / MANIFEST).is_file()):
                    self._carry_manifest(path)
            except FileError as error:
                self.tasks.append(refusal(path, error))
        empty = not any(into.folder.glob("*.json"))
        self._rules = PackRules(into.folder, founding=empty and len(self.tasks) > 1)
        self._bot, self._lists = bot if empty else None, bot is not None
        self._episodes: dict[str, int | None] = {}  # by file, as the other game numbers them
        self._values: list[Mapping[str, FieldValue]] = []
        self._sources: set[str] = set()  # the keys of the formats that the levels came from

    def _tasks_of(self, path: Path) -> list[Task]:
        if not is_zip(path):
            files = files_in(path, self._into.folder, self.passed_over) if path.is_dir() else [path]
            return [task for file in files for task in self._tasks_of_file(file)]
        pack = load_pack(path)

        def read(index: int) -> list[Imported]:
            data, source = pack.read(index), pack.path_of(index)
            if native.FORMAT.recognises(Input(data, source)):
                return [Imported(pack.level(index))]  # its rulebook is in the zip
            return formats.read_data(data, source, None, self._rules.offered(), self._own)

        return [self._task(pack.path_of(i), partial(read, i)) for i in range(len(pack.entries))]

    def _tasks_of_file(self, file: Path) -> list[Task]:
        try:
            listed = formats.levels_listed(file, PackRules(self._into.folder).offered)
        except FileError as error:
            return [refusal(file, error)]
        if not listed:
            return [self._task(file, partial(self._read_file, file))]
        self._into.protect(file)
        return [self._listed_task(file, one) for one in listed]

    def _listed_task(self, source: Path, one: Listed) -> Task:
        """A game's levels are not reviewed, which would take far longer than importing them."""
        target = self._into.claim(str(one.number), ".json")

        def run() -> Done:
            with hurried():
                return self._run(str(one.number), lambda: [one.read()], target, lambda _: ())

        return Task(source, target, run, one.part)

    def _read_file(self, file: Path) -> list[Imported]:
        return formats.read_file(file, self._rules.offered(), self._own)

    def _carry_manifest(self, path: Path) -> None:
        if not (self._into.folder / MANIFEST).exists():
            self._pack = load_pack(path)
            carried = path / MANIFEST, path / self._pack.bot.name
            self.passed_over = [file for file in self.passed_over if file not in carried]

    @property
    def passed_over_text(self) -> str:
        names = name_some([path.name for path in self.passed_over], 3)
        return names and f"Skipped files that are not levels: {names}."

    def _task(self, source: Path, read: Callable[[], list[Imported]]) -> Task:
        self._into.protect(source)
        stem = source.stem if is_level_name(f"{source.stem}.json") else f"level{source.stem}-1"
        target = self._into.claim(stem.replace(".schema", "-schema"), ".json")
        return Task(source, target, partial(self._run, source.stem, read, target, self._review))

    def _run(
        self,
        stem: str,
        read: Callable[[], list[Imported]],
        target: Path,
        review: Callable[[Level], Iterable[str]],
    ) -> Done:
        found = read()
        targets = [target]
        if len(found) > 1:
            parts = ("-".join(re.findall(r"\w+", one.part)) for one in found)
            targets = [self._into.claim(f"{target.stem}-{part}", ".json") for part in parts]
        warnings = []
        if target.stem != stem:
            warnings.append(f"Its own name is taken, so it is written as {target.name}.")
        for path in targets:
            self._into.make_way(path)
        if self._pack is not None and not self._into.written:
            self._pack.copy_shared(self._into.folder)
        for one, path in zip(found, targets, strict=True):
            said = list(one.warnings)
            level = self._rules.join(one.level, said)
            level_file.save(level, path)
            self._into.written.append(path)
            self._episodes[path.name] = episode_of(level)
            self._values.append(level.fields)
            self._sources.update(level.foreign)
            sheet = f"{one.part}: " if len(found) > 1 else ""
            warnings += [sheet + warning for warning in (*said, *review(level))]
        lost = dict.fromkeys(name for one in found for name in one.level.lost)
        return Done(tuple(targets), tuple(warnings), tuple(lost))

    def finish(self) -> None:
        self._list_levels()
        self._define_fields()

    def _define_fields(self) -> None:
        """The pack gets those that it lacks of the fields that the studio's formats hold."""
        offered = [
            definition(tie) for it in self._own if it.key in self._sources for tie in it.ties
        ]
        if not offered:
            return
        with suppress(FileError):  # a damaged manifest is for the pack's own commands to tell of
            pack = load_pack(self._into.folder)
            if (fields := with_lacking(pack.fields, offered, self._values)) != pack.fields:
                lists_none = not pack.episodes and len(pack.unlisted) == len(pack.entries)
                natural = lists_none or not (pack.folder / MANIFEST).exists()  # and it stays so
                listed = () if natural else pack.as_listed().entries
                save_pack(replace(pack, fields=fields, entries=listed))

    def _list_levels(self) -> None:
        """A folder of levels is a pack in natural order. All else needs a manifest."""
        folder, order = self._into.folder, [path.name for path in self._into.written]
        if not order:
            return
        if (folder / MANIFEST).exists():
            list_new(folder, order, anywhere=self._lists)
        elif self._pack or self._bot or order != sorted(order, key=natural_key):
            there, written = load_pack(folder), set(order)
            pack, arrived = self._carried(self._pack, order) if self._pack else self._begun(there)
            others = (entry for entry in there.entries if entry.file not in written)
            save_pack(replace(pack, folder=folder, entries=(*others, *arrived), zipped=None))
            pack.copy_shared(folder)

    def _carried(self, pack: Pack, order: Sequence[str]) -> tuple[Pack, list[Entry]]:
        given = {pack.path_of(index): entry for index, entry in enumerate(pack.entries)}
        marks = {task.target.name: given.get(task.source) for task in self.tasks if task.target}
        return pack, [replace(marks.get(name) or Entry(name), file=name) for name in order]

    def _begun(self, there: Pack) -> tuple[Pack, list[Entry]]:
        if self._bot is None:
            return there, list(map(Entry, self._episodes))
        entries, name = [], arranging.FIRST_EPISODE.name
        for file, number in self._episodes.items():
            name = name if number is None else f"Episode {number}"
            entries.append(Entry(file, episode=name))
        names = dict.fromkeys(entry.episode for entry in entries)
        return replace(there, bot=self._bot, episodes=tuple(map(Episode, names))), entries


def files_in(
    folder: Path, but: Path | None = None, passed_over: list[Path] | None = None
) -> list[Path]:
    """Those that may be levels, in order, less what the folder `but` holds. Raises FileError."""
    files = list(
        itertools.islice(
            _walk(folder, but, [] if passed_over is None else passed_over), MAX_PACK_LEVELS + 1
        )
    )
    if len(files) > MAX_PACK_LEVELS:
        raise FileError(folder, f"too many files: the limit for a pack is {MAX_PACK_LEVELS:,}")
    if not files:
        raise FileError(folder, "this folder holds no level files")
    return files


def _walk(folder: Path, but: Path | None, passed_over: list[Path]) -> Iterator[Path]:
    try:
        names = sorted(os.listdir(folder), key=natural_key)  # noqa: PTH208
    except OSError as error:
        raise FileError(folder, f"cannot be read: {error.strerror}") from None
    if MANIFEST in names:
        listed = [entry.file for entry in load_pack(folder).entries]
        names = list(dict.fromkeys([*listed, *names]))
    inner = []
    for path in (folder / name for name in names if not name.startswith(".")):
        if path.is_dir():
            ours = path.name in (own_tiles.FOLDER, MAPPINGS) or (path / _RULEBOOK).exists()
            if not (ours or path.is_symlink() or (but and identity(path) == identity(but))):
                inner.append(path)
        elif path.name == MANIFEST or is_companion(path):
            passed_over.append(path)
        else:
            yield path
    for path in inner:
        yield from _walk(path, but, passed_over)


def is_companion(path: Path) -> bool:
    special = path.exists() and not path.is_file()  # reading a pipe or a device may never end
    return special or _COMPANIONS.search(path.name) is not None
