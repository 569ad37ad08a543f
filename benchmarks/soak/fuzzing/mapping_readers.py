"""The readers of mappings, and of a studio's files through one."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from benchmarks.soak.fuzzing.reader import DATA, Reader, stored

# Each line stands for ten of the one before.
_ALIASES = "a0: &a0 [1]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12)
)
_ENTITIES = '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;&b;&b;">]><a>&c;</a>'


def _mapped(path: Path) -> None:
    """A studio's file goes back the same, and can be edited and drafted for."""
    from tilewright.levels import CannotHold, FileError, Input
    from tilewright.levels.formats.mapping import Survey, as_format, load_mapping, preview
    from tilewright.levels.formats.mapping.drafting import drafted, sight_of

    file = Input(path.read_bytes(), path)
    for mapping in map(load_mapping, sorted(DATA.glob("mappings/*.mapping.json"))):
        known = as_format(mapping)
        assert known.read is not None and known.write is not None
        with contextlib.suppress(FileError, CannotHold):
            for level in (one.level for one in known.read(file)) if known.recognises(file) else ():
                assert Input(known.write(level, None).data, path).text == file.text
                known.write(replace(level, board=(*level.board, "?" * level.cols)[-16:]), None)
    draft = drafted(Survey([file]))
    sight_of(draft, file)
    preview(draft, file)


def _studio_files(*suffixes: str, besides: tuple[str, ...] = ()) -> Callable[[], list[bytes]]:
    paths = (it for it in sorted(DATA.glob("mappings/*")) if ".mapping" not in it.name)
    chosen = [it for it in paths if it.suffix in suffixes]
    return lambda: [*map(Path.read_bytes, chosen), *map(str.encode, besides)]


def _mapping(path: Path) -> None:
    """It writes a new level, and reads its template and the files of the sample with its name."""
    from tilewright.engine import Level
    from tilewright.levels import CannotHold, FileError, Input
    from tilewright.levels.formats.mapping import as_format, load_mapping

    known = as_format(mapping := load_mapping(path))
    assert known.read is not None and known.write is not None
    with contextlib.suppress(CannotHold):
        known.write(Level(("RG?1", "?B.?", "????"), 5), None)
    for file in (it for it in DATA.glob("mappings/*") if it.stem == mapping.name):
        with contextlib.suppress(FileError, CannotHold):
            level = known.read(Input(file.read_bytes(), file))[0].level
            known.write(replace(level, board=level.board[::-1]), None)
    known.read(Input("\n".join(mapping.template).encode(errors="replace"), path))


def _on_save(path: Path) -> None:
    from tilewright.levels.on_save import on_save

    on_save(path.parents[1])


MAPPING_READERS = {
    "mapping": Reader(_mapping, stored("mappings/*.mapping.json", "formats/*.mapping.json")),
    "mapped-json": Reader(_mapped, _studio_files(".json")),
    "mapped-text": Reader(_mapped, _studio_files(".txt", ".csv")),
    "mapped-xml": Reader(_mapped, _studio_files(".xml", besides=(_ENTITIES,))),
    "mapped-yaml": Reader(
        _mapped, _studio_files(".asset", besides=(_ALIASES, "a: &a\n  <<: *a\n"))
    ),
    "on-save": Reader(_on_save, stored("formats/on-save-*.json"), "mappings/on-save.json"),
}
