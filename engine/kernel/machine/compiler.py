"""The decorators that compile a function."""

import contextlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching
from numba.extending import register_jitable

from tilewright.engine import refill_hash as hashing
from tilewright.engine.kernel.cache import cache_folder
from tilewright.engine.kernel.machine.pipeline import EntryCompiler, FastEntryCompiler, StepCompiler

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_STEP = {"pipeline_class": StepCompiler, "no_cpython_wrapper": True, "_nrt": False, **_OPTIONS}


def kernel(function: F) -> F:
    """A step that only other compiled code calls. It is inlined into its callers."""
    return cast(F, numba.njit(forceinline=True, **_STEP)(function))


def routine(function: F) -> F:
    """Like `kernel`, but not inlined: for a step that is large, or seldom taken."""
    return cast(F, numba.njit(forceinline=False, **_STEP)(function))  # or it is inherited


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, source: Path) -> None:
        self._py_file = str(source)
        self._source = source.parent if source.parent.name == "kernel" else source

    @classmethod
    def from_function(cls, _function: object, file: str) -> "_Locator":
        return cls(Path(file))

    def get_cache_path(self) -> str:
        return str(cache_folder(self._source))

    def get_source_stamp(self) -> int:
        return 0  # the folder's name already stands for the sources

    def get_disambiguator(self) -> str:
        return "0"


class _CacheFiles(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a damaged or read-only one only costs a compile."""

    _impl_class = _CacheFiles

    def _index_key(self, signature: object, target: object) -> object:
        _, (triple, *processor), code = super()._index_key(signature, target)
        # On macOS the triple ends in the system's version, and the code fits any of them.
        return signature, (triple.rstrip("0123456789."), *processor), code

    def load_overload(self, signature: object, context: object) -> object:
        try:
            # The base class first loads all that compiling needs, which takes a fifth of a second.
            numba.core.runtime.rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, result: object) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, result)


def _cached(function: F, **options: object) -> F:
    assert inspect.isfunction(function)
    compiled = numba.njit(nogil=True, **_OPTIONS, **options)(function)
    compiled._cache = _Cache(function)
    return cast(F, compiled)


def entry(function: F) -> F:
    """A function that Python calls. It releases the GIL, and is cached on disk.

    It takes arrays and numbers, and allocates none. Call it with one set of types only: two
    processes that save different ones at once can mix up Numba's index.
    """
    return _cached(function, pipeline_class=FastEntryCompiler, _nrt=False)


def brief_entry(function: F) -> F:
    """Like `entry`, for less work than the Python around it: slower code, compiled much sooner."""
    return _cached(function, pipeline_class=EntryCompiler, _nrt=False)


def array_entry(function: F) -> F:
    """Like `entry`, for loops over arrays. It may allocate, and calls no step."""
    return _cached(function)


# The published hash is plain Python, and compiled code calls the very same functions.
for _function in (hashing.mix, hashing.move_key, hashing.draw, hashing.pick, hashing.below):
    register_jitable(forceinline=True, **_STEP)(_function)
