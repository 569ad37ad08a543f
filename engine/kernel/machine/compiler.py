"""The decorators that compile a function."""

import contextlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, codegen, compiler, types
from numba.extending import register_jitable

from tilewright.engine import refill_hash as hashing
from tilewright.engine.kernel.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
# They look for closures, array expressions and inlined overloads, and a step has none.
_IDLE_PASSES = {"inline_closure_likes", "nopython_rewrites", "inline_overloads"}


class _StepLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into an entry, which optimises and assembles it once.

    Numba would do both again at every level of the call tree, doubling the first compile.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        # Once finalized it is asked only to store a pointer in machine code, which a step lacks.
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class _StepCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _StepLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def _internal(function: F, *, inline: bool) -> F:
    compiled = numba.njit(
        pipeline_class=_StepCompiler, no_cpython_wrapper=True, forceinline=inline, **_OPTIONS
    )(function)
    resolve = compiled.get_call_template
    # Numba would otherwise compile one more copy for every constant that is passed.
    compiled.get_call_template = lambda args, kws: resolve(tuple(map(types.unliteral, args)), kws)
    return cast(F, compiled)


def kernel(function: F) -> F:
    """A step that only other compiled code calls. It is inlined into its callers."""
    return _internal(function, inline=True)


def routine(function: F) -> F:
    """Like `kernel`, but not inlined: for a step that is large, or seldom taken."""
    return _internal(function, inline=False)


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


def entry(function: F) -> F:
    """A function that Python calls. It releases the GIL, and is cached on disk.

    It takes arrays and numbers. Call it with one set of types only: two processes that save
    different ones at once can mix up Numba's index.
    """
    assert inspect.isfunction(function)
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _Cache(function)
    return cast(F, compiled)


# The published hash is plain Python, and compiled code calls the very same functions.
for _function in (hashing.mix, hashing.move_key, hashing.draw, hashing.pick, hashing.below):
    register_jitable(forceinline=True, **_OPTIONS)(_function)
