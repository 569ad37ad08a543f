"""Naming and comparing the files of levels and packs."""

from pathlib import Path

from tilewright.levels.bundled import campaign_folder

Stamp = tuple[int, int, int] | None


def canonical(path: Path) -> Path:
    """One spelling for each place. A linked level keeps its name, and so its place in a pack."""
    return path.resolve() if path.is_dir() else path.absolute().parent.resolve() / path.name


def same_file(one: Path, other: Path) -> bool:
    try:
        return one == other or one.samefile(other)
    except OSError:
        return False


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(campaign_folder().parent.resolve())


def stamp(path: Path) -> Stamp:
    """Differs whenever the file has been written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
