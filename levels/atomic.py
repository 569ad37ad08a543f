"""Writing a file so that a crash or a full disk leaves either the old one or the new one."""

import contextlib
import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextvars import ContextVar
from os import PathLike
from pathlib import Path
from typing import BinaryIO

# Hidden and with a suffix of its own, so that one left by a crash is never read as a level.
_DRAFT_SUFFIX = ".tilewright-tmp"
_ABANDONED_SECONDS = 24 * 3600
_hurried = ContextVar("hurried", default=False)


@contextlib.contextmanager
def hurried() -> Iterator[None]:
    """Within it, a file that replaces none does not wait for the disk, which can take 10 ms.

    It is for thousands of files that can be made again, should the power fail just then.
    """
    token = _hurried.set(True)
    try:
        yield
    finally:
        _hurried.reset(token)


def write_atomic(path: str | PathLike[str], data: bytes | str) -> None:
    """Replace the file with `data`; text is written as UTF-8. Raises OSError."""
    with open_atomic(path) as stream:
        stream.write(data.encode("utf-8") if isinstance(data, str) else data)


@contextlib.contextmanager
def open_atomic(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """A stream that takes the file's place only if the block ends without an exception.

    A symbolic link is written through, permissions are kept, and a read-only file is refused.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(6)}{_DRAFT_SUFFIX}")
    waits = not _hurried.get() or os.path.lexists(target)
    try:
        _refuse_unwritable(target)
        with draft.open("xb") as stream:
            with contextlib.suppress(OSError):  # a new file, or a disk without permissions
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            if waits:
                os.fsync(stream.fileno())
        _replace(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise
    if waits:
        _sync_folder(target.parent)


def sweep_drafts(folder: Path) -> None:
    """Delete what crashed writes left in a folder, once it is too old to be a write under way."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _refuse_unwritable(target: Path) -> None:
    # Renaming over a file ignores its read-only flag, which Perforce uses for "not checked out".
    if not target.exists():
        return
    if not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not a file", str(target))
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only", str(target))


def _replace(draft: Path, target: Path) -> None:
    # On Windows a virus scanner or an indexer may hold either file for a moment.
    for pause in (0.02, 0.1, 0.3) if os.name == "nt" else ():
        try:
            draft.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(target)


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and does not need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
