"""Running a module in a new Python, for work that would hold the GIL or might crash."""

import contextlib
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO

_POLL_SECONDS = 0.1


def module_command(module: str, *arguments: str) -> list[str]:
    # -P: a file in the working folder must not be imported in place of a library.
    return [sys.executable, "-P", "-m", module, *arguments]


def start_module(
    module: str,
    *arguments: str,
    output: IO[bytes] | int = subprocess.DEVNULL,
    env: Mapping[str, str] | None = None,
) -> subprocess.Popen[bytes]:
    """Its standard input is a pipe, which closes if the caller dies."""
    return subprocess.Popen(
        module_command(module, *arguments),
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        env=env,
    )


def run_modules(commands: Iterable[Sequence[str]], meanwhile: Callable[[], object]) -> None:
    """Run each module with its arguments, side by side, calling `meanwhile` often.

    If that raises, the processes are killed.
    """
    with contextlib.ExitStack() as stack:
        processes = []
        for command in commands:
            processes.append(stack.enter_context(start_module(*command)))
            stack.callback(processes[-1].kill)
        for process in processes:
            while process.poll() is None:
                meanwhile()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
