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
from tilewright.levels.pack import MANIFEST, Pack, releases
from tilewright.levels.pack.files import listed_pack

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


def released_guard() -> Callable[[Path], Pack | None]:
    """For one command: it gives a file's pack, or raises FileError if it is marked as released."""
    pack_in = cache(listed_pack)

    def spare_released(path: Path) -> Pack | None:
        pack = pack_in(path.parent)
        if pack and path.name in pack.released_files:
            undo = "`tilewright release --undo` takes the mark off"
            raise FileError(path, f"{releases.KEPT}; {undo}")
        return pack

    return spare_released


def level_saver() -> Callable[[Path, Level, Level], None]:
    """`save_measured` for one command's --write. It says if the level's pack will not agree."""
    spare_released = released_guard()

    def save(path: Path, measured: Level, level: Level) -> None:
        pack = spare_released(path)
        index = pack.index_of(path) if pack else None
        if measured.budget_locked and level.budget != measured.budget:
            raise FileError(path, "its budget is locked, so it was left as it is")
        save_measured(path, measured, level)
        write_studio_file(path, level)
        if pack and index is not None and (asked := _asked_instead(pack, index, level)):
            console.note(
                f"warning: {path}: its pack asks for {asked}, "
                f"so `tilewright certify` would balance it again; change that in {MANIFEST}"
            )

    return save


def _asked_instead(pack: Pack, index: int, level: Level) -> str:
    from tilewright.solver import wording
    from tilewright.solver.campaign.ladder import Concern
    from tilewright.solver.campaign.rows import rating_bot, row_of
    from tilewright.solver.campaign.verdict import own_flags

    row = row_of(pack, index, level, rating_bot(pack))
    concerns = {flag.concern for flag in own_flags(pack, row)}
    if Concern.STALE in concerns:
        return f"{wording.percent(pack.target_for(index, level))} by {wording.bot(pack.bot)}"
    return str(row.slot.budgets) if Concern.OUT_OF_RANGE in concerns else ""
