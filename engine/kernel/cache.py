"""Where compiled code is kept. Importing this does not import Numba."""

import atexit
import contextlib
import hashlib
import os
import platform
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

UNUSED_DAYS = 30  # long, since other versions of the program may share the cache

_KERNEL = Path(__file__).parent
_NAMESPACE = _KERNEL.parents[1]
_NAME_LENGTH = 20
# Parsing the sources properly would slow every start.
_IMPORT = re.compile(
    r"\n[ \t]*(?:from tilewright\.([\w.]+) import (\([^)]*\)|.*)|import tilewright\.([\w.]+))"
)


def cache_root() -> Path:
    chosen = os.environ.get("TILEWRIGHT_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("tilewright", appauthor=False)


def _writable(folder: Path) -> bool:
    """Trying also marks the folder as in use."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    with contextlib.suppress(OSError):
        os.utime(folder)
    return True


def _imported_by(file: Path) -> Iterator[Path]:
    for package, names, module in _IMPORT.findall("\n" + file.read_text(encoding="utf-8")):
        path = _NAMESPACE.joinpath(*(package or module).split("."))
        if path.is_dir():
            yield path / "__init__.py"
            yield from (path / f"{name}.py" for name in re.findall(r"\w+", names))
        else:
            yield path.with_suffix(".py")


def sources_of(source: Path) -> set[Path]:
    """The resolver's files and `source`'s, with all of ours that they import, however deep."""
    waiting = {*_KERNEL.rglob("*.py"), *(source.rglob("*.py") if source.is_dir() else [source])}
    found: set[Path] = set()
    while waiting:
        if (file := waiting.pop()).is_file():
            found.add(file)
            waiting |= set(_imported_by(file)) - found
    return found


def _prune(compiled: Path) -> None:
    """Delete the folders of compiled code that nothing has used for a long time."""
    oldest = time.time() - UNUSED_DAYS * 24 * 60 * 60
    for folder in compiled.glob("[0-9a-f]" * _NAME_LENGTH):
        with contextlib.suppress(OSError):  # another process may be pruning too
            if folder.stat().st_mtime < oldest:
                shutil.rmtree(folder)


@cache
def cache_folder(source: Path) -> Path:
    """The folder for code compiled from `source`, a file or a folder, on top of the resolver.

    Numba does not notice a change to a callee in another file, so the name is a hash of them all.
    """
    numba = find_spec("numba")
    assert numba is not None and numba.origin is not None
    files = {*sources_of(source), Path(numba.origin).with_name("_version.py")}
    settings = [sys.implementation.cache_tag]
    settings += [os.environ.get(name, "") for name in ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME")]
    digest = hashlib.sha256(repr(settings).encode())
    for text in sorted(file.read_bytes() for file in files):
        digest.update(text)
    name = Path("compiled", digest.hexdigest()[:_NAME_LENGTH])
    if (_NAMESPACE / name).is_dir():  # a desktop bundle brings its own
        return _NAMESPACE / name
    folder = cache_root() / name
    with contextlib.suppress(OSError):
        if not folder.exists():  # only then does the cache grow
            _prune(folder.parent)
    if not _writable(folder) and not any(folder.glob("*.nbc")):
        # Set in the environment so that a subprocess which compiles for us uses it too.
        os.environ["TILEWRIGHT_CACHE"] = private = tempfile.mkdtemp(prefix="tilewright-")
        atexit.register(shutil.rmtree, private, ignore_errors=True)
        (cache_root() / name).mkdir(parents=True)
    return cache_root() / name


def _marker(folder: Path) -> Path:
    # Compiled code fits one processor, and a home folder may be shared between machines.
    machine = hashlib.sha256(platform.node().encode()).hexdigest()[:12]
    return folder / f"ready-{machine}"


def is_ready(source: Path) -> bool:
    """Whether all that is compiled from `source` can be loaded on this machine."""
    folder = cache_folder(source)
    return folder.parent == _NAMESPACE / "compiled" or _marker(folder).exists()


def mark_ready(source: Path) -> None:
    if not is_ready(source):
        with contextlib.suppress(OSError):
            _marker(cache_folder(source)).touch()
