"""Recorded cases in the user's cache folder, under a hash of all that they follow from.

The cache only saves time: whatever goes wrong with it, the cases are recorded again.
"""

import contextlib
import gzip
import hashlib
import os
import sys
import time
import zlib
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from tilewright.engine.kernel.cache import UNUSED_DAYS, cache_root
from tilewright.levels import loaded
from tilewright.levels.atomic import hurried, write_atomic
from tilewright.solver.extras import in_bundle

_NAMESPACE = Path(__file__).parents[4]
_CODE = "engine/**/*", "resources/**/*", "levels/**/*.py", "solver/**/*.py"


@cache
def _code_files() -> list[Path]:
    found = (file for pattern in _CODE for file in _NAMESPACE.glob(pattern))
    files = sorted(it for it in found if "__pycache__" not in it.parts and it.is_file())
    # A frozen program holds the modules that are not on disk.
    return files + [Path(sys.executable)] * in_bundle()


@cache
def _code_hash() -> bytes:
    versions = sys.version, msgspec.__version__, np.__version__
    digest = hashlib.sha256(repr(versions).encode())
    for file in _code_files():
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.digest()


def _file_for(key: str) -> Path:
    """Raises OSError once the code on disk may differ from that which runs, as after an upgrade."""
    name = hashlib.sha256(_code_hash() + key.encode()).hexdigest()
    stats, now = [file.stat() for file in _code_files()], time.time()
    if any(loaded.AT < at <= now for it in stats for at in (it.st_mtime, it.st_ctime)):
        raise OSError("the program has changed since it started")
    return cache_root() / "cases" / f"{name}.gz"


def recall(key: str) -> bytes | None:
    """What was kept under this key by the same code. A torn file fails gzip's checksum."""
    try:
        data = gzip.decompress((file := _file_for(key)).read_bytes())
    except (OSError, EOFError, zlib.error):
        return None
    with contextlib.suppress(OSError):
        os.utime(file)  # it is in use
    return data or None


def keep(key: str, data: bytes) -> None:
    with contextlib.suppress(OSError), hurried():
        (file := _file_for(key)).parent.mkdir(parents=True, exist_ok=True)
        write_atomic(file, gzip.compress(data, compresslevel=1))
        _prune(file.parent)


@cache
def _prune(folder: Path) -> None:
    oldest = time.time() - UNUSED_DAYS * 24 * 60 * 60
    for file in folder.glob("[0-9a-f]" * 64 + ".gz"):  # the folder may be a user's too
        with contextlib.suppress(OSError):  # another process may be pruning too
            if file.stat().st_mtime < oldest:
                file.unlink()
