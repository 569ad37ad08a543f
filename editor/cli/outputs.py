"""Guards on what a command writes. No dialog asks here, so a slip in a name must cost nothing."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tilewright.editor.cli import console
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.level_file import save_measured
from tilewright.levels.on_save import after_save
from tilewright.levels.pack import MANIFEST, load_pack

_OF_A_FILE = {".json", ".txt", ".tmx", ".tmj", ".csv", ".xlsx", ".zip", ".policy"}


def check_folder(folder: Path) -> None:
    if folder.is_dir():
        return
    if folder.exists():
        raise FileError(folder, "this is a file; -o takes a folder to write into")
    if folder.suffix.lower() in _OF_A_FILE:
        raise FileError(folder, "this is a file's name; -o takes a folder to write into")


def check_file(path: Path, what: str, is_one: Callable[[Path], object]) -> None:
    """A command replaces only what it wrote itself. `is_one` may raise FileError for no."""
    if path.is_dir():
        raise FileError(path, f"this is a folder; give a file's name for {what}")
    if not path.is_file() or not path.stat().st_size:
        return
    with suppress(FileError):
        if is_one(path):
            return
    raise FileError(path, f"this is not {what}, so it is left as it is; choose another name")


def write_studio_file(path: Path, level: Level) -> None:
    """For a level that was just saved, if its pack asks for that."""
    for warning in after_save(path, level):
        console.note(f"warning: {path}: {warning}")


def level_saver() -> Callable[[Path, Level, Level], None]:
    """`save_measured` for one command's --write. It says if the level's pack will not agree."""
    pack_in = cache(load_pack)

    def save(path: Path, measured: Level, level: Level) -> None:
        save_measured(path, measured, level)
        write_studio_file(path, level)
        if not (path.parent / MANIFEST).is_file():
            return
        from tilewright.solver import wording
        from tilewright.solver.campaign.rows import State, rating_bot, row_of

        with suppress(FileError):  # a damaged manifest is for the pack's own commands to tell of
            pack = pack_in(path.parent)
            if (index := pack.index_of(path)) is None:
                return
            if row_of(pack, index, level, rating_bot(pack)).state is State.STALE:
                console.note(
                    f"warning: {path}: its pack asks for "
                    f"{wording.percent(pack.target_for(index, level))} by {wording.bot(pack.bot)}, "
                    f"so `tilewright certify` would balance it again; change that in {MANIFEST}"
                )

    return save
