"""The bundle's entry point: the `tilewright` command, and the Python of its subprocesses."""

import contextlib
import os
import runpy
import sys
import traceback
from collections.abc import Collection, MutableMapping, Sequence
from pathlib import Path

import platformdirs

# NumPy's name for what a processor must be able to do, and LLVM's for what the shipped rules are
# then compiled for. Code for a generic x86-64 would be 1.7 times slower.
_PROCESSORS = {"X86_V3": "x86-64-v3", "ASIMD": "generic"}


def abilities() -> list[str]:
    """What this processor can do, and the system allows."""
    import numpy as np

    simd = np.show_config("dicts")["SIMD Extensions"]
    return [*simd.get("baseline", ()), *simd.get("found", ())]


def choose_processor(environ: MutableMapping[str, str], can: Collection[str]) -> None:
    """The setting names the folder of compiled code. Without it, this machine compiles its own."""
    for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"):
        environ.pop(name, None)
    for ability in _PROCESSORS.keys() & can:
        environ.update(NUMBA_CPU_NAME=_PROCESSORS[ability], NUMBA_CPU_FEATURES="")


def clean_for_others(environ: MutableMapping[str, str]) -> None:
    """A browser or a file manager that we start must not load our libraries."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        environ.pop(name, None)
    if usual := environ.pop("LD_LIBRARY_PATH_ORIG", None):
        environ["LD_LIBRARY_PATH"] = usual
    environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that our subprocesses set them up again


def leave_our_folder() -> None:
    """A double-click starts in the bundle, or on macOS at the root, and Save would suggest that."""
    with contextlib.suppress(OSError):
        if Path.cwd() in (Path(sys.executable).parent, Path("/")):
            documents = platformdirs.user_documents_path()
            os.chdir(documents if documents.is_dir() else Path.home())


def run(arguments: Sequence[str]) -> int:
    """Like Python for `-P -m MODULE` and `-P FILE`, and otherwise the `tilewright` command."""
    match arguments:
        case ["-P", "-m", module, *rest]:
            sys.argv[1:] = rest
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["-P", file, *rest]:
            sys.argv[1:] = rest
            runpy.run_path(file, run_name="__main__")
        case _:
            from tilewright.editor.cli import main

            return main()
    return 0


def launch() -> int:
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # Windows gives a program without a console none
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy reads it when it is imported
    clean_for_others(os.environ)
    choose_processor(os.environ, abilities())
    if not sys.argv[1:]:
        leave_our_folder()
    try:
        return run(sys.argv[1:])
    except Exception:  # PyInstaller would show a dialog, while a parent process waits
        traceback.print_exc()
        return 1


if __name__ == "__main__":
    sys.exit(launch())
