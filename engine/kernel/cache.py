"""Where compiled code is kept. Importing this does not import Numba."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

_KERNEL = Path(__file__).parent


def cache_root() -> Path:
    chosen = os.environ.get("TILEWRIGHT_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("tilewright", appauthor=False)


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


@cache
def cache_folder(source: Path) -> Path:
    """The folder for code compiled from `source`, a file or a folder, on top of the resolver.

    Numba does not notice a change to a callee in another file, so the name is a hash of them all.
    """
    numba = find_spec("numba")
    assert numba is not None and numba.origin is not None
    files = {*_KERNEL.rglob("*.py"), _KERNEL.parent / "refill_hash.py", _KERNEL.parent / "mode.py"}
    files |= {*source.rglob("*.py")} if source.is_dir() else {source}
    files.add(Path(numba.origin).with_name("_version.py"))
    settings = [sys.implementation.cache_tag]
    settings += [os.environ.get(name, "") for name in ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME")]
    digest = hashlib.sha256(repr(settings).encode())
    for text in sorted(file.read_bytes() for file in files):
        digest.update(text)
    name = Path("compiled", digest.hexdigest()[:20])
    if not _writable(cache_root() / name) and not any((cache_root() / name).glob("*.nbc")):
        # Set in the environment so that a subprocess which compiles for us uses it too.
        os.environ["TILEWRIGHT_CACHE"] = private = tempfile.mkdtemp(prefix="tilewright-")
        atexit.register(shutil.rmtree, private, ignore_errors=True)
        (cache_root() / name).mkdir(parents=True)
    return cache_root() / name
